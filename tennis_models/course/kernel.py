"""Run a notebook's cells in a new process, so that no cell, however it fails, stops the next.

On Linux that process is a copy of one that has imported the libraries and never runs a cell, so
a class pays for the imports once. Elsewhere copying is unsafe, so each starts from nothing.
As always with :mod:`multiprocessing`, a script needs ``if __name__ == "__main__"``.

This guards against accidents. It is not a sandbox: the code has all the rights of its user.
"""

import json
import multiprocessing
import os
import re
import shutil
import signal
import sys
import tempfile
import threading
from contextlib import suppress
from dataclasses import dataclass, field
from multiprocessing.connection import Connection, wait
from pathlib import Path
from typing import Any, Self

MAX_CRASHES = 6
PATIENCE = 3  # once so many cells have run out of time, the others get a tenth as long
MAX_TIMEOUTS = 20
GRACE = 3  # seconds for an interrupted cell to stop
STARTUP = 120  # seconds
PRELOADED = [
    "tennis_models.course.shell",  # first, since it sets what the others read
    "tennis_models.cli",  # multiprocessing imports the main script again in each process
    "matplotlib.backends.backend_agg",
    "pyarrow.pandas_compat",
]

_processes: Any = multiprocessing.get_context("forkserver" if sys.platform == "linux" else "spawn")
_one_thread = threading.Lock()  # starting a process reaps those of other threads


@dataclass(frozen=True)
class Outcome:
    """How a cell ended: the ``error``'s name, if any, and what ``check.mark`` recorded."""

    error: str = ""
    message: str = ""
    answers: dict[str, Any] = field(default_factory=dict)

    def __str__(self) -> str:
        is_ours = self.error in ("NotYet", "timeout", "crash", "skipped")
        said = self.message if is_ours else f"{self.error}: {self.message}"
        return said if said.rstrip().endswith((".", "?")) else f"{said.rstrip(': ')}."


CRASH = Outcome("crash", "Python itself stopped, as it does when memory runs out.")
SKIPPED = Outcome("skipped", "Not run: too many cells before it hung or crashed.")


def preload(setup: str) -> None:
    """Have what a set-up cell imports ready in every kernel. Call this before the first starts."""
    imports = re.findall(r"^(?:from|import) ([\w.]+)", setup, re.MULTILINE)
    _processes.set_forkserver_preload([*PRELOADED, *imports])


class Kernel:
    """A process that runs cells in a temporary copy of the folder ``data``. Use it in ``with``.

    A cell that outlasts ``timeout`` seconds is interrupted. If it will not stop, or takes the
    process down, the cells before it are run again in a new one.
    """

    def __init__(self, data: Path, timeout: float) -> None:
        self.data, self.timeout, self.crashes = data, timeout, 0

    def __enter__(self) -> Self:
        self.history: list[tuple[str, bool]] = []
        self.timeouts = 0
        self.scratch = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
        folder = shutil.copytree(self.data, Path(self.scratch.name, "work"))
        self.pipe, far_end = _processes.Pipe()
        self.process = _processes.Process(target=_serve, args=(far_end, folder))
        with _one_thread, far_end:
            self.process.start()
        if self._reply(STARTUP) != Outcome():
            self.__exit__()
            raise OSError("Python could not be started for a notebook.")
        return self

    def __exit__(self, *_: object) -> None:
        if sys.platform != "win32":
            with suppress(OSError):  # nothing is left of its group
                os.killpg(self.process.pid, signal.SIGKILL)
        with _one_thread:
            self.process.kill()
            self.process.join()
        self.pipe.close()
        self.scratch.cleanup()

    def run(self, code: str, is_test: bool = False) -> Outcome:
        """Run a cell. A test always has the full time, and finds ``check`` and the data."""
        timeouts = 0 if is_test else self.timeouts
        if self.crashes >= MAX_CRASHES or timeouts >= MAX_TIMEOUTS:
            return SKIPPED
        limit = self.timeout if timeouts < PATIENCE else self.timeout / 10
        with suppress(OSError):  # the reply will show that the process has gone
            self.pipe.send((code, is_test))
        reply = outcome = self._reply(limit)
        if outcome is None:
            outcome = Outcome("timeout", f"Stopped after {limit:g} s. Is a loop endless?")
            self.timeouts += not is_test
            with suppress(OSError):
                os.kill(self.process.pid, signal.SIGINT)
            reply = self._reply(GRACE)
        if reply in (None, CRASH):
            self._restart()
        else:
            self.history.append((code, is_test))
        return outcome

    def _reply(self, seconds: float) -> Outcome | None:
        ready = wait([self.pipe, self.process.sentinel], seconds)
        if self.pipe in ready:
            with suppress(EOFError, OSError, TypeError, ValueError):
                return Outcome(*json.loads(self.pipe.recv_bytes()))
        return CRASH if ready else None

    def _restart(self) -> None:
        history = self.history
        self.crashes += 1
        self.__exit__()
        self.__enter__()
        for code, is_test in history:
            self.run(code, is_test)


def _serve(grader: Connection, folder: Path) -> None:
    from tennis_models.course.shell import serve

    serve(grader, folder)
