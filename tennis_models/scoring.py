"""From the chance of winning a point on serve to the chance of a game, a set and a match.

Everything is exact under one assumption: A wins each point on A's serve with probability
``s_a``, B wins each point on B's serve with probability ``s_b``, and points are independent.
Probabilities may be numbers or arrays, which broadcast; a missing one gives NaN.
"""

from math import comb
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike


class SetRules(NamedTuple):
    """A tie-break to ``points`` is played when both players have ``at`` games."""

    at: float
    points: int


FINAL_SETS = {
    "tiebreak": SetRules(6, 7),
    "tiebreak10": SetRules(6, 10),
    "tiebreak12-12": SetRules(12, 7),
    "advantage": SetRules(np.inf, 7),
    "match-tiebreak": SetRules(0, 10),
}


def game(s: ArrayLike, no_ad: bool = False) -> np.ndarray:
    r"""Return the chance of holding serve.

    .. math:: h = s^4 (1 + 4q + 10q^2) + 20 s^3 q^3 d, \qquad q = 1 - s,

    where :math:`d = s^2 / (s^2 + q^2)` is the chance of winning from deuce. With ``no_ad``, as
    in tour doubles, one point settles deuce and :math:`d = s`.

    Examples
    --------
    >>> print(game([0.5, 0.6, 0.7]).round(3))
    [0.5   0.736 0.901]
    """
    s = _probability(s)
    q = 1 - s
    from_deuce = s if no_ad else s**2 / (s**2 + q**2)
    return s**4 * (1 + 4 * q + 10 * q**2) + 20 * (s * q) ** 3 * from_deuce


def tiebreak(s_a: ArrayLike, s_b: ArrayLike, points: int = 7) -> np.ndarray:
    """Return A's chance of a tie-break to ``points``, by two clear. Either may serve first."""
    a, b = _probability(s_a), _probability(s_b)
    tally = _tally(a, b, points - 1, points - 1)
    return sum(tally[points:]) + tally[points - 1] * _two_clear(a, b)


def tennis_set(
    s_a: ArrayLike, s_b: ArrayLike, rules: str = "tiebreak", no_ad: bool = False
) -> np.ndarray:
    """Return A's chance of a set under one of ``FINAL_SETS``. Either may serve first.

    Playing on after a set is decided cannot change its winner. So imagine that ten games are
    always played, five on each serve: A needs six of them, or five and the better of what follows.
    """
    at, points = _rules(rules)
    if at == 0:
        return tiebreak(s_a, s_b, points)
    a, b = game(s_a, no_ad), game(s_b, no_ad)
    tally = _tally(a, b, 5, 5)
    still_level = _split(a, b) ** (at - 5)
    from_five_all = (1 - still_level) * _two_clear(a, b) + still_level * tiebreak(s_a, s_b, points)
    return sum(tally[6:]) + tally[5] * from_five_all


def match_scores(
    s_a: ArrayLike,
    s_b: ArrayLike,
    best_of: int = 3,
    final_set: str = "tiebreak",
    no_ad: bool = False,
) -> dict[tuple[int, int], np.ndarray]:
    """Return the chance of each score in sets, keyed by (A's sets, B's sets), A's best first.

    Who serves first in a set depends on the set before, but does not change the chance of
    winning it, so sets are independent. Arguments are as for `match`.

    Examples
    --------
    >>> {sets: round(float(p), 3) for sets, p in match_scores(0.66, 0.62).items()}
    {(2, 0): 0.397, (2, 1): 0.294, (1, 2): 0.172, (0, 2): 0.137}
    """
    if best_of not in (1, 3, 5):
        raise ValueError(f"A match is the best of 1, 3 or 5 sets, not {best_of}.")
    need = int(best_of) // 2 + 1
    p = tennis_set(s_a, s_b, no_ad=no_ad)
    last = p if final_set == "tiebreak" else tennis_set(s_a, s_b, final_set, no_ad)

    def wins(p: np.ndarray, last: np.ndarray, lost: int) -> np.ndarray:
        before = comb(need - 1 + lost, lost) * p ** (need - 1) * (1 - p) ** lost
        return before * (last if lost == need - 1 else p)

    a_wins = {(need, lost): wins(p, last, lost) for lost in range(need)}
    return a_wins | {(lost, need): wins(1 - p, 1 - last, lost) for lost in reversed(range(need))}


