"""Scores for probability forecasts. ``won`` is 1 or 0, and ``p`` is the forecast that it is 1."""

from collections.abc import Mapping

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from tennis_models.errors import DataError


def checked(won: ArrayLike, p: ArrayLike) -> tuple[np.ndarray, np.ndarray]:
    """Return outcomes and their forecasts as arrays, refusing any that cannot be scored."""
    outcome, forecast = np.asarray(won, float), np.asarray(p, float)
    if forecast.ndim and forecast.shape != outcome.shape:
        raise DataError(f"There are {outcome.size} outcomes but {forecast.size} forecasts.")
    if not outcome.size:
        raise DataError("There are no matches to score.")
    if not ((outcome == 0) | (outcome == 1)).all():
        raise DataError("Every outcome must be 0 or 1. Leave out matches that have no result.")
    if not ((forecast >= 0) & (forecast <= 1)).all():
        raise DataError("Every forecast must be a probability between 0 and 1, and none missing.")
    return outcome, forecast


def losses(won: ArrayLike, p: ArrayLike, metric: str = "log_loss") -> np.ndarray:
    """Return each match's ``"log_loss"``, ``"brier"`` or ``"accuracy"``."""
    outcome, forecast = checked(won, p)
    given = np.where(outcome == 1, forecast, 1 - forecast)  # the chance given to what happened
    if metric == "log_loss":
        with np.errstate(divide="ignore"):
            return -np.log(given)
    if metric == "brier":
        return (1 - given) ** 2
    if metric == "accuracy":
        return (given > 0.5) + (given == 0.5) / 2
    raise DataError(f"The metric must be log_loss, brier or accuracy, not {metric!r}.")


def log_loss(won: ArrayLike, p: ArrayLike) -> float:
    r"""Return the mean of :math:`-[y \log p + (1 - y) \log(1 - p)]`. Lower is better.

    Nothing is clipped: one certain forecast that fails makes the loss infinite.

    Examples
    --------
    >>> round(log_loss([1, 0], [0.5, 0.5]), 3)
    0.693
    """
    return float(losses(won, p, "log_loss").mean())


def brier(won: ArrayLike, p: ArrayLike) -> float:
    """Return the mean of :math:`(y - p)^2`. Lower is better."""
    return float(losses(won, p, "brier").mean())


def accuracy(won: ArrayLike, p: ArrayLike) -> float:
    """Return the share of matches won by the favourite. A forecast of one half is half right."""
    return float(losses(won, p, "accuracy").mean())


def score_table(won: ArrayLike, forecasts: Mapping[str, ArrayLike] | pd.DataFrame) -> pd.DataFrame:
    """Score several forecasts of the same matches, one row each."""
    rows = {
        name: [np.size(won), log_loss(won, p), brier(won, p), accuracy(won, p)]
        for name, p in forecasts.items()
    }
    return pd.DataFrame.from_dict(
        rows, "index", columns=["matches", "log_loss", "brier", "accuracy"]
    )
