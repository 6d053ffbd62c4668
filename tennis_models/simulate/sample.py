"""Generate the sample on first use and keep it in the cache."""

import tempfile
from contextlib import suppress
from pathlib import Path

from tennis_models.cache import cache_folder, code_fingerprint
from tennis_models.errors import DataError

DEFAULT_SEED = 1
NOTICE = """\
This folder holds a SIMULATED tennis tour, made by tennis_models.simulate.
Every player, match, ranking, serve and price in it is fictional.
The skills and probabilities behind the results are under truth/.
"""


def sample_folder(seed: int = DEFAULT_SEED) -> Path:
    """Return the folder of the simulated tour with this seed, generating it if need be.

    Generating one deletes the samples that other versions of the simulator left in the cache.

    Examples
    --------
    >>> (sample_folder() / "atp" / "atp_matches_2024.csv").exists()
    True
    """
    version = code_fingerprint("simulate/*.py", "scoring.py")
    folder = cache_folder("samples") / f"{version}-{seed}"
    if not folder.exists():
        _remove_outdated(folder.parent, version)
        try:
            _generate(folder, seed)
        except OSError:
            if not folder.exists():  # otherwise another process finished the same sample first
                raise
    return folder


def write_sample(folder: str | Path, seed: int = DEFAULT_SEED) -> None:
    """Simulate both tours into a new or empty folder, in the layouts of the real files.

    The seed is any whole number from 0 up, and is written nowhere in the files. They appear all
    at once or not at all. A folder with something in it is never touched.
    """
    folder = Path(folder).expanduser().resolve()
    if folder.exists() and (folder.is_file() or any(folder.iterdir())):
        raise DataError(f"{folder} is in use: name a new or empty folder for the sample.")
    folder.parent.mkdir(parents=True, exist_ok=True)
    _generate(folder, seed)


def _generate(folder: Path, seed: int) -> None:
    from tennis_models.simulate.writer import write_tours  # numba is slow to import

    if seed < 0:
        raise DataError(f"The seed must be a whole number from 0 up, not {seed}.")
    with tempfile.TemporaryDirectory(dir=folder.parent, prefix=".unfinished-") as scratch:
        draft = Path(scratch) / "sample"
        write_tours(draft, seed)
        (draft / "SAMPLE.txt").write_text(NOTICE)
        with suppress(FileNotFoundError):
            folder.rmdir()  # Windows cannot rename onto an empty folder; a full one is an error
        draft.rename(folder)


def _remove_outdated(samples: Path, version: str) -> None:
    """Move other versions' samples away before deleting them, so that none is seen half gone."""
    with tempfile.TemporaryDirectory(dir=samples, prefix=".outdated-") as rubbish:
        for folder in list(samples.glob("[0-9a-f]" * len(version) + "-[0-9]*")):
            if not folder.name.startswith(version):
                with suppress(OSError):  # another process has it open, or has just moved it
                    folder.rename(Path(rubbish) / folder.name)
