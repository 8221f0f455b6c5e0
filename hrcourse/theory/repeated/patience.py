"""The discount factors at which no deviation pays, found exactly."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, NamedTuple

import sympy as sp

from hrcourse.common.errors import InputError
from hrcourse.theory import inputs
from hrcourse.theory.repeated.discounting import delta, factor
from hrcourse.theory.steps import Derivation, Step

EVERY = sp.Interval.open(0, 1)
Values = Mapping[sp.Symbol, Any] | None


class Deviation(NamedTuple):
    """Something else that a player could do, and what keeping to the plan and straying earn."""

    text: str
    keeping: sp.Expr
    straying: sp.Expr


@dataclass(frozen=True, repr=False)
class Check(Derivation):
    """When a pair of automata is an equilibrium: all the `conditions` on δ must hold."""

    conditions: tuple[sp.Basic, ...]
    steps: tuple[Step, ...]

    @property
    def deltas(self) -> sp.Set:
        """The exact set of discount factors that pass."""
        return _solve_all(self.conditions)

    def holds(self, at: object, values: Values = None) -> bool:
        """Whether it passes at this discount factor, with these values for any other symbols."""
        numbers = inputs.substitutions(values or {}) | {delta: factor(at)}
        verdicts = [_put(condition, numbers) for condition in self.conditions]
        if sp.false in verdicts:
            return False
        if missing := sp.And(*verdicts).free_symbols:
            raise InputError(f"the answer depends on {_named(missing)}; give their values too")
        return True

    def threshold(self, like: Values = None) -> sp.Expr:
        """The discount factor from which it passes, and below which it fails.

        With symbolic payoffs this is a formula. Typical values, `like`, settle which conditions
        matter and which way they point, so it is good only for payoffs that are like those.
        """
        numbers = inputs.substitutions(like or {})
        passing = _solve_all(_put(condition, numbers) for condition in self.conditions)
        if not isinstance(passing, sp.Interval) or passing.end != 1:
            raise InputError(f"there is no threshold, since it holds for {_in_words(passing)}")
        if not numbers:
            return passing.start
        return sp.Max(*(_bound(c, numbers) for c in self.conditions), *[0] * (passing == EVERY))

    def __bool__(self) -> bool:
        raise InputError("a check depends on δ; ask whether it .holds(at) some discount factor")


def check(opening: str, deviations: Iterable[Deviation], kind: str) -> Check:
    steps, needed = [Step(opening, ())], []
    for text, keeping, straying in deviations:
        condition = _condition(keeping - straying)
        needed.append(condition)
        shown = sp.Ge(keeping, straying, evaluate=False)
        steps.append(Step(f"{text} {_comment(condition)}", (shown,)))
    conditions = tuple(c for c in dict.fromkeys(needed) if c != sp.true)
    if not all(map(_is_plain, conditions)):
        verdict = Step(f"So this is {kind} when all of these hold:", conditions)
    elif (passing := _solve_all(conditions)) == sp.EmptySet:
        verdict = Step(f"So this is not {kind} for any δ.", ())
    else:
        verdict = Step(f"So this is {kind} for {_in_words(passing)}.", ())
    return Check(conditions, (*steps, verdict))


def _comment(condition: sp.Basic) -> str:
    if not _is_plain(condition):
        return "That gains nothing if:"
    if _solve(condition) == EVERY:
        return "That never gains, since every δ satisfies:"
    if _solve(condition) == sp.EmptySet:
        return "That always gains, since no δ satisfies:"
    return f"That gains nothing for {_in_words(_solve(condition))}:"


def _condition(margin: sp.Expr) -> sp.Basic:
    """That the margin is not negative, without the factors whose sign is the same for every δ."""
    sign, kept = sp.S.One, sp.S.One
    for part in sp.Mul.make_args(sp.factor(margin)):
        if part.is_Rational or _keeps_sign(part.as_base_exp()[0]):
            sign *= sp.sign(part.subs(delta, sp.S.Half))
        else:
            kept *= part
    return sp.Ge(sp.collect(sign * kept, delta), 0)


def _keeps_sign(irreducible: sp.Expr) -> bool:
    if irreducible.free_symbols != {delta} or not _is_rational(irreducible):
        return False
    return irreducible in (delta, delta - 1) or not sp.Poly(irreducible).count_roots(0, 1)


def _is_rational(formula: sp.Expr) -> bool:
    return all(c.is_Rational for c in sp.Poly(formula, delta).coeffs())


def _is_plain(condition: sp.Basic) -> bool:
    """Whether it can be solved for δ as it stands."""
    return condition in (sp.true, sp.false) or _is_rational(condition.lhs)


def _put(condition: sp.Basic, numbers: Mapping[sp.Symbol, sp.Expr]) -> sp.Basic:
    if condition == sp.false:
        return condition
    return sp.Ge(inputs.exact(condition.lhs.subs(numbers)), 0)


@lru_cache(maxsize=1024)
def _solve(condition: sp.Basic) -> sp.Set:
    if not _is_plain(condition):
        others = _named(condition.free_symbols - {delta}) or "an irrational payoff"
        raise InputError(
            f"the answer depends on {others}; put fractions in with game.subs(), "
            "or give typical values to .threshold()"
        )
    if condition in (sp.true, sp.false):
        return EVERY if condition else sp.EmptySet
    pieces = sp.solve_poly_inequality(sp.Poly(condition.lhs, delta), ">=")
    return sp.Union(*(piece & EVERY for piece in pieces))


def _solve_all(conditions: Iterable[sp.Basic]) -> sp.Set:
    passing = EVERY
    for condition in conditions:
        passing &= _solve(condition)
    return passing


def _bound(condition: sp.Basic, numbers: Mapping[sp.Symbol, sp.Expr]) -> sp.Expr:
    """The formula for the δ above which a condition holds, or −∞ if it holds throughout."""
    failing = EVERY - _solve(_put(condition, numbers))
    if failing == sp.EmptySet:
        return -sp.oo
    for root in sp.roots(condition.lhs, delta, cubics=False, quartics=False):
        gap = (root.subs(numbers) - failing.sup).evalf(40, chop=True)
        if gap.is_finite and abs(gap) < sp.Rational(1, 10**30):
            return inputs.tidy(root)
    raise InputError(f"there is no simple formula for the δ at which {condition.lhs} is 0")


def _in_words(passing: sp.Set) -> str:
    if passing in (EVERY, sp.EmptySet):
        return "every δ" if passing == EVERY else "no δ"
    if isinstance(passing, sp.Union):
        return " or ".join(map(_in_words, sorted(passing.args, key=lambda piece: piece.inf)))
    if isinstance(passing, sp.FiniteSet):
        return " or ".join(f"δ = {_number(point)}" for point in passing)
    if passing.end == 1:
        return f"δ ≥ {_number(passing.start)}"
    return f"{f'{_number(passing.start)} ≤ ' if passing.start else ''}δ ≤ {_number(passing.end)}"


def _number(value: sp.Expr) -> str:
    if value.is_Rational:
        return str(value)
    # For the root of a long polynomial, evalf is much slower than eval_approx.
    near = value.eval_approx(12) if isinstance(value, sp.CRootOf) else value.evalf()
    return f"{int(near * 10**4) / 10**4:.4f}…"


def _named(symbols: Iterable[sp.Symbol]) -> str:
    return ", ".join(sorted(map(str, symbols)))
