"""Intervals for scores, and for the difference between two forecasts of the same matches."""

from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from tennis_models.errors import DataError
from tennis_models.evaluate.metrics import losses
from tennis_models.evaluate.splits import window_starts

RESAMPLES = 2000
MOST_GROUPS = 20_000


class Estimate(NamedTuple):
    """A mean with its 95% interval, the two-sided p-value of its being zero, and its count."""

    value: float
    low: float
    high: float
    p_value: float
    n: int

    def __format__(self, spec: str) -> str:
        spec = spec or ".4f"
        return f"{self.value:{spec}} ({self.low:{spec}} to {self.high:{spec}})"

    def __str__(self) -> str:
        return format(self)


def bootstrap_mean(
    values: ArrayLike,
    groups: ArrayLike | None = None,
    *,
    weights: ArrayLike | None = None,
    seed: int = 0,
) -> Estimate:
    r"""Estimate :math:`\sum w v / \sum w`, with an interval from resampling whole groups.

    Matches of one tournament share players and conditions, so their errors move together.
    Resampling tournaments respects that. Without ``groups`` each value is its own group.
    More than ``MOST_GROUPS`` are first dealt at random into that many, which is much quicker and
    leaves the mean and its sampling variance as they were.
    """
    value = np.asarray(values, float)
    weight = np.ones(len(value)) if weights is None else np.asarray(weights, float)
    codes = np.arange(len(value)) if groups is None else pd.factorize(np.asarray(groups))[0]
    totals, sizes = np.bincount(codes, weight * value), np.bincount(codes, weight)
    if len(totals) < 2:
        raise DataError("An interval needs at least two groups to resample.")
    rng = np.random.default_rng(seed)
    if len(totals) > MOST_GROUPS:
        dealt = rng.permutation(len(totals)) % MOST_GROUPS
        totals, sizes = np.bincount(dealt, totals), np.bincount(dealt, sizes)
    picks = (rng.integers(len(totals), size=len(totals)) for _ in range(RESAMPLES))
    means = np.array([totals[pick].sum() / sizes[pick].sum() for pick in picks])
    low, high = np.quantile(means, [0.025, 0.975], method="nearest")
    tail = (min((means <= 0).sum(), (means >= 0).sum()) + 1) / (RESAMPLES + 1)
    mean = totals.sum() / sizes.sum()
    return Estimate(float(mean), float(low), float(high), float(min(1, 2 * tail)), len(value))


def paired_difference(
    won: ArrayLike,
    p: ArrayLike,
    baseline: ArrayLike,
    groups: ArrayLike | None = None,
    *,
    metric: str = "log_loss",
) -> Estimate:
    """Return the score of ``p`` minus that of ``baseline``, on the matches that both forecast.

    Pass ``matches["tourney_id"]`` as ``groups``. For log-loss, below zero means ``p`` is better.
    Series are matched by their index, and anything else by position.

    Examples
    --------
    >>> gap = paired_difference([1, 0, 1], [0.8, 0.3, 0.6], [0.5, 0.5, float("nan")])
    >>> gap.n, round(gap.value, 3)
    (2, -0.403)
    """
    both = _paired(won, p, baseline, groups, metric)
    return bootstrap_mean(both["p"] - both["baseline"], both.get("group"))


def compare_windows(
    won: ArrayLike, p: ArrayLike, baseline: ArrayLike, dates: pd.Series, every: str = "quarter"
) -> pd.DataFrame:
    """Return both log-losses in each month, quarter or year, and whether ``p`` was ``better``.

    Only the matches that both forecast are scored. The sum of ``better`` is the windows won.

    Examples
    --------
    >>> dates = pd.Series(pd.to_datetime(["2019-02-01", "2019-03-01", "2019-04-01"]))
    >>> compare_windows([1, 0, 1], [0.8, 0.3, 0.4], [0.5, 0.5, 0.5], dates)["better"].tolist()
    [True, False]
    """
    both = _paired(won, p, baseline, window_starts(dates, every), "log_loss")
    table = both.groupby("group").agg(
        matches=("p", "size"), model=("p", "mean"), baseline=("baseline", "mean")
    )
    return table.assign(better=table["model"] < table["baseline"]).rename_axis("window")


def _paired(
    won: ArrayLike, p: ArrayLike, baseline: ArrayLike, groups: ArrayLike | None, metric: str
) -> pd.DataFrame:
    """Return the score of each forecast, match by match, where there are both."""
    given = {"won": won, "p": p, "baseline": baseline}
    both = pd.DataFrame(given if groups is None else {**given, "group": groups}).dropna()
    return both.assign(**{c: losses(both["won"], both[c], metric) for c in ("p", "baseline")})
