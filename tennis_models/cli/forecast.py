"""``forecast``, ``settle`` and ``report``: keep a ledger of forecasts frozen before the match."""

from collections import Counter
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from tennis_models.cli.options import Data, Refit, Tour, read_day, spare
from tennis_models.cli.predict import BestOf, Event, Model, Surface, print_basis
from tennis_models.errors import DataError

if TYPE_CHECKING:
    import pandas as pd

Ledger = Annotated[Path, typer.Option(metavar="FILE", help="The ledger, an SQLite file.")]
MOST_PRINTED = 200


def forecast(
    file: Annotated[Path, typer.Argument(metavar="FIXTURES", help="A CSV file or a spreadsheet.")],
    ledger: Ledger,
    data: Data = None,
    tour: Tour = "atp",
    surface: Surface = None,
    best_of: BestOf = None,
    event: Event = None,
    date: Annotated[str | None, typer.Option(help="The day of play.")] = None,
    model: Model = "best",
    refit: Refit = "year",
    as_of: Annotated[
        str | None,
        typer.Option(help="Pretend that it is this day. The forecasts are marked as a replay."),
    ] = None,
) -> None:
    """Freeze forecasts of singles or doubles fixtures in a ledger.

    The file has the columns player1, player2 and date; write a pair as "Name / Name". Options fill
    in what the file leaves blank.
    """
    import pandas as pd

    from tennis_models.forecast.fixtures import read_fixtures
    from tennis_models.forecast.forecaster import Forecaster
    from tennis_models.forecast.history import History
    from tennis_models.forecast.rows import fixture_rows
    from tennis_models.forecast.service import freeze

    as_of, date = as_of and read_day("--as-of", as_of), date and read_day("--date", date)
    given = {"tour": tour, "surface": surface, "best_of": best_of, "event": event, "date": date}
    fixtures = read_fixtures(file, **given)
    parts = []
    for (its_tour, doubles), part in fixtures.groupby(["tour", fixtures["partner1"].notna()]):
        history = History.load(its_tour, data, doubles=bool(doubles))
        parts.append((part, history.before(as_of) if as_of else history))
    for part, history in parts[1:]:
        fixture_rows(part, history)  # an unknown name anywhere stops the run before it writes

    done = []
    for part, history in parts:
        rows = freeze(ledger, part, history, Forecaster(model, refit))
        chance = rows["p1_win"].map("{:.1%}".format, na_action="ignore")
        _print_matches(rows, "row", {"player 1 wins": chance}, ["surface", "outcome", "note"])
        print_basis(rows, history, model)
        print()
        done.append(rows[["outcome", "note"]])
    outcomes, notes = (pd.concat(done)[column] for column in ("outcome", "note"))
    if left_out := fixtures.attrs["left_out"]:
        print(f"Rows left out for want of two named players: {', '.join(map(str, left_out))}.")
    replay = f", as a replay of {as_of[:10]}" if as_of else ""
    print(f"{ledger}: {_tally(outcomes)}{replay}.")
    if (outcomes == "refused").any():
        past = "its day is past" in set(notes)
        hint = " To replay the past, pass --as-of with a day no later than the fixtures'." * past
        raise DataError(f"A match that is over cannot be entered as a forecast.{hint}")


def settle(
    ledger: Ledger,
    data: Data = None,
    correct: Annotated[
        bool, typer.Option("--correct", help="Where the data differs from the ledger, correct it.")
    ] = False,
) -> None:
    """Attach results to the ledger's forecasts.

    They come from the match files, or from a results file of your own (date, winner, loser and
    score) passed as --data.
    """
    from tennis_models.data import describe_data, read_matches
    from tennis_models.data.matches import match_files
    from tennis_models.forecast import service
    from tennis_models.forecast.history import History
    from tennis_models.forecast.ledger import read_ledger

    entries = read_ledger(ledger)
    print(f"Data: {describe_data(data)}.")
    kinds = set(
        zip(entries["tour"].replace("own", "atp"), entries["partner1_id"].notna(), strict=True)
    )
    outcomes, used = [], set()
    for tour, doubles in sorted(kinds):
        files = (*match_files(tour, data, doubles=doubles), doubles)
        if (
            files in used
            or len(files) == 1
            or read_matches(tour, data, doubles=doubles).table.empty
        ):
            continue
        used.add(files)
        history = History.load(tour, data, doubles=doubles)
        rows = service.settle(ledger, history, correct=correct)
        news = rows[rows["outcome"] != "already settled"]
        winner = {"winner": news["won"].map({1: "player 1", 0: "player 2"})}
        _print_matches(news, "id", winner, ["score", "status", "outcome"])
        kind = f"{history.tour.upper()} {'doubles' if doubles else 'singles'}"
        print(f"The {kind.replace('OWN ', '')} results end on {history.ends:%Y-%m-%d}.")
        if history.tour == "own" and (spare := len(history.matches) - rows["result"].count()):
            print(f"{spare:,} of them fit no forecast by names and date.")
        outcomes += list(news["outcome"])

    waiting = read_ledger(ledger)["status"].isna().sum()
    print(f"{ledger}: {_tally(outcomes) or 'nothing new'}; {waiting:,} waiting for a result.")
    if "unsure" in outcomes:
        print("Unsure: more than one meeting fits. Settle these from a results file of your own.")
    if "differs" in outcomes:
        print("Differs: the ledger holds another result. --correct adds this one after it.")


def report(
    ledger: Ledger,
    out: Annotated[
        Path | None, typer.Option(help="The page. [default: the ledger's name, with .html]")
    ] = None,
    csv: Annotated[Path | None, typer.Option(help="Also export every forecast as CSV.")] = None,
) -> None:
    """Write a static page of upcoming and settled forecasts, scored from the ledger alone."""
    import pandas as pd

    from tennis_models.data.tables import write_csv
    from tennis_models.forecast.ledger import read_ledger
    from tennis_models.forecast.report import record, render_page
    from tennis_models.forecast.service import now

    entries, out = read_ledger(ledger), (out or ledger.with_suffix(".html")).expanduser()
    spare(out, ledger)
    csv = spare(csv, ledger, out)
    page = render_page(entries, pd.Timestamp(now().date()))
    out.parent.mkdir(parents=True, exist_ok=True)
    out.write_text(page, encoding="utf-8")
    if len(entries):
        print(record(entries).to_string(float_format="{:.3f}".format, na_rep="-"))
    print(f"Wrote {out}")
    if csv:
        write_csv(entries.reset_index(), csv)
        print(f"Wrote {csv}")


def _print_matches(
    rows: "pd.DataFrame", key: str, added: dict[str, "pd.Series"], columns: list[str]
) -> None:
    from tennis_models.forecast.ledger import side_names

    names = {f"player {side}": side_names(rows, side) for side in (1, 2)}
    table = rows[["date"]].assign(**names, **added).join(rows[columns]).reset_index(names=key)
    if len(table) > MOST_PRINTED:  # keep those that need attention
        table = table.sort_values(
            "outcome", key=lambda o: o.str.endswith(("frozen", "settled")), kind="stable"
        )
    if len(table):
        print(table.head(MOST_PRINTED).to_string(index=False, na_rep=""))
    if len(table) > MOST_PRINTED:
        print(f"... and {len(table) - MOST_PRINTED:,} more.")


def _tally(outcomes: "list[str] | pd.Series") -> str:
    return ", ".join(f"{n:,} {outcome}" for outcome, n in Counter(outcomes).items())
