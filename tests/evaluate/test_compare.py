import numpy as np
import pandas as pd
import pytest
from scipy import stats
from sklearn.metrics import log_loss

from tennis_models.errors import DataError
from tennis_models.evaluate import bootstrap_mean, compare, compare_windows, paired_difference


def test_independent_values_give_the_t_interval():
    values = np.random.default_rng(1).normal(0.1, 1, 400)
    estimate, t = bootstrap_mean(values), stats.ttest_1samp(values, 0)
    assert estimate.value == pytest.approx(values.mean())
    assert estimate[1:3] == pytest.approx(t.confidence_interval(), abs=0.01)
    assert estimate.p_value == pytest.approx(t.pvalue, abs=0.04)


def test_only_resampling_by_tournament_covers_the_truth(monkeypatch):
    monkeypatch.setattr(compare, "RESAMPLES", 200)
    rng, groups = np.random.default_rng(2), np.repeat(np.arange(50), 10)
    covered = []
    for _ in range(200):
        values = rng.normal(size=50)[groups] + rng.normal(size=500)
        covered.append(
            [e.low < 0 < e.high for e in map(bootstrap_mean, [values] * 2, [groups, None])]
        )
    by_tournament, by_match = np.mean(covered, axis=0)
    assert 0.9 <= by_tournament <= 0.98
    assert by_match < 0.7


def test_weights_give_a_ratio_of_sums():
    assert bootstrap_mean([1.0, 4.0], weights=[2, 1]).value == 2


def test_one_group_gives_no_interval():
    with pytest.raises(DataError, match="two groups"):
        bootstrap_mean([1, 2], ["a", "a"])


def test_paired_difference_uses_the_strict_intersection_by_index():
    rng = np.random.default_rng(3)
    won = pd.Series(rng.integers(2, size=100))
    p, q = (pd.Series(rng.uniform(0.1, 0.9, 100)) for _ in range(2))
    gap = paired_difference(won, p[:70], q[40:].sample(frac=1, random_state=0))
    assert gap.n == 30
    assert gap.value == pytest.approx(
        log_loss(won[40:70], p[40:70]) - log_loss(won[40:70], q[40:70])
    )


def test_windows_are_scored_apart():
    dates = pd.Series(pd.to_datetime(["2020-01-31", "2020-02-01", "2020-02-29", "2020-04-01"]))
    table = compare_windows(
        [1, 1, 0, 1], [0.9, 0.4, 0.6, 0.7], [0.5, 0.5, 0.5, np.nan], dates, "month"
    )
    assert table.index.strftime("%m-%d").tolist() == ["01-01", "02-01"]
    assert table["matches"].tolist() == [1, 2]
    assert table["model"].tolist() == pytest.approx(-np.log([0.9, 0.4]))
    assert table["better"].tolist() == [True, False]


def test_very_many_values_get_the_textbook_interval():
    values = np.sort(np.random.default_rng(1).exponential(size=300_000))  # order must not matter
    estimate, error = bootstrap_mean(values), values.std() / np.sqrt(len(values))
    assert estimate.value == pytest.approx(values.mean())
    assert estimate.high - estimate.low == pytest.approx(2 * 1.96 * error, rel=0.06)
