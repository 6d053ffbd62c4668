from tennis_models.data import is_sample

# The scale, the fair deal, and the update as a gradient.
assert np.isclose(chance(400, 0), 10 / 11) and np.isclose(chance(174, 0), 1 / (1 + 1 / np.e), 1e-3)
assert np.isclose(chance(1700, 1500) * gain + chance(1500, 1700) * loss, 0)
nudged = -np.log(chance(1700 + 1e-4 * 400 / np.log(10), 1500) / chance(1700, 1500)) / 1e-4
assert np.isclose(nudged, -gain / 32, atol=1e-4)

# The leak is worth more than the whole step from ranking points to the package's Elo.
assert -leak["log_loss"].diff().iloc[-1] > max(0.06, -2 * gaps["The package's Elo"].value)

# A small step is steady but slow, and the best one lies in a broad valley.
assert follow(4)[:300].std() < follow(64)[:300].std() / 3
assert follow(4)[350:400].mean() < min(1650, follow(64)[350:400].mean())
assert 16 <= best_k <= 32 and by_step[[16, 24, 32]].max() < by_step.min() + 0.003

assert disagreement < 1e-6
change_by_stage = by_stage.loc["Falling K"] - by_stage.loc["Fixed K"]
assert change_by_stage["Under 20"] < -0.005 and change_by_stage["100 or more"] > -0.003
assert (change_by_stage["100 or more"] > 0) == is_sample()
assert is_sample() or by_stage.loc["Falling K"].is_monotonic_increasing

assert -0.015 < gaps["Our ten-line Elo"].value < 0
assert (gaps["Our ten-line Elo"].high > 0) == is_sample()
assert np.isclose(overall, chance(Elo.spread * -board["rating"].diff().iloc[1], 0))
assert gaps["The package's Elo"].high < -0.005
assert (gaps["The package's Elo"].value > -0.02) == is_sample()
assert is_sample() or scores.at["The package's Elo", "log_loss"] <= 0.610

assert after_two["B"] > 1500 > after_two["A"]
assert np.allclose(shifted, honest) and np.isclose(shifted_ratings.mean(), 2000)
assert shifted_ratings[active].mean() > 2010
assert slopes[4] > 1 > slopes[24] > slopes[64]
assert wta_by_step[best_k] - wta_by_step.min() < 0.002
