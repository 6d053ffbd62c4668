"""Players' ratings through time, with bands where the rating system knows its own doubt."""

from collections.abc import Iterable
from itertools import cycle
from statistics import NormalDist

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from tennis_models.data.names import find_player
from tennis_models.errors import DataError
from tennis_models.ratings.base import Player, Ratings

LONGEST_JOIN = pd.Timedelta(days=120)  # a longer absence leaves a gap in the line


def plot_careers(
    ratings: Ratings, players: Player | Iterable[Player], ax: Axes | None = None
) -> Axes:
    """Draw each player's rating before the first match of each week.

    Bands are 95% intervals. Elo has no measure of doubt, and so no band.

    Parameters
    ----------
    ratings
        A fitted ``Elo``, ``Glicko2`` or ``SkillFilter``.
    players
        A name or id, or several.

    Examples
    --------
    >>> from tennis_models.data import load_matches
    >>> from tennis_models.ratings import Glicko2
    >>> glicko = Glicko2().fit(load_matches("atp"))
    >>> ax = plot_careers(glicko, glicko.leaderboard()["id"].head(2))
    >>> len(ax.lines), len(ax.collections)
    (2, 2)
    """
    named = [players] if isinstance(players, str | int | np.integer) else players
    ids = [find_player(ratings.players_, player) for player in named]
    if not ids:
        raise DataError("Name at least one player to draw.")

    ax = ax or plt.subplots()[1]
    # The first two are solid, as dashes hide the gaps; their colours suit colour-blind readers.
    for who, style in zip(ids, cycle(["-", "-", "--", "--", ":", ":"])):
        career = _weekly(ratings.history(who))
        day, rating = career.index, career["rating"]
        (line,) = ax.plot(day, rating, ls=style, lw=1.3, marker=".", ms=1.5)
        if "deviation" in career:
            reach = NormalDist().inv_cdf(0.975) * career["deviation"]
            ax.fill_between(
                day, rating - reach, rating + reach, color=line.get_color(), alpha=0.2, lw=0
            )
        line.set_label(str(ratings.players_.at[who, "name"]).replace("$", r"\$"))  # not maths
    ax.set(xlabel="Date", ylabel="Rating (Elo points)")
    ax.legend()
    return ax


def _weekly(history: pd.DataFrame) -> pd.DataFrame:
    """Keep each week's first match, and put an empty row into each long absence."""
    first = history[~history["date"].dt.to_period("W").duplicated()]
    career = first.set_index("date").filter(["rating", "deviation"])
    returns = career.index[career.index.diff() > LONGEST_JOIN]
    return career.reindex(career.index.union(returns - pd.Timedelta(days=1)))
