from tennis_models.data import is_sample

assert scores.loc["Serve statistics", "Accuracy"] > 0.87
honest, leaky, rated = form_scores["Accuracy"]
assert honest < rated < leaky < 0.8
assert changed["Rolling window"] > 0
assert changed["Read before writing"] == changed["All the package's features"] == 0

assert zeros.value < -0.0005 and hidden.value > zeros.value / 4
ranked = worth["value"].sort_values()
assert ranked.index[0] == "Skill filter" and ranked.iloc[0] < 2 * ranked.iloc[1]
assert abs(ranked["Head to head"]) < 0.0007 and abs(ranked["Age"]) < 0.002
assert abs(own.value) < 0.001 and spoilt == 0

if is_sample():
    assert ranked[["Rest", "Load", "Fatigue"]].abs().max() < 0.001
else:
    assert zeros.high < 0
    assert set(ranked.index[1:3]) == {"Rest", "Load"}
    assert own.value > 0
    assert all(estimate.value > 0 for estimate in fading.values())

assert season_score["Log-loss"].iloc[0] < form_scores["Log-loss"].iloc[0] - 0.02
assert season_changed > 10 * changed["Rolling window"]
assert all(estimate.high > 0 for estimate in fading.values())
assert as_fixtures.equals(as_played)
assert 0 < home_points < 80
