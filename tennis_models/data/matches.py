"""Find the match files that a folder holds, and load them."""

from collections.abc import Iterable
from pathlib import Path

import pandas as pd

from tennis_models.cache import cached
from tennis_models.data.results import read_results
from tennis_models.data.sackmann import FILE_NAME, read_sackmann
from tennis_models.data.schema import Reading
from tennis_models.data.source import Data, data_path
from tennis_models.errors import DataError

TOURS = ("atp", "wta")
READER_CODE = [
    f"data/{name}.py"
    for name in ("tables", "cells", "scores", "schema", "calendar", "sackmann", "results")
]


def match_files(tour: str = "atp", data: Data = None, *, doubles: bool = False) -> list[Path]:
    """Return the files that hold a tour's matches; there may be none.

    These are Sackmann's files, in the folder or its ``atp`` or ``wta`` subfolder; or else the
    user's own results, given as a file or as ``results.csv`` or ``results.xlsx`` in the folder.
    """
    if tour not in TOURS:
        raise DataError(f"The tour must be 'atp' or 'wta', not {tour!r}.")
    source = data_path(data)
    if source.is_file() and not FILE_NAME.fullmatch(source.name):
        return [source]
    paths = [source] if source.is_file() else [*source.iterdir(), *source.glob(f"{tour}/*")]
    found = [
        path
        for path in sorted(paths, key=lambda path: path.name)
        if (name := FILE_NAME.fullmatch(path.name))
        and name["tour"].lower() == tour
        and ("doubles" in path.name.lower()) == doubles
    ]
    own = [path for path in paths if path.name.lower() in ("results.csv", "results.xlsx")]
    if not found and len(own) > 1:
        raise DataError(f"{source} holds both results.csv and results.xlsx. Name the one to use.")
    return found or own


def read_matches(tour: str = "atp", data: Data = None, *, doubles: bool = False) -> Reading:
    """Return the match table, with the files that were read and the rows that were left out."""
    paths = match_files(tour, data, doubles=doubles)
    if not paths:
        example = f"{tour}/{tour}_matches_{'doubles_' * doubles}2019.csv"
        raise DataError(
            f"{data_path(data)} holds no {tour.upper()} {'doubles' if doubles else 'singles'} "
            f"files such as {example}, and no results.csv. `tennis-models fetch DIR` gets the data."
        )

    def read() -> Reading:
        if FILE_NAME.fullmatch(paths[0].name):
            return read_sackmann(paths, tour, doubles)
        return read_results(paths[0], doubles)

    return cached(f"matches {tour} {doubles}", paths, read, READER_CODE)


def load_matches(
    tour: str = "atp",
    data: Data = None,
    *,
    doubles: bool = False,
    seasons: Iterable[int] | None = None,
) -> pd.DataFrame:
    """Return a tour's matches in playing order, one row a match.

    Parameters
    ----------
    tour
        ``"atp"`` (men) or ``"wta"`` (women). A results file of your own serves as either.
    data
        A folder or a results file. By default ``TENNIS_MODELS_DATA``, or else the sample.
    doubles
        Load doubles instead of singles.
    seasons
        Keep only these seasons, for example ``range(2010, 2025)``.

    Examples
    --------
    >>> matches = load_matches("wta", seasons=[2019])
    >>> bool(matches["date"].is_monotonic_increasing)
    True
    """
    reading = read_matches(tour, data, doubles=doubles)
    table = reading.usable(data_path(data), "matches")
    if seasons is not None:
        table = table[table["season"].isin(list(seasons))].reset_index(drop=True)
    table.attrs["left_out"] = len(reading.left_out)
    return table
