"""Backtests as tables: a row for each match, scores by level, and the table of all models."""

import textwrap
from collections.abc import Mapping

import pandas as pd

from tennis_models.classifiers import MODELS, get_model
from tennis_models.classifiers.model import above_itf
from tennis_models.data.schema import Day, is_played, seats
from tennis_models.errors import DataError
from tennis_models.evaluate.calibration import CAP, slope_interval
from tennis_models.evaluate.compare import bootstrap_mean, compare_windows, paired_difference
from tennis_models.evaluate.metrics import accuracy, brier, losses, score_table
from tennis_models.evaluate.splits import TEST_SEASONS, standard_test_set
from tennis_models.evaluate.walk_forward import walk_forward

BASELINE = "rank"


def backtest_rows(matches: pd.DataFrame, start: Day, end: Day | None = None) -> pd.Series:
    """Mark the played matches above ITF level from ``start`` to ``end``, both included."""
    if end is not None and pd.Timestamp(end) < pd.Timestamp(start):
        raise DataError("The end is before the start.")
    played, dates = is_played(matches) & above_itf(matches), matches["date"]
    if not played.any():
        raise DataError("The data has no played main-draw, qualifying or Challenger matches.")
    rows = played & dates.between(start, dates.max() if end is None else end)
    if not rows.any():
        raise DataError(
            "No match was played between the start and the end. The data runs from "
            f"{dates[played].min():%Y-%m-%d} to {dates[played].max():%Y-%m-%d}."
        )
    return rows


def forecast_table(matches: pd.DataFrame, p: pd.Series) -> pd.DataFrame:
    """Put each forecast beside its match and its result."""
    columns = ["tourney_id", "match_num", *(f"{seat}_id" for seat in seats(matches))]
    details = ["date", "tourney_name", "level", "surface", "round"]
    details += [*(f"{seat}_name" for seat in seats(matches)), "status", "won"]
    table = matches.loc[p.index, columns + details].astype({"won": int})
    table.insert(len(columns), "p1_win", p)
    return table


def scores_by_level(matches: pd.DataFrame, p: pd.Series) -> pd.DataFrame:
    """Score the completed matches of each level, and then all of them."""
    scored = matches.loc[p.index, ["level", "status", "special", "won"]].assign(p=p)
    scored = scored[scored["status"] == "completed"]
    parts = {}
    for level, part in scored.groupby("level"):
        parts[level] = part
        if level == "main" and 0 < part["special"].sum() < len(part):
            parts["main, regular events"] = part[~part["special"]]
    if scored["level"].nunique() != 1:
        parts["all"] = scored
    tables = [score_table(part["won"], {name: part["p"]}) for name, part in parts.items()]
    return pd.concat(tables).rename_axis("level")


def results_table(matches: pd.DataFrame, *, progress: bool = False) -> pd.DataFrame:
    """Score all the named models on a tour's standard test set, each refitted every year.

    ``log_loss``, ``slope`` and ``gap``, the log-loss less the baseline's, are estimates with
    intervals. The model beat the baseline in ``better`` of the ``quarters``.
    """
    rows = standard_test_set(matches)
    won, events, dates = (matches[column][rows] for column in ("won", "tourney_id", "date"))
    if events.nunique() < 2:
        raise DataError(
            "The results table needs main draws of at least two events in the seasons "
            f"{TEST_SEASONS[0]}-{TEST_SEASONS[1]}. `tennis-models backtest` scores any matches."
        )
    forecasts = {
        name: walk_forward(get_model(name), matches, rows, progress=progress) for name in MODELS
    }
    table = {}
    for name, p in forecasts.items():
        windows = compare_windows(won, p, forecasts[BASELINE], dates, "quarter")
        table[name] = {
            "matches": len(p),
            "log_loss": bootstrap_mean(losses(won, p), events),
            "brier": brier(won, p),
            "accuracy": accuracy(won, p),
            "slope": slope_interval(won, p, events),
            "gap": paired_difference(won, p, forecasts[BASELINE], events),
            "better": windows["better"].sum(),
            "quarters": len(windows),
        }
    return pd.DataFrame.from_dict(table, "index").rename_axis("model")


def results_page(tables: Mapping[str, pd.DataFrame], source: str) -> str:
    """Write each tour's :func:`results_table` as one Markdown page, with the method."""
    lines = [
        "| Tour | Model | Log-loss | Brier | Accuracy | Calibration slope "
        f"| Log-loss less `{BASELINE}`'s | Quarters won |",
        "|---|---|---|---|---|---|---|---|",
    ]
    for tour, table in tables.items():
        for row in table.itertuples():
            versus = f"{row.gap:+.4f} | {row.better} of {row.quarters}"
            lines.append(
                f"| {tour.upper()} | `{row.Index}` | {row.log_loss:.4f} | {row.brier:.4f} "
                f"| {row.accuracy:.1%} | {row.slope:.2f} "
                f"| {'baseline | ' if row.Index == BASELINE else versus} |"
            )
    counts = " and ".join(f"{t['matches'].iloc[0]:,} {tour.upper()}" for tour, t in tables.items())
    method = [
        f"**Matches.** The standard test set: {counts} completed main-draw singles matches from "
        f"the seasons {TEST_SEASONS[0]}-{TEST_SEASONS[1]}, without team events, the Olympics or "
        "the Next Gen Finals. Every model forecasts every one of them.",
        "**Forecasts.** Ratings and features use earlier matches only. Classifiers are fitted "
        "afresh each 1 January, to events that had ended by then. Settings were chosen on earlier "
        f"seasons. No model reads odds. Forecasts are capped at {CAP:.0%} and {1 - CAP:.0%}.",
        "**Scores.** Lower log-loss and Brier scores are better. A calibration slope of 1 is "
        "right, and below 1 is too bold. A quarter is won if its log-loss is below the baseline's.",
        "**Intervals** are 95%, from resampling whole tournaments. Most of the width of a "
        "log-loss interval is luck that all models share, so compare them by paired differences.",
    ]
    opening = (
        f"Measured on {source}. The command `tennis-models results --data DIR --out "
        "docs/results.md` writes this page, and [models.md](models.md) describes the models."
    )
    blocks = ["# Results", textwrap.fill(opening, 100), "\n".join(lines), "## Method"]
    return "\n\n".join([*blocks, *(textwrap.fill(text, 100) for text in method)]) + "\n"
