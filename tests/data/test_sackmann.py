import numpy as np
import pandas as pd
import pytest
from invented import of_player, write_matches

from tennis_models import cache
from tennis_models.data import load_matches, read_matches
from tennis_models.data.scores import read_score
from tennis_models.errors import DataError
from tennis_models.evaluate import known_before, standard_test_set


def test_rows_go_by_date_then_round_whatever_the_file_says(tmp_path):
    rounds = ["F", "Q2", "R16", "SF", "Q1", "BR", "RR", "QF", "R32", "ER"]
    earlier = {"tourney_id": "2019-0", "tourney_date": 20181231, "round": "F"}
    write_matches(tmp_path, *({"round": r} for r in rounds), earlier)
    matches = load_matches("atp", tmp_path)
    assert " ".join(matches["round"]) == "F Q1 Q2 ER RR R32 R16 QF SF BR F"
    assert matches["date"].is_monotonic_increasing
    assert set(matches["season"]) == {2019}  # a season can start in December


def test_a_cut_off_admits_no_round_played_after_it(tmp_path):
    slam = {"tourney_id": "slam", "tourney_level": "G", "draw_size": 128, "round": "F"}
    write_matches(tmp_path, {"round": "F"}, slam)
    matches = load_matches("atp", tmp_path)
    assert matches["date"].dt.day.tolist() == [13, 20]
    assert known_before(matches, "2019-01-10").tolist() == [False, False]
    assert known_before(matches, "2019-01-16").tolist() == [True, False]


def test_sides_do_not_depend_on_who_won(tmp_path):
    pairs = [(n, n + 1000) for n in range(1, 600)]
    tables = []
    for order in (pairs, [pair[::-1] for pair in pairs]):
        write_matches(tmp_path, *({"winner_id": w, "loser_id": lo} for w, lo in order))
        tables.append(load_matches("atp", tmp_path))
    assert tables[0]["player1_id"].equals(tables[1]["player1_id"])
    assert (tables[0]["won"] == 1 - tables[1]["won"]).all()
    assert tables[0]["won"].mean() == pytest.approx(0.5, abs=0.07)


def test_each_side_keeps_its_own_values(tmp_path):
    values = {"winner_rank_points": 900, "loser_rank_points": 50, "w_1stIn": 40, "l_1stIn": 30}
    write_matches(tmp_path, *({**values, "loser_id": n} for n in range(2, 20)))
    matches = load_matches("atp", tmp_path)
    assert set(matches["won"]) == {0, 1}
    for field, value in {"points": 900, "first_in": 40, "games": 12, "sets": 2}.items():
        assert of_player(matches, matches, "Ada Quill", field) == [value] * 18


def test_impossible_rows_are_left_out_and_counted(tmp_path):
    write_matches(tmp_path, {"score": ""}, {}, {"loser_id": 1}, {"loser_id": 199999})
    reading = read_matches("atp", tmp_path)
    assert reading.table["score"].tolist() == ["6-4 6-4"]
    assert dict(zip(reading.left_out["row"], reading.left_out["reason"], strict=True)) == {
        2: "repeats another row",
        4: "a player appears on both sides",
        5: "a player is unknown",
    }
    assert reading.files["rows"].sum() == 4


@pytest.mark.parametrize(
    ("score", "expected"),
    [
        ("7-6(5) 3-6 6-0", ("completed", 16, 12, 2, 1)),
        ("6-4, 6:2", ("completed", 12, 6, 2, 0)),
        ("4-6 6-3 [10-8]", ("completed", 11, 9, 2, 1)),
        ("4-6 6-3 10-4", ("completed", 11, 9, 2, 1)),
        ("4-6 6-3 10-8", ("completed", 20, 17, 2, 1)),
        ("3-6 2-1 RET", ("retired", 5, 7, 0, 1)),
        ("6-1 ret", ("retired", 6, 1, 1, 0)),
        ("6-1 Ret'd", ("retired", 6, 1, 1, 0)),
        *((s, ("walkover",)) for s in ("W/O", "Walkover", "w.o.")),
        *((s, ("default",)) for s in ("DEF", "Def.", "Default")),
        *((s, ("unfinished",)) for s in ("ABD", "Played and abandoned")),
        *((s, ("completed",)) for s in ("UNK", "&nbsp;", "?", "6-? 6-2", "7-Oct", "Mar-00", "")),
        ("2-6 3-6", ("completed",)),
    ],
)
def test_score_spellings(score, expected):
    assert tuple(value for value in read_score(score) if value == value) == expected


