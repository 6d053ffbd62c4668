from tennis_models.data import is_sample

assert serves.loc[serves["biased"], "event"].nunique() == 1 and not landed["biased"].any()
assert lanes.loc[1, "body"] < 0.35 and lanes.loc[2, "body"] > lanes.loc[1, "body"] + 0.1
assert first["y"].quantile(0.01) > 3.5
lean = second.groupby("side")["x"].median()
assert lean["deuce"] < 4.115 / 2 < lean["ad"]

# A U-shape in both boxes, tilted opposite ways.
deuce_rates, ad_rates = rates.loc["deuce", "p"], rates.loc["ad", "p"]
for box_rates in (deuce_rates, ad_rates):
    assert min(box_rates.iloc[0], box_rates.iloc[-1]) > 0.8 > 0.67 > box_rates.iloc[4:10].mean()
assert deuce_rates.iloc[0] > ad_rates.iloc[0] and ad_rates.iloc[-1] > deuce_rates.iloc[-1]

# The straight model is nearly flat; the parabola's walls are too low; x outweighs y.
assert np.ptp(straight.predict(across.assign(side="deuce"))) < 0.1
assert curved.predict(across.assign(side="deuce", x=rates["x"].iloc[0]))[0] < deuce_rates.iloc[0]
assert abs(b["y"]) * 3 < b["I(x ** 2)"] * 2**2 / 2
assert 1.5 < worst_x < 2.6 and 1 < doubling < 1.2
assert abs(by_hand - curved.predict(spot)[0]) < 1e-9
assert gain.high < 0 and -gain.value > scores["Constant"] - scores["Straight"]

assert line_1 - middle_1 > 1.5 * (line_2 - middle_2) > 0
assert seen[1] > middle_1 + 0.02 and seen[1] - seen[2] > middle_1 - middle_2
assert women["won"].mean() < first["won"].mean() - 0.04 and women_model.params["I(x ** 2)"] > 0.1
if is_sample():
    assert -2 * product_error < product < 0
else:
    assert product < -3 * product_error and slope_wide < 0 < slope_t
assert shift.mean() > 0.02 and abs(checked - careless["won"].mean()) < 0.002
