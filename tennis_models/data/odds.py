"""Read the Tennis-Data spreadsheets that a user has saved: results with bookmakers' prices."""

from collections.abc import Iterable
from difflib import get_close_matches
from pathlib import Path

import pandas as pd

from tennis_models.cache import cached
from tennis_models.data.cells import choices, dates, numbers, text
from tennis_models.data.matches import TOURS
from tennis_models.data.schema import ROUND_NAMES, Reading
from tennis_models.data.source import Data, data_path
from tennis_models.data.tables import SPREADSHEETS, read_table
from tennis_models.errors import DataError

MAX_ROWS = 300_000  # a tour's whole history is about 70,000
GAMES = [f"{side}{number}" for number in range(1, 6) for side in "wl"]
STANDINGS = {
    "wrank": "winner_rank",
    "lrank": "loser_rank",
    "wpts": "winner_points",
    "lpts": "loser_points",
}
COMMENTS = ["completed", "retired", "walkover", "awarded", "disqualified", "cancelled"]
# Early rounds are counted from the start of the event, so "1" may be a last 128 or a last 32.
ROUNDS = ROUND_NAMES | {f"{ordinal} round": ordinal[0] for ordinal in ("1st", "2nd", "3rd", "4th")}


def odds_files(tour: str = "atp", data: Data = None) -> list[Path]:
    """Return the spreadsheets under ``odds/atp`` or ``odds/wta``; there may be none."""
    return [
        path
        for folder in data_path(data).glob("[Oo][Dd][Dd][Ss]/*")
        if folder.name.lower() == tour
        for path in spreadsheets(folder)
    ]


def spreadsheets(source: Path) -> list[Path]:
    """Return one file, or a folder's spreadsheets without hidden ones and Excel's lock files."""
    source = source.expanduser()
    if not source.is_dir():
        return [source]
    return [
        path
        for path in sorted(source.rglob("*"))
        if path.suffix.lower() in {*SPREADSHEETS, ".csv", ".tsv"}
        # Jupyter keeps old copies in a hidden folder.
        and not any(part[0] in ".~" for part in path.relative_to(source).parts)
    ]


def read_odds(tour: str = "atp", data: Data = None, *, source: str | Path | None = None) -> Reading:
    """Read a tour's odds from the data folder, or from the file or folder ``source``.

    The table has one row a match, as the spreadsheets tell it: ``file``, ``row``, ``event``,
    ``date``, ``round``, ``comment``, ``winner`` and ``loser`` (labels such as ``Lind Z.``), each
    one's ``_rank`` and ``_points``, the games of each set (``w1``, ``l1`` ...), and the decimal
    prices on the winner and the loser (``avg_w``, ``avg_l``, ``b365_w`` ...). The prices have not
    been checked: :func:`tennis_models.market.read_market` does that.

    Examples
    --------
    >>> odds = read_odds("wta").table
    >>> {"avg", "max", "b365", "ps"} <= set(bookmakers(odds))
    True
    """
    paths = spreadsheets(Path(source)) if source else odds_files(tour, data)
    if not paths:
        raise DataError(
            f"{source or data_path(data) / 'odds' / tour} holds no .xls, .xlsx or .csv files. "
            "Save Tennis-Data's spreadsheets (tennis-data.co.uk) there: they are never downloaded."
        )
    if not paths[0].exists():
        raise DataError(f"{paths[0]}: there is no such file or folder.")
    code = [f"data/{name}.py" for name in ("tables", "cells", "schema", "odds")]
    return cached(f"odds {tour}", paths, lambda: _read_files(paths, tour), code)


def has_odds(tour: str, seasons: Iterable[int], data: Data = None) -> bool:
    """Does the data folder hold odds for each of these seasons?"""
    if not odds_files(tour, data):
        return False
    dated = read_odds(tour, data).table["date"]
    return set(seasons) <= set(dated[dated.dt.month < 12].dt.year)  # December opens the next


def bookmakers(odds: pd.DataFrame) -> list[str]:
    """Return the names of the pairs of prices, including the average and the maximum."""
    return [column.removesuffix("_w") for column in odds if column.endswith("_w")]


def _read_files(paths: list[Path], tour: str) -> Reading:
    names = [path.name for path in paths]
    if len(set(names)) < len(names):  # in different subfolders
        names = [str(path) for path in paths]
    parts, blanked = [], []
    for path, name in zip(paths, names, strict=True):
        part, unreadable = _read_file(path, name, tour)
        parts.append(part)
        blanked += unreadable
        if sum(map(len, parts)) > MAX_ROWS:
            raise DataError(f"{path.name}: the odds files hold over {MAX_ROWS:,} rows in all.")
    table = pd.concat(parts, ignore_index=True)

    prices = table.filter(regex="_[wl]$").round(2)
    repeats = pd.concat([table[["date", "round", "winner", "loser"]], prices], axis=1).duplicated()
    reason = pd.Series(None, table.index, dtype="str").mask(repeats, "repeats another row")
    reason = reason.mask(table["winner"].isna() | table["loser"].isna(), "a name is blank")
    return Reading(
        table=table[reason.isna()].reset_index(drop=True),
        left_out=table[["file", "row"]].assign(reason=reason).dropna().reset_index(drop=True),
        files=pd.DataFrame({"file": names, "rows": list(map(len, parts))}),
        blanked=pd.DataFrame(blanked, columns=["file", "row", "reason"]),
    )


def _read_file(path: Path, name: str, tour: str) -> tuple[pd.DataFrame, list[tuple[str, int, str]]]:
    """Return one file's typed rows, and a note of each unreadable price, whose pair is blanked."""
    cells = read_table(path, ["winner", "loser", "date"])
    if tour in TOURS and tour not in cells and any(other in cells for other in TOURS):
        raise DataError(f"{path.name}: this is the other tour's file, not the {tour.upper()}'s.")
    date = dates(cells, "date", strict=False)
    cells.attrs = {}  # pandas would copy them at every step

    comment = text(cells, "comment").str.lower()
    meant = {
        typed: close[0]
        for typed in comment.dropna().unique()
        if (close := get_close_matches(typed[:20], COMMENTS, n=1))
    }
    columns = {
        "file": name,
        "row": cells.index,
        "event": text(cells, "location").fillna("") + "/" + text(cells, "tournament").fillna(""),
        "date": date,
        "round": choices(cells, "round", ROUNDS, strict=False).astype("str"),
        "comment": comment.map(meant).astype("str"),
        "winner": cells["winner"],
        "loser": cells["loser"],
    }
    for column in [*STANDINGS, *GAMES]:  # may hold text, such as NR for "not ranked"
        columns[STANDINGS.get(column, column)] = numbers(cells, column, whole=True, strict=False)

    unreadable = []
    for book in [c[:-1] for c in cells if c[1:].endswith("w") and f"{c[:-1]}l" in cells]:
        won, lost = (numbers(cells, book + side, strict=False) for side in "wl")
        garbled = pd.Series(False, cells.index)
        for side, price in zip("wl", (won, lost), strict=True):
            bad = price.isna() & cells[book + side].notna()
            garbled |= bad
            unreadable += [
                (name, row, f"{book}{side} {cell[:20]!r} is not a number")
                for row, cell in cells[book + side][bad].items()
            ]
        stem = book.strip("_")  # "Avg W" reads like "AvgW"
        columns |= {f"{stem}_w": won.mask(garbled), f"{stem}_l": lost.mask(garbled)}
    return pd.DataFrame(columns), unreadable
