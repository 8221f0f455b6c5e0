"""The steps of a derivation, as text and as HTML."""

from typing import NamedTuple

import sympy as sp

from hrcourse.common import markup


class Step(NamedTuple):
    """A sentence of the derivation, and the formulas that go with it."""

    text: str
    formulas: tuple[sp.Basic, ...]


class Derivation:
    """A result that shows itself as its steps."""

    steps: tuple[Step, ...]

    def __repr__(self) -> str:
        return "\n".join("\n    ".join([text, *map(_plain, shown)]) for text, shown in self.steps)

    def _repr_html_(self) -> str:
        items = (
            markup.text(text) + markup.scrolling("".join(map(_typeset, shown)))
            for text, shown in self.steps
        )
        return f"<ol>{''.join(f'<li>{item}</li>' for item in items)}</ol>"


def _plain(formula: sp.Basic) -> str:
    return f"{formula.lhs} = {formula.rhs}" if isinstance(formula, sp.Eq) else str(formula)


def _typeset(formula: sp.Basic) -> str:
    latex = markup.text(sp.latex(formula))
    return f'<span style="display:inline-block;padding:.5em 1em">$\\displaystyle {latex}$</span>'
