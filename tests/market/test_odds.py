"""The reader, the price checks and the command."""

import numpy as np
import pandas as pd
import pytest
import xlwt
from market.invented import market_of, match, row, write

from tennis_models.data import odds as reader
from tennis_models.data.odds import bookmakers, read_odds
from tennis_models.errors import DataError
from tennis_models.market.prices import check_prices

BOOKS = {"B365W": 1.22, "B365L": 4.0, "PSW": 1.28, "PSL": 4.1, "MaxW": 1.3, "MaxL": 4.2}
ROWS = [
    row(**BOOKS, Date=pd.Timestamp("2021-05-18")),
    row("Møller Z.", "Nash C.", LRank="NR", Comment="Rrtired", Date=pd.Timestamp("2021-05-04")),
]


def save_xls(table, path):
    book = xlwt.Workbook()
    sheet, date = book.add_sheet("2021"), xlwt.easyxf(num_format_str="dd/mm/yyyy")
    for i, cells in enumerate([table.columns, *table.astype(object).to_numpy()]):
        for j, cell in enumerate(cells):
            if pd.notna(cell):
                sheet.write(i, j, cell, *([date] if isinstance(cell, pd.Timestamp) else []))
    book.save(path)


def save_typed(table, path):
    body = table.rename(columns=str.upper).to_csv(index=False, date_format="%d %b %Y")
    path.write_text("My odds\n\n" + body.replace("\n", "\n\n"), encoding="utf-8-sig")


SAVERS = {
    "old.xls": save_xls,
    "new.XLSX": lambda table, path: table.to_excel(path, index=False, engine="openpyxl"),
    "british.csv": lambda table, path: table.to_csv(path, index=False, date_format="%d/%m/%y"),
    "american.csv": lambda table, path: table.to_csv(path, index=False, date_format="%m/%d/%Y"),
    "german.csv": lambda table, path: table.to_csv(
        path, index=False, sep=";", decimal=",", date_format="%d.%m.%Y", encoding="cp1252"
    ),
    "typed.csv": save_typed,
}


@pytest.mark.parametrize("name", SAVERS)
def test_every_way_of_saving_reads_alike(tmp_path, name):
    SAVERS[name](pd.DataFrame(ROWS), tmp_path / name)
    (tmp_path / f"~${name}").write_text("Excel's lock file")
    (tmp_path / ".ipynb_checkpoints").mkdir()
    pd.DataFrame([row("Old A.", "Copy B.")]).to_csv(tmp_path / ".ipynb_checkpoints" / "old.csv")
    odds = read_odds("wta", source=tmp_path).table
    assert odds["date"].dt.strftime("%F").tolist() == ["2021-05-18", "2021-05-04"]
    assert odds["winner"].tolist() == ["Lind A.", "Møller Z."]
    assert odds["comment"].tolist() == ["completed", "retired"]
    assert bookmakers(odds) == ["avg", "b365", "ps", "max"]
    np.testing.assert_equal(
        odds[["loser_rank", "l2", "avg_w", "ps_l"]].to_numpy(),
        [[40, 6, 1.25, 4.1], [np.nan, 6, 1.25, np.nan]],
    )


def test_repeated_and_nameless_rows_are_counted_out(tmp_path):
    reading = read_odds("wta", write(tmp_path, [match()], [row(), row(), row(loser=None)]))
    assert len(reading.table) == 1
    assert reading.left_out.to_numpy().tolist() == [
        ["2021.csv", 3, "repeats another row"],
        ["2021.csv", 4, "a name is blank"],
    ]


def test_bad_files_are_refused_with_the_cause(tmp_path, monkeypatch):
    with pytest.raises(DataError, match=r"holds no \.xls"):
        read_odds("wta", tmp_path)
    write(tmp_path, [match()], [row(Date="03/04/2021")])
    with pytest.raises(DataError, match=r"2021\.csv, row 2.*day or the month"):
        read_odds("wta", tmp_path)
    with pytest.raises(DataError, match="other tour"):
        read_odds("atp", source=tmp_path / "odds")
    write(tmp_path, [match()], [{"Winner": "Lind A.", "Date": "2021-05-18"}])
    with pytest.raises(DataError, match="lacks loser"):
        read_odds("wta", tmp_path)
    monkeypatch.setattr(reader, "MAX_ROWS", 1)
    with pytest.raises(DataError, match="over 1 rows"):
        read_odds("wta", write(tmp_path, [match()], ROWS))


