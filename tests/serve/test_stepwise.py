import runpy
from pathlib import Path

import numpy as np
import pytest
import statsmodels.api as sm
from invented_serves import invent_serves
from scipy.special import expit
from scipy.stats import chi2

from tennis_models.data import in_serves, load_serves
from tennis_models.errors import DataError
from tennis_models.serve.logistic import SeparationError, deviance, fit_logistic
from tennis_models.serve.paper import PLACE
from tennis_models.serve.polynomial import all_terms, design, parents, term_name
from tennis_models.serve.stepwise import stepwise

BENCHMARK = runpy.run_path(str(Path(__file__).parents[2] / "benchmarks" / "stepwise.py"))
CONSTANT = [(0, 0, 0)]


def assert_same_as_the_plain_loop(values, won, candidates, start):
    terms, steps = BENCHMARK["plain_stepwise"](values, won, candidates, start)
    chosen = stepwise(values, won, candidates, start)
    assert chosen.terms == terms
    assert chosen.trace["term"][1:].tolist() == [term_name(term) for term, _ in steps]
    assert chosen.trace["chi2"][1:].tolist() == pytest.approx([s for _, s in steps], abs=1e-3)
    return chosen


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("start", [None, CONSTANT])
def test_takes_the_same_steps_as_a_loop_of_statsmodels_refits(seed, start):
    rng = np.random.default_rng(seed)
    values, candidates = rng.normal(size=(500, 3)), all_terms(3)
    values[: seed // 2] *= 4  # far-out serves are where a quadratic approximation misleads
    beta = rng.normal(0, 0.5, len(candidates)) * (rng.random(len(candidates)) < 0.3)
    won = (rng.random(500) < expit(design(values, candidates) @ beta)).astype(float)
    assert_same_as_the_plain_loop(values, won, candidates, start)


def test_agrees_with_the_loop_on_a_quartic_in_metres():
    serves = invent_serves(2000, second=0)
    values, won = serves[PLACE].to_numpy(), serves["won"].to_numpy(float)
    trace = assert_same_as_the_plain_loop(values, won, all_terms(), None).trace
    assert trace["p_value"][1:].tolist() == pytest.approx(chi2.sf(trace["chi2"][1:], 1))
    assert trace["deviance"].diff().abs()[1:].tolist() == pytest.approx(trace["chi2"][1:].tolist())


@pytest.mark.real
def test_agrees_with_the_loop_on_real_serves(real_data):
    box = in_serves(load_serves("atp", real_data)).query("serve == 1 and side == 'ad'").head(6000)
    values, won = box[PLACE].to_numpy(float), box["won"].to_numpy(float)
    assert_same_as_the_plain_loop(values, won, all_terms(), None)


def test_only_a_search_from_the_constant_stalls_on_a_u_shape():
    x = np.linspace(-2, 2, 2000)
    search = (x[:, None], expit(0.5 * x**2), all_terms(4, variables=1))
    assert stepwise(*search, start=[(0,)]).terms == [(0,)]
    assert stepwise(*search).terms == [(0,), (1,), (2,)]


def test_a_useless_parent_stays_while_its_child_is_needed():
    values = np.random.default_rng(0).normal(size=(3000, 3))
    terms = stepwise(values, expit(values[:, 0] * values[:, 2]), all_terms()).terms
    assert [term_name(term) for term in terms] == ["constant", "x", "L", "x*L"]
    assert all(parents(term) <= set(terms) for term in terms)


@pytest.mark.parametrize("start", [[(0,), (2,)], [], [(0,), (9,)]])
def test_a_start_that_breaks_the_hierarchy_is_refused(start):
    with pytest.raises(DataError):
        stepwise(np.arange(9.0)[:, None], np.arange(9) % 2, all_terms(2, 1), start)


def test_newton_agrees_with_statsmodels_on_weights_and_fractions():
    rng = np.random.default_rng(1)
    columns, outcome = sm.add_constant(rng.normal(size=(80, 2))), rng.random(80)
    weights = rng.integers(1, 4, 80)
    weighted = sm.GLM(outcome, columns, sm.families.Binomial(), freq_weights=weights).fit()
    assert fit_logistic(columns, outcome, weights=weights) == pytest.approx(weighted.params, 1e-4)
    plain = sm.GLM(outcome, columns, sm.families.Binomial()).fit()
    assert deviance(columns @ plain.params, outcome) == pytest.approx(plain.deviance)


def test_newton_says_when_there_is_no_finite_answer():
    x = np.linspace(-1, 1, 20)
    with pytest.raises(SeparationError):
        fit_logistic(np.vander(x, 2), (x > 0).astype(float))


def test_the_fitted_map_is_near_the_samples_true_one():
    assert BENCHMARK["distance_from_truth"](in_serves(load_serves("atp"))) < 0.03
