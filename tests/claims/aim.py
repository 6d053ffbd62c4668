from tennis_models.data import is_sample

# Scatter lowers the best value and moves the best aim inwards.
assert worth.max() > values[0.15].max() > values[0.45].max()
assert min(abs(x[worth.argmax()]), abs(x[worth.argmax()] - 4.115)) < 0.1
for half in (aims < 2, aims > 2):
    steady, loose = (abs(aims[half][v[half].argmax()] - 2.0575) for v in values.values())
    assert loose < steady < 2.0575
assert survivors.std() < 0.65 and abs(found_sd - 1) < 0.03 and abs(found_aim - 5.4) < 0.05
assert norm.cdf(6.4, 5.4, survivors.std()) - norm.cdf(4.2, 5.4, survivors.std()) > 0.92

# The gaps in the faults.
worst = recorded.loc[recorded["unknown"].idxmax()]
assert worst["unknown"] > 0.5 and len(tracked_well) == len(recorded) - 1
if is_sample():
    assert abs(worst["net"] / (1 - worst["unknown"]) - at_least) < 0.05
else:
    assert worst["net"] < 0.02 and recorded["unknown"].min() > 0.05

# The fit.
assert all(each.depth > 1.5 * each.across for each in model.scatter_.values())
assert abs(model.scatter_[2, "deuce"].across / scatter.across - 1) < 0.15
assert model.scatter_[2, "deuce"].net_shadow < scatter.net_shadow - 0.5
assert at_least - 0.02 < net_share < at_most + 0.02
assert abs(table.loc["Usual", "point"] - serves["won"].mean()) < 0.01

# The best aims.
assert np.allclose(s, one["value"])
inside = (2.0575 - (best["x"] - 2.0575).abs()).groupby(best["serve"])
assert 0.2 < inside.min()[1] <= inside.max()[1] < 0.7 < inside.min()[2]
assert best.query("serve == 1")["y"].between(5.1, 5.7).all()
corners = one[(one["y"] == one["y"].max()) & one["x"].isin([0, one["x"].max()])]
assert (corners["value"] < table.loc["Usual", "point"] - 0.02).all()
assert np.ptp(two.query("1 <= x <= 3").groupby("x")["value"].max()) < 0.03

# The gains.
small = gain.loc["Nudged"]
assert small["first_in"] < 0 < small["point"] < min(1, small["hold"])
assert small["hold"] < small["match"] < gain.loc["Best", "match"]
assert gain.loc["Best", "point"] > 2 * small["point"]
plans = ["Nudged", "Best"]
assert (fresh_gain[plans] / gain.loc[plans, "point"]).between(0.7, 1.3).all()

# Exercises.
assert abs(simulated - value_of_aim(0.5, 0.45)) < 0.002 and np.mean(landed < 0) < 0.2
assert steady_gain > small["point"]
assert bold["p_win"] < fallback and bold["p_in"] > target["p_in"]
assert break_even < 0.05 and read < 0.5
