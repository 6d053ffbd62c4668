import pandas as pd
import pytest

from tennis_models.forecast.fixtures import as_fixtures, make_fixtures
from tennis_models.forecast.forecaster import Forecaster
from tennis_models.forecast.history import History
from tennis_models.forecast.ledger import read_ledger
from tennis_models.forecast.service import freeze, settle

HEADER = "date,player1,player2,round,event"


@pytest.fixture
def forecast(club, run):
    return lambda *rows, options=(): run("forecast", club.write(HEADER, *rows), *options)


def test_a_forecast_is_stamped_with_the_time_the_model_and_the_data(club, forecast):
    done = forecast("2024-06-02,Ann Lee,Hal Ito", "2024-06-02,Lee/Park,Wu/Ito")
    assert done.code == 0 and "2 frozen" in done.out
    singles, doubles = read_ledger(club.ledger).to_dict("records")
    assert singles["p1_win"] > 0.7 and doubles["partner2_name"] == "Hal Ito"
    assert singles["frozen_at"] == "2024-06-01T08:00:00+02:00" and pd.isna(singles["replay_day"])
    assert singles["model"] == "elo" and singles["model_version"].startswith("0.")
    assert singles["data_fingerprint"] == club.history().fingerprint


@pytest.mark.parametrize(
    "again",
    [
        "2024-06-02,Cy Núñez,Flo O'Day,SF,Club Cup",
        "2 June 2024,ODAY Flo,C. Nunez",
        "2024-06-02,Nunez,O'Day,semi-final,The Cup",
        "2024-06-04,Nunez,O'Day,SF,club cup",
    ],
)
def test_a_rerun_adds_nothing_and_changes_nothing(club, forecast, again):
    forecast("2024-06-02,Cy Núñez,Flo O'Day,SF,Club Cup")
    before = read_ledger(club.ledger)
    club.play("2024-06-01,Flo O'Day,Ann Lee,6-0 6-0")  # which would change the forecast
    done = forecast(again)
    assert done.code == 0 and "1 already frozen" in done.out
    p = before["p1_win"].iloc[0]
    assert f"{1 - p if 'ODAY' in again else p:.1%}" in done.out
    pd.testing.assert_frame_equal(read_ledger(club.ledger), before)


def test_repeats_in_one_file_count_once_but_real_rematches_count_twice(club, forecast):
    rows = [
        "2024-06-02,Lee/Park,Wu/Ito",
        "2024-06-02,Ito/Wu,Park/Lee",
        "2024-06-02,Lee/Wu,Park/Ito",
    ]
    rows += ["2024-06-02,Lee,Park,RR", "2024-06-02,Lee,Park,Final", "2024-06-03,Lee,Park"]
    assert "the same as row 2" in forecast(*rows).out
    assert "5 already frozen, 1 repeated" in forecast(*rows).out
    assert len(read_ledger(club.ledger)) == 5


def test_known_results_and_past_days_are_refused_and_the_rest_is_frozen(club, run):
    club.play("2024-06-01,Bo Park,Ann Lee,6-0 6-0")
    rows = [
        "2024-06-01,Lee,Park",
        "2024-02-01,Wu,Ito",
        "2024-06-01,Wu,Roy,Wu",
        "2024-06-01,Berg,Ito",
    ]
    done = run("forecast", club.write("date,player1,player2,winner", *rows))
    assert done.code == 1
    for cause in ("its result is in the data", "its day is past", "the file gives its result"):
        assert cause in done.out
    assert read_ledger(club.ledger)["player1_name"].tolist() == ["Gus Berg"]


def test_one_unknown_name_stops_the_whole_run(club, forecast):
    done = forecast("2024-06-02,Lee,Park", "2024-06-02,Lee/Park,Wu/Nobody")
    assert done.code == 1 and "row 3" in done.out and not club.ledger.exists()


def test_a_replay_sees_only_its_past_and_is_marked(club, forecast):
    assert forecast("2024-04-02,Lee,Park", options=["--as-of", "2024-04-01"]).code == 0
    entry = read_ledger(club.ledger).iloc[0]
    assert entry["frozen_at"].startswith("2024-06-01")
    assert [f"{entry[day]:%m-%d}" for day in ("replay_day", "data_ends")] == ["04-01", "03-31"]


def test_settling_follows_the_winner_not_the_order_of_names(club, forecast, run):
    forecast(*(f"2024-06-02,{m}" for m in ("Lee,Park", "Wu,Ito", "Roy,Berg", "Lee/Wu,Park/Ito")))
    club.play(
        "2024-06-02,Bo Park,Ann Lee,6-1 6-1",
        "2024-06-04,Ed Wu,Hal Ito,6-1 2-0 ret.",
        "2024-06-02,Ed Wu / Ann Lee,Hal Ito / Bo Park,W/O",
    )
    assert "3 settled; 1 waiting" in run("settle").out
    assert "nothing new; 1 waiting" in run("settle").out
    settled = read_ledger(club.ledger).dropna(subset="status")
    assert settled["won"].tolist() == [0, 1, 1]
    assert settled["status"].tolist() == ["completed", "retired", "walkover"]


