"""The models that commands know by name. Each loads only the libraries that it needs."""

from functools import partial

import numpy as np
import pandas as pd

from tennis_models import ratings
from tennis_models.classifiers.model import Model, rating_model
from tennis_models.errors import DataError
from tennis_models.features.build import Feature, FeatureSets

MODELS = ("rank", "elo", "glicko2", "skill", "logistic", "network", "boosting", "best")
DOUBLES_MODELS = ("rank", "elo", "boosting", "best")


def get_model(name: str = "best", *, doubles: bool = False) -> Model:
    """Return one of ``MODELS``, or with ``doubles=True`` one of ``DOUBLES_MODELS``.

    Examples
    --------
    >>> model = get_model("boosting")
    >>> model.name, model.years, model.stand_in.name
    ('boosting', 10, 'elo')
    """
    name, known = name.strip().lower(), DOUBLES_MODELS if doubles else MODELS
    if name not in known:
        kind = "doubles model" if doubles else "model"
        raise DataError(f"There is no {kind} called {name!r}. Choose from {', '.join(known)}.")
    if name in ratings.SYSTEMS:
        return rating_model(name, partial(_rated, ratings.SYSTEMS[name]))
    if name == "best" and not doubles:
        from tennis_models.classifiers.best import CorrectedFilter

        corrections = feature_sets("ours", "habits")
        return Model(name, corrections, CorrectedFilter(), stand_in=get_model("skill"))

    from tennis_models.classifiers import estimators

    if name == "rank":
        ratio = rating_model("points ratio", _points_ratio)
        return Model(name, _log_points, estimators.logistic(), needs=200, stand_in=ratio)
    if doubles:
        estimator = estimators.logistic() if name == "best" else estimators.boosting()
        return Model(name, feature_sets("doubles"), estimator, stand_in=get_model("elo"))
    chosen, make, stand_in = {
        "logistic": ("blog", estimators.logistic, "glicko2"),
        "network": ("blog", estimators.network, "glicko2"),
        "boosting": ("article", estimators.boosting, "elo"),
    }[name]
    # Fitted to a few thousand matches, these lose to the rating that is among their features.
    return Model(name, feature_sets(chosen), make(), needs=10_000, stand_in=get_model(stand_in))


def feature_sets(*sets: str | Feature) -> FeatureSets:
    """Return a model's ``features`` function, for named sets or feature functions of your own."""
    return FeatureSets(sets)


def _rated(system: type[ratings.Ratings], matches: pd.DataFrame) -> pd.Series:
    return system().fit(matches).forecasts_["p1_win"]


def _points(matches: pd.DataFrame) -> list[pd.Series]:
    """Return each side's ranking points; a pair's are added up."""
    sides = [matches.filter(regex=f"^(player|partner){n}_points$").sum(axis=1) for n in (1, 2)]
    if not np.any(sides):
        raise DataError("The model 'rank' needs ranking points, and this data has none. Try 'elo'.")
    return sides


def _points_ratio(matches: pd.DataFrame) -> np.ndarray:
    return ratings.points_ratio(*_points(matches))


def _log_points(matches: pd.DataFrame, rows: pd.Series) -> pd.DataFrame:
    one, two = (ratings.log_points_ratio(points[rows], 1) for points in _points(matches))
    return pd.DataFrame({"player1_log_points": one, "player2_log_points": two})
