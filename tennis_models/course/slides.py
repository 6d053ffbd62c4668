"""A deck for each part of the book, from the executed chapters' openings, figures and quizzes.

A deck is one HTML file that needs no network: figures are embedded, and maths is drawn as images.
"""

import base64
import io
import json
import random
import re
from functools import cache
from html import escape
from pathlib import Path

from markdown_it import MarkdownIt
from markupsafe import Markup
from mdit_py_plugins.dollarmath import dollarmath_plugin
from mdit_py_plugins.myst_role import myst_role_plugin
from PIL import Image
from pybtex.database import parse_file

from tennis_models.course.chapters import Chapter, read_parts
from tennis_models.course.pages import render
from tennis_models.errors import DataError
from tennis_models.notebook import Question

POINTS = 20  # the size at which maths is drawn; the page scales it to the text
# What Matplotlib's small TeX lacks, and its nearest equivalent.
TEX = {r"\\[td]frac": r"\\frac", r"\\(le|ge)\b": r"\\\1q", r"\\frac(\d)(\d)": r"\\frac{\1}{\2}"}


def deck_name(part: str) -> str:
    """Return the file name of a part's deck."""
    return re.sub(r"\W+", "-", part.lower()) + ".html"


def write_slides(root: Path, executed: Path, out: Path, answers: bool = True) -> list[Path]:
    """Write the decks into ``out``, from a book's sources and its executed notebooks."""
    parts = read_parts(root)
    titles = {chapter.label: chapter.title for chapters in parts.values() for chapter in chapters}
    titles |= _sources(root / "book" / "references.bib")
    decks = {}
    for part, chapters in parts.items():
        notebooks = [_cells(executed / f"{chapter.page}.ipynb") for chapter in chapters]
        decks[out / deck_name(part)] = render(
            "slides.html",
            part=part,
            with_answers=answers,
            chapters=list(map(_chapter, chapters, notebooks)),
            inline=lambda text: inline(text, titles),
        )
    out.mkdir(parents=True, exist_ok=True)
    for path, deck in decks.items():
        path.write_text(deck, "utf-8")
    return list(decks)


def inline(text: str, titles: dict[str, str]) -> Markup:
    """Turn a line of MyST into HTML. ``titles`` gives the words for chapters and sources."""
    return Markup(_markdown().renderInline(text, {"titles": titles}))


def _sources(path: Path) -> dict[str, str]:
    """Name each work in a bibliography by its authors and year, or failing those by its title."""
    names = {}
    for key, work in parse_file(path, encoding="utf-8").entries.items():
        authors = [" ".join(person.last_names) for person in work.persons.get("author", [])]
        name = f"{authors[0]} et al." if len(authors) > 2 else " and ".join(authors)
        words = f"{name or work.fields['title']} {work.fields.get('year', '')}"
        names[key] = re.sub("[{}]", "", words).strip()
    return names


@cache
def _markdown() -> MarkdownIt:
    markdown = MarkdownIt("commonmark", {"html": False})
    markdown.use(myst_role_plugin).use(dollarmath_plugin, allow_space=False)
    rules = {
        "math_inline": lambda _, tokens, i, *rest: _maths(tokens[i].content),
        "myst_role": lambda _, tokens, i, options, env: escape(
            _role(tokens[i].meta["name"], tokens[i].content, env["titles"])
        ),
        "link_open": lambda *_: "",  # a deck stands apart from the book
        "link_close": lambda *_: "",
    }
    for name, rule in rules.items():
        markdown.add_render_rule(name, rule)
    return markdown


def _role(role: str, target: str, titles: dict[str, str]) -> str:
    """Return plain words for a link or a citation."""
    if role == "term" or "<" in target:
        return target.partition("<")[0].strip()
    if role.startswith("cite"):
        cited = "; ".join(titles[key.strip()] for key in target.split(","))
        return f"({cited})" if role == "cite:p" else cited
    elsewhere = {"numref": "another figure", "eq": "the chapter's equation"}
    return titles.get(target) or elsewhere.get(role, "the book")


@cache
def _maths(tex: str) -> str:
    from matplotlib import rc_context
    from matplotlib.font_manager import FontProperties
    from matplotlib.mathtext import math_to_image

    simple, drawing = tex, io.BytesIO()
    for pattern, replacement in TEX.items():
        simple = re.sub(pattern, replacement, simple)
    try:
        with rc_context({"savefig.transparent": True, "figure.constrained_layout.use": False}):
            depth = math_to_image(f"${simple}$", drawing, FontProperties(size=POINTS), format="svg")
    except ValueError:  # beyond Matplotlib: its source is still readable
        return f"<code>{escape(tex)}</code>"
    height = float(re.findall(rb'height="([\d.]+)pt"', drawing.getvalue())[0])
    return (
        f'<img class="maths" alt="{escape(tex)}" '
        f'style="height: {height / POINTS:.3f}em; vertical-align: {-depth / POINTS:.3f}em" '
        f'src="data:image/svg+xml;base64,{base64.b64encode(drawing.getvalue()).decode()}">'
    )


def _cells(path: Path) -> list[dict]:
    if not path.exists():
        raise DataError(f"{path} is missing. Slides come from the built book: run `make book`.")
    return json.loads(path.read_text("utf-8"))["cells"]


def _chapter(chapter: Chapter, cells: list[dict]) -> dict[str, object]:
    """Gather the figures that come before the recap, each under its section's heading."""
    figures, heading, data = [], chapter.title, ""
    for cell in cells:
        if cell["cell_type"] == "markdown":
            headings = re.findall(r"^## (.+)", "".join(cell["source"]), re.M)
            if "Recap" in headings:
                break
            heading = headings[-1] if headings else heading
        described = cell["metadata"].get("mystnb", {})
        for output in cell.get("outputs", []):
            if "SIMULATED" in "".join(output.get("text", "")):  # as the page announces its data
                data = "Simulated data: all players are fictional"
            if "image/png" in output.get("data", {}) and "figure" in described:
                png = "".join(output["data"]["image/png"]).strip()
                width, height = Image.open(io.BytesIO(base64.b64decode(png))).size
                figure = {
                    "heading": heading,
                    "png": png,
                    "shape": "tall" if width < 1.5 * height else "wide",
                    "caption": " ".join(described["figure"]["caption"].split()),
                    "alt": described["image"]["alt"],
                }
                figures.append(figure)
    # A number in the opening is computed by the page, so its sentence is left out.
    sentences = re.split(r"(?<=[.?!]) (?=[A-Z])", chapter.opening)
    opening = " ".join(sentence for sentence in sentences if "{eval}" not in sentence)
    quiz = [(item, _shuffled(item)) for item in chapter.questions]
    return {"about": chapter, "opening": opening, "data": data, "figures": figures, "quiz": quiz}


def _shuffled(item: Question) -> list[tuple[str, str]]:
    answers = [item.right, *item.wrong]
    return random.Random(item.text).sample(answers, len(answers))
