"""Sheet 14: running an experiment."""

from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from itertools import combinations, count
from math import comb, perm
from operator import ge, le
from random import Random
from statistics import median
from typing import Any

import sympy as sp

from hrcourse.checks import answers
from hrcourse.checks.exercise import Exercise, exercise
from hrcourse.checks.expect import expect_formula, expect_number
from hrcourse.checks.functions import Case, Method, expect_function, varied
from hrcourse.theory import inference

TITLE = "Run your own experiment"
RULE = 16  # tables in each treatment, for an effect of one spread
ALARM = Fraction(1, 20)
Row = tuple[int, int, bool]


def _mean(values: Sequence[int]) -> Fraction:
    return Fraction(sum(values), len(values))


def _share(counts: Callable[[Any, Any], bool], middle: Any = _mean) -> Method:
    """The share of deals that `counts` accepts, given a deal's difference and the real one."""

    def share(control: list[int], variant: list[int]) -> Fraction:
        tables, seen = control + variant, middle(variant) - middle(control)
        # Combinations come in order, so what each deal leaves over comes in the reverse order.
        rests = reversed(list(combinations(tables, len(control))))
        deals = zip(combinations(tables, len(variant)), rests, strict=True)
        return _mean([counts(middle(deal) - middle(rest), seen) for deal, rest in deals])

    return share


def _as_far(difference: Any, seen: Any) -> bool:
    return abs(difference) >= abs(seen)


P_VALUE = _share(_as_far)
ONE_SIDED = "count the deals that are as far from 0 the other way too"
P_MISTAKES = [
    (_share(ge), ONE_SIDED),
    (_share(lambda d, seen: abs(d) > abs(seen)), "a deal that ties counts, as does the real one"),
]


