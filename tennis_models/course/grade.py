"""Mark a class's notebooks. This runs the students' code, with your rights and no sandbox.

A student's code cells are run in order, whatever was added, moved or deleted, with the key's own
copy of each task's tests. The tests only report values; they are compared with the key here.
"""

import json
import re
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import pandas as pd
from tqdm import tqdm

from tennis_models.course.check import agree
from tennis_models.course.classroom import Classroom
from tennis_models.course.kernel import Kernel, Outcome, preload
from tennis_models.course.pages import render
from tennis_models.course.submissions import Submission, find_submissions
from tennis_models.data.tables import write_csv
from tennis_models.errors import DataError

MAX_CELLS = 500
MAX_TRIED = 20  # of one student's notebooks
# Browsers add .txt or .json to a notebook's name, and Google Drive drops its extension.
NOTEBOOK = r"\.ipynb|\.json$|^[^.]+$"
SIGNED = re.compile(r"""^student *= *(["'])(.{0,100}?)\1""", re.MULTILINE)
STOPPED = {"timeout", "crash"}

Key = dict[str, Any]


@dataclass
class Result:
    """One student's marks. ``faults`` holds, for each task, why it failed, or nothing."""

    status: str
    faults: list[str]
    notes: list[str] = field(default_factory=list)
    errors: list[tuple[str, str]] = field(default_factory=list)  # a cell's code, and what it did
    file: str = ""
    signed: str = ""


@dataclass(frozen=True)
class Notebook:
    """A notebook's code cells, and the assignment and data that it says it was released with."""

    cells: list[str]
    origin: dict[str, str]


def load_key(classroom: Classroom, name: str) -> tuple[Key, Path]:
    """Return a released assignment's marking key and its data folder."""
    home = classroom.private / "assignments" / name
    if not (home / "key.json").is_file():
        released = sorted(p.parent.name for p in home.parent.glob("*/key.json")) or ["nothing"]
        raise DataError(
            f"{name!r} has not been released from {classroom.folder} (released: "
            f"{', '.join(released)}). Name the class's folder with --class."
        )
    return json.loads((home / "key.json").read_text("utf-8")), home / "data"


def grade(
    name: str, export: Path, classroom: Classroom, timeout: float, jobs: int = 1
) -> tuple[pd.DataFrame, Path]:
    """Mark every submission. Return the gradebook, and the folder with it and the feedback."""
    key, data = load_key(classroom, name)
    submissions = find_submissions(export, NOTEBOOK, [name, key["title"]])
    if not any(submission.candidates for submission in submissions):
        raise DataError(f"{export} holds no notebooks. {submissions[0].missing('notebook')}")
    preload(key["setup"])
    out = classroom.new_results(name)
    (out / "feedback").mkdir()
    rows, taken = [], set()
    pool = ThreadPoolExecutor(jobs)
    try:
        results = pool.map(lambda one: mark_submission(one, key, data, timeout), submissions)
        progress = tqdm(results, "Grading", len(submissions), leave=False, disable=None)
        for submission, result in zip(submissions, progress, strict=True):
            stem = re.sub(r"\W+", "-", f"{submission.student} {submission.id}")[:50].strip("-")
            while not stem or stem.casefold() in taken:
                stem += "_"
            taken.add(stem.casefold())
            row = _row(submission, result, key) | {"feedback": f"feedback/{stem}.html"}
            page = render("feedback.html", key=key, result=result, row=row)
            (out / row["feedback"]).write_text(page, "utf-8")
            rows.append(row)
    finally:  # an interruption keeps the marks so far
        pool.shutdown(cancel_futures=True)
        write_csv(pd.DataFrame(rows), out / "gradebook.csv")
    return pd.DataFrame(rows), out


def mark_submission(submission: Submission, key: Key, data: Path, timeout: float) -> Result:
    """Choose among a student's files, and mark the one chosen."""
    unmarked = ["Not marked."] * len(key["tasks"])
    if not submission.candidates:
        return Result("no notebook", unmarked, [submission.missing("notebook")])
    notebooks, unreadable = [], []
    for file in submission.candidates[:MAX_TRIED]:
        try:
            notebooks.append((file, read_notebook(file.read(), file.parts[-1])))
        except DataError as error:
            unreadable.append(str(error))
    if not notebooks:
        return Result("unreadable", unmarked, unreadable[:1], file=str(submission.candidates[0]))

    # The latest wins, but an untouched copy or another notebook never hides the real work.
    file, notebook = max(
        notebooks,
        key=lambda pair: (
            not _is_blank(pair[1], key),
            pair[1].origin.get("assignment") == key["name"],
        ),
    )
    result = mark_notebook(notebook, key, data, timeout)
    result.file = str(file)
    others = [f.parts[-1] for f in submission.files if f != file and ".ipynb" in f.parts[-1]]
    if others:
        result.notes.append(f"Marked {file.parts[-1]} and passed over {', '.join(others[:5])}.")
    return result


