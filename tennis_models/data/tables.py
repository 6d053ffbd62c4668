"""Read a CSV file or a spreadsheet as people save it, and write one that is safe to open."""

import csv
import io
import re
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv
from charset_normalizer import from_bytes
from python_calamine import CalamineError, CalamineWorkbook

from tennis_models.errors import DataError

MAX_BYTES = 200_000_000
MAX_SHEET_BYTES = 30_000_000  # spreadsheets are compressed
MAX_COLUMNS = 500
MAX_CELLS = 20_000_000  # in a workbook
HEADER_WITHIN = 30  # rows
ENCODINGS = ["utf_8", "utf_16", "cp1252"]
SEPARATORS = ",;\t|"
SPREADSHEETS = {".xls", ".xlsx", ".xlsm", ".ods"}
BLANKS = ["", "NA", "N/A", "n/a", "#N/A", "NaN", "nan", "NULL", "null"]

Aliases = Mapping[str, str]


def read_table(
    path: str | Path,
    required: Sequence[str],
    aliases: Aliases | None = None,
    *,
    overflow: bool = False,
    only_required: bool = False,
) -> pd.DataFrame:
    """Return a file's cells as trimmed text, indexed by their row number in the file.

    The header is the row that holds the ``required`` columns. Its names are put in lower case
    with underscores (``Best of`` becomes ``best_of``) and then looked up in ``aliases``. Title
    rows, empty rows and repeats of the header are passed over. Blank cells are missing values.

    A row with more values than the header has names is an error. With ``overflow=True`` it is
    kept, and its row number is listed in ``table.attrs["overflow"]``. ``only_required`` drops the
    other columns, which saves time.
    """
    path = Path(path)
    # Underscores do not count in a known name, so "Tourney Date" and "TourneyDate" both serve.
    known = {**{name: name for name in required}, **(aliases or {})}
    aliases = {spelling.replace("_", ""): name for spelling, name in known.items()}
    if not path.is_file():
        raise DataError(f"{path}: there is no such file.")
    is_sheet = path.suffix.lower() in SPREADSHEETS
    limit = MAX_SHEET_BYTES if is_sheet else MAX_BYTES
    if path.stat().st_size > limit:
        raise DataError(f"{path.name}: the file is over the limit of {limit // 10**6} MB.")
    try:
        header, table, long_rows = (_read_sheet if is_sheet else _read_text)(
            path, required, aliases
        )
    except (csv.Error, pa.ArrowInvalid, CalamineError) as error:
        raise DataError(f"{path.name}: the file cannot be read as a table ({error}).") from error
    if long_rows and not overflow:
        raise DataError(
            f"{path.name}, row {long_rows[0]}: there are more values than columns. "
            "Put quotes around any value that holds the separator."
        )

    names = [column_name(cell, aliases) for cell in header]
    for name in names:
        if name and names.count(name) > 1:
            raise DataError(f"{path.name}: more than one column stands for '{name}'. Keep one.")
    kept = required if only_required else filter(None, names)
    cells = {name: _trim(table.column(names.index(name))) for name in kept}
    frame = pa.table(cells).to_pandas().set_axis(table.column("row").to_numpy())
    first = names.index(required[0])
    repeats_header = frame[required[0]] == header[first].strip()
    skip = repeats_header | frame[required[0]].isna()
    if skip.any():
        frame = frame[~repeats_header].dropna(how="all")
    frame.attrs = {"file": path.name, "overflow": long_rows}
    return frame


def column_name(cell: str, aliases: Aliases) -> str:
    """Return the name by which the package knows a header cell."""
    name = re.sub(r"[\W_]+", "_", cell.casefold()).strip("_")
    return aliases.get(name.replace("_", ""), name)


def write_csv(table: pd.DataFrame, path: str | Path) -> None:
    """Write a table so that a spreadsheet shows its text as text, never as a formula."""
    safe = table.copy()
    for name in table.select_dtypes(include=["object", "string", "category"]):
        safe[name] = table[name].astype("str").str.replace(r"^([=+\-@\t\r])", r"'\1", regex=True)
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    safe.to_csv(path, index=False, encoding="utf-8")


def _trim(cells: pa.ChunkedArray) -> pa.ChunkedArray:
    trimmed = pc.utf8_trim_whitespace(cells)
    if trimmed.equals(cells):
        return cells
    trimmed = pc.replace_substring_regex(trimmed, '^"(.*)"$', r"\1")  # quoted after a space
    return pc.if_else(pc.is_in(trimmed, pa.array(BLANKS)), None, trimmed)


