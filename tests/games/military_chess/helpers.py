"""Positions and games for the tests."""

from functools import cache
from random import Random

from hrcourse.games.military_chess import rules
from hrcourse.games.military_chess.rules import setups
from hrcourse.games.military_chess.rules.board import board
from hrcourse.games.military_chess.rules.pieces import BY_NAME, NAMES
from hrcourse.games.military_chess.rules.state import PLAYING, Public, Settings, State


def position(name, turn=0, **standing):
    """A game under way, from node=(seat, rank). Pieces that are not named have left the board."""
    on = board(name)
    armies = [setups.at_random(on, Random(seat)) for seat in range(on.plan.seats)]
    spare = [
        list(zip(home, army, strict=True)) for home, army in zip(on.homes, armies, strict=True)
    ]
    at = [None] * len(on.names)
    for node, (seat, rank) in standing.items():
        found = next(pair for pair in spare[seat] if pair[1] == BY_NAME[rank])
        spare[seat].remove(found)
        at[on.numbers[node]] = found[0]
    ready = frozenset(range(on.plan.seats))
    return State(Public(Settings(name), PLAYING, ready, tuple(at), turn=turn), tuple(armies))


def after(state, *moves):
    for move in moves:
        state = rules.apply(state, rules.to_act(state)[0], move)
    return state


def begun(name, armies):
    setups = ({"setup": [NAMES[rank] for rank in army]} for army in armies)
    return after(rules.start(Settings(name), 0), *setups)


@cache
def brawl(name, seed):
    """The moves and states of a game from any legal set-ups, in which players like to attack."""
    rng, on = Random(seed), board(name)
    states, moves = [begun(name, [setups.at_random(on, rng) for _ in on.homes])], []
    while not states[-1].public.over:
        view = rules.view(states[-1], states[-1].public.turn)
        enemies = view.theirs
        attacks = [move for move in view.moves if move[4:] in enemies]
        moves.append(rng.choice(attacks if attacks and rng.random() < 0.7 else view.moves))
        states.append(after(states[-1], moves[-1]))
    return moves, states


def armies_of(on, world):
    return tuple(tuple(world[piece] for piece in home) for home in on.homes)