@exercise(
    "Partners react to each other, so their moves are not separate draws.",
    "A pair who play again are still the same pair.",
)
def witnesses(answer: Any) -> None:
    """How many witnesses?"""
    students, rounds, games = 60, 20, 3
    pairs = students // 2
    moves = "the moves at a table hang together; count tables"
    expect_number(
        answer,
        pairs,
        (students, "partners react to each other; count tables, not players"),
        (pairs * games, "a pair's three games are not separate draws"),
        (students * games, "neither a pair's two players nor its three games are separate draws"),
        (pairs // 2, "that is the number in each treatment; give the total"),
        *((x * rounds * y, moves) for x in (students, pairs) for y in (1, games)),
    )


@exercise(
    "A deal is settled once you have chosen which three tables get the variant.",
    "There are 8 × 7 × 6 ways to choose three in order. How many orders do the same three have?",
)
def deals(answer: Any) -> None:
    """Counting deals."""
    expect_number(
        answer,
        comb(8, 3),
        (perm(8, 3), "the order in which the three are chosen does not matter"),
        (2**8, "exactly three tables must get the variant"),
        (comb(8, 4), "that is for four and four"),
    )


@exercise(
    "There are 20 deals. The variant's total is 21, of 33 in all. Which sets of three reach 21?",
    "Each such deal has a mirror image, in which the control gets those three.",
)
def by_hand(answer: Any) -> None:
    """A p-value by hand."""
    tables = [1, 5, 6], [4, 8, 9]
    expect_number(
        answer,
        P_VALUE(*tables),
        *((wrong(*tables), advice) for wrong, advice in P_MISTAKES),
        (P_VALUE(*tables) * comb(6, 3), "that is the number of such deals; give their share"),
    )


@exercise(
    "The variance of a mean is the spread squared, divided by the number of tables.",
    "Add the two means' variances, and take the square root last.",
)
def standard_error(answer: Any) -> None:
    """A standard error."""
    first, second = sp.Rational(12**2, 16), sp.Rational(20**2, 25)
    expect_number(
        answer,
        sp.sqrt(first + second),
        (first + second, "that is the variance; take its square root"),
        (sp.sqrt(first) + sp.sqrt(second), "it is variances that add, and not standard errors"),
        (sp.sqrt(second) - sp.sqrt(first), "luck in either mean can mislead, so the variances add"),
    )


@exercise(
    "The rule gives 16 × (spread / effect)² tables in each treatment.",
    "There are two treatments, and four students at a table.",
)
def recruits(answer: Any) -> None:
    """How many students?"""
    spread, effect, seats = 15, 10, 4
    each = RULE * Fraction(spread, effect) ** 2
    if answers.number(answer) == 2 * seats * inference.tables_needed(effect, spread):
        return
    expect_number(
        answer,
        2 * seats * each,
        (each, "that is the tables in each treatment; how many students fill them all?"),
        (2 * each, "that is the tables in all; each seats four"),
        (seats * each, "there are two treatments, and four students at each table"),
        (2 * seats * RULE * Fraction(spread, effect), "square the ratio of spread to effect"),
    )


@exercise(
    "N students make N/2 pairs. How many of those are in each treatment?",
    "Put that number equal to 16 × (sigma / effect)², and solve for the effect.",
)
def within_reach(answer: Any) -> None:
    """What is within reach?"""
    N, sigma = sp.symbols("N sigma")

    def effect(each: sp.Expr) -> sp.Expr:
        return sigma * sp.sqrt(RULE / each)

    expect_formula(
        answer,
        effect(N / 4),
        (effect(N), "N counts students, and the rule counts tables in each treatment"),
        (effect(N / 2), "the N/2 pairs are shared between two treatments"),
        (effect(N / 4) ** 2, "that is the effect's square"),
    )


@exercise(
    "One table's mean is the shared luck, plus half the sum of two separate private lucks.",
    "Halving a number divides its variance by 4. Then average n separate tables.",
)
def shared_luck(answer: Any) -> None:
    """Shared luck."""
    a, b, n = sp.symbols("a b n")
    table = a + (b + b) / 4
    expect_formula(
        answer,
        table / n,
        ((a + b) / (2 * n), "that takes the players for separate draws; but partners share a luck"),
        ((a + b) / n, "the two private lucks are separate, so averaging them halves b"),
        (table, "that is for one table; now average n of them"),
        (sp.sqrt(table / n), "that is the standard error; give the variance"),
    )


@exercise(
    "With k measures, the chance of no false alarm at all is 0.95 ** k.",
    "Try k = 1, 2, 3, … until that falls below 1/2.",
)
def tickets(answer: Any) -> None:
    """Tickets in a lottery."""
    right = next(k for k in count(1) if (1 - ALARM) ** k < Fraction(1, 2))
    added = "the chances do not add, since two alarms can come together; multiply those of no alarm"
    expect_number(
        answer,
        right,
        (right - 1, "with that many, a false alarm is still just less likely than not"),
        *((1 / (2 * ALARM) + extra, added) for extra in (0, 1)),
    )


@exercise(
    "Imagine 1,000 hunches. How many are true, and how many of those give a clear result?",
    "How many of the false ones give a clear result too? Compare the two counts.",
)
def believable(answer: Any) -> None:
    """Should you believe it?"""
    true, power = Fraction(1, 10), Fraction(1, 5)
    found, alarms = true * power, (1 - true) * ALARM
    expect_number(
        answer,
        found / (found + alarms),
        (1 - ALARM, "5% is the chance of a clear result if the hunch is false, not the reverse"),
        (alarms / (found + alarms), "that is the share of false alarms"),
        (found, "that is a share of all hunches; divide by the share with a clear result"),
        (found / alarms, "those are the odds; give the share"),
        (found / (found + ALARM), "only the nine false hunches in ten can give a false alarm"),
    )


def _sorted_numbers(answer: Any) -> list[sp.Rational]:
    values = answer.values() if isinstance(answer, Mapping) else answer
    return sorted(answers.numbers(values, "a list of numbers"))


def _table_means(keeps: Callable[[Row, list[Row]], bool], middle: Any = _mean) -> Method:
    def means(rows: list[Row]) -> list[Fraction]:
        tables = ([row for row in rows if row[0] == k] for k in sorted({row[0] for row in rows}))
        kept = ([row[1] for row in table if keeps(row, table)] for table in tables)
        return [middle(scores) for scores in kept if scores]

    return means


def _all_people(_: Row, table: list[Row]) -> bool:
    return all(is_person for *_, is_person in table)


def _some_seats(rng: Random, numbers: Sequence[int]) -> Case | None:
    seats = [table for table in rng.sample(range(1, 13), 3) for _ in range(rng.randint(2, 4))]
    rows = [(table, rng.choice(numbers), rng.random() < 0.85) for table in seats]
    return (rng.sample(rows, len(rows)),) if _table_means(_all_people)(rows) else None


@exercise(
    "First gather the rows of each table, in a dict from its number to a list.",
    "Keep a table only if all of its seats were people's. Tables may have more than two seats.",
)
def by_table(answer: Any) -> None:
    """One number for each table."""
    classes = [
        [(1, 10, True), (1, 20, True), (2, 7, True), (2, 9, False)],
        [(5, 4, True), (3, 1, True), (5, 8, True), (3, 11, True), (8, 0, True), (8, 0, True)],
        [(1, 3, True), (1, 3, True), (1, 12, True), (2, 5, False), (2, 5, False)],
        [(seat % 6 + 1, seat**2, True) for seat in range(12)],
    ]
    expect_function(
        answer,
        _sorted_numbers,
        _table_means(_all_people),
        [*((rows,) for rows in classes), *varied(12, _some_seats)],
        (_table_means(lambda *_: True), "leave out the tables at which a bot had a seat"),
        (_table_means(lambda row, _: row[2]), "a bot affects its partners: drop its whole table"),
        (_table_means(_all_people, median), "that is each table's median; give its mean"),
        (_table_means(_all_people, sum), "that is each table's total; give its mean"),
        (_table_means(_all_people, lambda xs: Fraction(sum(xs), 2)), "not every table seats two"),
    )


@exercise(
    "combinations(range(len(tables)), len(variant)) lists the places that the variant could get.",
    "Compare means and not totals, since the treatments may differ in size. Use abs, and >=.",
)
def p_value(answer: Any) -> None:
    """A randomisation test."""

    def draw(rng: Random, numbers: Sequence[int]) -> Case:
        sizes = rng.choice([(2, 2), (2, 3), (3, 2), (3, 3), (2, 4), (4, 2)])
        # Thirds are avoided, so that a tie is also a tie in floating point.
        step = 3 if 3 in sizes else 1
        return tuple([step * x for x in rng.choices(numbers, k=size)] for size in sizes)

    def doubled(*tables: list[int]) -> Fraction:
        return min(2 * _share(ge)(*tables), 2 * _share(le)(*tables), Fraction(1))

    cases = [([1, 5, 6], [4, 8, 9]), ([100, 100, 100, 50], [50, 0, 0, 0]), ([5, 5], [5, 5])]
    expect_function(
        answer,
        answers.number,
        P_VALUE,
        [*cases, *varied(18, draw)],
        *P_MISTAKES,
        (_share(le), ONE_SIDED),
        (_share(lambda d, seen: d >= abs(seen)), ONE_SIDED),
        (_share(_as_far, median), "that compares medians; compare the means"),
        (_share(_as_far, sum), "that compares totals; compare means, as the sizes may differ"),
        (doubled, "count each direction; with unequal sizes, doubling one does not give the other"),
    )


proposal = Exercise("proposal", "Your proposal")
