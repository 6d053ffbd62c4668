"""``predict`` and ``draw``: the chances in one match, or in a whole tournament."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from tennis_models.cli.options import Data, Refit, Tour, read_day, spare_inputs

if TYPE_CHECKING:
    import pandas as pd

    from tennis_models.forecast.history import History

Model = Annotated[str, typer.Option(help="Any model that backtest knows.")]
Surface = Annotated[
    Literal["hard", "clay", "grass", "carpet"] | None,
    typer.Option(case_sensitive=False, help="[default: the event's, else the commonest]"),
]
BestOf = Annotated[
    Literal[1, 3, 5] | None, typer.Option(help="Sets. [default: the event's, else the commonest]")
]
Event = Annotated[str | None, typer.Option(help="The event's name, as the data spells it.")]
Date = Annotated[str | None, typer.Option(help="The day of play. [default: today]")]
Side = Annotated[str, typer.Argument(help='A name or an id; in doubles, "Name / Name".')]


def predict(
    player1: Side,
    player2: Side,
    data: Data = None,
    tour: Tour = "atp",
    surface: Surface = None,
    best_of: BestOf = None,
    event: Event = None,
    round: Annotated[str | None, typer.Option(help="Such as R32, QF or Final.")] = None,
    date: Date = None,
    model: Model = "best",
    refit: Refit = "year",
) -> None:
    """Forecast one match: the chances, the likely set scores and the main reasons."""
    from tennis_models.forecast.fixtures import make_fixtures
    from tennis_models.forecast.history import History
    from tennis_models.forecast.ledger import side_names
    from tennis_models.forecast.rows import fixture_rows
    from tennis_models.forecast.scorelines import set_scores
    from tennis_models.forecast.service import now

    fixture = make_fixtures(
        [{"player1": player1.strip(), "player2": player2.strip()}],
        date=read_day("--date", date) if date else now().date(),
        surface=surface,
        best_of=best_of,
        event=event,
        round=round,
    )
    history = History.load(tour, data, doubles=bool(fixture["partner1"].notna().all()))
    rows = fixture_rows(fixture, history)

    # Only now load the models, so that a mistyped name is reported at once.
    from tennis_models.forecast.forecaster import Forecaster
    from tennis_models.forecast.reasons import reasons, shares

    rows, [(fitted, X)] = Forecaster(model, refit).run(rows, history)
    row, names = rows.iloc[0], [side_names(rows, side).iloc[0] for side in (1, 2)]
    width = max(map(len, names))

    print(f"{names[0]} v {names[1]}: {_conditions(row)}\n")
    for name, chance in zip(names, [row["p1_win"], 1 - row["p1_win"]], strict=True):
        print(f"  {name:{width}}  {chance:6.1%}")
    if row["best_of"] > 1:
        print("\nLikely set scores (less reliable than the chances above):")
        scores = set_scores(row["p1_win"], row["best_of"]).iloc[0]
        for score, chance in scores.sort_values(ascending=False, kind="stable").items():
            loser, winner = sorted(score.split("-"))
            print(f"  {names[score[0] == loser]:{width}}  {winner}-{loser}  {chance:6.1%}")
    print("\nMain reasons, in percentage points from an even match:")
    for reason in reasons(shares(fitted, X, history.matches), names):
        print(f"  {reason}")
    print_basis(rows, history, model)


def draw(
    file: Annotated[Path, typer.Argument(metavar="DRAW", help="A CSV file or a spreadsheet.")],
    data: Data = None,
    tour: Tour = "atp",
    surface: Surface = None,
    best_of: BestOf = None,
    event: Event = None,
    date: Date = None,
    model: Model = "best",
    refit: Refit = "year",
    out: Annotated[Path | None, typer.Option(help="Also write the table to this CSV file.")] = None,
) -> None:
    """Give each player's chance of reaching each round of a knock-out draw.

    The file has a column headed "player": the draw from top to bottom, with Bye for a bye.
    """
    from tennis_models.data.tables import write_csv
    from tennis_models.forecast.draws import draw_chances, draw_fixtures, read_draw
    from tennis_models.forecast.forecaster import Forecaster
    from tennis_models.forecast.history import History
    from tennis_models.forecast.service import now

    out = spare_inputs(out, data, file)
    given = {"tour": tour, "surface": surface, "best_of": best_of, "event": event}
    pairings = draw_fixtures(
        read_draw(file), date=read_day("--date", date) if date else now().date(), **given
    )
    doubles = bool(pairings["partner1"].notna().all())
    history = History.load(pairings["tour"].iloc[0], data, doubles=doubles)
    rows = Forecaster(model, refit).forecast(pairings, history)
    chances = draw_chances(pairings, rows)

    print(f"{len(chances)} entrants: {_conditions(rows.iloc[0])}")
    print("The chance of reaching each round, and of the title:\n")
    ranked = chances.sort_values("title", ascending=False, kind="stable").reset_index()
    print(ranked.to_string(index=False, float_format="{:.1%}".format))
    print_basis(rows, history, model)
    if out:
        write_csv(chances.reset_index(), out)
        print(f"Wrote {out}")


def print_basis(rows: "pd.DataFrame", history: "History", model: str) -> None:
    """Say which model and data made these forecasts, and what had to be assumed."""
    print()
    for name, version in rows[["model", "model_version"]].drop_duplicates().to_numpy():
        short = f" (too few matches to fit '{model}')" if name != model.strip().lower() else ""
        print(f"Model: {name} {version}{short}")
    print(f"Data: {history.source}. It ends on {history.ends:%Y-%m-%d}.")
    if rows["day"].max() < history.ends:
        print("Results from after the day of the match were not used.")
    if rows["stale"].any():
        print(
            f"The data is {(rows['day'].max() - history.ends).days:,} days out of date. Form and "
            "rest are read as of eight days after its end, so the gap counts against nobody."
        )
    assumed = rows["surface"][rows["surface_assumed"]].dropna()
    if len(assumed):
        print(
            f"With no surface given and no event that the data knows, {assumed.iloc[0]} is assumed."
        )
    new = {name for r in history.roles for name in rows[f"{r}_name"][rows[f"{r}_new"]]}
    if new:
        print(f"Not in the data, and so rated as newcomers: {'; '.join(sorted(new))}.")


def _conditions(row: "pd.Series") -> str:
    stated = row[["event", "stated_round", "surface"]].dropna()
    return ", ".join([*stated, f"best of {row['best_of']:.0f}", f"{row['day']:%Y-%m-%d}"])
