"""What the build promises, tried on a one-chapter book with the real configuration."""

import os
import shutil
import subprocess
import sys

import nbformat
import pytest
from book.harness import CHAPTERS, ROOT, execute, source, stem

pytestmark = pytest.mark.slow

CHAPTER = """---
jupytext: {text_representation: {extension: .md, format_name: myst}}
kernelspec: {display_name: Python 3, language: python, name: python3}
---
# A chapter

```{code-cell} ipython3
import os, pathlib
word = pathlib.Path(os.environ["TENNIS_MODELS_DATA"]).read_text()
```

The data says {eval}`f"{word}"`.

```{exercise}
:label: ex-one
Multiply.
```

```{solution-start} ex-one
:class: dropdown
```
Secretprose.
```{code-cell} ipython3
print("secretcode", 1234 * 4321)
```
```{solution-end}
```
Afterwards.
"""


@pytest.fixture
def book(tmp_path):
    shutil.copy(ROOT / "_config.yml", tmp_path)
    shutil.copy(ROOT / "Makefile", tmp_path)
    for folder in ("_ext", "_static"):
        shutil.copytree(ROOT / "book" / folder, tmp_path / "book" / folder)
    (tmp_path / "book/references.bib").touch()
    (tmp_path / "book/one.md").write_text(CHAPTER)
    (tmp_path / "_toc.yml").write_text("format: jb-book\nroot: book/one\n")
    (tmp_path / "word.txt").write_text("apples")
    (tmp_path / ".venv").symlink_to(sys.prefix)
    return tmp_path


def build(book, command=("make", "--assume-old=install", "book"), **variables):
    ours = ("GITHUB_", "SOLUTIONS", "JUPYTERHUB_", "MAKE")
    environment = {k: v for k, v in os.environ.items() if not k.startswith(ours)}
    environment |= {"TENNIS_MODELS_DATA": "word.txt"} | variables
    return subprocess.run(command, cwd=book, env=environment, capture_output=True, text=True)


def built_page(book):
    return (book / "_build/html/book/one.html").read_text("utf-8")


def test_a_plain_rebuild_is_never_stale_and_the_download_runs(book):
    plain = [book / ".venv/bin/jupyter-book", "build", "."]
    assert build(book, plain).returncode == 0
    assert "apples" in built_page(book)
    assert "5332114" in built_page(book)
    assert "github.com" not in built_page(book)
    assert "mybinder" not in built_page(book)
    assert "fictional" not in built_page(book)

    (book / "word.txt").write_text("pears")
    build(book, plain)
    assert "pears" in built_page(book)
    assert 'href="../_sources/book/one.ipynb"' in built_page(book)
    notebook = nbformat.read(book / "_build/html/_sources/book/one.ipynb", 4)
    code = [cell for cell in notebook.cells if cell.cell_type == "code"]
    code[-1].outputs = []
    execute(notebook, book / "_build", book / "word.txt")
    assert code[-1].outputs[0].text == "secretcode 5332114\n"


def test_every_page_of_the_sample_edition_says_that_it_is_simulated(book):
    (book / "book/one.md").write_text("# A page with no code\n")
    assert build(book, TENNIS_MODELS_DATA="").returncode == 0
    assert "players and results are fictional" in built_page(book)


@pytest.mark.parametrize(
    ("fault", "message"),
    [("```{code-cell} ipython3\n1 / 0\n```", "ZeroDivisionError"), ("{ref}`nowhere`", "nowhere")],
    ids=["failing cell", "Sphinx warning"],
)
def test_a_fault_fails_the_build_and_leaves_no_old_page(book, fault, message):
    (book / "_build/html").mkdir(parents=True)
    (book / "_build/html/old.html").write_text("last week's book")
    (book / "book/one.md").write_text(f"{CHAPTER}\n{fault}\n")
    result = build(book)
    assert result.returncode != 0
    assert message in result.stdout + result.stderr
    assert not (book / "_build/html/old.html").exists()


def test_a_class_edition_has_launch_buttons_and_no_trace_of_a_solution(book):
    result = build(
        book,
        SOLUTIONS="no",
        GITHUB_REPOSITORY="owner/name",
        GITHUB_REF_NAME="spring",
        JUPYTERHUB_URL="https://hub.example.org",
    )
    assert result.returncode == 0, result.stderr
    page = built_page(book)
    assert "Multiply." in page
    assert "Afterwards." in page
    assert "https://mybinder.org/v2/gh/owner/name/spring?urlpath=lab/tree/book/one.md" in page
    assert "https://hub.example.org/hub/user-redirect/git-pull" in page
    files = [path for path in (book / "_build/html").rglob("*") if path.is_file()]
    assert {"one.md", "one.ipynb", "searchindex.js"} <= {path.name for path in files}
    for path in files:
        for secret in (b"secretpros", b"secretcod", b"5332114"):
            assert secret not in path.read_bytes().lower(), path


@pytest.mark.parametrize("page", CHAPTERS, ids=stem)
def test_each_chapter_loses_its_solutions_and_nothing_else(page, monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "book/_ext")
    from edition import SOLUTION

    text = source(page)
    stripped = SOLUTION.sub("", text)
    assert "{solution" not in stripped
    assert stripped.count("{exercise") == text.count("{exercise")
    assert stripped.split("## Exercises")[0] == text.split("## Exercises")[0]
    assert stripped.count("```") % 2 == 0
