"""Resample whole matches, or whole servers, to see how much a result depends on luck."""

from contextlib import suppress

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from tennis_models.serve.logistic import SeparationError, fit_logistic

FEWEST_MATCHES = 20  # with fewer, serves are resampled one by one
RESAMPLES = 100
Z = 1.96  # standard errors in half of a 95% interval


def draw_counts(groups: ArrayLike, resamples: int) -> tuple[np.ndarray, np.ndarray]:
    """Number the groups, then draw as many groups as there are, with replacement, many times.

    Returns each row's group number, and how often each resample (row) drew each group (column).

    Examples
    --------
    >>> codes, counts = draw_counts(["a", "a", "b", "c"], resamples=2)
    >>> codes.tolist(), counts.sum(axis=1).tolist()
    ([0, 0, 1, 2], [3, 3])
    """
    codes, names = pd.factorize(pd.Series(groups), sort=True, use_na_sentinel=False)
    chances = np.full(len(names), 1 / len(names))
    return codes, np.random.default_rng(0).multinomial(len(names), chances, size=resamples)


def coefficient_covariance(
    columns: np.ndarray, outcome: np.ndarray, matches: pd.Series
) -> np.ndarray:
    """Refit a logistic regression to resampled matches, and return the coefficients' covariance.

    ``matches`` names the match of each real serve. Any further rows of ``columns`` are dummy
    serves, which every resample keeps.
    """
    units = matches if matches.nunique() >= FEWEST_MATCHES else np.arange(len(matches))
    codes, counts = draw_counts(units, RESAMPLES)
    beta, weights, draws = fit_logistic(columns, outcome), np.ones(len(outcome)), []
    columns = np.ascontiguousarray(columns)
    for count in counts:
        weights[: len(codes)] = count[codes]
        drawn = np.flatnonzero(weights)
        with suppress(SeparationError):  # a rare resample of very few serves
            draws.append(fit_logistic(columns[drawn], outcome[drawn], beta, weights[drawn]))
    return np.atleast_2d(np.cov(draws, rowvar=False))
