"""What the Military Chess text says about risk dominance, each statement beside what we derive."""

from collections.abc import Iterator
from decimal import Decimal
from fractions import Fraction
from itertools import product

import sympy as sp

from hrcourse.common.claims import Claim, claims_of
from hrcourse.games.matrix import analysis
from hrcourse.theory import Game, evolution, pareto, risk
from hrcourse.theory.hunt import Hunt

GAME_1, GAME_2 = map(analysis.classic, ["coordination-1", "coordination-2"])
A, B = ACTIONS = "A", "B"
TABLE_2 = {A: Fraction(20, 100), B: Fraction(80, 100)}
LOSSES = (1, 2, 3)
TRIED = f"Tried with all deviation losses from {LOSSES[0]} to {LOSSES[-1]}."
claim = claims_of("risk", "The Military Chess text")


def statements() -> Iterator[Claim]:
    yield from _definitions()
    yield from _two_games()
    yield from _borrowed_passages()


def _coordination(row: tuple[int, ...], col: tuple[int, ...]) -> Game:
    """The game in which each player has these deviation losses, at (A, A) and at (B, B)."""
    return Game(sp.diag(*row), sp.diag(*col), ACTIONS, ACTIONS)


def _definitions() -> Iterator[Claim]:
    pairs = list(product(LOSSES, repeat=2))
    symmetric = [_coordination(pair, pair) for pair in pairs if pair[0] != pair[1]]
    yield claim(
        "largest-basin",
        "§1",
        "The risk-dominant equilibrium has the largest basin of attraction",
        True,
        all(risk.risk_dominant(game) == _largest_basin(game) for game in symmetric),
        f"In symmetric games. {TRIED}",
    )
    yield claim(
        "uncertainty",
        "§1",
        "A player who is quite unsure of the other picks the risk-dominant action",
        True,
        all(
            risk.risk_dominant(game) == tuple(2 * game.best_responses("row", ["1/2", "1/2"]))
            for game in symmetric
        ),
        "In symmetric games, taking that to mean even chances.",
    )
    yield claim(
        "equation-1",
        "§2, equation 1",
        "The formula for Selten's measure R",
        "a formula",
        None,
        "Our copy has a gap. We take the logarithm of the ratio of deviation losses.",
    )
    games = [_coordination(row, col) for row, col in product(pairs, repeat=2)]
    signs = {1: "R > 0", 0: "R = 0", -1: "R < 0"}
    traced: dict[str, set[str]] = {sign: set() for sign in signs.values()}
    for game in games:
        traced[signs[sp.sign(risk.selten(game))]].add(_traced(game))
    yield claim(
        "tracing",
        "§2",
        "What the tracing procedure selects, for each sign of R",
        {"R > 0": {A}, "R = 0": {"mixed"}, "R < 0": {B}},
        traced,
        TRIED,
    )
    a, b, c, d, shift = sp.symbols("a b c d shift")
    general = Game.symmetric([[a, b], [c, d]])
    changed = Game.symmetric(sp.Symbol("scale", positive=True) * general.A + shift * sp.ones(2))
    yield claim(
        "affine",
        "§2",
        "An affine transformation of the payoffs leaves R as it was",
        True,
        risk.selten(changed) == risk.selten(general),
        "The multiplier must be positive, or (A, A) and (B, B) are no longer strict equilibria.",
    )


def _largest_basin(game: Game) -> tuple[str, str]:
    basins = evolution.basins(game)
    return (A, A) if basins[1].measure > basins[0].measure else (B, B)


def _traced(game: Game) -> str:
    """The tracing procedure starts from the replies to a prior, and stays if they are in balance.

    The prior is each player's chance of A if their trust is equally likely to be anything.
    """
    row, col = ({A: 1 - (t := risk.threshold(game, side)), B: t} for side in (0, 1))
    if game.is_equilibrium(row, col):
        return "mixed"
    (i,), (j,) = game.best_responses("row", col), game.best_responses("col", row)
    return str(i) if game.is_equilibrium(i, j) else "another"


def _two_games() -> Iterator[Claim]:
    for number, game, printed in [(1, GAME_1, "2.5"), (2, GAME_2, "0.67")]:
        statement = f"In Game {number}, R is the logarithm of"
        ratio = sp.exp(risk.selten(game))
        yield claim(f"game-{number}-ratio", "§2, Table 1", statement, Decimal(printed), ratio)
    yield claim(
        "game-1-choice",
        "§2, Table 1",
        "In Game 1, the payoff-dominant and the risk-dominant equilibrium",
        ((A, A), (A, A)),
        (risk.payoff_dominant(GAME_1), risk.risk_dominant(GAME_1)),
    )
    statement = "In Game 2, the risk-dominant equilibrium"
    yield claim("game-2-choice", "§2, Table 1", statement, (B, B), risk.risk_dominant(GAME_2))
    yield claim(
        "straub",
        "§2",
        "What Paul Straub's players picked in the last three rounds of Game 2",
        B,
        None,
        "The text gives no data, and our copy has no list of references.",
    )
    earned = GAME_2.earnings("row", TABLE_2)
    yield claim(
        "low-trust",
        "§2, Table 2",
        "With a trust of 20% in Game 2, the risk-dominant action is the one to play",
        True,
        risk.risk_dominant(GAME_2) == tuple(2 * GAME_2.best_responses("row", TABLE_2)),
        f"A earns {earned[A]} and B earns {earned[B]}. The choice flips at "
        f"{risk.threshold(GAME_2)}. But Game 1 too calls for "
        f"{GAME_1.best_responses('row', TABLE_2)[0]} at 20%, against risk dominance.",
    )
    yield claim(
        "zero-sum",
        "§2",
        "In uncoordinated and zero-sum games there is almost no trust between the players",
        True,
        None,
        "The text gives no measure of trust for such games, and no data.",
    )


def _borrowed_passages() -> Iterator[Claim]:
    rows = list(product(range(3), repeat=3))
    yield claim(
        "one-figure",
        "§2, Figure 1",
        "In one game T weakly dominates B, and once L is gone B weakly dominates T",
        True,
        any(pareto.beats(T, B) and pareto.beats(B[1:], T[1:]) for T, B in product(rows, rows)),
        "The text says both of Figure 1, and no table allows both. Each passage could be right of "
        "a game of its own, so the slip may be only in the figure's number.",
    )
    yield claim(
        "figure-1",
        "§2, Figure 1",
        "A game in which the order of elimination matters",
        "a figure",
        None,
        "Our copy has only the caption. Lesson 02 has a table that fits the two orders.",
    )
    yield claim(
        "lemma",
        "§2",
        "Lemma 356.1, on actions that are best responses to some belief",
        "a reference",
        None,
        "The text cites this lemma, and does not contain it.",
    )
    note = "Our copy has only the caption."
    yield claim("table-3", "§2, Table 3", "Player 2's four strategies", "a table", None, note)
    # A stag of k + ½ hares makes k the largest party whose shares each beat a hare.
    sizes = [(n, k, m) for n in range(2, 7) for k in range(2, n + 1) for m in range(2, k + 1)]
    yield claim(
        "hunters",
        "§3.3",
        "In equilibrium either nobody chases the stag, or exactly k hunters do",
        True,
        all(Hunt(n, m, 2 * k + 1, 2, shared=True).equilibria() == [0, k] for n, k, m in sizes),
        "The text never states the game. It holds if the stag is shared, and k is the largest "
        "party whose shares beat a hare. Tried with up to 6 hunters.",
    )
