"""A sheet of maps for one serve: its value, what strength adds, and how sure the map is."""

import pandas as pd
from matplotlib.figure import Figure

from tennis_models.plots.court import plot_landings, plot_map


def map_sheet(grid: pd.DataFrame, serves: pd.DataFrame, title: str) -> Figure:
    """Draw one serve number's rows of ``map_grid``, and where its ``serves`` landed.

    There is a map for each ratio, unless they are all the same, and one of the interval's width.
    """
    ratios = list(grid["ratio"].unique())
    strength_matters = grid.groupby(["side", "x", "y"])["p"].nunique().max() > 1
    shown = ratios if strength_matters else ratios[:1]
    rows = (len(shown) + 3) // 2
    figure = Figure(figsize=(12, 4.3 * rows + 0.4))
    # Set by hand, in inches, since an automatic layout draws everything twice.
    height = figure.get_figheight()
    figure.subplots_adjust(0.05, 0.6 / height, 0.92, 1 - 0.9 / height, wspace=0.33, hspace=0.25)
    figure.suptitle(title, y=1 - 0.1 / height, parse_math=False, wrap=True)
    axes = (figure.add_subplot(rows, 2, place + 1) for place in range(2 * rows))
    for ratio in shown:
        ax = plot_map(grid[grid["ratio"] == ratio], ax=next(axes))
        ax.set_title(f"Ratio of ranking points {ratio:g}" if strength_matters else "Any opponent")
    first = grid[grid["ratio"] == ratios[0]]
    plot_map(
        first.assign(margin=(first["high"] - first["low"]) / 2),
        "margin",
        next(axes),
        limits=(0, 0.15),
        cmap="flare",
        label="Half the width of the 95% interval",
        contours=None,
    ).set_title("Uncertainty" + f" at a ratio of {ratios[0]:g}" * bool(strength_matters))
    cell = 0.2 if len(serves) > 5000 else 0.5
    plot_landings(serves, next(axes), cell=cell).set_title(f"Where {len(serves):,} serves landed")
    return figure
