"""The inside of a notebook's process: IPython, as in Jupyter, with nothing to display on.

Only :mod:`~tennis_models.course.kernel` uses this module, and never in the grader's own process.
"""

import gc
import json
import multiprocessing
import os
import signal
import sys
import threading
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any

# Libraries read these as they are imported. A leftover %pip install must change no package.
os.environ.update(MPLBACKEND="agg", OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1", PIP_NO_INDEX="1")

from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

from tennis_models.course.check import collect

MAX_MEMORY = 4 * 2**30  # bytes
MAX_FILE = 200 * 2**20
BEFORE_TEST = "import numpy as np, pandas as pd; from tennis_models.course import check\n"

gc.disable()  # imports make many lasting objects, which it is slow to search for garbage


class Shell(InteractiveShell):
    """IPython, less what only a reader needs."""

    def enable_matplotlib(self, gui: str | None = None) -> tuple[None, str]:
        """Accept ``%matplotlib``, whichever display it asks for."""
        return None, "agg"

    def showtraceback(self, *args: Any, **kwargs: Any) -> None:
        """Skip the slow work of laying out a traceback."""


def serve(grader: Connection, folder: Path) -> None:
    """Run each cell that arrives, and reply with its error, message and recorded answers."""
    gc.freeze()
    gc.enable()
    _move_in(folder)
    config = Config({"HistoryManager": {"enabled": False}})
    shell = Shell.instance(config=config, ipython_dir=str(folder.parent), display_page=True)
    shell.push({"exit": sys.exit, "quit": sys.exit})  # these end a cell, and not the notebook
    reply = ["", "", {}]
    while True:
        signal.signal(signal.SIGINT, signal.SIG_IGN)  # in case it comes just too late
        grader.send_bytes(json.dumps(reply).encode())
        code, is_test = grader.recv()
        signal.signal(signal.SIGINT, signal.default_int_handler)
        if is_test:
            os.chdir(folder)
        result = shell.run_cell(BEFORE_TEST + code if is_test else code)
        error = result.error_before_exec or result.error_in_exec
        reply = [type(error).__name__ if error else "", str(error or "")[:400], collect()]


def _move_in(folder: Path) -> None:
    """Work in the folder, with all output thrown away and within the limits."""
    os.chdir(folder)
    sys.path.insert(0, "")
    sys.stdout = sys.stderr = open(os.devnull, "w", encoding="utf-8")  # noqa: SIM115
    for stream in (1, 2):
        os.dup2(sys.stdout.fileno(), stream)
    multiprocessing.set_start_method(None, force=True)  # the default, for a student's own pool
    threading.Thread(target=_end_with_grader, daemon=True).start()
    if sys.platform != "win32":
        os.setsid()  # so that whatever a cell starts can be ended with it
    if sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_DATA, (MAX_MEMORY, MAX_MEMORY))
        resource.setrlimit(resource.RLIMIT_FSIZE, (MAX_FILE, MAX_FILE))


def _end_with_grader() -> None:
    if grader := multiprocessing.parent_process():
        grader.join()
        os._exit(1)
