"""Charts that judge forecasts: reliability, intervals, and scores window by window."""

from collections.abc import Mapping

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.ticker import PercentFormatter
from numpy.typing import ArrayLike

from tennis_models.evaluate import reliability_table

MARKERS = "osD^v"


def reliability_diagram(
    won: ArrayLike, forecasts: Mapping[str, ArrayLike], bins: int = 10, ax: Axes | None = None
) -> Axes:
    """Plot the share won against the mean forecast in each bin, with 95% intervals."""
    ax = ax or plt.subplots(figsize=(5.2, 5))[1]
    ax.axline((0, 0), slope=1, color="0.5", lw=1, ls="--", label="Perfect calibration")
    for n, (name, p) in enumerate(forecasts.items()):
        table = reliability_table(won, p, bins)
        marker = MARKERS[n % len(MARKERS)]
        ax.plot(table["forecast"], table["won"], color=f"C{n}", marker=marker, ms=5, label=name)
        ax.vlines(table["forecast"], table["low"], table["high"], color=f"C{n}", lw=1)
    ax.set(xlabel="Forecast chance of winning", ylabel="Share of matches won")
    ax.set(xlim=(0, 1), ylim=(0, 1), aspect="equal")
    for axis in (ax.xaxis, ax.yaxis):
        axis.set_major_formatter(PercentFormatter(1))
    ax.legend(loc="upper left")
    return ax


def plot_intervals(table: pd.DataFrame, label: str, ax: Axes | None = None) -> Axes:
    """Draw each row's ``value`` as a dot on a line from ``low`` to ``high``, beside zero."""
    ax = ax or plt.subplots(figsize=(7, 1.1 + 0.33 * len(table)))[1]
    places = np.arange(len(table))
    ax.axvline(0, color="0.3", lw=1)
    ax.hlines(places, table["low"], table["high"], color="C0", lw=2)
    ax.plot(table["value"], places, "o", color="C0")
    ax.set_yticks(places, [str(name) for name in table.index], parse_math=False)
    ax.set(xlabel=label, ylim=(len(table) - 0.5, -0.5))
    return ax


def plot_windows(windows: pd.DataFrame, ax: Axes | None = None) -> Axes:
    """Draw the gain over the baseline in each window of ``evaluate.compare_windows``."""
    ax = ax or plt.subplots(figsize=(7, 3.4))[1]
    gain = windows["baseline"] - windows["model"]
    width = 0.8 * windows.index.diff().min() if len(windows) > 1 else 25
    colours = np.where(windows["better"], "C0", "C1")
    ax.bar(windows.index, gain, width, color=colours, align="edge", lw=0)
    ax.axhline(0, color="0.3", lw=1)
    ax.set(xlabel="Window", ylabel="Log-loss saved over the baseline")
    return ax
