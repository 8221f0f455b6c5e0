"""Whether a pair of automata is an equilibrium of the endlessly repeated game.

It is a *Nash equilibrium* if neither player has a better plan from the start. It is *subgame
perfect* if neither has one after any history, even a history that should never have happened. By
the one-deviation principle, that is so just when straying for a single round never pays.
"""

from collections.abc import Iterator
from itertools import islice

import sympy as sp

from hrcourse.common.errors import InputError
from hrcourse.theory.game.game import Game
from hrcourse.theory.inputs import Action, ActionPair, tidy
from hrcourse.theory.repeated.automaton import Automaton, State
from hrcourse.theory.repeated.discounting import Profile, States, delta, total
from hrcourse.theory.repeated.patience import Check, Deviation, check

MAX_DEVIATIONS = 200


def one_deviation(game: Game, row: Automaton, col: Automaton | None = None) -> Check:
    """When the pair is subgame perfect. Both players use `row` unless `col` is given."""
    profile = Profile(game, row, row if col is None else col)
    pairs = reachable(profile)
    _require_few(len(pairs) * (max(game.A.shape) - 1))
    opening = (
        f"Some history leads to each of these pairs of states: {', '.join(map(_pair, pairs))}."
    )
    found = (
        d for states in pairs for side in _sides(profile) for d in _once(profile, states, side)
    )
    return check(opening + _symmetry(profile), found, "subgame perfect")


def nash(game: Game, row: Automaton, col: Automaton | None = None) -> Check:
    """When the pair is a Nash equilibrium. Both players use `row` unless `col` is given."""
    profile = Profile(game, row, row if col is None else col)
    opening = (
        "We compare keeping to the strategy with each plan that depends only on the other's "
        "state, since nothing cleverer can earn more."
    )
    found = (d for side in _sides(profile) for d in replies(profile, profile.start, side))
    return check(opening + _symmetry(profile), found, "a Nash equilibrium")


def reachable(profile: Profile) -> list[States]:
    """The pairs of states after any history at all, the nearest first."""
    pairs = [profile.start]
    for states in pairs:
        following = dict.fromkeys(profile.after(states, cell) for cell in profile.game.cells)
        pairs += [new for new in following if new not in pairs]
    return pairs


def _once(profile: Profile, states: States, side: int) -> Iterator[Deviation]:
    """Each way to stray for one round, and then follow one's automaton again."""
    game, planned = profile.game, profile.cell(states)
    keeping = tidy(profile.worth(states, side))
    for action in game.actions(side):
        if action != planned[side]:
            cell = _cell(side, action, planned[1 - side])
            following = profile.after(states, cell)
            yield Deviation(
                f"In {_pair(states)}, {game.players[side]} could play {action} for once, "
                f"which leads to {_pair(following)}.",
                keeping,
                game[cell][side] + delta * tidy(profile.worth(following, side)),
            )


def replies(profile: Profile, states: States, side: int) -> Iterator[Deviation]:
    """Each plan whose action depends only on the other's state, unless it changes nothing."""
    game, other = profile.game, (profile.col, profile.row)[side]

    def paths(
        seen: list[State], cells: list[ActionPair], now: State
    ) -> Iterator[tuple[list[ActionPair], int]]:
        """The cells played until the other's state comes round again, and where the loop starts."""
        if now in seen:
            yield cells, seen.index(now)
            return
        theirs = other.action(now)
        for action in game.actions(side):
            cell, following = _cell(side, action, theirs), other.after(now, theirs, action)
            yield from paths([*seen, now], [*cells, cell], following)

    plans = list(islice(paths([], [], states[1 - side]), MAX_DEVIATIONS + 1))
    _require_few(len(plans))
    keeping = tidy(profile.worth(states, side))
    for cells, loop in plans:
        straying = total([game[cell][side] for cell in cells], loop)
        if sp.cancel(straying - keeping) != 0:
            plan = _plan([cell[side] for cell in cells], loop)
            yield Deviation(f"{game.players[side]} could play {plan}.", keeping, straying)


def _require_few(deviations: int) -> None:
    if deviations > MAX_DEVIATIONS:
        raise InputError(f"a player has over {MAX_DEVIATIONS} deviations to try; use fewer states")


def _sides(profile: Profile) -> tuple[int, ...]:
    """The players who need checking."""
    game, row, col = profile.game, profile.row, profile.col
    same = (row.start, row._rules) == (col.start, col._rules)
    return (0,) if same and game.rows == game.cols and game.A == game.B.T else (0, 1)


def _symmetry(profile: Profile) -> str:
    alone = f" By symmetry, we need only check {profile.game.players[0]}."
    return alone if _sides(profile) == (0,) else ""


def _cell(side: int, mine: Action, theirs: Action) -> ActionPair:
    return (theirs, mine) if side else (mine, theirs)


def _pair(states: States) -> str:
    return f"({states[0]}, {states[1]})"


def _plan(actions: list[Action], loop: int) -> str:
    first, cycle = (", ".join(map(str, part)) for part in (actions[:loop], actions[loop:]))
    if len(set(actions)) == 1:
        return f"{actions[0]} for ever"
    ending = f"{cycle} for ever" if len(actions) - loop == 1 else f"({cycle}) over and over"
    return f"{first}, and then {ending}" if first else ending
