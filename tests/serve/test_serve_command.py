import re

import pandas as pd
import pytest
from invented_serves import coach_file, invent_serves, true_chance

from tennis_models.data import in_serves, load_serves

OUTPUTS = {"grid.csv", "coefficients.csv", "trace.csv", "summary.txt", "explorer.html"}


def test_the_sample_gives_every_output(run_cli, tmp_path):
    out = tmp_path / "new" / "folder"
    result = run_cli("serve", "--tour", "wta", "--out", out, "--ratio", 0.5, "--no-both-tours")
    assert result.code == 0 and "fictional" in result.out and "in step with" in result.out
    assert {p.name for p in out.iterdir()} == OUTPUTS | {"first-serve.png", "second-serve.png"}
    counts = re.findall(r"(?:Using|of|Left out) ([\d,]+)", result.out.partition("Serve 1")[0])
    used, total, *left_out = (int(count.replace(",", "")) for count in counts)
    assert used + sum(left_out) == total
    grid = pd.read_csv(out / "grid.csv")
    assert grid.groupby(["serve", "side", "ratio"]).size().to_dict() == {
        (serve, side, ratio): 42 * 65
        for serve in (1, 2)
        for side in ("ad", "deuce")
        for ratio in (0.5, 1, 5)
    }
    assert grid["p"].between(grid["low"], grid["high"]).all()
    assert grid["p"].between(0.1, 0.99).all()
    solid = grid[grid["nearby"] > 20]
    assert solid.groupby("ratio")["p"].mean().is_monotonic_increasing
    first = solid.query("serve == 1 and ratio == 1")
    rate = in_serves(load_serves("wta")).query("serve == 1")["won"].mean()
    assert (first["p"] * first["nearby"]).sum() / first["nearby"].sum() == pytest.approx(rate, 0.04)
    assert (out / "summary.txt").read_text().count("Link Function:") == 4


def test_a_coachs_few_hundred_serves_give_a_sober_map_and_say_what_was_simplified(
    run_cli, tmp_path
):
    path = coach_file(tmp_path, invent_serves(300, strength=False, second=0.15))
    (tmp_path / "second-serve.png").write_text("from an earlier run")
    result = run_cli("serve", "--data", path, "--out", tmp_path)
    assert result.code == 0
    for words in ("same at every ratio", "share one map", "No map of second", "single serves"):
        assert words in result.out
    assert {p.name for p in tmp_path.iterdir()} == OUTPUTS | {"club.csv", "first-serve.png"}
    grid = pd.read_csv(tmp_path / "grid.csv").query("nearby > 5").assign(log_ratio=0)
    assert (grid["p"] - true_chance(grid)).abs().mean() < 0.08


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda s: s.head(40), "Too few serves"),
        (lambda s: s.assign(won=1), "0 lost"),
        (lambda s: s.assign(won=(s["x"] > 2).astype(int)), "perfect separation"),
        (lambda s: s.assign(x=s["x"] / 0.3048, y=s["y"] / 0.3048), "in feet"),
        (lambda s: s.assign(server_points=0), "row 2: server_points '0' must be above zero"),
    ],
)
def test_unusable_serves_get_a_message_and_no_map(run_cli, tmp_path, change, message):
    path = coach_file(tmp_path, change(invent_serves(900)), ["server_points", "returner_points"])
    result = run_cli("serve", "--data", path, "--out", tmp_path / "out")
    assert result.code == 1 and message in result.out
    assert not (tmp_path / "out").exists()


def test_a_ratio_of_zero_is_refused_before_any_work(run_cli, tmp_path):
    result = run_cli("serve", "--out", tmp_path, "--ratio", 0)
    assert result.code == 1 and "above zero" in result.out and "Using" not in result.out


def test_a_file_as_the_output_folder_is_refused_before_any_work(run_cli, tmp_path):
    (tmp_path / "maps").touch()
    result = run_cli("serve", "--out", tmp_path / "maps")
    assert result.code == 2 and "is a file" in result.out


def test_the_coachs_file_is_never_overwritten(run_cli, tmp_path):
    path = coach_file(tmp_path, invent_serves(900)).rename(tmp_path / "grid.csv")
    before = path.read_text()
    assert run_cli("serve", "--data", path, "--out", tmp_path).code == 1
    assert path.read_text() == before
