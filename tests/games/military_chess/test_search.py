from random import Random

import pytest

from hrcourse.games.military_chess import rules
from hrcourse.games.military_chess.bots import search
from hrcourse.games.military_chess.bots.agent import Agent
from hrcourse.games.military_chess.rules import movement
from hrcourse.games.military_chess.rules.board import board
from hrcourse.games.military_chess.rules.pieces import FLAG, LOSES, MINE, WINS, fight
from tests.games.military_chess.helpers import brawl, position


def minimax(on, cells, step, plies):
    """A move's value with no pruning and no bookkeeping: every leaf is added up afresh."""
    team, seats = cells[step[0]] >> 4 & 1, len(on.homes)
    worth = search.worths(on, tuple(n for n, cell in enumerate(cells) if cell & 15 == FLAG))

    def total(cells):
        return sum(worth[c][n] * (-1) ** (team + (c >> 4)) for n, c in enumerate(cells) if c)

    def without(cells, seat):
        return [0 if cell >> 4 == seat else cell for cell in cells]

    def moved(cells, origin, stop):
        piece, target, cells = cells[origin], cells[stop], list(cells)
        result = fight(piece & 15, target & 15) if target else WINS
        cells[origin], cells[stop] = 0, {WINS: piece, LOSES: target}.get(result, 0)
        return without(cells, target >> 4) if target & 15 == FLAG else cells

    def value(cells, mover, plies):
        playing = {cell >> 4 for cell in cells if cell & 15 == FLAG}
        if len({seat % 2 for seat in playing}) < 2:
            return total(cells)
        seat = next(s % seats for s in range(mover + 1, mover + 5) if s % seats in playing)
        if plies:
            steps = movement.moves(on, cells, seat)
            values = [value(moved(cells, *step), seat, plies - 1) for step in steps]
        else:
            able = (c >> 4 == seat and c & 15 > MINE and on.rays[n] for n, c in enumerate(cells))
            values = [total(cells)] if any(able) else []
        if not values:
            return value(without(cells, seat), seat, plies)
        return max(values) if seat % 2 == team else min(values)

    return value(moved(cells, *step), cells[step[0]] >> 4, plies - 1) - total(cells)


@pytest.mark.parametrize(
    ("name", "plies", "games", "moments"),
    [
        ("mini", 1, 3, slice(None, -1)),
        ("mini", 2, 6, slice(None, -1, 2)),
        ("mini", 3, 4, slice(-5, -1)),
        ("mini", 4, 3, slice(-2, -1)),
        ("two", 2, 1, slice(None, -1, 40)),
        ("four", 2, 2, slice(-60, -1, 13)),
        ("four", 3, 2, slice(-2, -1)),
    ],
)
def test_pruning_changes_neither_the_move_nor_its_value(name, plies, games, moments):
    on = board(name)
    for state in (state for seed in range(games) for state in brawl(name, seed)[1][moments]):
        cells = state.public.cells(state.ranks)
        steps = movement.moves(on, cells, state.public.turn)
        values = [minimax(on, cells, step, plies) for step in steps]
        pruned = search.Search(on, list(cells), plies)
        assert pruned.best(steps) == (values.index(max(values)), max(values))
        assert [pruned.value(step) for step in steps] == values and pruned.cells == cells


def test_it_takes_a_flag_and_does_not_throw_its_last_piece_on_a_mine():
    on, flags = board("mini"), {"R41": (0, "flag"), "B41": (1, "flag"), "B11": (1, "lieutenant")}

    def values(**standing):
        state = position("mini", **standing, **flags)
        view = rules.view(state, 0)
        tree = search.Search(on, state.public.cells(state.ranks), 2)
        return dict(zip(view.moves, map(tree.value, view.steps), strict=True))

    assert values(B31=(0, "colonel"))["B31-B41"] > 900
    assert values(B33=(0, "colonel"), B32=(1, "mine"))["B33-B32"] < -1000


def test_every_candidate_is_best_somewhere_and_is_scored_everywhere():
    state = brawl("mini", 1)[1][4]
    view, on = rules.view(state, 0), board("mini")
    thought = Agent(worlds=8).think(view, Random(0))
    best = set()
    for column, world in zip(zip(*thought.values, strict=True), thought.worlds, strict=True):
        values = {step: minimax(on, state.public.cells(world), step, 2) for step in view.steps}
        assert list(column) == [values[step] for step in thought.candidates]
        best.add(max(values, key=values.get))
    assert best == set(thought.candidates) and len(best) > 1
