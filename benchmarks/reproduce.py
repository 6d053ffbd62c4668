"""Rebuild the blog post's and the article's experiments, and print what comes out.

    python benchmarks/reproduce.py [--data DIR] [blog] [grid] [serves] [windows] [isotonic] [tours]

Only the real data can test the sources' claims. docs/models.md explains each table.
"""

import argparse
import warnings
from dataclasses import replace
from functools import cache

import numpy as np
import pandas as pd
from sklearn.base import clone
from sklearn.exceptions import ConvergenceWarning
from sklearn.model_selection import KFold
from tqdm import tqdm

from tennis_models import evaluate
from tennis_models.classifiers import get_model
from tennis_models.classifiers.estimators import boosting, logistic, network
from tennis_models.classifiers.model import above_itf
from tennis_models.classifiers.search import grid_search
from tennis_models.data import describe_data, load_matches
from tennis_models.data.schema import STATISTICS
from tennis_models.evaluate.importance import ablation
from tennis_models.evaluate.recalibrate import Isotonic, Platt
from tennis_models.evaluate.walk_forward import walk_forward
from tennis_models.features import build_features

TOURS = ("atp", "wta")
# The blog names the four settings that it searched, but not the values that it tried.
NETWORK_GRID = {
    "units": [16, 64, 256],
    "learning_rate": [0.0001, 0.0005, 0.005],
    "batch_size": [128, 512],
    "epochs": [10, 25],
}


def show(title, rows):
    table = pd.DataFrame(rows).astype(str)
    lines = [table.columns, ["---"] * table.shape[1], *table.to_numpy()]
    print(f"\n{title}\n", *(f"| {' | '.join(line)} |" for line in lines), sep="\n", flush=True)


def completed(matches, start, end="2024-12-31"):
    in_time = matches["date"].between(start, end)
    return in_time & (matches["status"] == "completed") & above_itf(matches)


@cache
def blog_table(data):
    """Return the blog's matches and features: main draws only, with history from 1995."""
    matches = load_matches("atp", data, seasons=range(1995, 2025)).query("level == 'main'")
    rows = (matches["season"] >= 2010) & (matches["status"] == "completed")
    return matches[rows], build_features(matches, ["blog"], rows)


def random_splits(estimator, X, won):
    """Return forecasts from five random 80/20 splits that test each match once, and its split."""
    tested = pd.DataFrame({"p": np.nan, "split": 0}, X.index)
    for n, (train, test) in enumerate(KFold(5, shuffle=True, random_state=0).split(X)):
        fitted = clone(estimator).fit(X.iloc[train], won[X.index[train]])
        tested.iloc[test, 0], tested.iloc[test, 1] = fitted.predict_proba(X.iloc[test])[:, 1], n
    return tested.assign(p=evaluate.capped(tested["p"]))


def blog(data):
    matches, X = blog_table(data)
    won, window = matches["won"], matches["season"].between(2016, 2019)
    models = {"Logistic": logistic(), "Network": network()}
    unscaled = {"Logistic": logistic(solver="lbfgs"), "Network": network()}
    for estimator in unscaled.values():
        estimator.set_params(estimator__scale="passthrough")
    own = matches[[f"player{n}_{count}" for n in (1, 2) for count in STATISTICS]]
    blanks = matches.filter(regex=r"\d_height$").isna().add_suffix("_blank")
    set_ups = {
        "The blog's, 2010-2024": (models, X),
        "2016-2019 only": (models, X[window]),
        "Features not scaled": (unscaled, X),
        "Blank heights visible": (models, X.join(blanks)),
        "The match's own statistics added": (models, X.join(own)),
    }
    ranks = matches[["player1_rank", "player2_rank"]].fillna(9999)
    higher = (1 + np.sign(ranks["player2_rank"] - ranks["player1_rank"])) / 2
    rows, shuffled = [], {}
    for name, (estimators, table) in tqdm(set_ups.items()):
        y = won[table.index]
        row = {"Set-up": name, "Matches": f"{len(y):,}"}
        row["Higher rank"] = f"{evaluate.accuracy(y, higher[y.index]):.1%}"
        for model, estimator in estimators.items():
            tested = random_splits(estimator, table, y)
            shuffled.setdefault(model, tested["p"])
            each = tested.assign(right=evaluate.losses(y, tested["p"], "accuracy"))
            each = each.groupby("split")["right"].mean()
            row[model] = f"{each.mean():.1%} ({each.min():.1%} to {each.max():.1%})"
            row[f"{model} log-loss"] = f"{evaluate.log_loss(y, tested['p']):.4f}"
        rows.append(row)
    show("Accuracy over five random splits (lowest to highest)", rows)

    train, test = evaluate.known_before(matches, "2022-01-01"), matches["date"] >= "2022-01-01"
    y, events, rows = won[test], matches["tourney_id"][test], []
    for model, estimator in models.items():
        p = evaluate.capped(estimator.fit(X[train], won[train]).predict_proba(X[test])[:, 1])
        q = shuffled[model][test]
        rows.append({
            "Model": model,
            "Random split": f"{evaluate.accuracy(y, q):.1%}, {evaluate.log_loss(y, q):.4f}",
            "Split by time": f"{evaluate.accuracy(y, p):.1%}, {evaluate.log_loss(y, p):.4f}",
            "Change in log-loss": f"{evaluate.paired_difference(y, p, q, events):+.4f}",
        })  # fmt: skip
    ranked = evaluate.accuracy(y, higher[test])
    show(f"The same {len(y):,} matches of 2022-2024 (higher rank: {ranked:.1%})", rows)


