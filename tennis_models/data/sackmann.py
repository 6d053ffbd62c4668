"""Read Jeff Sackmann's match files into the match table."""

import re
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from tennis_models.data.calendar import days_of_play, lasts_two_weeks
from tennis_models.data.cells import dates, parse_numbers, text
from tennis_models.data.schema import (
    LEVELS,
    QUALIFYING,
    ROUNDS,
    STATISTICS,
    SURFACES,
    Columns,
    Reading,
    arrange,
)
from tennis_models.data.scores import read_scores
from tennis_models.data.tables import read_table

FILE_NAME = re.compile(
    r"(?P<tour>atp|wta)_matches_(?:(?P<kind>qual_chall|qual_itf|futures|doubles)_)?"
    r"(?P<season>\d{4})\.(csv|xlsx)",
    re.IGNORECASE,
)
UNKNOWN_PLAYER = 199999
SPECIAL_EVENTS = (
    r"(?i)\b(?:davis|fed|bjk|billie jean king|atp|united|laver|hopman|world team) cup"
    r"|olympics|next ?gen"
)
SOURCE_STATISTICS = [
    "ace",
    "df",
    "svpt",
    "1stin",
    "1stwon",
    "2ndwon",
    "svgms",
    "bpsaved",
    "bpfaced",
]
PERSON_FIELDS = {"ht": "height", "ioc": "country", "rank_points": "points"} | {
    field: field for field in ("id", "name", "hand", "age", "rank")
}
ALIASES = {
    f"{side}{number}_{source}": f"{side}_{role}{field}"
    for side in ("winner", "loser")
    for number, role in (("", ""), ("1", ""), ("2", "partner_"))
    for source, field in PERSON_FIELDS.items()
} | {
    f"{side[0]}_{source}": f"{side}_{field}"
    for side in ("winner", "loser")
    for source, field in zip(SOURCE_STATISTICS, STATISTICS, strict=True)
}
REQUIRED = ["tourney_id", "tourney_name", "tourney_level", "tourney_date", "surface", "best_of"]
REQUIRED += ["match_num", "round", "score", "winner_name", "loser_name"]
POSSIBLE = {
    "height": (140, 220),
    "age": (10, 75),
    "rank": (1, 5000),
    "points": (0, 50_000),
    "minutes": (1, 700),
    **dict.fromkeys(STATISTICS, (0, 500)),
}


def read_sackmann(paths: list[Path], tour: str, doubles: bool) -> Reading:
    """Read one tour's singles or doubles files, leaving out the rows that cannot be right."""
    people = ["winner", "loser", *(["winner_partner", "loser_partner"] if doubles else [])]
    parts, blanks = zip(*(_read_file(path, people) for path in paths), strict=True)
    files = pd.DataFrame({"file": [p.name for p in paths], "rows": [len(p["row"]) for p in parts]})
    columns = {
        name: pa.chunked_array([part.pop(name) for part in parts]).to_pandas()
        for name in list(parts[0])
    }
    pa.default_memory_pool().release_unused()
    columns |= read_scores(columns["score"])
    reason = _reasons_to_leave_out(columns, people)
    left_out = pd.DataFrame(
        {"file": pd.Categorical(files["file"]).repeat(files["rows"]), "row": columns["row"]}
    )[reason != ""].assign(reason=reason[reason != ""].astype(str))

    for name in ["match_num", *(f"{person}_id" for person in people)]:
        columns[name] = columns[name].fillna(0).astype("int64")
    columns |= _describe_events(columns, tour)
    return Reading(
        table=arrange(columns, keep=np.asarray(reason == "")),
        left_out=left_out.astype({"file": "str"}).reset_index(drop=True),
        files=files,
        blanked=pd.DataFrame(
            [b for file in blanks for b in file], columns=["file", "row", "reason"]
        ),
    )