def _find_header(
    path: Path,
    layouts: Iterable[Sequence[Sequence[str]]],
    required: Sequence[str],
    aliases: Aliases,
) -> tuple[int, int, list[str]]:
    """Return the layout (separator or sheet), row number and cells of the header."""
    nearest: tuple[int, list[str]] = (0, list(required))
    for layout, rows in enumerate(layouts):
        for number, row in enumerate(rows, start=1):
            names = {column_name(cell, aliases) for cell in row}
            missing = [name for name in required if name not in names]
            if not missing and len(row) > MAX_COLUMNS:
                raise DataError(f"{path.name}: there are more than {MAX_COLUMNS} columns.")
            if not missing:
                return layout, number, list(row)
            if len(missing) < len(nearest[1]):
                nearest = (number, missing)
    number, missing = nearest
    if number:
        raise DataError(f"{path.name}, row {number}: the header lacks {', '.join(missing)}.")
    raise DataError(
        f"{path.name}: the file is empty, or none of its first {HEADER_WITHIN} rows is a header "
        f"with the columns {', '.join(required)}."
    )


def _numbered(rows: Mapping[int, Sequence[str]], width: int) -> pa.Table:
    """Make a table of ``width`` text columns and a last column of row numbers."""

    def cell(row: Sequence[str], i: int) -> str | None:
        return row[i] if i < len(row) and row[i] not in BLANKS else None

    columns = {
        str(i): pa.array([cell(row, i) for row in rows.values()], pa.string()) for i in range(width)
    }
    return pa.table({**columns, "row": pa.array(list(rows), pa.int64())})


def _read_sheet(
    path: Path, required: Sequence[str], aliases: Aliases
) -> tuple[list[str], pa.Table, list[int]]:
    with CalamineWorkbook.from_path(path) as book:
        tabs = [book.get_sheet_by_name(name, load_merged_cells=False) for name in book.sheet_names]
        if sum(tab.total_height * tab.total_width for tab in tabs) > MAX_CELLS:
            raise DataError(f"{path.name}: the workbook spans more than {MAX_CELLS:,} cells.")
        sheets = [
            [
                [str(cell).removesuffix(".0") for cell in row]
                for row in tab.to_python(skip_empty_area=False)
            ]
            for tab in tabs
        ]
    sheet, number, header = _find_header(
        path, (rows[:HEADER_WITHIN] for rows in sheets), required, aliases
    )
    rows = dict(enumerate(sheets[sheet][number:], start=number + 1))
    return header, _numbered(rows, len(header)), []


def _read_text(
    path: Path, required: Sequence[str], aliases: Aliases
) -> tuple[list[str], pa.Table, list[int]]:
    # With no text sampled to judge by, the first encoding that fits is taken.
    decoded = from_bytes(path.read_bytes(), 1, chunk_size=0, cp_isolation=ENCODINGS)
    lines = io.StringIO(str(decoded.best() or ""), newline=None)
    top = [lines.readline() for _ in range(HEADER_WITHIN)]
    layouts = ([_split(line, separator) for line in top] for separator in SEPARATORS)
    layout, number, header = _find_header(path, layouts, required, aliases)
    separator, width = SEPARATORS[layout], len(header)

    # Arrow reads the rows that are as wide as the header, and hands over the others.
    ragged: dict[int, list[str]] = {}

    def set_aside(row: pyarrow.csv.InvalidRow) -> str:
        ragged[number + row.number] = _split(row.text, separator)
        return "skip"

    body = ("".join(top[number:]) + lines.read()).encode().removesuffix(b"\n") + b"\n"
    names = [str(i) for i in range(width)]
    table = pyarrow.csv.read_csv(
        pa.BufferReader(body),
        pyarrow.csv.ReadOptions(column_names=names, use_threads=False, block_size=len(body) + 1),
        pyarrow.csv.ParseOptions(
            delimiter=separator, ignore_empty_lines=False, invalid_row_handler=set_aside
        ),
        pyarrow.csv.ConvertOptions(
            column_types=dict.fromkeys(names, pa.string()),
            null_values=BLANKS,
            strings_can_be_null=True,
        ),
    )
    every_row = pd.RangeIndex(len(table) + len(ragged)) + number + 1
    table = table.append_column("row", [every_row.difference(list(ragged)).to_numpy("int64")])
    if len(every_row) < body.count(b"\n") and body.count(b'"') % 2:
        raise DataError(f"{path.name}, row {every_row[-1]}: a quotation mark is never closed.")
    if ragged:
        table = pa.concat_tables([table, _numbered(ragged, width)]).sort_by("row")
    return header, table, [n for n, row in ragged.items() if "".join(row[width:]).strip()]


def _split(line: str, separator: str) -> list[str]:
    return next(csv.reader([line], delimiter=separator, skipinitialspace=separator != "\t"), [])
