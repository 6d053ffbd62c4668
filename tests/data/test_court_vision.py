"""Each trap of the tracking files, in small files with invented players."""

import numpy as np
import pandas as pd
import pytest

from tennis_models.data import in_serves, load_serves, read_serves, tracking_gaps, why_unfit
from tennis_models.errors import DataError
from tennis_models.simulate import load_truth

PLAYERS = {
    1: ("Ida Quill", "R", "NOR", 4000),
    2: ("Bea Oharra", "L", "IRL", 800),
    3: ("Ines Quill", "U", "NOR", 500),
    4: ("Juana Maria Del Sol Vega", "R", "ESP", 250),
}
MATCH = {"player1": "I. Quill", "player2": "B. O'Harra", "player1_id": "a", "player2_id": "b"}
MATCH |= {"player1_country": "NOR", "player2_country": "IRL", "match_type": "Women's Singles"}
MATCH |= {"year": 2021, "tournament": "harbour_open"}
SERVE = {"set_num": 1, "game_num": 1, "serve_num": 1, "court_side": "DeuceCourt"}
SERVE |= {"server_id": "a", "point_winner_id": "a", "is_fault": 0, "is_ace": 0}
SERVE |= {"serve_speed_kph": "157 KPH", "x_ball_serve_impact": -11.5}
SERVE |= {"x_serve_bounce": 5.0, "y_serve_bounce": 1.0}


@pytest.fixture
def read(tmp_path):
    """Write a data folder: each argument is (changes to MATCH, [changes to SERVE, ...])."""

    def read(*tracked):
        draw = [
            {"tourney_id": f"2021-{event}", "tourney_name": f"{event} Open", "surface": surface}
            | {"tourney_date": 20210208, "match_num": number, "round": "R32", "score": "6-1 6-1"}
            | {"tourney_level": "G", "best_of": 3}
            | {
                f"{role}_{field}": value
                for role, id_ in zip(("winner", "loser"), pair, strict=True)
                for field, value in zip(
                    ("id", "name", "hand", "ioc", "rank_points"), (id_, *PLAYERS[id_]), strict=True
                )
            }
            for event, surface in (("Harbour", "Hard"), ("River", "Clay"))
            for number, pair in enumerate([(2, 1), (3, 4)], start=1)
        ]
        files = {"wta/wta_matches_2021.csv": draw}
        files["serves/misc/player_ids.csv"] = [
            {"id": "c", "player_handedness": hand} for hand in (None, "left-handed")
        ]
        files["serves/misc/catalogue_all_matches_available.csv"] = [
            MATCH | {"match_id": f"wta_{n}"} | match for n, (match, _) in enumerate(tracked)
        ]
        for n, (_, serves) in enumerate(tracked):
            files[f"serves/play_by_play/wta_{n}_pbp.csv"] = [
                {"point_ID": f"1_1_{i}_1", "point_num": i % 500} | SERVE | serve
                for i, serve in enumerate(serves)
            ]
        for name, rows in files.items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            pd.DataFrame(rows).to_csv(tmp_path / name, index=False)
        return read_serves("wta", tmp_path)

    return read


def bounce(along, across, side="Deuce", contact=None, **more):
    contact = -11.5 * np.sign(along) if contact is None else contact
    place = {"x_serve_bounce": along, "y_serve_bounce": across, "x_ball_serve_impact": contact}
    return place | {"court_side": f"{side}Court"} | more


def test_both_ends_and_both_boxes_share_one_frame(read):
    serves = [bounce(5, 1), bounce(-5, -1), bounce(5, -1, "Ad"), bounce(-5, 1, "Ad", contact="NA")]
    assert read(({}, serves)).table[["x", "y"]].to_numpy().tolist() == [[1, 5]] * 4


def test_a_ball_on_the_line_is_in_but_one_in_the_wrong_box_is_not(read):
    table = read(({}, [bounce(6.43, -0.03), bounce(5, 4.14), bounce(5, -2), bounce(11, 1)])).table
    assert why_unfit(table).isna().tolist() == [True, True, False, False]


