from itertools import combinations

import numpy as np
import pandas as pd
import sympy as sp

from hrcourse.theory.inference import Difference

N, a, b, n, sigma = sp.symbols("N a b n sigma", positive=True)


def seats(rows):
    return pd.DataFrame(rows, columns=["table", "score", "is_person"])


def with_pandas(rows):
    tables = seats(rows).groupby("table")
    return tables.score.mean()[tables.is_person.all()]


def in_floats(counts):
    def p_value(control, variant):
        tables, seen = np.array(control + variant), np.mean(variant) - np.mean(control)
        deals = map(list, combinations(range(len(tables)), len(variant)))
        return np.mean(
            [counts(tables[k].mean() - np.delete(tables, k).mean(), seen) for k in deals]
        )

    return p_value


CASES = {
    "witnesses": ([30.0], (60, "not players"), (90, "three games"), (3600, "moves"), (15, "total")),
    "deals": ([sp.binomial(8, 5)], (336, "order"), (256, "exactly three")),
    "by_hand": ([0.3, "6/20"], (0.15, "other way"), (0.2, "ties"), (6, "share")),
    "standard_error": ([(9 + 16) ** 0.5], (25, "square root"), (7, "variances that add")),
    "recruits": ([288.0, 296], (36, "each treatment"), (144, "two treatments"), (192, "square")),
    "within_reach": (
        [8 * sigma / N**0.5, sp.sqrt(64 * sigma**2 / N)],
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
        [with_pandas, lambda rows: with_pandas(rows).to_dict()],
        (lambda rows: seats(rows).groupby("table").score.mean(), "leave out"),
        (lambda rows: seats(rows).query("is_person").groupby("table").score.mean(), "whole table"),
    ),
    "p_value": (
        [in_floats(lambda d, seen: abs(d) >= abs(seen)), lambda x, y: Difference(x, y).p],
        (in_floats(lambda d, seen: d >= seen), "other way"),
        (in_floats(lambda d, seen: abs(d) > abs(seen)), "ties"),
    ),
}
