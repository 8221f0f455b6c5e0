from functools import partial
from itertools import combinations, groupby, permutations
from statistics import fmean

import numpy as np
import pandas as pd
import sympy as sp

from hrcourse.theory.inference import Difference

N, a, b, n, sigma = sp.symbols("N a b n sigma", positive=True)


def seats(rows):
    return pd.DataFrame(rows, columns=["table", "score", "is_person"])


def with_pandas(rows, middle="mean", whole="all"):
    tables = seats(rows).groupby("table")
    return tables.score.agg(middle)[tables.is_person.agg(whole)]


def by_neighbours(rows):
    tables = (list(table) for _, table in groupby(rows, key=lambda row: row[0]))
    return [fmean(row[1] for row in table) for table in tables if all(row[2] for row in table)]


def in_floats(counts, middle=np.mean):
    def p_value(control, variant):
        tables, seen = np.array(control + variant), middle(variant) - middle(control)
        deals = map(list, combinations(range(len(tables)), len(variant)))
        return np.mean(
            [counts(middle(tables[k]) - middle(np.delete(tables, k)), seen) for k in deals]
        )

    return p_value


def as_far(difference, seen):
    return abs(difference) >= abs(seen)


def by_orders(control, variant):
    def gap(tables):
        return fmean(tables[: len(control)]) - fmean(tables[len(control) :])

    return fmean(
        [as_far(gap(order), gap(control + variant)) for order in permutations(control + variant)]
    )


def doubled(*tables):
    return min(1, 2 * in_floats(np.greater_equal)(*tables), 2 * in_floats(np.less_equal)(*tables))


def of_distinct_deals(control, variant):
    tables = sorted(control + variant)
    deals = set(combinations(tables, len(variant)))
    return fmean(as_far(fmean(x) - fmean(tables), fmean(variant) - fmean(tables)) for x in deals)


CASES = {
    "witnesses": ([30.0], (60, "not players"), (90, "three games"), (3600, "moves"), (15, "total")),
    "deals": ([sp.binomial(8, 5)], (336, "order"), (256, "exactly three")),
    "by_hand": ([0.3, "6/20", "30%"], (0.15, "other way"), (0.2, "ties"), (6, "share")),
    "standard_error": ([(9 + 16) ** 0.5], (25, "square root"), (7, "variances that add")),
    "recruits": ([288.0, 296], (36, "each treatment"), (144, "two treatments"), (192, "square")),
    "within_reach": (
        ["8σ/√N", 8 * sigma / N**0.5, sp.sqrt(64 * sigma**2 / N)],
        (4 * sigma / sp.sqrt(N), "counts students"),
        (4 * sigma / sp.sqrt(N / 2), "two treatments"),
    ),
    "shared_luck": (
        [a / n + 0.5 * b / n, (2 * a + b) / (2 * n)],
        ((a + b) / (2 * n), "partners share"),
        (a + b / 2, "one table"),
    ),
    "tickets": ([np.ceil(np.log(0.5) / np.log(0.95))], (11, "do not add"), (13, "just less")),
    "believable": ([0.02 / 0.065, "20/65"], (0.95, "reverse"), (9 / 13, "false alarms")),
    "by_table": (
        [
            with_pandas,
            lambda rows: with_pandas(rows).to_dict(),
            lambda rows: by_neighbours(sorted(rows)),
        ],
        (partial(with_pandas, middle="median"), "median"),
        (partial(with_pandas, middle="sum"), "total"),
        (partial(with_pandas, whole="last"), "should give"),
        (partial(with_pandas, whole="any"), "should give"),
        (lambda rows: set(with_pandas(rows)), "should give"),
        (lambda rows: with_pandas(list(set(rows))), "should give"),
        (by_neighbours, "should give"),
        (lambda rows: seats(rows).groupby("table").score.mean(), "leave out"),
        (lambda rows: seats(rows).query("is_person").groupby("table").score.mean(), "whole table"),
    ),
    "p_value": (
        [in_floats(as_far), by_orders, lambda x, y: Difference(x, y).p],
        (in_floats(as_far, np.median), "medians"),
        (in_floats(as_far, np.sum), "totals"),
        (in_floats(as_far, lambda values: sum(values) // len(values)), "should give"),
        (in_floats(lambda d, seen: abs(d) >= seen), "should give"),
        (doubled, "doubling"),
        (of_distinct_deals, "should give"),
        (in_floats(lambda d, seen: d >= seen), "other way"),
        (in_floats(lambda d, seen: abs(d) > abs(seen)), "ties"),
    ),
}
