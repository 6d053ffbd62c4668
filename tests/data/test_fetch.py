"""`tennis-models fetch`, against a loopback server that holds invented files."""

import hashlib
import os
import signal
import subprocess
import sys
import threading
from types import SimpleNamespace

import pytest
from book.loopback import Files, serving

from tennis_models.data import fetch

PATHS = [
    *(f"atp/atp_matches_{year}.csv" for year in range(2000, 2025)),
    "atp/atp_matches_doubles_2019.csv",
    "wta/wta_matches_2018.csv",
    "wta/wta_matches_2019.csv",
    "serves/misc/player_ids.csv",
    "serves/play_by_play/atp_roland_garros_2019SM001_pbp.csv",
    "serves/play_by_play/wta_roland_garros_2019SD001_pbp.csv",
]
ONE = "wta/wta_matches_2018.csv"
JUST_ONE = ["--tour", "WTA", "--seasons", "2018"]


def content(path):
    return f"{path}\n".encode() * 5000


def contents(folder):
    files = [path for path in folder.rglob("*") if path.is_file()]
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


@pytest.fixture
def mirror(tmp_path, monkeypatch, run_cli):
    """A mirror whose ``faults[path]`` lists what goes wrong with the next requests for a file."""
    folder, lines = tmp_path / "mirror", ["path,bytes,sha256"]
    for path in PATHS:
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_bytes(content(path))
        lines.append(f"{path},{len(content(path))},{hashlib.sha256(content(path)).hexdigest()}")
    (tmp_path / "checksums.csv").write_text("\n".join(lines))
    monkeypatch.setattr(fetch, "CHECKSUMS", tmp_path / "checksums.csv")
    monkeypatch.setattr("pooch.core.time", SimpleNamespace(sleep=lambda seconds: None))
    state = SimpleNamespace(folder=folder, target=tmp_path / "data", faults={}, asked=[])
    state.stalled, state.release = threading.Event(), threading.Event()

    class Faulty(Files):
        def do_GET(self):
            path = self.path[1:]
            state.asked.append(path)
            fault = state.faults[path].pop(0) if state.faults.get(path) else None
            if fault is None:
                return super().do_GET()
            if fault == "busy":
                return self.send_error(503)
            self.send_response(200)
            self.send_header("Content-Length", len(content(path)))
            self.end_headers()
            self.wfile.write(content(path)[:100_000])
            if fault == "stall":
                state.stalled.set()
                state.release.wait(60)

    with serving(folder, Faulty) as state.url:
        state.run = lambda *more: run_cli("fetch", state.target, "--mirror", state.url, *more)
        yield state
        state.release.set()


def test_downloads_everything_once_with_terms_and_progress(mirror, monkeypatch):
    with monkeypatch.context() as terminal:
        terminal.setattr("sys.stderr.isatty", lambda: True)
        first = mirror.run()
    assert first.code == 0
    assert contents(mirror.target) == {path: content(path) for path in PATHS}
    assert (mirror.target / ONE).stat().st_mode & 0o044 == 0o044
    for words in ("Jeff Sackmann", "CC BY-NC-SA 4.0", "NO LICENCE IS STATED", "100%"):
        assert words in " ".join(first.out.split())
    logged = mirror.run().out
    assert f"Downloaded 0 files; {len(PATHS)} were there" in logged and "100%" not in logged
    assert sorted(mirror.asked) == sorted(PATHS)


def test_a_dry_run_shows_the_terms_and_touches_nothing(mirror):
    assert "NO LICENCE" in " ".join(mirror.run("--dry-run").out.split())
    assert mirror.asked == []
    assert not mirror.target.exists()


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        (JUST_ONE, [ONE]),
        (["--seasons", "2023-, 2001"], [f"atp/atp_matches_{y}.csv" for y in (2001, 2023, 2024)]),
        (["--tour", "wta", "--seasons", "2018-2019", "--no-serves"], PATHS[-5:-3]),
        (["--tour", "wta", "--seasons", "2019"], [*PATHS[-4:-2], PATHS[-1]]),
    ],
)
def test_choice_of_tours_and_seasons(mirror, options, expected):
    assert mirror.run(*options).code == 0
    assert set(contents(mirror.target)) == set(expected)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--seasons", "1900"], "from 2000 to 2024"),
        (["--seasons", "2020-2010"], "'2020-2010' is not like"),
        (["--seasons", "last year"], "'last year' is not like"),
        (["--tour", "itf"], "atp, wta or both"),
        (["--mirror", "odds=somewhere"], "must be an http"),
    ],
)
def test_bad_options_name_the_cause(mirror, options, cause):
    result = mirror.run(*options)
    assert (result.code, mirror.asked) == (1, [])
    assert cause in result.out


