"""Three earlier ways to draw the map, as Shimizu and Konaka describe them.

Like the paper's model, each is fitted to every serve and side apart, and predicts a probability.
"""

from collections.abc import Callable
from typing import Any, Self

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from scipy.special import expit
from sklearn.base import BaseEstimator
from sklearn.impute import SimpleImputer
from sklearn.neighbors import KNeighborsRegressor
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.svm import SVC

from tennis_models.data.serve_table import BOX_DEPTH, BOX_WIDTH
from tennis_models.errors import DataError
from tennis_models.serve.logistic import fit_logistic

CELL = 0.2  # metres


class PerBox(BaseEstimator):
    """Fit one model to each serve and side. A subclass says how, in ``_fit`` and ``_predict``."""

    target = "won"

    def fit(self, serves: pd.DataFrame, y: ArrayLike | None = None) -> Self:
        """Fit to the rows of ``in_serves``. ``y`` is the outcome, by default the ``target``."""
        outcome = np.asarray(serves[self.target] if y is None else y, float)
        self.fits_ = {}
        for (serve, side), rows in serves.groupby(["serve", "side"]).indices.items():
            if min(outcome[rows].sum(), (1 - outcome[rows]).sum()) < 3:
                raise DataError(f"Serve {serve}, {side} side: each outcome needs 3 serves or more.")
            self.fits_[serve, side] = self._fit(serves.iloc[rows], outcome[rows])
        return self

    def predict(self, serves: pd.DataFrame) -> np.ndarray:
        """Return the probability of the outcome for each serve."""
        return self._by_box(serves, self._predict)

    def _by_box(self, serves: pd.DataFrame, apply: Callable[..., np.ndarray]) -> np.ndarray:
        p = np.full(len(serves), np.nan)
        for box, rows in serves.groupby(["serve", "side"]).indices.items():
            if box not in self.fits_:
                raise DataError(f"No serves were fitted for serve {box[0]}, {box[1]} side.")
            p[rows] = apply(self.fits_[box], serves.iloc[rows])
        return p

    def _fit(self, serves: pd.DataFrame, outcome: np.ndarray) -> Any:
        raise NotImplementedError

    def _predict(self, fit: Any, serves: pd.DataFrame) -> np.ndarray:
        raise NotImplementedError


class ZoneTable(PerBox):
    """The win rate in each of ``across`` by ``along`` rectangles, after Born and others (2021).

    The rows share out the back half of the box, and the front row runs on to the net. Each zone
    is given ``prior`` extra serves at the box's average, so that none is empty. One zone by one
    is the constant model.

    Examples
    --------
    >>> serves = pd.DataFrame({"x": [0.5] * 4 + [2.0] * 4, "won": [1, 1, 1, 0, 1, 0, 0, 0]})
    >>> serves = serves.assign(y=5.0, serve=1, side="ad")
    >>> ZoneTable(prior=4).fit(serves).predict(serves.iloc[[0, 4]]).tolist()
    [0.625, 0.375]
    """

    def __init__(self, across: int = 3, along: int = 2, prior: float = 10) -> None:
        self.across, self.along, self.prior = across, along, prior

    def _zone(self, serves: pd.DataFrame) -> np.ndarray:
        column = np.digitize(serves["x"], np.linspace(0, BOX_WIDTH, self.across + 1)[1:-1])
        row = np.digitize(serves["y"], np.linspace(BOX_DEPTH / 2, BOX_DEPTH, self.along + 1)[1:-1])
        return row * self.across + column

    def _fit(self, serves: pd.DataFrame, outcome: np.ndarray) -> np.ndarray:
        zone, size = self._zone(serves), self.across * self.along
        wins, count = np.bincount(zone, outcome, size), np.bincount(zone, minlength=size)
        return (wins + self.prior * outcome.mean()) / (count + self.prior)

    def _predict(self, fit: np.ndarray, serves: pd.DataFrame) -> np.ndarray:
        return fit[self._zone(serves)]


class NearestServes(PerBox):
    """The share of aces among the ``k`` most alike serves, after Whiteside and others (2017).

    Likeness is the distance between the bounces, with ``kph`` of speed counting as one metre; a
    missing speed counts as the median, and ``kph=None`` leaves speed out. One extra serve at the
    average keeps the share away from zero. Pass ``y`` to ``fit`` to predict another outcome.
    """

    target = "ace"

    def __init__(self, k: int = 200, kph: float | None = 40) -> None:
        self.k, self.kph = k, kph

    def _places(self, serves: pd.DataFrame) -> np.ndarray:
        places = serves.reindex(columns=["x", "y", "speed"]).to_numpy(float)
        return places / [1, 1, self.kph] if self.kph else places[:, :2]

    def _fit(self, serves: pd.DataFrame, outcome: np.ndarray) -> Pipeline:
        k = min(self.k, len(serves))
        median = SimpleImputer(strategy="median", keep_empty_features=True)
        steps = make_pipeline(median, KNeighborsRegressor(k))
        return steps.fit(self._places(serves), (k * outcome + outcome.mean()) / (k + 1))

    def _predict(self, fit: Pipeline, serves: pd.DataFrame) -> np.ndarray:
        return fit.predict(self._places(serves))


class SvmBoundary(PerBox):
    """A support vector machine's boundary between good and bad landing places.

    Wins and losses get equal total weight, so a good place is one that beats the box's average:
    unweighted, nearly every first serve would be good. The kernel is Gaussian, ``width`` metres
    wide. Serves are pooled into weighted cells of 0.2 m, since the cost of a fit grows
    with the square of its rows. ``predict`` turns the machine's score into a probability by a
    logistic fit, which is Platt's method.
    """

    def __init__(self, width: float = 0.7, C: float = 0.1) -> None:
        self.width, self.C = width, C

    def _fit(self, serves: pd.DataFrame, outcome: np.ndarray) -> tuple[SVC, np.ndarray]:
        cells = serves.groupby([serves["x"] // CELL, serves["y"] // CELL, outcome])
        places, count = cells[["x", "y"]].mean(), cells.size().to_numpy()
        won = places.index.get_level_values(2).to_numpy()
        share = np.where(won == 1, outcome.mean(), 1 - outcome.mean())
        svm = SVC(C=self.C, gamma=0.5 / self.width**2).fit(places, won, count / (2 * share))
        scores = np.vander(svm.decision_function(places), 2)
        return svm, fit_logistic(scores, won, weights=count)

    def _predict(self, fit: tuple[SVC, np.ndarray], serves: pd.DataFrame) -> np.ndarray:
        svm, (slope, constant) = fit
        return expit(constant + slope * svm.decision_function(serves[["x", "y"]]))

    def is_good(self, serves: pd.DataFrame) -> np.ndarray:
        """Say whether each serve lands on the good side of the boundary."""
        return self._by_box(serves, lambda fit, box: fit[0].predict(box[["x", "y"]])) == 1