@pytest.mark.parametrize(
    ("changes", "reason"),
    [
        ({"B365W": "2.,3"}, "'2.,3' is not a number"),
        ({"B365W": 1}, "1 or less"),
        ({"B365L": None}, "one price is missing"),
        ({"B365W": 12.2}, "margin is implausible"),
        ({"B365L": 1.4}, "margin is implausible"),
        ({"B365W": 4.0, "B365L": 1.22}, "other quotes disagree"),
    ],
)
def test_a_wrong_price_is_reported_and_its_pair_dropped(tmp_path, changes, reason):
    _, market = market_of(tmp_path, [match()], [row(**BOOKS | changes)])
    assert reason in market.problems["reason"][0]
    assert len(market.problems) == 1
    assert market.prices.filter(like="b365").isna().all(axis=None)
    assert market.prices.filter(regex="avg|ps|max").notna().all(axis=None)


def test_listed_bookmakers_stand_in_for_a_wrong_average_or_maximum(tmp_path):
    table, market = market_of(tmp_path, [match()], [row(**BOOKS | {"AvgW": 125, "MaxL": 0})])
    side = "player1" if table["won"][0] else "player2"
    assert market.prices.loc[0, [f"{side}_avg", f"{side}_max"]].tolist() == [1.25, 1.28]
    _, market = market_of(tmp_path, [match()], [row(**BOOKS | {"MaxL": 3.5})])
    assert "below the average" in market.problems["reason"][0]


def test_the_checks_cannot_tell_who_won():
    odds = read_odds("atp").table
    won, lost = list(odds.filter(regex="_w$")), list(odds.filter(regex="_l$"))
    mirror = odds.rename(columns=dict(zip(won + lost, lost + won, strict=True)))
    (clean, wrong), (mirrored, _) = check_prices(odds), check_prices(mirror)
    assert len(wrong) > 10
    np.testing.assert_equal(clean[won + lost].to_numpy(), mirrored[lost + won].to_numpy())


@pytest.mark.parametrize("option", ["--out", "--problems"])
@pytest.mark.parametrize("name", ["odds/wta/2021.csv", "wta_matches_2021.csv"])
def test_the_command_never_overwrites_its_inputs(tmp_path, run_cli, option, name):
    file = write(tmp_path, [match()], [row()]) / name
    before = file.read_bytes()
    assert run_cli("odds", "--data", tmp_path, "--tour", "wta", option, file).code != 0
    assert file.read_bytes() == before


def test_the_command_writes_probabilities_and_lists_problems(tmp_path, run_cli):
    rows = [row(B365W=0, B365L=4), row("=Nobody N.", "Else E.", sets=(6, 0, 6, 0), **{"WRank": 9})]
    write(tmp_path, [match()], rows)
    out, problems = tmp_path / "out" / "market.csv", tmp_path / "problems.csv"
    arguments = ["odds", "--data", tmp_path, "--tour", "wta", "--out", out]
    result = run_cli(*arguments, "--problems", problems)
    assert result.code == 0
    assert "Joined: 1 played rows (50.00%)" in result.out
    assert "2021.csv, row 3: =Nobody N. beat Else E. (2021-05-18): neither" in result.out
    assert "2021.csv, row 2: Lind A. beat Moor B. (2021-05-18): b365 0 and 4" in result.out
    assert out.read_text().splitlines() == [
        "tourney_id,match_num,winner_id,loser_id,p_winner",
        f"2021-1,1,{match()['winner_id']},{match()['loser_id']},0.75",
    ]
    assert pd.read_csv(problems)["match"][0].startswith("'=Nobody")
    run_cli(*arguments, "--method", "shin")
    assert pd.read_csv(out)["p_winner"][0] == pytest.approx(0.8 - 1 / 30, abs=1e-6)


@pytest.mark.parametrize("rows", [[row(AvgW=None, AvgL=None)], pd.DataFrame([row()])[:0]])
def test_the_command_fails_and_writes_nothing_without_a_price(tmp_path, run_cli, rows):
    out = tmp_path / "market.csv"
    result = run_cli(
        "odds", "--data", write(tmp_path, [match()], rows), "--tour", "wta", "--out", out
    )
    assert (result.code, out.exists()) == (1, False)
    assert "No match has a price" in result.out


def test_has_odds_asks_for_every_season(tmp_path):
    assert not reader.has_odds("wta", [2021], tmp_path)
    write(tmp_path, [match()], [row(), row(Date="2020-12-30")])
    assert reader.has_odds("wta", [2021], tmp_path)
    assert not reader.has_odds("wta", [2020, 2021], tmp_path)
