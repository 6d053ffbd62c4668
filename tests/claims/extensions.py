from tennis_models.data import is_sample

# Lower levels earn less against a retuned model, and ITF results add little to main-draw forecasts.
assert by_level["and ITF"].high < 0
assert by_level["and Challengers"].value < 0.9 * by_level["and ITF"].value
kept = fair.value / by_level["and ITF"].value
assert 100 < best_k < 250
assert 0 < kept < 0.5 if is_sample() else 0.5 < kept < 1 and fair.high < -0.005

# The blend by hand is the package's, and beats both of its parts.
assert disagreement < 1e-6
assert by_weight[1] > by_weight[0] > by_weight.min() + 0.002 and 0.25 < by_weight.idxmin() < 0.55

# The article's claim: true of the sample's surface ratings alone, and nowhere in the blend.
assert claim["In the blend"].high > 0 and abs(claim["In the blend"].value) < 0.002
assert change(neutral, forecast(surface_weight=0)).low > 0
if is_sample():
    assert -0.004 < claim["Surface rating alone"].value < claim["Surface rating alone"].high < 0
else:
    assert claim["Alone, on grass"].low > 0 and claim["Alone, on grass"].value > 0.005
    assert all(-0.002 < claim[f"Alone, on {s}"].value < 0 for s in ("hard", "clay"))

# Comebacks.
clear = rust["mean"].abs() > 1.96 * rust["sem"]
assert rust["mean"].iloc[-1] < -2 and abs(boost.value) < 0.002
if is_sample():
    assert not clear.any() and boost.value > 0
else:
    assert rust["mean"].is_monotonic_decreasing and clear.iloc[2:].all() and boost.value < 0

assert options["Margin, c = 1.5"].high < 0 and abs(options["Counting retirements"].value) < 0.001
assert earned["value"].iloc[:3].is_monotonic_increasing and (earned["high"].iloc[:3] < 0).all()
assert (earned["value"].iloc[3:].abs() < 0.0015).all()

assert players_gain.high < 0 and scores["log_loss"].is_monotonic_decreasing
assert 1 < meetings.median() < 10 and scores["log_loss"].iloc[0] > 0.67
assert not doubles["level"].isin(["challenger", "itf"]).any()

assert Elo.surface_weight < 0.5
assert itf["Challengers"].high < 0 and itf["Challengers"].value < 3 * itf["Main draws"].value
assert by_step["Fixed step"].high < 0
assert by_step["Fixed step"].value < by_step["Falling step"].value
assert 1 <= by_margin.idxmin() <= 3 and by_margin[8] > by_margin.min() + 0.005
assert is_sample() or claim["In the blend"].low > 0
