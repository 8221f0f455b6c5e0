"""Repeated games, against computations that share no method with the library's."""

import subprocess
import sys
from fractions import Fraction
from itertools import product

import pytest
import sympy as sp
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from hrcourse import Game, InputError
from hrcourse.games import matrix
from hrcourse.games.matrix.analysis import classic
from hrcourse.theory import plots, repeated
from hrcourse.theory.repeated import Automaton, delta
from tests.theory.strategies import games

T, R, P, S = sp.symbols("T R P S")
C, D = "cooperate", "defect"
LETTERS = Game.symmetric([[R, S], [T, P]], [C, D])
USUAL = {T: 5, R: 3, P: 1, S: 0}
DILEMMA = LETTERS.subs(USUAL)
HALF = sp.Rational(1, 2)


@st.composite
def profiles(draw):
    game = draw(games(largest=3))

    def automaton(own, others):
        states = range(draw(st.integers(1, 3)))
        changes = st.fixed_dictionaries({k: st.sampled_from(states) for k in product(own, others)})
        return Automaton({s: (draw(st.sampled_from(own)), draw(changes)) for s in states})

    return game, automaton(game.rows, game.cols), automaton(game.cols, game.rows)


def truncated(game, row, col, d, states=None, rounds=250):
    s, t = states or (row.start, col.start)
    table = {cell: [float(x) for x in game[cell]] for cell in game.cells}
    totals = [0, 0]
    for n in range(rounds):
        i, j = row.action(s), col.action(t)
        totals = [x + d**n * payoff for x, payoff in zip(totals, table[i, j], strict=True)]
        s, t = row.after(s, i, j), col.after(t, j, i)
    return totals


def best_totals(game, other, side, d):
    """By value iteration, the most that any plan earns against each of the other's states."""
    own = game.fractions(side)
    best = dict.fromkeys(other.states, 0.0)
    for _ in range(250):
        best = {
            s: max(
                own[a][other.action(s)] + d * best[other.after(s, other.action(s), a)]
                for a in game.actions(side)
            )
            for s in other.states
        }
    return best


def is_optimal(game, row, col, d, pairs):
    best = best_totals(game, col, 0, d), best_totals(game, row, 1, d)
    return all(
        truncated(game, row, col, d, pair)[side] > best[side][pair[1 - side]] - 1e-9
        for pair in pairs
        for side in (0, 1)
    )


@given(profiles())
def test_payoffs_match_a_long_truncated_sum(profile):
    formulas = repeated.payoffs(*profile)
    numbers = repeated.payoffs(*profile, delta=0.75)
    assert numbers == tuple(x.subs(delta, sp.Rational(3, 4)) for x in formulas)
    assert list(map(float, numbers)) == pytest.approx(truncated(*profile, 0.75))
    assert repeated.payoffs(*profile, delta="3/4", average=True) == tuple(x / 4 for x in numbers)


@settings(max_examples=40)
@given(profiles())
def test_both_checks_match_a_search_over_all_plans(profile):
    game, row, col = profile
    start = pairs = {(row.start, col.start)}
    for _ in range(9):
        moves = product(pairs, game.cells)
        pairs = pairs | {(row.after(s, i, j), col.after(t, j, i)) for (s, t), (i, j) in moves}
    for check, tested in [(repeated.nash, start), (repeated.one_deviation, pairs)]:
        result = check(*profile)
        for d in map(sp.Rational, ["1/5", "1/2", "2/3", "7/8"]):
            expected = is_optimal(*profile, float(d), tested)
            assert result.holds(d) == bool(result.deltas.contains(d)) == expected


@given(st.lists(st.integers(0, 12), min_size=4, max_size=4, unique=True))
@settings(max_examples=15)
def test_the_thresholds_in_letters_hold_for_any_dilemma(numbers):
    values = dict(zip([S, P, R, T], sorted(numbers), strict=True))
    for check, automaton in [
        (repeated.one_deviation, repeated.trigger()),
        (repeated.nash, repeated.tit_for_tat()),
    ]:
        least = check(LETTERS, automaton).threshold(like=USUAL).subs(values)
        expected = sp.Interval.Ropen(least, 1)
        assert check(LETTERS.subs(values), automaton).deltas == expected


