"""Which matches to learn from and which to score, as boolean masks."""

from typing import NamedTuple

import pandas as pd

from tennis_models.data.schema import Day
from tennis_models.errors import DataError

LAST_TUNING_SEASON = 2018
TEST_SEASONS = (2019, 2024)
PERIODS = {"month": "M", "quarter": "Q", "year": "Y"}


def standard_test_set(matches: pd.DataFrame, seasons: tuple[int, int] = TEST_SEASONS) -> pd.Series:
    """Mark completed main-draw matches of 2019-2024, without team events and exhibitions.

    The Olympics and the Next Gen Finals are left out too. ``seasons`` gives the same kind of
    matches in other years, for choosing settings.
    """
    return (
        matches["season"].between(*seasons)
        & (matches["level"] == "main")
        & (matches["status"] == "completed")
        & ~matches["special"]
    )


def known_before(matches: pd.DataFrame, cutoff: Day) -> pd.Series:
    """Mark the completed matches that were surely over before ``cutoff``, and so may be learnt.

    An event that began before the cut-off may still have been under way, so this asks when the
    event ended.
    """
    return (matches["known_by"] < pd.Timestamp(cutoff)) & (matches["status"] == "completed")


class Split(NamedTuple):
    """Masks of the matches to learn from, to choose settings on, and to report on."""

    train: pd.Series
    validation: pd.Series
    test: pd.Series


def chronological_split(matches: pd.DataFrame, validation: Day, test: Day) -> Split:
    """Split the completed matches at the first days of the validation and the test periods.

    If an event is under way at a cut-off, its earlier rounds go into neither part.

    Examples
    --------
    >>> from tennis_models.data import load_matches
    >>> matches = load_matches("atp")
    >>> split = chronological_split(matches, validation="2017-01-01", test="2019-01-01")
    >>> matches["date"][split.validation].dt.year.unique().tolist()
    [2017, 2018]
    """
    validation, test = pd.Timestamp(validation), pd.Timestamp(test)
    if validation >= test:
        raise DataError("The validation period must start before the test period.")
    return Split(
        train=known_before(matches, validation),
        validation=known_before(matches, test) & (matches["date"] >= validation),
        test=(matches["status"] == "completed") & (matches["date"] >= test),
    )


def window_starts(dates: pd.Series, every: str = "year") -> pd.Series:
    """Return the first day of the calendar month, quarter or year in which each date falls."""
    if every not in PERIODS:
        raise DataError(f"A window must be a month, quarter or year, not {every!r}.")
    return dates.dt.to_period(PERIODS[every]).dt.start_time
