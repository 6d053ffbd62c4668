"""The conclusion shows docs/results.md. What it says of that table is checked here."""

import re

import pandas as pd
import pytest
from book.harness import ROOT

ROW = r"^\| (ATP|WTA) \| `(\w+)` \| (\S+) .*? \| \S+ \| (\S+)% \| \S+ \(\S+ to (\S+)\) \|"


@pytest.mark.parametrize("tour", ["ATP", "WTA"])
def test_what_the_conclusion_says_of_the_results(tour):
    rows = re.findall(ROW, (ROOT / "docs/results.md").read_text("utf-8"), re.M)
    table = pd.DataFrame(rows, columns=["tour", "model", "loss", "accuracy", "highest_slope"])
    table = table.set_index(["tour", "model"]).astype(float).loc[tour]
    loss, classifiers = table["loss"], ["logistic", "network", "boosting"]
    assert loss.idxmax() == "rank"
    assert loss["skill"] < loss[classifiers].min()
    assert round(loss["skill"] - loss["best"], 3) == 0.001
    assert 64 < table["accuracy"].max() < 70
    if tour == "WTA":
        assert table["highest_slope"][["elo", "glicko2", *classifiers]].max() < 0.95
