from tennis_models.data import is_sample

assert stranger[0] - 1800 > 10 * (regular[0] - 1800) > 0 and stranger[1] < 220
assert 50 < regular[1] < 51

# The paper's example: all agree, but for the library's sixth decimal place.
for rate in (update, *versions.values()):
    assert np.allclose(rate(*example)[:2], [1464.05, 151.52], atol=0.006, rtol=0)
    assert np.allclose(rate(*example), printed, atol=0.011, rtol=0)
volatilities = {name: rate(*example)[2] for name, rate in versions.items()}
assert round(volatilities["By hand"], 6) == round(volatilities["tennis_models"], 6) == 0.059996
assert 1e-6 < abs(volatilities["Library"] - volatilities["By hand"]) < 5e-6

assert np.isclose(deviations[104] ** 2, deviations[52] ** 2 + 52 * (0.06 * SCALE) ** 2, rtol=0.01)
assert 45 < deviations[52] < 55 and abs(deviations[-1] - deviations[52]) < 1
assert np.isclose(winner[0] - 1500, 1500 - loser[0]) and loser_too_late[0] > loser[0] + 20

# The shift test, and the clues to the slip.
assert np.allclose(shifted[["By hand", "tennis_models"]], 0.060775, atol=1e-6, rtol=0)
slipped = shifted["Library"]
assert slipped[1500] > 0.0609 and slipped[2200] < 0.06001 and np.allclose(slipped, slipped[::-1])
assert np.allclose(slipped[[1450, 1550]], 0.060775, atol=1e-6, rtol=0)
assert abs(collapse(library, 2200)[0] - collapse(by_hand, 2200)[0]) < 0.2

neighbours = -board["rating"].head(20).diff().dropna()
assert (neighbours < board["deviation"].head(20).mean()).mean() > 0.7
assert top["Rating"][2] - top["Rating"][3] < 2 * np.hypot(*top["Deviation"][[2, 3]])
assert top["Rating"].max() < Elo().fit(matches).leaderboard()["rating"].iloc[4]
assert gaps["Plain Elo"].high > 0 and gaps["Plain Elo"].value < 0.005
assert all((gap.low < 0) == is_sample() for gap in gaps.values())
assert scores["log_loss"].idxmin() == "Full Elo"

assert 16 < implied[60] < 32
assert worst.pop("tennis_models").max() < 1e-7
assert (worst["Library"] > 1e-6).to_dict() == {"Order": False, "Reflection": False, "Shift": True}
assert by_period.idxmax() == 91
assert volatility.between(0.058, 0.064).all() and abs(cost) < 2e-4
