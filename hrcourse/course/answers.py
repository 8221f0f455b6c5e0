"""Reading students' answers generously. Text is never evaluated, though "3/7" is a number."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import islice
from typing import Any

import sympy as sp

from hrcourse.course.exercise import Mistake, Unanswered
from hrcourse.errors import quoted
from hrcourse.theory import Game, inputs
from hrcourse.theory.equilibria import Equilibrium
from hrcourse.theory.inputs import Action, Mixture
from hrcourse.theory.support import Solution

FLOAT_ERROR = sp.Rational(1, 10**9)
MOST_ITEMS = 1000
ALIASES = {"lam": "lambda", "lamda": "lambda", "λ": "lambda", "μ": "mu"}


def value(answer: Any) -> sp.Expr:
    """A number or formula, also if it is still wrapped as sympy's solve() returned it."""
    if isinstance(answer, Mapping) and len(answer) == 1:
        return value(*answer.values())
    if isinstance(answer, sp.Eq):
        return value(answer.rhs if answer.lhs.is_Symbol else answer.lhs)
    if hasattr(answer, "tolist"):
        answer = answer.tolist()
    if isinstance(answer, list | tuple | set | sp.FiniteSet | sp.Tuple) and len(answer) == 1:
        return value(*answer)
    if answer is ...:
        raise Unanswered
    exact = inputs.exact(answer)
    # Symbols count by name, whatever was assumed of them.
    return exact.xreplace({s: sp.Symbol(ALIASES.get(s.name, s.name)) for s in exact.free_symbols})


def number(answer: Any) -> sp.Rational:
    """A fraction. A float's rounding error, as in 1 - 3/7, is put right."""
    exact = value(answer)
    if exact.free_symbols:
        exact = sp.simplify(exact)
    if exact.free_symbols:
        raise Mistake(f"the answer is a number, but yours still contains {symbols_in(exact)}")
    exact = exact if exact.is_Rational else inputs.exact(float(exact))
    simple = exact.limit_denominator(10**6)
    return simple if abs(simple - exact) < FLOAT_ERROR / 1000 else exact


def items(answer: Any, what: str) -> list[Any]:
    """The entries of any kind of collection."""
    if hasattr(answer, "tolist") and not isinstance(answer, sp.MatrixBase):
        answer = answer.tolist()
    if isinstance(answer, sp.MatrixBase):
        answer = list(answer) if 1 in answer.shape else answer.tolist()
    if isinstance(answer, str | bytes) or not isinstance(answer, Iterable):
        raise Mistake(f"give {what}, not {quoted(answer)}")
    entries = list(islice(answer, MOST_ITEMS + 1))
    if len(entries) > MOST_ITEMS:
        raise Mistake(f"an answer may have at most {MOST_ITEMS} entries")
    return entries


def pair(answer: Any, what: str) -> list[Any]:
    if isinstance(answer, set | frozenset):
        raise Mistake(f"give {what} in round brackets: curly ones make a set, which has no order")
    entries = items(answer.values() if isinstance(answer, Mapping) else answer, what)
    if len(entries) != 2:
        raise Mistake(f"give {what}: two entries, not {len(entries)}")
    return entries


def label(answer: Any) -> Action:
    """An action's name. Case and spaces do not matter, and "3" is 3."""
    if isinstance(answer, str) and not answer.strip().isdecimal():
        return answer.strip().lower()
    whole = number(answer)
    if not whole.is_Integer:
        raise Mistake(f"{quoted(answer)} is not the name of an action")
    return int(whole)


def labels(answer: Any) -> frozenset[Action]:
    single = isinstance(answer, str) or not isinstance(answer, Iterable)
    return frozenset(map(label, [answer] if single else items(answer, "a list")))


def cells(answer: Any) -> frozenset[tuple[Action, ...]]:
    """Cells in any order. One cell need not be put in a list."""
    entries = items(answer, "a list of cells (row, column)")
    if len(entries) == 2 and all(
        isinstance(x, str) or not isinstance(x, Iterable) for x in entries
    ):
        entries = [answer if isinstance(answer, Sequence) else entries]
    return frozenset(tuple(map(label, pair(x, "each cell as (row, column)"))) for x in entries)


def mixture(answer: Any, actions: Sequence[Action]) -> Mixture:
    """Probabilities, from one action, a list of them, or a dict {action: probability}."""
    known = {label(action): action for action in actions}
    if isinstance(answer, Mapping):
        chances = {known.get(label(a), a): number(chance) for a, chance in answer.items()}
        return inputs.mixture(chances, actions)
    if isinstance(answer, str) or not isinstance(answer, Iterable | sp.MatrixBase):
        return inputs.mixture(known.get(label(answer), label(answer)), actions)
    return inputs.mixture([number(x) for x in items(answer, "probabilities")], actions)


def strategies(answer: Any, game: Game) -> tuple[Mixture, Mixture]:
    if isinstance(answer, Equilibrium | Solution):
        answer = answer.row, answer.col
    row, col = pair(answer, "a pair (row player's strategy, column player's strategy)")
    return mixture(row, game.rows), mixture(col, game.cols)


def symbols_in(formula: sp.Expr) -> str:
    return " and ".join(sorted(map(str, formula.free_symbols)))
