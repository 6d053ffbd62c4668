from tennis_models.data import is_sample

assert learning["Training"].is_monotonic_decreasing
assert best_count < 90 and learning["Validation"].iloc[-1] > learning["Validation"].min()

linear, elo_only, boosted = valid.values()
assert paired_difference(y_valid, elo_only, linear, events).low > 0
algorithm = paired_difference(y_valid, boosted, linear, events)
assert algorithm.low < 0 < algorithm.high

assert shuffled.index[0] == dropped.index[0] == "Both Elos"
assert shuffled.loc["Overall Elo", "value"] > 3 * dropped.loc["Overall Elo", "value"]
assert dropped.loc["Serve averages", "low"] < 0.0005
assert abs(dropped.loc["Serve averages", "value"]) < 0.002

by_features = np.reshape([log_loss(y_valid, p) for p in crossed.values()], (2, 2))
assert -np.diff(by_features, axis=0).max() > 3 * abs(np.diff(by_features, axis=1)).max()

alone, article_trees, plain, corrected = (log_loss(y_test, p) for p in final.values())
assert corrected < alone < article_trees
if is_sample():
    assert alone - corrected > 0.003 and plain < corrected + 0.0005
    assert levels["Log-loss"].idxmax() == levels["Mean Elo gap"].idxmin() == "qualifying"
else:
    assert alone - corrected < 0.003
    assert levels["Log-loss"].idxmin() == levels["Mean Elo gap"].idxmax() == "qualifying"

assert rates["Trees"].idxmin() == rates["Lowest log-loss"].idxmax() == "Rate 1"
assert by_accuracy.high - by_accuracy.low > 0.002 and on_few.high - on_few.low > 0.002
assert noise.loc["Training", "From"] > 0
assert noise.loc["Validation", "Rise in log-loss"] < noise.loc["Training", "Rise in log-loss"] / 2
assert levels.loc["challenger", "Log-loss"] > levels.loc["main", "Log-loss"]
assert levels.loc["challenger", "Mean Elo gap"] < levels.loc["main", "Mean Elo gap"]
assert tours.idxmax() == "Men's doubles"
