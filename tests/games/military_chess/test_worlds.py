from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import combinations, permutations
from operator import itemgetter
from random import Random

import pytest
from scipy.stats import chisquare

from hrcourse.games.military_chess import rules
from hrcourse.games.military_chess.bots import evidence, linked, worlds
from hrcourse.games.military_chess.rules.board import board
from hrcourse.games.military_chess.rules.pieces import BOMB, BY_NAME, FLAG, MINE
from tests.games.military_chess.helpers import after, armies_of, begun, brawl

MINI = board("mini")


@cache
def every_set_up():
    """The mini board's, straight from the rules of placement, by where flag and mines stand."""
    officers = [rank for rank, n in MINI.army.items() for _ in range(n) if rank > BOMB]
    orders, found = set(permutations(officers)), {}
    for flag in (8, 10):
        for mines in combinations(set(range(5, 11)) - {flag}, 2):
            for bomb in set(range(3, 11)) - {flag, *mines}:
                places = [flag, *mines, bomb]
                places += [k for k in range(11) if k not in places]
                arrange = itemgetter(*map(places.index, range(11)))
                found.setdefault((flag, mines), []).extend(
                    arrange((FLAG, MINE, MINE, BOMB, *order)) for order in orders
                )
    return found


def survivors(moves, states):
    """After each move, Blue's set-ups with which the referee would have announced the same."""
    groups = list(every_set_up().values())
    for move, before, then in zip(moves, states, states[1:], strict=False):
        event = then.public.history[len(before.public.history)]
        involved = [k for k, p in enumerate(MINI.homes[1]) if p in (event.piece, event.target)]
        ranks_involved = itemgetter(*involved) if involved else len

        def agrees(army, before=before, move=move, then=then):
            try:
                return after(before._replace(armies=(before.armies[0], army)), move)[0] == then[0]
            except ValueError:
                return False

        for k, group in enumerate(groups):
            examples = dict(zip(map(ranks_involved, group), group, strict=True))
            fitting = {ranks for ranks, army in examples.items() if agrees(army)}
            groups[k] = [army for army in group if ranks_involved(army) in fitting]
        yield then, [army for group in groups for army in group]


@pytest.mark.parametrize("seed", range(5))
def test_counts_chances_and_samples_match_exact_enumeration(seed):
    tested = 0
    for state, armies in survivors(*brawl("mini", seed)):
        view = rules.view(state, 0)
        assert worlds.count(view, 1) == len(armies)
        if len(armies) < 5000:
            chances = worlds.chances(view)
            for piece, ranks in zip(MINI.homes[1], zip(*armies, strict=True), strict=True):
                shares = {rank: Fraction(n, len(armies)) for rank, n in Counter(ranks).items()}
                assert chances[piece] == shares
        if 1 < len(armies) < 400 and not tested:
            drawn = worlds.sample(view, 12 * len(armies), Random(seed))
            seen = Counter(armies_of(MINI, world)[1] for world in drawn)
            assert set(seen) <= set(armies)
            tested = chisquare([seen[army] for army in armies]).pvalue
            assert tested > 0.001
    assert tested or len(armies) >= 400


def test_a_seat_that_still_has_the_turn_is_not_down_to_its_mines():
    def army(text):
        return [BY_NAME[name] for name in text.split()]

    red = army(
        "marshal general colonel bomb lieutenant engineer mine engineer flag mine lieutenant"
    )
    blue = army(
        "colonel general marshal lieutenant bomb engineer mine engineer flag lieutenant mine"
    )
    state = begun("mini", [red, blue])
    keep = {MINI.numbers[name] for name in ["R11", "R41", "B31", "B32", "B41", "B43"]}
    at = tuple(piece if piece in keep else None for piece in state.public.at)
    view = rules.view(after(state._replace(public=state.public._replace(at=at)), "R11-R21"), 0)
    a, b = MINI.numbers["B31"], MINI.numbers["B32"]
    assert not any(w[a] == w[b] == MINE for w in worlds.sample(view, 200, Random(0)))
    assert worlds.count(view, 1) == 126_000 * 9 // 10


@pytest.mark.parametrize(("name", "seed"), [("mini", 7), ("two", 0), ("four", 0), ("four", 1)])
def test_every_sampled_world_replays_to_the_same_history(name, seed):
    moves, states = brawl(name, seed)
    for made in range(len(moves), 0, -len(moves) // 4):
        seat = made % len(states[0].armies)
        for world in worlds.sample(rules.view(states[made], seat), 2, Random(made)):
            armies = armies_of(board(name), world)
            assert armies[seat] == states[0].armies[seat]
            assert after(begun(name, armies), *moves[:made]).public == states[made].public


@pytest.mark.parametrize("name", ["two", "four"])
def test_the_truth_is_never_ruled_out(name):
    for state in brawl(name, 0)[1][::25]:
        for seat in (0, None):
            masks = evidence.gather(rules.view(state, seat)).masks
            assert all(masks[piece] >> rank & 1 for piece, rank in state.ranks.items())


def test_backtracking_comes_close_to_the_exact_chances_where_they_are_known():
    view, rng = rules.view(brawl("mini", 0)[1][8], 0), Random(0)
    drawn = [linked.draw(MINI, [1], evidence.gather(view), rng) for _ in range(500)]
    for piece, chances in worlds.chances(view).items():
        seen = Counter(world[piece] for world in drawn)
        assert all(abs(seen[rank] / 500 - chance) < 0.08 for rank, chance in chances.items())
