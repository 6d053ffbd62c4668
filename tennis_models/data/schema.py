"""The match table: its columns, their types, and the order of its rows and sides."""

import warnings
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np
import pandas as pd
from pandas.api.types import union_categoricals

from tennis_models.errors import DataError

QUALIFYING = ["Q1", "Q2", "Q3", "Q4", "Q5"]
ROUNDS = [*QUALIFYING, "ER", "RR", "R128", "R64", "R32", "R16", "QF", "SF", "BR", "F"]
SEATS = ["player1", "player2", "partner1", "partner2"]
LEVELS = ["main", "qualifying", "challenger", "itf"]
SURFACES = ["hard", "clay", "grass", "carpet"]
STATUSES = ["completed", "retired", "default", "unfinished", "walkover", "fixture"]
STATISTICS = [
    "ace",
    "df",
    "svpt",
    "first_in",
    "first_won",
    "second_won",
    "serve_games",
    "bp_saved",
    "bp_faced",
]

# How people write rounds and surfaces, in lower case.
ROUND_NAMES = {name.lower(): name for name in ROUNDS} | {
    **dict.fromkeys(["final", "finals", "the final"], "F"),
    **{f"semi{gap}final{s}": "SF" for gap in ("", "-", " ") for s in ("", "s")},
    **{f"quarter{gap}final{s}": "QF" for gap in ("", "-", " ") for s in ("", "s")},
    **{f"round of {n}": f"R{n}" for n in (16, 32, 64, 128)},
    **dict.fromkeys(["round robin", "group"], "RR"),
}
SURFACE_NAMES = {
    spelling.format(surface): surface
    for surface in SURFACES
    for spelling in ("{}", "{} court", "{}court", "indoor {}", "outdoor {}", "artificial {}")
}

MATCH_TYPES = {
    "tour": "category",
    "season": "int16",
    "tourney_id": "category",
    "tourney_name": "category",
    "tourney_date": "datetime64[s]",
    "date": "datetime64[s]",
    "known_by": "datetime64[s]",
    "level": pd.CategoricalDtype(LEVELS),
    "tourney_level": "category",
    "special": "bool",
    "draw_size": "float32",
    "surface": pd.CategoricalDtype(SURFACES),
    "best_of": "int8",
    "round": pd.CategoricalDtype(ROUNDS, ordered=True),
    "match_num": "int32",
    "status": pd.CategoricalDtype(STATUSES),
    "score": "category",
    "minutes": "float32",
}
PERSON_TYPES = {
    "id": "int64",
    "name": "category",
    "hand": pd.CategoricalDtype(["R", "L"]),
    "country": "category",
    **dict.fromkeys(["height", "age", "rank", "points"], "float32"),
}
SIDE_TYPES = {
    **PERSON_TYPES,
    "entry": "category",
    **dict.fromkeys(["seed", "games", "sets", *STATISTICS], "float32"),
}

Columns = dict[str, pd.Series]
Day: TypeAlias = str | pd.Timestamp


@dataclass(frozen=True)
class Reading:
    """A table, with an account of what went into it.

    Attributes
    ----------
    table
        The rows that were kept.
    left_out
        ``file``, ``row`` and ``reason`` for each row that was not.
    files
        ``file`` and ``rows`` for each file that was read.
    blanked
        ``file``, ``row`` and ``reason`` for each unreadable or impossible value in a kept row.
    """

    table: pd.DataFrame
    left_out: pd.DataFrame
    files: pd.DataFrame
    blanked: pd.DataFrame

    def usable(self, source: Path, kind: str) -> pd.DataFrame:
        """Return the table, warning of any garbled rows. An empty one is an error."""
        garbled = self.left_out[self.left_out["reason"].str.startswith("garbled")]
        notes = [f"{file}, row {row}: {reason}" for file, row, reason in garbled.head(3).to_numpy()]
        if self.table.empty:
            causes = notes or list(self.left_out["reason"].unique()) or ["the files have no rows"]
            raise DataError(f"{source} holds no usable {kind} ({'; '.join(causes)}).")
        if notes:
            warnings.warn(
                f"{len(garbled):,} garbled rows were left out. {'. '.join(notes)}. "
                "`tennis-models check` lists them.",
                stacklevel=3,
            )
        return self.table


def arrange(columns: Columns, keep: np.ndarray) -> pd.DataFrame:
    """Turn ``winner_*`` and ``loser_*`` columns into the match table, using up ``columns``.

    Rows go in playing order. Sides come from a coin that depends on who played and when, so it
    falls the same way whoever won. Columns that are not given are missing throughout.
    """
    count = len(keep)
    winner, loser = columns["winner_id"].to_numpy(), columns["loser_id"].to_numpy()
    low, high = np.minimum(winner, loser), np.maximum(winner, loser)
    day, start = (columns[c].to_numpy("M8[D]").astype(int) for c in ("date", "tourney_date"))
    stage = round_numbers(columns["round"])
    order = np.lexsort((high, low, stage, start, day))
    order = order[keep[order]]
    coin = pd.util.hash_array(pd.util.hash_array(low + start) + high.astype("uint64")) % 2 == 0
    winner_first = ((winner == low) == coin)[order]

    def take(dtype: Any, *names: str) -> Any:
        """Remove columns from the input, and return them end to end with the given type."""
        parts = [columns.pop(n, pd.Series(np.full(count, np.nan, "float32"))) for n in names]
        if isinstance(dtype, pd.CategoricalDtype) or dtype == "category":
            joined = union_categoricals([_as_category(p) for p in parts], sort_categories=True)
            return joined if isinstance(dtype, str) else _recode(joined, dtype)
        return np.concatenate([part.to_numpy(dtype) for part in parts])

    table = {name: take(dtype, name)[order] for name, dtype in MATCH_TYPES.items()}
    table["won"] = winner_first.astype("float32")
    roles = [("player", "", SIDE_TYPES)]
    if "winner_partner_id" in columns:
        roles.append(("partner", "partner_", PERSON_TYPES))
    for role, prefix, types in roles:
        for name, dtype in types.items():
            both = take(dtype, f"winner_{prefix}{name}", f"loser_{prefix}{name}")
            table[f"{role}1_{name}"] = both[order + count * ~winner_first]
            table[f"{role}2_{name}"] = both[order + count * winner_first]
    return pd.DataFrame(table, copy=False)


def seats(matches: pd.DataFrame) -> list[str]:
    """Return the prefixes of the columns that describe a person: two, or in doubles four."""
    return [seat for seat in SEATS if f"{seat}_id" in matches]


def round_numbers(rounds: pd.Series) -> np.ndarray:
    """Return each round's place in ``ROUNDS``, or -1 if it has none."""
    return _recode(_as_category(rounds), MATCH_TYPES["round"]).codes


def _as_category(values: pd.Series) -> pd.Categorical:
    category = values.astype("category").array.as_unordered()
    return category.rename_categories(category.categories.astype("str"))


def _recode(values: pd.Categorical, dtype: Any) -> pd.Categorical:
    """Give values a fixed set of categories. Any other value, such as hand U, becomes missing."""
    return values.set_categories(dtype.categories, ordered=dtype.ordered)


def is_played(matches: pd.DataFrame) -> pd.Series:
    """Mark the matches in which a ball was struck: not walkovers, and not fixtures."""
    return ~matches["status"].isin(["walkover", "fixture"])
