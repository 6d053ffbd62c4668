"""The skill filter as a rating system. Its equations are in ``skill_steps``."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from tennis_models.ratings import skill_steps
from tennis_models.ratings.base import POINTS_PER_LOGIT, START, Ratings
from tennis_models.ratings.skill_inputs import forecast_logit, gather_facts, run_filter
from tennis_models.ratings.skill_settings import SkillSettings
from tennis_models.ratings.style import StyleState, start_style
from tennis_models.ratings.venues import Hosts, start_hosts
from tennis_models.ratings.walk import Schedule

# The slope of a match's gap in serve-point logits on the gap in skill, in seasons up to 2018.
POINT_LOGITS_PER_SKILL = 0.28

_State = tuple[skill_steps.State, StyleState, Hosts]


@dataclass
class SkillFilter(Ratings):
    """A Bayesian filter over lasting skill, form and surface that learns from margins too.

    ``forecasts_`` holds, for each player and in logits: ``skill`` on the day and its ``skill_sd``;
    its three parts ``lasting``, ``form`` and ``offset`` (for the surface); and its split into
    ``serve`` and ``return``, in logits of a point. ``serve_win`` is the chance of winning a point
    on serve against this opponent. ``rating``, ``surface_rating`` and ``deviation`` say the same
    on Elo's scale. Skill 0, or 1500, is the 100th player in the rankings of the day; in a results
    file of your own, it is a newcomer.

    For the match, ``pace`` is the logit with which an average player wins a point on serve at
    this venue, and ``fast`` is its excess over hard courts in general.

    Parameters
    ----------
    settings
        By default, those fitted to the table's tour on seasons up to 2018. A results file of your
        own gets the ATP's; :func:`fit_settings` refits them.

    Examples
    --------
    >>> from tennis_models.data import load_matches
    >>> skill = SkillFilter().fit(load_matches("wta"))
    >>> board = skill.leaderboard(as_of="2020-01-01", surface="clay")
    >>> board["surface_rating"].is_monotonic_decreasing
    True
    """

    settings: SkillSettings | None = None

    def _start(self, matches: pd.DataFrame, players: int) -> _State:
        self.settings_ = self.settings or default_settings(matches)
        return skill_steps.start(players), start_style(matches, players), start_hosts(matches)

    def _walk(
        self, matches: pd.DataFrame, schedule: Schedule, state: _State
    ) -> dict[str, np.ndarray]:
        facts = gather_facts(matches, schedule, *state[1:])
        work = run_filter(facts, self.settings_, state[0])
        columns = {
            "p1_win": 1 / (1 + np.exp(-forecast_logit(work))),
            "pace": facts.pace,
            "fast": facts.fast,
        }
        even = facts.pace + (facts.style[:, 0] + facts.style[:, 1]) / 2
        lead = (POINT_LOGITS_PER_SKILL / 2 * work.gap[:, 0]).astype("float32")
        points = np.float32(POINTS_PER_LOGIT)
        for side, sign in enumerate((1, -1)):
            lasting, form, offset, variance = work.before[:, side].T.copy()
            skill, sd, style = lasting + form + offset, np.sqrt(variance), facts.style[:, side]
            fields = {
                "rating": START + points * (lasting + form),
                "surface_rating": START + points * skill,
                "deviation": points * sd,
                "skill": skill,
                "skill_sd": sd,
                "lasting": lasting,
                "form": form,
                "offset": offset,
                "serve": (POINT_LOGITS_PER_SKILL * skill + style) / 2,
                "return": (POINT_LOGITS_PER_SKILL * skill - style) / 2,
                "serve_win": 1 / (1 + np.exp(-(even + sign * lead))),
                "home": facts.home[:, side],
            }
            columns |= {f"player{side + 1}_{name}": values for name, values in fields.items()}
        return columns


def default_settings(matches: pd.DataFrame) -> SkillSettings:
    """Return the shipped settings for the table's tour."""
    tour = matches["tour"].iloc[0]
    if tour in ("atp", "wta"):
        return SkillSettings.load(tour)
    # Without rankings a newcomer is the reference, and a fortnight off is no sign of injury.
    return SkillSettings.load("atp")._replace(debut_main=0, debut_form=0, absence_form=0)