def match(
    s_a: ArrayLike,
    s_b: ArrayLike,
    best_of: ArrayLike = 3,
    final_set: str = "tiebreak",
    no_ad: bool = False,
) -> np.ndarray:
    """Return A's chance of winning the match.

    Parameters
    ----------
    s_a, s_b
        Each player's chance of winning a point on their own serve.
    best_of
        1, 3 or 5 sets; may differ from match to match.
    final_set
        ``"tiebreak"`` (to 7 points at 6-6), ``"tiebreak10"`` (to 10 at 6-6), ``"tiebreak12-12"``
        (to 7 at 12-12), ``"advantage"`` (none) or ``"match-tiebreak"`` (to 10, in place of a set).
    no_ad
        One point settles deuce. Tour doubles has this and a match tie-break.

    Examples
    --------
    >>> print(match(0.66, 0.62, best_of=[3, 5]).round(3))
    [0.691 0.734]
    """
    a, b, lengths = np.broadcast_arrays(_probability(s_a), _probability(s_b), best_of)
    chance = np.empty(a.shape)
    for length in np.unique(lengths):
        these = lengths == length
        scores = match_scores(a[these], b[these], length, final_set, no_ad)
        chance[these] = sum(p for (won, lost), p in scores.items() if won > lost)
    return chance.clip(0, 1)[()]  # [()] turns an array of no dimensions into a number


def set_score(
    games: tuple[int, int],
    s_a: ArrayLike,
    s_b: ArrayLike,
    rules: str = "tiebreak",
    no_ad: bool = False,
) -> np.ndarray:
    """Return the chance that a set ends (A's games, B's games) when A serves first.

    A match tie-break counts as one game: (1, 0) or (0, 1).
    """
    at, points = _rules(rules)
    a, b = game(s_a, no_ad), game(s_b, no_ad)
    high, low = max(games), min(games)
    a_wins = games[0] > games[1]
    if high == 6 and 0 <= low <= 4 < at:
        before = 5 + low  # games before the last one, which the set's winner takes
        tally = _tally(a, b, (before + 1) // 2, before // 2)
        last = 1 - b if before % 2 else a
        return tally[5] * last if a_wins else tally[low] * (1 - last)
    if low == at and high == low + 1:
        last = tiebreak(s_a, s_b, points)
        finish = last if a_wins else 1 - last
    elif 5 <= low < at and high == low + 2:
        finish = a * (1 - b) if a_wins else (1 - a) * b
    else:
        raise ValueError(f"A set cannot end {games[0]}-{games[1]} under the rules {rules!r}.")
    return finish if at == 0 else _tally(a, b, 5, 5)[5] * _split(a, b) ** (low - 5) * finish


def serve_probabilities(
    p: ArrayLike,
    average: ArrayLike = 0.64,
    best_of: ArrayLike = 3,
    final_set: str = "tiebreak",
    no_ad: bool = False,
) -> tuple[np.ndarray, np.ndarray]:
    """Return the ``s_a`` and ``s_b`` with the given ``average`` at which `match` equals ``p``.

    Servers win about 0.64 of points in men's main draws and 0.57 in women's. The match
    probability rises with the gap between the two, so a root finder can search for the gap.

    Examples
    --------
    >>> print(np.round(serve_probabilities(0.691, average=0.64), 3))
    [0.66 0.62]
    """
    from scipy.optimize.elementwise import find_root  # slow to import
    from scipy.special import logit

    def excess(gap: np.ndarray, p: np.ndarray, average: np.ndarray, sets: np.ndarray) -> np.ndarray:
        """Compare on the logit scale, where the curve is nearly straight and few steps do."""
        chance = match(average + gap, average - gap, sets, final_set, no_ad)
        return logit(chance.clip(1e-12, 1 - 1e-12)) - logit(p.clip(1e-12, 1 - 1e-12))

    p, average = _probability(p), _probability(average)
    widest = np.minimum(average, 1 - average)
    close = {"xatol": 1e-10, "fatol": 1e-9}
    gap = find_root(excess, (-widest, widest), args=(p, average, best_of), tolerances=close).x
    return average + gap, average - gap


def _tally(a: np.ndarray, b: np.ndarray, a_serves: int, b_serves: int) -> list[np.ndarray]:
    """Return the chances that A wins 0, 1, 2, ... of so many points (or games) on each serve."""
    tally = [np.array(1.0)]
    for win, lose in [(a, 1 - a)] * a_serves + [(1 - b, b)] * b_serves:
        middle = [tally[k] * lose + tally[k - 1] * win for k in range(1, len(tally))]
        tally = [tally[0] * lose, *middle, tally[-1] * win]
    return tally


def _split(a: np.ndarray, b: np.ndarray) -> np.ndarray:
    """Return the chance that a pair of points (or games), one on each serve, is shared."""
    return a * b + (1 - a) * (1 - b)


def _two_clear(a: np.ndarray, b: np.ndarray) -> np.ndarray:
    """Return the chance that A is first to win both of a pair; a half if neither ever can."""
    both, neither = a * (1 - b), (1 - a) * b
    endless = both + neither == 0
    return (both + endless) / (both + neither + 2 * endless)


def _probability(value: ArrayLike) -> np.ndarray:
    value = np.asarray(value, dtype=float)
    wrong = value[(value < 0) | (value > 1)]
    if wrong.size:
        raise ValueError(f"A probability lies between 0 and 1 (write 64% as 0.64), not {wrong[0]}.")
    return value


def _rules(name: str) -> SetRules:
    if name not in FINAL_SETS:
        raise ValueError(f"Unknown set format {name!r}: choose from {', '.join(FINAL_SETS)}.")
    return FINAL_SETS[name]
