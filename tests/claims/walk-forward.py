from tennis_models.data import is_sample

assert (too_soon > 0).mean() > 0.5
assert windows["better"].mean() > 0.85
assert counts["Against rank"]["month"]["better"].mean() < 1
assert counts["Against Elo"]["quarter"]["better"].mean() < 0.8

assert -0.005 < gap.low < 0 < gap.high < 0.005
assert by_format[5].value > by_format[3].value
assert (by_format[5].low < 0) == is_sample()

assert (growing["low"].iloc[:3] > 0).all()
assert growing["value"].idxmax() == "300 matches" and abs(growing["value"].iloc[-1]) < 0.005
assert gaps.loc[gaps["value"].idxmin(), "high"] < 0

ranking, rated, linear, boosted, filtered, corrected = verdict["Log-loss"]
assert max(abs(linear - rated), abs(boosted - rated)) < 0.005
assert ranking - rated > 0.008 and rated - filtered > 0.008
assert 0 < filtered - corrected < (rated - filtered) / 2

assert all(abs(estimate.value) < 0.002 for estimate in staleness.values())
assert needed > len(d) / 6
assert chosen[first].mean() < 0 < chosen[~first].mean()
assert abs(added.value) < 0.004
assert added.low < 0 < added.high
