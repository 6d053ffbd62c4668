"""Sphinx extension: write the API reference in place of the line ``% API reference``.

A name is public if a subpackage exports it in ``__all__``, or if a page of the book imports it.
"""

import importlib
import inspect
import pkgutil
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from sphinx.application import Sphinx

import tennis_models

MARKER = "% API reference"
IMPORT = re.compile(r"^from (tennis_models[\w.]*) import (\([^)]*\)|.*)", re.MULTILINE)
FUNCTION_ENTRY = ".. autofunction:: {}"
CLASS_ENTRY = """.. autoclass:: {}
   :members:
   :inherited-members: BaseEstimator, ClassifierMixin, TransformerMixin, tuple, object"""


def public_names(pages: list[str]) -> Iterator[str]:
    """Yield dotted names, the exported ones first."""
    for package in pkgutil.iter_modules(tennis_models.__path__, "tennis_models."):
        for name in getattr(importlib.import_module(package.name), "__all__", []):
            yield f"{package.name}.{name}"
    for module, names in IMPORT.findall("\n".join(pages)):
        for name in re.findall(r"\w+", re.sub(r" as \w+|#.*", "", names)):
            yield f"{module}.{name}"


def functions_and_classes(name: str) -> dict[str, Any]:
    """Return the thing of that name or, if it is a module, the public things that it defines."""
    thing = pkgutil.resolve_name(name)
    if not inspect.ismodule(thing):
        return {name: thing} if callable(thing) else {}
    return {
        f"{name}.{key}": value
        for key, value in vars(thing).items()
        if callable(value) and not key.startswith("_") and value.__module__ == name
    }


def reference(pages: list[str]) -> str:
    """Return a section for each subpackage, which lists each function and class once."""
    names: dict[int, tuple[str, str]] = {}
    for public in public_names(pages):
        for name, thing in functions_and_classes(public).items():
            entry = CLASS_ENTRY if inspect.isclass(thing) else FUNCTION_ENTRY
            names.setdefault(id(thing), (name, entry.format(name)))
    sections: dict[str, list[str]] = {}
    for name, entry in sorted(names.values()):
        sections.setdefault(name.split(".")[1], []).append(entry)
    return "\n".join(
        f"## {package}\n\n````{{eval-rst}}\n.. automodule:: tennis_models.{package}\n\n"
        + "\n\n".join(entries)
        + "\n````\n"
        for package, entries in sections.items()
    )


def fill_in(app: Sphinx, docname: str, source: list[str]) -> None:
    if MARKER in source[0]:
        pages = [Path(app.env.doc2path(name)).read_text("utf-8") for name in app.env.found_docs]
        source[0] = source[0].replace(MARKER, reference(pages))


def skip_generated(app: Sphinx, what: str, name: str, thing: Any, *rest: Any) -> bool | None:
    """Leave out the members that scikit-learn, named tuples and default values add to a class."""
    is_field = (thing.__doc__ or "").startswith("Alias for field")
    return True if is_field or re.fullmatch(r"set_\w+_request|classes_|learns_from", name) else None


def setup(app: Sphinx) -> dict[str, bool]:
    app.connect("source-read", fill_in)
    app.connect("autodoc-skip-member", skip_generated)
    return {"parallel_read_safe": True}
