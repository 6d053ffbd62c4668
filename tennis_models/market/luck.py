"""How much of a betting record is luck."""

from math import ceil
from statistics import NormalDist

import numpy as np
from numpy.typing import ArrayLike

from tennis_models.errors import DataError

BETTORS = 10_000
POWER = 0.8


def simulate_returns(edge: float, prices: ArrayLike, bets: int) -> np.ndarray:
    """Return the return on stakes of 10,000 bettors, each of whom makes ``bets`` flat bets.

    Every bet is at a price drawn from ``prices`` and has the same true ``edge``, so it wins with
    probability ``(1 + edge) / price``.

    Examples
    --------
    >>> returns = simulate_returns(-0.05, 2.0, bets=100)
    >>> round(float(returns.mean()), 2), round(float(returns.std()), 2)
    (-0.05, 0.1)
    """
    price, count = np.unique(_possible(edge, prices), return_counts=True)
    rng = np.random.default_rng(0)
    # A bet wins at one of the prices or loses, so one multinomial draw is a bettor's whole record.
    wins = count / count.sum() * (1 + edge) / price
    records = rng.multinomial(bets, np.append(wins, 1 - wins.sum()), size=BETTORS)
    return records[:, :-1] @ price / bets - 1


def bets_needed(edge: float, prices: ArrayLike) -> int:
    r"""Return how many flat bets a true ``edge`` needs before it is likely to show.

    It shows when the 95% interval of the return lies above zero, which is to happen four
    times in five. One bet's gain has variance :math:`v = (1 + e)(\bar o - 1 - e)`, so
    :math:`n = v\,(z_{0.975} + z_{0.8})^2 / e^2`.

    Examples
    --------
    >>> bets_needed(0.02, 2.0)
    19615
    """
    if not edge > 0:
        raise DataError("The edge must be above zero.")
    variance = (1 + edge) * (_possible(edge, prices).mean() - 1 - edge)
    z = NormalDist().inv_cdf(0.975) + NormalDist().inv_cdf(POWER)
    return ceil(variance * (z / edge) ** 2)


def _possible(edge: float, prices: ArrayLike) -> np.ndarray:
    price = np.asarray(prices, float).ravel()
    if not (price.size and edge >= -1 and (price >= 1 + edge).all()):
        raise DataError(f"An edge of {edge:.1%} needs prices that are all at least {1 + edge:g}.")
    return price