def grid(data):
    matches, X = blog_table(data)
    train, validation, _ = evaluate.chronological_split(matches, "2017-01-01", "2019-01-01")
    table = grid_search(
        network(), NETWORK_GRID, X[train], X[validation], matches["won"], progress=True
    )
    table.insert(0, "place", table.index + 1)
    show("The network's grid: fitted to 2010-2016, scored on 2017-2018", table.round(4))


def serves(data):
    rows = []
    for tour in TOURS:
        matches = load_matches(tour, data)
        train = completed(matches, "2009-01-01") & evaluate.known_before(matches, "2019-01-01")
        test = completed(matches, "2019-01-01")
        X = build_features(matches, ["article"], train | test)
        family = {"serve": list(X.filter(like="rolling"))}
        row = {"Tour": tour.upper(), "Matches": f"{test.sum():,}"}
        for name, part in {"Elo alone": X.filter(regex="elo|rolling"), "All the rest": X}.items():
            parts = (part.loc[matches.index[mask]] for mask in (train, test))
            value, low, high = ablation(boosting(), *parts, matches, family).iloc[0]
            row[name] = f"{value:.4f} ({low:.4f} to {high:.4f})"
        rows.append(row)
    show("Log-loss saved by adding serve averages to", rows)


def windows(data):
    since_2020 = replace(
        get_model("boosting"), learns_from=lambda m: completed(m, "2020-01-01"), needs=200
    )
    rows = []
    for tour in TOURS:
        matches = load_matches(tour, data)
        test = completed(matches, "2020-04-01")
        p = walk_forward(since_2020, matches, test, "quarter", progress=True)
        baselines = {name: walk_forward(get_model(name), matches, test) for name in ("rank", "elo")}
        for level, part in matches[test].groupby("level"):
            row = {"Tour": tour.upper(), "Level": level}
            for name, q in baselines.items():
                better = evaluate.compare_windows(part["won"], p, q, part["date"])["better"]
                row[f"Beat `{name}`"] = f"{better.sum()} of {len(better)}"
                row[f"First against `{name}`"] = "won" if better.iloc[0] else "lost"
            rows.append(row)
    show("Quarters won by trees that learn from 2020 on, refitted each quarter", rows)


def isotonic(data):
    matches = load_matches("atp", data)
    spare, test = (evaluate.standard_test_set(matches, s) for s in [(2017, 2018), (2019, 2024)])
    p = walk_forward(get_model("boosting"), matches, spare | test, cap=0, progress=True)
    won, rng, rows = matches["won"], np.random.default_rng(0), []
    y, later = won[test], p[matches.index[test]]
    for size in (100, 300, 1000, 3000):
        trials = []
        for _ in range(100):
            some = rng.choice(matches.index[spare], size, replace=False)
            q = Isotonic(cap=0).fit(p[some], won[some]).predict(later)
            platt = Platt().fit(p[some], won[some]).predict(later)
            scores = [evaluate.log_loss(y, f) for f in (q, evaluate.capped(q), platt)]
            trials.append([q.max() == 1, np.isinf(scores[0]), *scores[1:]])
        certain, infinite, capped, platt = np.mean(trials, axis=0)
        rows.append({
            "Matches": f"{size:,}",
            "Isotonic reaches 0 and 1": f"{certain:.0%}",
            "Its log-loss is infinite": f"{infinite:.0%}",
            "Isotonic, capped": f"{capped:.4f}",
            "Platt": f"{platt:.4f}",
        })  # fmt: skip
    left = evaluate.log_loss(y, evaluate.capped(later))
    show(f"100 calibration sets of each size (left alone: {left:.4f})", rows)


def tours(data):
    rows = []
    for tour, doubles, seasons in [
        ("atp", False, (2016, 2019)),
        ("atp", True, (2016, 2019)),
        ("atp", False, (2019, 2024)),
        ("wta", False, (2019, 2024)),
    ]:
        matches = load_matches(tour, data, doubles=doubles)
        test = (
            completed(matches, "1968") & matches["season"].between(*seasons) & ~matches["special"]
        )
        if seasons == (2016, 2019):
            test &= matches["level"] == "main"
        p, q = (
            walk_forward(get_model(name, doubles=doubles), matches, test, progress=True)
            for name in ("boosting", "rank")
        )
        for level, part in matches[test].groupby("level"):
            y, events, mine = part["won"], part["tourney_id"], p[part.index]
            better = evaluate.compare_windows(y, p, q, part["date"])["better"]
            rows.append({
                "Matches": f"{tour.upper()} {'doubles' if doubles else level}",
                "Seasons": f"{part['season'].min()}-{part['season'].max()}",
                "Count": f"{len(y):,}",
                "Log-loss": f"{evaluate.bootstrap_mean(evaluate.losses(y, mine), events):.3f}",
                "Accuracy": f"{evaluate.accuracy(y, mine):.1%}",
                "Less `rank`'s": f"{evaluate.paired_difference(y, p, q, events):+.3f}",
                "Quarters won": f"{better.sum()} of {len(better)}",
            })  # fmt: skip
    show("`boosting`, refitted each year", rows)


if __name__ == "__main__":
    parts = {part.__name__: part for part in (blog, grid, serves, windows, isotonic, tours)}
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("parts", nargs="*", help=f"any of {', '.join(parts)}; by default all")
    parser.add_argument("--data", help="a folder of real data")
    args = parser.parse_args()
    if unknown := set(args.parts) - set(parts):
        parser.error(f"no such part: {', '.join(sorted(unknown))}")
    warnings.simplefilter("ignore", ConvergenceWarning)  # unscaled features are meant to struggle
    print(f"Data: {describe_data(args.data)}.")
    for name in args.parts or parts:
        parts[name](args.data)