def read_notebook(content: bytes, name: str) -> Notebook:
    """Read a notebook's code. Its outputs, kernel and nbgrader metadata play no part."""
    if not content.strip():
        raise DataError(f"{name} is an empty file.")
    try:
        saved = json.loads(content)
        cells = ["".join(c["source"]) for c in saved["cells"] if c["cell_type"] == "code"]
        origin = dict(saved.get("metadata", {}).get("tennis_models", {}))
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError) as error:
        raise DataError(
            f"{name} is not a whole Jupyter notebook: it was cut short, or saved in another format."
        ) from error
    if len(cells) > MAX_CELLS:
        raise DataError(f"{name} has more than the limit of {MAX_CELLS} code cells.")
    return Notebook([cell.encode(errors="replace").decode() for cell in cells], origin)


def mark_notebook(notebook: Notebook, key: Key, data: Path, timeout: float) -> Result:
    """Run one notebook and compare its answers with the key."""
    with Kernel(data, timeout) as kernel:
        cells, tests = _run(notebook, key, kernel)
    faults = list(map(_fault, key["tasks"], tests))
    errors = [
        (code[:1500], f"Code cell {number}: {outcome}")
        for number, code, outcome in cells
        if outcome.error not in ("", "NotYet", "NotImplementedError", "skipped")
    ]
    kinds = {outcome.error for *_, outcome in cells} | {outcome.error for outcome in tests}
    status, notes = "marked", [message for _, message in errors[:3]]
    notes += [f"Task {n}: {o}" for n, o in enumerate(tests, 1) if o.error in STOPPED]
    released_as = notebook.origin.get("assignment", key["name"])
    if released_as != key["name"] and all(faults):
        status, notes = "wrong assignment", [f"This is the notebook for {released_as!r:.60}."]
    elif _is_blank(notebook, key):
        status, notes = "blank", ["No task was attempted."]
    elif errors or kinds & STOPPED:
        status = "timed out" if "timeout" in kinds else "crashed" if "crash" in kinds else "errors"
    if released_as == key["name"] and notebook.origin.get("data", key["data"]) != key["data"]:
        notes.append("This notebook was released with other data, perhaps to another class.")
    signature = SIGNED.search("\n".join(notebook.cells))
    return Result(status, faults, notes, errors[:10], signed=signature[2] if signature else "")


def _run(
    notebook: Notebook, key: Key, kernel: Kernel
) -> tuple[list[tuple[int, str, Outcome]], list[Outcome]]:
    """Return how the student's cells ended, with their numbers, and how each task's tests did.

    A task is tested in place of its self-checks, so a name may be reused later. If it fails, or
    they were changed or deleted, it is tested at the end, so an answer may be mended later too.
    """
    tasks, cells = key["tasks"], []
    tests = [Outcome("untested")] * len(tasks)

    def test(n: int) -> None:
        if tests[n].error not in STOPPED and _fault(tasks[n], tests[n]):
            tests[n] = kernel.run(tasks[n]["test"], is_test=True)

    self_checks = {task["self_checks"].strip(): n for n, task in enumerate(tasks)}
    # The set-up cell goes first, in case the student's copy of it is lost or points elsewhere.
    for number, code in enumerate([key["setup"], *notebook.cells]):
        if code.strip() in self_checks:
            test(self_checks[code.strip()])
        else:
            cells.append((number, code, kernel.run(code)))
    for n in range(len(tasks)):
        test(n)
    return cells, tests


def _is_blank(notebook: Notebook, key: Key) -> bool:
    given = {"", *(cell.strip() for cell in key["released"])}
    unsigned = [cell for cell in notebook.cells if "\n" in cell.strip() or not SIGNED.match(cell)]
    return all(cell.strip() in given for cell in unsigned)


def _fault(task: dict[str, Any], outcome: Outcome) -> str:
    if outcome.error:
        return str(outcome)
    values = {tried: a.get("value") for tried, a in outcome.answers.items() if isinstance(a, dict)}
    wrong = [
        right["hint"]
        for tried, right in task["answers"].items()
        if not agree(values.get(tried), right["value"], right["within"])
    ]
    return " ".join(dict.fromkeys(wrong))


def _row(submission: Submission, result: Result, key: Key) -> dict[str, Any]:
    earned = [0 if f else t["marks"] for t, f in zip(key["tasks"], result.faults, strict=True)]
    lost = [str(number) for number, fault in enumerate(result.faults, 1) if fault]
    summary = [f"Tasks not passed: {', '.join(lost)}."] if lost and any(earned) else []
    reason = " ".join(result.notes + summary) or ("No task passed." if lost else "")
    return {
        "student": submission.student,
        "id": submission.id,
        "marks": sum(earned),
        "out_of": sum(task["marks"] for task in key["tasks"]),
        "status": result.status,
        "reason": reason.encode(errors="replace").decode(),
        "late": "late" if submission.late else "",
        **{f"task_{number}": marks for number, marks in enumerate(earned, 1)},
        "name_in_notebook": result.signed,
        "file": result.file,
    }
