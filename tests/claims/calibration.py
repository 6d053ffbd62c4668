from tennis_models.data import is_sample

assert table["high"].iloc[-1] < table["forecast"].iloc[-1]
assert table["low"].iloc[0] > table["forecast"].iloc[0]
assert slope.high < 1
assert abs(b - platt.slope_) < 1e-3

assert methods["Isotonic"].predict(grid[[0, -1]]).tolist() == [0, 1]
assert trap["The 300 matches"].idxmin() == "Isotonic"
assert failed.sum() > 1 and np.isinf(trap.loc["Isotonic", "Test set"])

assert (typical["Platt"] < typical["Isotonic"]).all()
assert typical.loc[100, "Isotonic"] > uncorrected > typical.loc[3000, "Isotonic"]
assert typical.loc[3000, "Isotonic"] - typical.loc[3000, "Platt"] < 0.004

assert repair.high < 0
assert summary["Accuracy"].nunique() == 1
before, after = (summary["Slope"] - 1).abs()
assert after < before / 2

assert abs(usual["Skill filter"].value - 1) < 0.07
assert usual["Elo"].high < 1 if is_sample() else abs(usual["Elo"].value - 1) < 0.07

assert caps.loc["Isotonic on 300"].min() > caps.loc["Platt", "3%"]
assert abs(caps.loc["Platt", "3%"] - caps.loc["Platt", "0%"]) < 0.001
assert caps.loc["Platt", "20%"] > caps.loc["Platt", "3%"]
assert by_format[3].value < 1 < by_format[5].value
assert stray[300][0] < 0.8 and stray[10_000][0] > 0.9
