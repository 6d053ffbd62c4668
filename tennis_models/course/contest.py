"""A class forecasting contest: a season whose results are withheld, and its leaderboard.

An ordinary season cannot be withheld. Each later round names the winners of the one before, and
each entry list reflects the results so far. So the contest is a league, played once the class's
tour has ended, in which everyone meets everyone. Its fixtures depend only on published results.
"""

import shutil
import tempfile
from itertools import combinations
from pathlib import Path

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from tennis_models.course.classroom import Classroom
from tennis_models.course.pages import render
from tennis_models.course.submissions import File, Submission, find_submissions
from tennis_models.data import load_matches
from tennis_models.data.cells import numbers, reject, require
from tennis_models.data.tables import read_table, write_csv
from tennis_models.errors import DataError
from tennis_models.evaluate import capped, losses

PLAYERS = 64  # 2,016 matches
SURFACES = {"hard": 0.55, "clay": 0.33, "grass": 0.12}
CAP = 0.001  # one rash forecast costs at most 6.9, and not infinity
MAX_TRIED = 5  # of one entrant's files
ENTRY = r"\.(csv|tsv|xlsx?|ods)(\.txt)?$"
ALIASES = dict.fromkeys(["p", "probability", "forecast"], "p1_win") | {"match": "match_id"}
BEST = "Best possible (the true chances)"


def release_contest(classroom: Classroom) -> Path:
    """Play the class's league in private, and return the path of the handout."""
    from tennis_models.simulate import true_probability

    tour = classroom.tour()
    matches = load_matches("atp", tour)
    fixtures = make_fixtures(matches)
    truth = pd.Series(np.nan, fixtures.index)
    for surface, rows in fixtures.groupby("surface"):
        pair = rows["player1_id"], rows["player2_id"]
        truth[rows.index] = true_probability(*pair, surface, 3, "atp", tour)
    won = np.random.default_rng(classroom.seed("contest")).random(len(truth)) < truth
    results = fixtures.assign(won=won.astype(int), truth=truth, **_baselines(matches, fixtures))
    results.to_csv(classroom.private / "contest.csv", index=False)

    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch, "contest")
        shutil.copytree(tour / "atp", folder / "data" / "atp")
        (folder / "data" / "SAMPLE.txt").write_text(
            "A simulated tour: every player is fictional.\n"
        )
        write_csv(fixtures.assign(p1_win=np.nan), folder / "fixtures.csv")
        rules = render("contest.md", players=PLAYERS, matches=len(fixtures), cap=CAP)
        (folder / "README.md").write_text(rules, "utf-8")
        return classroom.hand_out(folder)


def make_fixtures(matches: pd.DataFrame) -> pd.DataFrame:
    """Pair up the players with the most main-draw matches in the last season, each pair once."""
    last = matches[(matches["season"] == matches["season"].max()) & (matches["level"] == "main")]
    busiest = _appearances(last, "name").groupby(level=0).agg(["size", "last"])
    names = busiest.nlargest(PLAYERS, "size")["last"]
    rng = np.random.default_rng(0)  # no secret, so the list can give none away
    pairs = rng.permuted(rng.permutation(list(combinations(names.index, 2))), axis=1)
    fixtures = {
        "match_id": np.arange(1, len(pairs) + 1),
        "date": f"{matches['known_by'].max() + pd.Timedelta(days=1):%Y-%m-%d}",
        "surface": rng.choice(list(SURFACES), len(pairs), p=list(SURFACES.values())),
        "best_of": 3,
    }
    for side, ids in zip(("player1", "player2"), pairs.T, strict=True):
        fixtures |= {f"{side}_id": ids, f"{side}_name": names[ids].to_numpy()}
    return pd.DataFrame(fixtures)


def score_contest(export: Path, classroom: Classroom) -> tuple[pd.DataFrame, Path]:
    """Score every entry. Return the leaderboard, and the folder that holds it as CSV and HTML."""
    if not (classroom.private / "contest.csv").exists():
        raise DataError(
            f"No contest has been released from {classroom.folder}. Name the class's folder with "
            "--class."
        )
    results = pd.read_csv(classroom.private / "contest.csv", index_col="match_id")
    submissions = find_submissions(export, ENTRY, ["contest", "entry", "fixtures", "forecasts"])
    if not any(submission.candidates for submission in submissions):
        raise DataError(f"{export} holds no entries. {submissions[0].missing('CSV file')}")
    entries = [(one, *_choose_entry(one, results)) for one in submissions]
    board = leaderboard(results, entries)
    out = classroom.new_results("contest")
    write_csv(board.round(5), out / "leaderboard.csv")
    page = render("leaderboard.html", board=board, matches=len(results), cap=CAP)
    (out / "leaderboard.html").write_text(page, "utf-8")
    return board, out