def test_faults_keep_their_bounce_and_never_take_the_points_later_winner(read):
    faults = [
        bounce(7, 1),
        bounce(-5, 0.3),
        bounce(-0.2, 1, contact=-11.5),
        bounce(-9, 1, contact=-11.5),
    ]
    faults.append(bounce(7, 1, serve_num=2, point_winner_id=""))
    reading = read(({}, [fault | {"is_fault": 1, "is_ace": 1} for fault in faults]))
    table = reading.table
    assert table["miss"].astype(str).fillna("").tolist() == ["long", "wide", "net", "", "long"]
    assert table["y"][:3].tolist() == pytest.approx([7, 5, -0.2]) and table["x"][1] < 0
    assert table["won"].fillna(-1).tolist() == [-1, -1, -1, -1, 0] and not table["ace"].any()
    assert reading.blanked["row"].tolist() == [5] and in_serves(table).empty


def test_placeholders_for_far_bounces_are_blanked_and_counted(read):
    faults = [bounce(7, 4.615), bounce(-7, 4.615), bounce(-12.885, -1), bounce(7, 4.616)]
    reading = read(({}, [fault | {"is_fault": 1} for fault in faults]))
    assert reading.table[["x", "y", "miss"]].count(axis=1).tolist() == [0, 0, 0, 3]
    assert reading.blanked["row"].tolist() == [2, 3, 4]
    assert reading.blanked["reason"].str.contains("placeholder").all()


def test_speeds_are_text_and_zero_means_unknown(read):
    speeds = ["157 KPH", "172.5 KPH", "0 KPH", "NA", "7.07 KPH"]
    reading = read(({}, [{"serve_speed_kph": speed} for speed in speeds]))
    assert reading.table["speed"].fillna(0).tolist() == [157, 172.5, 0, 0, 0]
    assert reading.blanked["row"].tolist() == [6]


def test_a_repeated_point_is_left_out_but_faults_without_an_id_are_kept(read):
    untracked = dict.fromkeys(["point_ID", "server_id", "point_winner_id", "x_serve_bounce"], "NA")
    serves = [{"point_ID": "same"}, {"point_ID": "same"}]
    for point, server in ((7, "a"), (8, "b")):
        serves += [untracked | {"is_fault": 1, "point_num": point}]
        serves += [{"serve_num": 2, "point_num": point, "server_id": server}]
    reading = read(({}, serves))
    assert reading.left_out.to_numpy().tolist() == [["wta_0_pbp.csv", 3, "repeats a point id"]]
    assert reading.table["server_id"].tolist() == [1, 1, 1, 2, 2]


def test_doubles_qualifying_and_unknown_matches_are_counted(read):
    others = [{"match_type": "Women's Doubles"}, {"match_type": "Qualifications Women's Singles"}]
    others += [
        {"player1": "X. Nobody", "player2": "Y. Noone"},
        {"year": 2020},
        {"match_id": "lost"},
    ]
    reading = read(({}, [{}]), *[(match, [{}]) for match in others])
    assert len(reading.table) == 1 and reading.files["rows"].sum() == 6
    assert reading.left_out["reason"].value_counts().to_dict() == {
        "doubles or qualifying": 2,
        "match is not in the match files": 2,
        "match is not in the catalogue": 1,
    }


def test_a_player_has_one_id_across_tournaments_with_her_own_points_and_hand(read):
    paris = {"tournament": "river_open", "player1": "B.OHARRA", "player2": "I.QUILL"}
    paris |= {"player1_id": "71", "player2_id": "72"}
    table = read(({}, [{}]), (paris, [{"server_id": "72", "point_winner_id": "71"}])).table
    columns = ["server_id", "server_hand", "returner_name", "returner_hand", "surface", "won"]
    assert table[columns].to_numpy().tolist() == [
        [1, "R", "Bea Oharra", "L", "hard", 1],
        [1, "R", "Bea Oharra", "L", "clay", 0],
    ]
    assert table["log_ratio"].tolist() == pytest.approx([np.log(5)] * 2)


@pytest.mark.parametrize("name", ["JM.DEL SOL VEGA", "J. del Sól-Vega", "J. Maidenname"])
def test_the_opponent_settles_sisters_and_a_changed_name(read, name):
    match = {"player1": "I. Quill", "player1_id": "c", "player2": name, "player2_country": "ESP"}
    row = read((match, [{"server_id": "c", "point_winner_id": "c"}])).table.iloc[0]
    assert row[["server_name", "returner_id", "server_hand"]].tolist() == ["Ines Quill", 4, "L"]


def test_garbled_rows_are_named_and_a_missing_column_is_an_error(read, tmp_path):
    reading = read(({}, [{}, {"court_side": "?"}, {"server_id": "z"}, {"point_winner_id": ""}]))
    assert reading.left_out["row"].tolist() == [3, 4, 5]
    with pytest.warns(UserWarning, match="2 garbled rows.*wta_0_pbp.csv, row 3"):
        load_serves("wta", tmp_path)
    path = tmp_path / "serves/play_by_play/wta_0_pbp.csv"
    path.write_text(path.read_text().replace("is_fault", "fault"))
    with pytest.raises(DataError, match=r"wta_0_pbp.csv.*lacks is_fault"):
        load_serves("wta", tmp_path)


