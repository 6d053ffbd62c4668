import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from invented_serves import invent_serves, true_chance
from scipy.special import expit
from sklearn.base import clone
from sklearn.dummy import DummyRegressor

from tennis_models.data import in_serves, load_serves
from tennis_models.errors import DataError
from tennis_models.evaluate.metrics import log_loss
from tennis_models.serve.dummies import FRONT, dummy_serves
from tennis_models.serve.folds import match_folds, out_of_fold
from tennis_models.serve.logistic import SeparationError
from tennis_models.serve.maps import cautions, coefficient_table, map_grid
from tennis_models.serve.paper import PaperModel
from tennis_models.serve.resample import coefficient_covariance


@pytest.fixture(scope="module")
def serves():
    return invent_serves(16_000)


@pytest.fixture(scope="module")
def model(serves):
    return PaperModel().fit(serves)


def test_four_maps_recover_a_known_surface(serves, model):
    assert set(model.fits_) == {(1, "deuce"), (1, "ad"), (2, "deuce"), (2, "ad")}
    assert model.notes_ == []
    assert np.abs(model.predict(serves) - true_chance(serves)).mean() < 0.025


def test_the_result_is_a_statsmodels_fit_that_a_formula_reproduces(model):
    fit = model.box(1, "deuce")
    rows = pd.concat([fit.serves, fit.dummies]).rename(columns={"log_ratio": "L"})
    terms = [f"I({name.replace('^', '**')})" for name in fit.result.params.index[1:]]
    again = sm.formula.glm("won ~ " + " + ".join(terms), rows, family=sm.families.Binomial()).fit()
    assert fit.result.params.tolist() == pytest.approx(again.params.tolist(), rel=1e-4)
    assert fit.result.bse.tolist() == pytest.approx(again.bse.tolist(), rel=1e-3)
    assert fit.trace["deviance"].iloc[-1] == pytest.approx(again.deviance)
    assert "x^2" in fit.result.summary().as_text()


def test_the_published_coefficients_give_the_map(model):
    table = coefficient_table(model).query("serve == 1 and side == 'ad'")
    names = {"constant": 1, "x": 3.5, "y": 5.0, "L": np.log(5)}
    values = [pd.eval(term.replace("^", "**"), local_dict=names) for term in table["term"]]
    by_hand = expit(np.dot(values, table["coefficient"]))
    assert model.probability(3.5, 5.0, serve=1, side="ad", ratio=5) == pytest.approx(by_hand)


def test_dummy_serves_keep_the_front_of_the_box_sober(serves, model):
    def front(fitted):
        return map_grid(fitted, intervals=False).query("y < 2")["p"]

    assert front(model).between(0.2, 0.92).all()
    assert not front(clone(model).set_params(dummies=None).fit(serves)).between(0.01, 0.99).all()
    assert front(PaperModel(dummies="lost").fit(serves)).mean() < 0.2


def test_dummy_serves_also_fill_a_part_of_the_box_that_nobody_serves_to():
    dummies = dummy_serves(invent_serves(2000).query("x < 1.5"))
    back = dummies[dummies["y"] > 4]
    assert len(back) > 10 and (back["x"] > 2.2).all()
    assert (dummies["y"] < FRONT).sum() == pytest.approx(40, abs=3)


def test_predictions_stay_within_the_box_and_the_ratios_seen(model):
    assert np.isnan(model.probability([5.0, 2.0], [5.0, 7.0], serve=1, side="ad")).all()
    ratios = [np.exp(model.box(1, "ad").reach[1]), 1e9]
    edge, beyond = model.probability(2, 5, serve=1, side="ad", ratio=ratios)
    assert edge == pytest.approx(beyond)
    assert "nearer end" in cautions(model, [1e9])[0] and cautions(model, [1, 5]) == []


@pytest.mark.parametrize("ratio", [0, -1, np.inf, np.nan])
def test_a_ratio_needs_points_on_both_sides(model, ratio):
    with pytest.raises(DataError, match="ranking points"):
        model.probability(2, 5, serve=1, side="ad", ratio=ratio)


def test_faults_and_unknown_boxes_are_refused(serves, model):
    with pytest.raises(DataError, match="in_serves"):
        PaperModel().fit(serves.assign(y=serves["y"] + 1))
    with pytest.raises(DataError, match="no map for serve 3"):
        model.probability(2, 5, serve=3, side="ad")


def test_intervals_cover_the_truth_and_own_up_to_empty_places(model):
    grid = map_grid(model, [1, 5])
    truth = true_chance(grid.assign(log_ratio=np.log(grid["ratio"])))
    assert truth.between(grid["low"], grid["high"])[grid["nearby"] > 20].mean() > 0.8
    assert (grid["high"] - grid["low"])[grid["nearby"] > 20].median() < 0.12
    assert (grid.query("y < 2")[["nearby", "low", "high"]] == [0, 0, 1]).all(axis=None)


