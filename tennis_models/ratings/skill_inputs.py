"""What the skill filter is told about each match."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from tennis_models.ratings import skill_steps
from tennis_models.ratings.skill_settings import SkillSettings
from tennis_models.ratings.style import StyleState, serve_logits, walk_style
from tennis_models.ratings.venues import Hosts, at_home, entered_as
from tennis_models.ratings.walk import COMPLETED, Schedule, by_side

TYPICAL_GAMES = 22


class Facts(NamedTuple):
    """What the filter uses of a match table. None of it depends on the settings."""

    schedule: Schedule
    # Known before the match. The first six are [match, side].
    age: np.ndarray
    log_rank: np.ndarray  # log(rank / 100)
    wild_card: np.ndarray
    qualifier: np.ndarray
    home: np.ndarray
    style: np.ndarray
    pace: np.ndarray  # the logit with which an average player wins a point on serve here
    fast: np.ndarray  # the pace, less that of hard courts in general
    level: np.ndarray
    # Known after it: player 1's leads, and the log length against a typical match.
    points: np.ndarray  # in the logit of serve points won
    games: np.ndarray  # as a share of all games
    aces: np.ndarray  # these two per point served
    break_points: np.ndarray  # faced
    length: np.ndarray


def gather_facts(
    matches: pd.DataFrame, schedule: Schedule, style_state: StyleState, hosts: Hosts
) -> Facts:
    """Collect the filter's inputs, moving the styles and the vote on hosts along the way."""
    logits = serve_logits(matches)
    style = walk_style(matches, schedule, style_state, logits)
    one, two = (matches[f"player{n}_games"].to_numpy("float32") for n in (1, 2))
    whole = (schedule.status == COMPLETED) & (schedule.best_of > 1)
    games = np.where(whole, np.maximum(one + two, 6), np.nan)

    def lead_per_point(field: str) -> np.ndarray:
        one, two = (matches[f"player{n}_{field}"] / matches[f"player{n}_svpt"] for n in (1, 2))
        lead = (one - two).to_numpy("float32")
        return np.where(np.abs(lead) <= 1, lead, 0)

    return Facts(
        schedule=schedule,
        age=by_side(matches, "age"),
        log_rank=np.log(by_side(matches, "rank") / 100),
        wild_card=entered_as(matches, "WC"),
        qualifier=entered_as(matches, "Q"),
        home=at_home(matches, schedule, hosts),
        style=style[:, :2],
        pace=style[:, 2],
        fast=style[:, 3],
        level=matches["level"].array.codes,
        points=logits[:, 0] - logits[:, 1],
        games=(one - two) / games,
        aces=lead_per_point("ace"),
        break_points=lead_per_point("bp_faced"),
        length=np.log(np.where(whole & ~np.isnan(games), games / TYPICAL_GAMES, 1)),
    )


def run_filter(facts: Facts, s: SkillSettings, state: skill_steps.State) -> skill_steps.Work:
    """Turn facts into the quantities of the model, and walk the filter through them."""
    s = SkillSettings(*map(float, s))
    count, five = len(facts.level), facts.schedule.best_of == 5
    serving = (facts.style[:, 0] + facts.style[:, 1]) / 2 + facts.fast  # how far serves dominate
    gain = s.home * facts.home + s.pace_fit * facts.style * facts.fast[:, None]
    debut = _floats(s.debut_main, s.debut_challenger, s.debut_challenger, s.debut_itf)[facts.level]

    has_points = ~np.isnan(facts.points)
    games = facts.games * (1 + s.margin_pace * serving)
    margin = s.points_weight * facts.points + s.games_weight * games
    margin += s.ace_weight * facts.aces + s.break_point_weight * facts.break_points
    margin = np.where(has_points, margin, s.games_only_weight * games)
    noise = np.where(has_points, *_floats(s.margin_sd, s.games_only_sd))
    noise *= np.where(five, *_floats(s.noise_five, 1)) * np.exp(s.noise_length * facts.length)

    work = skill_steps.Work(
        *state,
        settings=s,
        age=facts.age,
        debut=debut[:, None] + np.float32(s.debut_wild_card) * facts.wild_card,
        ranked=-s.rank_slope / s.rank_curve * (np.exp(s.rank_curve * facts.log_rank) - 1),
        qualifier=facts.qualifier,
        edge=gain[:, 0] - gain[:, 1],
        scale=s.scale * np.where(five, *_floats(s.scale_five, 1)) * (1 + s.scale_pace * serving),
        margin=margin * (1 + s.margin_length * facts.length)
        + s.win_weight * (2 * facts.schedule.won - 1),
        noise=noise**2,
        length=facts.length,
        before=np.empty((count, 2, len(skill_steps.FIELDS)), "float32"),
        gap=np.empty((count, 2)),
        spread=np.empty((2, skill_steps.PARTS)),
    )
    skill_steps.run(facts.schedule, work)
    state.mean[-2:], state.cov[-2:], state.last[-2:] = 0, 0, skill_steps.NEVER  # wipe the scratch
    return work


def forecast_logit(work: skill_steps.Work) -> np.ndarray:
    """Return the logit of ``p1_win``: the gap in skill, discounted by the doubt about it."""
    gap, variance = work.gap.T
    return work.scale * gap / np.sqrt(1 + work.settings.doubt * work.scale**2 * variance)


def _floats(*values: float) -> np.ndarray:
    return np.array(values, "float32")
