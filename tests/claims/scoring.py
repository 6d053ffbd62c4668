# Hand, package and simulation agree.
assert np.isclose(hold(0.66), scoring.game(0.66)) and abs(simulated_hold - hold(0.66)) < 0.005
assert np.isclose(one_set, scoring.tennis_set(s_a, s_b))
assert np.isclose(by_hand, scoring.match(s_a, s_b))
assert abs(results.mean() - by_hand) < 1.96 * results.sem()
assert 0.87 < scoring.match(0.69, 0.59) < 0.93  # 55% of points, "about nine matches in ten"

# Longer formats favour the better player, and the ending hardly matters.
assert chances.is_monotonic_increasing
assert chances.iloc[-1] - chances["Best of 5"] < 0.01

assert miss.abs().mean() < 0.011
assert abs(miss.mean()) < 0.005 if is_sample() else miss.mean() < -0.005
assert point_rate["atp"].mean() > point_rate["wta"].mean()

# Estimates predict too few straight sets; the true chances do not.
assert 0.015 < shortfall["Simulated, from rankings"] < 0.035
assert abs(shortfall["Simulated, from true chances"]) < 0.012
assert is_sample() or shortfall["Real, from rankings"] > 0.09

assert np.allclose(hold_no_ad(servers), scoring.game(servers, no_ad=True))
assert 0.62 < servers[cost.argmax()] < 0.68
assert np.isclose(*by_opener.loc["Total"])
assert by_opener.drop("Total").idxmax().tolist() == ["6-3", "6-4"]
assert 1.2 < stretch.min() < stretch.max() < 1.35  # the first chapter's claims lie either side
assert np.allclose(by_spread["A wins"], 0.5, atol=0.01)
assert by_spread["Straight sets"].is_monotonic_increasing
