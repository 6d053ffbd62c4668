"""``course``: release and grade assignments, run the contest, and make slides."""

import os
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

if TYPE_CHECKING:
    from tennis_models.course.classroom import Classroom

app = typer.Typer(
    help="Assignments, grading, a class contest and slides.",
    no_args_is_help=True,
    rich_markup_mode=None,
)

Folder = Annotated[Path, typer.Option("--class", help="The class's folder.")]
Export = Annotated[
    Path, typer.Argument(help="The folder or zip file that your learning platform exports.")
]
CLASS = Path("class")
CONTEST = "contest"


@app.command("list")
def list_() -> None:
    """List the assignments."""
    from tennis_models.course.release import list_assignments

    for name, source in list_assignments().items():
        lines = source.read_text("utf-8").splitlines()
        print(f"{name:14}{next(line[2:] for line in lines if line.startswith('# '))}")
    print(f"{CONTEST:14}The forecasting contest")


@app.command()
def release(
    assignments: Annotated[
        list[str], typer.Argument(help="Names from `list`, all, or a source file of your own.")
    ],
    folder: Folder = CLASS,
    seed: Annotated[
        str | None,
        typer.Option(help="A new class's secret: any phrase. [default: a random one]"),
    ] = None,
) -> None:
    """Make handouts, with data from the class's own simulated tour."""
    from tennis_models.course import release as kit
    from tennis_models.course.classroom import require_toolchain
    from tennis_models.course.contest import release_contest

    if "all" in assignments:
        assignments = [*kit.list_assignments(), CONTEST, *(a for a in assignments if a != "all")]
    sources = [None if name.lower() == CONTEST else kit.find_source(name) for name in assignments]
    if any(sources):
        require_toolchain()
    classroom = _classroom(folder)
    classroom.set_up(seed)
    print(
        "Data: this class's own simulated tour (all players and results are fictional)", flush=True
    )
    for source in sources:
        handout = kit.release(source, classroom) if source else release_contest(classroom)
        print(f"Give students {handout}", flush=True)
    print(f"Keep {classroom.private} secret and backed up: it holds the seed and the solutions.")


@app.command()
def grade(
    assignment: Annotated[str, typer.Argument(help="The name that it was released under.")],
    submissions: Export,
    folder: Folder = CLASS,
    timeout: Annotated[float, typer.Option(min=1, help="Seconds allowed for each cell.")] = 60,
    jobs: Annotated[
        int | None, typer.Option(min=1, help="Notebooks at once. [default: cores, up to 4]")
    ] = None,
) -> None:
    """Mark notebooks into a gradebook, with feedback for each student.

    This RUNS THE STUDENTS' CODE with your rights and no sandbox. Use a virtual machine or a
    container that holds nothing else.
    """
    from tennis_models.course import grade as grader
    from tennis_models.course.classroom import require_toolchain
    from tennis_models.course.release import assignment_name

    if assignment.lower() == CONTEST:
        raise typer.BadParameter("the contest is scored by `tennis-models course leaderboard`.")
    require_toolchain()
    print("Grading runs the students' code with your rights. It is not a sandbox.", flush=True)
    jobs = jobs or min(4, os.cpu_count() or 1)
    name, export = assignment_name(assignment), submissions.expanduser()
    book, out = grader.grade(name, export, _classroom(folder), timeout, jobs)
    statuses = ", ".join(f"{n} {status}" for status, n in book["status"].value_counts().items())
    print(f"Submissions: {len(book)} ({statuses}).")
    print(f"Median mark: {book['marks'].median():g} out of {book['out_of'].iloc[0]}.")
    print(f"Wrote {out / 'gradebook.csv'}, and a page for each student in {out / 'feedback'}")


@app.command()
def leaderboard(entries: Export, folder: Folder = CLASS) -> None:
    """Score the contest's entries by log-loss. No student's code is run."""
    from tennis_models.course.contest import score_contest

    board, out = score_contest(entries.expanduser(), _classroom(folder))
    print("Data: this class's own simulated league. Brackets are 95% intervals.")
    print(f"{'Place':>5}  {'Entrant':34}{'Log-loss':27}Behind the best possible")
    for row in board.fillna({"place": 0}).to_dict("records"):
        scores = [
            f"{row[name]:.4f} ({row[f'{name}_low']:.4f} to {row[f'{name}_high']:.4f})"
            for name in ("log_loss", "behind_best")
        ]
        shown = "Not scored." if row["kind"] == "not scored" else "  ".join(scores)
        print(f"{row['place'] or '':>5}  {row['entrant'][:32]:34}{shown}  {row['note']}".rstrip())
    print(f"Wrote {out / 'leaderboard.html'} and {out / 'leaderboard.csv'}")


@app.command()
def slides(
    out: Annotated[Path, typer.Option(help="Where to put the decks.")] = Path("_build/slides"),
) -> None:
    """Write a deck for each part, from the figures of the book as it was last built."""
    from tennis_models.course.classroom import find_book, require_toolchain

    require_toolchain()
    from tennis_models.course.slides import write_slides

    root = find_book().parent
    for deck in write_slides(root, root / "_build" / "jupyter_execute", out.expanduser()):
        print(f"Wrote {deck}")


def _classroom(folder: Path) -> "Classroom":
    from tennis_models.course.classroom import Classroom

    return Classroom(folder.expanduser())
