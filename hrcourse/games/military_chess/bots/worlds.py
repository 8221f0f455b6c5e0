"""Worlds: complete guesses at the hidden ranks that fit everything a seat has seen."""

from collections import Counter
from fractions import Fraction
from random import Random

from hrcourse.games.military_chess.bots import counting, linked
from hrcourse.games.military_chess.bots.evidence import Evidence, gather
from hrcourse.games.military_chess.rules.board import Board
from hrcourse.games.military_chess.rules.pieces import MINE
from hrcourse.games.military_chess.rules.state import View

World = dict[int, int]  # the rank of every piece, fallen ones included


def sample(view: View, number: int, rng: Random) -> list[World]:
    """Independent worlds. They are exactly uniform unless combats link hidden pieces."""
    on, evidence, own = view.public.board, gather(view), view.own
    tied = sorted({on.owners[piece] for link in evidence.links for piece in link[:2]})
    army, counted = _army(on), []
    for seat in _hidden(view):
        if seat not in tied:
            masks = [evidence.masks[piece] for piece in on.homes[seat]]
            counted.append((on.homes[seat], masks, counting.ways(army, masks)))
    worlds: list[World] = []
    while len(worlds) < number:
        world = own | linked.draw(on, tied, evidence, rng) if tied else own.copy()
        for home, masks, ways in counted:
            world.update(zip(home, counting.draw(army, masks, ways, rng), strict=True))
        if not any(all(world[p] == MINE for p in group) for group in evidence.not_all_mines):
            worlds.append(world)
    return worlds


def chances(view: View) -> dict[int, dict[int, Fraction]]:
    """For each hidden piece, the share of worlds in which it has each rank.

    They are exact for two players. With four, each army is counted as if it were the only one.
    """
    on, evidence = view.public.board, gather(view)
    return {
        piece: {rank: Fraction(ways, tally.total()) for rank, ways in tally.items()}
        for seat in _hidden(view)
        for piece, tally in zip(on.homes[seat], _tallies(on, evidence, seat), strict=True)
    }


def count(view: View, seat: int) -> int:
    """How many set-ups of another seat are still possible, as `chances` counts them."""
    return _tallies(view.public.board, gather(view), seat)[0].total()


def _tallies(on: Board, evidence: Evidence, seat: int) -> list[Counter[int]]:
    home, masks = on.homes[seat], evidence.masks
    tallies = counting.tallies(_army(on), [masks[piece] for piece in home])
    # An earlier group was followed by a move of one of its pieces, which settled the matter.
    for group in [g for g in evidence.not_all_mines if on.owners[g[0]] == seat][-1:]:
        stuck = [1 << MINE if piece in group else masks[piece] for piece in home]
        ruled_out = counting.tallies(_army(on), stuck)
        tallies = [tally - excess for tally, excess in zip(tallies, ruled_out, strict=True)]
    return tallies


def _hidden(view: View) -> list[int]:
    return [seat for seat in range(view.public.board.plan.seats) if seat != view.seat]


def _army(on: Board) -> counting.Army:
    return tuple(sorted(on.army.items()))
