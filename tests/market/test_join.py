import pytest
from market.harsh_odds import trial
from market.invented import market_of, match, row

from tennis_models.data import data_path
from tennis_models.data.labels import NAME, SURNAME, fit_labels
from tennis_models.market.table import winner_probabilities

UNRANKED = dict.fromkeys(["WRank", "LRank", "WPts", "LPts"], "NR")
NEXT_WEEK = {"tourney_id": "2021-2", "tourney_name": "Northam", "tourney_date": 20210524}
AT_NORTHAM = {"Location": "Northam", "Tournament": "Northam Cup", "Date": "2021-05-25"}
EVEN = {"AvgW": 1.9, "AvgL": 1.9}


@pytest.fixture
def join(tmp_path):
    """Return each joined match's p_winner by its number, which counts from 1."""

    def run(matches, rows):
        table, market = market_of(tmp_path, matches, rows)
        assert len(market.problems.query("problem == 'not joined'")) == sum(~market.rows["joined"])
        found = winner_probabilities(table, market.prices["p1_win"])
        return dict(zip(found["match_num"], found["p_winner"].round(6), strict=True))

    return run


@pytest.mark.parametrize(
    ("label", "name"),
    [
        ("Vale-Ruiz M.", "Marta Vale Ruiz"),
        ("Vale Ruiz M.", "Marta Vale-Ruiz"),
        ("Vale M.", "Marta Vale Ruiz"),
        ("Vale Ruiz M.", "Marta Vale"),
        ("De Mirau A.", "Alix de Mirau"),
        ("Stroff J.L.", "Jan Luka Stroff"),
        ("Stroff J-L.", "Jan-Luka Stroff"),
        ("Stroff J. L.", "Jan Stroff"),
        ("Stroff JL", "Jan Luka Stroff"),
        ("Plesna Kr.", "Krista Plesna"),
        ("O Cannon C.", "Cal O'Cannon"),
        ("O'Cannon C.", "Cal Ocannon"),
        ("Del Banis F.", "Fede Delbanis"),
        ("Delbanis F.", "Fede Del Banis"),
        (" LIND  A.. ", "Ana Lind"),
        ("Lind Jr.A.", "Alex Lind Jr"),
        ("Moller Z.", "Zoë Møller"),
        ("Qu Y.", "Qu Yanming"),
        ("Lind Al.", "Alma Lind"),
        ("Ana Lind", "Ana Lind"),
    ],
)
def test_a_label_fits_its_player_in_every_spelling(label, name):
    assert fit_labels([label], [name])["fit"].tolist() == [NAME]


def test_longer_initials_tell_siblings_apart_and_particles_alone_fit_nobody():
    fits = fit_labels(["Plesna Kr.", "De Mirau A."], ["Karla Plesna", "Krista Plesna", "Ad de Wit"])
    assert fits.to_numpy().tolist() == [[0, 0, SURNAME], [0, 1, NAME]]


@pytest.mark.parametrize(
    "changes",
    [
        {},
        UNRANKED,
        {"WRank": 14, "LRank": 37, "WPts": 2400, "LPts": 1180},
        {"Date": "2021-05-15"},
        {"Date": "2021-05-31"},
        {"Date": "2020-05-18"},
        {"L1": 2},
        {"Round": "2nd Round"},
        {"Loser": "Formerly B."},
        {"Winner": "Maiden A.", "Loser": "Formerly B."},
        {"Loser": "Moor X."},
        {"sets": (), "Comment": "Walkover"},
    ],
)
def test_one_fault_does_not_stop_a_join(join, changes):
    assert join([match()], [row(**changes)]) == {1: 0.75}


def test_names_dates_and_prices_are_enough(join):
    bare = {key: row()[key] for key in ["Date", "Winner", "Loser", "AvgW", "AvgL"]}
    assert join([match()], [bare]) == {1: 0.75}