def test_retries_after_a_busy_server_and_a_dropped_connection(mirror):
    mirror.faults[ONE] = ["busy", "drop"]
    assert mirror.run(*JUST_ONE).code == 0
    assert contents(mirror.target) == {ONE: content(ONE)}
    assert mirror.asked == [ONE] * 3


def test_failures_are_named_leave_nothing_behind_and_stop_nothing_else(mirror):
    (mirror.folder / PATHS[0]).write_text("another version")
    (mirror.folder / PATHS[1]).unlink()
    mirror.faults[ONE] = ["drop"]
    result = mirror.run("--retries", 0)
    assert result.code == 1
    assert f"not the pinned one: {PATHS[0]}" in result.out
    assert f"404 Client Error: File not found: {PATHS[1]}" in result.out
    assert set(contents(mirror.target)) == set(PATHS) - {PATHS[0], PATHS[1], ONE}


def test_a_dead_source_is_given_up_and_can_have_a_mirror_of_its_own(mirror):
    (mirror.folder / "atp").rename(mirror.folder / "fork")
    assert "not tried" in mirror.run("--retries", 0).out
    assert ONE in contents(mirror.target)
    assert mirror.run("--mirror", f"atp={mirror.url}/fork/").code == 0
    assert set(contents(mirror.target)) == set(PATHS)


@pytest.mark.skipif(os.name == "nt", reason="sends a POSIX signal")
def test_carries_on_after_being_killed_in_mid_file(mirror):
    mirror.faults[ONE] = ["stall"]
    script = (
        "import pathlib; from tennis_models.data import fetch; from tennis_models.cli import main;"
        f"fetch.CHECKSUMS = pathlib.Path({str(fetch.CHECKSUMS)!r}); main()"
    )
    command = [sys.executable, "-c", script, "fetch", mirror.target, "--mirror", mirror.url]
    with subprocess.Popen(command) as process:
        assert mirror.stalled.wait(60)
        process.send_signal(signal.SIGKILL)
    arrived = {path: data for path, data in contents(mirror.target).items() if path in PATHS}
    assert arrived
    assert ONE not in arrived
    assert all(data == content(path) for path, data in arrived.items())

    assert mirror.run().code == 0
    assert all(mirror.asked.count(path) == 1 for path in arrived)
    assert contents(mirror.target) == {path: content(path) for path in PATHS}


def test_your_own_version_of_a_file_is_kept_unless_you_say_so(mirror):
    (mirror.target / "wta").mkdir(parents=True)
    (mirror.target / ONE).write_text("my newer copy")
    assert f"Kept {ONE}" in mirror.run(*JUST_ONE).out
    assert contents(mirror.target) == {ONE: b"my newer copy"}
    mirror.run(*JUST_ONE, "--replace")
    assert contents(mirror.target) == {ONE: content(ONE)}


def test_real_files_are_never_mixed_into_a_simulated_tour(mirror):
    mirror.target.mkdir()
    (mirror.target / "SAMPLE.txt").touch()
    assert "simulated tour" in mirror.run().out
    assert mirror.asked == []


def test_the_pinned_list_holds_no_odds_and_maps_to_the_upstream_layouts():
    files = {file.path: file for file in fetch.pinned_files()}
    assert {file.source for file in files.values()} == {"atp", "wta", "serves"}
    assert len({path.split("/")[-1] for path in files}) == len(files)
    for path, ending in {
        "atp/atp_matches_2019.csv": "bfcb01845/atp_matches_2019.csv",
        "wta/wta_matches_2019.csv": "83f5a8d/wta/wta_matches_2019.csv",
        "serves/misc/player_ids.csv": "511bfd4/misc/player_ids.csv",
    }.items():
        assert files[path].url(fetch.ADDRESSES).endswith(ending)


@pytest.mark.real
def test_the_pinned_checksums_are_those_of_the_real_files(real_data):
    here = [file for file in fetch.pinned_files() if (real_data / file.path).exists()]
    assert len(here) > 1000
    for file in here:
        assert hashlib.sha256((real_data / file.path).read_bytes()).hexdigest() == file.sha256
