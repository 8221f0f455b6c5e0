"""The steps of a derivation, as text and as HTML."""

from collections.abc import Iterable
from typing import NamedTuple

import sympy as sp

from hrcourse.common import markup


class Step(NamedTuple):
    """A sentence of the derivation, and the formulas that go with it."""

    text: str
    formulas: tuple[sp.Basic, ...]


def as_text(steps: Iterable[Step]) -> str:
    return "\n".join("\n    ".join([step.text, *map(_plain, step.formulas)]) for step in steps)


def as_html(steps: Iterable[Step]) -> str:
    items = (
        markup.text(step.text) + markup.scrolling("".join(map(_typeset, step.formulas)))
        for step in steps
    )
    return f"<ol>{''.join(f'<li>{item}</li>' for item in items)}</ol>"


def _plain(formula: sp.Basic) -> str:
    return f"{formula.lhs} = {formula.rhs}" if isinstance(formula, sp.Eq) else str(formula)


def _typeset(formula: sp.Basic) -> str:
    latex = markup.text(sp.latex(formula))
    return f'<span style="display:inline-block;padding:.5em 1em">$\\displaystyle {latex}$</span>'
