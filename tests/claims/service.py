assert tiny.execute("SELECT p FROM forecasts").fetchall() == [(0.7,)]
assert set(again["outcome"]) == {"already frozen"} and set(late["outcome"]) == {"refused"}

# Every match was frozen once, from earlier data, and got its own result.
assert len(entries) == len(season) == frozen.count()
assert (entries["data_ends"] < entries["replay_day"]).all()
assert entries["won"].tolist() == season["won"].tolist()
openers = season[season["round"] == season.groupby("tourney_id")["round"].transform("min")]
assert (openers["date"].dt.day_name() == "Tuesday").mean() > 0.5
assert (season["date"][prompt].dt.day_name() == "Tuesday").mean() > 0.5
assert entries["model_version"].nunique() >= 10
assert "A replay, not a live record" in page

# The record beats a coin, is roughly calibrated, and is still uncertain.
assert totals["high"].max() < np.log(2) and reach.iloc[-1] > 0.01
assert lead.high < 0
assert bins["forecast"].between(bins["low"] - 0.03, bins["high"] + 0.03).all()

# The service is the backtest, wherever the two knew the same results.
assert prompt.sum() > 500 and gap[prompt].max() < 5e-7
assert gap[~prompt].mean() > 0.005
assert cost.high > 0 and cost.high - cost.low > abs(cost.value)

assert stale["stale"].tolist() == [False, True, True]
assert np.ptp(stale["p1_win"]) < 0.02 and stale["model_version"].nunique() == 2
assert idle["Days idle, as read"].nunique() == 1 and idle.iloc[-1, 1] > 365

# The exercises.
assert honest < 0.74 and best_week > honest + 0.05
assert 0 < by_rule.at["All", "Log-loss"] - by_rule.at["Completed", "Log-loss"] < 0.015
assert apart > 4 * paired and paired > len(season)
assert digest(week) != digest(doctored)
