import random
from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tennis_models import scoring

chances = st.floats(0.05, 0.95)
formats = st.sampled_from(list(scoring.FINAL_SETS))
# The umpire's own copy of the rules: games at which the final set has a tie-break, and its length.
RULEBOOK = {
    "tiebreak": (6, 7),
    "tiebreak10": (6, 10),
    "tiebreak12-12": (12, 7),
    "advantage": (None, None),
    "match-tiebreak": (0, 10),
}


def umpire(rng, serve, best_of, final_set, no_ad, server):
    """Play a match a point at a time, sharing no code with the package."""
    sets = []
    while max(sum(a > b for a, b in sets), sum(a < b for a, b in sets)) <= best_of // 2:
        at, length = RULEBOOK[final_set] if len(sets) == best_of - 1 else (6, 7)
        games, tiebreak = [0, 0], False
        while not tiebreak and (max(games) < 6 or abs(games[0] - games[1]) < 2):
            tiebreak = games == [at, at]
            points, serving = [0, 0], server
            target, lead = (length, 2) if tiebreak else (4, 1 if no_ad else 2)
            while max(points) < target or abs(points[0] - points[1]) < lead:
                points[serving if rng.random() < serve[serving] else 1 - serving] += 1
                if tiebreak and sum(points) % 2:
                    serving = 1 - serving
            games[points[1] > points[0]] += 1
            server = 1 - server
        sets.append(tuple(games))
    return tuple(sets)


def assert_share(count, n, p):
    assert abs(count / n - p) < 4 * np.sqrt(p * (1 - p) / n)


@pytest.mark.parametrize(
    ("serve", "best_of", "final_set", "no_ad"),
    [
        ((0.66, 0.61), 3, "tiebreak", False),
        ((0.54, 0.58), 5, "tiebreak10", False),
        ((0.66, 0.60), 3, "match-tiebreak", True),
        ((0.82, 0.76), 1, "advantage", False),
        ((0.82, 0.76), 1, "tiebreak12-12", False),
        ((0.82, 0.76), 1, "tiebreak10", False),
    ],
)
def test_exact_chances_agree_with_point_by_point_play(serve, best_of, final_set, no_ad):
    rng, n, rules = random.Random(1), 4000, (best_of, final_set, no_ad)
    played = [umpire(rng, serve, *rules, server=0) for _ in range(n)]
    in_sets = Counter((sum(a > b for a, b in m), sum(a < b for a, b in m)) for m in played)
    for score, p in scoring.match_scores(*serve, *rules).items():
        assert_share(in_sets[score], n, p)
    opening = final_set if best_of == 1 else "tiebreak"
    for games, count in Counter(m[0] for m in played).most_common(8):
        assert_share(count, n, scoring.set_score(games, *serve, opening, no_ad))
    b_opens = [umpire(rng, serve, *rules, server=1)[-1] for _ in range(n // 2)]
    assert_share(sum(a > b for a, b in b_opens), n // 2, scoring.match(*serve, *rules))


def test_a_game_by_hand():
    assert scoring.game(2 / 3) == pytest.approx(208 / 243)
    assert scoring.game(2 / 3, no_ad=True) == pytest.approx(1808 / 2187)  # 4 or more of 7 points


@given(chances, chances, st.sampled_from([1, 3, 5]), formats, st.booleans())
def test_the_two_players_chances_add_to_one(a, b, best_of, final_set, no_ad):
    rules = best_of, final_set, no_ad
    assert scoring.match(a, b, *rules) + scoring.match(b, a, *rules) == pytest.approx(1)
    assert sum(scoring.match_scores(a, b, *rules).values()) == pytest.approx(1)


@pytest.mark.parametrize("rules", ["tiebreak", "tiebreak10", "tiebreak12-12", "advantage"])
def test_scores_in_games_add_up_to_the_set_whoever_serves_first(rules):
    at = RULEBOOK[rules][0]
    wins = [(6, lost) for lost in range(5)] + [(lost + 2, lost) for lost in range(5, at or 150)]
    wins += [(at + 1, at)] if at else []
    a_first = sum(scoring.set_score(games, 0.7, 0.64, rules) for games in wins)
    b_first = sum(scoring.set_score(games[::-1], 0.64, 0.7, rules) for games in wins)
    assert [a_first, b_first] == pytest.approx([scoring.tennis_set(0.7, 0.64, rules)] * 2)


@given(st.floats(0.001, 0.999), st.floats(0.45, 0.75), st.sampled_from([3, 5]), formats)
def test_the_inverse_gives_back_the_match_probability(p, average, best_of, final_set):
    a, b = scoring.serve_probabilities(p, average, best_of, final_set)
    assert (a + b) / 2 == pytest.approx(average)
    assert scoring.match(a, b, best_of, final_set) == pytest.approx(p, abs=1e-8)


def test_arrays_broadcast_and_gaps_stay_gaps():
    both = scoring.match([0.66, 0.7, np.nan], 0.62, best_of=[3, 5, 3])
    assert both[:2] == pytest.approx([scoring.match(0.66, 0.62), scoring.match(0.7, 0.62, 5)])
    assert np.isnan(both[2])
    assert np.isnan(scoring.serve_probabilities([0.6, np.nan])[0]).tolist() == [False, True]
    assert scoring.match([], []).shape == (0,)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("final_set", scoring.FINAL_SETS)
def test_certain_points(final_set):
    assert scoring.match([1, 0, 1, 0], [0, 1, 1, 0], 3, final_set).tolist() == [1, 0, 0.5, 0.5]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: scoring.match(64, 62), "write 64% as 0.64"),
        (lambda: scoring.match(0.6, 0.6, best_of=4), "1, 3 or 5"),
        (lambda: scoring.match(0.6, 0.6, final_set="long"), "choose from"),
        (lambda: scoring.set_score((6, 5), 0.6, 0.6), "cannot end 6-5"),
        (lambda: scoring.set_score((8, 6), 0.6, 0.6), "cannot end 8-6"),
    ],
)
def test_impossible_input_is_refused(call, message):
    with pytest.raises(ValueError, match=message):
        call()
