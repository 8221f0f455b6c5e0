import numpy as np
import pytest
import sympy as sp

from hrcourse import InputError
from hrcourse.checks import answers
from hrcourse.checks.exercise import Mistake

p, n, lam = sp.symbols("p n lambda")
NUMBERS = {
    "2/5": ["40%", " 40 % ", "40 per cent", "2 / 5", ".4", "0,4", "4e-1", "p = 2/5", "+0.40"],
    "1200": ["1,200", "1 200", "1\u202f200", "1,200.00", "1.200,00", "¥1,200", "1200 Yen", "1200."],
    "8": ["2^3", "2**3", "2³", "2(1 + 3)", "2 × 4", "16 ÷ 2", "sqrt(64)", "08", "4^(3/2)"],
    "3/2": ["$1.50", "1 1/2", "1½", "1,5", "1,50 €", "1 + 1/2", "3 * 2^-1", "150%"],
    "-3/2": ["-1 1/2", "−1.5", "-$1.50", "$-1.50", "1 - 2 1/2"],
    "3/8": ["0,375", "37.5%", "37 1/2%", "3/2/4"],
    "-4": ["-2^2", "2 - 3 - 3", "2 * -2"],
    "512": ["2^3^2"],
}


@pytest.mark.parametrize(("text", "meant"), [(t, k) for k, texts in NUMBERS.items() for t in texts])
def test_numbers_as_people_write_them(text, meant):
    assert str(answers.number(text)) == meant


@pytest.mark.parametrize("text", ["sqrt(2)/2", "√2/2", "1/sp.sqrt(2)", "2^-0.5", "exp(-ln(2)/2)"])
def test_roots_and_logarithms(text):
    assert float(answers.number(text)) == pytest.approx(0.5**0.5, abs=1e-12)


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("2p(1 - p)", 2 * p * (1 - p)),
        ("1 - (1 - p)^n", 1 - (1 - p) ** n),
        ("(1 − λ)(2 − lam)", (1 - lam) * (2 - lam)),
        ("sqrt(2n)", sp.sqrt(2 * n)),
        ("1-(1-p)ⁿ⁻¹", 1 - (1 - p) ** (n - 1)),
        ("0.5 p²", p**2 / 2),
    ],
)
def test_formulas(text, meant):
    assert answers.value(text) == meant


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("9^9^9", "too large"),
        ("((9^99)^99)^99", "too large"),
        ("exp(exp(99))", "too large"),
        ("2^9^(99p)", "only sums and products"),
        ("2^(99999999999p)", "too large"),
        ("(p + 1)^99999", "too large"),
        ("2.5^99999999999.5", "too large"),
        ("1e999", "too large"),
        ("1+" * 150 + "1", "at most 200"),
        ("(" * 90 + "1" + ")" * 90, "pairs of brackets"),
        ("1/2p", "two things"),
        ("√2n", "two things"),
        ("1 200/3", "two things"),
        ("1,2,3", "not a number"),
        ("2 3", "not a number"),
        ("1, 200", "out of place"),
        ("1:4", "out of place"),
        ("(1 + 2", "ends early"),
        ("", "ends early"),
        ("1/0", "divides by zero"),
        ("sqrt(-1)", "no real value"),
        ("2^log(0)", "no real value"),
        ("log(0)", "no real value"),
        ("about 3", "out of place"),
        ("half", "not a number"),
        ("__import__('os')", "out of place"),
    ],
)
def test_doubtful_and_huge_text_gets_its_cause(text, cause):
    with pytest.raises((InputError, Mistake), match=cause):
        answers.number(text)


def test_a_narrow_float_means_what_it_shows():
    assert (
        answers.number(np.float32(0.4)) == answers.number(np.array(0.4, "f4")) == sp.Rational(2, 5)
    )
    assert answers.numbers(np.array([0.4, 0.6], "f4"), "two") == [sp.Rational(n, 5) for n in (2, 3)]