def test_doubles_rows_may_be_wider_than_the_header(tmp_path):
    people = {"winner1_id": 1, "winner2_id": 2, "loser1_id": 3, "loser2_id": 4}
    path = write_matches(
        tmp_path, people, {**people, "round": "F"}, name="atp_matches_doubles_2019.csv"
    )
    table = pd.read_csv(path).drop(columns=["winner_id", "loser_id", "winner_name", "loser_name"])
    header, first, second = table.to_csv(index=False).splitlines()
    path.write_text(f"{header}\n{first},\n{second}{',' * 20}\n")
    matches = load_matches("atp", tmp_path, doubles=True)
    winners = np.where(matches["won"], matches["partner1_name"], matches["partner2_name"])
    assert winners.tolist() == ["Bo Marsh"] * 2
    assert matches["round"].tolist() == ["R32", "F"]


def test_odd_values_become_missing_and_cost_no_row(tmp_path):
    odd = {"winner_ht": 3, "winner_hand": "U", "loser_hand": "l", "surface": "", "best_of": 1}
    write_matches(tmp_path, {**odd, "winner_seed": "1F", "draw_size": "exho", "loser_ht": 180})
    reading = read_matches("atp", tmp_path)
    table = reading.table
    for field in ("height", "hand", "seed"):
        assert pd.isna(of_player(table, table, "Ada Quill", field)[0])
    assert of_player(table, table, "Bo Marsh", "hand") == ["L"]
    assert table[["surface", "draw_size"]].isna().all(axis=None)
    assert table["best_of"].tolist() == [1]
    assert reading.blanked["reason"].tolist() == ["impossible or unreadable height"]


@pytest.mark.parametrize(
    ("file", "code", "stage", "level"),
    [
        ("wta_matches_2025", "50+H", "R32", "main"),
        ("wta_matches_qual_itf_2019", "PM", "Q1", "qualifying"),
        ("wta_matches_qual_itf_2019", "C", "R32", "challenger"),
        ("wta_matches_qual_itf_1990", "C", "R32", "itf"),
        ("wta_matches_qual_itf_2019", "25", "Q1", "itf"),
        ("atp_matches_qual_chall_1990", "C", "F", "challenger"),
        ("atp_matches_futures_2019", "S", "F", "itf"),
    ],
)
def test_levels(tmp_path, file, code, stage, level):
    write_matches(tmp_path, {"tourney_level": code, "round": stage}, name=f"{file}.csv")
    assert load_matches(file[:3], tmp_path)["level"].tolist() == [level]


@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        ({"winner_id": "x1"}, "id is not a whole number"),
        ({"tourney_date": "20191345"}, "not a date"),
        ({"round": "R7"}, "round"),
    ],
)
def test_a_garbled_row_is_named(tmp_path, fault, cause):
    write_matches(tmp_path, {}, {"loser_id": 3, **fault})
    with pytest.warns(UserWarning, match=f"atp_matches_2019.csv, row 3: garbled.*{cause}"):
        assert len(load_matches("atp", tmp_path)) == 1


def test_a_missing_column_and_an_empty_folder_are_named(tmp_path):
    with pytest.raises(DataError, match="holds no ATP singles files"):
        load_matches("atp", tmp_path)
    with pytest.raises(DataError, match="does not exist"):
        load_matches("atp", tmp_path / "typo")
    path = write_matches(tmp_path, {})
    path.write_text(path.read_text().replace("loser_id", "other"))
    with pytest.raises(DataError, match=r"atp_matches_2019\.csv, row 1: the header lacks loser_id"):
        load_matches("atp", tmp_path)


def test_the_cache_is_used_and_is_never_stale(tmp_path, monkeypatch):
    monkeypatch.setattr(cache, "WORTH_CACHING", 0)
    monkeypatch.setenv("TENNIS_MODELS_CACHE", str(tmp_path / "cache"))
    write_matches(tmp_path, {})
    first = load_matches("atp", tmp_path)
    with monkeypatch.context() as patch:
        patch.setattr("tennis_models.data.matches.read_sackmann", None)
        pd.testing.assert_frame_equal(load_matches("atp", tmp_path), first)
        write_matches(tmp_path, {})  # saved again unchanged, as when an image is unpacked
        pd.testing.assert_frame_equal(load_matches("atp", tmp_path), first)
    write_matches(tmp_path, {"score": "6-1 6-1"})  # the same size
    assert load_matches("atp", tmp_path)["score"].tolist() == ["6-1 6-1"]
    write_matches(tmp_path, {"tourney_id": "2020-1"}, name="atp/atp_matches_2020.csv")
    assert len(load_matches("atp", tmp_path)) == 2
    assert len(list((tmp_path / "cache/tables").iterdir())) == 1


@pytest.mark.real
@pytest.mark.parametrize(("tour", "size", "repeats"), [("atp", 13944, 23), ("wta", 12907, 10960)])
def test_real_counts(real_data, tour, size, repeats):
    reading = read_matches(tour, real_data)
    assert standard_test_set(reading.table).sum() == size
    assert (reading.left_out["reason"] == "repeats another row").sum() >= repeats
    assert len(reading.table) + len(reading.left_out) == reading.files["rows"].sum()
