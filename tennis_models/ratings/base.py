"""What the three rating systems have in common."""

from copy import copy
from typing import Any, NamedTuple, Self

import numpy as np
import pandas as pd

from tennis_models.data.names import find_player, list_players
from tennis_models.data.schema import MATCH_TYPES, SEATS, SURFACES, Day, is_played, seats
from tennis_models.errors import DataError
from tennis_models.ratings.walk import Schedule, make_schedule

START = 1500.0
POINTS_PER_LOGIT = 400 / np.log(10)  # 400 rating points are odds of ten to one
ACTIVE_DAYS = 365

Player = str | int


class Checkpoint(NamedTuple):
    """All that a rating system has worked out from the first rows of a table."""

    ids: pd.Index
    state: Any
    forecasts: pd.DataFrame
    last_day: pd.Timestamp
    events: pd.Index  # the categories of ``tourney_name``, by which venues are numbered

    def rest_of(self, matches: pd.DataFrame) -> pd.DataFrame:
        """Return the rows that come after the checkpoint."""
        done = matches["date"].searchsorted(self.last_day, side="right")
        same_events = _events(matches)[: len(self.events)].equals(self.events)
        if not (same_events and done == len(self.forecasts) < len(matches)):
            raise DataError("The table is not the checkpoint's with later days added.")
        return matches.iloc[done:]


