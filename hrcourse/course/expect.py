"""Comparing an answer with the right one, and naming the likely mistake if it differs.

Each function takes the right answer, then pairs (likely wrong answer, what to say about it).
"""

import copy
import re
from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from typing import Any

import sympy as sp

from hrcourse.course.answers import FLOAT_ERROR, PLAYERS, Keys, number, pair, symbols_in, value
from hrcourse.course.exercise import Mistake, Unanswered
from hrcourse.errors import InputError, quoted
from hrcourse.play.bots import Bot, from_function
from hrcourse.theory import inputs

Likely = tuple[Any, str]


def expect_number(answer: Any, right: Any, *likely: Likely) -> None:
    given = number(answer)
    if _close(given, right):
        return
    _name_mistake(lambda wrong: _close(given, wrong), likely)
    if _is_rounded(given, right):
        raise Mistake("close: if you have rounded, give the exact value, as a fraction such as 2/3")
    raise Mistake(f"{_shown(given)} is not it")


def expect_pair(
    answer: Any, what: str, right: Sequence[Any], *likely: Likely, keys: Keys = PLAYERS
) -> None:
    given = [number(x) for x in pair(answer, what, keys)]

    def matches(candidate: Sequence[Any]) -> bool:
        return all(map(_close, given, candidate))

    if matches(right):
        return
    _name_mistake(matches, [*likely, (right[::-1], f"right numbers, wrong order: give {what}")])
    if all(_close(x, y) or _is_rounded(x, y) for x, y in zip(given, right, strict=True)):
        raise Mistake("close: if you have rounded, give the exact values, as fractions")
    for k, place in enumerate(["first", "second"]):
        if _close(given[k], right[k]):
            raise Mistake(f"the {place} number is right; look again at the other")
    raise Mistake("neither number is right yet")


def expect_formula(answer: Any, right: sp.Expr, *likely: Likely) -> None:
    if isinstance(answer, str):
        raise Mistake("leave out the quotes, and build the formula from the symbols themselves")
    given = value(answer)
    if _same_formula(given, right):
        return
    _name_mistake(lambda wrong: _same_formula(given, sp.S.One * wrong), likely)
    if given.free_symbols != right.free_symbols:
        has = symbols_in(given) or "no symbol"
        objection = f"the answer is a formula in {symbols_in(right)}, but yours has {has}"
        if given.free_symbols < right.free_symbols:  # as after `for i in range(6)`, or `p = 1/2`
            objection += "; if you have given a letter a value, run its sp.symbols line again"
        raise Mistake(objection)
    raise Mistake(
        "that formula is not equivalent to the right one; test it at a value that you know"
    )


def expect_set(
    answer: Any, read: Callable[[Any], frozenset[Any]], right: Iterable[Any], *likely: Likely
) -> None:
    """`read` turns an answer into a set."""
    given, wanted = read(answer), read(list(right))
    if given == wanted:
        return
    _name_mistake(lambda wrong: given == read(list(wrong)), likely)
    if extra := sorted(given - wanted, key=str):
        raise Mistake(f"{quoted(extra[0])} does not belong")
    raise Mistake(f"nothing that you list is wrong, but {len(wanted - given)} more must be added")


def call(function: Any, *arguments: Any, when: str = "") -> Any:
    """Run a student's function on a copy of the arguments."""
    if not callable(function):
        raise Mistake("pass the function itself: its name, with no brackets after it")
    when = when or _call(arguments)
    try:
        result = function(*copy.deepcopy(arguments))
    except (Exception, SystemExit) as error:
        raise Mistake(f"{when} it raised {type(error).__name__}: {error}".rstrip(": ")) from None
    if result is ...:
        raise Unanswered
    if result is None:
        raise Mistake(f"{when} it returned nothing; is a return missing?")
    return result


