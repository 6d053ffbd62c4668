"""Score the smooth serve model, and measure the gain from better aims, on both tours.

Run with TENNIS_MODELS_DATA set to use the real serves.
"""

import time

import numpy as np
import pandas as pd
from tabulate import tabulate

from tennis_models.data import describe_data, in_serves, load_serves
from tennis_models.evaluate.metrics import log_loss
from tennis_models.serve.aim import AimModel
from tennis_models.serve.folds import out_of_fold
from tennis_models.serve.players import credit_serves, rate_servers
from tennis_models.serve.resample import draw_counts
from tennis_models.serve.smooth import USUAL, SmoothServeModel

TOURS = ("atp", "wta")
RESAMPLES = 20


def show(rows: list[dict]) -> None:
    print("", tabulate(rows, "keys", "github", disable_numparse=True), sep="\n")


def scores(inputs: tuple[str, ...]) -> dict[str, str]:
    row = {"Inputs": ", ".join(inputs) or "side only"}
    for tour in TOURS:
        for serve, good in in_serves(load_serves(tour)).groupby("serve"):
            p = out_of_fold(SmoothServeModel(inputs), good)
            row[f"{tour.upper()} serve {serve}"] = f"{log_loss(good['won'], p):.4f}"
    return row


def gains(tour: str) -> list[dict[str, str]]:
    """Value each plan; the standard error comes from refitting to resampled matches."""
    serves = load_serves(tour)
    model = AimModel().fit(serves)
    plans = {"usual": model.usual_plan(), "nudged": model.nudged_plan(), "best": model.best_plan()}
    codes, counts = draw_counts(serves["match_id"], RESAMPLES)
    resamples = (serves.iloc[np.repeat(range(len(serves)), count[codes])] for count in counts)
    refits = (AimModel().fit(drawn.reset_index(drop=True)) for drawn in resamples)
    points = pd.DataFrame([refit.compare(plans)["point"] for refit in refits])
    error = points.sub(points["usual"], axis=0).std()
    table = model.compare(plans, best_of=5 if tour == "atp" else 3)
    gain = table["point"] - table.loc["usual", "point"]
    return [
        {"Tour": tour.upper(), "Plan": name}
        | {column: f"{row[column]:.1%}" for column in ("first_in", "point", "hold", "match")}
        | {"Gain per 100 points": f"{100 * gain[name]:.2f} ± {100 * error[name]:.2f}"}
        for name, row in table.iterrows()
    ]


def timings() -> list[dict[str, str]]:
    serves = load_serves("atp")
    jobs = {
        "Fit the smooth model": lambda: SmoothServeModel().fit(in_serves(serves)),
        "Credit serves and rate servers": lambda: rate_servers(credit_serves(serves)),
        "Fit the aim model and find the best plan": lambda: AimModel().fit(serves).best_plan(),
    }
    rows = []
    for name, job in jobs.items():
        start = time.process_time()
        job()
        seconds = time.process_time() - start
        rows.append({f"{len(serves):,} serves": name, "CPU seconds": f"{seconds:.1f}"})
    return rows


if __name__ == "__main__":
    print(describe_data())
    show([scores(inputs) for inputs in [(), ("place", "strength"), USUAL]])
    show([row for tour in TOURS for row in gains(tour)])
    show(timings())
