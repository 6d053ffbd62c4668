r"""Shimizu and Konaka's model of who wins the point, given where the serve landed.

.. math:: \Pr(t = 1) = \sigma(f(x, y, L)), \qquad L = \log(P_s / P_r)

Here :math:`f` is a polynomial of up to the fourth order whose terms are chosen stepwise. There
is one for each serve (first, second) and side (deuce, ad).
"""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal, Self

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from scipy.special import expit
from sklearn.base import BaseEstimator
from statsmodels.genmod.families import Binomial
from statsmodels.genmod.generalized_linear_model import GLM, GLMResults

from tennis_models.data.serve_table import BOX_DEPTH, BOX_WIDTH, SIDES, inside_box
from tennis_models.errors import DataError
from tennis_models.serve import limits
from tennis_models.serve.dummies import dummy_serves
from tennis_models.serve.logistic import fit_logistic
from tennis_models.serve.polynomial import Term, design, term_name
from tennis_models.serve.resample import coefficient_covariance
from tennis_models.serve.stepwise import stepwise

PLACE = ["x", "y", "log_ratio"]
SERVE_NAMES = {1: "first", 2: "second"}
TAILS = 0.005  # ratios beyond this share of the serves, at either end, are held at that point


@dataclass(frozen=True, eq=False)
class BoxFit:
    """The fitted polynomial for one serve and side.

    Attributes
    ----------
    result
        The statsmodels fit, in metres and with the dummy serves among its observations.
    terms, trace
        The terms chosen, and the steps of the search.
    serves, dummies
        The real serves and the dummy serves.
    reach
        The lowest and highest L that the serves support.
    """

    result: GLMResults
    terms: list[Term]
    trace: pd.DataFrame
    serves: pd.DataFrame
    dummies: pd.DataFrame
    reach: tuple[float, float]

    @cached_property
    def covariance(self) -> np.ndarray:
        """The covariance of the coefficients over resampled matches, worked out on first use."""
        glm = self.result.model
        return coefficient_covariance(glm.exog, glm.endog, self.serves["match_id"])

    def columns(self, places: pd.DataFrame) -> np.ndarray:
        """Evaluate the terms, holding each variable within the box and within ``reach``."""
        values = places.reindex(columns=PLACE).fillna({"log_ratio": 0}).to_numpy(float)
        low, high = self.reach
        return design(values.clip([0, 0, low], [BOX_WIDTH, BOX_DEPTH, high]), self.terms)

    def predict(self, places: pd.DataFrame) -> np.ndarray:
        """Return the chance of winning the point at each ``x``, ``y`` and ``log_ratio``."""
        return expit(self.columns(places) @ self.result.params.to_numpy())


