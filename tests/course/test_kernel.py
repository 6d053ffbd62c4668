"""Each notebook has a process to itself, whichever way the system starts one."""

import multiprocessing
import sys

import psutil
import pytest

from tennis_models.course import kernel
from tennis_models.course.kernel import Kernel, Outcome

pytestmark = pytest.mark.slow


@pytest.fixture(params=["this system's way", "spawn"])
def data(request, tmp_path, monkeypatch):
    if request.param == "spawn":
        monkeypatch.setattr(kernel, "_processes", multiprocessing.get_context("spawn"))
    kernel.preload("import numpy as np")
    (tmp_path / "aces.txt").write_text("17")
    return tmp_path


def test_one_notebook_leaves_nothing_for_the_next(data):
    with Kernel(data, 60) as first:
        spoil = "import numpy, os; numpy.pi = x = 3; os.environ['X'] = ''; os.remove('aces.txt')"
        assert first.run(spoil) == Outcome()
    with Kernel(data, 60) as second:
        assert second.run("x").error == "NameError"
        code = "check.mark('[np.pi, open(\"aces.txt\").read(), \"X\" in os.environ]', '')"
        (answer,) = second.run(f"import os; {code}", is_test=True).answers.values()
    assert answer["value"] == [pytest.approx(3.14159, abs=1e-5), "17", False]


def test_a_crash_loses_only_its_own_cell(data):
    with Kernel(data, 60) as one:
        one.run("x = 1")
        assert one.run("import os; x = 2; os._exit(1)").error == "crash"
        assert one.run("assert x == 1") == Outcome()


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no process groups")
def test_what_a_cell_starts_ends_with_the_notebook(tmp_path):
    with Kernel(tmp_path, 60) as one:
        one.run("import subprocess; child = subprocess.Popen(['sleep', '60'])")
        child = psutil.Process(int(one.run("raise ValueError(child.pid)").message))
    _, left = psutil.wait_procs([child], timeout=5)
    assert all(process.status() == psutil.STATUS_ZOMBIE for process in left)


def test_a_notebook_that_keeps_crashing_is_given_up(tmp_path, monkeypatch):
    monkeypatch.setattr(kernel, "MAX_CRASHES", 2)
    with Kernel(tmp_path, 60) as one:
        errors = [one.run("import os; os._exit(1)").error for _ in range(3)]
    assert errors == ["crash", "crash", "skipped"]
