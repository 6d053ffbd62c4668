"""Choose a classifier's settings on later matches than it learns from."""

from collections.abc import Mapping, Sequence

import pandas as pd
from sklearn.base import clone
from sklearn.metrics import accuracy_score, log_loss
from sklearn.model_selection import ParameterGrid
from tqdm import tqdm

from tennis_models.classifiers.symmetric import Symmetric


def grid_search(
    estimator: Symmetric,
    grid: Mapping[str, Sequence[float]],
    X_train: pd.DataFrame,
    X_validation: pd.DataFrame,
    won: pd.Series,
    *,
    progress: bool = False,
) -> pd.DataFrame:
    """Fit every combination of settings, and return their validation scores, best first.

    ``estimator`` is one of :mod:`~tennis_models.classifiers.estimators`, and ``grid`` names
    settings of its last step. ``won`` supplies the results, by the indexes of the two tables.
    """
    results, y = [], won[X_validation.index]
    for settings in tqdm(ParameterGrid(dict(grid)), unit="fit", disable=not progress):
        trial = clone(estimator)
        trial.estimator[-1].set_params(**settings)
        p = trial.fit(X_train, won[X_train.index]).predict_proba(X_validation)[:, 1]
        scores = {"log_loss": log_loss(y, p), "accuracy": accuracy_score(y, p > 0.5)}
        results.append(settings | scores)
    return pd.DataFrame(results).sort_values("log_loss", ignore_index=True)
