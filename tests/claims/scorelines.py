from tennis_models.data import is_sample

assert np.allclose(scores.loc["Package"], scores.loc["By hand"], atol=1e-4)
assert 0.5 < w < 0.7
assert np.allclose(mixed.loc["Package"], mixed.loc["By hand"], atol=5e-4)
assert (mixed.loc["Package"] > scores.loc["Package"]).tolist() == [True, False, False, True]
assert poor < 0.5 and good > 0.9

# Straight sets: independence falls short on the real tour, and the mixture mends it.
mended = test["straight"].mean() - straight_sets(test["p"], spread).mean()
if is_sample():
    assert abs(surplus.value) < 0.04 and spread < SPREAD - 0.01
    assert surplus.low > 0 and -0.002 < gain.value < 0
else:
    assert 0.07 < surplus.value < 0.12 and surplus.low > 0.05 and gain.high < -0.005
    assert abs(mended) < surplus.value / 3 and abs(spread - SPREAD) < 0.0051
assert right_score < 0.5 < right_winner

# The draw.
assert np.isclose(check["Package"].iloc[0], title) and np.allclose(reach, check["Package"])
assert np.allclose(check["Package"], check["Simulated"], atol=0.005)
assert len(set(lines)) == len(lines) == len(event) + 1
assert np.allclose(chances[["F", "title"]].sum(), [2, 1])
assert forecasts["p1_win"].between(0.03 - 1e-9, 0.97 + 1e-9).all()
assert ranked["title"].iloc[0] > 3 * ranked["title"].iloc[9]

# The exercises.
assert np.allclose(five.loc["Independent"], five.loc["By hand"], atol=1e-4)
assert five.loc["Independent"].idxmax() != five.loc["Mixture"].idxmax()
errors = distance - distance["Happened"]
if is_sample():
    assert abs(errors["Independent"]) < error and -3 < errors["Mixture"] / error < -1.5
else:
    assert errors["Independent"] > 0.05 and abs(errors["Mixture"]) < errors["Independent"] / 2
assert np.mean(shuffled) < seeded < np.mean(shuffled) + 0.04
assert by_tier.iloc[0, 0] < by_tier.iloc[0, 1]