def checked_bot(answer: Any, moves: Sequence[int]) -> Bot:
    """A student's bot, whose slips come back as advice. True and False may stand for 1 and 0."""
    if not isinstance(answer, Bot) and not callable(answer):
        raise Mistake("pass the function itself: its name, with no brackets after it")
    bot = answer if isinstance(answer, Bot) else from_function(answer)

    def choose(view: Any, rng: Any) -> int:
        when = f"in round {view.round}"
        move = call(lambda: bot.choose(view, rng), when=when)
        is_plain = type(move) is int or type(move).__name__ in ("bool", "bool_")
        move = int(move) if is_plain else number(move)
        if move not in moves:
            raise Mistake(f"{when} it played {move}, which is not from {moves[0]} to {moves[-1]}")
        return int(move)

    return Bot(bot.name, bot.about, choose)


def expect_function(
    function: Any,
    read: Callable[[Any], Any],
    right: Callable[..., Any],
    cases: Iterable[tuple[Any, ...]],
    *likely: tuple[Callable[..., Any], str],
) -> None:
    """The likely mistakes are functions too, recognised if they agree on every case."""
    results = [(case, _result(function, case)) for case in cases]
    try:
        results = [(case, read(result)) for case, result in results]
    except (Mistake, InputError) as error:
        raise Mistake(f"what it returns cannot be read: {error}") from None
    for case, result in results:
        if not _agree(result, read(right(*case))):
            _name_mistake(lambda wrong: all(_agree(r, read(wrong(*c))) for c, r in results), likely)
            got, wanted = _shown(result), _shown(read(right(*case)))
            raise Mistake(f"{_call(case)} it gives {got}, and should give {wanted}")


def _result(function: Any, case: tuple[Any, ...]) -> Any:
    """Much of numpy refuses fractions, so a function that fails on them is tried with floats."""
    try:
        return call(function, *case)
    except Mistake:
        if repr(floats := _in_floats(case)) == repr(case):
            raise
        return call(function, *floats)


def _in_floats(given: Any) -> Any:
    if type(given) in (list, tuple):
        return type(given)(map(_in_floats, given))
    return float(given) if isinstance(given, Fraction) else given


def _agree(given: Any, right: Any) -> bool:
    """Equal, but for the error of floats."""
    if isinstance(given, sp.Tuple) and isinstance(right, sp.Tuple):
        return len(given) == len(right) and all(map(_agree, given, right))
    if isinstance(given, sp.Rational) and isinstance(right, sp.Rational):
        return _close(given, right)
    return bool(given == right)


def _name_mistake(matches: Callable[[Any], bool], likely: Iterable[Likely]) -> None:
    for wrong, advice in likely:
        if matches(wrong):
            raise Mistake(advice)


def _close(given: sp.Expr, right: Any) -> bool:
    return bool(abs(given - inputs.exact(right)) <= FLOAT_ERROR)


def _is_rounded(given: sp.Rational, right: Any) -> bool:
    """Within one per cent, or right to two decimal places."""
    exact = inputs.exact(right)
    gap = abs(given - exact)
    is_to_two_places = given != 0 and 100 % given.q == 0 and gap <= sp.Rational(1, 200)
    return not exact.is_Integer and bool(gap < abs(exact) / 100 or is_to_two_places)


def _same_formula(given: sp.Expr, right: sp.Expr) -> bool:
    """Equal at a dozen awkward points, which lets floats such as 26/58 stand in a formula."""
    symbols = sorted(given.free_symbols | right.free_symbols, key=str)
    for trial in range(1, 13):
        point = {s: sp.Rational(7 * trial**2 + 31 * k, 1103) for k, s in enumerate(symbols)}
        gap = (given - right).xreplace(point)
        if not (gap.is_real and abs(gap) <= FLOAT_ERROR):
            return False
    return True


def _shown(result: Any) -> str:
    if isinstance(result, sp.Tuple):
        return f"[{', '.join(map(_shown, result))}]"
    if isinstance(result, frozenset):
        return str(sorted(result, key=str))
    # Somebody who typed 0.486 would not know it as 243/500.
    under = result.q if isinstance(result, sp.Rational) else 1
    is_decimal = under > 10**4 or (under > 100 and 10**4 % under == 0)
    return f"{float(result):.10g}" if is_decimal else str(result)


def _call(arguments: Sequence[Any]) -> str:
    written = ", ".join(map(str, arguments))
    return "given the arguments " + re.sub(r"Fraction\((-?\d+), (\d+)\)", r"\1/\2", written)
