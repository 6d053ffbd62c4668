"""Correct a model's probabilities afterwards, using matches that it did not learn from.

Both methods see each match from both sides, so the corrected forecasts of the two players still
add up to one. Both cap their output unless given ``cap=0``.
"""

from typing import Self

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import expit
from sklearn.base import BaseEstimator
from sklearn.isotonic import IsotonicRegression

from tennis_models.evaluate.calibration import CAP, calibration_slope, capped, log_odds
from tennis_models.evaluate.metrics import checked


def _both_sides(p: ArrayLike, won: ArrayLike) -> tuple[np.ndarray, np.ndarray]:
    outcome, forecast = checked(won, p)
    return np.r_[forecast, 1 - forecast], np.r_[outcome, 1 - outcome]


class Platt(BaseEstimator):
    r"""Platt scaling: :math:`p' = \sigma(b\,\mathrm{logit}\,p)`, with :math:`b` in ``slope_``.

    Examples
    --------
    >>> platt = Platt().fit([0.9, 0.9, 0.9, 0.9], [1, 1, 1, 0])
    >>> platt.predict([0.9, 0.5]).round(2).tolist()
    [0.75, 0.5]
    """

    def __init__(self, cap: float = CAP) -> None:
        self.cap = cap

    def fit(self, p: ArrayLike, won: ArrayLike) -> Self:
        """Find the slope that gives these forecasts their lowest log-loss."""
        forecast, outcome = _both_sides(p, won)
        self.slope_ = calibration_slope(outcome, forecast)
        return self

    def predict(self, p: ArrayLike) -> np.ndarray:
        """Return the corrected forecasts."""
        return capped(expit(self.slope_ * log_odds(p)), self.cap)


class Isotonic(BaseEstimator):
    """Isotonic calibration: the rising staircase that lies nearest to the outcomes.

    If the boldest forecasts in the fitting set all came true, its top step is exactly 1.

    Examples
    --------
    >>> p, won = [0.6, 0.7, 0.8, 0.9], [1, 0, 1, 1]
    >>> Isotonic(cap=0).fit(p, won).predict([0.65, 0.85]).tolist()
    [0.5, 1.0]
    >>> Isotonic().fit(p, won).predict([0.65, 0.85]).tolist()
    [0.5, 0.97]
    """

    def __init__(self, cap: float = CAP) -> None:
        self.cap = cap

    def fit(self, p: ArrayLike, won: ArrayLike) -> Self:
        """Pool neighbouring forecasts until the share won never falls as the forecast rises."""
        self.staircase_ = IsotonicRegression(out_of_bounds="clip").fit(*_both_sides(p, won))
        return self

    def predict(self, p: ArrayLike) -> np.ndarray:
        """Return the corrected forecasts."""
        return capped(self.staircase_.predict(np.asarray(p, float)), self.cap)
