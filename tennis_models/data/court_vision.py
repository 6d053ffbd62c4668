"""Read the Court Vision tracking files, and join them to the match table."""

from pathlib import Path

import numpy as np
import pandas as pd

from tennis_models.data.cells import choices, numbers, require
from tennis_models.data.labels import NAME, fit_labels
from tennis_models.data.names import fold
from tennis_models.data.sackmann import read_sackmann
from tennis_models.data.schema import Reading
from tennis_models.data.serve_table import NET_REACH, SPEEDS, arrange_serves
from tennis_models.data.tables import read_table
from tennis_models.errors import DataError

CATALOGUE = "misc/catalogue_all_matches_available.csv"
HANDS = "misc/player_ids.csv"
SUFFIX = "_pbp.csv"
COLUMNS = [
    *["set_num", "game_num", "point_num", "point_id", "serve_num", "court_side"],
    *["server_id", "point_winner_id", "is_fault", "is_ace", "serve_speed_kph"],
    *["x_ball_serve_impact", "x_serve_bounce", "y_serve_bounce"],
]
MATCH_COLUMNS = ["season", "tourney_id", "match_num", "round", "best_of", "surface"]
BEHIND_BASELINE = 9  # metres from the net; a contact nearer than this was not the serve
# The files write exactly these distances, across and along, for a bounce too far out to record.
PLACEHOLDER_ACROSS, PLACEHOLDER_ALONG = 4.615, 12.885


def read_court_vision(
    folder: Path, paths: list[Path], match_paths: list[Path], tour: str
) -> Reading:
    """Read the play-by-play files ``paths``, which the catalogue in ``folder`` describes.

    The players come from the match files among ``match_paths`` that hold the tracked events.
    """
    tables = {path.name: read_table(path, COLUMNS, only_required=True) for path in paths}
    files = pd.DataFrame({"file": list(tables), "rows": [len(t) for t in tables.values()]})
    raw = pd.concat(tables, names=["file", "row"]).reset_index()
    if raw.empty:
        raise DataError(f"{paths[0].name}: there are no serves under the header.")
    codes = ["serve_num", "server_id", "point_winner_id", "is_fault", "is_ace"]
    serves, unreadable = _parse(_whole(raw, *codes))

    catalogue = _read_catalogue(folder)
    singles = catalogue[catalogue["singles"] & catalogue.index.isin(serves["match_id"].unique())]
    players = _join_matches(singles, _read_draws(match_paths, set(catalogue["year"]), tour))
    players["server_hand"] = _hands(folder, players)
    serves = serves.join(players, on=["match_id", "server"])
    winner_known = (serves["winner"] == serves["server"]) | (serves["winner"] == serves["returner"])
    serves["won"] = (serves["winner"] == serves["server"]).astype(float)
    serves["returner_hand"] = serves[["match_id", "returner"]].join(
        players["server_hand"], on=["match_id", "returner"]
    )["server_hand"]

    reasons = {
        "match is not in the catalogue": ~serves["match_id"].isin(catalogue.index),
        "doubles or qualifying": ~serves["match_id"].isin(singles.index),
        "match is not in the match files": ~serves["match_id"].isin(players.index.unique(0)),
        "repeats a point id": raw.duplicated(["file", "point_id"]) & raw["point_id"].notna(),
        **{f"garbled: {c} is unreadable": serves[c].isna() for c in ("serve", "side", "fault")},
        "garbled: the server is neither player": serves["server_id"].isna(),
        "the point has no winner": ~winner_known & (serves["fault"] == 0),
    }
    reason = np.select(list(reasons.values()), list(reasons), "")
    keep, where = reason == "", raw[["file", "row"]]
    blanked = [where[keep & bad].assign(reason=cause) for cause, bad in unreadable.items()]
    return Reading(
        table=arrange_serves(serves[keep].astype({"fault": bool})),
        left_out=where.assign(reason=reason)[~keep].reset_index(drop=True),
        files=files,
        blanked=pd.concat(blanked, ignore_index=True),
    )


