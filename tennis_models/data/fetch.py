"""Download the pinned match and serve files. Odds are never downloaded."""

import csv
import re
import shutil
from collections.abc import Collection, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path

import pooch
import requests
from tqdm import tqdm

from tennis_models.errors import DataError

CHECKSUMS = Path(__file__).with_name("checksums.csv")
GITHUB = "https://raw.githubusercontent.com"
ADDRESSES = {
    "atp": f"{GITHUB}/Kadantte/tennis_atp/50556f555d80b35cb388fc877b95692bfcb01845",
    "wta": f"{GITHUB}/Aneeshers/tennis-sackmann-archive/83733587353df8a41f2fd4f516147d5aa83f5a8d/wta",  # noqa: E501
    "serves": f"{GITHUB}/ryurko/hawkeye/981c81204ffe846d1cfdedca1b61eb616511bfd4",
}
SACKMANN = (
    "matches compiled by Jeff Sackmann / Tennis Abstract, under CC BY-NC-SA 4.0: give credit, "
    "make no commercial use, and share what you derive on the same terms."
)
TERMS = {
    "atp": f"ATP {SACKMANN}",
    "wta": f"WTA {SACKMANN}",
    "serves": (
        "Court Vision tracking of the Australian Open and Roland Garros, from ryurko/hawkeye. "
        "NO LICENCE IS STATED: do not redistribute the files, and publish only fitted models "
        "and aggregates."
    ),
}
CONNECTIONS = 6
GIVE_UP_AFTER = 10  # failures in a row, after which a source is taken to be down


@dataclass(frozen=True)
class PinnedFile:
    """A file's place in the data folder, its size in bytes and its SHA-256."""

    path: str
    size: int
    sha256: str

    @property
    def source(self) -> str:
        return self.path.split("/")[0]

    def url(self, addresses: Mapping[str, str]) -> str:
        return addresses[self.source].rstrip("/") + self.path.removeprefix(self.source)


@dataclass
class Fetched:
    """The paths that were downloaded, were there already, were kept though different, or failed."""

    downloaded: list[str] = field(default_factory=list)
    present: list[str] = field(default_factory=list)
    kept: list[str] = field(default_factory=list)
    failed: dict[str, str] = field(default_factory=dict)


def pinned_files(
    tours: Collection[str] = ("atp", "wta"),
    seasons: Collection[int] | None = None,
    *,
    serves: bool = True,
) -> list[PinnedFile]:
    """List the files of the chosen tours and seasons.

    Examples
    --------
    >>> [file.path for file in pinned_files(["wta"], [2010])]
    ['wta/wta_matches_2010.csv', 'wta/wta_matches_qual_itf_2010.csv']
    """
    with CHECKSUMS.open(encoding="utf-8") as lines:
        files = [PinnedFile(r["path"], int(r["bytes"]), r["sha256"]) for r in csv.DictReader(lines)]
    chosen, catalogues, known_seasons = [], [], set()
    for file in files:
        name = re.search(r"/(atp|wta)_\D+(\d{4})", file.path)
        if name is None:
            catalogues.append(file)
            continue
        known_seasons.add(int(name[2]))
        wanted = name[1] in tours and (seasons is None or int(name[2]) in seasons)
        if wanted and (serves or file.source != "serves"):
            chosen.append(file)
    if not chosen:
        raise DataError(
            "No pinned file fits that choice. The tours are atp and wta, and the seasons run "
            f"from {min(known_seasons)} to {max(known_seasons)}."
        )
    return chosen + catalogues * any(file.source == "serves" for file in chosen)


def mirror_addresses(mirrors: Sequence[str] = ()) -> dict[str, str]:
    """Return each source's address, with the given mirrors in place of the usual ones.

    A plain URL holds a whole data folder. ``atp=URL``, ``wta=URL`` or ``serves=URL`` holds that
    one subfolder.

    Examples
    --------
    >>> mirror_addresses(["https://example.org/tennis"])["wta"]
    'https://example.org/tennis/wta'
    """
    everywhere, one_source = {}, {}
    for mirror in mirrors:
        parts = re.fullmatch(r"(?:(atp|wta|serves)=)?(https?://[^/\s]\S*?)/*", mirror, re.I)
        if parts is None:
            raise DataError(
                f"The mirror {mirror!r} must be an http:// or https:// address, alone or after "
                "atp=, wta= or serves=."
            )
        if parts[1]:
            one_source[parts[1].lower()] = parts[2]
        else:
            everywhere = {source: f"{parts[2]}/{source}" for source in ADDRESSES}
    return ADDRESSES | everywhere | one_source


def fetch(
    folder: Path,
    files: Sequence[PinnedFile],
    addresses: Mapping[str, str] = ADDRESSES,
    *,
    retries: int = 3,
    replace: bool = False,
) -> Fetched:
    """Download the files that the folder lacks, with a progress bar if there is a terminal.

    A file takes its place only once its checksum is right, so an interrupted run leaves none half
    written, and the next run carries on. A file that is there but differs, such as your own newer
    copy of a season, is kept unless ``replace`` is set. One failure does not stop the rest.
    """
    if (folder / "SAMPLE.txt").exists():
        raise DataError(f"{folder} holds a simulated tour. Fetch the real data somewhere else.")
    staging = folder / ".downloading"
    staging.mkdir(parents=True, exist_ok=True)
    store = pooch.Pooch(
        staging,
        base_url="",
        registry={Path(file.path).name: file.sha256 for file in files},
        urls={Path(file.path).name: file.url(addresses) for file in files},
        retry_if_failed=retries,
    )
    pooch.get_logger().setLevel("WARNING")
    result, failures_in_a_row = Fetched(), dict.fromkeys(addresses, 0)

    def bring(file: PinnedFile) -> int:
        target = folder / file.path
        if target.exists() and pooch.file_hash(target) == file.sha256:
            result.present.append(file.path)
        elif target.exists() and not replace:
            result.kept.append(file.path)
        elif failures_in_a_row[file.source] >= GIVE_UP_AFTER:
            result.failed[file.path] = f"not tried, as {addresses[file.source]} keeps failing"
        elif cause := _download(store, target):
            result.failed[file.path] = cause
            failures_in_a_row[file.source] += 1
        else:
            result.downloaded.append(file.path)
            failures_in_a_row[file.source] = 0
        return file.size

    pool = ThreadPoolExecutor(CONNECTIONS)
    try:
        total = sum(file.size for file in files)
        with tqdm(total=total, unit="B", unit_scale=True, disable=None) as bar:
            for size in pool.map(bring, files):
                bar.update(size)
    finally:
        pool.shutdown(cancel_futures=True)
        shutil.rmtree(staging)
    return result


def _download(store: pooch.Pooch, target: Path) -> str | None:
    """Download one file and move it into place. Return the cause if that fails."""
    downloader = pooch.HTTPDownloader(chunk_size=2**16)
    try:
        staged = Path(store.fetch(target.name, downloader=downloader))
    except requests.HTTPError as error:
        return f"the server answered {str(error).partition(' for url')[0]}"
    except requests.RequestException as error:
        return f"the connection failed ({type(error).__name__})"
    except ValueError:
        return "the checksum is wrong, so the server's copy is not the pinned one"
    staged.chmod(0o644)  # pooch makes it private, which would lock a class out of a shared folder
    target.parent.mkdir(parents=True, exist_ok=True)
    staged.replace(target)
    return None
