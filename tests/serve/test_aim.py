import numpy as np
import pandas as pd
import pytest

from tennis_models.data import load_serves
from tennis_models.errors import DataError
from tennis_models.plots.court import draw_court
from tennis_models.plots.serve_value import plot_aims
from tennis_models.serve.aim import AimModel
from tennis_models.simulate import serve_physics as truth


@pytest.fixture(scope="module")
def model():
    return AimModel().fit(load_serves("atp"))


def play(plan, n=100_000):
    """Return the share of points won by hitting a plan's serves in the simulator's true world."""
    across, along, net = np.random.default_rng(0).standard_normal((3, n))
    totals = {}
    for aim in plan.itertuples():
        k, spread = aim.serve - 1, truth.SCATTER_BY_TOUR["atp"][aim.serve - 1]
        x = aim.x + spread * truth.SCATTER_X[k] * across
        y = aim.y + spread * truth.SCATTER_Y[k] * along
        good = (
            (y > truth.NET_DEPTH[k] + truth.NET_BLUR * net) & (y < 6.433) & (abs(x - 2.0575) < 2.09)
        )
        wins = good * truth.serve_surface(x, y, aim.side, aim.serve)
        key = aim.serve, aim.side
        totals[key] = totals.get(key, 0) + aim.share * np.array([good.mean(), wins.mean()])
    return np.mean(
        [totals[1, s][1] + (1 - totals[1, s][0]) * totals[2, s][1] for s in ("deuce", "ad")]
    )


def test_recovers_the_simulators_aims_and_scatter(model):
    for (serve, _), scatter in model.scatter_.items():
        k = serve - 1
        assert scatter.aim_x == pytest.approx(truth.AIM_X[k], abs=0.1)
        assert scatter.aim_y == pytest.approx(truth.AIM_Y[k], abs=0.1)
        assert scatter.across == pytest.approx(truth.SCATTER_X[k], rel=0.06)
        assert scatter.depth == pytest.approx(truth.SCATTER_Y[k], rel=0.06)
        assert scatter.net_shadow == pytest.approx(truth.NET_DEPTH[k], abs=0.1)


def test_promised_gains_and_losses_come_true_in_the_simulator(model):
    usual = model.usual_plan()
    timid = usual.assign(x=usual["x"].clip(1.2, 2.9), y=usual["y"] - 0.4)
    for plan in (model.nudged_plan(), model.best_plan(), timid):
        promised = model.score(plan)["point"] - model.score(usual)["point"]
        real = play(plan) - play(usual)
        assert np.sign(promised) == np.sign(real)
        assert promised == pytest.approx(real, rel=0.2, abs=0.002)


def test_best_plan_is_the_best_of_all_pairs_of_aims(model):
    grid = model.grid(0.2)
    best = [
        (pairs["p_win_x"] + (1 - pairs["p_in_x"]) * pairs["p_win_y"]).max()
        for _, box in grid.groupby("side")
        for pairs in [box[box["serve"] == 1].merge(box[box["serve"] == 2], how="cross")]
    ]
    assert model.score(model.best_plan(0.2))["point"] == pytest.approx(np.mean(best))


def test_a_steadier_server_aims_nearer_the_lines_and_wins_more(model):
    steady = model.scaled(0.5)
    margins = [2.0575 - (m.best_plan(0.1)["x"] - 2.0575).abs() for m in (steady, model)]
    assert (margins[0] < margins[1]).all()
    assert steady.score(steady.best_plan(0.1))["point"] > model.score(model.best_plan(0.1))["point"]
    with pytest.raises(ValueError, match="factor of 0"):
        model.scaled(0)


def test_nudging_keeps_the_mix_and_the_gain_grows_from_point_to_match(model):
    usual, nudged = model.usual_plan(), model.nudged_plan()
    assert nudged["share"].tolist() == usual["share"].tolist()
    assert np.hypot(nudged["x"] - usual["x"], nudged["y"] - usual["y"]).max() < 0.5001
    table = model.compare({"usual": usual, "nudged": nudged})
    gain = table.loc["nudged"] - table.loc["usual"]
    assert table.loc["usual", "match"] == pytest.approx(0.5)
    assert 0 < gain["point"] < gain["hold"] < gain["match"]


@pytest.mark.parametrize(
    "change",
    [
        lambda plan: plan[plan["serve"] == 1],
        lambda plan: plan.assign(share=1.0),
        lambda plan: plan.assign(x=np.nan),
        lambda plan: plan.replace({"side": {"ad": "left"}}),
    ],
)
def test_a_broken_plan_is_refused(model, change):
    with pytest.raises(DataError, match="deuce"):
        model.score(change(model.usual_plan()))


def test_deuce_aims_are_drawn_on_the_left_and_rare_ones_small():
    plan = pd.DataFrame({"side": ["deuce", "ad"], "x": [3.5, 0.5], "y": 5.0, "share": [0.5, 0.05]})
    drawn = plot_aims(plan, draw_court()).collections[-1]
    assert drawn.get_offsets().tolist() == [[-3.5, 5], [0.5, 5]]
    assert drawn.get_sizes()[0] > 5 * drawn.get_sizes()[1]


@pytest.mark.real
@pytest.mark.parametrize("tour", ["atp", "wta"])
def test_the_usual_plan_reproduces_the_real_statistics(real_data, tour):
    serves = load_serves(tour, real_data)
    model = AimModel().fit(serves)
    usual, first = model.score(model.usual_plan()), serves[serves["serve"] == 1]
    assert usual["first_in"] == pytest.approx(1 - first["fault"].mean(), abs=0.005)
    assert usual["first_won"] == pytest.approx(first["won"].mean(), abs=0.01)
    assert usual["point"] == pytest.approx(serves["won"].mean(), abs=0.01)
