r"""Pull each player's average towards the tour's, by as much as the evidence is thin.

A player's average in one match is the sum of three normal vectors,

.. math:: m = \theta_\text{player} + u_\text{match} + e,

where :math:`\theta` lasts, :math:`u` is the day and the opponent, and :math:`e` is the luck of the
points. Without :math:`u`, one long match would pass for as much evidence as several short ones,
and the intervals would be too narrow. The vectors let the parts of a total be shrunk together.
"""

from typing import NamedTuple

import numpy as np
from numpy.linalg import cholesky, inv
from scipy.stats import invwishart

WARM_UP, DRAWS = 100, 400


class Shrunk(NamedTuple):
    """Each player's ``mean`` and ``covariance``, and the tour's covariances that produced them."""

    mean: np.ndarray
    covariance: np.ndarray
    between_players: np.ndarray
    between_matches: np.ndarray


def shrink(means: np.ndarray, noise: np.ndarray, player: np.ndarray) -> Shrunk:
    """Estimate each player's lasting level, and how much players and matches differ.

    The spreads are uncertain too, and intervals that took them as known would be too narrow. So
    we draw the levels given the spreads, then the spreads given the levels, many times over
    (a Gibbs sampler with flat priors), and average.

    Parameters
    ----------
    means
        A row for each player in each match, and a column for each measure.
    noise
        The covariance matrix of each row's luck.
    player
        Each row's player, numbered from 0 without gaps.
    """
    rng, measures = np.random.default_rng(0), means.shape[1]
    tiny = 1e-12 * np.eye(measures)  # keeps a measure that never varies invertible
    centre, noise_root = means.mean(axis=0), cholesky(noise + tiny)
    players = matches = np.atleast_2d(np.cov(means.T)) / 2 + tiny

    def by_player(rows: np.ndarray) -> np.ndarray:
        totals = np.zeros((player.max() + 1, *rows.shape[1:]))
        np.add.at(totals, player, rows)
        return totals

    def draw_spread(effects: np.ndarray) -> np.ndarray:
        freedom, squares = len(effects) - measures - 1, effects.T @ effects + tiny
        return np.atleast_2d(invwishart.rvs(freedom, squares, random_state=rng))

    kept = []
    for _ in range(WARM_UP + DRAWS):
        # A player's level is a precision-weighted mean of the tour's centre and the matches.
        weight = inv(matches + noise)
        covariance = inv(inv(players) + by_player(weight))
        mean = centre + _times(covariance, by_player(_times(weight, means - centre)))
        kept.append((mean, covariance, players, matches))
        level = mean + _times(cholesky(covariance), rng.standard_normal(mean.shape))
        # Invent a day and some luck for each match, then give the day its share of the misfit.
        day = rng.standard_normal(means.shape) @ cholesky(matches).T
        luck = _times(noise_root, rng.standard_normal(means.shape))
        day += _times(weight, means - level[player] - day - luck) @ matches
        shift = cholesky(players / len(level)) @ rng.standard_normal(measures)
        centre = level.mean(axis=0) + shift
        players, matches = draw_spread(level - centre), draw_spread(day)

    draws = Shrunk(*map(np.array, zip(*kept[WARM_UP:], strict=True)))
    average = Shrunk(*(each.mean(axis=0) for each in draws))
    wobble = draws.mean - average.mean  # what not knowing the spreads adds
    extra = np.einsum("dpi,dpj->pij", wobble, wobble) / DRAWS
    return average._replace(covariance=average.covariance + extra)


def _times(matrices: np.ndarray, vectors: np.ndarray) -> np.ndarray:
    return np.einsum("nij,nj->ni", matrices, vectors)
