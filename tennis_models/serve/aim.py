r"""The expected value of each aim, for first and second serves together.

A serve aimed at :math:`a` is in with chance :math:`q(a)`, and is in and wins the point with chance
:math:`w(a)`: the value of each landing place, weighted by the chance of landing there. The point
is then won with chance

.. math:: s = w_1(a_1) + (1 - q_1(a_1)) \, w_2(a_2).

The second aim appears only in :math:`w_2`, so choosing it first, and then the first aim with that
fallback in hand, finds the best pair exactly.

All of this assumes that the returner does not adapt, that pace and scatter stay as they are when
the aim moves, and that the pooled scatter of many servers is that of one.
"""

from copy import copy
from typing import Self

import numpy as np
import pandas as pd

from tennis_models import scoring
from tennis_models.data.serve_table import SIDES, in_serves
from tennis_models.errors import DataError
from tennis_models.serve.geometry import box_grid, lane
from tennis_models.serve.scatter import CELLS, IN, Scatter, fit_scatter
from tennis_models.serve.smooth import SmoothServeModel

KINDS = [(serve, side) for serve in (1, 2) for side in SIDES]
SHORTEST_AIM = 3.0  # metres from the net; nobody aims shorter, so nothing is known there
NUDGE = 0.5  # metres


class AimModel:
    """What each aim is worth to an average server against an average returner.

    A *plan* is a table of aims with the columns ``serve``, ``side``, ``x``, ``y`` and ``share``.
    The shares of one serve number and side add up to one.

    Attributes
    ----------
    scatter_
        A :class:`~tennis_models.serve.scatter.Scatter` for each ``(serve, side)``.
    worth_
        For each ``(serve, side)``, the chance of winning the point from each cell of the box, at
        the pace that is usual in that direction.

    Examples
    --------
    >>> from tennis_models.data import load_serves
    >>> model = AimModel().fit(load_serves("atp"))
    >>> usual, best = model.score(model.usual_plan()), model.score(model.best_plan())
    >>> bool(best["point"] > usual["point"])
    True
    """

    scatter_: dict[tuple[int, str], Scatter]
    worth_: dict[tuple[int, str], np.ndarray]

    def fit(self, serves: pd.DataFrame) -> Self:
        """Estimate scatter and the value of landing places from a serve table with its faults."""
        self.scatter_, self.worth_ = {}, {}
        for serve, side in KINDS:
            kind = serves[(serves["serve"] == serve) & (serves["side"] == side)]
            self.scatter_[serve, side] = fit_scatter(kind)
        good = in_serves(serves)
        value = SmoothServeModel().fit(good)
        for (serve, side), kind in good.groupby(["serve", "side"]):
            box = CELLS[IN].assign(serve=serve, side=side)
            # Serves down the T are faster than wide ones, so the pace follows the direction.
            pace = kind.groupby(lane(kind["x"]))[["x", "speed"]].mean()
            box["speed"] = np.interp(box["x"], pace["x"], pace["speed"])
            self.worth_[serve, side] = value.predict(box)
        return self

    def scaled(self, factor: float) -> Self:
        """Return the model for a server whose errors are ``factor`` times as large."""
        other = copy(self)
        other.scatter_ = {kind: scatter.scaled(factor) for kind, scatter in self.scatter_.items()}
        return other

    def chances(self, aims: pd.DataFrame) -> pd.DataFrame:
        """Add to ``aims`` the chances ``p_in`` (the serve is in) and ``p_win`` (in, and won)."""
        x, y = aims["x"].to_numpy(), aims["y"].to_numpy()
        chances = np.full((len(aims), 2), np.nan)
        for kind, rows in aims.groupby(["serve", "side"]).indices.items():
            if kind not in self.scatter_:
                raise DataError(f"An aim needs serve 1 or 2 and side deuce or ad, not {kind}.")
            for block in np.array_split(rows, 1 + len(rows) // 50):  # small blocks save memory
                landing = self.scatter_[kind].landing(x[block], y[block])
                chances[block] = np.c_[landing.sum(axis=1), landing @ self.worth_[kind]]
        return aims.assign(p_in=chances[:, 0], p_win=chances[:, 1])

    def grid(self, step: float = 0.1) -> pd.DataFrame:
        """Return the ``value`` of aims every ``step`` metres: the chance of winning the point.

        A first-serve fault is followed by the best second serve.
        """
        places = box_grid(step).query(f"y >= {SHORTEST_AIM}")
        aims = pd.DataFrame(KINDS, columns=["serve", "side"]).merge(places, how="cross")
        aims = self.chances(aims)
        return _with_value(aims, aims[aims["serve"] == 2].groupby("side")["p_win"].max())

    def usual_plan(self) -> pd.DataFrame:
        """Return the aims that the servers seem to use, and how often."""
        aims = {kind: scatter.aims for kind, scatter in self.scatter_.items()}
        return pd.concat(aims, names=["serve", "side"]).reset_index()

    def nudged_plan(self) -> pd.DataFrame:
        """Keep the usual mix of directions, and move each aim to the best place within 0.5 m.

        This gives the returner little to adapt to, and stays where the scatter was measured.
        """
        steps = np.linspace(-NUDGE, NUDGE, 21)
        moves = pd.MultiIndex.from_product([steps, steps], names=["dx", "dy"]).to_frame(index=False)
        moves = moves[np.hypot(moves["dx"], moves["dy"]) <= NUDGE + 1e-9]
        aims = self.usual_plan().merge(moves, how="cross")
        aims = self.chances(aims.assign(x=aims["x"] + aims["dx"], y=aims["y"] + aims["dy"]))
        by = ["serve", "side", "aim"]
        second = _best(aims[aims["serve"] == 2], by, "p_win")
        fallback = (second["share"] * second["p_win"]).groupby(second["side"]).sum()
        return _best(_with_value(aims, fallback), by, "value")[[*by, "x", "y", "share"]]

    def best_plan(self, step: float = 0.05) -> pd.DataFrame:
        """Return the one best aim for each serve and side.

        Its value is a ceiling: a returner who saw the same serve every time would wait for it.
        """
        best = _best(self.grid(step), ["serve", "side"], "value")
        return best[["serve", "side", "x", "y"]].assign(share=1.0)

    def score(self, plan: pd.DataFrame) -> pd.Series:
        """Return what a plan would show in the match statistics, averaged over the two sides.

        These are ``first_in``, ``first_won`` (of those in), ``second_in``, ``second_won`` (with
        double faults) and ``point``, the chance of winning a point on serve.
        """
        by = [plan["serve"], plan["side"]]
        shares = plan["share"].groupby(by).sum().reindex(KINDS)
        mix = self.chances(plan)[["p_in", "p_win"]].mul(plan["share"], axis=0)
        if not np.allclose(shares, 1) or (plan["share"] < 0).any() or mix.isna().any(axis=None):
            raise DataError(
                "A plan needs an x and a y for every aim, and shares that add up to 1 for each of "
                "serves 1 and 2 on each of the sides deuce and ad."
            )
        mix = mix.groupby(by).sum()
        first, second = mix.loc[1], mix.loc[2]
        return pd.Series(
            {
                "first_in": first["p_in"].mean(),
                "first_won": first["p_win"].sum() / first["p_in"].sum(),
                "second_in": second["p_in"].mean(),
                "second_won": second["p_win"].mean(),
                "point": (first["p_win"] + (1 - first["p_in"]) * second["p_win"]).mean(),
            }
        )

    def compare(self, plans: dict[str, pd.DataFrame], best_of: int = 3) -> pd.DataFrame:
        """Score named plans, a row each, and carry them through to ``hold`` and ``match``.

        The opponent is an equal player who keeps the usual plan, and points are independent.
        """
        table = pd.DataFrame({name: self.score(plan) for name, plan in plans.items()}).T
        point, opponent = table["point"].to_numpy(), self.score(self.usual_plan())["point"]
        return table.assign(hold=scoring.game(point), match=scoring.match(point, opponent, best_of))


def _with_value(aims: pd.DataFrame, fallback: pd.Series) -> pd.DataFrame:
    """Add each aim's ``value``. ``fallback`` is the second serve's value on each side."""
    after_fault = aims["side"].map(fallback).where(aims["serve"] == 1, 0)
    return aims.assign(value=aims["p_win"] + (1 - aims["p_in"]) * after_fault)


def _best(aims: pd.DataFrame, by: list[str], column: str) -> pd.DataFrame:
    return aims.loc[aims.groupby(by, sort=False)[column].idxmax()].reset_index(drop=True)
