"""Sphinx extension: the parts of the instructor guide that are made from the chapters.

A page asks for one with a comment, such as ``<!-- course: chapters -->``.
"""

import os
import re
from pathlib import Path

from edition import wants_solutions
from sphinx.application import Sphinx

from tennis_models.course.chapters import Chapter, read_parts
from tennis_models.course.slides import deck_name, write_slides

GUIDE = "book/appendix/instructors"
Parts = dict[str, list[Chapter]]


def chapter_tables(parts: Parts, docname: str) -> str:
    lines = []
    for part, chapters in parts.items():
        reading = sum(chapter.reading_minutes for chapter in chapters) / 60
        exercises = sum(chapter.exercise_minutes for chapter in chapters) / 60
        lines.append(
            f"### {part}\n\nAbout {reading:.1f} hours to read, and {exercises:.1f} for exercises."
        )
        for chapter in chapters:
            lines.append(
                f"{{ref}}`{chapter.label}`\n"
                f": **You will learn to** {chapter.objectives}\n"
                f": **Before you start:** {chapter.before}\n"
                f": **Time:** {chapter.reading_minutes:.0f} minutes to read, and "
                f"{chapter.exercise_minutes:.0f} for the exercises."
            )
    return "\n\n".join(lines)


def quiz_answers(parts: Parts, docname: str) -> str:
    if not wants_solutions():
        return "This edition was built without solutions. The default build lists the answers here."
    lines = []
    for part, chapters in parts.items():
        lines.append(f"## {part}")
        for chapter in chapters:
            lines.append(f"### {chapter.title}")
            for number, item in enumerate(chapter.questions, 1):
                answer, why = item.right
                lines.append(f"{number}. {item.text}\\\n   **Answer:** {answer.rstrip('.')}. {why}")
    return "\n\n".join(lines)


def slide_links(parts: Parts, docname: str) -> str:
    # Plain HTML, since Sphinx would look for the decks before they are written.
    folder = Path(os.path.relpath("slides", Path(docname).parent)).as_posix()
    return "\n".join(f'- <a href="{folder}/{deck_name(part)}">{part}</a>' for part in parts)


def fill_in(app: Sphinx, docname: str, source: list[str]) -> None:
    makers = {"chapters": chapter_tables, "answers": quiz_answers, "slides": slide_links}
    source[0] = re.sub(
        r"<!-- course: (\w+) -->",
        lambda marker: makers[marker[1]](read_parts(Path(app.srcdir)), docname),
        source[0],
    )


def publish_slides(app: Sphinx, error: Exception | None) -> None:
    if not error and GUIDE in app.env.found_docs:
        site = Path(app.outdir)
        executed = site.parent / "jupyter_execute"
        write_slides(Path(app.srcdir), executed, site / "slides", answers=wants_solutions())


def setup(app: Sphinx) -> dict[str, bool]:
    app.connect("source-read", fill_in)
    app.connect("build-finished", publish_slides)
    return {"parallel_read_safe": True}
