import pickle
from collections import Counter
from random import Random

import pytest

from hrcourse import InputError
from hrcourse.games.military_chess import rules
from hrcourse.games.military_chess.bots import counting
from hrcourse.games.military_chess.rules import movement, pieces, setups
from hrcourse.games.military_chess.rules.board import board
from hrcourse.games.military_chess.rules.state import Settings
from hrcourse.play import IllegalMove
from tests.games.military_chess.helpers import after, brawl, position

BOARDS = ["mini", "two", "four"]
FLAGS = {"R41": (0, "flag"), "B41": (1, "flag")}
FOUR = {f"{initial}62": (seat, "flag") for seat, initial in enumerate("RBGY")}


def moves(state):
    return rules.view(state, state.public.turn).moves


def ending(state):
    outcome = rules.outcome(state)
    return outcome.status, [score for score, _ in outcome.scores]


def standing(state):
    return {
        n: r for seat in range(len(state.armies)) for n, r in rules.view(state, seat).mine.items()
    }


@pytest.mark.parametrize(
    ("name", "counts"),
    [
        ("two", (60, 10, 133, 35, 32, 7)),
        ("four", (129, 20, 288, 92, 73, 18)),
        ("mini", (24, 2, 45, 19, 16, 7)),
    ],
)
def test_nodes_camps_edges_rails_and_lines(name, counts):
    on = board(name)
    roads, rails = (sum(map(len, links)) // 2 for links in (on.roads, on.rails))
    stations = sum(map(bool, on.rails))
    assert (len(on.names), len(on.camps), roads + rails, rails, stations, len(on.lines)) == counts
    assert len(set(on.points)) == len(on.names)


def test_one_territory():
    on = board("two")
    red = {node for node, owner in enumerate(on.owners) if owner == 0}
    roads, rails = (sum(len(red & set(k[n])) for n in red) // 2 for k in (on.roads, on.rails))
    sides = [line for line in on.lines if len(red & set(line)) > 1]
    assert (len(red), len(red & on.camps), roads + rails, rails, len(sides)) == (30, 5, 65, 16, 4)


def test_lines_are_straight_but_for_four_curves_to_the_right_hand_neighbour():
    on = board("four")
    bent = [
        line for line in on.lines if all(len({on.points[n][k] for n in line}) > 1 for k in (0, 1))
    ]
    ends = [(on.names[line[0]], on.names[line[-1]], len(line)) for line in bent]
    assert ends == [("R55", "B51", 10), ("B55", "G51", 10), ("G55", "Y51", 10), ("Y55", "R51", 10)]
    assert on.points[on.numbers["B33"]][0] > 0  # so turns go anticlockwise


@pytest.mark.parametrize(
    ("name", "pieces_each", "number"), [("mini", 11, 126_000), ("two", 25, 709_596_419_051_520_000)]
)
def test_the_number_of_legal_set_ups(name, pieces_each, number):
    on = board(name)
    masks = [on.allowed[node] for node in on.homes[0]]
    assert sum(on.army.values()) == len(masks) == pieces_each
    assert counting.ways(tuple(sorted(on.army.items())), masks).total == number


@pytest.mark.parametrize(("name", "ordinary", "engineer"), [("two", 15, 33), ("four", 23, 74)])
def test_destinations_on_an_empty_board(name, ordinary, engineer):
    assert len(moves(position(name, R51=(0, "major")))) == ordinary
    assert len(moves(position(name, R51=(0, "engineer")))) == engineer


@pytest.mark.parametrize(
    ("attacker", "defender", "left"),
    [
        ("marshal", "general", "marshal"),
        ("lieutenant", "colonel", "colonel"),
        ("engineer", "lieutenant", "lieutenant"),
        ("colonel", "colonel", None),
        ("bomb", "marshal", None),
        ("marshal", "bomb", None),
        ("bomb", "mine", None),
        ("engineer", "mine", "engineer"),
        ("marshal", "mine", "mine"),
    ],
)
def test_combat(attacker, defender, left):
    state = after(position("mini", R11=(0, attacker), B13=(1, defender), **FLAGS), "R11-B13")
    assert standing(state).get("B13") == left and "R11" not in standing(state)


@pytest.mark.parametrize("attacker", ["engineer", "bomb"])
def test_taking_the_flag_wins_even_with_a_bomb(attacker):
    state = position("mini", B31=(0, attacker), B11=(1, "general"), **FLAGS)
    assert ending(after(state, "B31-B41")) == ("flag captured", [1, 0])


@pytest.mark.parametrize(
    ("move", "reason"),
    [
        ("R41-R42", "flag never moves"),
        ("R33-R23", "mine never moves"),
        ("R43-R42", "headquarters never moves"),
        ("R11-R22", "camp cannot be attacked"),
        ("R11-R12", "your own side"),
        ("R11-R13", "no clear way"),
        ("R11-B12", "no clear way"),
        ("R22-R21", "no piece on R22"),
        ("R21-R31", "no piece on R21"),
        ("R11-R11", "your own side"),
        *((junk, "names two nodes") for junk in ["", "R11", "R11-R99", "ready", 3, None, [], {}]),
    ],
)
def test_a_refusal_gives_its_reason(move, reason):
    own = {"R33": "mine", "R43": "colonel", "R11": "general", "R12": "bomb"}
    state = position("mini", R22=(1, "marshal"), **{n: (0, r) for n, r in own.items()}, **FLAGS)
    with pytest.raises(IllegalMove, match=reason):
        after(state, move)


def test_only_an_engineer_turns_and_nothing_jumps():
    others = {"R23": (0, "general"), "B13": (1, "general"), "B12": (1, "colonel"), **FLAGS}
    engineer = moves(position("mini", R31=(0, "engineer"), **others))
    assert {"R31-B12", "R31-B13", "R31-B23", "R31-R22"} <= set(engineer)
    colonel = [m[4:] for m in moves(position("mini", R31=(0, "colonel"), **others)) if "R31-" in m]
    assert colonel == ["R11", "R21", "R22", "R32", "R33", "B13"]


def test_a_marshals_fall_shows_its_own_flag_only():
    state = position("mini", R11=(0, "marshal"), B13=(1, "bomb"), **FLAGS)
    (flag,) = after(state, "R11-B13").public.flags
    assert state.public.board.owners[flag] == 0 and state.ranks[flag] == pieces.FLAG


def test_whoever_cannot_move_on_their_turn_is_out():
    last = position("mini", R11=(0, "colonel"), B13=(1, "colonel"), **FLAGS)
    assert ending(after(last, "R11-B13")) == ("no move left", [1, 0])
    walled = {"B42": (1, "marshal"), "B32": (1, "mine"), "B43": (1, "mine")}
    state = position("mini", R11=(0, "colonel"), **walled, **FLAGS)
    assert after(state, "R11-R12").public.winners == [0]


def test_partners_cannot_fight_and_a_team_loses_only_when_both_are_out():
    men = {"B52": (0, "major"), "B51": (2, "major"), "B11": (1, "major"), "Y11": (3, "major")}
    state = position("four", **men, **FOUR)
    assert "B52-B51" not in moves(state)
    state = after(state, "B52-B62")
    assert "B11" not in standing(state) and rules.to_act(state) == [2]
    state = after(state, "B51-B41", "resign")
    assert rules.outcome(state)[:2] == ("resigned", ((1, 2), (0, 0), (1, 2), (0, 0)))


def test_a_draw_needs_everybody_and_may_be_offered_once_a_turn():
    offered = after(brawl("four", 0)[1][0], "offer draw")
    assert rules.to_act(offered) == [1, 2, 3]
    assert ending(after(offered, *["accept draw"] * 3)) == ("draw agreed", [0.5] * 4)
    declined = after(offered, "accept draw", "decline draw")
    assert rules.to_act(declined) == [0] and rules.options(declined, 0)["words"] == ["resign"]
    with pytest.raises(IllegalMove, match="once"):
        after(declined, "offer draw")
    with pytest.raises(IllegalMove, match="answer"):
        after(offered, ["accept draw"])


@pytest.mark.parametrize(("name", "limit"), [("mini", 30), ("two", 70)])
def test_quiet_moves_draw(name, limit):
    state = position(name, R21=(0, "colonel"), B21=(1, "colonel"))
    shuffle = ["R21-R22", "B21-B22", "R22-R21", "B22-B21"] * 20
    assert not rules.outcome(after(state, *shuffle[: limit - 1]))
    assert rules.outcome(after(state, *shuffle[:limit])).status == "draw without combat"


def test_the_mini_game_stops_after_200_moves():
    state = position("mini", R21=(0, "colonel"), B21=(1, "colonel"))
    late = state._replace(public=state.public._replace(made=198))
    assert not rules.outcome(after(late, "R21-R22"))
    assert rules.outcome(after(late, "R21-R22", "B21-B22")).status == "draw at the move limit"


def test_set_ups_are_checked():
    state = rules.start(Settings(), 1)
    army = "marshal general colonel bomb lieutenant engineer mine engineer flag mine lieutenant"
    army = army.split()
    assert rules.view(rules.apply(state, 1, {"setup": army}), 1).mine["B41"] == "flag"

    def swapped(a, b):
        return [army[{a: b, b: a}.get(k, k)] for k in range(11)]

    for wrong, reason in [
        (swapped(8, 9), "flag must stand in a headquarters"),
        (swapped(4, 6), "last two rows"),
        (swapped(0, 3), "front row"),
        (["marshal"] * 11, "1 of the rank marshal, not 11"),
        (["major", *army[1:]], "no 'major'"),
        ([[], *army[1:]], "has no"),
        (army[1:], "list of 11"),
        (None, "list of 11"),
    ]:
        with pytest.raises(IllegalMove, match=reason):
            rules.apply(state, 0, {"setup": wrong})
    with pytest.raises(IllegalMove, match="first set up"):
        rules.apply(state, 0, "R11-R22")


@pytest.mark.parametrize("name", BOARDS)
def test_dealt_set_ups_are_legal_and_varied(name):
    on, dealt = board(name), [a for k in range(5) for a in rules.start(Settings(name), k).armies]
    for army in dealt:
        assert setups.checked(on, 1, [pieces.NAMES[rank] for rank in army]) == army
    assert len(set(dealt)) == len(dealt)


def test_a_random_set_up_puts_the_bomb_where_counting_says():
    on, rng = board("mini"), Random(0)
    tallies = counting.tallies(tuple(sorted(on.army.items())), [on.allowed[n] for n in on.homes[0]])
    seen = Counter(setups.at_random(on, rng).index(pieces.BOMB) for _ in range(3000))
    assert all(
        abs(seen[k] / 3000 - t[pieces.BOMB] / 126_000) < 0.025 for k, t in enumerate(tallies)
    )


@pytest.mark.parametrize("name", BOARDS)
def test_the_moves_offered_are_just_those_allowed(name):
    rng, on = Random(0), board(name)
    for state in rng.sample(brawl(name, 0)[1][:-1], 4):
        offered, seat = moves(state), state.public.turn
        for origin in rng.choices(list(rules.view(state, seat).mine), k=4):
            for move in (f"{origin}-{stop}" for stop in on.names):
                if move in offered:
                    event = after(state, move).public.history[len(state.public.history)]
                    is_engineer = state.ranks[event.piece] == pieces.ENGINEER
                    assert is_engineer or not movement.turns(on, event.route)
                else:
                    with pytest.raises(IllegalMove):
                        after(state, move)
        assert pickle.loads(pickle.dumps(state)) == state


@pytest.mark.parametrize("settings", [{"board": "huge"}, {"board": []}, {"quiet": -1}])
def test_bad_settings(settings):
    with pytest.raises(InputError):
        Settings(**settings)
