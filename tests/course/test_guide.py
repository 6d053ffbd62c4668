"""The guide and the slides are made from the chapters, and must agree with them."""

import base64
import io
import json
import re
from pathlib import Path

import matplotlib.pyplot as plt
import pytest

from tennis_models.course.chapters import read_chapter, read_parts
from tennis_models.course.release import list_assignments
from tennis_models.course.slides import inline, write_slides
from tennis_models.errors import DataError

ROOT = Path(__file__).parents[2]
CAPTION = "As in {ref}`ch-one` {cite:p}`pair,blog`."
CHAPTER = r"""(ch-one)=
# Holding serve

Who holds {eval}`f"{p:.0%}"` of games? Why is $s^2$ <b>bold</b>?

```{admonition} In this chapter
**You will learn to** count
and judge.

**Before you start:** fractions.

**Time:** about an hour, and 45 for the exercises.
```

```{code-cell} ipython3
:tags: [remove-input]

quiz(question("What is " "love?", right=("Zero", "An egg."), wrong=[("15", "A point.")]))
```
"""


@pytest.fixture
def small_book(tmp_path):
    toc = "parts:\n- {caption: The serve, numbered: 1, chapters: [file: one]}\n- {caption: More}"
    (tmp_path / "_toc.yml").write_text(toc)
    (tmp_path / "one.md").write_text(CHAPTER)
    (tmp_path / "book").mkdir()
    (tmp_path / "book/references.bib").write_text(
        "@misc{pair, author={Ann Lee and Bo Park}, year=2031} @misc{blog, title={A {B}log}}"
    )
    png = io.BytesIO()
    plt.imsave(png, [[0, 1], [1, 0]])

    def figure(caption):
        options = {"figure": {"caption": caption}, "image": {"alt": 'A "chequered" square.'}}
        output = {"data": {"image/png": base64.b64encode(png.getvalue()).decode()}}
        return {"cell_type": "code", "metadata": {"mystnb": options}, "outputs": [output]}

    def prose(source):
        return {"cell_type": "markdown", "metadata": {}, "source": source}

    said = {"cell_type": "code", "metadata": {}, "outputs": [{"text": ["Data: the SIMULATED"]}]}
    cells = [said, prose("## Deuce"), figure(CAPTION), prose("## Recap")]
    (tmp_path / "one.ipynb").write_text(json.dumps({"cells": [*cells, figure("A solution.")]}))
    return tmp_path


def test_a_chapter_is_read(small_book):
    chapter = read_chapter(small_book, "one")
    assert (chapter.title, chapter.objectives) == ("Holding serve", "count and judge.")
    assert (chapter.reading_minutes, chapter.exercise_minutes) == (60, 45)
    assert [(q.text, q.right[0]) for q in chapter.questions] == [("What is love?", "Zero")]


@pytest.mark.browser
def test_a_deck_works_offline_by_keyboard(small_book, page):
    (deck,) = write_slides(small_book, small_book, small_book / "out")
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    page.goto(deck.as_uri())
    slides = page.locator("section")
    assert slides.count() == 4  # the part, the chapter, one figure and one question
    assert "<b>bold</b>" in slides.nth(1).inner_text()
    assert "Who holds" not in slides.nth(1).inner_text()
    assert re.search(r"Deuce\s+As in Holding serve.*Simulated", slides.nth(2).inner_text(), re.S)
    assert "serve (Lee and Park 2031; A Blog)." in slides.nth(2).inner_text()
    assert page.evaluate("[...document.images].map(image => image.naturalWidth > 0)") == [True] * 2
    for _ in range(3):
        page.keyboard.press("ArrowRight")
    assert slides.nth(3).bounding_box()["y"] == 0
    assert not page.get_by_text("An egg.").is_visible()
    page.keyboard.press("a")
    letter = "AB"[slides.nth(3).locator("li").all_inner_texts().index("Zero")]
    assert f"{letter}. An egg." in slides.nth(3).inner_text()
    assert [url for url in requests if not url.startswith("data:")] == [deck.as_uri()]


def test_a_deck_without_answers(small_book):
    (deck,) = write_slides(small_book, small_book, small_book / "out", answers=False)
    assert "Zero" in deck.read_text("utf-8")
    assert "An egg." not in deck.read_text("utf-8")


def test_slides_need_a_built_book(small_book):
    with pytest.raises(DataError, match="make book"):
        write_slides(small_book, small_book / "absent", small_book / "out")


@pytest.fixture(scope="module")
def chapters():
    return {chapter.label: chapter for part in read_parts(ROOT).values() for chapter in part}


def test_every_question_is_found_and_all_its_maths_can_be_drawn(chapters):
    for chapter in chapters.values():
        source = (ROOT / f"{chapter.page}.md").read_text("utf-8")
        assert len(chapter.questions) == len(re.findall(r"\bquestion\(", source))
        assert 20 <= chapter.reading_minutes <= 120
        for item in chapter.questions:
            words = " ".join([item.text, *item.right, *(answer for answer, _ in item.wrong)])
            assert inline(words, {}).count("<code>") == words.count("`") / 2, words


@pytest.mark.parametrize("plan", ["Twelve weeks", "Six weeks"])
def test_plans_teach_prerequisites_first(chapters, plan):
    page = (ROOT / "book/appendix/instructors-plans.md").read_text("utf-8")
    titles = {chapter.title: label for label, chapter in chapters.items()}
    taught = []
    for week in re.findall(r"^\| \d+ \|.*", page.split(f"## {plan}")[1].split("##")[0], re.M):
        for label in re.findall(r"`(ch-[\w-]+)`", week):
            assert set(re.findall(r"`(ch-[\w-]+)`", chapters[label].before)) <= set(taught), label
            taught.append(label)
        for name in re.findall(r" `([\w-]+)`", week):
            reading = re.search(
                r"Read first:\*\*(.*)\*\*Time", list_assignments()[name].read_text()
            )
            assert {titles[title] for title in re.findall(r"\*(.+?)\*", reading[1])} <= set(taught)
    assert taught == list(chapters) if plan == "Twelve weeks" else len(taught) > 6
