from tennis_models.data import is_sample

assert middle["gain"] > lines["gain"] > 0 and 0.6 < explained < 1

checked = findings.loc["The sidelines pay"]
assert abs(checked["estimate"] - pays) < 1e-6
assert abs(checked["low"] - low) < 0.003 and abs(checked["high"] - high) < 0.003
verdicts = findings["verdict"]
assert habits.sum() == 5 and len(findings) == 12
assert verdicts.filter(like="The middle of the court").item() == "fails"
assert verdicts.filter(like="The middle of the box").item() == "holds"
assert verdicts["Second-serve maps are nearly symmetric"] == "unclear"
assert verdicts["The sides differ on first serves"] == ("holds" if is_sample() else "unclear")
if not is_sample():
    by_row = findings.loc["Strength gains more in the middle", "estimate"]
    assert by_row < 0.6 * (middle["gain"] - lines["gain"])
    assert verdicts["Stronger players hit the lines more"] == "unclear"
    assert (verdicts == "holds").sum() == len(verdicts) - 4
    assert findings.loc["Stronger players hit the lines more", "estimate"] > 0
    assert findings.loc["First-serve maps are asymmetric", "low"] > 0  # the backhand side pays

assert abs(by_hand - by_package) < 0.005
assert (equal.query("nearby >= 100")["p"] > 0.5).all() and 0.1 < good.mean() < 0.6
assert all(gap.low > 0 for gap in gaps)
share = (scores["Constant"] - scores) / (scores["Constant"] - scores["Stepwise GLM"])
assert share["Zones, 3 by 2"] < 0.4 and min(share["SVM"], share["200 nearest serves"]) > 0.6
assert ace_gaps["Nearest serves"].low > 0
with_speed = ace_gaps["Nearest serves, with speed"]
assert with_speed.value < 0
assert abs(with_speed.high) < 0.002 if is_sample() else with_speed.high < 0

assert by_size.idxmin() in (8, 16, 32) and by_size.min() > scores["Stepwise GLM"]
by_input, by_method = -leads["GLM with L"].value, leads["SVM"].value
assert min(by_input, by_method) > 0 and (by_input < by_method) == is_sample()
assert set(women.loc[["Serves crowd the lines", "The sidelines pay"], "verdict"]) == {"holds"}
assert is_sample() or women.loc["Stronger players hit the lines more", "verdict"] == "holds"
assert abs(right["Constant"] - right["Stepwise GLM"]) < 0.003
