import matplotlib.pyplot as plt
import numpy as np
import pytest
from invented import club

from tennis_models.errors import DataError
from tennis_models.plots.careers import plot_careers
from tennis_models.ratings import Elo, Glicko2, SkillFilter


@pytest.fixture
def matches(tmp_path):
    days = ["2024-01-01", "2024-01-03", "2024-01-08", "2024-09-02", "2024-09-09"]
    yield club(tmp_path, *(f"{day},Ada Quill,Bo $\\Marsh$,6-4 6-4,hard" for day in days))
    plt.close("all")


def test_the_line_is_each_weeks_first_rating_and_breaks_at_an_absence(matches):
    elo = Elo().fit(matches)
    _, ax = plt.subplots()
    assert plot_careers(elo, "Quill", ax) is ax
    first, _, second, back, last = elo.history("Quill")["rating"]
    np.testing.assert_allclose(ax.lines[0].get_ydata(), [first, second, np.nan, back, last])
    assert ax.lines[0].get_label() == "Ada Quill"
    assert not ax.collections  # Elo knows no doubt


@pytest.mark.parametrize("system", [Glicko2, SkillFilter])
def test_the_band_is_a_95_percent_interval(matches, system):
    ratings = system().fit(matches)
    debut = ratings.history("Quill").iloc[0]
    x, y = plot_careers(ratings, "Quill").collections[0].get_paths()[0].vertices.T
    edges = np.array([y[x == x.min()].min(), y[x == x.min()].max()]) - debut["rating"]
    assert edges / debut["deviation"] == pytest.approx([-1.96, 1.96], abs=1e-3)


def test_several_players_and_a_name_that_looks_like_maths(matches):
    glicko = Glicko2().fit(matches)
    ax = plot_careers(glicko, glicko.leaderboard()["id"])
    ax.figure.canvas.draw()
    assert [line.get_linestyle() for line in ax.lines] == ["-", "-"]


@pytest.mark.parametrize(
    ("players", "message"), [("Quil", "Did you mean Ada Quill"), ([], "at least one")]
)
def test_mistakes_are_named(matches, players, message):
    with pytest.raises(DataError, match=message):
        plot_careers(Elo().fit(matches), players)