@pytest.mark.parametrize(
    ("automaton", "nash", "perfect"),
    [
        (repeated.always(C), None, None),
        (repeated.always(D), 0, 0),
        (repeated.grim(), HALF, None),
        (repeated.trigger(), HALF, HALF),
        (repeated.tit_for_tat(), sp.Rational(2, 3), None),
        (repeated.win_stay_lose_shift(), None, None),
        (repeated.trigger(rounds=2), (sp.sqrt(5) - 1) / 2, (sp.sqrt(5) - 1) / 2),
    ],
)
def test_the_usual_automata_in_the_usual_dilemma(automaton, nash, perfect):
    for check, least in [(repeated.nash, nash), (repeated.one_deviation, perfect)]:
        expected = sp.EmptySet if least is None else sp.Interval(least, 1, least == 0, True)
        assert check(DILEMMA, automaton).deltas == expected


def test_tit_for_tat_is_perfect_only_on_a_knife_edge():
    check = repeated.one_deviation(LETTERS.subs({T: 3, R: 2, P: 1, S: 0}), repeated.tit_for_tat())
    assert check.deltas == {HALF}
    assert repr(check).endswith("subgame perfect for δ = 1/2.")
    with pytest.raises(InputError, match="no threshold"):
        check.threshold()


def test_thresholds_beyond_the_first_degree():
    two = repeated.one_deviation(LETTERS, repeated.trigger(rounds=2)).threshold(like=USUAL)
    assert sp.simplify(two.subs(USUAL) - (sp.sqrt(5) - 1) / 2) == 0
    five = repeated.one_deviation(DILEMMA, repeated.trigger(rounds=5)).threshold()
    assert sum(float(five) ** k for k in range(1, 6)) == pytest.approx(1)
    assert repeated.nash(LETTERS, repeated.always(D)).threshold(like=USUAL) == 0


@given(games(largest=2, spread=3))
@settings(max_examples=30)
def test_two_rounds_match_every_pair_of_strategies(game):
    equilibria = game.pure_equilibria()
    assume(equilibria)
    found = set()
    for endings in product(equilibria, repeat=len(game.cells)):
        then = dict(zip(game.cells, endings, strict=True))
        A, B = (
            [[game[i, j][side] + game[then[i, j]][side] for j in game.cols] for i in game.rows]
            for side in (0, 1)
        )
        whole = Game(A, B)
        found |= {(cell, whole[cell]) for cell in whole.pure_equilibria()}
    result = repeated.backward_induction(game, 2)
    assert result.openings == {1: equilibria, 2: sorted({cell for cell, _ in found})}
    assert result.totals == sorted({totals for _, totals in found})


def test_one_stage_equilibrium_is_played_throughout():
    result = repeated.backward_induction(DILEMMA, 200)
    assert repr(result) == "with 1 to 200 left: (defect, defect)"
    assert result.totals == [(200, 200)]
    pennies = repeated.backward_induction(classic("matching-pennies"), 3, mixed=True)
    assert pennies.totals == [(0, 0)] and len(pennies.openings[3]) == 1


def test_a_mixed_equilibrium_can_be_the_threat():
    sexes, apart = classic("battle-of-the-sexes"), ("opera", "football")
    assert apart not in repeated.backward_induction(sexes, 3).openings[3]
    assert apart in repeated.backward_induction(sexes, 3, mixed=True).openings[3]


@given(games(), st.sampled_from([0, 1]))
def test_minmax(game, side):
    pure, mixed = (repeated.minmax(game, side, mixed) for mixed in (False, True))
    assert pure.payoff == min(max(game.earnings(side, a).values()) for a in game.actions(1 - side))
    assert mixed.payoff == game.maximin(side, mixed=True).payoff <= pure.payoff
    for payoff, strategy in (pure, mixed):
        assert max(game.earnings(side, strategy).values()) == payoff


@given(games(largest=3), st.booleans())
def test_the_region_holds_just_the_averages_that_reach_both_minmaxes(game, mixed):
    floors = [repeated.minmax(game, side, mixed).payoff for side in (0, 1)]
    corners = repeated.sustainable(game, mixed)
    edges = list(zip(corners, corners[1:] + corners[:1], strict=True))
    for a, b, share in product(game.cells, game.cells, [Fraction(1, 3)]):
        x, y = (share * game[a][side] + (1 - share) * game[b][side] for side in (0, 1))
        inside = (
            bool(corners)
            and min(corners) <= (x, y) <= max(corners)
            and all((u - s) * (y - t) >= (v - t) * (x - s) for (s, t), (u, v) in edges)
        )
        assert inside == (x >= floors[0] and y >= floors[1])