def test_each_of_two_meetings_gets_its_own_result(club, forecast, run):
    forecast("2024-06-02,Lee,Park", "2024-06-03,Lee,Park", "2024-06-03,Wu,Ito")
    club.play("2024-06-03,Bo Park,Ann Lee,6-1 6-1", "2024-06-02,Ed Wu,Hal Ito,6-1 6-1")
    run("settle")
    assert read_ledger(club.ledger)["won"].fillna(-1).tolist() == [-1, 0, -1]
    club.play("2024-06-02,Ann Lee,Bo Park,6-1 6-1")
    run("settle")
    assert read_ledger(club.ledger)["won"].fillna(-1).tolist() == [1, 0, -1]


def test_two_results_that_fit_settle_nothing(club, forecast, run):
    forecast("2024-06-02,Lee,Park")
    club.play("2024-06-02,Bo Park,Ann Lee,6-1 6-1", "2024-06-02,Ann Lee,Bo Park,7-5 7-5")
    assert "1 unsure; 1 waiting" in run("settle").out


def test_a_mistyped_result_is_corrected_only_on_request(club, forecast, run):
    forecast("2024-06-02,Lee,Park")
    wrong = club.write("date,winner,loser", "2024-06-02,Bo Park,Ann Lee", name="wrong.csv")
    run("settle", "--data", wrong)
    club.play("2024-06-02,Ann Lee,Bo Park,6-1 6-1")
    assert "1 differs" in run("settle").out and read_ledger(club.ledger)["won"].item() == 0
    run("settle", "--correct")
    assert read_ledger(club.ledger)[["won", "corrections"]].to_numpy().tolist() == [[1, 1]]


def test_settling_a_season_never_takes_another_meeting(tour, tmp_path):
    """Only the names and the day are given, for every pair that met twice within a month."""
    season = tour.matches[tour.matches["season"] == 2024]
    ids = season[["player1_id", "player2_id"]]
    days = season.groupby([ids.min(axis=1), ids.max(axis=1)])["date"]
    again = season[(days.diff().dt.days < 30) | (days.diff(-1).dt.days > -30)]
    typed = as_fixtures(again)[["player1", "player2", "player1_id", "player2_id", "date"]]
    rows = freeze(
        tmp_path / "l", make_fixtures(typed), tour.before("2024-01-01"), Forecaster("elo")
    )
    truth = again[rows["outcome"] == "frozen"].assign(row=lambda m: m.index)
    truth = truth.set_axis(range(1, len(truth) + 1))

    # With only half of the results in, the other meeting is the only one on offer.
    half = History(tour.matches.drop(truth["row"][::2]), [], "", "half", simulated=True)
    for history in (half, tour):
        found = settle(tmp_path / "l", history).dropna(subset="result")
        assert found["result"].tolist() == truth["row"][found.index].tolist()
    entries = read_ledger(tmp_path / "l").dropna(subset="status")
    assert len(truth) > 100 and len(entries) > 0.9 * len(truth)
    assert entries["won"].tolist() == truth["won"][entries.index].tolist()


def test_a_tour_result_is_known_though_the_files_give_no_day(tour, tmp_path, clock):
    played = tour.matches.query("round == 'R32' and '2024-06-10' < date").head(1)
    clock("2024-06-12")
    fixtures = make_fixtures(as_fixtures(played)[["player1", "player2"]], date="2024-06-12")
    rows = freeze(tmp_path / "l", fixtures, tour, Forecaster("elo"))
    assert rows["note"].tolist() == ["its result is in the data"]


def test_typed_results_settle_tour_forecasts_and_bar_a_second_try(tour, club, clock):
    a, b = tour.matches.iloc[-1][["player1_name", "player2_name"]]
    clock("2025-01-14")

    def attempt(day):
        fixtures = make_fixtures([{"player1": a, "player2": b}], date=day)
        return freeze(club.ledger, fixtures, tour, Forecaster("elo")).iloc[0]

    attempt("2025-01-14")
    typed = club.write("date,winner,loser", f"2025-01-14,{b.split()[-1]},{a.upper()}")
    assert settle(club.ledger, History.load(data=typed))["won"].tolist() == [0]
    assert attempt("2025-01-15")["note"] == "its result is in the ledger"


def test_a_newcomer_is_recognised_once_the_data_has_an_id(tour, tmp_path):
    earlier = tour.before("2024-06-01")
    later = tour.matches[len(earlier.matches) :]
    debut = later[~later["player1_id"].isin(earlier.players.index)].head(1)
    typed = as_fixtures(debut)[["player1", "player2", "date"]]
    typed[["player1", "player2"]] += " (new)"
    first = freeze(tmp_path / "l", make_fixtures(typed), earlier, Forecaster("elo"))
    again = freeze(tmp_path / "l", make_fixtures(typed), tour, Forecaster("elo"))
    assert (first["player1_new"].item(), again["outcome"].item()) == (True, "already frozen")
    assert settle(tmp_path / "l", tour)["won"].tolist() == debut["won"].tolist()
