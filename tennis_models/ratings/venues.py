"""Who is playing at home. The files do not say where an event is held, so it is inferred."""

from typing import NamedTuple
from zlib import crc32

import numpy as np
import pandas as pd

from tennis_models.ratings.walk import Schedule, compiled_pass, inlined, walk

MOST_VOTES = 12  # few enough that an event which moves is soon followed
NO_HOST, NO_COUNTRY = -2, -1


class Hosts(NamedTuple):
    """For each venue, the country that leads the vote, and its lead."""

    country: np.ndarray
    votes: np.ndarray


def start_hosts(matches: pd.DataFrame) -> Hosts:
    """Return the vote before any match."""
    count = venue_numbers(matches)[1]
    return Hosts(np.full(count, NO_HOST), np.zeros(count, "int64"))


def at_home(matches: pd.DataFrame, schedule: Schedule, hosts: Hosts) -> np.ndarray:
    """Return [match, side]: 1 for a player from the host country, and otherwise 0.

    Organisers give most wild cards to their own players. The host is therefore the country that
    leads a running vote among the wild cards of earlier rounds and earlier years of the event.
    """
    country = np.column_stack([_country_numbers(matches[f"player{n}_country"]) for n in (1, 2)])
    out = np.zeros((len(matches), 2), "float32")
    _run(schedule, (venue_numbers(matches)[0], country, entered_as(matches, "WC"), *hosts, out))
    return out


def entered_as(matches: pd.DataFrame, code: str) -> np.ndarray:
    """Return [match, side]: did the player enter the draw this way, such as ``"WC"`` or ``"Q"``?"""
    return np.column_stack([matches[f"player{n}_entry"] == code for n in (1, 2)])


def venue_numbers(matches: pd.DataFrame) -> tuple[np.ndarray, int]:
    """Number events by name, so that every year of one shares a number; 0 is "no name"."""
    names = matches["tourney_name"].astype("category").array
    numbers, distinct = pd.factorize(names.categories.astype("str").str.lower())
    return np.append(numbers + 1, 0)[names.codes], len(distinct) + 1


def _country_numbers(countries: pd.Series) -> np.ndarray:
    """Turn each country into a number that depends on its name alone."""
    names = countries.astype("category").array
    numbers = [crc32(str(name).encode()) // 2 for name in names.categories]
    return np.array([*numbers, NO_COUNTRY], "int32")[names.codes]


@inlined
def _read(i: int, schedule: Schedule, work: tuple) -> None:
    venue, country, _, host, _, out = work
    for side in range(2):
        out[i, side] = country[i, side] == host[venue[i]]


@inlined
def _write(i: int, schedule: Schedule, work: tuple) -> None:
    venue, country, wild, host, votes, _ = work
    place = venue[i]
    if wild[i, 0] and wild[i, 1] and country[i, 0] != country[i, 1]:
        return  # their votes cancel
    for side in range(2):
        if place and wild[i, side] and country[i, side] != NO_COUNTRY:
            if votes[place] == 0:
                host[place] = country[i, side]
            vote = 1 if host[place] == country[i, side] else -1
            votes[place] = min(votes[place] + vote, MOST_VOTES)


@compiled_pass
def _run(schedule: Schedule, work: tuple) -> None:
    walk(_read, _write, schedule, work)
