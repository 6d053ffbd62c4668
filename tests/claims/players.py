assert by_speed.loc["T", "Fast"] > by_speed.loc["T", "Slow"] + 0.04

# The spline: scikit-learn agrees, and the chosen penalty lies between a wiggle and a flat line.
assert disagreement < 0.005 and 0.01 < chosen < 1000 and fit.freedom[1] < 15
assert np.ptp(curve(1000)) < 0.5 * np.ptp(automatic)
assert min(automatic[0], automatic[-1]) > automatic[100] + 0.08

# Information beats flexibility.
same, with_speed, with_all = (gaps[name] for name in list(p)[1:])
assert abs(same.value) < 0.0015 and with_speed.high < 0
assert same.value - with_speed.value > 2 * abs(same.value)
assert abs(with_speed.value - with_all.value) < 0.3 * (same.value - with_speed.value)

# Speed lifts the curve and clay lowers it, by less than the lines do.
levels = probe.groupby(["speed", "surface"])["p"].mean().unstack()
assert (levels.loc[200] > levels.loc[170]).all() and (levels["hard"] > levels["clay"]).all()
by_lines = probe.query("x < 0.5 or x > 3.6").pivot(index=["x", "speed"], columns="surface")["p"]
assert (by_lines["hard"] > by_lines["clay"]).all()
assert np.ptp(levels.to_numpy()) < np.ptp(probe.groupby("x")["p"].mean())
assert (first["event"].str.startswith("Roland Garros") == (first["surface"] == "clay")).all()

assert by_fate["fault"] < -0.1 and abs(by_fate["body"]) < 0.03
assert by_fate[["T", "wide"]].min() > 0.07 and abs(by_fate["T"] - by_fate["wide"]) < 0.04

# Shrinkage.
assert ratings["total"].corr(by_hand) > 0.85 and omega**2 + v / 100 > tau**2
assert mu < 0 and by_hand.corr(ratings["points"]) > 0.2
assert ratings.loc[ratings["raw"].abs().nlargest(5).index, "matches"].median() <= 2
assert (ratings["raw"] - by_hand).abs().corr(np.log(ratings["points"])) < -0.2
widths = {part: (ratings[f"{part}_high"] - ratings[f"{part}_low"]).mean() for part in parts}
assert widths["pace"] < widths["placement"] < widths["rest"]
assert len(top) == 10
assert -top["total"].diff().mean() < 0.25 * (top["total_high"] - top["total"]).mean()
assert hitter["pace"] > rallier["pace"] + 2 and rallier["rest"] > hitter["rest"]
assert rmse["total"] < rmse["raw"]

# Exercises.
assert 1 < ten_kph < 5 and freedom.index[0] == "x" and (freedom < 0.5).sum() >= 2
assert abs(coverage(omega) - 0.95) < 0.01 and coverage(0) < coverage(omega) - 0.01
assert lasting["pace"] > 0.8 and lasting.drop("pace").max() < lasting["pace"] - 0.25
