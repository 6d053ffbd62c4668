import pandas as pd
import pytest
from invented import club

from tennis_models.data import find_player, list_players, load_matches, read_matches, tables
from tennis_models.data.cells import dates, numbers
from tennis_models.errors import DataError

CLEAN = "date,winner,loser\n2024-03-05,Zoë Lind,Bo Marsh\n2024-03-21,Bo Marsh,Cy Vale\n"


def dated(first, second):
    return CLEAN.replace("2024-03-05", first).replace("2024-03-21", second)


SAME = {
    "semicolons": CLEAN.replace(",", ";").encode(),
    "tabs in utf-16": CLEAN.replace(",", "\t").encode("utf-16"),
    "windows": CLEAN.replace("\n", "\r\n").encode("cp1252"),
    "byte order mark": CLEAN.encode("utf-8-sig"),
    "spaces": CLEAN.replace(",", " , ").encode(),
    "title": f"Spring ladder\n\n{CLEAN}".encode(),
    "empty rows": CLEAN.replace("\n", "\n\n,,\n").encode(),
    "header case": CLEAN.replace("date,winner,loser", "Match Date,WINNER,Loser name").encode(),
    "header twice": CLEAN.replace("Marsh\n", "Marsh\ndate,winner,loser\n").encode(),
    "day first": dated("05/03/2024", "21/03/2024").encode(),
    "month first": dated("3/5/24", "3/21/24").encode(),
    "dots": dated("5.3.2024", "21.3.2024").encode(),
    "words": dated("5 March 2024", '"Mar 21, 2024"').encode(),
    "times": dated("2024-03-05 18:30", "2024-03-21T23:00:00+02:00").encode(),
    "day counts": dated("45356", "45372").encode(),
}


@pytest.mark.parametrize("form", SAME)
def test_a_file_as_people_save_it_reads_like_a_clean_one(tmp_path, form):
    (tmp_path / "clean.csv").write_bytes(CLEAN.encode())
    (tmp_path / "saved.csv").write_bytes(SAME[form])
    clean, saved = (load_matches(data=tmp_path / name) for name in ("clean.csv", "saved.csv"))
    pd.testing.assert_frame_equal(saved, clean)
    assert saved["date"].dt.day.tolist() == [5, 21]
    assert "Zoë Lind" in list_players(saved)["name"].tolist()


def test_a_spreadsheet_in_a_folder(tmp_path):
    table = pd.DataFrame({"Date": [pd.Timestamp("2024-03-05")], "Winner": "A B", "Loser": "C D"})
    table.to_excel(tmp_path / "results.xlsx", startrow=2, index=False)
    assert load_matches(data=tmp_path)["date"].tolist() == [pd.Timestamp("2024-03-05")]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("03/04/2024,A,B", "row 3: date '03/04/2024' could start with the day or the month"),
        ("March 2024,A,B", "row 3: date 'March 2024' is not a date"),
        ("2024-03-04,A,", "row 3: loser is blank"),
        ("2024-03-04,A,a", "row 3: .* appears twice"),
        ("2024-03-04,A/C,B", "row 3: .* two players or two pairs"),
        ("2024-03-04,A,B,6-0,ice", "row 3: surface 'ice' is not one of"),
        ("2024-03-04,Lind, Z,B,6-0,clay", "row 3: there are more values than columns"),
        ('2024-03-04,"A,B\n2024-03-05,A,B', "row 3: a quotation mark is never closed"),
    ],
)
def test_a_bad_row_is_named(tmp_path, line, message):
    with pytest.raises(DataError, match=f"results.csv, {message}"):
        club(tmp_path, "2024-03-01,A,B", line)


@pytest.mark.parametrize("content", [b"", b"date,winner,loser\n", bytes(range(256)) * 9])
def test_a_file_without_matches(tmp_path, content):
    (tmp_path / "results.csv").write_bytes(content)
    with pytest.raises(DataError, match=r"results\.csv"):
        load_matches(data=tmp_path)


def test_a_file_past_the_limit(tmp_path, monkeypatch):
    monkeypatch.setattr(tables, "MAX_BYTES", 10)
    with pytest.raises(DataError, match="over the limit"):
        club(tmp_path, "2024-03-01,A,B")


def test_spellings_of_a_name_are_one_player_but_other_scripts_stay_apart(tmp_path):
    lines = ["2024-03-01,Zoë Lind,李伟", "2024-03-02,ZOE  LIND,李威", "2024-03-03,Zoë Lind,李伟"]
    assert sorted(list_players(club(tmp_path, *lines))["name"]) == ["Zoë Lind", "李伟", "李威"]


def test_doubles_and_repeats_are_accounted_for(tmp_path):
    lines = ["2024-03-01,A,B,6-1"] * 2 + ["2024-03-02,A,B"] * 2 + ["2024-03-03,A / B,C & D"]
    assert len(club(tmp_path, *lines)) == 3
    reasons = read_matches(data=tmp_path).left_out["reason"].tolist()
    assert reasons == ["repeats another row", "doubles, not singles"]
    assert len(list_players(club(tmp_path, *lines, doubles=True))) == 4


def test_numbers_and_dates():
    table = pd.DataFrame({"n": ["6,815", "3.100", "1 200", "7.0", None], "x": ["1,5"] * 5})
    assert numbers(table, "n", whole=True).tolist()[:4] == [6815, 3100, 1200, 7]
    assert numbers(table, "x").tolist() == [1.5] * 5
    assert dates(table, "absent").isna().all()


def test_exported_text_is_never_a_formula(tmp_path):
    tables.write_csv(pd.DataFrame({"name": ["=1+1", "Bo"], "n": [-1, 2]}), tmp_path / "out.csv")
    assert (tmp_path / "out.csv").read_text().split() == ["name,n", "'=1+1,-1", "Bo,2"]


def test_finding_players(tmp_path):
    lines = [
        "2001-03-01,Al Vale,Zoë Lind",
        "2024-03-01,Zoë Lind,Bo Lind",
        "2024-03-02,Cy Vale,Bo Lind",
    ]
    players = list_players(club(tmp_path, *lines))
    for query, name in {"lind, zoe": "Zoë Lind", "B. Lind": "Bo Lind", "vale": "Cy Vale"}.items():
        assert players["name"][find_player(players, query)] == name
    with pytest.raises(DataError, match=r"fits 2 players: Bo Lind .*Zoë Lind"):
        find_player(players, "Lind")
    with pytest.raises(DataError, match="Did you mean Cy Vale"):
        find_player(players, "Cy Vail")
    with pytest.raises(DataError, match="No player is called"):
        find_player(players, "")


def test_valid_utf8_is_never_taken_for_another_encoding(tmp_path):
    value = "\N{MINUS SIGN}1.2"
    (tmp_path / "t.csv").write_text("x,y\n" + f"{value},{value}\n" * 30, "utf-8")
    assert set(tables.read_table(tmp_path / "t.csv", ["x"])["x"]) == {value}
