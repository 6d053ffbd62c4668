"""Check Shimizu and Konaka's findings against a table of serves.

Each finding becomes a difference between two shares, measured on the serves themselves, so that
no verdict depends on which terms a search happened to choose.
"""

import numpy as np
import pandas as pd
from scipy.special import expit

from tennis_models.data.serve_table import BOX_WIDTH
from tennis_models.serve.geometry import LANE_WIDTH, LANES, lane
from tennis_models.serve.logistic import fit_logistic
from tennis_models.serve.resample import draw_counts

ON_A_LINE = 0.5  # metres from the centre line or the sideline
NEARLY = 0.05  # "nearly symmetric" means a difference within this
RESAMPLES = 400


class Shares:
    """Shares of serves: the first value is the data's, and the rest are resamples of ``groups``."""

    def __init__(self, groups: pd.Series) -> None:
        self.codes, counts = draw_counts(groups, RESAMPLES)
        self.counts = np.vstack([np.ones(counts.shape[1]), counts])

    def __call__(self, hit: pd.Series, among: pd.Series) -> np.ndarray:
        """Return the share of the serves ``among`` that are a ``hit``."""
        hits, serves = (self.counts @ np.bincount(self.codes, m) for m in (hit & among, among))
        return hits / np.where(serves > 0, serves, np.nan)

    def gain(self, serves: pd.DataFrame, among: pd.Series, ratio: float) -> np.ndarray:
        """Return what a points ratio adds to the win rate, by a logistic fit on L alone."""
        cells = serves.assign(group=self.codes)[among].groupby(["group", "log_ratio"])["won"]
        table = cells.agg(["mean", "size"]).reset_index().astype(float)
        if table["log_ratio"].nunique() < 10:
            return np.full(len(self.counts), np.nan)
        columns, rate = np.vander(table["log_ratio"], 2), table["mean"].to_numpy()
        weights = self.counts[:, table["group"].astype(int)] * table["size"].to_numpy()
        slope, constant = np.transpose([fit_logistic(columns, rate, None, w) for w in weights])
        return expit(constant + slope * np.log(ratio)) - expit(constant)


def check_findings(serves: pd.DataFrame) -> pd.DataFrame:
    """Return each finding's ``measure``, ``estimate``, 95% interval and ``verdict``.

    ``serves`` are the rows of :func:`~tennis_models.data.serve_table.in_serves`. Who wins the point
    is resampled by match. Where serves go is a habit of the player, so it is resampled by server.
    A finding ``holds`` or ``fails`` if its whole interval says so, and is otherwise ``unclear``.
    """
    by_match, by_server = Shares(serves["match_id"]), Shares(serves["server_id"])
    x, won, strength = serves["x"], serves["won"] == 1, serves["log_ratio"]
    first, second = serves["serve"] == 1, serves["serve"] == 2
    deuce, ad = serves["side"] == "deuce", serves["side"] == "ad"
    left, right = serves["server_hand"] == "L", serves["server_hand"] == "R"
    down_the_t, middle, wide = (lane(x) == name for name in LANES)
    centre_line, sideline = x < ON_A_LINE, x > BOX_WIDTH - ON_A_LINE
    line, average = centre_line | sideline, by_match(won, first)

    def side_gap(among: pd.Series) -> np.ndarray:
        return by_server(wide, among & ad) - by_server(wide, among & deuce)

    def asymmetry(among: pd.Series) -> np.ndarray:
        tilts = [
            by_match(won, box & wide) - by_match(won, box & down_the_t)
            for box in (among & ad, among & deuce)
        ]
        return tilts[0] - tilts[1]

    gap = "share served wide: ad minus deuce"
    tilt = "win rate wide minus down the T: ad minus deuce"
    findings = {
        "Serves crowd the lines": (
            "first serves within 1 m of a side of the box, minus an even spread",
            by_server(~middle, first) - 2 * LANE_WIDTH / BOX_WIDTH,
            "above",
        ),
        "The sides differ on first serves": (gap, side_gap(first), "apart"),
        "The sides differ on second serves": (gap, side_gap(second), "apart"),
        "The sides differ by handedness": (
            f"{gap}; left-handers minus right-handers",
            side_gap(left) - side_gap(right),
            "apart",
        ),
        "First-serve maps are asymmetric": (tilt, asymmetry(first), "apart"),
        "Second-serve maps are nearly symmetric": (tilt, asymmetry(second), "near"),
        "Second-serve maps are lower": (
            "win rate: second serves minus first",
            by_match(won, second) - average,
            "below",
        ),
        **{
            finding: (
                f"first-serve win rate {place}, minus the average",
                by_match(won, first & zone) - average,
                claim,
            )
            for finding, place, zone, claim in [
                ("The sidelines pay", "on the sideline", sideline, "above"),
                ("The middle of the box does not pay", "in the middle", middle, "below"),
                (
                    "The middle of the court does not pay",
                    "on the centre line",
                    centre_line,
                    "below",
                ),
            ]
        },
        "Strength gains more in the middle": (
            "first-serve gain at a ratio of 5: middle minus lines",
            by_match.gain(serves, first & middle, 5) - by_match.gain(serves, first & line, 5),
            "above",
        ),
        "Stronger players hit the lines more": (
            "first serves on a line: ratio over 2 minus ratio under 1/2",
            by_server(line, first & (strength > np.log(2)))
            - by_server(line, first & (strength < -np.log(2))),
            "above",
        ),
    }
    rows = {name: (what, *_judge(gaps, claim)) for name, (what, gaps, claim) in findings.items()}
    columns = ["measure", "estimate", "low", "high", "verdict"]
    return pd.DataFrame.from_dict(rows, "index", columns=columns).rename_axis("finding")


def _judge(values: np.ndarray, claim: str) -> tuple[float, float, float, str]:
    draws = pd.Series(values[1:])
    if not draws.std() > 1e-12:  # nothing to measure, or a single match or server
        return values[0], np.nan, np.nan, "no data"
    low, high = draws.quantile([0.025, 0.975])
    holds, fails = {
        "above": (low > 0, high < 0),
        "below": (high < 0, low > 0),
        "apart": (low > 0 or high < 0, False),
        "near": (low > -NEARLY and high < NEARLY, low > NEARLY or high < -NEARLY),
    }[claim]
    return values[0], low, high, "holds" if holds else "fails" if fails else "unclear"
