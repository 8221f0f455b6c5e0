from fractions import Fraction

import sympy as sp

p, q = sp.symbols("p q")


CASES = {
    "total": (
        [1 / 3 + 1 / 4, "7/12", Fraction(7, 12)],
        (2 / 7, "common denominator"),
        (0.583, "rounded"),
        (0.486, "0.486 is not"),
    ),
    "average": (
        [8 * p - 2, 8.0 * (p - 0.25), "8*p - 2", "6p − 2(1 − p)"],
        (4 * p + 2, "gain of -2"),
        ("4p + 2", "gain of -2"),
        (8 * q - 2, "formula in p"),
        (8 * 0.3 - 2, "sp.symbols line again"),
        (8 * p > 2, "inequality"),
    ),
    "fair_chance": (
        [0.25, "25%", "0,25", "p = 1/4", sp.solve(8 * p - 2), {p: 0.25}, sp.Eq(p, 0.25)],
        (0.75, "losing"),
        (p, "still contains p"),
    ),
}
