"""Compare players' names, and find the player whom a user means."""

import re
from difflib import get_close_matches

import pandas as pd
from anyascii import anyascii

from tennis_models.data.schema import seats
from tennis_models.errors import DataError

# Accented Latin letters and typographic punctuation. Other scripts are left as they are.
DECORATED = re.compile("[\x80-\u036f\u1e00-\u206f]+")


def fold(name: str) -> str:
    """Reduce a name to lower-case words without accents or punctuation.

    Examples
    --------
    >>> fold("  Zoë O'Hara-Lind ")
    'zoe ohara lind'
    """
    plain = DECORATED.sub(lambda found: anyascii(found[0]), name).casefold()
    return " ".join(re.sub(r"['`]", "", re.sub(r"[-.,_\0]", " ", plain)).split())


def list_players(matches: pd.DataFrame) -> pd.DataFrame:
    """Return each player's ``name`` and ``last_match``, indexed by id."""
    latest = [
        matches[[f"{role}_id", f"{role}_name", "date"]]
        .drop_duplicates(f"{role}_id", keep="last")
        .set_axis(["id", "name", "last_match"], axis=1)
        .astype({"name": "str"})
        for role in seats(matches)
    ]
    players = pd.concat(latest).sort_values("last_match", kind="stable")
    return players.drop_duplicates("id", keep="last").set_index("id").sort_index()


def find_player(players: pd.DataFrame, query: str | int) -> int:
    """Return the id of the one player in :func:`list_players`' table whom ``query`` means.

    A query is an id, a full name in any order, or part of one (``"Lind"``, ``"Z. Lind"``). When
    it fits several players and just one of them played in the data's last two years, it means that
    one. Anything else is an error with suggestions: a player is never made up.
    """
    if str(query).isdecimal() and int(query) in players.index:
        return int(query)
    words = fold(str(query)).split()
    names = players["name"].fillna("")
    if "folded" not in players:  # kept on the table, since a draw asks a hundred times
        players["folded"] = [fold(name) for name in names]
    longest = max(words, key=len, default="?")
    near = players["folded"][players["folded"].str.contains(longest, regex=False)].str.split()
    found = [id_ for id_, name in near.items() if sorted(name) == sorted(words)]
    found = found or [id_ for id_, name in near.items() if _is_part(words, name)]

    candidates = players.loc[found].sort_values("last_match", ascending=False)
    recent = candidates["last_match"] > players["last_match"].max() - pd.DateOffset(years=2)
    if len(candidates) == 1 or recent.sum() == 1:
        return int(candidates.index[0])
    if found:
        listed = "; ".join(
            f"{row.name} (id {row.Index}, last played {row.last_match:%Y})"
            for row in candidates.head(6).itertuples()
        )
        raise DataError(
            f"{query!r} fits {len(found)} players: {listed}. Give a full name or an id."
        )
    raise DataError(f"No player is called {query!r}.{_suggestions(players, words)}")


def _is_part(words: list[str], name: list[str]) -> bool:
    """Is each word one of the name's words, or the initial of another?"""
    rest = list(name)
    for word in sorted(words, key=len, reverse=True):
        fits = [w for w in rest if w == word or (len(word) == 1 and w[0] == word)]
        if not fits:
            return False
        rest.remove(fits[0])
    return max(map(len, words), default=0) > 1


def _suggestions(players: pd.DataFrame, words: list[str]) -> str:
    # Match as many trailing words as were typed, so that a surname is compared with surnames.
    ordered = players.sort_values("last_match")
    endings = {
        " ".join(folded.split()[-len(words) :]): name
        for folded, name in zip(ordered["folded"], ordered["name"], strict=True)
    }
    close = get_close_matches(" ".join(words)[:100], endings, n=4, cutoff=0.7)
    return f" Did you mean {' or '.join(endings[c] for c in close)}?" if close else ""
