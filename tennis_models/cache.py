"""Where generated files are kept between runs, and how they are known to be current."""

import hashlib
import os
import pickle
import time
import uuid
from collections.abc import Callable, Sequence
from contextlib import suppress
from importlib.metadata import version
from pathlib import Path
from typing import TypeVar

from platformdirs import user_cache_path

PACKAGE = Path(__file__).parent
WORTH_CACHING = 2_000_000  # bytes of input; less than this is read in a moment
KEPT_FOR = 60 * 86400  # seconds

T = TypeVar("T")


def cache_folder(name: str) -> Path:
    """Return a folder under ``TENNIS_MODELS_CACHE``, or under the user's cache directory."""
    root = Path(os.environ.get("TENNIS_MODELS_CACHE") or user_cache_path("tennis-models"))
    folder = root / name
    folder.mkdir(parents=True, exist_ok=True)
    return folder


def code_fingerprint(*patterns: str) -> str:
    """Hash the package's files that match the patterns, so that new code outdates a cache."""
    return _contents(sorted(path for pattern in patterns for path in PACKAGE.glob(pattern)))


def files_fingerprint(paths: Sequence[Path]) -> str:
    """Hash the names and contents of files. Large ones are read again only once touched."""
    if _is_small(paths):
        return _contents(paths)

    def marks() -> list[tuple[int, ...]]:
        return [(s.st_size, s.st_mtime_ns, s.st_ctime_ns, s.st_ino) for s in map(os.stat, paths)]

    return _kept(
        "fingerprints", [path.absolute() for path in paths], marks, lambda: _contents(paths)
    )


def cached(
    name: str,
    paths: Sequence[Path],
    compute: Callable[[], T],
    code: Sequence[str] = ("data/*.py",),
    detail: str = "",
) -> T:
    """Return ``compute()``, reusing the last result until the files, code or ``detail`` change."""
    if _is_small(paths):
        return compute()

    def state() -> list[str]:
        return [files_fingerprint(paths), code_fingerprint(*code), version("pandas"), detail]

    return _kept("tables", [name, paths[0].resolve().parent], state, compute)


def _kept(kind: str, name: object, state: Callable[[], object], compute: Callable[[], T]) -> T:
    """Keep one result for each name, which is good for as long as ``state()`` stays the same."""
    folder, prefix, before = cache_folder(kind), _hash(name), state()
    entry = folder / f"{prefix}-{_hash(before)}.pickle"
    with suppress(FileNotFoundError), entry.open("rb") as file:
        return pickle.load(file)
    result = compute()
    if state() != before:  # a file was saved meanwhile
        return result
    for other in folder.iterdir():
        with suppress(FileNotFoundError):  # another process may be tidying too
            if other.name.startswith(prefix) or other.stat().st_mtime < time.time() - KEPT_FOR:
                other.unlink()
    # Written under another name first, so that no reader ever sees half a file.
    partial = entry.with_name(uuid.uuid4().hex)
    with partial.open("wb") as file:
        pickle.dump(result, file, protocol=5)
    partial.replace(entry)
    return result


def _is_small(paths: Sequence[Path]) -> bool:
    return sum(path.stat().st_size for path in paths) < WORTH_CACHING


def _contents(paths: Sequence[Path]) -> str:
    return _hash([(path.name, hashlib.sha256(path.read_bytes()).digest()) for path in paths])


def _hash(value: object) -> str:
    return hashlib.sha256(repr(value).encode()).hexdigest()[:16]
