"""Replay history: fit on the past, forecast the next month, quarter or year, and move on.

Windows follow the calendar, so a match gets the same forecast whichever others are asked for.
"""

import warnings
from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np
import pandas as pd
from tqdm import tqdm

from tennis_models.classifiers.model import Model
from tennis_models.data.schema import Day
from tennis_models.errors import DataError
from tennis_models.evaluate.calibration import CAP, capped
from tennis_models.evaluate.splits import known_before, window_starts


@dataclass(frozen=True)
class Fitted:
    """A model as it stood at a cut-off. It can be pickled.

    ``model`` is the one that was asked for or, if there was too little to learn from, its
    stand-in. ``estimator`` is fitted, on ``learnt`` matches.
    """

    model: Model
    estimator: Any
    learnt: int

    def predict(self, X: pd.DataFrame, cap: float = CAP) -> pd.Series:
        """Return player 1's capped chances, given ``X = self.model.features(matches, rows)``."""
        return pd.Series(capped(self.estimator.predict_proba(X)[:, 1], cap), X.index, name="p1_win")

    def light(self) -> Self:
        """Keep only the estimator's formula, if it has one, which loads without scikit-learn."""
        if not hasattr(self.estimator, "formula_"):
            return self
        model = replace(self.model, estimator=None, stand_in=None)
        return replace(self, model=model, estimator=self.estimator.formula_)


def training_rows(model: Model, matches: pd.DataFrame, cutoff: Day) -> pd.Series:
    """Mark the matches that the model learns from at a cut-off."""
    rows = model.learns_from(matches) & known_before(matches, cutoff)
    if model.years is None:
        return rows
    return rows & (matches["date"] >= pd.Timestamp(cutoff) - pd.DateOffset(years=model.years))


def fit_window(
    model: Model, matches: pd.DataFrame, cutoff: Day, X: pd.DataFrame | None = None
) -> Fitted:
    """Fit the model, or failing that its stand-in, to what was known before ``cutoff``.

    ``X`` may hold the model's features, for at least the training rows, to save building them.
    """
    from sklearn.base import clone

    rows = training_rows(model, matches, cutoff)
    if rows.sum() < model.needs:
        if model.stand_in is None:
            raise DataError(
                f"The model '{model.name}' needs {model.needs:,} matches to learn from, but has "
                f"only {rows.sum():,} before {pd.Timestamp(cutoff):%Y-%m-%d}. Start later."
            )
        return fit_window(model.stand_in, matches, cutoff)
    won = matches["won"][rows]
    X = model.features(matches, rows) if X is None else X.loc[won.index]
    return Fitted(model, clone(model.estimator).fit(X, won), len(won))


def walk_forward(
    model: Model,
    matches: pd.DataFrame,
    rows: pd.Series,
    refit: str = "year",
    *,
    cap: float = CAP,
    progress: bool = False,
) -> pd.Series:
    """Return ``p1_win`` for the matches in the mask ``rows``, each from a fit to earlier ones.

    Parameters
    ----------
    model
        From :func:`~tennis_models.classifiers.get_model`, or a ``Model`` of your own.
    matches
        The whole match table, with all the history that there is.
    rows
        The matches to forecast.
    refit
        Fit afresh on the first day of each ``"month"``, ``"quarter"`` or ``"year"``. The
        features move with every match regardless.
    cap
        Keep the forecasts between ``cap`` and ``1 - cap``.
    progress
        Show a progress bar.

    Warns
    -----
    UserWarning
        If the model's stand-in forecast some windows, for lack of matches to learn from.

    Examples
    --------
    >>> from tennis_models.classifiers import get_model
    >>> from tennis_models.data import load_matches
    >>> matches = load_matches("atp")
    >>> rows = matches["date"].dt.year == 2019
    >>> p = walk_forward(get_model("rank"), matches, rows, refit="quarter")
    >>> bool(len(p) == rows.sum() and p.between(0.03, 0.97).all())
    True
    """
    rows = pd.Series(rows, matches.index, dtype=bool)
    starts = window_starts(matches["date"][rows], refit)
    if starts.empty:
        raise DataError("There are no matches to forecast.")
    capped(0.5, cap)  # refuse a bad cap now, not after the first fit

    # One pass builds the features of every match that any window needs.
    training = [training_rows(model, matches, start) for start in starts.unique()]
    features = {model.name: model.features(matches, rows | np.any(training, axis=0))}

    p, short = pd.Series(np.nan, starts.index, name="p1_win"), 0
    windows = starts.groupby(starts).groups.items()
    for start, window in tqdm(windows, model.name, unit=refit, disable=not progress):
        fitted = fit_window(model, matches, start, features[model.name])
        if fitted.model.name not in features:
            features[fitted.model.name] = fitted.model.features(matches, rows)
        p.loc[window] = fitted.predict(features[fitted.model.name].loc[window], cap)
        short += len(window) * (fitted.model is not model)
    if short and model.stand_in:
        warnings.warn(
            f"'{model.name}' needs {model.needs:,} matches from before each {refit} to learn from, "
            f"so '{model.stand_in.name}' forecast {short:,} of the {len(p):,} matches.",
            stacklevel=2,
        )
    return p
