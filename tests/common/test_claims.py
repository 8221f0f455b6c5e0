from decimal import Decimal
from fractions import Fraction

import pytest
import sympy as sp

from hrcourse.common.claims import Claim

x = sp.Symbol("x")


@pytest.mark.parametrize(
    ("printed", "derived", "verdict"),
    [
        (9, 9, "confirmed"),
        (9, 11, "corrected"),
        (308, 309, "corrected"),
        (Decimal("0.69"), sp.Rational(20, 29), "confirmed"),
        (Decimal("8.5"), Fraction(60, 7), "rounded"),
        (Decimal("8.4"), Fraction(60, 7), "corrected"),
        (Decimal("8.4"), Fraction(85, 10), "corrected"),
        ((1, Decimal("0.5")), (1, Fraction(1, 2)), "confirmed"),
        ((1, 2), (1, 2, 3), "corrected"),
        ({"a": 1}, {"a": 1, "illegible": 2}, "confirmed"),
        ({1, 2}, {1}, "corrected"),
        ((x + 1) ** 2, x**2 + 2 * x + 1, "confirmed"),
        ((x + 1) ** 2, x**2 + 1, "corrected"),
        (True, False, "corrected"),
        (5, None, "not reproducible"),
    ],
)
def test_the_verdict_follows_from_the_comparison(printed, derived, verdict):
    assert Claim("id", "source", "where", "statement", printed, derived).verdict == verdict


def test_an_inherited_rounding_must_explain_the_printed_value():
    def verdict(from_rounded):
        return Claim("", "", "", "", Decimal(425), Fraction(3000, 7), "", from_rounded).verdict

    assert (verdict(425), verdict(420)) == ("rounded", "corrected")