def test_ids_and_codes_saved_with_a_decimal_point_read_the_same(read):
    match = {"player1": "I. Quill", "player1_id": 71.0, "player2_id": 72}
    serve = {"server_id": 71, "point_winner_id": 71.0, "serve_num": 2.0, "is_ace": 1.0}
    table = read((match, [serve | {"is_fault": 0.0}])).table
    assert table[["server_id", "serve", "ace", "won"]].to_numpy().tolist() == [[1, 2, True, 1]]


def test_a_file_with_only_a_header_is_passed_over_unless_all_are(read, tmp_path):
    read(({}, [{}]), ({"tournament": "river_open"}, [{}]))
    first, second = sorted(tmp_path.glob("serves/play_by_play/*"))
    header = first.read_text().splitlines()[0]
    first.write_text(header)
    assert load_serves("wta", tmp_path)["surface"].tolist() == ["clay"]
    second.write_text(header)
    with pytest.raises(DataError, match="no serves under the header"):
        load_serves("wta", tmp_path)


def test_only_the_main_draws_of_the_tracked_seasons_are_needed(read, tmp_path):
    read(({}, [{}]))
    for name in ("wta_matches_2020.csv", "wta_matches_qual_itf_2021.csv"):
        (tmp_path / "wta" / name).write_text("not a match file")
    assert len(load_serves("wta", tmp_path)) == 1
    with pytest.raises(DataError, match=r"such as wta/wta_matches_2019\.csv"):
        read(({"year": 2019}, [{}]))


def test_tracking_missing_in_step_with_the_outcome_is_found_in_any_event(read):
    def serves(blank_won, blank_lost, column="x_serve_bounce", number=1):
        return [
            {"serve_num": number, "point_winner_id": winner} | ({column: "NA"} if i < blank else {})
            for winner, blank in (("a", blank_won), ("b", blank_lost))
            for i in range(100)
        ]

    river = serves(40, 2) + serves(30, 1, "serve_speed_kph", number=2)
    table = read(({}, serves(40, 45)), ({"tournament": "river_open"}, river)).table
    found = tracking_gaps(table).query("in_step")
    assert found[["event", "serve", "measure"]].to_numpy().tolist() == [
        ["River Open 2021", 1, "bounce"],
        ["River Open 2021", 2, "speed"],
    ]
    shares = found.iloc[0][["missing_won", "missing_lost", "win_rate", "tracked_win_rate"]]
    assert shares.tolist() == pytest.approx([0.4, 0.02, 0.5, 60 / 158])
    assert in_serves(table).groupby(["surface", "serve"]).size().to_dict() == {
        ("hard", 1): 115,
        ("clay", 2): 200,
    }


def test_the_sample_reads_back_as_the_simulator_played_it():
    serves = in_serves(load_serves("wta")).sample(500, random_state=0)
    ids = serves[["set", "game", "point", "serve"]].astype(str).agg("_".join, axis=1)
    truth = load_truth("wta", "serves").set_index(["match_id", "point_ID"])
    truth = truth.loc[list(zip(serves["match_id"], ids, strict=True))]
    columns = ["y", "won", "server_id", "log_ratio"]
    assert serves[columns].to_numpy(float) == pytest.approx(
        truth[columns].to_numpy(float), abs=2e-3
    )
    assert np.isclose(serves["x"], truth["x"], atol=2e-3).mean() > 0.99


@pytest.mark.real
def test_every_real_singles_match_joins_and_one_event_is_biased(real_data):
    men, women = (load_serves(tour, real_data) for tour in ("atp", "wta"))
    assert men["match_id"].nunique() + women["match_id"].nunique() == 792
    for serves, rates in ((men, [0.703, 0.552]), (women, [0.631, 0.516])):
        found = tracking_gaps(serves).query("in_step")[["event", "serve", "measure"]]
        assert found.to_numpy().tolist() == [["Australian Open 2021", 2, "bounce"]]
        won = in_serves(serves).groupby("serve")["won"].mean()
        assert won.tolist() == pytest.approx(rates, abs=0.004)
        assert serves.memory_usage(deep=True).sum() < 100 * len(serves)
