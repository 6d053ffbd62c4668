"""Options that several commands share."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Annotated, Literal

import typer

from tennis_models.errors import DataError

Data = Annotated[
    Path | None,
    typer.Option(
        "--data",
        help="Data folder, or your own file. [default: TENNIS_MODELS_DATA, else the sample]",
    ),
]
Tour = Annotated[
    Literal["atp", "wta"], typer.Option("--tour", case_sensitive=False, help="Which tour.")
]
Refit = Annotated[
    Literal["month", "quarter", "year"],
    typer.Option(case_sensitive=False, help="How often the model is fitted afresh."),
]
Doubles = Annotated[bool, typer.Option("--doubles", help="Doubles, not singles.")]
Out = Annotated[Path | None, typer.Option(dir_okay=False, help="The file to write.")]


def spare(out: Path | None, *in_use: Path | None) -> Path | None:
    """Return the path to write, unless it is a file that the command reads or also writes."""
    if out is None:
        return None
    out = out.expanduser()
    for path in (path.expanduser() for path in in_use if path):
        if out.resolve() == path.resolve() or (
            out.exists() and path.exists() and out.samefile(path)
        ):
            raise DataError(f"Writing {out} would overwrite a file in use. Choose another name.")
    return out


def spare_inputs(out: Path | None, data: Path | None, *others: Path | None) -> Path | None:
    """Do as :func:`spare`, sparing the data's matches, serves and odds too."""
    return spare(out, *others, *(_files(data) if out and out.expanduser().exists() else []))


def _files(data: Path | None) -> list[Path]:
    from tennis_models.data.matches import TOURS, match_files
    from tennis_models.data.odds import odds_files
    from tennis_models.data.serves import serve_files

    finders: list[Callable] = [
        match_files,
        partial(match_files, doubles=True),
        serve_files,
        odds_files,
    ]
    return [path for find in finders for tour in TOURS for path in find(tour, data)]


def read_day(option: str, spelling: str) -> str:
    """Read a date in any spelling that a results file may use, unless it is ambiguous."""
    import pandas as pd

    from tennis_models.data.cells import dates

    try:
        return str(dates(pd.DataFrame({"day": [spelling.strip()]}), "day")[0])
    except DataError:
        raise DataError(f"{option} {spelling!r} is not a clear date. Write 2024-03-31.") from None
