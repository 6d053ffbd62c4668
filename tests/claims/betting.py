# True of any market.
assert by_hand == len(bets)
assert abs(best_share - kelly_share(0.55, 2.0)) < 1e-9
assert growth(0.1, 0.52) < 0 < growth(0.04, 0.52)
assert best.bets > flat.bets
assert asked > 0.01
assert (clueless > 0).any()
assert behind["200 bets"] > behind["2,000 bets"] > behind["20,000 bets"] > 0
assert round(needed.loc["Edge 2%", "At 2.00"], -2) == 19_600
assert needed.iloc[1, 1] / (len(bets) / 6) > 5
assert sweep.loc["Expected"].is_monotonic_increasing

rates = kelly["Growth per bet"]
assert rates.idxmax() == "1 Kelly" and rates["2 Kelly"] < 0
assert abs(rates["0.5 Kelly"] / rates["1 Kelly"] - 0.75) < 0.01
assert kelly["Drawdown"].is_monotonic_increasing and kelly.loc["1 Kelly", "Drawdown"] > 0.5
assert one < 0.05 and any_of_50 > 0.7

# What the text says of the simulated market alone.
if is_sample(data):
    assert bets["edge"].mean() > 0.1
    assert final["Flat"] < 1000 and max(final["Quarter Kelly"], final["Full Kelly"]) < 1

    missed_by = (backed - backed["Share that won"]).abs()
    assert missed_by["Market's forecast"] < 0.02
    assert backed["Model's forecast"] > backed["Share that won"] + 0.05

    assert best.on_stakes.value > flat.on_stakes.value + 0.03
    assert final["Full Kelly"] == 0 < final["Quarter Kelly"] and best.profit > 0
    assert (control["Best price"].abs() < 0.01).all()
    blind = control.loc["Return from backing everyone"]
    assert best.on_stakes.low < blind["Best price"] < best.on_stakes.high
    assert np.ptp(blind) > (best.on_stakes.value - flat.on_stakes.value) / 2

    assert flat.on_stakes.low < clueless.mean() < 0
    assert flat.on_stakes.value < clueless.mean() + 0.01
    assert 0.1 < (clueless > 0).mean() < 0.5

    returns = [betting_record(staked).on_stakes.value for staked in by_rule.values()]
    assert returns == sorted(returns) and max(returns) < 0
    assert (bets["price"] > 2).mean() > 0.5
    assert np.ptp(sweep.loc["Expected"]) > 2 * (sweep.loc["Actual"].max() - sweep.iloc[1, 0])
