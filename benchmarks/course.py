"""Time every ``course`` command as a user runs it, beside nbgrader's commands for the same job.

    python benchmarks/course.py [--assignment elo] [--small 3] [--large 16] [--book DIR]

Times are elapsed. Both graders get the same finished notebooks, and must give them full marks.
nbgrader marks one at a time, so ``--jobs 1`` is like for like. Its ``generate_assignment`` does not
run the solution, as ``release`` does, so ``validate`` is timed with it.
"""

import argparse
import json
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import pandas as pd
from nbgrader.api import Gradebook

COURSE = "tennis-models course"


def timed(command: str, folder: Path, *more: Path) -> float:
    program, *arguments = command.split()
    line = [Path(sys.executable).with_name(program), *arguments, *more]
    start = time.perf_counter()
    subprocess.run(line, cwd=folder, check=True, capture_output=True)
    return time.perf_counter() - start


def report(command: str, size: str, ours: float, theirs: float = 0) -> None:
    peer = f"{theirs:.1f} | {theirs / ours:.1f}" if theirs else " | "
    print(f"| `{command}` | {size} | {ours:.1f} | {peer} |", flush=True)


def time_release(name: str, folder: Path) -> None:
    report("release contest", "a new class", timed(f"{COURSE} release contest", folder))
    ours = timed(f"{COURSE} release {name}", folder)
    shutil.copytree(folder / f"class/private/assignments/{name}/solution", folder / "source" / name)
    theirs = timed(f"nbgrader generate_assignment {name}", folder)
    theirs += timed(f"nbgrader validate source/{name}/{name}.ipynb", folder)
    report(f"release {name}", "the same class", ours, theirs)


def time_grading(name: str, students: int, folder: Path) -> None:
    work = shutil.copytree(folder / "release" / name, folder / "work", dirs_exist_ok=True)
    notebook, solution = (
        json.loads((home / f"{name}.ipynb").read_bytes())
        for home in (work, folder / "source" / name)
    )
    for cell, solved in zip(notebook["cells"], solution["cells"], strict=True):
        if cell["metadata"].get("nbgrader", {}).get("solution"):
            cell["source"] = solved["source"]
    (work / f"{name}.ipynb").write_text(json.dumps(notebook))
    for old in ("submitted", "autograded", "class/results"):
        shutil.rmtree(folder / old, ignore_errors=True)
    for student in range(students):
        shutil.copytree(work, folder / f"submitted/s{student}/{name}")

    theirs = timed(f"nbgrader autograde {name}", folder)
    for options in (" --jobs 1", ""):
        ours = timed(f"{COURSE} grade {name} submitted{options}", folder)
        report(f"grade {name}{options}", f"{students} notebooks", ours, theirs)
    with Gradebook(f"sqlite:///{folder / 'gradebook.db'}") as book:
        marks = [submission.score for submission in book.assignment_submissions(name)]
    for gradebook in folder.glob("class/results/*/gradebook.csv"):
        marks += pd.read_csv(gradebook)["marks"].tolist()
    assert marks == [20] * 3 * students, marks


def time_leaderboard(entries: int, folder: Path) -> None:
    entry = pd.read_csv(folder / "class/private/contest.csv").rename(columns={"elo": "p1_win"})
    (folder / f"{entries}").mkdir()
    for student in range(entries):
        entry[["match_id", "p1_win"]].to_csv(folder / f"{entries}/s{student}.csv", index=False)
    report("leaderboard", f"{entries} entries", timed(f"{COURSE} leaderboard {entries}", folder))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--assignment", default="elo")
    parser.add_argument("--small", type=int, default=3, help="notebooks")
    parser.add_argument("--large", type=int, default=16, help="notebooks")
    parser.add_argument("--book", type=Path, default=Path(), help="where `make book` was run")
    options = parser.parse_args()
    print("| Command | Input | Seconds | nbgrader | Times as fast |\n|---|---|--:|--:|--:|")
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        time_release(options.assignment, folder)
        for students in (options.small, options.large):
            time_grading(options.assignment, students, folder)
        for entries in (10, 300):
            time_leaderboard(entries, folder)
        if (options.book / "_build/jupyter_execute").exists():
            report("slides", "every part", timed(f"{COURSE} slides --out", options.book, folder))
        else:
            print("\n`slides` was not timed: run `make book` first, or give --book.")


if __name__ == "__main__":
    main()
