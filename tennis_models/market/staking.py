"""Replay a betting system on past prices: choose the bets, stake them, and report honestly."""

from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from tennis_models.errors import DataError
from tennis_models.evaluate.compare import Estimate, bootstrap_mean

# The sets that must have been finished for a bet on an unfinished match to stand.
RETIREMENT_RULES = {"void": np.inf, "one set": 1, "stand": 0}
BEST_BETS = 5


def kelly_share(p: ArrayLike, price: ArrayLike) -> np.ndarray:
    """Return the share of a bankroll that maximises its expected log, :math:`(po - 1)/(o - 1)`.

    A bet without an edge gets nothing.

    Examples
    --------
    >>> kelly_share([0.6, 0.4], 2.0).round(3).tolist()
    [0.2, 0.0]
    """
    price = np.asarray(price, float)
    return np.maximum((np.asarray(p, float) * price - 1) / (price - 1), 0)


def choose_bets(
    matches: pd.DataFrame,
    prices: pd.DataFrame,
    p1_win: pd.Series,
    *,
    threshold: float = 0.0,
    bookmaker: str = "avg",
    retirements: str = "void",
) -> pd.DataFrame:
    """Back the player with the larger edge, :math:`po - 1`, if that is above ``threshold``.

    Parameters
    ----------
    matches, prices
        The match table, and the ``prices`` from ``read_market``.
    p1_win
        Forecasts of the matches to consider. Include those that were not completed: nobody knows
        beforehand which they will be.
    bookmaker
        Whose prices to take: ``"avg"``, ``"max"`` (the best), or one firm, such as ``"ps"``.
    retirements
        What becomes of a bet when a player retires or is disqualified. ``"void"`` returns the
        stake; ``"one set"`` settles it if a set was finished; ``"stand"`` always settles it.
        A walkover or an abandoned match is void under every rule.

    Returns
    -------
    pandas.DataFrame
        A row a bet: ``date``, ``tourney_id``, the ``player`` backed (1 or 2), that player's ``p``,
        ``price`` and ``edge``, and the ``gain`` on a stake of one, which is missing if void.
    """
    if retirements not in RETIREMENT_RULES:
        raise DataError(f"retirements must be one of {', '.join(RETIREMENT_RULES)}.")
    if f"player1_{bookmaker}" not in prices:
        listed = ", ".join(c.removeprefix("player1_") for c in prices if c.startswith("player1_"))
        raise DataError(f"There are no prices from {bookmaker!r}. Choose from {listed}.")
    p1_win = p1_win.dropna()
    if not p1_win.between(0, 1).all():
        raise DataError("Every forecast must be a probability between 0 and 1.")
    quotes = prices.loc[p1_win.index]
    results = matches[["tourney_id", "status", "won", "player1_sets", "player2_sets"]]
    results = results.loc[p1_win.index]

    price1, price2 = quotes[f"player1_{bookmaker}"], quotes[f"player2_{bookmaker}"]
    first = p1_win * price1 >= (1 - p1_win) * price2
    p, price = p1_win.where(first, 1 - p1_win), price1.where(first, price2)
    sets = (results["player1_sets"] + results["player2_sets"]).fillna(0)
    stopped = results["status"].isin(["retired", "default"])
    settled = (results["status"] == "completed") | (
        stopped & (sets >= RETIREMENT_RULES[retirements])
    )
    bets = pd.DataFrame(
        {
            "date": quotes["date"],
            "tourney_id": results["tourney_id"],
            "player": np.where(first, 1, 2),
            "p": p,
            "price": price,
            "edge": p * price - 1,
            "gain": (price * (results["won"] == first) - 1).where(settled),
        }
    )
    return bets[bets["edge"] > threshold].sort_values("date", kind="stable")


def stake_bets(
    bets: pd.DataFrame, *, kelly: float | None = None, flat: float = 1.0, bankroll: float = 1000.0
) -> pd.DataFrame:
    """Add each bet's ``stake`` and ``profit``, and the bankroll that ``morning`` and ``evening``.

    Each stake is ``flat``, or else the fraction ``kelly`` of the Kelly stake (1 is full Kelly).
    A day's bets are all placed from the morning's bankroll, before any result is known. If they
    would add up to more than it holds they are scaled down, so nothing is ever borrowed.

    Examples
    --------
    >>> bets = pd.DataFrame({"date": [1, 1, 2], "p": 0.6, "price": 2.0, "gain": [1, 1, -1]})
    >>> stake_bets(bets, kelly=0.5)["stake"].round().tolist()
    [100.0, 100.0, 120.0]
    """
    if not (flat > 0 and bankroll > 0 and (kelly is None or kelly > 0)):
        raise DataError("The flat stake, the Kelly fraction and the bankroll must be above zero.")
    # The size of each bet, in units: one unit is 1 for flat stakes, and the bankroll for Kelly's.
    size = np.full(len(bets), flat)
    if kelly is not None:
        size = kelly * kelly_share(bets["p"], bets["price"])
    gain = bets["gain"].fillna(0).to_numpy()
    day = pd.factorize(bets["date"], sort=True)[0]
    wanted, gained = np.bincount(day, size), np.bincount(day, size * gain)

    unit, balance = np.zeros(len(wanted)), np.full(len(wanted) + 1, float(bankroll))
    for today in range(len(wanted)):
        unit[today] = 1.0 if kelly is None else balance[today]
        if unit[today] * wanted[today] > balance[today]:
            unit[today] = balance[today] / wanted[today]
        balance[today + 1] = max(balance[today] + unit[today] * gained[today], 0.0)
    stake = size * unit[day]
    return bets.assign(
        stake=stake, profit=stake * gain, morning=balance[day], evening=balance[day + 1]
    )


class Record(NamedTuple):
    """How a betting system did. Void bets are counted apart, and are in no return.

    Attributes
    ----------
    bets, void
        How many bets were settled, and how many stakes were handed back.
    staked, profit
        Totals over the settled bets. A loss is a negative profit.
    on_stakes
        Profit divided by stakes, with a 95% interval from resampling tournaments.
    without_best
        The same return without the five most profitable bets.
    drawdown
        The bankroll's deepest fall from an earlier peak, as a share of that peak.
    """

    bets: int
    void: int
    staked: float
    profit: float
    on_stakes: Estimate
    without_best: float
    drawdown: float


def betting_record(staked: pd.DataFrame) -> Record:
    """Sum up the table that :func:`stake_bets` returns."""
    placed = staked[staked["stake"] > 0]
    settled = placed.dropna(subset="gain")
    if len(settled) <= BEST_BETS:
        raise DataError(f"Only {len(settled)} bets were settled, which is too few to judge.")
    rest = settled.sort_values("profit").iloc[:-BEST_BETS]
    days = staked.sort_values("date")
    balance = np.append(days["morning"].iloc[0], days["evening"])
    return Record(
        bets=len(settled),
        void=len(placed) - len(settled),
        staked=float(settled["stake"].sum()),
        profit=float(settled["profit"].sum()),
        on_stakes=bootstrap_mean(settled["gain"], settled["tourney_id"], weights=settled["stake"]),
        without_best=float(rest["profit"].sum() / rest["stake"].sum()),
        drawdown=float((1 - balance / np.maximum.accumulate(balance)).max()),
    )
