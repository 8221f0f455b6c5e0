"""Why an equilibrium is one, and what else can be said of a game, in sentences and equations."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from operator import mul
from typing import NamedTuple

from hrcourse.common.exact import fraction
from hrcourse.common.words import listing
from hrcourse.theory.game import security
from hrcourse.theory.game.dominance import sentences as removals
from hrcourse.theory.game.equilibria import Equilibrium
from hrcourse.theory.game.game import Game
from hrcourse.theory.game.tables import number

SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


class Passage(NamedTuple):
    text: str
    lines: Sequence[str] = ()


def derivation(game: Game, equilibrium: Equilibrium) -> list[Passage]:
    """An extreme equilibrium's probabilities are the only solution of the equations shown.

    That holds even with ties, since every best response gives an equation, used or not.
    """
    mixtures = [list(map(fraction, mixture)) for mixture in (equilibrium.row, equilibrium.col)]
    passages = [passage for side in (0, 1) for passage in _half(game, side, mixtures[side])]
    return [*passages, Passage("Each uses only best responses, so neither can gain by a change.")]


def _half(game: Game, side: int, mixture: list[Fraction]) -> list[Passage]:
    me, other = game.players[side], game.players[1 - side]
    actions, replies, theirs = game.actions(side), game.actions(1 - side), game.fractions(1 - side)
    used = [k for k, chance in enumerate(mixture) if chance]
    earned = [sum(map(mul, row, mixture)) for row in theirs]
    best = [k for k, payoff in enumerate(earned) if payoff == max(earned)]
    lines = [
        f"{reply}: {number(x)}{'  (best)' * (k in best)}"
        for k, (reply, x) in enumerate(zip(replies, earned, strict=True))
    ]
    if len(used) == 1:
        return [
            Passage(f"{me} plays {actions[used[0]]}. Against it, {other}'s actions earn:", lines)
        ]

    unknowns = {k: "pq"[side] + str(n).translate(SUBSCRIPTS) for n, k in enumerate(used, 1)}
    sums = [_sum([(theirs[reply][k], unknowns[k]) for k in used]) for reply in best]
    equations = [f"{sums[0]} = {rest}" for rest in sums[1:]] + [
        f"{' + '.join(unknowns.values())} = 1"
    ]
    return [
        Passage(
            f"{me} plays {listing([actions[k] for k in used])} with chances "
            f"{listing(unknowns.values())}. These must leave {other} indifferent among "
            f"{listing([replies[k] for k in best])}:",
            equations,
        ),
        Passage("The only solution is:", [f"{unknowns[k]} = {mixture[k]}" for k in used]),
        Passage(f"Against that mixture, {other}'s actions earn:", lines),
    ]


def _sum(terms: list[tuple[Fraction, str]]) -> str:
    def term(weight: Fraction, unknown: str) -> str:
        size = abs(weight)
        factor = "" if size == 1 else str(size) if size.denominator == 1 else f"({size})"
        return f"{'−' if weight < 0 else '+'} {factor}{unknown}"

    text = " ".join(term(*pair) for pair in terms if pair[0]) or "+ 0"
    return text[2:] if text[0] == "+" else f"−{text[2:]}"


def dominance(game: Game) -> list[str]:
    """What strict dominance removes, stage by stage, and what is weakly dominated after that."""
    elimination = game.eliminate(mixed=True)
    left, sentences = elimination.game, removals(elimination.steps)
    if sentences:
        sentences.append(f"That leaves {listing(left.rows)} against {listing(left.cols)}.")
    weak = [
        f"{player}'s {action} is weakly dominated by {better}."
        for side, player in enumerate(left.players)
        for action, better in left.dominated(side, weak=True).items()
    ]
    caution = ["Removing a weakly dominated action can lose equilibria."] * bool(weak)
    return [
        *(sentences or ["No action is strictly dominated, even by a mixture."]),
        *weak,
        *caution,
    ]


def opposition(game: Game) -> list[str]:
    """The value and saddle points, if the players' interests are exactly opposed."""
    if not security.is_constant_sum(game):
        return []
    total = game.A[0, 0] + game.B[0, 0]
    kind = (
        f"The payoffs add up to {number(total)} in every cell" if total else "The game is zero-sum"
    )
    saddles = ", ".join(f"({i}, {j})" for i, j in game.saddle_points())
    return [
        f"{kind}. Its value to {game.players[0]} is {number(game.value())}.",
        f"Saddle points: {saddles}."
        if saddles
        else "It has no saddle point, so good play must mix.",
    ]


def account(game: Game, derived: bool) -> Iterator[str]:
    """The whole analysis as paragraphs of plain text, each given as soon as it is known."""
    table = game.table(best_responses=True, equilibria=True).plain
    yield f"{table}\nA star marks a best response, and brackets a pure equilibrium."
    yield "\n".join([*opposition(game), *dominance(game)])
    found = game.equilibria()
    yield repr(found)
    for count, equilibrium in enumerate(found if derived else [], 1):
        lines = ["\n      ".join([text, *rest]) for text, rest in derivation(game, equilibrium)]
        yield "\n  ".join([f"Equilibrium {count}", *lines])
