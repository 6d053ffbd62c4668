"""Turn an assignment's one source into a handout, a solution and a marking key.

A source is a MyST notebook in nbgrader's conventions. Each task is a heading such as
``## 1. The log-loss (3 marks)``, cells with ``### BEGIN SOLUTION`` regions, and one cell of
self-checks with a ``### BEGIN HIDDEN TESTS`` region. A first cell tagged ``prepare`` writes the
students' data, from the class's ``tour`` into ``folder``, and appears in no notebook.
"""

import copy
import hashlib
import json
import re
import shutil
import tempfile
from pathlib import Path
from typing import Any

from tennis_models.course.classroom import Classroom, find_book
from tennis_models.course.kernel import Kernel, preload
from tennis_models.course.pages import render
from tennis_models.errors import DataError

TASK = re.compile(r"^## (.+) \((\d+) marks?\)$", re.MULTILINE)
SOLUTION, HIDDEN = "BEGIN SOLUTION", "### BEGIN HIDDEN TESTS"
SIGNATURE = 'student = ""  # Type your name between the quotation marks.'
TIMEOUT = 300  # seconds for a cell of the solution


def list_assignments() -> dict[str, Path]:
    """Return the book's assignments by name, in teaching order."""
    paths = sorted(find_book().glob("assignments/[0-9]*.md"))
    return {assignment_name(path): path for path in paths}


def assignment_name(source: str | Path) -> str:
    """Return the name that a source goes by: ``5-elo.md`` is ``elo``."""
    return re.sub(r"^\d+-|\.(md|ipynb|zip)$", "", Path(source).name.lower())


def find_source(assignment: str) -> Path:
    """Return the source of one of the book's assignments, or the instructor's own file."""
    if assignment.endswith(".md") and Path(assignment).is_file():
        return Path(assignment)
    sources = list_assignments()
    if assignment.lower() not in sources:
        raise DataError(f"There is no assignment {assignment!r}. Choose from {', '.join(sources)}.")
    return sources[assignment.lower()]


def release(source: Path, classroom: Classroom) -> Path:
    """Release an assignment to a class that has been set up, and return the handout's path.

    The solution is run on the class's data, and what it computes becomes the marking key.
    """
    import jupytext
    import nbformat

    name = assignment_name(source)
    if name == "contest":
        raise DataError(f"{source.name} would replace the contest's handout. Rename it.")
    notebook = jupytext.read(source)
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch, name)
        folder.mkdir()
        for cell in [c for c in notebook.cells if "prepare" in c.metadata.get("tags", [])]:
            exec(cell.source, {"tour": classroom.tour(), "folder": folder})
            notebook.cells.remove(cell)
        key = _make_key(source, notebook, folder)
        _add_instructions(notebook, key)
        handout = _student_copy(notebook)
        key["released"] = [cell.source for cell in handout.cells if cell.cell_type == "code"]
        _embed_key(notebook, handout, key)

        home = classroom.private / "assignments" / name
        shutil.rmtree(home, ignore_errors=True)
        shutil.copytree(folder, home / "data")
        shutil.copytree(folder, home / "solution")
        nbformat.write(notebook, home / "solution" / f"{name}.ipynb")
        (home / "key.json").write_text(json.dumps(key), "utf-8")
        nbformat.write(handout, folder / f"{name}.ipynb")
        return classroom.hand_out(folder)


