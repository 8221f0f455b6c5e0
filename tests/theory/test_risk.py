from itertools import product
from math import prod

import pytest
import sympy as sp
from hypothesis import given
from hypothesis import strategies as st

from hrcourse import Game, InputError
from hrcourse.theory import risk
from hrcourse.theory.hunt import Hunt
from tests.theory.strategies import games

GAME_1 = Game.symmetric([[8, 4], [3, 6]], ["A", "B"])
GAME_2 = Game.symmetric([[8, 0], [4, 6]], ["A", "B"])
LOSS, PAYOFF = st.integers(1, 4), st.integers(-4, 4)


@st.composite
def coordination_games(draw):
    tables = []
    for _ in range(2):
        b, c = draw(PAYOFF), draw(PAYOFF)
        tables.append(sp.Matrix([[c + draw(LOSS), b], [c, b + draw(LOSS)]]))
    return Game(tables[0], tables[1].T, ["A", "B"], ["A", "B"])


def test_the_two_games_of_table_1_and_the_trust_of_table_2():
    both = GAME_1, GAME_2
    assert [sp.exp(risk.selten(g)) for g in both] == [sp.Rational(5, 2), sp.Rational(2, 3)]
    assert [risk.threshold(g) for g in both] == [sp.Rational(2, 7), sp.Rational(3, 5)]
    assert [risk.risk_dominant(g) for g in both] == [("A", "A"), ("B", "B")]
    assert [risk.payoff_dominant(g) for g in both] == [("A", "A")] * 2


def test_a_dead_heat_selects_neither():
    for game in [Game.symmetric([[3, 0], [2, 1]]), Game.symmetric([[0, -1], [1, -10]])]:
        assert risk.selten(game) == 0 and risk.risk_dominant(game) is None


def test_r_is_invariant_for_each_player_separately_in_symbols():
    A, B = (sp.Matrix(2, 2, sp.symbols(f"{name}:4")) for name in "ab")
    (j, k), (m, n, q, r) = sp.symbols("j k", positive=True), sp.symbols("m n q r")
    changed = Game(j * A + sp.Matrix([[m, n], [m, n]]), k * B + sp.Matrix([[q, q], [r, r]]))
    assert risk.selten(changed) == risk.selten(Game(A, B))
    a, b, c, d = A
    assert sp.cancel(sp.exp(risk.selten(Game.symmetric(A))) - (a - c) / (d - b)) == 0


@given(coordination_games())
def test_r_the_thresholds_and_the_mixed_equilibrium_agree(game):
    R, mixed = risk.selten(game), game.equilibria()[-1]
    thresholds = risk.threshold(game, "row"), risk.threshold(game, "col")
    assert thresholds == (mixed.col[0], mixed.row[0])
    assert sp.sign(R) == sp.sign(1 - sum(thresholds))
    assert risk.risk_dominant(game) == {1: ("A", "A"), 0: None, -1: ("B", "B")}[sp.sign(R)]


@given(coordination_games())
def test_the_order_of_the_actions_does_not_matter(game):
    crossed, flipped = game.restrict(["A", "B"], ["B", "A"]), game.restrict(["B", "A"])
    assert risk.selten(crossed) == risk.selten(game)
    assert risk.threshold(crossed, "col") == risk.threshold(game, "col")
    assert float(risk.selten(flipped)) == pytest.approx(-float(risk.selten(game)))
    assert risk.risk_dominant(crossed) == risk.risk_dominant(flipped) == risk.risk_dominant(game)


@given(games(largest=3))
def test_payoff_dominance_is_the_definition(game):
    paid = [e.payoffs for e in game.equilibria()]
    best = [
        cell
        for cell in game.pure_equilibria()
        if paid.count(game[cell]) == 1
        and all(game[cell][side] >= other[side] for other in paid for side in (0, 1))
    ]
    assert [risk.payoff_dominant(game)] == (best or [None])


@pytest.mark.parametrize(
    ("game", "message"),
    [
        (Game.symmetric([[3, 0], [5, 1]]), "two strict equilibria"),
        (Game.symmetric([[1, 0], [1, 2]]), "two strict equilibria"),
        (Game.symmetric(sp.eye(3)), "is 3×3"),
        ([[8, 0], [4, 6]], "expected a Game"),
    ],
)
def test_a_game_with_nothing_to_compare_says_why(game, message):
    for function in (risk.selten, risk.threshold, risk.risk_dominant):
        with pytest.raises(InputError, match=message):
            function(game)


@st.composite
def hunts(draw):
    n = draw(st.integers(2, 5))
    stag, hare = draw(st.integers(1, 12)), draw(st.integers(1, 3))
    return Hunt(n, draw(st.integers(1, n)), stag, hare, draw(st.booleans()))


def paid(hunt, chases, others):
    party = 1 + sum(others)
    if not chases:
        return hunt.hare
    return (party >= hunt.needed) * hunt.stag / (party if hunt.shared else 1)


@given(hunts())
def test_a_hunt_agrees_with_going_through_every_profile(hunt):
    def content(profile, k):
        others = profile[:k] + profile[k + 1 :]
        return paid(hunt, profile[k], others) >= paid(hunt, not profile[k], others)

    everybody = range(hunt.hunters)
    profiles = product((0, 1), repeat=hunt.hunters)
    stable = {sum(p) for p in profiles if all(content(p, k) for k in everybody)}
    assert hunt.equilibria() == sorted(stable)
    trust = sp.Rational(2, 7)
    assert hunt.earnings(trust) == sum(
        prod(trust if chases else 1 - trust for chases in others) * paid(hunt, True, others)
        for others in product((0, 1), repeat=hunt.hunters - 1)
    )


@pytest.mark.parametrize("stag", [4, 6, 7])
def test_two_hunters_are_the_two_player_game(stag):
    hunt, game = Hunt(2, 2, stag, 3), Game.symmetric([[stag, 0], [3, 3]], ["stag", "hare"])
    assert hunt.thresholds() == [risk.threshold(game)]
    assert hunt.risk_dominant() == (risk.risk_dominant(game) or [None])[0]


def test_thresholds_are_exact_and_a_shared_stag_can_have_two():
    assert Hunt(5, 5, 16, 1).thresholds() == [sp.Rational(1, 2)]
    shared = Hunt(8, 3, 16, 3, shared=True)
    assert [float(shared.earnings(float(p))) for p in shared.thresholds()] == pytest.approx([3, 3])
    assert Hunt(3, 2, 2, 3).thresholds() == []


@pytest.mark.parametrize(
    ("attempt", "message"),
    [
        (lambda: Hunt(31, 2, 4, 3), "from 2 to 30"),
        (lambda: Hunt(3, 4, 4, 3), "from 1 to 3"),
        (lambda: Hunt(3, 2, 4, 0), "more than nothing"),
        (lambda: Hunt(3, 2, 10**9, 1), "9 digits"),
        (lambda: Hunt(3, 2, 4, 3, "yes"), "True or False"),
        (lambda: Hunt(3, 2, 4, 3).earnings(2), "between 0 and 1"),
        (lambda: Hunt(3, 1, 3, 3).thresholds(), "every trust"),
    ],
)
def test_a_bad_hunt_says_why(attempt, message):
    with pytest.raises(InputError, match=message):
        attempt()
