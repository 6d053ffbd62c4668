import numpy as np
import pytest
from invented_serves import invent_serves

from tennis_models.data import in_serves, load_serves
from tennis_models.serve.findings import check_findings


@pytest.fixture(scope="module")
def serves():
    serves = invent_serves(60_000)
    return serves.assign(server_hand=np.where(serves["server_id"] % 4, "R", "L"))


def test_planted_effects_hold_and_absent_ones_do_not(serves):
    verdicts = check_findings(serves)["verdict"]
    assert set(verdicts.index[verdicts == "holds"]) == {
        "Serves crowd the lines",
        "Second-serve maps are nearly symmetric",
        "Second-serve maps are lower",
        "The sidelines pay",
        "The middle of the box does not pay",
        "Strength gains more in the middle",
    }
    assert verdicts["The middle of the court does not pay"] == "fails"


def test_an_estimate_is_the_plain_difference_with_a_textbook_interval(serves):
    mixed = serves.assign(match_id=np.random.default_rng(0).integers(500, size=len(serves)))
    row = check_findings(mixed).loc["Second-serve maps are lower"]
    won = serves.groupby("serve")["won"]
    assert row["estimate"] == pytest.approx(won.mean()[2] - won.mean()[1])
    assert row["high"] - row["low"] == pytest.approx(2 * 1.96 * np.hypot(*won.sem()), rel=0.2)


def test_habits_of_left_handers_and_of_the_strong_are_found(serves):
    x = serves["x"].mask((serves["server_hand"] == "L") & (serves["side"] == "ad"), 3.3)
    x = x.mask((serves["log_ratio"] > 1) & (serves.index % 2 == 0), 4.0)
    verdicts = check_findings(serves.assign(x=x))["verdict"]
    assert verdicts["The sides differ by handedness"] == "holds"
    assert verdicts["Stronger players hit the lines more"] == "holds"


def test_findings_that_the_table_cannot_speak_to_say_so(serves):
    found = check_findings(serves.query("serve == 1").assign(server_hand=None, log_ratio=np.nan))
    silent = found.index.str.contains("(?i)second|handed|stren|strong")
    assert ((found["verdict"] == "no data") == silent).all()


@pytest.mark.real
def test_the_verdicts_on_real_mens_serves(real_data):
    verdicts = check_findings(in_serves(load_serves("atp", real_data)))["verdict"]
    assert verdicts[verdicts != "holds"].to_dict() == {
        "The sides differ on first serves": "unclear",
        "Second-serve maps are nearly symmetric": "unclear",
        "The middle of the court does not pay": "fails",
        "Stronger players hit the lines more": "unclear",
    }