def test_a_former_surname_is_learnt_from_the_sure_rows(join):
    matches = [match(), match("Cleo Nash", "Bea Moor", **NEXT_WEEK)]
    vague = row("Nash C.", "Formerly B.", **AT_NORTHAM, **UNRANKED, **EVEN)
    assert join(matches, [vague]) == {}
    assert join(matches, [row(loser="Formerly B."), vague]) == {1: 0.75, 2: 0.5}


def test_one_label_for_two_people_is_settled_by_the_opponent(join):
    matches = [match("Xia Wong", "Bea Moor"), match("Xun Wong", "Cleo Nash")]
    rows = [row("Wong X.", "Nash C.", **UNRANKED, **EVEN), row("Wong X.", "Moor B.", **UNRANKED)]
    assert join(matches, rows) == {1: 0.75, 2: 0.5}


def test_the_same_result_in_consecutive_weeks_goes_to_the_right_week(join):
    rows = [row(**AT_NORTHAM, **EVEN), row()]
    assert join([match(), match(**NEXT_WEEK)], rows) == {1: 0.75, 2: 0.5}


def test_a_group_match_and_the_final_are_kept_apart(join):
    matches = [match(round="RR"), match(round="F")]
    rows = [row(Round="The Final", Date="2021-05-21", **EVEN), row(Round="Round Robin")]
    assert join(matches, rows) == {1: 0.75, 2: 0.5}
    assert join([match(round="RR"), match("Cleo Nash", "Dee Park", round="SF")], rows[:1]) == {}


@pytest.mark.parametrize(
    "decoy",
    [
        match(score="6-1 6-2", **NEXT_WEEK),
        match(tourney_date=20200518, winner_rank=30, winner_rank_points=1500),
        match(round="Q3"),
        match(loser="Lucy Lucky", loser_rank=130, loser_rank_points=400),
        match("Bea Moor", "Ana Lind", score="6-3 7-5"),
    ],
    ids=["next week", "last year", "qualifying", "another opponent", "another result"],
)
def test_a_row_whose_match_is_absent_is_not_given_another(join, decoy):
    assert join([decoy], [row()]) == {}


def test_a_reversed_result_joins_with_prices_following_the_names_and_is_reported(tmp_path):
    reverse = row("Moor B.", "Lind A.", WRank=40, LRank=12, WPts=1100, LPts=2500)
    table, market = market_of(tmp_path, [match()], [reverse])
    assert winner_probabilities(table, market.prices["p1_win"])["p_winner"].tolist() == [0.25]
    assert market.problems["problem"].tolist() == ["other winner"]


def test_names_reversed_without_their_ranks_leave_the_prices_in_doubt(join):
    assert join([match()], [row("Moor B.", "Lind A.")]) == {}


def test_ties_are_reported_not_guessed(tmp_path):
    _, market = market_of(tmp_path, [match()], [row(), row(**EVEN)])
    assert market.problems["reason"].str.startswith("another row fits").tolist() == [True, True]
    _, market = market_of(tmp_path, [match(), match(tourney_id="2021-9")], [row()])
    assert market.problems["reason"].tolist() == ["it fits several matches equally"]
    assert market.prices["p1_win"].isna().all()


def test_odds_of_other_years_join_nothing(join):
    assert join([match()], [row(Date="2005-05-18")]) == {}


def test_spoilt_sample_spreadsheets_join_without_a_mistake(tmp_path):
    result = trial(data_path(), "wta", range(2020, 2025), tmp_path)
    assert result.absent > 100
    assert result.wrong.empty
    assert result.joined > 0.995


@pytest.mark.real
@pytest.mark.parametrize(("tour", "first"), [("atp", 2001), ("wta", 2007)])
def test_real_matches_in_spoilt_spreadsheets_join_without_a_mistake(
    real_data, tmp_path, tour, first
):
    result = trial(real_data, tour, range(first, 2025), tmp_path)
    print(f"{result.rows:,} rows, {result.absent:,} absent, {result.joined:.2%} of the rest joined")
    assert result.absent > 1000
    assert result.wrong.empty
    assert result.joined > 0.998
