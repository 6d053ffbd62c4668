"""``tennis-models serve``: fit the serve model and write its maps."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from tennis_models.cli.options import Data, Tour, spare_inputs
from tennis_models.errors import DataError

if TYPE_CHECKING:
    import pandas as pd

    from tennis_models.serve.paper import PaperModel

TOUR_NAMES = {"atp": "Men (ATP)", "wta": "Women (WTA)"}
MOST_RATIOS = 20


def serve(
    out: Annotated[
        Path, typer.Option(file_okay=False, help="Folder for the tables, maps and explorer.")
    ],
    data: Data = None,
    tour: Tour = "atp",
    ratio: Annotated[
        list[float] | None,
        typer.Option(help="A ratio of ranking points to map, besides 1 and 5. May be repeated."),
    ] = None,
    both_tours: Annotated[
        bool, typer.Option(help="Put the other tour in the explorer too, if it is in the folder.")
    ] = True,
) -> None:
    """Map the chance of winning the point by where the serve lands.

    Fits Shimizu and Konaka's model to the tracked serves, or to your own file with the columns
    x (metres from the centre line), y (metres from the net), side, serve and won.
    """
    from tennis_models.data import describe_data
    from tennis_models.data.serves import serve_files
    from tennis_models.plots.explorer import Explorer
    from tennis_models.serve.paper import PaperModel, log_ratio

    ratios = list(dict.fromkeys([1.0, 5.0, *(ratio or [])]))
    log_ratio(ratios)
    if len(ratios) > MOST_RATIOS:
        raise DataError(f"At most {MOST_RATIOS} ratios can be mapped at once.")
    out = out.expanduser()
    for table in ("grid.csv", "coefficients.csv", "trace.csv", "summary.txt"):
        spare_inputs(out / table, data)
    source, other = describe_data(data), "wta" if tour == "atp" else "atp"
    typer.echo(f"Data: {source}")
    serves = _usable_serves(tour, data)
    own = serve_files(tour, data) == serve_files(other, data)
    name = "Your serves" if own else TOUR_NAMES[tour]
    models = {name: PaperModel().fit(serves)}
    _write(models[name], serves, ratios, out, f"{name}; {source}")

    if both_tours and not own and serve_files(other, data):
        from tennis_models.data import in_serves, load_serves

        try:
            models[TOUR_NAMES[other]] = PaperModel().fit(in_serves(load_serves(other, data)))
        except DataError as error:
            typer.echo(f"Note: the explorer leaves out the {other.upper()}. {error}")
    Explorer(models, source).save(out / "explorer.html")
    typer.echo(f"Wrote the tables, the maps and explorer.html to {out}")


def _usable_serves(tour: str, data: Path | None) -> "pd.DataFrame":
    from tennis_models.data import in_serves, load_serves, why_unfit

    serves = load_serves(tour, data)
    usable = in_serves(serves)
    unread = serves.attrs["left_out_by_reason"]
    typer.echo(f"Using {len(usable):,} of {len(serves) + sum(unread.values()):,} serves.")
    for reason, count in [*unread.items(), *why_unfit(serves).value_counts().items()]:
        if count:
            typer.echo(f"  Left out {count:,}: {reason}")
    return usable


def _write(
    model: "PaperModel", serves: "pd.DataFrame", ratios: list[float], out: Path, title: str
) -> None:
    from tennis_models.data.tables import write_csv
    from tennis_models.plots.serve_maps import map_sheet
    from tennis_models.serve.maps import cautions, coefficient_table, map_grid, summary, trace_table
    from tennis_models.serve.paper import SERVE_NAMES

    grid = map_grid(model, ratios)
    write_csv(grid.round(5), out / "grid.csv")
    write_csv(coefficient_table(model), out / "coefficients.csv")
    write_csv(trace_table(model), out / "trace.csv")
    (out / "summary.txt").write_text(f"{title}\n\n{summary(model)}", encoding="utf-8")
    for number, word in SERVE_NAMES.items():
        path, rows = out / f"{word}-serve.png", grid[grid["serve"] == number]
        path.unlink(missing_ok=True)  # an earlier run's map must not pass for this one's
        if len(rows):
            landed = serves[serves["serve"] == number]
            map_sheet(rows, landed, f"{word.capitalize()} serves. {title}").savefig(path, dpi=110)
    for (number, side), fit in model.fits_.items():
        won = serves.loc[(serves["serve"] == number) & (serves["side"] == side), "won"]
        counts = f"{won.sum():,.0f} of {len(won):,} points won"
        typer.echo(f"Serve {number}, {side}: {counts}; {len(fit.terms) - 1} terms")
    for note in cautions(model, ratios):
        typer.echo(f"Note: {note}")