def test_resampling_matches_agrees_with_cluster_robust_errors(monkeypatch):
    monkeypatch.setattr("tennis_models.serve.resample.RESAMPLES", 400)
    rng = np.random.default_rng(0)
    match = np.repeat(np.arange(80), 60)
    columns = sm.add_constant(rng.normal(size=80)[match])
    won = (rng.random(len(match)) < expit(rng.normal(size=80)[match])).astype(float)
    glm = sm.GLM(won, columns, sm.families.Binomial())
    errors = np.sqrt(np.diag(coefficient_covariance(columns, won, pd.Series(match))))
    assert errors == pytest.approx(
        glm.fit(cov_type="cluster", cov_kwds={"groups": match}).bse, 0.15
    )
    assert (errors > 2 * glm.fit().bse).all()


@pytest.mark.parametrize("count", [200, 400, 800, 2500])
@pytest.mark.parametrize("strength", [False, True])
def test_a_few_serves_give_a_sober_map(count, strength):
    for seed in range(5):
        serves = invent_serves(count, seed, matches=max(3, count // 80), strength=strength)
        model = PaperModel().fit(serves)
        assert model.notes_
        assert map_grid(model, [1, 5], intervals=False)["p"].between(0.1, 0.97).all()
        first = serves[serves["serve"] == 1]
        assert np.abs(model.predict(first) - true_chance(first)).mean() < 0.11


def test_thin_data_pool_the_sides_then_drop_a_serve_then_stop():
    model = PaperModel().fit(invent_serves(250, strength=False, second=0.15))
    assert set(model.fits_) == {(1, "deuce"), (1, "ad")}
    assert model.box(1, "deuce") is model.box(1, "ad")
    for words in ("same at every ratio", "share one map", "to order 2", "No map of second"):
        assert words in " ".join(model.notes_)
    with pytest.raises(DataError, match=r"Too few serves.*at least 30 of each"):
        PaperModel().fit(invent_serves(50))


@pytest.mark.parametrize("rule", ["x > 2", "abs(x - 2) > 1", "log_ratio > 0", "x + y > 7"])
@pytest.mark.parametrize("slips", [0, 3])
def test_perfect_and_nearly_perfect_separation_are_refused(rule, slips):
    serves = invent_serves(1500, second=0)
    won = serves.eval(rule) ^ (serves.index < slips)
    with pytest.raises(SeparationError, match="perfect separation"):
        PaperModel().fit(serves, won)


def test_serves_recorded_by_zone_get_no_more_terms_than_the_zones_bear():
    serves = invent_serves(6000, strength=False)
    zoned = serves.assign(x=serves["x"] // 1.372 * 1.372 + 0.686, y=np.where(serves["y"] > 5, 6, 4))
    model = PaperModel().fit(zoned)
    assert all(i < 3 and j < 2 for fit in model.fits_.values() for i, j, _ in fit.terms)
    for one_line in (serves.assign(y=serves["x"] + 2), serves.assign(x=2.0, y=5.0)):
        with pytest.raises(DataError, match="too few different spots"):
            PaperModel().fit(one_line)


def test_a_match_keeps_its_fold_in_any_selection(serves):
    folds = pd.Series(match_folds(serves))
    assert set(folds) == set(range(5)) and (folds.groupby(serves["match_id"]).nunique() == 1).all()
    some = serves.query("serve == 2 and server_id > 20").sample(frac=1, random_state=0)
    assert match_folds(some).tolist() == folds[some.index].tolist()


def test_out_of_fold_scores_each_real_serve_once_without_its_own_fold(serves):
    inside = match_folds(serves) == 0
    p = out_of_fold(DummyRegressor(), serves)
    assert p[inside].tolist() == pytest.approx([serves["won"][~inside].mean()] * inside.sum())
    few = serves.head(2000)
    assert out_of_fold(PaperModel(), few).index.equals(few.index)
    with pytest.raises(DataError, match="more matches"):
        out_of_fold(DummyRegressor(), serves.assign(match_id="only"))


@pytest.mark.real
def test_mens_first_serves_score_0_580_or_better(real_data):
    first = in_serves(load_serves("atp", real_data)).query("serve == 1")
    assert 0.565 < log_loss(first["won"], out_of_fold(PaperModel(), first)) <= 0.580


def test_a_flat_map_is_explained():
    serves = invent_serves(400, strength=False, second=0)
    both_ways = pd.concat([serves.assign(won=0), serves.assign(won=1)], ignore_index=True)
    assert "the map is flat" in " ".join(cautions(PaperModel().fit(both_ways)))
