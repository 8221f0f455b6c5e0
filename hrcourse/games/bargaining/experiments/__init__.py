"""Seeded experiments on bots. What they show describes these bots, and not people.

Game k has the same seed and the same bots under every treatment, so treatments are compared game
by game, and much of the luck of the deal cancels.
"""

import dataclasses
from collections.abc import Iterable, Mapping
from itertools import islice
from random import Random
from typing import Any

from hrcourse.common.errors import InputError, quoted
from hrcourse.common.exact import whole
from hrcourse.common.intervals import Estimate
from hrcourse.games.bargaining import rules
from hrcourse.games.bargaining.definition import GAME
from hrcourse.games.bargaining.experiments.measures import MEASURES, measured, measures_of
from hrcourse.games.bargaining.experiments.results import Results, Trial
from hrcourse.games.bargaining.rules.settings import COLOURS
from hrcourse.games.bargaining.scoring import Score
from hrcourse.play import experiment
from hrcourse.play import settings as settings_of
from hrcourse.play.bots import Bot
from hrcourse.play.experiment import PlannedGame
from hrcourse.play.match import Match

__all__ = ["MEASURES", "Estimate", "Results", "compare", "measured", "sweep"]

MAX_GAMES, MAX_TREATMENTS = 5000, 12


def sweep(setting: str, values: Iterable[Any], /, **more: Any) -> Results:
    """Try each of some values of one setting. The other arguments are those of `compare`."""
    if not isinstance(setting, str):
        raise InputError(f'name the setting to vary, such as "tempo", not {quoted(setting)}')
    if isinstance(values, str) or not isinstance(values, Iterable):
        raise InputError(f"give a list of values for {setting}, not {quoted(values)}")
    if setting in more:
        raise InputError(f"{setting} is being varied, so it cannot also be fixed")
    fixed = {name: more[name] for name in more.keys() - {"games", "seed", "bots", "red"}}
    checked = (
        getattr(settings_of.build(GAME.settings, fixed | {setting: value}), setting)
        for value in islice(values, MAX_TREATMENTS + 1)
    )
    results = compare({value: {setting: value} for value in checked}, **more)
    return dataclasses.replace(results, varied=setting)


def compare(
    treatments: Mapping[Any, Mapping[str, Any]],
    /,
    *,
    games: int = 100,
    seed: int = 0,
    bots: Iterable[object] | None = None,
    red: object = None,
    **settings: Any,
) -> Results:
    """Play `games` games under each treatment, which is a name with its own settings.

    Each seat of each game gets a bot drawn by lot from `bots`, by default all but `random`, unless
    `red` fixes the first. A bot is a name, a Bot or a function. `settings` apply throughout.
    """
    games, seed = whole(games, "games", 2, MAX_GAMES), experiment.checked_seed(seed)
    plans, pool = _checked(treatments, settings), _pool(bots)
    first = [] if red is None else [GAME.bots.find(red)]
    design = []
    for k in range(games):
        rng = Random(f"{seed}/{k}")
        deal, drawn = rng.getrandbits(53), rng.choices(pool, k=len(COLOURS))
        drawn[: len(first)] = first
        design += [PlannedGame(name, drawn[: s["players"]], s, deal) for name, s in plans.items()]
    trials: dict[Any, list[Trial]] = {name: [] for name in plans}
    for name, match in experiment.run(GAME, design):
        trials[name].append(_trial(match))
    return Results(trials)


def _trial(match: Match) -> Trial:
    score = Score.of(rules.open_view(match.state))
    limits = {name: measure.limits(score) for name, measure in MEASURES.items()}
    return Trial(match.record, measures_of(score), limits)


def _checked(treatments: object, common: Mapping[str, Any]) -> dict[Any, dict[str, Any]]:
    """Every treatment is checked before any is played."""
    if not isinstance(treatments, Mapping) or not all(
        isinstance(own, Mapping) for own in treatments.values()
    ):
        raise InputError('give each treatment with its settings, as in {"Fast": {"tempo": 8}}')
    if not 1 <= len(treatments) <= MAX_TREATMENTS:
        raise InputError(f"an experiment has from 1 to {MAX_TREATMENTS} treatments")
    built = {
        name: settings_of.build(GAME.settings, {**common, **own})
        for name, own in treatments.items()
    }
    if any(settings.is_tutorial for settings in built.values()):
        raise InputError("the tutorial follows a script, so choose another map for an experiment")
    return {name: dataclasses.asdict(settings) for name, settings in built.items()}


def _pool(bots: object) -> list[Bot]:
    wanted = GAME.bots.mysteries if bots is None else bots
    listed = wanted if isinstance(wanted, Iterable) and not isinstance(wanted, str) else [wanted]
    pool = [GAME.bots.find(bot) for bot in listed]
    if not pool:
        raise InputError("name at least one bot")
    # A set's order changes from one run to the next, and the results must not.
    return sorted(pool, key=lambda bot: bot.name)
