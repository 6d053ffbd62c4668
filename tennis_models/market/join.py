"""Join spreadsheet rows to matches, although the two sources share no identifier.

Each row gets a few candidate matches, which :mod:`~tennis_models.market.evidence` scores. The rows
that are then sure teach us whom each label means and which tournament each event is, and that
settles rows with a former surname or a mistyped date. What is still unsure is left unjoined.
"""

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from tennis_models.data.labels import NAME, SURNAME, fit_labels
from tennis_models.market.evidence import both, days, games_of, weigh, with_games

PASSES = 4
SEARCH_DAYS = 16
OTHER_PLAYER, SAME_EVENT, OTHER_EVENT, SWAPPED = -3, 5, -7, -7
WHOLE_EVENT = 8  # rows; an event this large must be tied to its tournament by other rows too
CLEAR_LEAD = 2
# Points needed for the meeting, by the points of the less certain player: 0, 1, 2, 3, 4 or more.
NEEDED = np.array([12, 12, 8, 8, 2])


def join_odds(odds: pd.DataFrame, matches: pd.DataFrame) -> pd.DataFrame:
    """Find the match that each row of ``odds``, a table from ``read_odds``, describes.

    Returns
    -------
    pandas.DataFrame
        Indexed like ``odds``. ``match`` is the match's position in ``matches``, or -1.
        ``winner_side`` is 0 if the row's winner is player 1, and 1 if player 2. ``swapped`` marks
        a joined row whose winner is the match's loser. ``reason`` says why a row did not join.
    """
    eligible = matches["level"].isin(["main", "challenger"]) & matches["won"].notna()
    years = odds["date"].dt.year.dropna().unique()
    eligible &= matches["date"].dt.year.isin(np.concatenate([years - 1, years, years + 1]))
    fields = ("id", "name", "rank", "points")
    columns = ["tourney_id", "tourney_date", "date", "round", "special", "score", "won"]
    pool = matches.loc[eligible, columns + [f"player{n}_{f}" for n in "12" for f in fields]]
    pool = with_games(pool)

    label, labels = _numbered(odds[["winner", "loser"]].to_numpy())
    player, ids = _numbered(both(pool, "id"))
    names = pd.Series(both(pool, "name").ravel()).fillna("").groupby(player.ravel()).last()
    fits = fit_labels(labels, names)
    pairs = _candidates(odds, pool, label, player, fits)
    clues = weigh(odds, pool, pairs)

    # Each candidate claims that two labels are two players, and that an event is a tournament.
    row, match, side = (pairs[c].to_numpy() for c in ("row", "match", "winner_side"))
    label, player = label[row], np.column_stack([player[match, side], player[match, 1 - side]])
    known = pd.Index(fits["label"] * len(ids) + fits["player"])
    fit = np.append(fits["fit"], 0)[known.get_indexer((label * len(ids) + player).ravel())]
    fit = fit.reshape(label.shape)
    event, event_size = (values[row] for values in _events(odds))
    same_person = _claims(label, player)
    same_event = _claims(event, pd.factorize(pool["tourney_id"])[0][match])
    standing, swapped = clues[["winner", "loser"]].to_numpy(), clues["swapped"].to_numpy()

    sure = np.zeros(len(pairs), bool)
    for done in range(PASSES):
        unfitting = np.where(_support(label, sure) > 0, OTHER_PLAYER, 0)
        who = np.where(_support(same_person, sure) > 0, NAME, np.where(fit, fit, unfitting))
        who += standing
        tied = (_support(same_event, sure) > 1) & (event_size > 0)
        elsewhere = (event_size >= WHOLE_EVENT) & (done > 0)
        meeting = clues["meeting"].to_numpy() + SWAPPED * swapped
        meeting += np.select([tied, elsewhere], [SAME_EVENT, OTHER_EVENT])
        weaker, stronger = np.minimum(*who.T), np.maximum(*who.T)
        enough = (stronger >= NAME) & (weaker >= np.where(swapped, NAME, 0))
        enough &= meeting >= NEEDED[weaker.clip(0, NAME)]
        total = (weaker + stronger + meeting)[enough]
        best_of_row = _leads(row[enough], total)
        sure = enough.copy()
        sure[enough] = best_of_row & _leads(match[enough], total)

    chosen = pairs.assign(match=np.flatnonzero(eligible)[match], swapped=1 * swapped)[sure]
    result = chosen.set_index("row").reindex(range(len(odds)), fill_value=-1)
    every_row = result.index
    causes = {
        None: row[sure],
        "another row fits its match as well or better": row[enough][best_of_row],
        "it fits several matches equally": row[enough],
        "the players met, but the date, event, round or score differs": row[weaker >= SURNAME],
        "only one player is recognised around that date": row[stronger >= NAME],
    }
    reason = np.select(
        [every_row.isin(rows) for rows in causes.values()],
        np.array(list(causes), object),
        "neither player is recognised around that date",
    )
    result = result.assign(swapped=result["swapped"] == 1, reason=pd.array(reason, "str"))
    return result.set_axis(odds.index)


