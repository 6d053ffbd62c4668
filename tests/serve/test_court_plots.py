import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest

from tennis_models.plots.court import plot_landings, plot_map
from tennis_models.serve.geometry import box_grid


@pytest.fixture
def ax():
    figure, ax = plt.subplots()
    yield ax
    plt.close(figure)


def brightness(ax, x, y):
    ax.figure.canvas.draw()
    pixels = np.asarray(ax.figure.canvas.buffer_rgba())
    across, up = ax.transData.transform((x, y)).astype(int)
    return pixels[-up, across, :3].mean()


def test_deuce_is_on_the_left_and_the_map_fades_to_white(ax):
    grid = pd.concat([box_grid().assign(side="deuce", p=0.4), box_grid().assign(side="ad", p=0.9)])
    plot_map(grid.assign(nearby=np.select([grid["y"] > 4, grid["y"] > 2], [50, 6], 1)), ax=ax)
    assert brightness(ax, -2, 5) < brightness(ax, 2, 5)
    assert brightness(ax, -2, 5) < brightness(ax, -2, 3) < brightness(ax, -2, 1.2) == 255


def test_the_colour_bar_names_the_contours(ax):
    grid = box_grid().assign(side="ad", p=lambda grid: 0.5 + grid["x"] / 25)
    plot_map(grid, ax=ax, limits=(0.5, 0.68), contours=0.04)
    drawn = ax.collections[-1].levels
    assert drawn == pytest.approx([0.52, 0.56, 0.6, 0.64])
    assert ax.child_axes[0].get_yticks() == pytest.approx([*drawn, 0.68])


def test_a_ball_on_the_centre_line_is_counted_in_its_own_box(ax):
    serves = pd.DataFrame({"x": [-0.03, 4.14], "y": [5.1, 6.42], "side": ["deuce", "ad"]})
    shares = plot_landings(serves, ax).collections[0].get_array()
    left, right = np.hsplit(shares, 2)
    assert left[:, -1].sum() == right[-1, -1] == 0.5
