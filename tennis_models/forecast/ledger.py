"""The ledger: one SQLite file to which forecasts and results are added, and never changed.

The tables are in ``ledger.sql``. Users keep their ledgers for years, so a change to that file
needs a new ``FORMAT``, and code here that still reads every earlier one.
"""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

import numpy as np
import pandas as pd

from tennis_models.data.schema import SEATS
from tennis_models.errors import DataError

APPLICATION_ID = int.from_bytes(b"TnMd")
FORMAT = 1
PATIENCE = 120  # seconds to wait for another writer
SCHEMA = Path(__file__).with_name("ledger.sql")

ENTRIES = """
SELECT forecasts.*, status, won, score, settled_at, source, coalesce(tries - 1, 0) AS corrections
FROM forecasts LEFT JOIN (
    SELECT *, max(id), count(*) AS tries FROM results GROUP BY forecast_id
) ON forecast_id = forecasts.id
WHERE date >= ?
ORDER BY forecasts.id
"""
TYPES = {  # the other columns are text
    **dict.fromkeys(["date", "replay_day", "data_ends"], "datetime64[s]"),
    **dict.fromkeys(["id", "best_of", "corrections"], "int64"),
    **{f"{seat}_id": "Int64" for seat in SEATS},
    **{"p1_win": "float64", "won": "float64", "simulated": "bool"},
}


@contextmanager
def transaction(
    path: str | Path, *, write: bool = False, create: bool = False
) -> Iterator[sqlite3.Connection]:
    """Open a ledger for one piece of work, which is saved whole or not at all.

    A writer holds the lock from the start, so what it has read is still true when it writes.
    """
    path = Path(path).expanduser()
    if create:
        path.parent.mkdir(parents=True, exist_ok=True)
    elif not path.is_file():
        raise DataError(f"{path}: there is no such ledger. `tennis-models forecast` starts one.")
    try:
        with closing(sqlite3.connect(path, PATIENCE, isolation_level=None)) as ledger:
            ledger.execute("PRAGMA foreign_keys = ON")
            ledger.execute("BEGIN IMMEDIATE" if write else "BEGIN")
            _check_format(ledger, path, create)
            yield ledger
            ledger.execute("COMMIT")
    except sqlite3.Error as error:
        raise DataError(f"{path}: cannot use this file as a ledger ({error}).") from error


def _check_format(ledger: sqlite3.Connection, path: Path, create: bool) -> None:
    owner, version, changes = (
        ledger.execute(f"PRAGMA {name}").fetchone()[0]
        for name in ("application_id", "user_version", "schema_version")
    )
    # SQLite takes a file of one byte for an empty database.
    is_empty = not (owner or version or changes) and path.stat().st_size != 1
    if is_empty and not create:
        raise DataError(f"{path}: the file is empty. `tennis-models forecast` starts a ledger.")
    if is_empty:
        for statement in SCHEMA.read_text().split("\n\n"):
            ledger.execute(statement)
        ledger.execute(f"PRAGMA application_id = {APPLICATION_ID}")
        ledger.execute(f"PRAGMA user_version = {FORMAT}")
    elif owner != APPLICATION_ID:
        raise DataError(f"{path}: this is not a Tennis Models ledger. It was left as it is.")
    elif version > FORMAT:
        raise DataError(
            f"{path}: the ledger has format {version}, and this release reads up to {FORMAT}. "
            "Upgrade tennis-models. The file was left as it is."
        )


def append(ledger: sqlite3.Connection, name: str, rows: pd.DataFrame) -> None:
    """Add rows to the table ``"forecasts"`` or ``"results"``."""
    days = {c: rows[c].astype("str") for c in rows if rows[c].dtype.kind == "M"}
    ledger.executemany(
        f"INSERT INTO {name} ({', '.join(rows.columns)}) VALUES ({', '.join('?' * rows.shape[1])})",
        rows.assign(**days).to_numpy(object, na_value=None).tolist(),
    )


def entries(ledger: sqlite3.Connection, since: str = "") -> pd.DataFrame:
    """Return an open ledger's forecasts from a day on, with their latest results, indexed by id."""
    cursor = ledger.execute(ENTRIES, [since])
    names = [column[0] for column in cursor.description]
    cells = np.array(cursor.fetchall(), object).reshape(-1, len(names)).T
    columns = {n: pd.array(c, TYPES.get(n, "str")) for n, c in zip(names, cells, strict=True)}
    return pd.DataFrame(columns).set_index("id")


def read_ledger(path: str | Path) -> pd.DataFrame:
    """Return every forecast, with ``status``, ``won`` and ``score`` where it has been settled."""
    with transaction(path) as ledger:
        return entries(ledger)


def side_names(table: pd.DataFrame, side: int) -> pd.Series:
    """Return side 1's or side 2's name in each row: ``Ann Lee``, or ``Ann Lee / Bo Park``."""
    names = table[f"player{side}_name"].astype("str")
    if f"partner{side}_name" not in table:
        return names
    return names + (" / " + table[f"partner{side}_name"].astype("str")).fillna("")
