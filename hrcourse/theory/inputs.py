"""Turning what a user passes in (numbers, matrices, names, strategies) into exact values."""

import re
from collections.abc import Iterable, Mapping, Sequence
from collections.abc import Set as AbstractSet
from numbers import Integral
from os import PathLike
from typing import Any, TypeAlias

import sympy as sp

from hrcourse.common.errors import InputError, quoted
from hrcourse.common.exact import fraction, is_rounded_zero

Action: TypeAlias = int | str
ActionPair: TypeAlias = tuple[Action, Action]
Player: TypeAlias = int | str
Mixture: TypeAlias = tuple[sp.Expr, ...]
Strategy: TypeAlias = Action | Sequence[Any] | Mapping[Any, Any]


def exact(value: object) -> sp.Expr:
    """A number or formula as sympy holds it, with no float left inside."""
    if not isinstance(value, sp.Expr) or isinstance(value, sp.MatrixBase):
        return sp.Rational(*fraction(value).as_integer_ratio())
    if value.has(sp.nan, sp.oo, -sp.oo, sp.zoo, sp.I):
        raise InputError(f"{value} is not a finite real number")
    return value.xreplace({number: exact(float(number)) for number in value.atoms(sp.Float)})


def tidy(formula: sp.Expr) -> sp.Expr:
    """Factored, as one would write it: (1 − x)/(3 − x) and not (x − 1)/(x − 3)."""
    factors = []
    for factor in sp.Mul.make_args(sp.factor(formula)):
        base, power = factor.as_base_exp()
        flip = base.is_Add and power.is_Integer and base.as_coeff_Add()[0] < 0
        factors += [(-base) ** power, (-1) ** power] if flip else [factor]
    return sp.Mul(*factors)


def listed(values: Any, what: str) -> list[Any]:
    """The entries of a list, tuple, range or array."""
    if getattr(values, "dtype", None) in ("float16", "float32") and values.ndim:
        values = list(values.__array__())  # tolist() would pad 0.1 to 0.10000000149011612
    elif hasattr(values, "tolist"):
        values = values.tolist()
    if isinstance(values, str | bytes | Mapping | AbstractSet) or not isinstance(values, Iterable):
        raise InputError(f"{what} must be a list, not {quoted(values)}")
    return list(values)


def matrix(payoffs: object, name: str) -> sp.ImmutableMatrix:
    rows = [listed(row, f"{name}[{i}]") for i, row in enumerate(listed(payoffs, name))]
    if not rows or not rows[0]:
        raise InputError(f"{name} is empty: each player needs at least one action")
    largest = max((abs(x) for row in rows for x in row if isinstance(x, int | float)), default=0)
    for i, row in enumerate(rows):
        if len(row) != len(rows[0]):
            raise InputError(
                f"{name} is ragged: {name}[0] has length {len(rows[0])} "
                f"but {name}[{i}] has length {len(row)}"
            )
        for j, entry in enumerate(row):
            try:
                is_zero = isinstance(entry, float) and is_rounded_zero(fraction(entry), largest)
                row[j] = exact(0 if is_zero else entry)
            except InputError as error:
                raise InputError(f"{name}[{i}][{j}]: {error}") from None
    return sp.ImmutableMatrix(rows)


def unpaired(pairs: object) -> tuple[list[list[Any]], ...]:
    """Both players' tables, from one whose cells are pairs: (3, 1), or that as text."""
    if isinstance(pairs, str | PathLike):
        raise InputError("for a file or a table as text, use Game.read")
    rows = [listed(row, f"A[{i}]") for i, row in enumerate(listed(pairs, "A"))]
    for i, row in enumerate(rows):
        for j, entry in enumerate(row):
            if isinstance(entry, str):
                row[j] = re.split("[,;]", entry.strip().strip("()[]"))
            elif isinstance(entry, Iterable):
                row[j] = listed(entry, f"A[{i}][{j}]")
            if not isinstance(row[j], list) or len(row[j]) != 2:
                raise InputError(
                    f"A[{i}][{j}] is {quoted(entry)}, not a pair; give a pair in every cell, "
                    "or a second table B, or use Game.zero_sum(A) or Game.symmetric(A)"
                )
    return tuple([[pair[side] for pair in row] for row in rows] for side in (0, 1))


def names(given: object, count: int, what: str) -> tuple[Action, ...]:
    """Distinct names, which are 0, 1, 2, … unless given."""
    if given is None:
        return tuple(range(count))
    labels = tuple(int(x) if isinstance(x, Integral) else x for x in listed(given, what))
    if len(labels) != count:
        raise InputError(f"{what} needs {count} names, not {len(labels)}")
    for position, label in enumerate(labels):
        if not isinstance(label, int | str):
            raise InputError(f"{what}: a name is text or a whole number, not {quoted(label)}")
        if label in labels[:position]:
            raise InputError(f"{what} has the name {quoted(label)} twice")
    return labels


def position(action: object, actions: Sequence[Action]) -> int:
    if not isinstance(action, Integral | str) or action not in actions:
        choices = ", ".join(map(repr, actions))
        raise InputError(f"there is no action {quoted(action)}; the actions are {choices}")
    return actions.index(action)


def mixture(strategy: Strategy, actions: Sequence[Action]) -> Mixture:
    """One probability for each action, from an action, a list or an {action: probability}."""
    if isinstance(strategy, Integral | str):
        strategy = {strategy: 1}
    if isinstance(strategy, Mapping):
        given = {position(action, actions): chance for action, chance in strategy.items()}
        chances = [given.get(k, 0) for k in range(len(actions))]
    elif isinstance(strategy, sp.MatrixBase):
        chances = list(strategy)
    else:
        chances = listed(strategy, "a mixture")
    if len(chances) != len(actions):
        raise InputError(f"the mixture has {len(chances)} probabilities for {len(actions)} actions")
    return _probabilities([exact(chance) for chance in chances])


def _probabilities(chances: list[sp.Expr]) -> Mixture:
    if any(chance.is_negative for chance in chances):
        raise InputError("a probability cannot be negative")
    total = sp.cancel(sum(chances))
    if total == 1:
        return tuple(chances)
    # Floats such as 1 - 3/7 miss by a rounding error, which is no fault of the user's.
    if total.is_number and abs(total - 1) < sp.Rational(1, 10**12):
        simple = [c.limit_denominator(10**9) if c.is_Rational else c for c in chances]
        return tuple(chance / sum(simple) for chance in simple)
    raise InputError(f"the probabilities add up to {total}, not 1")


def substitutions(values: Mapping[sp.Symbol, Any]) -> dict[sp.Symbol, sp.Expr]:
    """A dict {symbol: value} that is safe for sympy, which would evaluate any text in it."""
    if not isinstance(values, Mapping) or not all(isinstance(s, sp.Symbol) for s in values):
        raise InputError(f"give a dict from sympy symbols to values, not {quoted(values)}")
    return {symbol: exact(value) for symbol, value in values.items()}


def require_numbers(payoffs: Iterable[sp.Expr]) -> None:
    for payoff in payoffs:
        if not payoff.is_Rational:
            raise InputError(
                f"this needs payoffs that are whole numbers or fractions, but one is {payoff}; "
                "put numbers in with .subs(), or keep the symbols and use .solve_on()"
            )
