"""Score the serve models, and time stepwise selection against a loop of statsmodels refits.

Run ``python benchmarks/stepwise.py``; ``TENNIS_MODELS_DATA`` names real data.
"""

import time

import pandas as pd
import statsmodels.api as sm
from scipy.stats import chi2
from tabulate import tabulate

from tennis_models.data import describe_data, in_serves, is_sample, load_serves
from tennis_models.evaluate.compare import paired_difference
from tennis_models.evaluate.metrics import log_loss
from tennis_models.serve.earlier import NearestServes, SvmBoundary, ZoneTable
from tennis_models.serve.findings import check_findings
from tennis_models.serve.folds import out_of_fold
from tennis_models.serve.paper import PLACE, PaperModel
from tennis_models.serve.polynomial import all_terms
from tennis_models.serve.stepwise import stepwise
from tennis_models.simulate import load_truth


def plain_stepwise(values, outcome, candidates, start=None):
    """The textbook loop: refit with statsmodels for every candidate at every step.

    It shares no code with the package. Returns the terms and the list of (term, statistic) steps.
    """
    columns = pd.DataFrame({k: (values**term).prod(axis=1) for k, term in enumerate(candidates)})

    def deviance(model):
        chosen = columns[[k for k, term in enumerate(candidates) if term in model]]
        return sm.GLM(outcome, chosen.to_numpy(), sm.families.Binomial()).fit().deviance

    def divides(low, high):
        return low != high and all(a <= b for a, b in zip(low, high, strict=True))

    model, steps = set(start or candidates), []
    while True:
        now = deviance(model)
        gains = {
            term: now - deviance(model | {term})
            for term in candidates
            if term not in model and all(t in model for t in candidates if divides(t, term))
        }
        if gains and chi2.sf(max(gains.values()), 1) < 0.05:
            steps.append(max(gains.items(), key=lambda item: item[1]))
        else:
            costs = {
                term: deviance(model - {term}) - now
                for term in model
                if any(term) and not any(divides(term, t) for t in model)
            }
            if not costs or chi2.sf(min(costs.values()), 1) <= 0.10:
                return [term for term in candidates if term in model], steps
            steps.append(min(costs.items(), key=lambda item: item[1]))
        model ^= {steps[-1][0]}


def show(header, rows):
    print(tabulate(rows, header, "github", disable_numparse=True), end="\n\n")


def speed(box):
    values, won, rows = box[PLACE].to_numpy(float), box["won"].to_numpy(float), []
    for name, start in {"All 34 terms": None, "The constant": [(0, 0, 0)]}.items():
        terms, seconds = [], []
        for select in (plain_stepwise, stepwise):
            began = time.process_time()
            terms.append(select(values, won, all_terms(), start)[0])
            seconds.append(time.process_time() - began)
        times = [f"{s:.2f} s" for s in seconds] + [f"{seconds[0] / seconds[1]:.0f}"]
        rows.append([name, f"{len(box):,}", *times, terms[0] == terms[1]])
    show(["Start", "Serves", "statsmodels loop", "stepwise", "Times as fast", "Same terms"], rows)


def scores(serves):
    models = {
        "Stepwise GLM": PaperModel(),
        "Stepwise GLM, from the constant": PaperModel(start="constant"),
        "Stepwise GLM, dummy serves lost": PaperModel(dummies="lost"),
        "SVM": SvmBoundary(),
        "200 nearest serves": NearestServes(kph=None),
        "Zones, 8 by 4": ZoneTable(8, 4),
        "Zones, 3 by 2": ZoneTable(3, 2),
        "Constant": ZoneTable(1, 1),
    }
    rows = {name: [name] for name in models}
    for _, group in serves.groupby("serve"):
        p = {name: out_of_fold(model, group) for name, model in models.items()}
        for name in models:
            gap = paired_difference(group["won"], p[name], p["Stepwise GLM"], group["match_id"])
            rows[name] += [f"{log_loss(group['won'], p[name]):.4f}", f"{gap:+.4f}"]
    show(["Model", "First serve", "Minus the GLM", "Second serve", "Minus the GLM"], rows.values())


def ace_scores(first):
    models = {
        "200 nearest serves, by place and speed": NearestServes(),
        "200 nearest serves, by place": NearestServes(kph=None),
        "Stepwise GLM": PaperModel(),
        "Constant": ZoneTable(1, 1),
    }
    losses = {
        name: log_loss(first["ace"], out_of_fold(m, first, "ace")) for name, m in models.items()
    }
    show(["Model", "First-serve aces"], [[name, f"{loss:.4f}"] for name, loss in losses.items()])


def distance_from_truth(serves):
    """Return the mean gap between the fitted and the true chance on the sample."""
    ids = serves[["set", "game", "point", "serve"]].astype(str).agg("_".join, axis=1)
    truth = load_truth("atp", "serves").set_index(["match_id", "point_ID"])["p_map"]
    true = truth.reindex(pd.MultiIndex.from_arrays([serves["match_id"], ids])).to_numpy()
    return abs(PaperModel().fit(serves).predict(serves) - true).mean()


if __name__ == "__main__":
    print(f"Men's serves; {describe_data()}. Times are CPU seconds.\n")
    men = in_serves(load_serves("atp"))
    scores(men)
    ace_scores(men.query("serve == 1"))
    if is_sample():
        print(f"Mean distance from the true map: {distance_from_truth(men):.4f}\n")
    found = [check_findings(serves) for serves in (men, in_serves(load_serves("wta")))]
    cell = "{0.verdict}: {0.estimate:+.1%} ({0.low:+.1%} to {0.high:+.1%})".format
    rows = [[name, *(cell(table.loc[name]) for table in found)] for name in found[0].index]
    show(["Finding", "Men", "Women"], rows)
    speed(men.query("serve == 1 and side == 'deuce'"))
