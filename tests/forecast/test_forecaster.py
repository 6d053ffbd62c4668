import shutil
from dataclasses import replace
from datetime import timedelta

import numpy as np
import pandas as pd
import pytest

from tennis_models import cache
from tennis_models.classifiers.named import get_model
from tennis_models.data import data_path, list_players
from tennis_models.evaluate.walk_forward import walk_forward
from tennis_models.features import build_features
from tennis_models.forecast import forecaster
from tennis_models.forecast.fixtures import as_fixtures, make_fixtures
from tennis_models.forecast.forecaster import Forecaster
from tennis_models.forecast.history import History
from tennis_models.forecast.ledger import read_ledger
from tennis_models.forecast.reasons import shares
from tennis_models.forecast.rows import fixture_rows, with_fixtures
from tennis_models.forecast.service import freeze
from tennis_models.ratings.base import Checkpoint


def openers(matches, day):
    """Mark one day's matches of the first round played on it, which nothing that day precedes."""
    today = matches[matches["date"] == day]
    first = (today[["tourney_date", "round"]] == today[["tourney_date", "round"]].iloc[0]).all(
        axis=1
    )
    return pd.Series(matches.index.isin(today.index[first]), matches.index)


def assert_frozen_equals_backtest(history, day, refit, ledger):
    matches = history.matches
    day = matches["date"][matches["date"] >= day].iloc[0]
    rows = openers(matches, day)
    backtest = walk_forward(get_model("best", doubles=history.doubles), matches, rows, refit)
    freeze(ledger, as_fixtures(matches[rows]), history.before(day), Forecaster("best", refit))
    frozen = read_ledger(ledger)
    assert len(frozen) >= 4
    np.testing.assert_allclose(frozen["p1_win"], backtest, rtol=0, atol=1e-12)
    return frozen


@pytest.mark.parametrize(
    ("doubles", "day", "refit"),
    [(False, "2024-06-13", "month"), (False, "2024-01-08", "year"), (True, "2024-06-13", "year")],
)
def test_a_frozen_forecast_equals_the_backtests(tour, tmp_path, doubles, day, refit):
    history = History.load("atp", doubles=True) if doubles else tour
    frozen = assert_frozen_equals_backtest(history, day, refit, tmp_path / "ledger")
    assert set(frozen["model"]) == {"best"}


@pytest.mark.real
@pytest.mark.parametrize(("doubles", "day"), [(False, "2019-06-13"), (True, "2019-06-13")])
def test_a_frozen_forecast_equals_the_backtests_on_real_data(real_data, tmp_path, doubles, day):
    history = History.load("atp", real_data, doubles=doubles, seasons=range(2015, 2020))
    assert_frozen_equals_backtest(history, day, "year", tmp_path / "ledger")


@pytest.mark.parametrize("doubles", [False, True])
def test_a_live_forecast_from_a_checkpoint_equals_the_backtests(tour, doubles, monkeypatch):
    whole = History.load("atp", doubles=True) if doubles else tour
    rows = openers(whole.matches, "2024-06-13")
    backtest = walk_forward(get_model("best", doubles=doubles), whole.matches, rows)
    live = replace(whole.before("2024-06-13"), replay_day=None)
    fixtures, resumed, rest_of = as_fixtures(whole.matches[rows]), [], Checkpoint.rest_of
    monkeypatch.setattr(Checkpoint, "rest_of", lambda *a: resumed.append(1) or rest_of(*a))
    for _ in range(2):  # the second time, the checkpoint is read from disk
        forecast = Forecaster().forecast(fixtures, live)["p1_win"]
        np.testing.assert_allclose(forecast, backtest, rtol=0, atol=1e-12)
    assert len(resumed) == 2


def test_a_checkpoint_copes_with_a_new_player_country_and_event(tour):
    match = {"player1": "Zo Neu (new)", "player1_country": "AAA", "event": "Aardvark Open"}
    match["player2"] = tour.matches["player1_name"].iloc[-1]
    fixtures = make_fixtures([match], date=tour.ends.date() + timedelta(days=3), surface="clay")
    short, long = (Forecaster(m).forecast(fixtures, tour) for m in ("best", get_model("best")))
    assert short["p1_win"][0] == pytest.approx(long["p1_win"][0], abs=1e-12)