def read_entry(path: Path, fixtures: pd.DataFrame) -> pd.Series:
    """Return an entry's forecasts, in the order of ``fixtures``; missing where it has none."""
    table = read_table(path, ["match_id", "p1_win"], ALIASES)
    require(table, "match_id")
    ids = numbers(table, "match_id", whole=True)
    reject(table, "match_id", ~ids.isin(fixtures.index), "is not in the fixture list")
    reject(table, "match_id", ids.duplicated(), "has been forecast already")
    first = numbers(table, "player1_id", whole=True)
    other = first.notna() & (first != ids.map(fixtures["player1_id"]))
    reject(table, "player1_id", other, "is not player 1 of that match in this class's fixtures")
    in_percent = table["p1_win"].str.endswith("%")
    table["p1_win"] = table["p1_win"].str.removesuffix("%")
    p = numbers(table, "p1_win") / np.where(in_percent, 100, 1)
    reject(table, "p1_win", (p < 0) | (p > 1), "is not a probability from 0 to 1")
    if p.isna().all():
        raise DataError(f"{path.name}: the column p1_win is empty.")
    return p.set_axis(ids.astype(int)).reindex(fixtures.index)


def leaderboard(
    results: pd.DataFrame, entries: list[tuple[Submission, pd.Series | None, str]]
) -> pd.DataFrame:
    """Rank the entries by log-loss, among the baselines and the best score possible.

    Given the true chances the matches are independent, so each 95% interval is the mean plus or
    minus 1.96 standard errors. ``behind_best`` and ``behind_leader`` are paired differences.
    ``expected`` is the log-loss averaged over all the results that might have been.
    """
    won, truth = results["won"].to_numpy(), results["truth"].to_numpy()
    known = {BEST: truth, "Elo": results["elo"], "Ranking points": results["ranking"]}
    known["Coin toss"] = np.full(len(won), 0.5)
    entered = [(one, capped(p.fillna(0.5), CAP), note) for one, p, note in entries if p is not None]
    best = losses(won, truth)
    leader = min((losses(won, p) for _, p, _ in entered), key=np.mean, default=np.nan)

    def row(entrant: str, kind: str, p: ArrayLike, id_: str = "", note: str = "") -> dict:
        own, chance = losses(won, p), np.asarray(p)
        return {
            **{"entrant": entrant, "id": id_, "kind": kind},
            **_interval("log_loss", own),
            **_interval("behind_best", own - best),
            **_interval("behind_leader", own - leader),
            "expected": -np.mean(truth * np.log(chance) + (1 - truth) * np.log(1 - chance)),
            "note": note,
        }

    scored = [row(name, "reference", p) for name, p in known.items()]
    scored += [row(one.student, "entry", p, one.id, note) for one, p, note in entered]
    scored += [
        {"entrant": one.student, "id": one.id, "kind": "not scored", "note": note}
        for one, p, note in entries
        if p is None
    ]
    board = pd.DataFrame(scored).sort_values("log_loss", kind="stable", ignore_index=True)
    place = board["log_loss"].where(board["kind"] == "entry").round(9).rank(method="min")
    board.insert(0, "place", place.astype("Int64"))
    return board


def _interval(name: str, values: np.ndarray) -> dict[str, float]:
    mean, reach = values.mean(), 1.96 * values.std(ddof=1) / np.sqrt(len(values))
    return {name: mean, f"{name}_low": mean - reach, f"{name}_high": mean + reach}


def _choose_entry(submission: Submission, fixtures: pd.DataFrame) -> tuple[pd.Series | None, str]:
    """Return the latest entry that can be read, and what the entrant should know about it."""
    notes = [] if submission.candidates else [submission.missing("CSV file")]
    # The handout's own files may have come back with the entry.
    own = [file for file in submission.candidates if not file.parts[-1].startswith("atp_")]
    for file in own[:MAX_TRIED]:
        try:
            p = _read_file(file, fixtures)
        except DataError as error:
            notes.append(str(error))
            continue
        notes = [f"Scored {file.parts[-1]}.", *notes] if len(own) > 1 else []
        if missing := p.isna().sum():
            notes.append(f"{missing:,} matches had no forecast and count as 0.5.")
        return p, " ".join(["Late."] * submission.late + notes)
    return None, notes[0] if notes else "No entry was handed in, only the contest's data."


def _read_file(file: File, fixtures: pd.DataFrame) -> pd.Series:
    with tempfile.TemporaryDirectory() as scratch:
        path = Path(scratch, file.parts[-1][-60:].replace(":", "-"))
        path.write_bytes(file.read())
        return read_entry(path, fixtures)


def _appearances(matches: pd.DataFrame, field: str) -> pd.Series:
    """Return a field of both players, indexed by their ids, in playing order."""
    sides = [
        matches[[f"{side}_id", f"{side}_{field}"]].set_axis(["id", field], axis=1)
        for side in ("player1", "player2")
    ]
    return pd.concat(sides).sort_index(kind="stable").set_index("id")[field]


def _baselines(matches: pd.DataFrame, fixtures: pd.DataFrame) -> dict[str, np.ndarray]:
    from tennis_models.ratings import Elo
    from tennis_models.ratings.ranking import points_ratio

    first, second = fixtures["player1_id"], fixtures["player2_id"]
    points = _appearances(matches, "points").groupby(level=0).last()
    rating = Elo().fit(matches).leaderboard().set_index("id")["rating"]
    return {
        "ranking": points_ratio(first.map(points), second.map(points)),
        "elo": 1 / (1 + 10 ** ((second.map(rating) - first.map(rating)) / 400)),
    }
