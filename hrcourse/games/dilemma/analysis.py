"""Each card as a game, exactly.

A card pays in two currencies: Project steps, and free steps. A player puts free steps on the track
that they value most. So of their three weights only one ratio matters, the *rate*: the worth of a
Project step over that of a free step, from 0 to 1.
"""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any

import sympy as sp

from hrcourse.common.errors import InputError, quoted
from hrcourse.games.dilemma.rules.cards import ANSWERS, PAYS, TITLES, TRACKS, Pay
from hrcourse.theory import Game, MultiGame, inputs
from hrcourse.theory.symmetric import Kind, classify

__all__ = ["card", "kinds", "rate", "valued"]


def card(name: str) -> MultiGame:
    """A challenge, with the objectives "project" and "free"."""
    known = {alias.lower(): key for key in PAYS for alias in (key, TITLES[key])}
    if not isinstance(name, str) or name.lower() not in known:
        raise InputError(f"the challenges are {', '.join(PAYS)}; not {quoted(name)}")
    pays = PAYS[known[name.lower()]]
    return MultiGame(
        {
            kind: Game.symmetric(
                [[getattr(pays[mine + theirs], kind) for theirs in ANSWERS] for mine in ANSWERS],
                ANSWERS,
            )
            for kind in Pay._fields
        }
    )


def rate(weights: Sequence[Any]) -> sp.Rational:
    """For weights on Project, Game and Slack."""
    given = [inputs.exact(weight) for weight in inputs.listed(weights, "the weights")]
    if len(given) != len(TRACKS) or not all(w.is_nonnegative for w in given) or not any(given):
        raise InputError("give weights for Project, Game and Slack: none negative, and not all 0")
    return given[0] / max(given)


def valued(name: str, row: Any = 1, col: Any = None) -> Game:
    """A card for players with these rates, which may be symbols. By default all steps are alike."""
    return card(name).weighted([row, 1], None if col is None else [col, 1])


def kinds(name: str) -> dict[sp.Set, Kind]:
    """The card's kind over each range of a rate that both players share."""
    symbol = sp.Symbol("lambda")
    R, S, T, P = valued(name, symbol).A
    ties = {root for gap in (T - R, P - S, R - P) for root in sp.solve(gap, symbol) if 0 < root < 1}
    ends = sorted({sp.S.Zero, sp.S.One} | ties)
    pieces = [(sp.FiniteSet(ends[0]), ends[0])]
    for low, high in pairwise(ends):
        pieces += [(sp.Interval.open(low, high), (low + high) / 2), (sp.FiniteSet(high), high)]
    ranges: dict[Kind, sp.Set] = {}
    for piece, sample in pieces:
        kind = classify(valued(name, sample))
        ranges[kind] = ranges.get(kind, sp.EmptySet) | piece
    return {rates: kind for kind, rates in ranges.items()}
