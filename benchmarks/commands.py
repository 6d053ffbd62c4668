"""Time the commands as a user runs them, on a small and a large input, cold and warm.

Usage: python benchmarks/commands.py DATA_FOLDER [COMMAND ...]

"Cold" starts with no cached table; compiled loops are kept, since they are built once for an
installation. ``fetch`` downloads from a server on this computer, and when warm finds the files
there already. forecasting.py and course.py time the other commands.
"""

import sys
import tempfile
import time
from pathlib import Path

from forecasting import run
from functions import small_copy

from tennis_models.data import in_serves, load_matches, load_serves
from tennis_models.data.tables import write_csv
from tennis_models.simulate import sample_folder

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
from book.loopback import serving


def main(data: Path, chosen: list[str]) -> None:
    print("| Command | Input | Cold: s | Warm: s |\n|---|---|--:|--:|")
    with tempfile.TemporaryDirectory() as name, serving(data) as mirror:
        folder, sample = Path(name), sample_folder()
        columns = {"date": "date", "player1_name": "winner", "player2_name": "loser"}
        results = load_matches("atp", sample).tail(500)[list(columns)].rename(columns=columns)
        write_csv(results, folder / "club.csv")
        serves = in_serves(load_serves("atp", sample))[["x", "y", "side", "serve", "won"]]
        write_csv(serves.head(2000), folder / "coach.csv")
        club, large = ["--data", folder / "club.csv"], ["--data", data]
        out, maps = ["--out", folder / "out"], ["--out", folder / "maps"]
        fetch = [
            folder / "fetched",
            "--mirror",
            mirror,
            "--no-serves",
            "--tour",
            "atp",
            "--seasons",
        ]
        one_sheet = ["--odds", max((sample / "odds/atp").iterdir())]
        cases = [
            ("--help", "", []),
            ("fetch", "one season", [*fetch, "2024"]),
            ("fetch", "all other ATP seasons", [*fetch, "1968-2023"]),
            ("check", "club", club),
            ("check", "both tours", large),
            ("ratings", "club", club),
            ("ratings", "all ATP", large),
            ("fit-skill", "club", [*club, *out]),
            ("fit-skill", "ATP 2005-2018", [*large, *out]),
            ("backtest --model elo", "club", club),
            ("backtest --model elo", "all ATP", [*large, *out]),
            ("backtest --model best", "all ATP", [*large, *out]),
            ("results", "ATP main draws", ["--data", small_copy(data, folder / "small")]),
            ("results", "both tours", large),
            ("serve", "2,000 serves", ["--data", folder / "coach.csv", *maps]),
            ("serve", "all serves", [*large, *maps]),
            ("odds", "one simulated season", ["--data", sample, *one_sheet]),
            ("odds", "all simulated seasons", ["--data", sample]),
        ]
        for number, (command, label, options) in enumerate(cases):
            if not chosen or command.split()[0] in chosen:
                arguments, cache = [*command.split(), *options], folder / str(number)
                cold, warm = (run(arguments, cache)[0] for _ in range(2))
                print(f"| `{command}` | {label} | {cold:.1f} | {warm:.1f} |", flush=True)

    load_matches("atp", data)
    start = time.perf_counter()
    load_matches("atp", data)
    print(f"\nLoading all ATP matches a second time: {time.perf_counter() - start:.2f} s")


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve(), sys.argv[2:])