class Ratings:
    """A rating system. A subclass supplies a starting state and a pass that updates it.

    Attributes
    ----------
    forecasts_
        One row for each match: ``p1_win``, and the players' ratings just before it.
    """

    rates_doubles = False

    def _start(self, matches: pd.DataFrame, players: int) -> Any:
        """Return the state before any match."""
        raise NotImplementedError

    def _walk(self, matches: pd.DataFrame, schedule: Schedule, state: Any) -> dict[str, np.ndarray]:
        """Walk through the matches, updating ``state``; return the columns of ``forecasts_``."""
        raise NotImplementedError

    def fit(self, matches: pd.DataFrame, checkpoint: Checkpoint | None = None) -> Self:
        """Rate the players of a match table, forecasting each match from those before it.

        A :meth:`checkpoint` saves walking the table's first days again. The result is the same.
        """
        if matches.empty:
            raise DataError("There are no matches to rate.")
        if "partner1_id" in matches and not self.rates_doubles:
            raise DataError(f"{type(self).__name__} rates singles only. Elo rates doubles.")
        rest = checkpoint.rest_of(matches) if checkpoint else matches
        schedule, self.ids_ = make_schedule(rest, checkpoint.ids if checkpoint else None)
        self.matches_, self.state_ = matches, self._start(matches, len(self.ids_))
        if checkpoint:
            _restore(self.state_, checkpoint.state)
        forecasts = pd.DataFrame(self._walk(rest, schedule, self.state_), rest.index, copy=False)
        if checkpoint:
            forecasts = pd.concat([checkpoint.forecasts, forecasts]).set_axis(matches.index)
        self.forecasts_ = forecasts
        self._players: pd.DataFrame | None = None
        return self

    def checkpoint(self) -> Checkpoint:
        """Return what :meth:`fit` needs to carry on, in the same table with later days added."""
        last_day, events = self.matches_["date"].iloc[-1], _events(self.matches_)
        return Checkpoint(self.ids_, self.state_, self.forecasts_, last_day, events)

    @property
    def players_(self) -> pd.DataFrame:
        """Each player's name and last match, by id."""
        if self._players is None:
            self._players = list_players(self.matches_)
        return self._players

    def history(self, player: Player) -> pd.DataFrame:
        """Return a player's matches, with the ratings and the chance of winning before each."""
        who, parts = find_player(self.players_, player), []
        for seat in seats(self.matches_):
            rows = (self.matches_[f"{seat}_id"] == who).to_numpy()
            matches, before = self.matches_[rows], self.forecasts_[rows]
            first = seat.endswith("1")
            part = matches[["date", "tourney_name", "round", "surface", "status"]].assign(
                opponent=matches["player2_name" if first else "player1_name"].astype("str"),
                won=matches["won"] if first else 1 - matches["won"],
                p_win=before["p1_win"] if first else 1 - before["p1_win"],
                row=np.flatnonzero(rows),
            )
            parts.append(pd.concat([part, _of_seat(before, seat)], axis=1))
        return pd.concat(parts).sort_values("row").drop(columns="row")

    def leaderboard(self, as_of: Day | None = None, surface: str | None = None) -> pd.DataFrame:
        """Rank the players who played in the year up to ``as_of`` (by default, the data's end).

        Later matches play no part. With a ``surface``, the order is by ``surface_rating``.
        """
        last_played = self.matches_["date"][is_played(self.matches_)].max()
        day = last_played if as_of is None else _day(as_of)
        if day < self.matches_["date"].iloc[-1]:
            if day < self.matches_["date"].iloc[0]:
                raise DataError(f"The data starts on {self.matches_['date'].iloc[0]:%Y-%m-%d}.")
            return self._until(day)._board(day, surface)
        return self._board(last_played, surface)

    def probability(
        self,
        a: Player | tuple[Player, Player],
        b: Player | tuple[Player, Player],
        surface: str | None = None,
        best_of: int = 3,
    ) -> float:
        """Return the chance that ``a`` beats ``b`` at a neutral venue when the data ends.

        Players are names or ids. In doubles, ``a`` and ``b`` are pairs of them.
        """
        sides = [side if isinstance(side, tuple | list) else (side,) for side in (a, b)]
        if {len(side) for side in sides} != {len(seats(self.matches_)) // 2}:
            raise DataError("Give two players for singles ratings, or two pairs for doubles.")
        ids = [find_player(self.players_, p) for pair in zip(*sides, strict=True) for p in pair]
        if len(set(ids)) < len(ids):
            raise DataError("The same player is named twice.")
        if best_of not in (1, 3, 5):
            raise DataError(f"best_of must be 1, 3 or 5, not {best_of!r}.")
        last_day = self.matches_["date"].iloc[-1]
        return float(self._read(np.array([ids]), last_day, surface, best_of)["p1_win"].iloc[0])

    def _until(self, day: pd.Timestamp) -> Self:
        rows = self.matches_["date"].searchsorted(day, side="right")
        return copy(self).fit(self.matches_.iloc[:rows])

    def _board(self, day: pd.Timestamp, surface: str | None) -> pd.DataFrame:
        recent = self.matches_[self.matches_["date"] > day - pd.Timedelta(days=ACTIVE_DAYS)]
        recent = recent[is_played(recent)]
        if recent.empty:
            raise DataError(f"Nobody played in the year up to {day:%Y-%m-%d}.")
        board = list_players(recent)
        appearances = pd.concat([recent[f"{seat}_id"] for seat in seats(self.matches_)])
        board["matches_in_year"] = appearances.value_counts()
        ids = np.repeat(board.index.to_numpy()[:, None], len(seats(self.matches_)), axis=1)
        ratings = _of_seat(self._read(ids, day, surface, 3), "player1").set_axis(board.index)
        of_a_match = ["home", "serve_win", *(["surface_rating"] if surface is None else [])]
        ratings = ratings.drop(columns=of_a_match, errors="ignore")
        order = "rating" if surface is None else "surface_rating"
        board = board.join(ratings).sort_values(order, ascending=False, kind="stable").reset_index()
        return board.set_axis(pd.RangeIndex(1, len(board) + 1, name="position"))

    def _read(
        self, ids: np.ndarray, day: pd.Timestamp, surface: str | None, best_of: int
    ) -> pd.DataFrame:
        """Forecast fixtures between the players in each row of ``ids``, by the same pass."""
        if surface is not None and surface.lower() not in SURFACES:
            raise DataError(f"The surface must be one of {', '.join(SURFACES)}, not {surface!r}.")
        known: dict[str, Any] = {
            f"{seat}_id": ids[:, n] for n, seat in enumerate(seats(self.matches_))
        }
        known |= {"date": day, "tourney_date": day, "round": "F", "best_of": best_of}
        known |= {"surface": surface and surface.lower(), "level": "main", "status": "fixture"}
        fixtures = self.matches_.iloc[:0].reindex(range(len(ids))).assign(**known)
        fixtures = fixtures.astype({c: MATCH_TYPES[c] for c in known if c in MATCH_TYPES})
        schedule, _ = make_schedule(fixtures, self.ids_)
        return pd.DataFrame(self._walk(fixtures, schedule, self.state_))


def seat_columns(values: np.ndarray, fields: list[str]) -> dict[str, np.ndarray]:
    """Name the parts of an array of [match, seat, field]."""
    return {
        f"{seat}_{field}": values[:, s, f]
        for f, field in enumerate(fields)
        for s, seat in enumerate(SEATS[: values.shape[1]])
    }


def _events(matches: pd.DataFrame) -> pd.Index:
    return matches["tourney_name"].astype("category").cat.categories


def _restore(state: Any, saved: Any) -> None:
    """Copy a saved state into a new one, whose arrays may have rows for more players and venues."""
    if isinstance(state, np.ndarray):
        state[: len(saved)] = saved
    else:
        for part, saved_part in zip(state, saved, strict=True):
            _restore(part, saved_part)


def _of_seat(table: pd.DataFrame, seat: str) -> pd.DataFrame:
    return table.filter(regex=f"^{seat}_").rename(columns=lambda c: c.removeprefix(f"{seat}_"))


def _day(value: Day) -> pd.Timestamp:
    try:
        return pd.to_datetime(value, format="ISO8601")
    except ValueError:
        raise DataError(f"{value!r} is not a date. Write it as 2024-03-31.") from None
