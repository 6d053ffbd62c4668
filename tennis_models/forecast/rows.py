"""Turn fixtures into rows of the match table, so that they take the same pass as played matches."""

import numpy as np
import pandas as pd

from tennis_models.data.calendar import days_of_play, lasts_two_weeks
from tennis_models.data.names import fold
from tennis_models.data.schema import QUALIFYING, round_numbers
from tennis_models.errors import DataError
from tennis_models.forecast.fixtures import UNRANKED
from tennis_models.forecast.history import History
from tennis_models.forecast.people import describe_people, identify_all

USUAL = ["surface", "best_of", "level", "tourney_level", "draw_size", "special", "round"]
KNOCK_OUT = {2: "F", 4: "SF", 8: "QF", 16: "R16", 32: "R32", 64: "R64", 128: "R128"}
STALE_REST = pd.Timedelta(days=8)  # long enough for the last finalists to have recovered
DAY = pd.Timedelta(days=1)


def fixture_rows(fixtures: pd.DataFrame, history: History) -> pd.DataFrame:
    """Describe each fixture as the match files would, filling its blanks from the history.

    Beside the match table's columns there are ``day`` (the day of the match, where ``date`` is
    the day as the files would estimate it), ``event`` and ``stated_round`` (missing unless the
    fixture gave them), ``surface_assumed``, ``stale``, and ``<role>_new``.

    If the data is stale, a match is dated eight days after its end. Otherwise the weeks for which
    there are no results would look like a long absence of every player.
    """
    if fixtures.empty:
        raise DataError("There are no fixtures to forecast.")
    if (fixtures["partner1"].notna() != history.doubles).any():
        kind, other = ("doubles", "singles") if history.doubles else ("singles", "doubles")
        raise DataError(f"These are {kind} results, so they cannot forecast {other}.")
    rows = identify_all(fixtures, history).join(_describe_events(fixtures, history))
    rows = rows.assign(**_date_rows(fixtures, rows, history))

    columns = {
        name: fixtures[name].fillna(known) for name, known in describe_people(rows, history).items()
    }
    columns |= {
        c: v.mask(v == UNRANKED) for c, v in columns.items() if c.endswith(("rank", "points"))
    }

    stale = rows["day"].map({day: history.is_stale(day) for day in rows["day"].unique()})
    too_late = (rows["date"] - history.ends - STALE_REST).where(stale, pd.Timedelta(0))
    columns |= {name: rows[name] - too_late for name in ("date", "tourney_date", "known_by")}
    return rows.assign(
        **columns,
        stale=stale,
        season=(columns["tourney_date"] + 6 * DAY).dt.year,
        tour=history.tour,
        status="fixture",
        match_num=0,
    )


def with_fixtures(matches: pd.DataFrame, rows: pd.DataFrame) -> tuple[pd.DataFrame, np.ndarray]:
    """Put fixture rows among the matches in playing order. Return the table, and their places."""
    matches = matches.iloc[: matches["date"].searchsorted(rows["date"].max(), side="right")]
    columns = {}
    for name, past in matches.items():
        new = rows[name].to_numpy() if name in rows else np.full(len(rows), np.nan)
        columns[name] = (
            _extended(past.array, new)
            if past.dtype == "category"
            else np.append(past, new.astype(past.dtype))
        )
    table = pd.DataFrame(columns, copy=False)

    # Only the end of the table, from the first fixture's day on, can be out of order.
    first = matches["date"].searchsorted(rows["date"].min())
    end = table.iloc[first:]
    order = np.lexsort((round_numbers(end["round"]), end["tourney_date"], end["date"]))
    if (np.diff(order) < 0).any():
        table = table.take(np.append(np.arange(first), first + order)).reset_index(drop=True)
    return table, first + np.argsort(order)[-len(rows) :]


def _extended(past: pd.Categorical, new: np.ndarray) -> pd.Categorical:
    """Add values to the end of a categorical column, without coding its old values afresh."""
    numbers, distinct = pd.factorize(new)
    dtype, known = past.dtype, past.categories
    if unseen := [value for value in distinct if value not in known]:
        dtype = pd.CategoricalDtype(known.append(pd.Index(unseen, dtype="str")))
    places = [*map(dtype.categories.get_loc, distinct), -1]  # a missing value is numbered -1
    codes = np.array(places, np.min_scalar_type(-1 - len(dtype.categories)))[numbers]
    return pd.Categorical.from_codes(np.append(past.codes, codes), dtype=dtype, validate=False)


