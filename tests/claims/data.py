# Sides carry no information, and counting by date leaks a believable amount.
assert abs(matches["won"].mean() - 0.5) < 0.005
assert picked["In playing order"] + 0.02 < picked["By date"] < 0.75
assert picked["In playing order"] > 0.55
assert "repeats" in dropped.idxmax()

# Coverage: the lower levels are most of the data; the sample is steady, the real files are not.
assert counts["Men"]["main"].sum() < len(matches) / 2
totals = counts["Men"].sum(axis=1)
if is_sample():
    assert totals.min() > 0.9 * totals.max()
else:
    assert totals[2020] < 0.5 * totals[2019]
    assert (counts["Men"] > 0).idxmax().nunique() > 2

# A known height predicts the winner, at every gap in ranking.
assert 0.62 < known_won.mean() < 0.71
assert (by_band["Only his"] > by_band["Only his opponent's"]).all()
assert by_band.loc["Similar", "Only his"] > 0.53

# One event, and only one, loses bounces in step with the outcome.
assert m0 - m1 > 0.3
assert (missing["Point lost"] - missing["Point won"]).drop(event).abs().max() < 0.03
assert np.isclose(win_rate["After dropna()"], win_rate["By the formula"])
assert abs(win_rate["After dropna()"] - win_rate["First serves, for scale"]) < 0.05
assert flagged[["event", "serve", "measure"]].to_numpy().tolist() == [[event, 2, "bounce"]]
assert unfit[spoilt.index].notna().all()

# The exercises.
assert right.iloc[0] > 0.85
assert right.iloc[1] < 0.7
assert by_status.loc["retired", "mean"] < by_status.loc["completed", "mean"] - 0.03
assert after_filling == known_won.mean()
assert abs(repair["After deleting"] - repair["Predicted"]) < 0.005
assert abs(repair["Reweighted"] - repair["Before"]) < 0.005
assert len(club.table) == 3
assert len({*club.table["player1_id"], *club.table["player2_id"]}) == 4
