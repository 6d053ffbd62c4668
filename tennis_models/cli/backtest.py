"""``backtest`` and ``results``: how well a model would have forecast matches already played."""

import sys
from typing import Annotated, Literal

import typer

from tennis_models.cli.options import Data, Out, Tour, read_day, spare_inputs


def backtest(
    data: Data = None,
    tour: Tour = "atp",
    model: Annotated[
        str, typer.Option(help="rank, elo, glicko2, skill, logistic, network, boosting or best.")
    ] = "best",
    start: Annotated[str, typer.Option(metavar="DATE", help="The first day.")] = "2019-01-01",
    end: Annotated[
        str | None, typer.Option(metavar="DATE", help="The last day. [default: the data's]")
    ] = None,
    out: Out = None,
    doubles: Annotated[bool, typer.Option("--doubles", help="Doubles, not singles.")] = False,
    refit: Annotated[
        Literal["month", "quarter", "year"],
        typer.Option(case_sensitive=False, help="How often a classifier is fitted afresh."),
    ] = "year",
    baseline: Annotated[
        str | None, typer.Option(help="A second model, to compare with on the same matches.")
    ] = None,
    cap: Annotated[float, typer.Option(help="Keep forecasts this far from 0 and 1.")] = 0.03,
) -> None:
    """Forecast past matches, each from earlier ones only, and score the forecasts."""
    from tennis_models.classifiers import get_model
    from tennis_models.data import describe_data, load_matches
    from tennis_models.data.tables import write_csv
    from tennis_models.evaluate import compare_windows, paired_difference
    from tennis_models.evaluate.results import backtest_rows, forecast_table, scores_by_level
    from tennis_models.evaluate.walk_forward import walk_forward

    first, last = read_day("--start", start), read_day("--end", end) if end else None
    models = [get_model(name, doubles=doubles) for name in (model, baseline) if name is not None]
    out = spare_inputs(out, data)
    matches = load_matches(tour, data, doubles=doubles)
    rows = backtest_rows(matches, first, last)
    dates = matches["date"][rows]
    kind = f"{tour.upper()} " * (matches["tour"].iloc[0] == tour)
    kind += "doubles" if doubles else "singles"
    spanned = matches["date"].between(dates.min(), dates.max()).sum()
    print(f"Data: {describe_data(data)}, {kind}.")
    print(
        f"Read {len(matches):,} matches and left out {matches.attrs['left_out']:,} rows "
        "(`tennis-models check` says why).\n"
        f"Forecasting {len(dates):,} matches from {dates.min():%Y-%m-%d} to {dates.max():%Y-%m-%d} "
        f"with '{models[0].name}', but not {spanned - len(dates):,} walkovers or ITF matches.",
        flush=True,
    )
    bar = sys.stderr.isatty()
    p, *others = (walk_forward(m, matches, rows, refit, cap=cap, progress=bar) for m in models)
    if out:
        write_csv(forecast_table(matches, p.round(8)), out)
        print(f"Wrote {len(p):,} forecasts to {out}.")

    scored = matches.loc[rows & (matches["status"] == "completed"), ["won", "tourney_id", "date"]]
    print(f"\nScored {len(scored):,} completed matches, but not {len(p) - len(scored):,} others.")
    if scored.empty:
        return
    formats = {"matches": "{:,}", "log_loss": "{:.4f}", "brier": "{:.4f}", "accuracy": "{:.1%}"}
    scores = scores_by_level(matches, p).rename_axis(index=None, columns="level")
    print(scores.to_string(formatters={c: f.format for c, f in formats.items()}, col_space=9))
    for other in others:
        events = scored["tourney_id"] if scored["tourney_id"].nunique() > 1 else None
        gap = paired_difference(scored["won"], p, other, events)
        better = compare_windows(scored["won"], p, other, scored["date"], refit)["better"]
        print(f"\nLog-loss less that of '{models[1].name}', with a 95% interval: {gap:+.4f}.")
        print(f"'{models[0].name}' was the better in {better.sum()} of {len(better)} {refit}s.")


def results(data: Data = None, out: Out = None) -> None:
    """Score every model on the standard test set of each tour, as a Markdown page."""
    from tennis_models.data import describe_data, is_sample, load_matches
    from tennis_models.data.matches import TOURS, match_files
    from tennis_models.evaluate.results import results_page, results_table

    out = spare_inputs(out, data)
    print(f"Data: {describe_data(data)}.", file=sys.stderr)
    tables = {}
    for tour in [tour for tour in TOURS if match_files(tour, data)] or TOURS:
        matches = load_matches(tour, data)
        counts = f"{len(matches):,} matches, {matches.attrs['left_out']:,} rows left out"
        print(f"{tour.upper()}: {counts}.", file=sys.stderr)
        tables[tour] = results_table(matches, progress=sys.stderr.isatty())
    page = results_page(tables, describe_data(data) if is_sample(data) else "real data")
    print(page, end="")
    if out:
        out.parent.mkdir(parents=True, exist_ok=True)
        out.write_text(page, encoding="utf-8")
