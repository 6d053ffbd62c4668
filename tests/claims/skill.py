from tennis_models.data import is_sample

# By hand: the update is near Bayes' rule, and the package reduces to our own filter.
assert np.allclose(mean, exact, atol=0.025) and mean[0] > -10 * mean[1] > 0
centre = np.average(theta, weights=posterior)
width = np.average((theta - centre) ** 2, weights=posterior) ** 0.5
assert 0.35 < centre < 0.45 and 0.85 < width < 0.95
assert np.allclose(posterior, norm.pdf(theta, centre, width), atol=0.01)
assert disagreement < 1e-5
assert step.iloc[0] > 100 and 12 < step.iloc[100:].median() < 28
rested = small["date"][step.index].diff().dt.days > 40
assert (step.diff()[rested].iloc[1:] > 0).all()
assert margin_gain.high < 0
unexplained = (8 * table["lead"] - by_margin["d"])[scored.index]
assert 2 < unexplained.var() - by_margin["v"][scored.index].mean() < 4
assert 0.85 < np.polyfit(by_margin["d"], 8 * table["lead"], 1)[0] < 1.15
assert credit.at["Newcomer", "Lasting"] > 0.8 and credit.at["Veteran", "Lasting"] < 0.2

assert scores["log_loss"].idxmin() == "Skill filter" and over_elo.high < -0.005
assert is_sample() or scores.at["Skill filter", "log_loss"] <= 0.590

# What the ingredients earn.
assert set(earned.index[-4:]) == {"Margins", "Surfaces", "Age", "Doubt in the forecast"}
assert earned.index[-1] == ("Doubt in the forecast" if is_sample() else "Age")
assert (earned["low"].iloc[-4:] > 0).all() and earned.at["Form", "low"] > 0
bold = p[tuning.index]  # the last switch was doubt
shrink = evaluate.calibration_slope(tuning["won"], bold)
repaired = change(expit(shrink * np.log(bold / (1 - bold))), full, tuning)
assert shrink < 1 and repaired.value < earned.at["Doubt in the forecast", "value"] / 2
if is_sample():
    milder = forecast(SkillFilter(settings._replace(scale_five=1.25)), sample)
    assert change(milder, old, tuning).value < 0
assert ((earned.loc[["Absences", "Five sets"], "low"] > 0) != is_sample()).all()
assert (earned.loc[["Rankings", "Home advantage"], "value"].abs() < 0.001).all()

# Without the lower levels.
elo_loss, unranked_loss, filter_loss = damage["Main draws only"]
assert filter_loss < unranked_loss - 0.003 and filter_loss < elo_loss - 0.01
assert (damage["Main draws only"] > damage["All on file"]).all()
assert is_sample() or damage.at["Filter", "All on file"] <= 0.602

assert tenths["observed"].iloc[-1] > 1.5 * tenths["observed"].iloc[0]
assert np.ptp(tenths["forecast"]) > np.ptp(tenths["observed"])
too_many = tenths["forecast"].mean() / tenths["observed"].mean() - 1
assert abs(too_many) < 0.03 if is_sample() else 0.03 < too_many < 0.15

moved = pd.Series({name: getattr(refitted, name) - getattr(settings, name) for name in free})
assert moved.abs().idxmax() == "absence_form" and moved["absence_form"] < 0
assert abs(refit_gain.value) < 0.0015

# The bands hold the truth as often as they claim.
assert ((covered - claimed).abs() < 0.03).all(axis=None)

assert abs(steady[0] - steady[1]) < 0.5 and 16 < steady[1] < 32
assert by_drift["Log-loss"].idxmin() == "Drift 0.4"
assert (by_drift["K (Elo points)"].pct_change().iloc[1:] > 0.5).all()
assert abs(in_sets[2, 0] + in_sets[2, 1] - full[final.name]) < 0.08
assert (too_sure - claimed < -0.1).all(axis=None)
