"""Do forecasts of 70% come true seven times in ten? Tables, the slope, and the cap."""

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from tennis_models.errors import DataError
from tennis_models.evaluate.compare import Estimate, bootstrap_mean
from tennis_models.evaluate.metrics import checked

CAP = 0.03
NEWTON_STEPS = 50


def capped(p: ArrayLike, cap: float = CAP) -> np.ndarray:
    """Keep forecasts between ``cap`` and ``1 - cap``, so that none is ever certain.

    Examples
    --------
    >>> capped([0.0, 0.6, 0.99]).tolist()
    [0.03, 0.6, 0.97]
    """
    if not 0 <= cap < 0.5:
        raise DataError(f"The cap must be at least 0 and under 0.5 (0.03 for 3-97%), not {cap}.")
    return np.clip(np.asarray(p, float), cap, 1 - cap)


def log_odds(p: ArrayLike) -> np.ndarray:
    r"""Return :math:`\log(p / (1 - p))`, taking a certainty as odds of a billion to one."""
    inside = capped(p, 1e-9)
    return np.log(inside / (1 - inside))


def reliability_table(won: ArrayLike, p: ArrayLike, bins: int = 10) -> pd.DataFrame:
    """Sort forecasts into bins of equal width, and count how often each bin came true.

    ``low`` and ``high`` are Wilson's 95% interval for the share won. Empty bins are left out.

    Examples
    --------
    >>> table = reliability_table([1, 1, 1, 0], [0.7, 0.7, 0.8, 0.8], bins=2)
    >>> table.loc["50-100%", ["matches", "forecast", "won"]].tolist()
    [4.0, 0.75, 0.75]
    """
    outcome, forecast = checked(won, p)
    rows = pd.DataFrame({"won": outcome, "p": forecast})
    place = np.minimum((rows["p"] * bins).astype(int), bins - 1)
    table = rows.groupby(place).agg(
        matches=("p", "size"), forecast=("p", "mean"), won=("won", "mean")
    )
    n, share, z = table["matches"], table["won"], 1.96
    centre = (n * share + z**2 / 2) / (n + z**2)
    reach = z * np.sqrt(n * share * (1 - share) + z**2 / 4) / (n + z**2)
    labels = [f"{100 * i / bins:.3g}-{100 * (i + 1) / bins:.3g}%" for i in table.index]
    return table.assign(low=centre - reach, high=centre + reach).set_axis(
        pd.Index(labels, name="bin")
    )


def calibration_slope(won: ArrayLike, p: ArrayLike) -> float:
    r"""Return :math:`b` in the regression :math:`P(y = 1) = \sigma(a + b\,\mathrm{logit}\,p)`.

    One is right. Below one the forecasts are too bold, and above one too timid.

    Examples
    --------
    Forecasts of 90% that come true 75% of the time have twice the log-odds that they should:

    >>> round(calibration_slope([1, 1, 1, 0, 0, 0, 0, 1], [0.9] * 4 + [0.1] * 4), 3)
    0.5
    """
    return _fit_slope(won, p)[0]


def slope_interval(won: ArrayLike, p: ArrayLike, groups: ArrayLike | None = None) -> Estimate:
    """Return the calibration slope with a 95% interval from resampling ``groups``.

    The fit is not repeated: each resample averages the matches' first-order pulls on the slope.
    """
    slope, pulls = _fit_slope(won, p)
    return bootstrap_mean(slope + pulls, groups)


def _fit_slope(won: ArrayLike, p: ArrayLike) -> tuple[float, np.ndarray]:
    """Fit by Newton's method. Return the slope, and each match's influence on it."""
    outcome, forecast = checked(won, p)
    z = np.broadcast_to(log_odds(forecast), outcome.shape)
    wins, defeats = z[outcome == 1], z[outcome == 0]
    overlap = (
        len(wins) and len(defeats) and wins.min() < defeats.max() and defeats.min() < wins.max()
    )
    design, beta = np.column_stack([np.ones(len(z)), z]), np.zeros(2)
    for _ in range(NEWTON_STEPS if overlap else 0):
        fitted = (1 + np.tanh(design @ beta / 2)) / 2  # the logistic function, free of overflow
        curvature = (design.T * fitted * (1 - fitted)) @ design
        pulls = np.linalg.inv(curvature) @ (design.T * (outcome - fitted))
        step = pulls.sum(axis=1)
        beta += step
        if np.abs(step).max() < 1e-9:
            return float(beta[1]), len(z) * pulls[1]
    raise DataError(
        "These matches give no calibration slope: it takes varied forecasts, and some upsets."
    )
