"""`tennis-models check`, on invented files with known faults."""

import numpy as np
import pandas as pd
import pytest

from tennis_models.data.report import coverage_gaps, known_for_one_side

HEADER = "tourney_id,tourney_name,surface,best_of,tourney_level,tourney_date,match_num,round,score,winner_id,winner_name,winner_ht,loser_id,loser_name,loser_ht"  # noqa: E501


def write_season(folder, year, count=40, extra=()):
    """Write a season in which only the winners' heights are known."""
    rows = [
        f"{year}-1,Open,Hard,3,A,{year}0506,{n},R64,6-3 6-4,"
        f"{100 + n},Winner {n},185,{200 + n},Loser {n},"
        for n in range(count)
    ]
    (folder / f"atp_matches_{year}.csv").write_text("\n".join([HEADER, *rows, *extra]))


def squeezed(result):
    return " ".join(result.out.split())


def test_reports_rows_gaps_leaks_and_stray_files(tmp_path, run_cli):
    faults = [
        "2015-1,Open,Hard,3,A,20150506,0,R64,6-3 6-4,100,Winner 0,185,200,Loser 0,",
        "2015-1,Open,Hard,3,A,soon,50,R32,6-3 6-4,100,Winner 0,185,101,Winner 1,185",
        "2015-1,Open,Hard,3,A,20150506,51,R32,W/O,102,Winner 2,3,103,Winner 3,185",
    ]
    write_season(tmp_path, 2015, extra=faults)
    for year, count in {2016: 40, 2018: 5, 2019: 40}.items():
        write_season(tmp_path, year, count)
    (tmp_path / "atp_matches_2017 (1).csv").write_text(HEADER)
    result = run_cli("check", "--data", tmp_path, "--out", tmp_path / "rows.csv")
    assert result.code == 0
    for line in [
        "Read 128 rows from 4 files: 126 kept, 2 left out",
        "1 repeats another row",
        "atp_matches_2015.csv, row 43: garbled: tourney_date is not a date",
        "1 impossible or unreadable height",
        "main: no matches in 2017 main: only 5 matches in 2018 (usually 40)",
        "Missing height gives the result away",
        "won 100% of 125 matches",
        "not a match file's: atp_matches_2017 (1).csv",
    ]:
        assert line in squeezed(result)
    assert "Missing hand" not in result.out
    rows = pd.read_csv(tmp_path / "rows.csv")
    assert rows[["action", "row"]].to_numpy().tolist() == [
        ["left out", 42],
        ["left out", 43],
        ["blanked", 44],
    ]


def test_one_unreadable_table_fails_the_command_but_not_the_rest(tmp_path, run_cli):
    write_season(tmp_path, 2015)
    (tmp_path / "wta_matches_2015.csv").write_text(HEADER.replace("score", "result"))
    result = run_cli("check", "--data", tmp_path)
    assert result.code == 1
    assert "40 kept" in result.out
    assert "WTA singles: wta_matches_2015.csv" in result.out
    assert "score" in result.out


def test_an_empty_folder_says_what_to_do(tmp_path, run_cli):
    result = run_cli("check", "--data", tmp_path)
    assert result.code == 1
    assert "tennis-models fetch" in result.out


@pytest.mark.parametrize("doubles", ["", "2024-05-02,Ann Lee / Cy Roy,Bo Park / Di Fox\n"])
def test_a_clubs_file_is_reported_once(tmp_path, run_cli, doubles):
    (tmp_path / "club.csv").write_text(f"date,winner,loser\n2024-05-01,Ann Lee,Bo Park\n{doubles}")
    result = run_cli("check", "--data", tmp_path / "club.csv")
    assert result.code == 0
    assert result.out.count("1 kept") == 1 + bool(doubles)
    assert "serves" not in result.out


def test_the_list_of_rows_never_overwrites_the_data(tmp_path, run_cli):
    club = tmp_path / "club.csv"
    club.write_text("date,winner,loser\n2024-05-01,Ann Lee,Bo Park\n")
    assert run_cli("check", "--data", club, "--out", club).code == 1
    assert "Ann Lee" in club.read_text()


def test_nor_does_it_overwrite_a_file_of_serves(tmp_path, run_cli):
    serves = tmp_path / "serves.csv"
    serves.write_text("x,y,side,serve,won\n1,5,deuce,1,1\n")
    assert "would overwrite" in run_cli("check", "--data", tmp_path, "--out", serves).out
    assert serves.read_text().startswith("x,y")


def test_a_bad_row_in_a_clubs_file_is_named(tmp_path, run_cli):
    (tmp_path / "club.csv").write_text("date,winner,loser\n2024-05-01,Ann,Bo\nsoon,Ann,Bo\n")
    result = run_cli("check", "--data", tmp_path / "club.csv")
    assert result.code == 1
    assert result.out.count("club.csv, row 3") == 1


@pytest.mark.parametrize(("lost_if_won", "verdict"), [(0.3, "none"), (0.0, "serve 1: no speed")])
def test_finds_missing_tracking_only_when_it_follows_the_outcome(
    tmp_path, run_cli, lost_if_won, verdict
):
    rng = np.random.default_rng(0)
    won = rng.random(2000) < 0.6
    speed = np.where(rng.random(2000) < np.where(won, lost_if_won, 0.3), np.nan, 170)
    serves = {"x": rng.uniform(0, 4, 2000), "y": 5.5, "side": "ad", "serve": 1, "won": won * 1}
    pd.DataFrame(serves).assign(speed=speed).to_csv(tmp_path / "serves.csv", index=False)
    result = run_cli("check", "--data", tmp_path / "serves.csv")
    assert result.code == 0
    assert verdict in result.out.split("in step with the outcome:")[1]


def test_a_level_that_begins_late_is_no_gap_but_one_that_stops_is():
    seasons = {"main": range(2000, 2012), "itf": range(2003, 2006)}
    rows = [(season, level) for level in seasons for season in seasons[level]] * 10
    gaps = coverage_gaps(pd.DataFrame(rows, columns=["season", "level"]))
    assert gaps[["level", "season"]].to_numpy().tolist() == [["itf", s] for s in range(2006, 2012)]


def test_known_for_one_side_follows_the_player_not_the_column():
    matches = pd.DataFrame(
        {
            "player1_height": [180, 180, np.nan, np.nan, 180],
            "player2_height": [np.nan, np.nan, 190, 190, 190],
            "won": [1, 0, 1, 0, 1],
            "status": "completed",
        }
    )
    assert known_for_one_side(matches, "height").tolist() == [True, False, False, True]


def test_the_sample_is_named_and_its_planted_traps_are_found(run_cli):
    result = run_cli("check")
    assert result.code == 0
    for words in ("simulated", "repeats another row", "Missing height", "serve 2: no bounce"):
        assert words in result.out


@pytest.mark.real
def test_finds_the_lost_second_serves_of_melbourne_and_no_others(run_cli, real_data):
    result = run_cli("check", "--data", real_data)
    flagged = [line.split(":")[0].strip() for line in result.out.splitlines() if ", serve " in line]
    assert flagged == ["Australian Open 2021, serve 2"] * 2