class PaperModel(BaseEstimator):
    """The paper's four GLMs. Fit men and women separately.

    Parameters
    ----------
    order
        The highest order of a term. Few serves lower it, and ``notes_`` then says so.
    start
        Whether the search starts from all the terms or, as MATLAB's does unless told
        otherwise, from the constant. That can stall on the U-shape across the box.
    dummies
        The outcome of the dummy serves: ``"average"``, ``"lost"``, or ``None`` to add none.

    Attributes
    ----------
    fits_
        A :class:`BoxFit` for each ``(serve, side)``.
    notes_
        Each way in which too little data made the model simpler than the paper's.

    Examples
    --------
    >>> from tennis_models.data import in_serves, load_serves
    >>> model = PaperModel().fit(in_serves(load_serves("atp")).query("serve == 1"))
    >>> line, middle = model.probability([4.0, 2.0], 5.0, serve=1, side="ad")
    >>> bool(line > middle)
    True
    """

    def __init__(
        self,
        order: int = 4,
        start: Literal["full", "constant"] = "full",
        dummies: Literal["average", "lost"] | None = "average",
    ) -> None:
        self.order, self.start, self.dummies = order, start, dummies

    def fit(self, serves: pd.DataFrame, y: ArrayLike | None = None) -> Self:
        """Fit to the rows of :func:`~tennis_models.data.serve_table.in_serves`.

        ``y`` is the outcome, by default the ``won`` column.
        """
        if self.start not in ("full", "constant") or self.dummies not in ("average", "lost", None):
            raise DataError("start is 'full' or 'constant'; dummies is 'average', 'lost' or None.")
        rows = serves.reindex(columns=["match_id", "serve", "side", *PLACE])
        rows["won"] = np.asarray(serves["won"] if y is None else y, float)
        if not (inside_box(rows["x"], rows["y"]) & rows["won"].isin([0, 1])).all():
            raise DataError("Every serve needs a winner and a bounce in the box: use in_serves().")
        self.fits_: dict[tuple[int, str], BoxFit] = {}
        self.notes_: list[str] = []
        if not np.isfinite(rows["log_ratio"]).all():
            rows["log_ratio"] = 0.0
        if rows["log_ratio"].nunique() == 1:
            self.notes_.append(
                "Ranking points are missing or never vary, so the map is the same at every ratio."
            )
        for number, group in rows.groupby("serve"):
            self._fit_serve(int(number), group)
        if not self.fits_:
            counts = [note for note in self.notes_ if note.startswith("No map")]
            raise DataError(" ".join(["Too few serves landed in.", *counts]))
        return self

    def _fit_serve(self, number: int, serves: pd.DataFrame) -> None:
        name, wins = f"{SERVE_NAMES[number]} serves", int(serves["won"].sum())
        boxes = {side: serves[serves["side"] == side] for side in SIDES}
        if limits.rarer_outcomes(serves) < limits.FEWEST:
            self.notes_.append(
                f"No map of {name}: {wins:,} were won and {len(serves) - wins:,} lost, and a map "
                f"needs at least {limits.FEWEST} of each."
            )
        elif min(map(limits.rarer_outcomes, boxes.values())) < limits.FEWEST_A_SIDE:
            self.notes_.append(
                f"The deuce and ad boxes share one map of {name}: a map each needs "
                f"{limits.FEWEST_A_SIDE} won and {limits.FEWEST_A_SIDE} lost points a side."
            )
            shared = self._fit_box(serves, name)
            self.fits_ |= {(number, side): shared for side in SIDES}
        else:
            for side, box in boxes.items():
                self.fits_[number, side] = self._fit_box(box, f"{name} to the {side} box")

    def _fit_box(self, serves: pd.DataFrame, name: str) -> BoxFit:
        try:
            candidates = limits.affordable_terms(
                serves[PLACE].to_numpy(float), serves["won"].to_numpy(), self.order
            )
        except DataError as error:
            raise type(error)(f"No map can be made of the {name}: {error}.") from None
        if (order := max(map(sum, candidates))) < self.order:
            self.notes_.append(
                f"The {len(serves):,} {name} are enough only for terms up to order {order}."
            )
        dummies = dummy_serves(serves).head(None if self.dummies else 0)
        if self.dummies == "lost":
            dummies["won"] = 0.0
        both = pd.concat([serves[[*PLACE, "won"]], dummies], ignore_index=True).astype(float)
        values, won = both[PLACE].to_numpy(), both["won"]
        start = None if self.start == "full" else candidates[:1]
        terms, trace = stepwise(values, won.to_numpy(), candidates, start)

        columns = pd.DataFrame(design(values, terms), columns=[term_name(term) for term in terms])
        settled = fit_logistic(columns.to_numpy(), won.to_numpy())  # leaves statsmodels one step
        result = GLM(won, columns, Binomial()).fit(start_params=settled)
        low, high = serves["log_ratio"].quantile([TAILS, 1 - TAILS])
        return BoxFit(result, terms, trace, serves, dummies, (low, high))

    def box(self, serve: int, side: str) -> BoxFit:
        """Return the fit for one serve (1 or 2) and side (``"deuce"`` or ``"ad"``)."""
        if (serve, side) not in self.fits_:
            known = ", ".join(f"{number} {name}" for number, name in self.fits_)
            raise DataError(f"There is no map for serve {serve}, side {side!r}; only for {known}.")
        return self.fits_[serve, side]

    def predict(self, serves: pd.DataFrame) -> np.ndarray:
        """Return the chance that each serve wins its point; missing if it is outside the box."""
        p = np.full(len(serves), np.nan)
        for (serve, side), rows in serves.groupby(["serve", "side"]).indices.items():
            p[rows] = self.box(serve, side).predict(serves.iloc[rows])
        return np.where(inside_box(serves["x"], serves["y"]), p, np.nan)

    def probability(
        self, x: ArrayLike, y: ArrayLike, *, serve: int, side: str, ratio: ArrayLike = 1.0
    ) -> np.ndarray:
        """Return the chance at given places, for a server with ``ratio`` times the points."""
        x, y, ratio = np.broadcast_arrays(x, y, ratio)
        places = pd.DataFrame(
            {"x": x.ravel(), "y": y.ravel(), "log_ratio": log_ratio(ratio).ravel()}
        )
        return self.predict(places.assign(serve=serve, side=side)).reshape(x.shape)[()]


def log_ratio(ratio: ArrayLike) -> np.ndarray:
    """Return L for a ratio of ranking points, which must be a positive number."""
    ratio = np.asarray(ratio, float)
    if not (np.isfinite(ratio) & (ratio > 0)).all():
        raise DataError(
            "The ratio must be above zero and finite: both players need ranking points."
        )
    return np.log(ratio)