def _whole(table: pd.DataFrame, *columns: str) -> pd.DataFrame:
    """Drop the ``.0`` that pandas gives ids and codes when it saves a column with a blank."""
    return table.assign(**{name: table[name].str.removesuffix(".0") for name in columns})


def _read_catalogue(folder: Path) -> pd.DataFrame:
    """Return the catalogue by ``match_id``, with ``singles`` marking main-draw singles."""
    needed = ["match_id", "year", "tournament", "match_type"]
    needed += ["player1", "player2", "player1_id", "player2_id"]
    table = _whole(read_table(folder / CATALOGUE, needed), "player1_id", "player2_id")
    require(table, *needed)
    singles = ~table["match_type"].str.contains("doubles|qualif", case=False)
    table = table.assign(year=numbers(table, "year", whole=True), singles=singles)
    return table.drop_duplicates("match_id").set_index("match_id")


def _read_draws(paths: list[Path], seasons: set[int], tour: str) -> pd.DataFrame:
    """Read the main draws of these seasons alone: reading every match takes far longer."""
    stems = {f"{tour}_matches_{season:.0f}" for season in seasons}
    wanted = [path for path in paths if path.stem.lower() in stems]
    if not wanted:
        raise DataError(
            f"The tracked serves take their players from match files such as {tour}/{tour}_matches_"
            f"{max(seasons, default=2019):.0f}.csv, and the folder has none for their seasons. "
            "`tennis-models fetch DIR` gets the data."
        )
    return read_sackmann(wanted, tour, doubles=False).table


def _join_matches(catalogue: pd.DataFrame, matches: pd.DataFrame) -> pd.DataFrame:
    """Find each tracked match in the match table, by its event and its players' names.

    The result has two rows a match, one for each server, indexed by ``match_id`` and the
    tracking's own id for the server. A match that does not fit exactly one row is left out.
    """
    main = matches[matches["level"] == "main"]
    events = main.groupby(["season", main["tourney_name"].map(fold).astype("str")]).indices
    rows = []
    for event, tracked in catalogue.groupby(["year", catalogue["tournament"].map(fold)]):
        draw = main.iloc[events.get(event, [])]
        records, likeness = draw.to_dict("records"), _likeness(tracked, draw)
        for (match_id, entry), (one, two) in zip(tracked.iterrows(), likeness, strict=True):
            scores = one * two[:, ::-1]  # for each match of the draw, as listed and swapped
            best = np.argwhere(scores >= max(2, scores.max(initial=0)))  # at least one surname
            if len(best) == 1:
                number, swapped = best[0]
                ids = [entry["player1_id"], entry["player2_id"]][:: -1 if swapped else 1]
                rows += [_serving(match_id, records[number], ids, first) for first in (0, 1)]
    columns = ["match_id", "server", "returner", "event", *MATCH_COLUMNS]
    columns += [
        f"{r}_{c}" for r in ("server", "returner") for c in ("id", "name", "hand", "points")
    ]
    table = pd.DataFrame(rows, columns=columns).drop(columns="returner_hand")
    return table.astype({"match_id": "str", "server": "str"}).set_index(["match_id", "server"])


def _likeness(tracked: pd.DataFrame, draw: pd.DataFrame) -> np.ndarray:
    """Compare players. The axes are the tracked match, its side, the drawn match and its side.

    A surname scores 2, or 3 with its initials. The first letter and the country, which are what
    survives a change of name, score 1.
    """

    def both(table: pd.DataFrame, field: str) -> np.ndarray:
        return table.reindex(columns=[f"player1{field}", f"player2{field}"]).to_numpy(str).ravel()

    labels, names = both(tracked, ""), both(draw, "_name")
    ours, theirs = (np.array([fold(name)[:1] for name in each], str) for each in (labels, names))
    compatriots = both(tracked, "_country")[:, None] == both(draw, "_country")
    likeness = (compatriots & (ours[:, None] == theirs)).astype(int)
    fits = fit_labels(labels, names)
    likeness[fits["label"], fits["player"]] = np.where(fits["fit"] == NAME, 3, 2)
    return likeness.reshape(len(tracked), 2, len(draw), 2)


