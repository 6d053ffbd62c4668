"""Forecast fixtures with the very features and fit that the backtest would use for them."""

from copy import copy
from functools import partial
from importlib.metadata import version

import numpy as np
import pandas as pd

from tennis_models import __version__
from tennis_models.cache import code_fingerprint
from tennis_models.classifiers.model import Model
from tennis_models.classifiers.named import get_model
from tennis_models.evaluate.splits import window_starts
from tennis_models.evaluate.walk_forward import Fitted, fit_window
from tennis_models.features.build import FeatureSets
from tennis_models.features.past import Checkpoints
from tennis_models.forecast.history import FRESH_DAYS, History
from tennis_models.forecast.rows import DAY, fixture_rows, with_fixtures
from tennis_models.ratings.base import Checkpoint, Ratings

# Everything that a fitted model depends on, apart from the data.
MODEL_CODE = [
    *(f"{folder}/*.*" for folder in ("data", "ratings", "features", "classifiers")),
    "ratings/fitted/*",
    *(f"evaluate/{name}.py" for name in ("walk_forward", "splits", "calibration")),
]
LOADED_CODE = code_fingerprint(*MODEL_CODE)


class Forecaster:
    """A model, refitted at the start of each ``"month"``, ``"quarter"`` or ``"year"``.

    ``model`` is a name that ``backtest`` knows, or a ``Model`` of your own. A named model's fits
    and ratings are kept on disk until the data or the code changes.

    Examples
    --------
    >>> from tennis_models.forecast.fixtures import make_fixtures
    >>> history = History.load("atp")
    >>> a, b = history.matches.iloc[-1][["player1_name", "player2_name"]]
    >>> fixtures = make_fixtures([{"player1": a, "player2": b}, {"player1": b, "player2": a}],
    ...                          date="2025-01-14", surface="hard")
    >>> print(Forecaster("elo").forecast(fixtures, history)["p1_win"].sum().round(6))
    1.0
    """

    def __init__(self, model: str | Model = "best", refit: str = "year") -> None:
        self.model, self.refit = model, refit
        self._fits: dict[str, Fitted] = {}

    def fit(self, history: History, cutoff: pd.Timestamp) -> Fitted:
        """Return the model as it stood at ``cutoff``, fitting it only if that is new."""

        def compute() -> Fitted:
            model = self.model
            recipe = get_model(model, doubles=history.doubles) if isinstance(model, str) else model
            return fit_window(recipe, history.matches, cutoff).light()

        # Features look only backwards, so the fit depends on nothing from the cut-off on.
        key = f"{cutoff} {history.key(cutoff)}"
        if key in self._fits:
            return self._fits[key]
        if self._may_keep():
            name = f"fitted {self.model} {cutoff} {version('scikit-learn')} {version('numpy')}"
            self._fits[key] = history.cached(name, compute, MODEL_CODE, cutoff)
        else:
            self._fits[key] = compute()
        return self._fits[key]

    def forecast(self, fixtures: pd.DataFrame, history: History) -> pd.DataFrame:
        """Return each fixture as a row with ``p1_win``, ``model`` and ``model_version``."""
        return self.run(fixture_rows(fixtures, history), history)[0]

    def run(
        self, rows: pd.DataFrame, history: History
    ) -> tuple[pd.DataFrame, list[tuple[Fitted, pd.DataFrame]]]:
        """Forecast fixture rows. Also return each fit that was used, with the features it saw."""
        # However stale the data, the last window is the one that has learnt all of it.
        all_known = history.matches["known_by"].max() + DAY
        cutoffs = window_starts(rows["date"], self.refit).mask(
            rows["stale"], window_starts(rows["day"], self.refit).clip(upper=all_known)
        )
        rows = rows.assign(p1_win=np.nan, model="", model_version="")
        code = f"{__version__}+{LOADED_CODE[:8]}"
        features, used = {}, []
        for cutoff, window in rows.groupby(cutoffs).groups.items():
            fitted = self.fit(history, cutoff)
            name = fitted.model.name
            if name not in features:
                features[name] = self._features(fitted.model, rows, history)
            used.append((fitted, features[name].loc[window]))
            fit = f", fitted to {fitted.learnt:,} matches before {cutoff:%Y-%m-%d}"
            rows.loc[window, "p1_win"] = fitted.predict(used[-1][1])
            rows.loc[window, ["model", "model_version"]] = name, code + fit * bool(fitted.learnt)
        return rows, used

    def _features(self, model: Model, rows: pd.DataFrame, history: History) -> pd.DataFrame:
        """Return the features of fixture rows."""
        matches, features = history.matches, model.features
        # A replay ends on another day each time, so its checkpoint would never be used again.
        if isinstance(features, FeatureSets) and self._may_keep() and not history.replay_day:
            matches, checkpoints = _short_cut(rows, history)
            features = partial(features, checkpoints=checkpoints)
        table, places = with_fixtures(matches, rows)
        return features(table, table["status"] == "fixture").loc[places].set_axis(rows.index)

    def _may_keep(self) -> bool:
        """Is the model one of ours, whose code has not been edited since Python loaded it?"""
        return isinstance(self.model, str) and code_fingerprint(*MODEL_CODE) == LOADED_CODE


def _short_cut(rows: pd.DataFrame, history: History) -> tuple[pd.DataFrame, Checkpoints | None]:
    """Return just the matches that these fixtures' features need, and checkpoints to go with them.

    Ratings are taken up from two weeks before the data's end, when no event still under way had
    begun. Of the matches before that, features look only at the players' own.
    """
    matches, day = history.matches, history.ends - FRESH_DAYS * DAY
    count = matches["date"].searchsorted(day)
    if not count or rows["date"].min() < day:
        return matches, None
    ids = [f"{role}_id" for role in history.roles]
    needed = matches[ids].isin(np.unique(rows[ids])).any(axis=1) | (matches["date"] >= day)

    def checkpoint(system: Ratings) -> Checkpoint:
        def compute() -> Checkpoint:
            return copy(system).fit(matches.iloc[:count]).checkpoint()

        whole = history.cached(f"checkpoint {system}", compute, MODEL_CODE, day)
        return whole._replace(forecasts=whole.forecasts[needed.to_numpy()[:count]])

    return matches[needed], checkpoint