def _candidates(
    odds: pd.DataFrame,
    pool: pd.DataFrame,
    label: np.ndarray,
    player: np.ndarray,
    fits: pd.DataFrame,
) -> pd.DataFrame:
    """Pair each row with the matches, either way round, that share something telling with it.

    That is both names at any date, or one name around the row's date. If the names fit no two
    players, both ranks or the score will do instead.
    """
    played, estimated = days(odds["date"]), days(pool["date"])
    rows = pd.DataFrame({"row": np.arange(len(odds)), "day": played})
    winners, losers = (rows.assign(label=column).merge(fits, on="label") for column in label.T)
    named = winners[winners["fit"] == NAME].merge(losers[losers["fit"] == NAME], on=["row", "day"])

    # Every match twice: with player 1 as the row's winner, then with player 2.
    first, second = np.vstack([player, player[:, ::-1]]).T
    rank, other_rank = np.vstack([both(pool, "rank"), both(pool, "rank")[:, ::-1]]).astype(float).T
    day, many = np.tile(estimated, 2), player.max(initial=0) + 1
    couple = named["player_x"] * many + named["player_y"]
    by_names = _sharing(named.assign(day=0), couple, first * many + second, 0 * day)
    rest = ~rows["row"].isin(by_names // max(len(day), 1)).to_numpy()
    ranks = odds["winner_rank"] * 1e4 + odds["loser_rank"]
    score, theirs = (
        games[:, :6] @ 16 ** np.arange(6) for games in (games_of(odds), games_of(pool))
    )
    found = np.concatenate(
        [
            by_names,
            _sharing(winners, winners["player"], first, day),
            _sharing(losers, losers["player"], second, day),
            _sharing(rows[rest], ranks[rest], rank * 1e4 + other_rank, day),
            _sharing(rows[rest], score[rest], np.tile(theirs, 2), day),
        ]
    )
    row, entry = np.divmod(pd.unique(found), max(len(day), 1))
    side, match = np.divmod(entry, max(len(pool), 1))
    return pd.DataFrame({"row": row, "match": match, "winner_side": side})


def _sharing(
    rows: pd.DataFrame, wanted: ArrayLike, keys: np.ndarray, day: np.ndarray
) -> np.ndarray:
    """Return ``row * len(keys) + entry`` for the entries with a row's key and nearly its day."""
    place = keys * 1e6 + day  # sorts by key, then day, so that each row needs one slice
    order = np.argsort(place)
    centre = np.nan_to_num(np.asarray(wanted) * 1e6 + rows["day"].to_numpy(), nan=-np.inf)
    start, end = np.searchsorted(place[order], [centre - SEARCH_DAYS, centre + SEARCH_DAYS + 1])
    count = end - start
    entries = order[np.arange(count.sum()) + np.repeat(end - count.cumsum(), count)]
    return np.repeat(rows["row"].to_numpy(), count) * len(keys) + entries


def _events(odds: pd.DataFrame) -> tuple[np.ndarray, np.ndarray]:
    """Number each season's events, and count their rows. An event without a name counts none."""
    season = (odds["date"] + pd.Timedelta(days=10)).dt.year  # some start in December
    # In a file of one season, a date in another is mistyped.
    usual = season.groupby(odds["file"]).transform("median")
    season = season.mask((season == usual).groupby(odds["file"]).transform("mean") > 0.9, usual)
    event = odds.groupby(["event", season], dropna=False).ngroup().to_numpy()
    return event, np.bincount(event)[event] * (odds["event"] != "/").to_numpy()


def _numbered(values: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    codes, distinct = pd.factorize(values.ravel())
    return codes.reshape(values.shape), distinct


def _claims(ours: np.ndarray, theirs: np.ndarray) -> np.ndarray:
    """Number the distinct claims that "this of ours is that of theirs"."""
    return _numbered(ours * (theirs.max(initial=0) + 1) + theirs)[0]


def _support(claims: np.ndarray, sure: np.ndarray) -> np.ndarray:
    """Count the other sure candidates that make each claim: none may vouch for itself."""
    counts = np.bincount(claims[sure].ravel(), minlength=claims.max(initial=0) + 1)
    return (counts[claims].T - sure).T


def _leads(group: np.ndarray, total: np.ndarray) -> np.ndarray:
    """Mark the candidates that are clearly ahead of all the others in their group."""
    best = pd.Series(total).groupby(group).transform("max").to_numpy()
    in_reach = total > best - CLEAR_LEAD
    return in_reach & (np.bincount(group, in_reach)[group] == 1)