def _serving(match_id: str, match: dict, ids: list[str], first: int) -> dict:
    row = {name: match[name] for name in MATCH_COLUMNS}
    row |= {"match_id": match_id, "event": f"{match['tourney_name']} {match['season']}"}
    for role, k in {"server": first, "returner": 1 - first}.items():
        row[role] = ids[k]
        row |= {
            f"{role}_{c}": match[f"player{k + 1}_{c}"] for c in ("id", "name", "hand", "points")
        }
    return row


def _hands(folder: Path, players: pd.DataFrame) -> pd.Series:
    """Take each player's hand from the match files, or failing that from the tracking's list."""
    listed = _whole(read_table(folder / HANDS, ["id", "player_handedness"]), "id")
    hands = choices(
        listed, "player_handedness", {"right-handed": "R", "left-handed": "L"}, strict=False
    )
    by_id = hands.groupby(listed["id"]).first()
    tracked = pd.Series(players.index.get_level_values("server").map(by_id), players.index)
    # A player has an id for each tournament, and the list may know the hand under only one.
    return players["server_hand"].fillna(tracked.groupby(players["server_id"]).transform("first"))


def _parse(raw: pd.DataFrame) -> tuple[pd.DataFrame, dict[str, pd.Series]]:
    """Type the cells and turn every bounce into the serve table's frame."""
    side = choices(raw, "court_side", {"deucecourt": "deuce", "adcourt": "ad"}, strict=False)
    fault = choices(raw, "is_fault", {"0": 0, "1": 1, "false": 0, "true": 1}, strict=False)
    serves = pd.DataFrame(
        {
            "match_id": raw["file"].str.removesuffix(SUFFIX),
            **{
                name: numbers(raw, f"{name}_num", whole=True, strict=False).where(lambda n: n < 999)
                for name in ("set", "game", "point")
            },
            "serve": choices(raw, "serve_num", {"1": 1, "2": 2}, strict=False),
            "side": side,
            "fault": fault,
            "ace": raw["is_ace"].str.lower().isin(["1", "true"]),
            "winner": raw["point_winner_id"],
        }
    )
    # An untracked first-serve fault has no point id and no server. Its second serve has both.
    point = serves.groupby(["match_id", "set", "game", "point"], sort=False).ngroup()
    serves["server"] = raw["server_id"].fillna(
        raw["server_id"].shift(-1).where(point.diff(-1) == 0)
    )

    # The files' x runs along the court and y across it, with signs that follow the server's end.
    contact, along, across = (
        numbers(raw, name, strict=False)
        for name in ("x_ball_serve_impact", "x_serve_bounce", "y_serve_bounce")
    )
    towards = -np.sign(contact).where(contact.abs() > BEHIND_BASELINE, -np.sign(along))
    x, y = across * towards * np.where(side == "ad", -1, 1), along * towards
    stray = y < -NET_REACH  # the tracking caught a ball that was hit back
    far_out = (across.abs() == PLACEHOLDER_ACROSS) | (along.abs() == PLACEHOLDER_ALONG)
    readable = across.notna() & along.notna()
    known = readable & ~stray & ~far_out
    serves["x"], serves["y"] = x.where(known), y.where(known)

    raw = raw.assign(kph=raw["serve_speed_kph"].str.replace("(?i) *kph", "", regex=True))
    speed = numbers(raw, "kph", strict=False)
    serves["speed"] = speed.where(speed.between(*SPEEDS))
    bounce_given = raw["x_serve_bounce"].notna() | raw["y_serve_bounce"].notna()
    speed_given = raw["kph"].notna() & (speed != 0)  # "0 KPH" is the files' way of writing a blank
    return serves, {
        "bounce is on the server's side": stray,
        "bounce is a placeholder for one far outside the court": far_out & ~stray,
        "bounce is unreadable": bounce_given & ~readable & ~stray & ~far_out,
        "speed is unreadable or impossible": speed_given & serves["speed"].isna(),
    }
