from tennis_models.classifiers.network import loss_and_gradient
from tennis_models.data import is_sample

assert np.allclose(beta, library.coef_[0], atol=0.002)
assert raw_path[-1] > scaled_path[-1] + 0.0002
assert abs(gradient_at(flat) - numerical).max() < 1e-7
_, package = loss_and_gradient(unpack(flat, 8), x_few, y_few, kept=True, dropout=0)
assert np.allclose(gradient_at(flat), np.concatenate(package, axis=None))
assert before > after + 0.02 and abs(after - scaled_path[-1]) < 0.003

theirs, plain, dropped = overfit.to_numpy()
assert np.allclose(theirs, plain, atol=0.025)
assert plain[0] < 0.53 and plain[0] < dropped[0] and dropped[1] < plain[1]

assert search.iloc[-1][["units", "learning_rate"]].tolist() == [16, 0.00005]
blogs = search.query("units == 256 and learning_rate == 0.0005")["log_loss"].item()
assert blogs - search["log_loss"].min() < 0.005
assert random_scores["accuracy"].is_monotonic_increasing
assert lead.high < 0 and later_lead.high < 0
assert leak.low < 0 < leak.high
assert time_scores.loc["Network", "accuracy"] < 0.675
assert by_season["Network"].corr(by_season["Higher rank"]) > 0.5

if is_sample():
    assert lead.value > -0.006
    assert (random_scores["accuracy"] - time_scores["accuracy"]).abs().max() < 0.01
    assert ((by_season["Network"] - by_season["Network"].mean()).abs() < margin).mean() > 0.7
    assert abs(short.mean() - tries.mean()) < 0.005
else:
    assert lead.value < -0.006
    assert np.allclose(random_scores["accuracy"][1:], [0.678, 0.692], atol=0.013)
    assert random_scores.loc["Higher rank", "accuracy"] > 0.645
    assert (random_scores["accuracy"] - time_scores["accuracy"])[1:].min() > 0.02
    assert by_season.loc[2022:].mean().lt(by_season.loc[:2015].mean()).all()
    assert short.mean() < tries.mean()

assert 0.5 < tries.std() / np.sqrt(2 / 9 / len(test)) < 1.5
assert short.std() > tries.std()
assert sides["log_loss"].iloc[2] - sides["log_loss"].iloc[:2].mean() < lead.value / 4
assert passes == {"W": False, "b": False, "v": True, "c": True}
