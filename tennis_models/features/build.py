"""Assemble named sets of features into a table for scikit-learn."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from tennis_models.errors import DataError
from tennis_models.features.article import ARTICLE
from tennis_models.features.blog import BLOG
from tennis_models.features.common import Features, ranking
from tennis_models.features.doubles import DOUBLES
from tennis_models.features.habits import HABITS
from tennis_models.features.ours import OURS
from tennis_models.features.past import Checkpoints, Past

Feature = Callable[[Past], Features]
FEATURE_SETS: dict[str, Sequence[Feature]] = {
    "rank": [ranking],
    "blog": BLOG,
    "article": ARTICLE,
    "ours": OURS,
    "habits": HABITS,
    "doubles": DOUBLES,
}


def build_features(
    matches: pd.DataFrame,
    sets: Sequence[str | Feature] = ("blog", "article", "ours"),
    rows: ArrayLike | None = None,
    checkpoints: Checkpoints | None = None,
) -> pd.DataFrame:
    """Return what was known before each match.

    Parameters
    ----------
    matches
        A match table, which may hold fixtures.
    sets
        Names from ``FEATURE_SETS``, and feature functions of your own.
    rows
        A mask of the matches to describe. All of the table still serves as their history.
    checkpoints
        Given a rating system, returns its checkpoint on the table's first days, to save time.

    Examples
    --------
    >>> from tennis_models.data import load_matches
    >>> def aces(past):
    ...     return {"aces": past.recent(past.each("ace"), 5)}
    >>> list(build_features(load_matches("atp"), ["rank", aces]))
    ['player1_log_points', 'player2_log_points', 'player1_aces', 'player2_aces']
    """
    functions: list[Feature] = []
    for chosen in [sets] if isinstance(sets, str) else sets:
        if isinstance(chosen, str) and chosen not in FEATURE_SETS:
            raise DataError(f"There is no feature set {chosen!r}. Try {', '.join(FEATURE_SETS)}.")
        functions += FEATURE_SETS[chosen] if isinstance(chosen, str) else [chosen]
    mask = np.ones(len(matches), bool) if rows is None else np.asarray(rows)
    if mask.dtype != bool or mask.shape != (len(matches),) or not mask.any():
        raise DataError("rows must be True or False for each match, and True for at least one.")

    past, columns = Past(matches, mask, checkpoints), {}
    for function in dict.fromkeys(functions):
        for name, values in function(past).items():
            values = np.asarray(values, "float32")
            if values.ndim == 1:
                columns[name] = values
            else:
                columns[f"player1_{name}"], columns[f"player2_{name}"] = values.T
    return pd.DataFrame(columns, matches.index[mask], copy=False)


@dataclass(frozen=True)
class FeatureSets:
    """:func:`build_features` with its sets chosen, as a model's ``features`` function."""

    sets: Sequence[str | Feature]

    def __call__(
        self, matches: pd.DataFrame, rows: ArrayLike, checkpoints: Checkpoints | None = None
    ) -> pd.DataFrame:
        return build_features(matches, self.sets, rows, checkpoints)


def swap_sides(features: pd.DataFrame) -> pd.DataFrame:
    """Return the features of the same matches with the two players exchanged."""
    other = {"player1_": "player2_", "player2_": "player1_"}
    swapped = [other.get(name[:8], name[:8]) + name[8:] for name in features.columns]
    return features[swapped].set_axis(features.columns, axis=1)