def _read_file(path: Path, people: list[str]) -> tuple[dict, list[tuple[str, int, str]]]:
    """Return one file's typed columns, and a note of each value that had to be blanked."""
    name = FILE_NAME.fullmatch(path.name)
    assert name is not None
    ids = [f"{person}_id" for person in people]
    table = read_table(path, [*REQUIRED, *ids], ALIASES, overflow=True)
    rows = table.index.to_numpy("int32")
    columns = {
        "row": rows,
        "overflows": np.isin(rows, table.attrs["overflow"]),
        "season": np.full(len(rows), int(name["season"]), "int16"),
        "lower_level": np.full(len(rows), (name["kind"] or "doubles").lower() != "doubles"),
        "tourney_date": dates(table, "tourney_date", strict=False).to_numpy(),
    }
    table.attrs = {}

    def cells(column: str) -> pa.Array:
        return pa.chunked_array(pa.array(text(table, column).array)).combine_chunks()

    for column in ["tourney_id", "tourney_name", "score", *(f"{p}_name" for p in people)]:
        columns[column] = cells(column).dictionary_encode()
    codes = ["tourney_level", "round", "surface", "winner_entry", "loser_entry"]
    for column in [*codes, *(f"{p}_{field}" for p in people for field in ("hand", "country"))]:
        same_case = pc.ascii_lower if column == "surface" else pc.ascii_upper
        columns[column] = same_case(cells(column)).dictionary_encode()
    for column in ["match_num", *ids]:
        columns[column] = parse_numbers(cells(column), whole=True)
    for column in ["best_of", "draw_size", "winner_seed", "loser_seed"]:  # these may hold text
        columns[column] = parse_numbers(cells(column), whole=True).astype("float32")
    if len(people) == 4:  # the doubles files leave an unknown partner blank
        for column in ids:
            columns[column][text(table, column).isna()] = UNKNOWN_PLAYER

    measures = {"minutes": "minutes"}
    measures |= {f"{p}_{f}": f for p in people for f in ("height", "age", "rank", "points")}
    measures |= {f"{p}_{f}": f for p in people[:2] for f in STATISTICS}
    odd = ~table["surface"].str.lower().isin([*SURFACES, "none"]) & table["surface"].notna()
    blanked = [(path.name, row, "unknown surface") for row in rows[odd]]
    for column, field in measures.items():
        written = cells(column)
        values = parse_numbers(written, whole=field != "age")
        possible = (values >= POSSIBLE[field][0]) & (values <= POSSIBLE[field][1])
        bad = rows[~possible & np.asarray(written.is_valid())]
        blanked += [(path.name, row, f"impossible or unreadable {field}") for row in bad]
        columns[column] = np.where(possible, values, np.nan).astype("float32")
    return columns, blanked


def _reasons_to_leave_out(columns: Columns, people: list[str]) -> pd.Categorical:
    """Return for each row why it cannot be used, or an empty string."""
    ids = np.column_stack([columns[f"{person}_id"] for person in people])
    ordered = np.sort(ids, axis=1)
    faults = {
        "garbled: more values than columns": columns.pop("overflows"),
        "garbled: tourney_id is blank": columns["tourney_id"].isna(),
        "garbled: tourney_date is not a date": columns["tourney_date"].isna(),
        "garbled: match_num is not a whole number": ~columns["match_num"].between(0, 1e9),
        "garbled: a player's id is not a whole number": np.isnan(ids).any(axis=1),
        "garbled: the round is blank or unknown": ~columns["round"].isin(ROUNDS),
        "a player is unknown": (ids == UNKNOWN_PLAYER).any(axis=1),
        "a player appears on both sides": (np.diff(ordered) == 0).any(axis=1),
    }
    # Of a match's repeats, keep the first that has a score.
    usable = ~np.logical_or.reduce(list(faults.values()))
    key = pd.DataFrame(ids).assign(event=columns["tourney_id"], round=columns["round"])
    preference = np.argsort(columns["winner_games"].isna().to_numpy() + 2 * ~usable, kind="stable")
    faults["repeats another row"] = key.iloc[preference].duplicated().sort_index()
    codes = np.select([np.asarray(f) for f in faults.values()], range(1, len(faults) + 1))
    return pd.Categorical.from_codes(codes, ["", *faults])


def _describe_events(columns: Columns, tour: str) -> Columns:
    """Work out each match's level, format and dates.

    A main-draw file's rows are main-draw matches whatever their level code, so a new code drops
    nothing. In the women's files the code C meant ITF before it meant WTA 125.
    """
    code, lower = columns["tourney_level"], columns.pop("lower_level")
    itf = lower & code.str.match(r"\d|S$", na=False)
    if tour == "wta":
        itf |= lower & (code == "C") & (columns["season"] < 2012)
    qualifying = columns["round"].isin(QUALIFYING)
    kinds = [LEVELS.index(name) for name in ("itf", "qualifying", "challenger")]
    level = pd.Series(pd.Categorical.from_codes(np.select([itf, qualifying, lower], kinds), LEVELS))
    two_weeks = lasts_two_weeks(level, code, columns["draw_size"])
    events = columns["tourney_name"]
    return {
        "tour": pd.Series(tour, level.index, "category"),
        "level": level,
        "special": code.isin(["D", "O"]) | (~lower & events.str.contains(SPECIAL_EVENTS, na=False)),
        "best_of": columns["best_of"].where(columns["best_of"].isin([1, 3, 5]), 3),
        **days_of_play(columns["tourney_date"], columns["round"], two_weeks),
    }
