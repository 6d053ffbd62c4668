"""The questions that a feature may ask. Each is answered from earlier matches only."""

from collections.abc import Callable
from copy import copy

import numpy as np
import pandas as pd

from tennis_models.errors import DataError
from tennis_models.ratings.base import Checkpoint, Ratings
from tennis_models.ratings.walk import (
    RETIRED,
    WALKOVER,
    Schedule,
    by_side,
    compiled_pass,
    inlined,
    make_schedule,
    walk,
)

KNOWN_BEFOREHAND = ("age", "height", "rank", "points", "seed")

Checkpoints = Callable[[Ratings], Checkpoint]


class Past:
    """History, as seen from just before each of the wanted matches.

    *Records* (``each``, ``won``, ``lost``, ``played``) have a row for every match in ``history``
    and a column for each side. They include what happened in the match, so they are not features.
    ``total`` and ``recent`` turn a record into one, with a row for each match in ``wanted``.
    In doubles they tally the pair.
    """

    def __init__(
        self, matches: pd.DataFrame, rows: np.ndarray, checkpoints: Checkpoints | None = None
    ) -> None:
        self._matches, self._checkpoints = matches, checkpoints
        self.wanted = matches[rows]
        # A tally depends only on a side's own matches. If those are few, pass over the others.
        sides = _sides(matches)
        theirs = np.isin(sides, np.unique(sides[rows])).any(axis=1)
        keep = theirs if theirs.mean() < 0.5 else slice(None)
        self.history, self._keep = matches[keep], keep
        self._slot = np.where(rows[keep], np.cumsum(rows[keep]) - 1, -1)
        numbers, self._ids = pd.factorize(sides[keep].ravel())
        numbers = numbers.astype("int32").reshape(-1, 2)
        self.schedule = make_schedule(self.history)[0]._replace(players=numbers)
        self._ratings: dict[str, pd.DataFrame] = {}

        status, won = self.schedule.status[:, None], self.schedule.won
        self.played = self.both(np.where(status[:, 0] < WALKOVER, 1.0, np.nan))
        self.won = np.where(status <= RETIRED, np.column_stack([won, 1 - won]), np.nan)
        self.lost = 1 - self.won

    def each(self, field: str) -> np.ndarray:
        """Return the record ``player1_<field>``, ``player2_<field>``."""
        return by_side(self.history, field)

    def both(self, values: np.ndarray | pd.Series) -> np.ndarray:
        """Make a record in which the two sides share one value."""
        return np.repeat(np.asarray(values, "float32")[:, None], 2, axis=1)

    def now(self, record: np.ndarray) -> np.ndarray:
        """Return the wanted matches' own rows of a record that is known before play."""
        return record[self._slot >= 0]

    def known(self, field: str) -> np.ndarray:
        """Return a fact about the two players that is known before play, such as ``"rank"``."""
        if field not in KNOWN_BEFOREHAND:
            raise DataError(f"'{field}' is not known before the match. Use total() or recent().")
        return by_side(self.wanted, field)

    def total(
        self, record: np.ndarray, by: np.ndarray | None = None, half_life: float = np.inf
    ) -> np.ndarray:
        """Add up a record over each player's earlier matches, passing over missing values.

        With ``by``, a record of whole numbers, only matches that share this match's number count.
        A match that was ``half_life`` days ago counts half.
        """
        keys, count = self.schedule.players, len(self._ids)
        if by is not None:
            by = by.astype("int64") - int(by.min())
            keys, count = keys + by * count, count * (int(by.max()) + 1)
            if count > keys.size:  # too sparse to give every combination a place
                keys, distinct = pd.factorize(keys.ravel())
                count = len(distinct)
        keys = np.ascontiguousarray(keys, "int32").reshape(-1, 2)
        out = np.empty((len(self.wanted), 2), "float32")
        state = np.zeros((count, 2))
        _run_total(self.schedule, (keys, _floats(record), 1 / half_life, state, self._slot, out))
        return out

    def recent(self, record: np.ndarray, count: int = 1) -> np.ndarray:
        """Average a player's last ``count`` values of a record; missing if there are none."""
        out = np.empty((len(self.wanted), 2), "float32")
        ring, seen = np.zeros((len(self._ids), count)), np.zeros(len(self._ids), "int64")
        _run_recent(self.schedule, (_floats(record), ring, seen, self._slot, out))
        return out

    def rating(self, system: Ratings) -> pd.DataFrame:
        """Return a rating system's ``forecasts_`` for the wanted matches."""
        return self.rating_record(system)[self._slot >= 0]

    def rating_record(self, system: Ratings) -> pd.DataFrame:
        """Return a rating system's ``forecasts_`` for every match in ``history``."""
        name = repr(system)
        if name not in self._ratings:
            start = self._checkpoints(system) if self._checkpoints else None
            self._ratings[name] = copy(system).fit(self._matches, start).forecasts_[self._keep]
        return self._ratings[name]


def _sides(matches: pd.DataFrame) -> np.ndarray:
    """Return an id for each side: the player's, or in doubles one for the pair."""
    sides = np.column_stack([matches["player1_id"], matches["player2_id"]])
    if "partner1_id" in matches:
        partners = np.column_stack([matches["partner1_id"], matches["partner2_id"]])
        return pd.util.hash_array(sides) + pd.util.hash_array(partners)
    return sides


def _floats(record: np.ndarray) -> np.ndarray:
    return np.require(record, "float32", ["C", "W"])


@inlined
def _faded(state: np.ndarray, key: int, day: int, rate: float) -> float:
    """Return a total as it stands on ``day``. ``state`` holds it and the day of its last change."""
    if rate == 0 or state[key, 0] == 0:
        return state[key, 0]
    return state[key, 0] * np.exp2(-rate * (day - state[key, 1]))


@inlined
def _read_total(i: int, schedule: Schedule, work: tuple) -> None:
    keys, _, rate, state, slot, out = work
    if slot[i] >= 0:
        for side in range(2):
            out[slot[i], side] = _faded(state, keys[i, side], schedule.day[i], rate)


@inlined
def _write_total(i: int, schedule: Schedule, work: tuple) -> None:
    keys, record, rate, state, _, _ = work
    for side in range(2):
        if not np.isnan(record[i, side]):
            key = keys[i, side]
            state[key, 0] = _faded(state, key, schedule.day[i], rate) + record[i, side]
            state[key, 1] = schedule.day[i]


@compiled_pass
def _run_total(schedule: Schedule, work: tuple) -> None:
    walk(_read_total, _write_total, schedule, work)


@inlined
def _read_recent(i: int, schedule: Schedule, work: tuple) -> None:
    _, ring, seen, slot, out = work
    if slot[i] >= 0:
        for side in range(2):
            player = schedule.players[i, side]
            out[slot[i], side] = ring[player].sum() / min(seen[player], ring.shape[1])


@inlined
def _write_recent(i: int, schedule: Schedule, work: tuple) -> None:
    record, ring, seen, _, _ = work
    for side in range(2):
        if not np.isnan(record[i, side]):
            player = schedule.players[i, side]
            ring[player, seen[player] % ring.shape[1]] = record[i, side]
            seen[player] += 1


@compiled_pass
def _run_recent(schedule: Schedule, work: tuple) -> None:
    walk(_read_recent, _write_recent, schedule, work)
