"""Time the package's public functions, on a small and a large input, cold and warm.

    python benchmarks/functions.py DATA_FOLDER

The calls are in function-calls.txt. The large input is the whole folder. The small one is its main
draws of 2019-2024 and eighty matches of its serves. Each input gets a new process, with no cached
table and no compiled loop: "cold" is a call's first run there, and "warm" its second. The sample
is not made again, since sample.py times that.
"""

import io
import os
import re
import shutil
import sys
import tempfile
import time
import warnings
from concurrent.futures import ProcessPoolExecutor
from contextlib import redirect_stdout
from multiprocessing import get_context
from pathlib import Path

ROOT = Path(__file__).parents[1]
LINES = Path(__file__).with_name("function-calls.txt").read_text("utf-8").splitlines()
CALLS = [line for line in LINES if not line.startswith("#")]


def public() -> dict[str, object]:
    """Return what the book's API reference lists, by its short name."""
    sys.path.insert(0, str(ROOT / "book" / "_ext"))
    from api import functions_and_classes, public_names

    paths = [path for path in ROOT.glob("book/*/*.md") if path.parent.name != "assignments"]
    pages = [path.read_text("utf-8") for path in paths]
    found = (item for name in public_names(pages) for item in functions_and_classes(name).items())
    return {name.rpartition(".")[2]: thing for name, thing in found}


def time_calls(data: Path, scratch: Path) -> tuple[list[list[float]], list[str]]:
    """Return each call's two times, and the public names that no call spells out."""
    os.environ |= {"NUMBA_CACHE_DIR": str(scratch), "MPLBACKEND": "Agg"}
    import numpy as np
    import pandas as pd
    from matplotlib.figure import Figure

    from tennis_models.cache import cache_folder

    samples = cache_folder("samples")
    os.environ["TENNIS_MODELS_CACHE"] = str(scratch)
    (scratch / "samples").symlink_to(samples)
    warnings.simplefilter("ignore")
    things = public()
    names = things | {"data": data, "scratch": scratch, "np": np, "pd": pd}
    names["ax"] = lambda: Figure().subplots()

    def once(call: str) -> float:
        start = time.perf_counter()
        with redirect_stdout(io.StringIO()):
            exec(call, names)
        return time.perf_counter() - start

    words = set(re.findall(r"\w+", " ".join(CALLS)))
    return [[once(call), once(call)] for call in CALLS], sorted(set(things) - words)


def small_copy(data: Path, folder: Path) -> Path:
    serves = sorted(data.glob("serves/play_by_play/atp_*"))
    files = [
        *(data / f"atp/atp_matches_{year}.csv" for year in range(2019, 2025)),
        *data.glob("serves/misc/*"),
    ]
    for path in [*files, *serves[:80]]:
        target = folder / path.relative_to(data)
        target.parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(path, target)
    return folder


def main(data: Path) -> None:
    with tempfile.TemporaryDirectory() as name:
        columns = []
        for folder in (small_copy(data, Path(name, "small")), data):
            with ProcessPoolExecutor(1, get_context("spawn")) as process:
                scratch = Path(tempfile.mkdtemp(dir=name))
                times, unnamed = process.submit(time_calls, folder, scratch).result()
            columns.append(times)
    print("| Call | Small: cold | Small: warm | Large: cold | Large: warm |\n|---|--:|--:|--:|--:|")
    for call, small, large in zip(CALLS, *columns, strict=True):
        print(f"| `{call}` | {' | '.join(f'{seconds:.2f}' for seconds in small + large)} |")
    print(f"\nTimed only inside the calls above: {', '.join(unnamed)}.")


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve())
