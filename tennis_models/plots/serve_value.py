"""Charts of servers' ratings, of one match's serving, and of aims."""

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from tennis_models.plots.evaluation import plot_intervals
from tennis_models.serve.geometry import court_x


def plot_ratings(ratings: pd.DataFrame, part: str = "total", ax: Axes | None = None) -> Axes:
    """Draw one ``part`` of rows of ``rate_servers``' table, each with its 95% interval."""
    columns = {part: "value", f"{part}_low": "low", f"{part}_high": "high"}
    ax = plot_intervals(ratings.set_index("name").rename(columns=columns), "Points per 100", ax)
    ax.set_title(part.capitalize())
    return ax


def plot_match(games: pd.DataFrame, ax: Axes | None = None) -> Axes:
    """Follow one server's points above expectation, and what the serves alone were worth.

    ``games`` holds that server's rows of ``match_report``, in playing order. The band is where
    chance alone would leave the points won 95 times in 100, at any one moment.
    """
    ax = ax or plt.subplots()[1]
    steps = games.assign(variance=games["luck"] ** 2).reset_index(drop=True)
    total = steps.reindex(range(-1, len(steps)), fill_value=0).cumsum()
    worth, luck = total["worth"] - total["expected"], np.sqrt(total["variance"])
    ax.axhline(0, color="0.4", lw=0.8)
    ax.fill_between(total["points"], worth - luck, worth + luck, color="C0", alpha=0.15, lw=0)
    ax.plot(total["points"], worth, "--", color="C0", label="What the serves were worth")
    ax.plot(total["points"], total["won"] - total["expected"], color="C1", label="Points won")
    ax.set(xlabel="Service points played", ylabel="Points above an average server")
    return ax


def plot_aims(plan: pd.DataFrame, ax: Axes, marker: str = "o") -> Axes:
    """Mark a plan's aims on a court that is already drawn. A circle's area follows its share."""
    is_star = marker == "*"
    size = 110 if is_star else 15 + 500 * plan["share"]
    x = court_x(plan["x"], plan["side"])
    ax.scatter(x, plan["y"], size, "white", marker=marker, edgecolors="black", zorder=5 + is_star)
    return ax
