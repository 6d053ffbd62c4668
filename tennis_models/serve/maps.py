"""Tables of a fitted :class:`~tennis_models.serve.paper.PaperModel`: its maps and coefficients."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from scipy.special import expit

from tennis_models.serve.geometry import STRAYS, box_grid, count_nearby
from tennis_models.serve.paper import PaperModel, log_ratio
from tennis_models.serve.resample import FEWEST_MATCHES, Z


def map_grid(
    model: PaperModel, ratios: Sequence[float] = (1,), *, intervals: bool = True
) -> pd.DataFrame:
    """Return the model's maps, a row for each ``serve``, ``side``, ``x``, ``y`` and ``ratio``.

    ``p`` is the chance that the server wins the point, and ``nearby`` counts the real serves
    within half a metre. ``low`` and ``high`` bound a 95% interval from resampling matches, with
    the chosen terms held fixed. Where hardly a serve landed nearby, they are 0 and 1.
    """
    grid, maps = box_grid(), []
    for (serve, side), fit in model.fits_.items():
        nearby = count_nearby(fit.serves, grid)
        for ratio in ratios:
            columns = fit.columns(grid.assign(log_ratio=log_ratio(ratio)))
            logit = columns @ fit.result.params.to_numpy()
            table = {"serve": serve, "side": side, **grid, "ratio": ratio, "p": expit(logit)}
            if intervals:
                error = np.sqrt(np.einsum("ij,ij->i", columns @ fit.covariance, columns))
                error[nearby <= STRAYS] = np.inf
                table |= {"low": expit(logit - Z * error), "high": expit(logit + Z * error)}
            maps.append(pd.DataFrame(table | {"nearby": nearby}))
    return pd.concat(maps, ignore_index=True)


def coefficient_table(model: PaperModel) -> pd.DataFrame:
    """Return each term's ``coefficient``, for x and y in metres, with two standard errors.

    ``std_error`` and ``p_value`` are statsmodels' own. ``resampled_error`` allows for the serves
    of one match being alike. None of them allows for the terms having been chosen from the data.
    """
    tables = {
        key: pd.DataFrame(
            {
                "coefficient": fit.result.params,
                "std_error": fit.result.bse,
                "p_value": fit.result.pvalues,
                "resampled_error": np.sqrt(np.diag(fit.covariance)),
            }
        )
        for key, fit in model.fits_.items()
    }
    return pd.concat(tables, names=["serve", "side", "term"]).reset_index()


def trace_table(model: PaperModel) -> pd.DataFrame:
    """Return the steps of every search, a row a step."""
    traces = {key: fit.trace for key, fit in model.fits_.items()}
    return pd.concat(traces, names=["serve", "side"]).reset_index()


def cautions(model: PaperModel, ratios: Sequence[float] = ()) -> list[str]:
    """Return the model's notes, and whatever else a reader of maps at these ratios should know."""
    notes, fits = list(model.notes_), model.fits_.values()
    low, high = np.exp([max(f.reach[0] for f in fits), min(f.reach[1] for f in fits)])
    varies = any(fit.reach[0] < fit.reach[1] for fit in fits)
    if varies and any(not low <= ratio <= high for ratio in ratios):
        notes.append(
            f"The serves cover ratios from {low:.2f} to {high:.2f}. "
            "A map for a ratio beyond that is drawn at the nearer end."
        )
    notes += [
        f"Serve {serve}, {side}: no effect of the landing place stands out from chance, so the "
        "map is flat. More serves may reveal one."
        for (serve, side), fit in model.fits_.items()
        if not any(i or j for i, j, _ in fit.terms)
    ]
    if any(fit.serves["match_id"].nunique() < FEWEST_MATCHES for fit in fits):
        notes.append(
            f"Fewer than {FEWEST_MATCHES} matches are named, so the intervals resample single "
            "serves and may be too narrow."
        )
    return notes


def summary(model: PaperModel) -> str:
    """Return the notes, then statsmodels' summary of each fit."""
    parts = cautions(model)
    for (serve, side), fit in model.fits_.items():
        title = f"Serve {serve}, {side}: {len(fit.serves):,} real and {len(fit.dummies):,} dummy"
        parts.append(fit.result.summary(title=f"{title} serves").as_text())
    return "\n\n".join(parts) + "\n"