def test_a_clubs_forecast_equals_its_backtest_and_names_the_stand_in(club):
    history = club.history()
    rows = history.matches["date"] == history.ends
    with pytest.warns(UserWarning, match="needs"):
        backtest = walk_forward(get_model("best"), history.matches, rows)
    typed = as_fixtures(history.matches[rows])[["player1", "player2", "date"]]
    forecast = Forecaster().forecast(make_fixtures(typed), history.before(history.ends))
    assert forecast["p1_win"].tolist() == pytest.approx(backtest.tolist(), abs=1e-12)
    assert forecast["model"].tolist() == [get_model("best").stand_in.name]


def test_names_a_day_an_event_and_a_round_give_the_row_that_the_files_would(tour):
    matches = tour.matches
    played = matches[(matches["date"] == "2024-06-13") & (matches["round"] == "R16")]
    typed = as_fixtures(played)[["player1", "player2", "event", "round"]]
    fixtures = make_fixtures(typed, date="2024-06-12")  # a day earlier than the files estimate
    rows = fixture_rows(fixtures, tour.before("2024-06-12"))
    same = ["date", "tourney_date", "known_by", "tourney_id", "level", "surface", "best_of"]
    same += ["player1_id", "player1_country"]
    assert len(rows) > 8
    pd.testing.assert_frame_equal(
        rows[same].astype(object), played[same].astype(object), check_dtype=False
    )
    had_a_bye = ~played["player1_id"].isin(
        tour.before("2024-06-12").last(1).filter(like="_id").stack()
    )
    assert (had_a_bye | (rows["player1_rank"] == played["player1_rank"])).all()
    assert (rows["player1_age"] - played["player1_age"]).abs().max() < 0.11


def test_an_event_is_described_by_its_last_edition(tour):
    slam = tour.matches.query("tourney_level == 'G' and round == 'F' and surface == 'grass'").iloc[
        -1
    ]
    match = {"player1": slam["player1_name"], "player2": slam["player2_name"], "round": "2nd round"}
    fixtures = make_fixtures([match], date="2025-07-02", event=slam["tourney_name"].upper())
    row = fixture_rows(fixtures, tour).iloc[0]
    assert row[["surface", "best_of", "tourney_level", "round"]].tolist() == [
        "grass",
        5,
        "G",
        "R64",
    ]
    assert not row["surface_assumed"]


def test_a_fixture_in_the_past_sees_nothing_later(tour):
    final = tour.matches.query("round == 'F' and '2023-06-17' < date").head(1)
    fixtures = make_fixtures(as_fixtures(final)[["player1", "player2", "date", "round"]])
    whole, cut = (
        Forecaster("skill").forecast(fixtures, history).iloc[0]
        for history in (tour, tour.before("2023-06-18"))
    )
    assert whole["player1_points"] == cut["player1_points"] == final["player1_points"].iloc[0]
    assert whole["p1_win"] == pytest.approx(cut["p1_win"], abs=1e-3)  # ages are rounded


def test_stale_data_is_no_lay_off_but_a_real_absence_still_counts(tour):
    history = tour.before("2024-06-03")
    idle = (history.ends - list_players(history.matches)["last_match"]).dt.days
    active, absent = idle.idxmin(), idle[idle > 200].idxmin()
    match = {"player1": str(active), "player2": str(absent)}
    fixtures = make_fixtures([match | {"date": day} for day in ("2024-06-10", "2026-06-10")])
    rows = fixture_rows(fixtures, history)
    table, places = with_fixtures(history.matches, rows)
    X = build_features(table, ["ours"], table["status"] == "fixture").loc[places]

    assert rows["stale"].tolist() == [False, True]
    assert X["player1_days_rest"].max() <= 8 and X["player2_days_rest"].min() > 200
    assert X["player1_skill_sd"].iloc[1] == pytest.approx(X["player1_skill_sd"].iloc[0], rel=0.01)
    assert X["player1_age"].diff().iloc[1] == pytest.approx(2, abs=0.11)


def test_the_off_season_is_not_staleness(tour):
    winter, summer = tour.before("2024-01-01"), tour.before("2024-06-03")
    opening_day = tour.matches["date"][len(winter.matches)]
    gap = opening_day - winter.ends
    assert gap.days > 14
    assert not winter.is_stale(opening_day)
    assert summer.is_stale(summer.ends + gap) and winter.is_stale("2024-03-01")


