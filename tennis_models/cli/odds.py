"""``odds``: join bookmakers' prices to the matches, and write the market's probabilities."""

from pathlib import Path
from typing import Annotated, Literal

import typer

from tennis_models.cli.options import Data, Tour, spare_inputs
from tennis_models.errors import DataError

SHOWN = 20  # rows of each kind of problem
HEADINGS = {
    "left out": "Rows left out",
    "not joined": "Rows that did not join",
    "other winner": "Rows that joined, but name the other winner",
    "wrong price": "Prices that look wrong and were not used",
}


def odds(
    data: Data = None,
    tour: Tour = "atp",
    out: Annotated[
        Path | None, typer.Option(help="Write each priced match's p_winner to this CSV file.")
    ] = None,
    method: Annotated[
        Literal["proportional", "power", "shin"],
        typer.Option(case_sensitive=False, help="How to remove the margin."),
    ] = "proportional",
    problems: Annotated[
        Path | None, typer.Option(help="Write the full list of problems to this CSV file.")
    ] = None,
    source: Annotated[
        Path | None,
        typer.Option("--odds", help="A file or folder of odds. [default: odds/TOUR in the data]"),
    ] = None,
) -> None:
    """Join Tennis-Data's odds to the matches; list what did not join and doubtful prices."""
    from tennis_models.data import describe_data, load_matches
    from tennis_models.data.odds import spreadsheets
    from tennis_models.data.tables import write_csv
    from tennis_models.market import read_market
    from tennis_models.market.table import winner_probabilities

    sheets = spreadsheets(source) if source else []
    out, problems = spare_inputs(out, data, *sheets), spare_inputs(problems, data, out, *sheets)
    matches = load_matches(tour, data)
    market = read_market(matches, data, method=method, source=source)
    played = market.rows[market.rows["played"]]
    table = winner_probabilities(matches, market.prices["p1_win"])
    print(f"{tour.upper()} odds, on {describe_data(data)}")
    print(f"Rows: {len(market.rows):,}, of which {len(played):,} were played")
    if len(played):
        print(f"Joined: {played['joined'].sum():,} played rows ({played['joined'].mean():.2%})")
    print(f"Priced: {len(table):,} of the {market.rows['joined'].sum():,} matches joined")
    if late := (played["date"] > matches["known_by"].max()).sum():
        print(f"Dated after the match files end ({matches['date'].max():%Y-%m-%d}): {late:,}")

    for problem, heading in HEADINGS.items():
        found = market.problems[market.problems["problem"] == problem]
        if len(found):
            print(f"\n{heading}: {len(found):,}")
        for file, row, _, reason, match in found.head(SHOWN).fillna("").to_numpy():
            print(f"  {file}, row {row}: {match and f'{match}: '}{reason}")
        if len(found) > SHOWN:
            print(f"  ... and {len(found) - SHOWN:,} more; --problems FILE lists them all")
    if problems:
        write_csv(market.problems, problems)
        print(f"\nWrote {len(market.problems):,} problems to {problems}")
    if table.empty:
        raise DataError("No match has a price. Do the odds and the matches cover the same seasons?")
    if out:
        write_csv(table.round(6), out)
        print(f"\nWrote {len(table):,} matches to {out} (margin removed: {method})")
