"""Choose polynomial terms for a logistic regression by the rules of MATLAB's ``stepwiseglm``.

While some term would lower the deviance with p < 0.05, add the best. When none would, remove the
weakest term with p > 0.10, and go back to adding. A term may enter only when its parents are in
the model, and leave only when it is nobody's parent.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy.special import chdtrc, chdtri, expit

from tennis_models.errors import DataError
from tennis_models.serve.logistic import deviance, fit_logistic, information
from tennis_models.serve.polynomial import Term, design, parents, standardise, term_name

P_ENTER, P_REMOVE = 0.05, 0.10
# A quadratic approximation says roughly what each candidate would do to the deviance. It is
# trusted to within a factor of this plus the furthest that any serve's logit would move, and a
# candidate is refitted unless it loses even so.
DOUBT = 1.25


class Selection(NamedTuple):
    """The chosen terms, and a table of the steps that led to them."""

    terms: list[Term]
    trace: pd.DataFrame


class _Fit(NamedTuple):
    used: np.ndarray  # which candidates are in the model
    beta: np.ndarray  # zero for the others
    deviance: float


def stepwise(
    values: np.ndarray,
    outcome: np.ndarray,
    candidates: Sequence[Term],
    start: Sequence[Term] | None = None,
) -> Selection:
    """Select terms by deviance tests, each on one degree of freedom.

    Parameters
    ----------
    values
        A row for each serve and a column for each variable.
    outcome
        1 for a win and 0 for a loss. A dummy serve may have a fraction.
    candidates
        The terms on offer, the constant first.
    start
        The terms of the first model; by default all of them. A search from the constant can
        stall on a U-shape, because ``x^2`` cannot enter until ``x`` has.

    Examples
    --------
    >>> from tennis_models.serve.polynomial import all_terms
    >>> x = np.linspace(-2, 2, 500)
    >>> chosen = stepwise(x[:, None], expit(x**2), all_terms(4, variables=1))
    >>> [term_name(term) for term in chosen.terms]
    ['constant', 'x', 'x^2']
    """
    terms, first = list(candidates), set(candidates if start is None else start)
    if not first or not first <= set(terms) or any(parents(term) - first for term in first):
        raise DataError("The first model must be made of candidates, and hold all their parents.")
    columns = design(standardise(values), terms)
    to_enter, to_stay = chdtri(1, P_ENTER), chdtri(1, P_REMOVE)

    def refit(used: np.ndarray, guess: np.ndarray) -> _Fit:
        beta = np.zeros(len(terms))
        beta[used] = fit_logistic(columns[:, used], outcome, guess[used])
        return _Fit(used, beta, deviance(columns @ beta, outcome))

    fit = refit(np.array([term in first for term in terms]), np.zeros(len(terms)))
    steps = [("start", "", np.nan, np.nan, fit.deviance, len(first) - 1)]
    while True:
        moves = _moves(columns, outcome, terms, fit)
        best, bar = None, to_enter
        for rough, doubt, k, guess in reversed(moves):  # additions, the most promising first
            if not fit.used[k] and rough * doubt > bar:
                trial = refit(_flip(fit.used, k), guess)
                if fit.deviance - trial.deviance > bar:
                    best, bar = ("add", k, trial), fit.deviance - trial.deviance
        if best is None:
            bar = to_stay
            for rough, doubt, k, guess in moves:  # removals, the weakest term first
                if fit.used[k] and rough / doubt < bar:
                    trial = refit(_flip(fit.used, k), guess)
                    if trial.deviance - fit.deviance < bar:
                        best, bar = ("remove", k, trial), max(0, trial.deviance - fit.deviance)
        if best is None:
            break
        action, k, fit = best
        steps.append(
            (action, term_name(terms[k]), bar, chdtrc(1, bar), fit.deviance, fit.used.sum() - 1)
        )
    trace = pd.DataFrame(steps, columns=["action", "term", "chi2", "p_value", "deviance", "terms"])
    return Selection([terms[k] for k in np.flatnonzero(fit.used)], trace.rename_axis("step"))


def _moves(
    columns: np.ndarray, outcome: np.ndarray, terms: list[Term], fit: _Fit
) -> list[tuple[float, float, int, np.ndarray]]:
    """For each term that may enter or leave, estimate the change in deviance and the new fit.

    The estimates are the score and Wald statistics, and all come from one matrix. Returns
    (estimate, doubt, term's number, coefficients), the smallest estimate first.
    """
    p = expit(columns @ fit.beta)
    curvature, slope = information(columns, p * (1 - p)), columns.T @ (outcome - p)
    inside = np.ix_(fit.used, fit.used)
    covariance = np.zeros_like(curvature)
    covariance[inside] = np.linalg.inv(curvature[inside])
    model = {terms[k] for k in np.flatnonzero(fit.used)}
    needed = set().union(*map(parents, model))
    rough, shifts = {}, np.zeros_like(curvature)
    for k, term in enumerate(terms):
        if term in model and any(term) and term not in needed:
            ratio = fit.beta[k] / covariance[k, k]
            rough[k], shifts[k] = fit.beta[k] * ratio, -ratio * covariance[k]
        elif term not in model and parents(term) <= model:
            direction = -covariance @ curvature[k]  # how the others give way to the newcomer
            direction[k] = 1
            ratio = slope[k] / (curvature[k] @ direction)
            rough[k], shifts[k] = slope[k] * ratio, ratio * direction
    order = sorted(rough, key=rough.__getitem__)
    doubts = DOUBT + np.abs(shifts[order] @ columns.T).max(axis=1)
    return [(rough[k], d, k, fit.beta + shifts[k]) for k, d in zip(order, doubts, strict=True)]


def _flip(used: np.ndarray, k: int) -> np.ndarray:
    return used ^ (np.arange(len(used)) == k)
