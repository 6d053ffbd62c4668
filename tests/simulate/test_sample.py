"""Generating and caching the sample folder."""

from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import numpy as np
import pytest

from tennis_models.errors import DataError
from tennis_models.simulate import sample_folder, write_sample, writer
from tennis_models.simulate.draws import make_draw
from tennis_models.simulate.players import Ranking
from tennis_models.simulate.sample import DEFAULT_SEED


@pytest.fixture
def quick(monkeypatch, tmp_path):
    """Replace the simulation by one small file, and the cache by an empty one."""

    def write_tours(folder, seed):
        folder.mkdir()
        (folder / "seed").write_text(str(seed))

    monkeypatch.setattr(writer, "write_tours", write_tours)
    monkeypatch.setenv("TENNIS_MODELS_CACHE", str(tmp_path / "cache"))
    return write_tours


def contents(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*.csv")}


@pytest.mark.slow
def test_the_same_seed_gives_the_same_files(tmp_path):
    write_sample(tmp_path, DEFAULT_SEED)
    assert contents(tmp_path) == contents(sample_folder())
    assert "fictional" in (tmp_path / "SAMPLE.txt").read_text()


@pytest.mark.slow
def test_a_huge_seed_gives_another_tour_and_is_not_given_away(tmp_path):
    seed = DEFAULT_SEED + 2**128
    write_sample(tmp_path / "class", seed)
    ours, usual = contents(tmp_path / "class"), contents(sample_folder())
    assert not set(ours.values()) & set(usual.values())
    assert not any(str(seed).encode() in text for text in ours.values())


def test_each_seed_is_generated_once(quick):
    (sample_folder(7) / "seed").write_text("kept")
    assert (sample_folder(7) / "seed").read_text() == "kept"
    assert (sample_folder(8) / "seed").read_text() == "8"


def test_new_code_deletes_older_samples_and_nothing_else(quick, monkeypatch):
    with monkeypatch.context() as older:
        older.setattr("tennis_models.simulate.sample.code_fingerprint", lambda *_: "0" * 16)
        samples = sample_folder(7).parent
        sample_folder(8)
    (samples / "notes-1").mkdir()
    current = {sample_folder(7), sample_folder(9)}
    assert set(samples.iterdir()) == current | {samples / "notes-1"}
    assert [(folder / "seed").read_text() for folder in sorted(current)] == ["7", "9"]


def test_two_at_once_leave_one_whole_folder(quick, monkeypatch):
    both_written = Barrier(2, timeout=30)

    def in_step(folder, seed):
        quick(folder, seed)
        both_written.wait()

    monkeypatch.setattr(writer, "write_tours", in_step)
    with ThreadPoolExecutor(2) as pool:
        first, second = pool.map(sample_folder, [7, 7])
    assert list(first.parent.iterdir()) == [second]
    assert {path.name for path in first.iterdir()} == {"SAMPLE.txt", "seed"}


def test_an_interruption_leaves_nothing(quick, monkeypatch, tmp_path):
    def interrupted(folder, seed):
        quick(folder, seed)
        raise KeyboardInterrupt

    monkeypatch.setattr(writer, "write_tours", interrupted)
    with pytest.raises(KeyboardInterrupt):
        write_sample(tmp_path / "out")
    assert not list(tmp_path.iterdir())


def test_a_folder_in_use_and_a_negative_seed_are_refused(quick, tmp_path):
    (tmp_path / "mine.csv").write_text("precious")
    for target in (tmp_path, tmp_path / "mine.csv"):
        with pytest.raises(DataError, match="in use"):
            write_sample(target)
    assert (tmp_path / "mine.csv").read_text() == "precious"
    with pytest.raises(DataError, match="from 0 up"):
        write_sample(tmp_path / "new", -1)


def test_top_seeds_are_kept_apart_and_get_the_byes():
    slots, seeds = make_draw(np.random.default_rng(0), rank=np.arange(28))
    assert sorted(slots) == [-1] * 4 + list(range(28))
    assert seeds.tolist() == [*range(1, 9), *[0] * 20]
    assert [min(quarter[quarter >= 0]) for quarter in slots.reshape(4, 8)] == [0, 3, 1, 2]
    assert sorted(max(pair) for pair in slots.reshape(16, 2) if -1 in pair) == [0, 1, 2, 3]


def test_ranking_points_count_for_52_weeks_after_the_event_ends():
    ranking, held = Ranking(np.array([-9.0])), []
    ranking.award(np.array([0]), np.array([2000]), weeks=2)
    for week in range(1, 60):
        ranking.publish(week, np.array([True]))
        held.append(ranking.points[0])
    assert held == [0] + [2000] * 52 + [0] * 6
