"""Solving a game on a support, with payoffs that may be symbolic.

The *support* of a mixture is the set of actions that it uses. In equilibrium each player is
indifferent among the actions in their support, which gives linear equations for the *other*
player's probabilities. The solution is an equilibrium if those are not negative, and no action
outside the support earns more.
"""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import sympy as sp

from hrcourse.common.errors import InputError
from hrcourse.theory import inputs
from hrcourse.theory.game.strategic_form import StrategicForm
from hrcourse.theory.inputs import Action, Mixture
from hrcourse.theory.steps import Derivation, Step


@dataclass(frozen=True, repr=False)
class Solution(Derivation):
    """The mixtures that make both players indifferent, and when they are an equilibrium.

    If the equations leave a probability free, it stays in the result as a symbol.
    """

    row: Mixture
    col: Mixture
    payoffs: tuple[sp.Expr, sp.Expr]
    conditions: tuple[sp.Basic, ...]
    steps: tuple[Step, ...]

    def holds(self, values: Mapping[sp.Symbol, Any] | None = None) -> Any:
        """Whether it is an equilibrium at these values; a formula while symbols remain."""
        numbers = inputs.substitutions(values or {})
        open_conditions = []
        # A vanishing denominator is tested first, so that nothing later divides by it.
        for condition in sorted(self.conditions, key=lambda c: not isinstance(c, sp.Ne)):
            verdict = condition.subs(numbers)
            if verdict == sp.false:
                return False
            open_conditions.append(verdict)
        remaining = sp.And(*open_conditions)
        return True if remaining == sp.true else remaining

    def region(self, symbol: sp.Symbol, within: sp.Set = sp.Reals) -> sp.Set:
        """The values of a symbol that meet every condition in which it appears."""
        region = within
        for condition in self.conditions:
            if condition == sp.false:
                return sp.EmptySet
            if condition.free_symbols == {symbol}:
                region &= sp.solveset(condition, symbol, sp.Reals)
            elif symbol in condition.free_symbols:
                raise InputError(
                    f"the condition {condition} ties {symbol} to other symbols; "
                    "give them values with game.subs() first"
                )
        return region


class Half(NamedTuple):
    """One player's mixture, found from the other's indifference."""

    mixture: Mixture
    others_payoff: sp.Expr
    conditions: list[sp.Basic]
    steps: list[Step]


def solve(game: StrategicForm, rows: list[int], cols: list[int]) -> Solution:
    row, col = _half(game, 0, rows, cols), _half(game, 1, cols, rows)
    conditions = tuple(c for c in dict.fromkeys(row.conditions + col.conditions) if c != sp.true)
    if sp.false in conditions:
        conditions, verdict = (sp.false,), Step("So there is no equilibrium on this support.", ())
    elif conditions:
        verdict = Step("So this is an equilibrium when all of these hold:", conditions)
    else:
        verdict = Step("So this is an equilibrium.", ())
    payoffs = col.others_payoff, row.others_payoff
    return Solution(
        row.mixture, col.mixture, payoffs, conditions, (*row.steps, *col.steps, verdict)
    )


def _half(game: StrategicForm, side: int, used: list[int], replies: list[int]) -> Half:
    me, other = game.players[side], game.players[1 - side]
    actions, their_actions = game.actions(side), game.actions(1 - side)
    unknowns = _unknowns(game, "pq"[side], actions, used)
    chances = [unknowns.get(k, sp.S.Zero) for k in range(len(actions))]
    earned = list(game.own_payoffs(1 - side) * sp.Matrix(chances))
    equations = [(earned[replies[0]], earned[k]) for k in replies[1:]] + [(sum(chances), sp.S.One)]
    solved, solvable = _solve_linear([a - b for a, b in equations], list(unknowns.values()))

    mixture = tuple(chance.xreplace(solved) for chance in chances)
    earned = [inputs.tidy(payoff.xreplace(solved)) for payoff in earned]
    value = earned[replies[0]]
    outside = [k for k in range(len(their_actions)) if k not in replies]
    bounds = [(mixture[k], sp.S.Zero) for k in used] + [(value, earned[k]) for k in outside]
    conditions = solvable + [sp.Ge(inputs.tidy(high - low), 0) for high, low in bounds]

    steps = []
    if len(used) > 1 or len(replies) > 1:
        named = ", ".join(str(their_actions[k]) for k in replies)
        indifferent = f" and leave {other} indifferent among {named}" if len(replies) > 1 else ""
        shown = tuple(sp.Eq(a, b, evaluate=False) for a, b in equations)
        steps.append(Step(f"{me}'s probabilities must add up to 1{indifferent}:", shown))
        if sp.false in solvable:
            steps.append(Step("These equations contradict each other.", ()))
            return Half(mixture, value, conditions, steps)
        shown = tuple(sp.Eq(*sides, evaluate=False) for sides in solved.items())
        steps.append(Step("Solving gives:", shown))
    if outside:
        named = ", ".join(str(their_actions[k]) for k in outside)
        shown = tuple(sp.Ge(value, earned[k], evaluate=False) for k in outside)
        steps.append(Step(f"{other} must gain nothing by switching to {named}:", shown))
    return Half(mixture, value, conditions, steps)


def _unknowns(
    game: StrategicForm, letter: str, actions: Sequence[Action], used: list[int]
) -> dict[int, sp.Symbol]:
    """A symbol for each probability, named after its action where the names suit a formula."""
    labels = [str(action) for action in actions]
    if len(set(labels)) < len(labels) or not all(re.fullmatch("[A-Za-z0-9]+", x) for x in labels):
        labels = [str(k) for k in range(len(actions))]
    taken = {symbol.name for symbol in game.A.free_symbols | game.B.free_symbols}
    while any(f"{letter}_{label}" in taken for label in labels):
        letter += "'"
    return {k: sp.Symbol(f"{letter}_{labels[k]}") for k in used}


def _solve_linear(
    zeros: list[sp.Expr], unknowns: list[sp.Symbol]
) -> tuple[dict[sp.Symbol, sp.Expr], list[sp.Basic]]:
    """Solve as many equations as are independent, and say what that assumes of the symbols."""
    # The last equation, that the probabilities add up to 1, must be among those solved.
    zeros = zeros[::-1]
    M, _ = sp.linear_eq_to_matrix([sp.expand(zero) for zero in zeros], unknowns)
    kept, fixed = list(M.T.rref(simplify=True)[1]), list(M.rref(simplify=True)[1])
    targets = [unknowns[k] for k in fixed]
    (values,) = sp.linsolve([sp.expand(zeros[k]) for k in kept], targets)
    solved = dict(zip(targets, map(inputs.tidy, values), strict=True))
    spare = [
        sp.Eq(inputs.tidy(z.xreplace(solved)), 0) for k, z in enumerate(zeros) if k not in kept
    ]
    determinant = sp.expand(M.extract(kept, fixed).det())
    # With its sign settled, a condition that both players' equations give is stated once.
    determinant *= -1 if determinant.could_extract_minus_sign() else 1
    return solved, [sp.Ne(inputs.tidy(determinant), 0), *spare]