def test_fixtures_do_not_affect_one_another_and_sides_do_not_matter(tour):
    a, b, c = tour.matches["player1_name"].drop_duplicates(keep="last").tail(3)
    listed = [(a, c, "2024-12-03"), (b, a, "2024-12-02"), (a, b, "2024-12-02")]
    fixtures = make_fixtures(pd.DataFrame(listed, columns=["player1", "player2", "date"]))
    together = Forecaster().forecast(fixtures, tour)["p1_win"]
    assert together[0] == Forecaster().forecast(fixtures[:1], tour)["p1_win"][0]
    assert together[1] + together[2] == pytest.approx(1, abs=1e-6)


def test_a_fit_is_reused_until_the_data_or_the_code_changes(tmp_path, monkeypatch):
    for path in data_path().glob("atp/atp_matches_202[34].csv"):
        shutil.copy(path, tmp_path)
    monkeypatch.setenv("TENNIS_MODELS_CACHE", str(tmp_path / "cache"))
    monkeypatch.setattr(cache, "WORTH_CACHING", 0)
    fits, fit_window = [], forecaster.fit_window
    monkeypatch.setattr(forecaster, "fit_window", lambda *a: fits.append(1) or fit_window(*a))

    def fits_so_far():
        Forecaster("rank").fit(History.load("atp", tmp_path), pd.Timestamp("2024-01-01"))
        return len(fits)

    assert [fits_so_far(), fits_so_far()] == [1, 1]
    with (tmp_path / "atp_matches_2023.csv").open("a") as file:
        file.write("\n")
    assert fits_so_far() == 2
    monkeypatch.setattr(cache, "code_fingerprint", lambda *patterns: "newer")
    assert fits_so_far() == 3


def test_the_fingerprint_follows_the_matches_not_the_file(club):
    history = club.history()
    header, *rows = club.results.read_text("utf-8").replace(",", ";").splitlines()
    resaved = History.load(data=club.write(header.upper(), *rows, name="copy.csv"))
    flipped = replace(history, matches=history.matches.assign(won=1 - history.matches["won"]))
    assert resaved.fingerprint == history.fingerprint != flipped.fingerprint


def test_reasons_add_up_to_the_forecast_and_find_a_planted_cause(tour):
    a, b = tour.matches.query("round == 'F'").iloc[-1][["player1_name", "player2_name"]]
    fixtures = make_fixtures([{"player1": a, "player2": b}], date="2024-12-02", surface="clay")
    rows, [(fitted, X)] = Forecaster().run(fixture_rows(fixtures, tour), tour)
    assert shares(fitted, X, tour.matches).sum() == pytest.approx(rows["p1_win"][0] - 0.5, abs=1e-6)

    # Make them twins, except that player 2 is better on this surface.
    twins = X.copy()
    for name in X.filter(regex="^player1_"):
        twins[[name, name.replace("1", "2", 1)]] = X[name].iloc[0]
    twins[["player2_skill_offset", "player2_skill"]] += 0.5
    twins[["player1_skill_logit", "player2_skill_logit"]] = [[-0.5, 0.5]]
    found = shares(fitted, twins, tour.matches)
    assert found.index[0] == "this surface" and found.iloc[0] < -0.05
    assert found.iloc[1:].abs().sum() < 0.01


def test_predict_prints_chances_scores_reasons_and_the_datas_end(run):
    done = run("predict", "ito", "Ann Lee", "--best-of", 5, "--date", "2025-01-01")
    assert done.code == 0, done.out
    lines = [line.split() for line in done.out.splitlines() if line.endswith("%")]
    chances = {tuple(words[:-1]): float(words[-1][:-1]) for words in lines}
    assert chances["Ann", "Lee"] > 70
    wins = sum(chances["Ann", "Lee", f"3-{sets}"] for sets in range(3))
    assert wins == pytest.approx(chances["Ann", "Lee"], abs=0.2)
    for words in ("less reliable", "overall strength", "ends on 2024-05-31", "out of date"):
        assert words in done.out


def test_predict_takes_pairs_and_never_invents_a_player(run):
    assert "Ann Lee / Bo Park v Ed Wu / Hal Ito" in run("predict", "Lee/Park", "Wu/Ito").out
    done = run("predict", "Ann Lea", "Bo Park")
    assert done.code == 1 and "Did you mean Ann Lee?" in done.out
