"""Sphinx extension: which edition is built, and what its readers can launch and download.

``TENNIS_MODELS_DATA`` names the data, ``SOLUTIONS=no`` leaves out the worked solutions, and
``GITHUB_REPOSITORY`` (``owner/name``) turns on the Binder and repository buttons.
"""

import os
import re
import shutil
from pathlib import Path
from typing import Any

from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.environment import BuildEnvironment
from sphinx.errors import ConfigError

from tennis_models.data import is_sample

SIMULATED = "These chapters ran on <b>simulated</b> data. Their players and results are fictional."
SOLUTION = re.compile(
    r"^(?P<fence>`{3,}|:{3,})\{solution\}.*?^(?P=fence)[ \t]*$\n?"
    r"|^(?:`{3,}|:{3,})\{solution-start\}.*?\{solution-end\}\s*(?:`{3,}|:{3,})\n?",
    re.MULTILINE | re.DOTALL,
)


def wants_solutions() -> bool:
    choice = os.environ.get("SOLUTIONS") or "yes"
    if choice.lower() not in ("yes", "no"):
        raise ConfigError(f"SOLUTIONS must be yes or no, not {choice!r}")
    return choice.lower() == "yes"


def configure(app: Sphinx, config: Config) -> None:
    # Chapters run in a temporary folder, where a relative path would lead nowhere.
    if data := os.environ.get("TENNIS_MODELS_DATA"):
        os.environ["TENNIS_MODELS_DATA"] = str(Path(data).expanduser().resolve())
    if not data or is_sample():
        config.html_theme_options["announcement"] = SIMULATED
    if repository := os.environ.get("GITHUB_REPOSITORY"):
        server = os.environ.get("GITHUB_SERVER_URL", "https://github.com")
        config.html_theme_options.update(
            repository_url=f"{server}/{repository}",
            repository_branch=os.environ.get("GITHUB_REF_NAME", "HEAD"),
            use_repository_button=True,
            use_issues_button=True,
            launch_buttons={
                "binderhub_url": "https://mybinder.org",
                "jupyterhub_url": os.environ.get("JUPYTERHUB_URL", ""),
                "notebook_interface": "jupyterlab",
            },
        )


def every_page(app: Sphinx, env: BuildEnvironment, *changes: set[str]) -> set[str]:
    """Rerun every page: its output depends on code and data that Sphinx does not watch."""
    return env.found_docs


def drop_solutions(app: Sphinx, docname: str, source: list[str]) -> None:
    source[0] = SOLUTION.sub("", source[0])


def drop_solutions_from_sources(app: Sphinx, error: Exception | None) -> None:
    """Sphinx copies each page's source into the site as it stands on disk."""
    for path in Path(app.outdir, "_sources").rglob("*.md"):
        path.write_text(SOLUTION.sub("", path.read_text("utf-8")), "utf-8")


def offer_notebook(app: Sphinx, page: str, template: str, context: dict, doctree: Any) -> None:
    """Put the executed notebook in the download menu. The theme does so only beside Binder."""
    if "kernelspec" in app.env.metadata.get(page, {}):
        notebook = f"{page}.ipynb"
        target = Path(app.outdir, "_sources", notebook)
        target.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(Path(app.outdir).parent / "jupyter_execute" / notebook, target)
        context["ipynb_source"] = notebook


def setup(app: Sphinx) -> dict[str, bool]:
    app.connect("config-inited", configure)
    app.connect("env-get-outdated", every_page)
    app.connect("html-page-context", offer_notebook, priority=400)
    if not wants_solutions():
        app.connect("source-read", drop_solutions)
        app.connect("build-finished", drop_solutions_from_sources)
    return {"parallel_read_safe": True}
