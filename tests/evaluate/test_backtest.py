import shutil

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import log_loss

from tennis_models.classifiers import MODELS
from tennis_models.data import data_path, load_matches
from tennis_models.evaluate import results, standard_test_set


@pytest.fixture
def club(tmp_path):
    """Two seasons of a club ladder, on which Player 0 is the weakest and Player 7 the best."""
    rng = np.random.default_rng(0)
    pairs = np.array([rng.choice(8, 2, replace=False) for _ in range(200)])
    first_won = (pairs[:, 0] - pairs[:, 1]) / 2 > rng.logistic(size=200)
    winner, loser = np.where(first_won[:, None], pairs, pairs[:, ::-1]).T
    names = np.array([f"Player {letter}" for letter in "ABCDEFGH"])
    table = {"date": pd.date_range("2023-03-01", periods=200, freq="3D")}
    path = tmp_path / "club.csv"
    pd.DataFrame(table | {"winner": names[winner], "loser": names[loser]}).to_csv(path, index=False)
    return path


def test_writes_every_played_match_in_the_window_and_scores_by_level(
    run_cli, sample_matches, tmp_path
):
    out = tmp_path / "new" / "elo.csv"
    window = ["--start", "2019-02-04", "--end", "6 October 2019"]
    run = run_cli("backtest", "--model", "elo", *window, "--out", out, "--baseline", "rank")
    expected = sample_matches.query(
        "'2019-02-04' <= date <= '2019-10-06' and level != 'itf' and status != 'walkover'"
    )
    written = pd.read_csv(out)
    keys = ["tourney_id", "match_num", "player1_id", "player2_id", "won"]
    assert written[keys].to_numpy().tolist() == expected[keys].to_numpy().tolist()
    assert "retired" in set(written["status"])
    assert "simulated sample" in run.out
    assert "of 1 years" in run.out
    assert "100%|" not in run.out  # a progress bar is for a terminal
    for level, part in written[written["status"] == "completed"].groupby("level"):
        line = next(line for line in run.out.splitlines() if line.startswith(level))
        assert line.split()[1:3] == [f"{len(part):,}", f"{log_loss(part.won, part.p1_win):.4f}"]


def test_doubles_rows_name_all_four_players(run_cli, tmp_path):
    out = tmp_path / "doubles.csv"
    run = run_cli("backtest", "--doubles", "--end", "2019-12-31", "--out", out)
    assert run.code == 0
    assert (pd.read_csv(out).filter(regex=r"\d_id").nunique(axis=1) == 4).all()


@pytest.mark.filterwarnings("ignore:.*to learn from")
@pytest.mark.parametrize("name", [name for name in MODELS if name != "rank"])
def test_a_clubs_file_is_forecast_from_its_first_match(run_cli, club, name):
    out = club.with_name("out.csv")
    assert run_cli("backtest", "--data", club, "--model", name, "--out", out).code == 0
    written = pd.read_csv(out)
    assert len(written) == 200
    assert written["p1_win"][0] == 0.5
    assert log_loss(written["won"][50:], written["p1_win"][50:]) < 0.62


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--model", "rank"], "needs ranking points"),
        (["--model", "oracle"], "no model called 'oracle'"),
        (["--start", "2030-01-01"], "runs from 2023-03-01 to 2024-10-18"),
        (["--start", "03/04/2023"], "not a clear date"),
        (["--end", "2018-12-31"], "end is before the start"),
        (["--cap", "97"], "cap must be"),
        (["--doubles"], "singles, not doubles"),
    ],
)
def test_bad_requests_get_their_cause(run_cli, club, options, cause):
    run = run_cli("backtest", "--data", club, *options)
    assert run.code == 1
    assert cause in run.out


def test_the_results_file_is_never_overwritten(run_cli, club):
    before = club.read_bytes()
    assert "would overwrite" in run_cli("backtest", "--data", club, "--out", club).out
    assert club.read_bytes() == before


def test_a_window_of_retirements_is_written_but_not_scored(run_cli, tmp_path):
    data, out = tmp_path / "club.csv", tmp_path / "out.csv"
    data.write_text("date,winner,loser,score\n2024-05-01,=Ann,Bo,6-1 2-0 RET\n")
    run = run_cli("backtest", "--data", data, "--model", "elo", "--out", out)
    assert (run.code, "Scored 0 completed" in run.out) == (0, True)
    assert "'=Ann" in out.read_text()


def test_results_page_has_each_model_on_each_tour(run_cli, tmp_path, monkeypatch):
    for path in [*data_path().glob("?ta/*201[89].csv"), *data_path().glob("atp/*201[89].csv")]:
        shutil.copy(path, tmp_path)
    monkeypatch.setattr(results, "MODELS", ("rank", "elo"))
    assert run_cli("results", "--data", tmp_path, "--out", tmp_path / "results.md").code == 0
    page = (tmp_path / "results.md").read_text()
    for tour in ("atp", "wta"):
        run_cli(
            "backtest",
            "--data",
            tmp_path,
            "--tour",
            tour,
            "--model",
            "elo",
            "--start",
            "2018-12-01",
            "--out",
            tmp_path / "elo.csv",
        )
        matches = load_matches(tour, tmp_path)
        keys = ["tourney_id", "match_num", "round"]
        test = pd.read_csv(tmp_path / "elo.csv").merge(
            matches.loc[standard_test_set(matches), keys]
        )
        assert f"| {tour.upper()} | `elo` | {log_loss(test.won, test.p1_win):.4f} (" in page
        assert f"{len(test):,} {tour.upper()}" in page


def test_results_needs_the_standard_test_set(run_cli, club):
    assert "at least two events" in run_cli("results", "--data", club).out
