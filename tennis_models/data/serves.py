"""Find the serve files that a folder holds, and load them."""

from pathlib import Path

import pandas as pd

from tennis_models.cache import cached
from tennis_models.data.court_vision import CATALOGUE, HANDS, SUFFIX, read_court_vision
from tennis_models.data.matches import READER_CODE, match_files
from tennis_models.data.own_serves import read_own_serves
from tennis_models.data.schema import Reading
from tennis_models.data.source import Data, data_path
from tennis_models.errors import DataError

SERVE_CODE = [f"data/{name}.py" for name in ("court_vision", "serve_table", "names", "labels")]


def serve_files(tour: str = "atp", data: Data = None) -> list[Path]:
    """Return the files that hold a tour's serves; there may be none.

    These are the Court Vision files in the folder's ``serves/play_by_play``; or else the user's
    own serves, given as a file or as ``serves.csv`` or ``serves.xlsx`` in the folder.
    """
    source = data_path(data)
    if source.is_file():
        return [source]
    own = [path for path in source.iterdir() if path.name.lower() in ("serves.csv", "serves.xlsx")]
    tracked = sorted(source.glob(f"serves/play_by_play/{tour}_*{SUFFIX}"))
    if not tracked and len(own) > 1:
        raise DataError(f"{source} holds both serves.csv and serves.xlsx. Name the one to use.")
    return tracked or own


def read_serves(tour: str = "atp", data: Data = None) -> Reading:
    """Return the serve table, with the files that were read and the rows that were left out."""
    source = data_path(data)
    matches, paths = match_files(tour, data), serve_files(tour, data)
    if not paths:
        raise DataError(
            f"{source} holds no {tour.upper()} files in serves/play_by_play, and no serves.csv. "
            "`tennis-models fetch DIR` gets the data; for serves of your own, name the file."
        )
    if source in (paths[0], paths[0].parent):
        return read_own_serves(paths[0])

    lists = [path for name in (CATALOGUE, HANDS) for path in source.glob(f"serves/{name}")]
    return cached(
        f"serves {tour}",
        [*paths, *lists, *matches],
        lambda: read_court_vision(source / "serves", paths, matches, tour),
        [*READER_CODE, *SERVE_CODE],
    )


def load_serves(tour: str = "atp", data: Data = None) -> pd.DataFrame:
    """Return a tour's tracked singles serves, one row a serve, faults included.

    Parameters
    ----------
    tour
        ``"atp"`` (men) or ``"wta"`` (women). A file of your own serves as either.
    data
        A folder or a file of serves. By default ``TENNIS_MODELS_DATA``, or else the sample.

    Returns
    -------
    pandas.DataFrame
        ``x`` and ``y`` are the bounce, in metres from the centre line and from the net. ``won`` is
        1 if the server won the point, 0 if not, and missing for a first-serve fault.
        :func:`~tennis_models.data.serve_table.in_serves` picks the rows for a location model.

    Examples
    --------
    >>> serves = load_serves("wta")
    >>> sorted(serves["side"].unique())
    ['ad', 'deuce']
    """
    reading = read_serves(tour, data)
    table = reading.usable(data_path(data), "serves")
    table.attrs = {"left_out_by_reason": reading.left_out["reason"].value_counts().to_dict()}
    return table