def _make_key(source: Path, notebook: Any, data: Path) -> dict[str, Any]:
    """Run the solution as a submission would be run, and note what each hidden test records."""
    title = re.match(r"# (.+)", notebook.cells[0].source) if notebook.cells else None
    tasks: list[dict[str, Any]] = []
    for cell in notebook.cells:
        if cell.cell_type == "markdown":
            tasks += [
                {"title": t, "marks": int(m), "test": ""} for t, m in TASK.findall(cell.source)
            ]
        elif HIDDEN in cell.source:
            if not tasks or tasks[-1]["test"]:
                raise DataError(f"{source.name}: hidden tests need a '## Title (2 marks)' each.")
            tasks[-1]["test"] = cell.source
    code = [c.source for c in notebook.cells if c.cell_type == "code" and HIDDEN not in c.source]
    if untested := [task["title"] for task in tasks if not task["test"]]:
        raise DataError(f"{source.name}: task {untested[0]!r} has no hidden tests.")
    if not title or not tasks or not code or SOLUTION in code[0]:
        raise DataError(f"{source.name}: there must be a '# Title', a set-up cell and a task.")

    preload(code[0])
    tests = []
    with Kernel(data, TIMEOUT) as kernel:
        for cell in (c.source for c in notebook.cells if c.cell_type == "code"):
            outcome = kernel.run(cell, is_test=HIDDEN in cell)
            if outcome.error:
                raise DataError(f"{source.name}: the solution fails at {cell[:60]!r}. {outcome}")
            if HIDDEN in cell:
                tests.append(outcome)
    for task, outcome in zip(tasks, tests, strict=True):
        if not outcome.answers:
            raise DataError(f"{source.name}: task {task['title']!r} never calls check.mark.")
        task["answers"] = outcome.answers
    handed_out = b"".join(path.read_bytes() for path in sorted(data.rglob("*")) if path.is_file())
    return {
        "name": assignment_name(source),
        "title": title[1],
        "data": hashlib.sha256(handed_out).hexdigest()[:12],
        "setup": code[0],
        "tasks": tasks,
    }


def _add_instructions(notebook: Any, key: dict[str, Any]) -> None:
    """Add what every assignment starts with, and give each cell its role in nbgrader."""
    from nbformat.v4 import new_code_cell, new_markdown_cell

    total = sum(task["marks"] for task in key["tasks"])
    instructions = render("instructions.md", name=key["name"], total=total)
    notebook.cells[1:1] = [new_markdown_cell(instructions), new_code_cell(SIGNATURE)]
    notebook.metadata = {
        "kernelspec": {"name": "python3", "display_name": "Python 3", "language": "python"},
        "tennis_models": {"assignment": key["name"], "data": key["data"]},
    }
    marks = (task["marks"] for task in key["tasks"])
    for number, cell in enumerate(notebook.cells):
        cell.id, cell.metadata = f"cell-{number}", {}
        role: dict[str, Any] = {"grade": False, "solution": False, "locked": False}
        if HIDDEN in cell.source:
            role.update(grade=True, locked=True, points=next(marks))
        elif SOLUTION in cell.source:
            role.update(solution=True)
            if cell.cell_type == "markdown":  # a question for discussion
                role.update(grade=True, points=0)
        else:
            continue
        cell.metadata = {"nbgrader": {**role, "grade_id": cell.id, "schema_version": 3}}


def _student_copy(notebook: Any) -> Any:
    from nbgrader import preprocessors as steps

    handout = copy.deepcopy(notebook)
    for step in (
        steps.LockCells,
        steps.ClearSolutions,
        steps.ClearHiddenTests,
        steps.ComputeChecksums,
        steps.CheckCellMetadata,
    ):
        try:
            handout, _ = step().preprocess(handout, {})
        except RuntimeError as error:
            raise DataError(f"nbgrader cannot make the student's copy: {error}.") from error
    return handout


def _embed_key(notebook: Any, handout: Any, key: dict[str, Any]) -> None:
    """Write the right values into the hidden tests, which makes a complete nbgrader source."""
    tests = [n for n, cell in enumerate(notebook.cells) if HIDDEN in cell.source]
    for n, task in zip(tests, key["tasks"], strict=True):
        cell, task["self_checks"] = notebook.cells[n], handout.cells[n].source
        values = json.dumps({tried: right["value"] for tried, right in task["answers"].items()})
        cell.source = cell.source.replace(HIDDEN, f"{HIDDEN}\ncheck.use_key({values!r})", 1)
