"""Fit the skill filter's settings by likelihood."""

from collections.abc import Callable, Sequence

import numpy as np
import pandas as pd
from tqdm import tqdm

from tennis_models.data.schema import LEVELS
from tennis_models.errors import DataError
from tennis_models.ratings import skill_steps
from tennis_models.ratings.skill import default_settings
from tennis_models.ratings.skill_inputs import forecast_logit, gather_facts, run_filter
from tennis_models.ratings.skill_settings import SkillSettings
from tennis_models.ratings.style import start_style
from tennis_models.ratings.venues import start_hosts
from tennis_models.ratings.walk import COMPLETED, make_schedule

FEWEST_MATCHES = 200
WARM_UP = 1 / 4  # the share of the matches that only start the ratings off
LEVEL_WEIGHTS = {"main": 1.0, "qualifying": 0.5, "challenger": 0.5, "itf": 0.05}
NAMES = SkillSettings._fields
FREE = tuple(name for name in NAMES if name not in ("points_weight", "margin_sd"))
# These stay above zero, by being fitted as logarithms.
POSITIVE = np.array(
    [
        name.endswith(("_sd", "_days", "_years", "_age"))
        or name.startswith(("rank_weight", "result", "retirement_weight", "outlier", "doubt"))
        for name in NAMES
    ]
)
PRIOR_SD = np.where(POSITIVE, 0.3, np.clip(np.abs(SkillSettings()) / 3, 0.1, 1))
NUDGE = 3e-3  # of a prior deviation, for finite differences


def fit_settings(
    matches: pd.DataFrame,
    start: SkillSettings | None = None,
    *,
    free: Sequence[str] = FREE,
    steps: int = 6,
    progress: bool = False,
) -> SkillSettings:
    r"""Return the settings under which the table's results were likeliest.

    Each result counts by its level, in ``LEVEL_WEIGHTS``; the first quarter are a warm-up.
    A Gaussian prior centred on ``start`` holds a setting in place where the data says little, so a
    small table can be fitted too. Each step is Fisher scoring, as in a GLM: with :math:`J` the
    slopes of the forecasts' logits, move by :math:`(J^T W J + I)^{-1} (J^T (y - p) - x)`.

    The women's files often lack the lower levels. A WTA table is therefore scored twice: as it
    is, and with only main draws in its later half.

    Parameters
    ----------
    matches
        Keep later seasons out of it, if you mean to test on them.
    start
        By default, the shipped settings for the table's tour.
    free
        The names of the settings that may change.
    steps
        The most steps to take. Each runs the filter once for every free setting.
    """
    if unknown := set(free) - set(NAMES):
        raise DataError(f"There is no setting called {min(unknown)!r}.")
    if (matches["status"] == "completed").sum() < FEWEST_MATCHES:
        raise DataError(f"Fitting the settings takes at least {FEWEST_MATCHES} completed matches.")
    forecast, won, weight = _likelihood_parts(matches)
    chosen = np.flatnonzero(np.isin(NAMES, free))
    origin = np.array(start or default_settings(matches), float)
    origin[POSITIVE] = np.log(np.maximum(origin[POSITIVE], 1e-9))

    def settings(x: np.ndarray) -> SkillSettings:
        """Undo the scaling: ``x`` counts prior deviations from the start."""
        values = origin.copy()
        values[chosen] += x * PRIOR_SD[chosen]
        values[POSITIVE] = np.exp(values[POSITIVE])
        return SkillSettings(*values.tolist())

    def loss(x: np.ndarray, z: np.ndarray) -> float:
        return weight @ (np.logaddexp(0, z) - won * z) + x @ x / 2

    x = np.zeros(len(chosen))
    z = forecast(settings(x))
    for _ in tqdm(range(steps), "Fitting", unit="step", disable=not progress):
        slopes = np.array([forecast(settings(x + n)) - z for n in NUDGE * np.eye(len(x))]) / NUDGE
        p = 1 / (1 + np.exp(-z))
        information = (slopes * (weight * p * (1 - p))) @ slopes.T + np.eye(len(x))
        move = np.linalg.solve(information, slopes @ (weight * (won - p)) - x)
        before = loss(x, z)
        for size in 0.5 ** np.arange(6):  # shorten the move until it helps
            tried = forecast(settings(x + size * move))
            if loss(x + size * move, tried) < before:
                x, z = x + size * move, tried
                break
        if before - loss(x, z) < 0.5:
            break
    return settings(x)


def _likelihood_parts(
    matches: pd.DataFrame,
) -> tuple[Callable[[SkillSettings], np.ndarray], np.ndarray, np.ndarray]:
    """Return a function from settings to the scored matches' logits, their results and weights."""
    dates = matches["date"]
    tables = [(matches, dates.iloc[int(len(dates) * WARM_UP)])]
    if matches["tour"].iloc[0] == "wta":
        halfway = dates.iloc[len(dates) // 2]
        tables.append((matches[(dates < halfway) | (matches["level"] == "main")], halfway))

    runs, won, weight = [], [], []
    for table, first_day in tables:
        schedule, ids = make_schedule(table)
        facts = gather_facts(table, schedule, start_style(table, len(ids)), start_hosts(table))
        scored = (table["date"] >= first_day).to_numpy() & (schedule.status == COMPLETED)
        runs.append((facts, len(ids), scored))
        won.append(schedule.won[scored])
        weight.append(np.array([LEVEL_WEIGHTS[level] for level in LEVELS])[facts.level[scored]])

    def forecast(settings: SkillSettings) -> np.ndarray:
        return np.concatenate(
            [
                forecast_logit(run_filter(facts, settings, skill_steps.start(players)))[scored]
                for facts, players, scored in runs
            ]
        )

    return forecast, np.concatenate(won), np.concatenate(weight)
