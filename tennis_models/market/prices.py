"""Find the prices that cannot be right, and pool the others into a consensus.

The spreadsheets list the winner's price first. Everything here treats the two prices alike, so
whether a price is kept never depends on who won.
"""

import numpy as np
import pandas as pd

from tennis_models.data.odds import bookmakers
from tennis_models.market.margins import overround, remove_margin

# An exchange's margin is near zero. The best prices come from two firms, so theirs can be below.
LEAST_MARGIN, LEAST_BEST_MARGIN, MOST_MARGIN = -0.02, -0.12, 0.25
MOST_DISAGREEMENT = 0.15  # in probability, from the median of the match's quotes
ROUNDING = 0.011


def check_prices(odds: pd.DataFrame) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Blank each pair of prices that looks wrong in a table from ``read_odds``.

    Returns the cleaned table, and the ``file``, ``row`` and ``reason`` of each pair.
    """
    books = np.array(bookmakers(odds), str)
    written = np.array(
        [odds[[f"{book}_{side}" for book in books]].to_numpy(float) for side in "wl"]
    )
    won, lost = written.copy()
    fault = np.full(won.shape, "", object)

    def reject(bad: np.ndarray, reason: str) -> None:
        fault[bad] = reason
        won[bad] = lost[bad] = np.nan

    reject((won <= 1) | (lost <= 1), "a price is 1 or less")
    reject(np.isnan(won) != np.isnan(lost), "one price is missing")
    margin = overround(won, lost)
    least = np.where(books == "max", LEAST_BEST_MARGIN, LEAST_MARGIN)
    reject((margin < least) | (margin > MOST_MARGIN), "the margin is implausible")
    p = remove_margin(won, lost, "shin")  # the method that a large margin distorts least
    median = pd.DataFrame(p).median(axis=1).to_numpy()[:, None]
    reject(np.abs(p - median) > MOST_DISAGREEMENT, "the other quotes disagree")
    if "avg" in books:
        average = books == "avg"
        worse = (won < won[:, average] - ROUNDING) | (lost < lost[:, average] - ROUNDING)
        reject(worse & (books == "max"), "the best price is below the average")

    clean = odds.copy()
    clean[[f"{book}_{side}" for side in "wl" for book in books]] = np.hstack([won, lost])
    rows, columns = np.nonzero(fault != "")
    quotes = [f"{w:g} and {v:g}".replace("nan", "blank") for w, v in written[:, rows, columns].T]
    reasons = [
        f"{book} {quote}: {cause}"
        for book, quote, cause in zip(books[columns], quotes, fault[rows, columns], strict=True)
    ]
    return clean, odds[["file", "row"]].iloc[rows].assign(reason=reasons)


def average_prices(odds: pd.DataFrame) -> pd.DataFrame:
    """Return the ``avg_w``, ``avg_l``, ``max_w`` and ``max_l`` of each row of checked prices.

    Tennis-Data's own average and maximum cover more firms than it lists, so they come first.
    Where one is missing, as it is before 2010, the listed bookmakers stand in.
    """
    firms = [book for book in bookmakers(odds) if book not in ("avg", "max")]
    pooled = odds.reindex(columns=["avg_w", "avg_l", "max_w", "max_l"])
    for side in "wl":
        listed = odds[[f"{firm}_{side}" for firm in firms]]
        average = pooled[f"avg_{side}"].fillna(listed.mean(axis=1))
        pooled[f"avg_{side}"] = average
        pooled[f"max_{side}"] = pooled[f"max_{side}"].fillna(np.fmax(listed.max(axis=1), average))
    return pooled.astype(float)
