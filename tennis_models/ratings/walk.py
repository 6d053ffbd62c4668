"""The one pass through history: every match is read before its result is written."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from numba import njit

from tennis_models.data.schema import STATUSES, round_numbers, seats
from tennis_models.errors import DataError

COMPLETED, RETIRED, DEFAULT, UNFINISHED, WALKOVER, FIXTURE = range(len(STATUSES))

# A pass allocates nothing, so it is compiled without reference counting, which would otherwise
# take most of its time. Its steps are inlined into it.
compiled_pass = njit(cache=True, error_model="numpy", _nrt=False)  # type: ignore[call-overload]
inlined = njit(inline="always")


class Schedule(NamedTuple):
    """A match table as plain arrays, with players numbered from zero."""

    players: np.ndarray  # [match, seat]: player 1, player 2, then in doubles their partners
    day: np.ndarray  # days since 1970
    surface: np.ndarray  # place in SURFACES, or -1 if unknown
    best_of: np.ndarray
    status: np.ndarray  # place in STATUSES
    won: np.ndarray  # 1 if player 1 won
    starts: np.ndarray  # the first row of each round, then the number of rows


def make_schedule(
    matches: pd.DataFrame, known: pd.Index | None = None
) -> tuple[Schedule, pd.Index]:
    """Return the schedule, and the id that each player number stands for.

    Players are numbered as they first appear, after any who are already ``known``.
    """
    seated = np.column_stack([matches[f"{seat}_id"].to_numpy() for seat in seats(matches)])
    numbers, ids = pd.factorize(seated.ravel() if known is None else np.append(known, seated))

    day, start = (
        matches[c].to_numpy("M8[s]").view("i8") // 86400 for c in ("date", "tourney_date")
    )
    advance = np.diff((day * 100_000 + start) * 100 + round_numbers(matches["round"]))
    if (advance < 0).any():
        raise DataError(
            "The matches are not in playing order. Sort them by date, tourney_date and round."
        )
    schedule = Schedule(
        players=numbers[-seated.size :].astype("int32").reshape(seated.shape),
        day=day,
        surface=np.array(matches["surface"].array.codes),
        best_of=matches["best_of"].to_numpy("int8", copy=True),
        status=np.array(matches["status"].array.codes),
        won=matches["won"].to_numpy("float32", copy=True),
        starts=np.concatenate([[0], np.flatnonzero(advance) + 1, [len(matches)]]),
    )
    return schedule, pd.Index(ids)


def by_side(matches: pd.DataFrame, field: str, role: str = "player") -> np.ndarray:
    """Return ``player1_<field>`` and ``player2_<field>`` as an array of [match, side]."""
    return np.column_stack([matches[f"{role}{n}_{field}"].to_numpy("float32") for n in (1, 2)])


@inlined
def walk(read: Callable, write: Callable, schedule: Schedule, work: Any) -> None:
    """Call ``read(i, schedule, work)`` and then ``write(i, schedule, work)`` for each match.

    ``read`` reports what is known before match ``i``, and ``write`` learns from its result. All
    of a round is read before any of it is written, because the files do not say in which order a
    round robin, or a day at a club, was played. A fixture is read and never written.
    """
    for block in range(len(schedule.starts) - 1):
        first, last = schedule.starts[block], schedule.starts[block + 1]
        for i in range(first, last):
            read(i, schedule, work)
        for i in range(first, last):
            if schedule.status[i] != FIXTURE:
                write(i, schedule, work)


@inlined
def sigmoid(z: float) -> float:
    """Return :math:`1 / (1 + e^{-z})`."""
    return 1.0 / (1.0 + np.exp(-z))
