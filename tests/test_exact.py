from fractions import Fraction

import numpy as np
import pytest

from hrcourse.common.exact import fraction


@pytest.mark.parametrize(
    ("number", "meant"),
    [
        (0.1 + 0.2, "3/10"),
        (1 - 0.9, "1/10"),
        (100.1 - 100, "1/10"),
        (4.35 * 100, "435"),
        (1 - 3 / 7, "4/7"),
        (1 / 3 + 1 / 7 + 1 / 11, "131/231"),
        (123456 / 999983, "123456/999983"),
        (1234567.1 + 0.2, "1234567.3"),
        (1.1e-20 * 3, "3.3e-20"),
        (np.float32(0.1), "1/10"),
        (np.float32(2 / 3), "2/3"),
        (np.float32(1234.567), "1234.567"),
        (np.float32(0.1) * np.float32(3), "3/10"),
        (np.float16(0.1), "1/10"),
        (1.0000000000001, "1.0000000000001"),
        (0.333333, "0.333333"),
        (1e15 + 1, "1000000000000001"),
        (2**0.5, "1.4142135623730951"),
        (5e-324, "5e-324"),
    ],
)
def test_a_float_is_the_number_that_was_meant(number, meant):
    assert fraction(number) == Fraction(meant)


def test_sums_and_products_of_tenths_are_exact():
    for a in range(1, 60):
        for b in range(1, 60):
            assert fraction(a / 10 - b / 10) == Fraction(a - b, 10)
            assert fraction(a / 10 * (b / 10)) == Fraction(a * b, 100)
