"""The results on which a forecast rests: where they came from, and where they end."""

import hashlib
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Self, TypeVar

import pandas as pd

from tennis_models.cache import cached, files_fingerprint
from tennis_models.data import describe_data, is_sample, list_players, load_matches
from tennis_models.data.matches import match_files
from tennis_models.data.names import fold
from tennis_models.data.schema import Day, seats
from tennis_models.data.source import Data
from tennis_models.errors import DataError

FRESH_DAYS = 14  # the longest event
QUIET_SHARE = 0.04  # of a year's matches: two ordinary weeks

T = TypeVar("T")


@dataclass(frozen=True, eq=False)
class History:
    """One tour's singles or doubles results. :meth:`load` makes one.

    Examples
    --------
    >>> history = History.load("wta").before("2019-06-03")
    >>> print(history.ends.date(), history.is_stale("2019-06-05"), history.is_stale("2019-09-01"))
    2019-06-02 False True
    """

    matches: pd.DataFrame
    files: list[Path]
    files_state: str  # their fingerprint when the matches were read
    source: str
    simulated: bool
    replay_day: pd.Timestamp | None = None

    @classmethod
    def load(
        cls,
        tour: str = "atp",
        data: Data = None,
        *,
        doubles: bool = False,
        seasons: Iterable[int] | None = None,
    ) -> Self:
        """Load the matches as :func:`~tennis_models.data.matches.load_matches` does."""
        files = match_files(tour, data, doubles=doubles)
        state = files_fingerprint(files)
        matches = load_matches(tour, data, doubles=doubles, seasons=seasons)
        return cls(matches, files, state, describe_data(data), is_sample(data))

    def before(self, day: Day) -> Self:
        """Turn the clock back to the morning of ``day``. What is frozen from this is a replay."""
        morning = pd.Timestamp(day).normalize()
        earlier = self.matches.iloc[: self.matches["date"].searchsorted(morning)]
        if earlier.empty:
            raise DataError(f"The data holds no matches before {morning:%Y-%m-%d}.")
        return replace(self, matches=earlier, replay_day=morning)

    @property
    def tour(self) -> str:
        """``"atp"``, ``"wta"``, or ``"own"`` for a results file of the user's."""
        return self.matches["tour"].iloc[0]

    @property
    def doubles(self) -> bool:
        """Are these doubles matches?"""
        return "partner1_id" in self.matches

    @property
    def roles(self) -> list[str]:
        """The prefixes of the columns that describe a person."""
        return seats(self.matches)

    @property
    def ends(self) -> pd.Timestamp:
        """The day of the last match."""
        return self.matches["date"].iloc[-1]

    @cached_property
    def players(self) -> pd.DataFrame:
        """Each player's name and last match, by id."""

        def folded() -> pd.DataFrame:  # the slow part of looking a name up
            players = list_players(self.matches)
            return players.assign(folded=players["name"].fillna("").map(fold))

        if self.replay_day:
            return list_players(self.matches)
        return self.cached("players", folded, ["data/*.py"])

    def key(self, before: pd.Timestamp | None = None) -> str:
        """Return a quick stand-in for the matches, or for those before a day."""
        rows = None if before is None else self.matches["date"].searchsorted(before)
        results = hashlib.sha256(self.matches["won"].to_numpy()[:rows].tobytes()).hexdigest()
        return f"{self.files_state} {self.doubles} {results}"

    def cached(
        self,
        name: str,
        compute: Callable[[], T],
        code: Sequence[str],
        before: pd.Timestamp | None = None,
    ) -> T:
        """Keep on disk something worked out from the matches, or from those before a day."""
        name = f"{name} {self.tour} {self.doubles}"
        return cached(name, self.files, compute, code, self.key(before))

    @cached_property
    def fingerprint(self) -> str:
        """A hash of the matches themselves, however their files were named or saved."""
        rows = pd.util.hash_pandas_object(self.matches, index=False)
        return hashlib.sha256(rows.to_numpy().tobytes()).hexdigest()[:16]

    def last(self, days: int) -> pd.DataFrame:
        """Return the matches of the last so many days."""
        return self.matches.iloc[
            self.matches["date"].searchsorted(self.ends - pd.Timedelta(days=days)) :
        ]

    def is_stale(self, day: Day) -> bool:
        """Does the data stop so long before ``day`` that matches must be missing from it?

        A gap of over two weeks is stale unless it is the off-season: a part of the calendar that
        held almost none of the last three years' matches.
        """
        gap = (pd.Timestamp(day) - self.ends).days
        if gap <= FRESH_DAYS:
            return False
        since_end = (self.last(3 * 365)["date"] - self.ends).dt.days
        usually_played = (since_end % 365).between(1, gap - 1).mean()
        return bool(gap > 120 or since_end.min() > -365 or usually_played > QUIET_SHARE)
