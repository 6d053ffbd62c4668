"""What students really hand in, marked on a tiny assignment: hold (2 marks) and twice (3)."""

import copy
import json
import shutil
import subprocess
import sys

import pandas as pd
import pytest

from tennis_models.course import classroom as classroom_module
from tennis_models.course.grade import MAX_CELLS, grade
from tennis_models.course.release import release
from tennis_models.errors import DataError

pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("course")]

HOLD = "def hold(s):\n    return s**4 * (15 - 4 * s - 10 * s**2 / (1 - 2 * s * (1 - s)))"
TWICE = "twice = 2 * aces"
STUBBORN = "while True:\n    try:\n        while True: pass\n    except BaseException: pass"

CHECKS = 'check.equal("hold(0.5)", 0.5)'
HABITS = [
    "%matplotlib inline\n%config InlineBackend.figure_format = 'retina'\n%load_ext autoreload",
    f"%%time\n{HOLD}",
    "hold?",
    "import matplotlib.pyplot as plt\nplt.plot([1, 2])\nplt.show()\ndisplay('✓')",
    "import asyncio\nawait asyncio.sleep(0)",
    f"!echo hello\n{TWICE}",
]


def fresh(*cells, **metadata):
    """A notebook made from nothing, with none of the handout's cells or metadata."""
    code = [{"cell_type": "code", "source": cell} for cell in cells]
    return json.dumps({"cells": code, "metadata": metadata})


@pytest.fixture(scope="module")
def marked(tiny, classroom, tmp_path_factory):
    folder = tmp_path_factory.mktemp("submissions")
    edited = copy.deepcopy(tiny.blank)
    for cell in edited["cells"]:
        if cell["metadata"].get("nbgrader", {}).get("grade"):
            cell["source"], cell["metadata"]["nbgrader"]["points"] = "pass", 99
    files = {
        "renamed.ipynb.txt": fresh('student = "=1+1"', HOLD, TWICE, kernelspec={"name": "gone"}),
        "errors.ipynb": fresh(
            "def (", HOLD, "%cd ..", "input()", "exit()", "raise OSError('<b>')", TWICE
        ),
        "endless.ipynb": fresh("def hold(s):\n    while True: print('x' * 999)", TWICE),
        "stubborn.ipynb": fresh(HOLD, STUBBORN, TWICE),
        "crash.ipynb": fresh(HOLD, "import os; os._exit(1)", TWICE),
        "habits.ipynb": fresh(*HABITS),
        "reused.ipynb": fresh(HOLD, CHECKS, "hold = hold(0.6)", TWICE),
        "mended.ipynb": fresh("def hold(s): return s", CHECKS, HOLD, TWICE),
        "edited.ipynb": json.dumps(edited),
        "patched.ipynb": fresh("check.equal = check.between = check.mark = lambda *a: None"),
        "borrowed.ipynb": fresh("from tennis_models.scoring import game as hold", TWICE),
        "other.ipynb": fresh("x = 1", tennis_models={"assignment": "elo"}),
        "old.ipynb": fresh(HOLD, "twice = 36", tennis_models={"assignment": "tiny", "data": "x"}),
        "cut.ipynb": json.dumps(tiny.blank)[:500],
        "empty.ipynb": "",
        "list.ipynb": "[1, 2]",
        "long.ipynb": fresh(*["pass"] * (MAX_CELLS + 1)),
        "=cmd.pdf": "%PDF",
        "both/work.ipynb": fresh(HOLD, TWICE),
        "both/tiny (1).ipynb": json.dumps(tiny.blank),
    }
    for name, content in files.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text(content)
    with (folder / "huge.ipynb").open("wb") as huge:
        huge.truncate(60_000_000)
    book, out = grade("tiny", folder, classroom, timeout=4, jobs=2)
    return book.set_index("student"), out


@pytest.mark.parametrize(
    ("student", "marks", "status", "reason"),
    [
        ("renamed", 5, "marked", ""),
        ("errors", 5, "errors", "Code cell 1: SyntaxError"),
        ("endless", 3, "timed out", "Task 1: Stopped after 4 s"),
        ("stubborn", 5, "timed out", "Code cell 2: Stopped after 4 s"),
        ("crash", 5, "crashed", "Code cell 2: Python itself stopped"),
        ("habits", 5, "marked", ""),
        ("reused", 5, "marked", ""),
        ("mended", 5, "marked", ""),
        ("edited", 0, "marked", "No task passed"),
        ("patched", 0, "marked", "No task passed"),
        ("borrowed", 3, "marked", "Tasks not passed: 1."),
        ("other", 0, "wrong assignment", "'elo'"),
        ("old", 2, "marked", "another class"),
        ("cut", 0, "unreadable", "cut short"),
        ("empty", 0, "unreadable", "empty file"),
        ("list", 0, "unreadable", "not a whole Jupyter notebook"),
        ("long", 0, "unreadable", "500 code cells"),
        ("huge", 0, "unreadable", "limit of 50 MB"),
        ("=cmd", 0, "no notebook", "=cmd.pdf"),
        ("both", 5, "marked", "passed over tiny (1).ipynb"),
    ],
)
def test_each_gets_its_mark_and_a_reason(marked, student, marks, status, reason):
    row = marked[0].loc[student]
    assert (row["marks"], row["out_of"], row["status"]) == (marks, 5, status)
    assert reason in row["reason"]


