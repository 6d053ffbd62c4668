"""``ratings`` and ``fit-skill``: leaderboards, and the skill filter's settings."""

import sys
from pathlib import Path
from typing import Annotated, Literal

import typer

from tennis_models.cli.options import Data, Out, Tour, read_day, spare_inputs
from tennis_models.errors import DataError

SHOWN = ["name", "id", "surface_rating", "rating", "deviation", "matches_in_year", "last_match"]


def ratings(
    data: Data = None,
    tour: Tour = "atp",
    system: Annotated[
        Literal["elo", "glicko2", "skill"] | None,
        typer.Option(case_sensitive=False, help="[default: skill, or elo for doubles]"),
    ] = None,
    surface: Annotated[str | None, typer.Option(help="hard, clay, grass or carpet.")] = None,
    as_of: Annotated[str | None, typer.Option(metavar="DATE", help="Ignore later matches.")] = None,
    top: Annotated[int, typer.Option(min=1, help="How many to print. --out gets all.")] = 20,
    out: Out = None,
    doubles: Annotated[bool, typer.Option("--doubles", help="Doubles, not singles.")] = False,
    settings: Annotated[Path | None, typer.Option(help="A file from fit-skill.")] = None,
) -> None:
    """Print a leaderboard of the players who played in the last year."""
    from tennis_models.data import describe_data, load_matches
    from tennis_models.data.tables import write_csv
    from tennis_models.ratings import SYSTEMS, SkillFilter, SkillSettings

    system = system or ("elo" if doubles else "skill")
    if settings and system != "skill":
        raise DataError("--settings is for --system skill.")
    engine = SkillFilter(SkillSettings.load(settings)) if settings else SYSTEMS[system]()
    day, out = read_day("--as-of", as_of) if as_of else None, spare_inputs(out, data)
    matches = load_matches(tour, data, doubles=doubles)
    board = engine.fit(matches).leaderboard(day, surface)

    print(f"Data: {describe_data(data)}.")
    print(f"Read {len(matches):,} matches and left out {matches.attrs['left_out']:,} rows.")
    on = f" on {surface.lower()}" if surface else ""
    print(f"{system} ratings{on}, from matches up to {board['last_match'].max():%Y-%m-%d}:")
    if surface and system == "glicko2":
        print("(Glicko-2 has one rating for all surfaces.)")
    shown = board.head(top).filter(SHOWN).rename_axis(None)
    print(shown.to_string(float_format="{:.0f}".format))
    if out:
        write_csv(board.reset_index().round(dict.fromkeys(board.select_dtypes("floating"), 4)), out)
        print(f"Wrote {len(board):,} players to {out}.")


def fit_skill(
    out: Annotated[Path, typer.Option(dir_okay=False, help="The JSON file to write.")],
    data: Data = None,
    tour: Tour = "atp",
    seasons: Annotated[
        tuple[int, int] | None,
        typer.Option(metavar="FIRST LAST", help="[default: 2005 2018; all of your own results]"),
    ] = None,
) -> None:
    """Fit the skill filter's settings by likelihood. On a whole tour this takes a minute or two."""
    from tennis_models.data import describe_data, load_matches
    from tennis_models.evaluate import log_loss
    from tennis_models.evaluate.splits import LAST_TUNING_SEASON
    from tennis_models.ratings import SkillFilter, SkillSettings, fit_settings

    spare_inputs(out, data)
    matches = load_matches(tour, data)
    own = matches["tour"].iloc[0] != tour
    if seasons or not own:
        matches = matches[matches["season"].between(*(seasons or (2005, LAST_TUNING_SEASON)))]
    print(f"Data: {describe_data(data)}. Fitting to {len(matches):,} matches.", flush=True)
    fitted = fit_settings(matches, None if own else SkillSettings(), progress=sys.stderr.isatty())
    fitted.save(out)
    done = matches["status"] == "completed"
    for name, settings in (("shipped", None), ("new", fitted)):
        p = SkillFilter(settings).fit(matches).forecasts_["p1_win"]
        print(f"Log-loss with the {name} settings: {log_loss(matches['won'][done], p[done]):.4f}")
    print(f"Wrote {out}. Both scores are of the matches fitted to, which flatters the new ones.")
