"""Time the simulator and the scoring model, and compare the sample with real tennis.

Run ``python benchmarks/sample.py [REAL_DATA_FOLDER]``.
"""

import os
import subprocess
import sys
import tempfile
import time

import numpy as np
import pandas as pd

from tennis_models import scoring
from tennis_models.data import is_sample, load_matches
from tennis_models.evaluate import log_loss, standard_test_set
from tennis_models.ratings import Elo, points_ratio
from tennis_models.simulate import align_truth, sample_folder


def marks(tour, data):
    matches = load_matches(tour, data)
    main = matches[(matches["level"] == "main") & matches["season"].between(2015, 2024)]
    svpt, first_in, first_won, second_won = (
        main[[f"player1_{stat}", f"player2_{stat}"]].astype(float).sum().sum()
        for stat in ("svpt", "first_in", "first_won", "second_won")
    )
    test = matches[standard_test_set(matches)]
    ranked = test.dropna(subset=["player1_rank", "player2_rank"])
    favourite_won = (ranked["player1_rank"] < ranked["player2_rank"]) == ranked["won"]
    forecasts = {
        "points ratio": points_ratio(test["player1_points"], test["player2_points"]),
        "Elo": Elo().fit(matches).forecasts_["p1_win"][test.index],
    }
    if is_sample(data):
        forecasts["true probabilities"] = align_truth(test, data)["p1_win"]
    return {
        "First serves in": f"{first_in / svpt:.1%}",
        "First-serve points won": f"{first_won / first_in:.1%}",
        "Second-serve points won": f"{second_won / (svpt - first_in):.1%}",
        "Not completed": f"{(main['status'] != 'completed').mean():.1%}",
        "Higher rank wins": f"{favourite_won.mean():.1%}",
    } | {f"Log-loss, {name}": f"{log_loss(test['won'], p):.3f}" for name, p in forecasts.items()}


def generation_seconds(numba_cache):
    """Return the CPU time of a fresh process that writes the sample."""
    code = (
        "import sys, time; from tennis_models.simulate import write_sample; "
        "write_sample(sys.argv[1]); print(time.process_time())"
    )
    with tempfile.TemporaryDirectory() as folder:
        env = os.environ | {"NUMBA_CACHE_DIR": numba_cache}
        return float(subprocess.check_output([sys.executable, "-c", code, folder], env=env))


def cpu_seconds(function, *args):
    start = time.process_time()
    function(*args)
    return time.process_time() - start


if __name__ == "__main__":
    sources = {"sample": sample_folder()} | ({"real": sys.argv[1]} if sys.argv[1:] else {})
    columns = {
        f"{tour.upper()} {name}": marks(tour, data)
        for tour in ("atp", "wta")
        for name, data in sources.items()
    }
    print(pd.DataFrame(columns).fillna("unknown").to_markdown(disable_numparse=True))

    a, b = np.random.default_rng(0).uniform(0.5, 0.75, (2, 100_000))
    with tempfile.TemporaryDirectory() as compiled:
        seconds = {
            "Generate the sample, compiling first": generation_seconds(compiled),
            "Generate it again": generation_seconds(compiled),
            "`scoring.match`, 100,000 matches": cpu_seconds(scoring.match, a, b),
            "`scoring.serve_probabilities`, 100,000": cpu_seconds(scoring.serve_probabilities, a),
        }
    print("", pd.Series(seconds, name="CPU seconds").to_markdown(floatfmt=".2f"), sep="\n")
