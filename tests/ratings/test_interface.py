import numpy as np
import pandas as pd
import pytest
from invented import club

from tennis_models.errors import DataError
from tennis_models.evaluate import log_loss, standard_test_set
from tennis_models.features import swap_sides
from tennis_models.ratings import SYSTEMS


@pytest.fixture(scope="module", params=SYSTEMS)
def system(request):
    return SYSTEMS[request.param]


@pytest.fixture(scope="module")
def fitted(system, sample_matches):
    return system().fit(sample_matches)


def test_sides_carry_no_information(system, fitted, sample_matches):
    mirrored = swap_sides(sample_matches).assign(won=1 - sample_matches["won"])
    total = fitted.forecasts_["p1_win"] + system().fit(mirrored).forecasts_["p1_win"]
    np.testing.assert_allclose(total, 1, atol=1e-4)


def test_a_pairing_is_the_forecast_of_that_match_played_next(system, tmp_path):
    played = ["2024-01-01,A,B,6-1 6-1,clay", "2024-02-01,C,B,6-4 6-4,hard", "2024-03-01,D,E"]
    asked = system().fit(club(tmp_path, *played)).probability("A", "C", "Clay")
    longer = system().fit(club(tmp_path, *played, "2024-03-01,C,A,6-0 6-0,clay"))
    assert asked != 0.5
    assert asked == pytest.approx(longer.history("A")["p_win"].iloc[-1])


def test_asking_changes_nothing(fitted):
    board = fitted.leaderboard()
    a, b = board["name"].head(2)
    assert fitted.probability(a, b, "grass", 5) + fitted.probability(
        b, a, "grass", 5
    ) == pytest.approx(1)
    fitted.leaderboard("2015-06-01", "clay")
    pd.testing.assert_frame_equal(fitted.leaderboard(), board)


def test_a_past_leaderboard_knows_nothing_later(system, fitted, sample_matches):
    earlier = sample_matches[sample_matches["date"] <= "2017-06-07"]
    board = fitted.leaderboard("2017-06-07", "clay")
    pd.testing.assert_frame_equal(board, system().fit(earlier).leaderboard(surface="clay"))
    assert board["last_match"].min() > pd.Timestamp("2016-06-06")
    assert board["surface_rating"].is_monotonic_decreasing


def test_matches_of_one_day_are_read_from_one_snapshot(system, tmp_path):
    matches = club(tmp_path, "2024-01-01,A,B", "2024-01-01,A,C", "2024-01-01,B,C", "2024-01-09,A,C")
    p = system().fit(matches).history("A")["p_win"].tolist()
    assert p[:2] == [0.5, 0.5]
    assert p[2] > 0.6


def test_a_walkover_teaches_nothing(system, tmp_path):
    matches = club(tmp_path, "2024-01-01,A,B,W/O", "2024-02-01,A,B")
    assert system().fit(matches).forecasts_["p1_win"].tolist() == [0.5, 0.5]


def test_bad_questions(system, fitted, sample_matches):
    name = fitted.leaderboard()["name"].iloc[0]
    with pytest.raises(DataError, match=f"Did you mean {name}"):
        fitted.history(name + "x")
    with pytest.raises(DataError, match="named twice"):
        fitted.probability(name, name)
    with pytest.raises(DataError, match="surface must be"):
        fitted.leaderboard(surface="ice")
    with pytest.raises(DataError, match="data starts on"):
        fitted.leaderboard("1900-01-01")
    with pytest.raises(DataError, match="not in playing order"):
        system().fit(sample_matches[::-1])


@pytest.mark.parametrize("name", SYSTEMS)
def test_the_command(run_cli, tmp_path, name):
    club(tmp_path, "2024-01-01,=A,B", "2024-01-09,=A,C", "2024-01-17,B,C", "2024-06-01,D,=A")
    out = tmp_path / "board.csv"
    ran = run_cli(
        "ratings", "--data", tmp_path, "--system", name, "--as-of", "2024-02-01", "--out", out
    )
    assert ran.code == 0
    assert pd.read_csv(out)["name"].tolist() == ["'=A", "B", "C"]
    refused = run_cli("ratings", "--data", tmp_path, "--out", tmp_path / "results.csv")
    assert "would overwrite" in refused.out


@pytest.mark.real
@pytest.mark.parametrize(
    ("tour", "name", "bound"),
    [("atp", "elo", 0.610), ("atp", "skill", 0.590), ("wta", "skill", 0.602)],
)
def test_real_scores(real_data, tour, name, bound):
    from tennis_models.data import load_matches

    matches = load_matches(tour, real_data)
    test = standard_test_set(matches)
    p = SYSTEMS[name]().fit(matches).forecasts_["p1_win"]
    assert 0.575 < log_loss(matches["won"][test], p[test]) <= bound  # any lower would be a leak


def test_carrying_on_from_a_checkpoint_equals_one_pass(system, fitted, sample_matches):
    early = sample_matches[sample_matches["date"] < "2019-06-12"]
    checkpoint = system().fit(early).checkpoint()
    for _ in range(2):  # using a checkpoint does not change it
        resumed = system().fit(sample_matches, checkpoint)
        pd.testing.assert_frame_equal(resumed.forecasts_, fitted.forecasts_, check_exact=True)
    assert len(resumed.ids_) > len(checkpoint.ids)
    with pytest.raises(DataError, match="later days"):
        system().fit(sample_matches.iloc[1:], checkpoint)