def test_the_region_is_drawn_even_when_flat_or_empty():
    assert "(1, 1), (13/3, 1), (3, 3), (1, 13/3)" in plots.folk_region(DILEMMA).alt
    assert "corners (0, 0)." in plots.folk_region(classic("segal")).alt
    assert "No part" in plots.folk_region(classic("segal"), mixed=False).alt


@pytest.mark.parametrize("swap", [False, True])
@pytest.mark.parametrize(
    "make", [repeated.grim, repeated.tit_for_tat, repeated.win_stay_lose_shift]
)
def test_an_automaton_plays_as_the_bot_of_its_name(make, swap):
    mine, bots = (
        matrix.score(matrix.simulate("prisoners-dilemma", "mixture: 4 1", bot, 1, swap=swap))
        for bot in (make(), make().name)
    )
    assert mine.history == bots.history


def test_playing_an_automaton_needs_no_sympy():
    code = (
        "import sys; from hrcourse.games import matrix; from hrcourse.theory import repeated;"
        "matrix.play('prisoners-dilemma', repeated.trigger()); assert 'sympy' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", code], check=True)


def test_a_pair_outranks_an_action_which_outranks_the_rest():
    changes = {...: "c", D: "b", (D, D): "a"}
    machine = Automaton({"<s>": (C, changes), "a": (C, {}), "b": (C, "a"), "c": (C, {})})
    assert [machine.after("<s>", *cell) for cell in [(D, D), (C, D), (D, C)]] == ["a", "b", "c"]
    assert machine.after("b", C, C) == machine.after("a", D, D) == "a"
    assert "<s>" not in machine._repr_html_()


TYPO = Automaton({"calm": (C, {"defcet": "calm"})})


@pytest.mark.parametrize(
    ("attempt", "message"),
    [
        (lambda: Automaton({}), "give a dict"),
        (lambda: Automaton({"a": C}), "needs a pair"),
        (lambda: Automaton({"a": (C, "b")}), "leads to 'b'"),
        (lambda: Automaton({"a": (C, {(C,): "a"})}), "a key is"),
        (lambda: repeated.trigger(rounds=0), "from 1 to 49"),
        (lambda: repeated.payoffs(DILEMMA, TYPO), "names 'defcet'"),
        (lambda: matrix.simulate("prisoners-dilemma", TYPO, "grim"), "names 'defcet'"),
        (lambda: repeated.payoffs(DILEMMA, repeated.grim), "with brackets"),
        (lambda: repeated.payoffs("chicken", repeated.grim()), "must be a Game"),
        (lambda: repeated.payoffs(DILEMMA, repeated.grim(), delta=1), "between 0 and 1"),
        (lambda: repeated.nash(LETTERS.subs({T: delta}), repeated.grim()), "that name"),
        (lambda: repeated.nash(LETTERS, repeated.grim()).deltas, "game.subs"),
        (lambda: repeated.nash(LETTERS, repeated.grim()).holds(0.5), "depends on P, R, S, T"),
        (lambda: bool(repeated.nash(DILEMMA, repeated.grim())), "holds"),
        (lambda: repeated.backward_induction(DILEMMA, 2.5), "whole number"),
        (lambda: repeated.backward_induction(classic("segal"), 2), "mixed=True"),
        (lambda: repeated.minmax(LETTERS, "row"), "whole numbers or fractions"),
    ],
)
def test_bad_input_is_named(attempt, message):
    with pytest.raises(InputError, match=message):
        attempt()


def test_too_much_work_is_refused_before_it_starts():
    maze = Automaton({k: (C, {C: (k + 1) % 40, D: 7 * k % 40}) for k in range(40)})
    clock = Automaton({k: (D, (k + 1) % 39) for k in range(39)})
    for check in (repeated.nash, repeated.one_deviation):
        with pytest.raises(InputError, match="fewer states"):
            check(DILEMMA, clock, maze)
