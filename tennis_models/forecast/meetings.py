"""Is this the same match? Two players may meet again within days, and fixtures get moved."""

from collections import defaultdict
from typing import Any

import numpy as np
import pandas as pd

from tennis_models.data.names import fold
from tennis_models.data.schema import QUALIFYING

MOVED_DAYS = 3  # how far rain or a clash may move a match
RESULT = ["tour", "tourney_name", "tourney_level", "round", "date", "tourney_date", "known_by"]
POSSIBLE = {"fixture": int, "result": int, "close": bool}


def sides(table: pd.DataFrame, side: int) -> list[frozenset[int]]:
    """Return the id, or in doubles the two ids, of one side of each match."""
    roles = [role for role in ("player", "partner") if f"{role}{side}_id" in table]
    ids = [table[f"{role}{side}_id"].tolist() for role in roles]
    return [frozenset(people) - {pd.NA} for people in zip(*ids, strict=True)]


def same_way_round(one: pd.DataFrame, other: pd.DataFrame) -> np.ndarray:
    """Mark the rows in which two tables of the same matches name the same side first."""
    return np.array([a == b for a, b in zip(sides(one, 1), sides(other, 1), strict=True)], bool)


def pairings(table: pd.DataFrame) -> list[frozenset[frozenset[int]]]:
    """Return who meets whom in each match, in a form that ignores who is named first."""
    return [frozenset(both) for both in zip(sides(table, 1), sides(table, 2), strict=True)]


def find_repeats(fixtures: pd.DataFrame, frozen: pd.DataFrame, own: bool) -> pd.DataFrame:
    """Return, for the fixtures that are not new, the ``id`` in ``frozen`` or the earlier ``row``.

    The same players on the same day are the same match, unless the rounds differ. So is a
    forecast up to three days away in no other event or round, as the match may have been moved.
    That does not hold if the forecast is another fixture's or, at a club, has its result.
    """
    earlier = defaultdict(list)
    details = ["date", "round", "event"]
    entries = frozen[[*details, "status"]].itertuples()
    for pairing, entry in zip(pairings(frozen), entries, strict=True):
        earlier[pairing].append(entry)
    listed: dict[tuple, list] = defaultdict(list)
    repeats = {}
    for pairing, fixture in zip(pairings(fixtures), fixtures[details].itertuples(), strict=True):
        same_day = listed[pairing, fixture.date]
        if twins := [other for other in same_day if not _differ(other.round, fixture.round)]:
            repeats[fixture.Index] = (None, twins[0].Index)
        else:
            same_day.append(fixture)

    for (pairing, date), same_day in listed.items():
        for fixture in same_day:
            fits = [entry for entry in earlier[pairing] if not _differ(entry.round, fixture.round)]
            moved = [
                entry
                for entry in fits
                if abs((entry.date - date).days) <= MOVED_DAYS
                and not _differ(entry.event, fixture.event)
                and (pairing, entry.date) not in listed
                and not (own and pd.notna(entry.status))
            ]
            if same := [entry for entry in fits if entry.date == date] or moved:
                repeats[fixture.Index] = (same[0].Index, None)
    return pd.DataFrame.from_dict(repeats, "index", columns=["id", "row"]).astype("Int64")


def _differ(one: object, other: object) -> bool:
    """Are both stated, and not the same?"""
    return (
        isinstance(one, str)
        and isinstance(other, str)
        and one != other
        and fold(one) != fold(other)
    )


def possible_results(fixtures: pd.DataFrame, matches: pd.DataFrame) -> pd.DataFrame:
    """Pair each ``fixture`` with each ``result`` that could be its own, by index label.

    They must have the same players, and agree on the round and the event where both name one
    that the data knows. The tour files give no day of play, so there the fixture's date must fall
    within the event, and no more than four days after the round's usual day. A results file has
    true dates: the match must have been played on the fixture's day or up to three days later.
    ``close`` marks the pairs whose dates agree best.
    """
    month = pd.Timedelta(days=30)
    span = [fixtures["date"].min() - month, fixtures["date"].max() + month]
    results = matches.iloc[slice(*matches["date"].searchsorted(span))]
    places = defaultdict(list)
    for place, pairing in enumerate(pairings(results)):
        places[pairing].append(place)
    met = [(n, place) for n, pairing in enumerate(pairings(fixtures)) for place in places[pairing]]
    asked, held = np.array(met, int).reshape(-1, 2).T
    fixture = fixtures[["date", "round", "event"]].iloc[asked].itertuples()
    result = results[RESULT].iloc[held].itertuples()
    events = {fold(name) for name in matches["tourney_name"].cat.categories.tolist()}
    fits = [
        (f.Index, r.Index, _is_close(f, r))
        for f, r in zip(fixture, result, strict=True)
        if _in_time(f, r) and not _named_otherwise(f, r, events)
    ]
    return pd.DataFrame(fits, columns=list(POSSIBLE)).astype(POSSIBLE)


def _in_time(fixture: Any, result: Any) -> bool:
    late = (fixture.date - result.date).days
    if result.tour == "own":
        return -MOVED_DAYS <= late <= 0
    if result.round in QUALIFYING:  # held before the event's first day; at a Slam, a week before
        return (-7 if result.tourney_level == "G" else -3) <= late <= 2
    began = (fixture.date - result.tourney_date).days >= -1  # some events start on the Sunday
    days_left = (result.known_by - fixture.date).days
    return began and late <= 4 and days_left >= (0 if result.round == "F" else 1)


def _is_close(fixture: Any, result: Any) -> bool:
    early = (result.date - fixture.date).days
    return result.round in QUALIFYING or early <= (0 if result.tour == "own" else MOVED_DAYS)


def _named_otherwise(fixture: Any, result: Any, events: set[str]) -> bool:
    # A results file that gives no round or event is read as "RR" and "results".
    own = result.tour == "own"
    stage = None if own and result.round == "RR" else result.round
    event = None if own and result.tourney_name == "results" else result.tourney_name
    other_event = _differ(fixture.event, event) and fold(fixture.event) in events
    return other_event or _differ(fixture.round, stage)


def sure_results(possible: pd.DataFrame) -> pd.Series:
    """Return the result of each fixture that has just one, which fits no other fixture as well."""
    close = possible[possible["close"]]
    taken = possible["fixture"].isin(close["fixture"]) | possible["result"].isin(close["result"])
    best = pd.concat([close, possible[~taken]])
    doubtful = best.duplicated("fixture", keep=False) | best.duplicated("result", keep=False)
    return best[~doubtful].set_index("fixture")["result"]