def _describe_events(fixtures: pd.DataFrame, history: History) -> pd.DataFrame:
    """Fill in what a fixture leaves out from its event's last edition, or from the usual match."""
    columns = [*USUAL, "tourney_id", "tourney_name", "tourney_date"]
    recent = history.last(2 * 365)[columns]
    recent = recent.assign(event=recent["tourney_name"].cat.remove_unused_categories().map(fold))
    qualifying = pd.Series("qualifying", fixtures.index).where(fixtures["round"].isin(QUALIFYING))
    clues = pd.DataFrame(
        {
            "event": fixtures["event"].map(fold, na_action="ignore"),
            "tourney_level": fixtures["tourney_level"],
            "level": fixtures["level"].fillna(qualifying),
        }
    ).astype("str")
    kinds = clues.groupby(list(clues), dropna=False, sort=False).ngroup()
    usual = pd.DataFrame([_usual(recent, *clue) for clue in clues.drop_duplicates().to_numpy()])
    usual = usual.loc[kinds].set_axis(fixtures.index)

    given = fixtures.assign(special=usual["special"])
    rows = given[USUAL].astype(object).fillna(usual[USUAL]).infer_objects()
    places = 2 ** np.ceil(np.log2(rows["draw_size"].astype(float).clip(lower=2)))
    by_number = (places / 2 ** (fixtures["round_number"] - 1)).map(KNOCK_OUT)
    event = usual["tourney_name"].astype("str").fillna(fixtures["event"])
    return rows.assign(
        round=rows["round"].mask(by_number.notna(), by_number),
        stated_round=fixtures["round"],
        event=event,
        tourney_name=event,
        surface_assumed=fixtures["surface"].isna() & usual["tourney_name"].isna(),
        tourney_id=usual["tourney_id"].astype("str"),
        tourney_date=usual["tourney_date"].astype("datetime64[s]"),
    )


def _usual(recent: pd.DataFrame, event: str, code: str, level: str) -> dict[str, object]:
    """Return the commonest values among the recent matches that are most like a fixture."""

    def narrow(like: pd.DataFrame, keep: pd.Series) -> pd.DataFrame:
        return like[keep] if keep.any() else like

    named = recent["event"] == event
    like = recent[named] if named.any() else narrow(recent, ~recent["special"])
    like = narrow(like, like["tourney_level"] == code)
    like = narrow(like, like["level"] == level if pd.notna(level) else like["level"] == "main")
    like = narrow(like, like["level"] != "qualifying") if pd.isna(level) else like
    edition = dict.fromkeys(["tourney_id", "tourney_name", "tourney_date"])
    if named.any():
        edition = like[list(edition)].iloc[-1].to_dict()
        like = like[like["tourney_id"] == edition["tourney_id"]]
    return {name: like[name].value_counts(dropna=False).index[0] for name in USUAL} | edition


def _date_rows(
    fixtures: pd.DataFrame, rows: pd.DataFrame, history: History
) -> dict[str, pd.Series]:
    """Date the fixtures as the match files do: by their event's first day, and their round."""
    day = fixtures["date"]
    if history.tour == "own":
        day, event = day.fillna(fixtures["tourney_date"]), rows["event"].fillna("results")
        same_day = dict.fromkeys(["day", "date", "tourney_date", "known_by"], day)
        return same_day | {"tourney_id": event, "tourney_name": event}

    two_weeks = lasts_two_weeks(rows["level"], rows["tourney_level"], rows["draw_size"])
    knows_round = fixtures["round"].notna() | fixtures["round_number"].notna()
    into_event = days_of_play(day, rows["round"], two_weeks)["date"] - day
    near_start = (day - into_event + 3 * DAY).where(knows_round, day)
    monday = near_start - near_start.dt.day_of_week * DAY
    under_way = (day - rows["tourney_date"]).dt.days.between(0, np.where(two_weeks, 13, 6))
    start = fixtures["tourney_date"].fillna(rows["tourney_date"].where(under_way, monday))

    estimate = days_of_play(start, rows["round"], two_weeks)
    day = day.fillna(estimate["date"])
    new_id = start.astype("str") + " " + rows["event"].fillna("")
    return {
        "day": day,
        "date": estimate["date"].where(knows_round, day),
        "tourney_date": start,
        "known_by": estimate["known_by"],
        "tourney_id": rows["tourney_id"].where(rows["tourney_date"] == start, new_id),
    }