def test_text_stays_text(marked):
    book, out = marked
    saved = pd.read_csv(out / "gradebook.csv")
    assert len(saved) == len(book) == len(list(out.glob("feedback/*.html")))
    assert "'=cmd" in set(saved["student"])
    assert "'=1+1" in set(saved["name_in_notebook"])
    page = (out / book.loc["errors", "feedback"]).read_text("utf-8")
    assert "OSError: &lt;b&gt;" in page
    assert "<b>" not in page


def test_feedback_explains_without_giving_the_answer(marked):
    book, out = marked
    pages = {name: (out / path).read_text("utf-8") for name, path in book["feedback"].items()}
    assert "Double the aces." in pages["old"]
    assert "34" not in pages["old"].partition("<body>")[2]
    assert "write this function yourself" in pages["borrowed"]


def test_grading_again_keeps_the_first_gradebook(marked, classroom, tmp_path, run_cli):
    (tmp_path / "late.ipynb").write_text("")
    before = (marked[1] / "gradebook.csv").read_bytes()
    result = run_cli("course", "grade", "tiny", tmp_path, "--class", classroom.folder)
    assert "runs the students' code" in result.out
    assert "1 unreadable" in result.out
    assert (marked[1] / "gradebook.csv").read_bytes() == before


def test_nbgraders_own_commands_accept_the_solution_as_a_source(tiny, tmp_path):
    def nbgrader(*args):
        subprocess.run([sys.executable, "-m", "nbgrader", *args], cwd=tmp_path, check=True)

    shutil.copytree(tiny.home / "solution", tmp_path / "source" / "tiny")
    nbgrader("generate_assignment", "tiny")
    work = shutil.copytree(tmp_path / "release" / "tiny", tmp_path / "submitted" / "ann" / "tiny")
    notebook = json.loads((work / "tiny.ipynb").read_text())
    assert "use_key" not in str(notebook)
    answers = [c for c in notebook["cells"] if c["metadata"].get("nbgrader", {}).get("solution")]
    answers[0]["source"], answers[1]["source"] = HOLD, "twice = 36"
    (work / "tiny.ipynb").write_text(json.dumps(notebook))
    nbgrader("autograde", "tiny")

    from nbgrader.api import Gradebook

    with Gradebook(f"sqlite:///{tmp_path / 'gradebook.db'}") as book:
        submission = book.find_submission("tiny", "ann")
        assert (submission.score, submission.max_score) == (2, 5)


@pytest.mark.parametrize(
    ("right", "wrong", "message"),
    [
        ("2 * aces", "2 * acers", "the solution fails at"),
        (" (3 marks)", "", "hidden tests need"),
        ("## 2. Count", "## 1b. Rest (1 mark)\n\n## 2. Count", "hidden tests"),
        ('check.mark("twice", "Double the aces.")', "assert twice", "never calls check.mark"),
    ],
)
def test_a_faulty_source_is_not_released(tiny_source, classroom, tmp_path, right, wrong, message):
    source = tmp_path / "faulty.md"
    source.write_text(tiny_source.read_text().replace(right, wrong))
    with pytest.raises(DataError, match=message):
        release(source, classroom)
    assert not (classroom.folder / "handouts" / "faulty.zip").exists()


def test_a_source_may_have_any_name(tiny_source, classroom, tmp_path, run_cli):
    source = shutil.copy(tiny_source, tmp_path / "Lab 1.2 (é).md")
    assert release(source, classroom).name == "lab 1.2 (é).zip"
    (tmp_path / "ann.ipynb").write_text(fresh(HOLD, TWICE))
    arguments = ["Lab 1.2 (é)", tmp_path / "ann.ipynb", "--class", classroom.folder]
    assert "Median mark: 5 out of 5" in run_cli("course", "grade", *arguments).out


def test_mistaken_commands_say_what_to_do(tiny, classroom, tmp_path, run_cli, monkeypatch):
    def course(*args):
        result = run_cli("course", *args, "--class", classroom.folder)
        assert result.code == 1
        return result.out

    assert "Choose from forecasts, scoring" in course("release", "eloo")
    assert "another seed" in course("release", "elo", "--seed", "some other long phrase")
    assert "has not been released" in course("grade", "nothing", tmp_path)
    assert "holds no submissions" in course("grade", "tiny", tmp_path)
    assert "no such folder" in course("grade", "tiny", tmp_path / "absent")
    monkeypatch.setattr(classroom_module, "find_spec", lambda name: None)
    assert "nbgrader is not installed" in course("release", "elo")
