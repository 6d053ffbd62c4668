"""Draw the two service boxes, and maps on them, as the server sees them.

The net is at the bottom, the deuce box on the left and the ad box on the right.
"""

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import seaborn as sns
from matplotlib.axes import Axes
from matplotlib.cm import ScalarMappable
from matplotlib.colorbar import Colorbar
from matplotlib.colors import Normalize
from matplotlib.ticker import FuncFormatter

from tennis_models.data.serve_table import BOX_DEPTH, BOX_WIDTH
from tennis_models.serve.geometry import SOLID, STRAYS, court_x

WIN_COLOURS, WIN_LIMITS = "viridis", (0.4, 0.95)
MARGIN = 0.25  # metres of room around the boxes


def draw_court(ax: Axes | None = None) -> Axes:
    """Draw the net and the lines of both boxes."""
    ax = ax or plt.subplots(figsize=(6.5, 4.6))[1]
    left, right = -BOX_WIDTH, BOX_WIDTH
    ax.plot([left, left, right, right], [0, BOX_DEPTH, BOX_DEPTH, 0], color="0.15", lw=1.2)
    ax.plot([0, 0], [0, BOX_DEPTH], color="0.15", lw=1.2)
    ax.axhline(0, color="0.15", lw=3.5)
    ground = {"facecolor": "white", "edgecolor": "none", "alpha": 0.8, "pad": 1.5}
    for x, name in ((left / 2, "Deuce box"), (right / 2, "Ad box")):
        ax.text(x, 0.25, name, ha="center", size=9, color="0.15", bbox=ground)
    ax.set(xlim=(left - MARGIN, right + MARGIN), ylim=(-0.2, BOX_DEPTH + MARGIN), aspect="equal")
    ax.set(xlabel="Metres from the centre line", ylabel="Metres from the net")
    ax.xaxis.set_major_formatter(FuncFormatter(lambda x, _: f"{abs(x):g}"))
    ax.grid(False)
    ax.spines[:].set_visible(False)
    return ax


def plot_map(
    grid: pd.DataFrame,
    value: str = "p",
    ax: Axes | None = None,
    *,
    limits: tuple[float, float] = WIN_LIMITS,
    cmap: str = WIN_COLOURS,
    label: str | None = "Server wins the point",
    contours: float | None = 0.1,
) -> Axes:
    """Colour the boxes by a probability, or by a difference of probabilities.

    Parameters
    ----------
    grid
        ``side``, ``x``, ``y`` and the ``value`` column on a regular grid, for one box or both.
        With a ``nearby`` column, which counts serves, the map fades where there are few.
    limits
        The values at the ends of the colour scale.
    label
        The colour bar's label, or ``None`` for no colour bar.
    contours
        The gap between white contour lines, which the colour bar names, or ``None`` for none.
    """
    ax = draw_court(ax)
    colours = ScalarMappable(Normalize(*limits), sns.color_palette(cmap, as_cmap=True))
    for side, box in grid.groupby("side"):
        box = box.assign(nearby=box.get("nearby", SOLID))
        values, nearby = (box.pivot(index="y", columns="x", values=c) for c in (value, "nearby"))
        x, y = court_x(values.columns, side), values.index.to_numpy()
        pixels = colours.to_rgba(values.to_numpy(float))
        # Blended with white by hand, because translucent cells show their seams.
        strength = (_opacity(nearby.to_numpy()) * pixels[..., 3])[..., None]
        ax.pcolormesh(x, y, 1 - strength * (1 - pixels[..., :3]), rasterized=True, lw=0)
        shown = np.ma.masked_invalid(values.where(nearby >= SOLID / 2))
        if contours and shown.count():
            levels = _multiples(contours, shown.min(), shown.max())
            ax.contour(x, y, shown, levels, colors="white", linewidths=0.7, zorder=1.5)
    if label:
        bar = _colour_bar(ax, colours, label)
        if contours:  # by the lines they lie too close together to carry labels of their own
            bar.set_ticks(_multiples(contours, *limits).tolist())
            bar.ax.hlines(bar.get_ticks(), 0, 1, color="white", lw=0.7)
    return ax


def plot_landings(
    serves: pd.DataFrame,
    ax: Axes | None = None,
    *,
    cell: float = 0.2,
    most: float | None = None,
    label: str | None = "Share of serves",
) -> Axes:
    """Shade cells of ``cell`` metres by their share of the serves, darkest at ``most``."""
    ax = draw_court(ax)
    across = np.linspace(-BOX_WIDTH, BOX_WIDTH, 2 * round(BOX_WIDTH / cell) + 1)
    along = np.linspace(0, BOX_DEPTH, round(BOX_DEPTH / cell) + 1)
    # Balls that clipped a line count in the cell just inside it.
    x = court_x(serves["x"].clip(0.001, BOX_WIDTH - 0.001), serves["side"])
    counts = np.histogram2d(serves["y"].clip(upper=BOX_DEPTH - 0.001), x, [along, across])[0]
    shares = counts / len(serves)
    blues = sns.blend_palette(["white", "#56b4e9", "#0173b2", "#08254d"], as_cmap=True)
    mesh = ax.pcolormesh(across, along, shares, cmap=blues, vmin=0, vmax=most, lw=0)
    if label:
        _colour_bar(ax, mesh, label)
    return ax


def _multiples(step: float, low: float, high: float) -> np.ndarray:
    return step * np.arange(np.ceil(low / step - 1e-9), high / step + 1e-9)


def _opacity(nearby: np.ndarray) -> np.ndarray:
    """Return how strongly to colour a place, from 0 to 1, given the serves nearby."""
    return np.sqrt(np.clip((nearby - STRAYS) / (SOLID - STRAYS), 0, 1))


def _colour_bar(ax: Axes, colours: ScalarMappable, label: str) -> Colorbar:
    bar = ax.inset_axes((1.03, 0.03, 0.035, 0.93))
    unit = "" if "percentage points" in label.lower() else "%"
    percent = FuncFormatter(lambda share, _: f"{round(100 * share, 4):g}{unit}")
    return ax.figure.colorbar(colours, cax=bar, label=label, format=percent)
