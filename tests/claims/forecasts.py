from tennis_models.data import is_sample

assert round(by_hand, 3) == round(float(points_ratio(6815, 3100)), 3) == 0.687
assert 0.62 < scores.at["Points ratio", "accuracy"] < 0.70  # "wrong about one time in three"

# The points ratio is informative but overconfident, and the fit discounts it.
assert bands["won"].is_monotonic_increasing
assert bands["won"].iloc[-1] < bands["forecast"].iloc[-1] - 0.02
assert abs(beta - beta_by_hand) < 0.01
assert beta + 5 * beta_error < 1
assert (dots["won"] - sigmoid(beta * dots["L"])).abs().max() < 0.05

# Accuracy cannot tell three forecasts apart; the proper scores can.
assert scores["accuracy"].iloc[1:].nunique() == 1
assert np.isclose(-np.log(q).mean(), scores.at["Logistic fit", "log_loss"])
for score in ("log_loss", "brier"):
    order = scores[score].sort_values().index.tolist()
    assert order == ["Logistic fit", "Points ratio", "Coin", "Pundit"]
assert np.allclose(expected[["Brier score", "Log-loss"]].idxmin(), 0.7)

ends = dots.iloc[[0, -1]]
off = [(ends["won"] - sigmoid(b * ends["L"])).abs() for b in (beta, 1)]
assert (off[0] < off[1]).all()

assert best < ours < coin
assert abs(ours - scores.at["Logistic fit", "log_loss"]) < 0.01  # "much the same"
assert 0.1 < 0.01 / (ours - best) < 0.5  # "a good slice of what is left"
assert 0.67 < limits.at["True probabilities", "accuracy"] < 0.73

# The separate intervals overlap, yet the paired difference is clear, by both methods.
assert intervals.at["Logistic fit", "To"] > intervals.at["Points ratio", "From"]
assert intervals.at["Difference", "To"] < 0 and gap.high < 0
assert margin["Points ratio"] > 2 * margin["Difference"]
assert np.allclose([gap.low, gap.high], intervals.loc["Difference", ["From", "To"]], atol=0.002)

assert np.allclose([gap.low, gap.high], [low, high], atol=0.0005)

assert three_marks.argmax() == 1
assert wta_beta < 1 and wta_gap.high < 0
assert five - three > 2 * gap_error
assert is_sample() or five > 1
assert five / three < 1.2 if is_sample() else five / three > 1.45  # as the scoring chapter says
assert misled[100] > 0.1 and misled[1000] < 0.05
