# True of any market.
assert all(abs(by_hand[method] - package[method]) < 1e-9 for method in METHODS)
assert by_hand["proportional"] < by_hand["shin"] < by_hand["power"]
assert joined > 0.995
assert 0 < margin < 0.15
assert np.ptp(methods["log_loss"]) < 0.005
assert np.ptp(methods["accuracy"]) < 0.005  # rounding can break a tie between equal prices
assert trap["Model"].iloc[0] > trap["Model"].iloc[1]
assert np.isclose(difference.mean(), gap.value)
assert "not independent" in reader.name
assert blend[later].notna().all()
assert np.ptp(outsiders.iloc[0]) < 1e-9

# What the text says of the simulated market alone.
if is_sample(data):
    assert (by_price["value"] < 0).all()
    assert by_price["value"].iloc[-1] < 3 * by_price["value"].iloc[0]

    assert by_level["Accuracy"].idxmax() == "main"
    assert (by_level.loc["qualifying"] < by_level.loc["main"] - 0.04).all()
    assert by_level.loc["itf", "Expected"] > by_level.loc["itf", "Accuracy"] + 0.03
    assert hits(model, completed) < hits(model, test)
    assert (trap["Model"] > trap["Market"]).tolist() == [True, False]
    assert 0 < scores["log_loss"]["Market"] - scores["log_loss"]["True probabilities"] < 0.005

    assert verdict == "the market is ahead" and difference.mean() / error > 2
    assert gaps["Ranking points"].value > gaps["Elo"].value > gap.value
    assert all(each.low > 0 for each in gaps.values())

    assert weights["market"] > 5 * abs(weights["model"])
    assert blended.loc["Model + market", "log_loss"] < blended.loc["Model", "log_loss"]
    assert gain.low < 0 < gain.high

    assert firm_margin < 0.6 * margin and abs(firm_gap.value) < 0.002
    assert 0.15 < good_weeks < 0.5
