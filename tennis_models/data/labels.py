"""Which players a label, such as ``Del Monte J.P.`` or ``JP.DEL MONTE``, could stand for."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

import pandas as pd

from tennis_models.data.names import fold

NAME, SURNAME = 4, 2  # the evidence in a whole label that fits, and in its surname alone
PARTICLES = {"al", "da", "de", "del", "der", "di", "el", "jr", "la", "dela", "van", "vander", "von"}
MOST_WORDS = 8


def fit_labels(labels: Iterable[str], names: Iterable[str]) -> pd.DataFrame:
    """Return each ``label`` and ``player``, by position, that share a surname, with their ``fit``.

    Nothing says which words of a name are the surname, so any run of words may be, written with
    or without its spaces. That covers two-word and hyphenated surnames, particles, apostrophes
    and names with the family name first. The fit is ``NAME`` if the initials agree too.

    Examples
    --------
    >>> players = ["Juan Pablo Delmonte", "Ana Del Monte Ruiz", "Jan de Wit"]
    >>> fit_labels(["Del Monte J.P."], players).to_numpy().tolist()
    [[0, 0, 4], [0, 1, 2]]
    """
    bearers = defaultdict(list)
    for player, name in enumerate(names):
        for surname, given in _readings(name):
            bearers[surname].append((player, given))

    fits: dict[tuple[int, int], int] = {}
    for label, written in enumerate(labels):
        for surname, rest in _readings(written):
            for player, given in bearers.get(surname, ()):
                fit = NAME if _abbreviates(rest, given) else SURNAME
                fits[label, player] = max(fit, fits.get((label, player), 0))
    rows = [(*pair, fit) for pair, fit in sorted(fits.items())]
    return pd.DataFrame(rows, columns=["label", "player", "fit"], dtype="int64")


def _readings(name: str) -> Iterator[tuple[str, list[str]]]:
    """Yield each run of words that could be the surname, closed up, with the other words."""
    words = fold(name).split()[:MOST_WORDS]
    for start in range(len(words)):
        for end in range(start + 1, len(words) + 1):
            surname = "".join(words[start:end])
            if len(surname) > end - start and surname not in PARTICLES:  # more than initials
                yield surname, words[:start] + words[end:]


def _abbreviates(rest: list[str], given: list[str]) -> bool:
    """Does a word of ``rest`` begin one of the ``given`` names, or spell their initials?"""
    initials = "".join(word[0] for word in given)
    return any(
        word == initials or any(name.startswith(word) for name in given)
        for word in rest
        if word not in PARTICLES or word == rest[-1]
    )
