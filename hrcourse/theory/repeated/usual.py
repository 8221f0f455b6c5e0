"""Grim, tit-for-tat and the other usual automata, for a game with the two actions named."""

from itertools import pairwise
from typing import Any

from hrcourse.common.errors import InputError, quoted
from hrcourse.theory.repeated.automaton import MAX_STATES, Action, Automaton


def always(action: Action) -> Automaton:
    """Plays one action, whatever happens."""
    return Automaton({"steady": (action, {})}, f"always {action}")


def grim(cooperate: Action = "cooperate", defect: Action = "defect") -> Automaton:
    """Cooperates until the other fails to, and never again. It overlooks its own lapses."""
    states = {"calm": (cooperate, {cooperate: "calm", ...: "angry"}), "angry": (defect, {})}
    return Automaton(states, "grim")


def tit_for_tat(cooperate: Action = "cooperate", defect: Action = "defect") -> Automaton:
    """Cooperates at first, and afterwards whenever the other has just done so."""
    copy = {cooperate: "calm", ...: "angry"}
    return Automaton({"calm": (cooperate, copy), "angry": (defect, copy)}, "tit-for-tat")


def trigger(
    cooperate: Action = "cooperate", defect: Action = "defect", *, rounds: int | None = None
) -> Automaton:
    """Cooperates until either player fails to. Then it defects for ever, or for some rounds.

    Those rounds are counted afresh whenever either player fails to defect in one.
    """
    both = cooperate, cooperate
    if rounds is None:
        states: dict[str, Any] = {"calm": (cooperate, {both: "calm", ...: "angry"})}
        return Automaton(states | {"angry": (defect, {})}, "trigger")
    if not hasattr(rounds, "__index__") or not 1 <= rounds < MAX_STATES:
        raise InputError(f"rounds is a whole number from 1 to {MAX_STATES - 1}: {quoted(rounds)}")
    names = [f"{left} to go" for left in range(rounds, 0, -1)]
    states = {"calm": (cooperate, {both: "calm", ...: names[0]})}
    for state, following in pairwise([*names, "calm"]):
        states[state] = defect, {(defect, defect): following, ...: names[0]}
    return Automaton(states, f"{rounds}-round trigger")


def win_stay_lose_shift(cooperate: Action = "cooperate", defect: Action = "defect") -> Automaton:
    """Cooperates at first. It repeats its last move if the other cooperated, or else changes."""
    changes = {(cooperate, cooperate): "calm", (defect, defect): "calm", ...: "angry"}
    states = {"calm": (cooperate, changes), "angry": (defect, changes)}
    return Automaton(states, "win-stay-lose-shift")
