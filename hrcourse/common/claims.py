"""A source's statement beside what we derive, the verdict that follows, and a table of these.

A printed number is exact (an int or Fraction), or a Decimal that is good to its last digit.
"""

import textwrap
from collections import Counter
from collections.abc import Callable, Mapping
from collections.abc import Set as AbstractSet
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from numbers import Rational
from typing import Any

from hrcourse.common import markup
from hrcourse.common.exact import fraction

CONFIRMED, ROUNDED, CORRECTED, NOT_REPRODUCIBLE = VERDICTS = (
    "confirmed",
    "rounded",
    "corrected",
    "not reproducible",
)
COLOURS = dict(
    zip(VERDICTS, [markup.GREEN, markup.AMBER, markup.VERMILION, markup.GREY], strict=True)
)
SIGNS = dict(zip(VERDICTS, "✓≈✗?", strict=True))
MAX_SHOWN = 8


@dataclass(frozen=True)
class Claim:
    """`derived` is None if the source gives too little to recompute the value.

    `from_rounded` is what results from the paper's own rounded figures, where it used those.
    """

    id: str
    source: str
    where: str
    statement: str
    printed: Any
    derived: Any
    note: str = ""
    from_rounded: Any = None

    @property
    def verdict(self) -> str:
        if self.derived is None:
            return NOT_REPRODUCIBLE
        if _agrees(self.printed, self.derived, Fraction(1, 2)):
            return CONFIRMED
        candidates = [value for value in (self.derived, self.from_rounded) if value is not None]
        if any(_agrees(self.printed, value, Fraction(1)) for value in candidates):
            return ROUNDED
        return CORRECTED

    def texts(self) -> tuple[str, str]:
        """The printed and the derived value in words. Of a table, only the cells that differ."""
        printed, derived = self.printed, self.derived
        if derived is None:
            return _text(printed), "too little is given"
        if isinstance(printed, Mapping) and len(printed) > MAX_SHOWN:
            wrong = [k for k in printed if not _agrees(printed[k], derived.get(k), Fraction(1, 2))]
            if not wrong:
                return f"{len(printed)} entries", f"the same {len(printed)}"
            printed, derived = ({k: table.get(k) for k in wrong} for table in (printed, derived))
        if isinstance(printed, AbstractSet) and len(printed) > MAX_SHOWN and printed == derived:
            return f"{len(printed)} cells", f"the same {len(printed)}"
        return _text(printed), _text(derived, printed)


def claims_of(prefix: str, source: str) -> Callable[..., Claim]:
    """A maker of one source's claims. It takes a name for the id, and the fields from `where`."""
    return lambda name, *fields, **more: Claim(f"{prefix}.{name}", source, *fields, **more)


class Ledger(list[Claim]):
    """A list of claims that shows itself as a table."""

    def to_json(self) -> list[dict[str, str]]:
        return [
            {
                "id": claim.id,
                "source": claim.source,
                "where": claim.where,
                "printed": printed,
                "derived": derived,
                "verdict": claim.verdict,
            }
            for claim in self
            for printed, derived in [claim.texts()]
        ]

    def _summary(self) -> str:
        counts = Counter(claim.verdict for claim in self)
        tally = ", ".join(f"{counts[verdict]} {verdict}" for verdict in VERDICTS if counts[verdict])
        return f"{len(self)} statements: {tally}."

    def __repr__(self) -> str:
        lines = []
        for claim in self:
            printed, derived = claim.texts()
            lines += [f"[{claim.verdict}] {claim.source}, {claim.where}: {claim.statement}"]
            details = [f"printed {printed}", f"derived {derived}", claim.note]
            lines += [textwrap.indent(detail, "    ") for detail in details if detail]
        return "\n".join([*lines, "", self._summary()])

    def _repr_html_(self) -> str:
        head = ["Statement", "Printed", "Derived", "Verdict"]
        several = len({claim.source for claim in self}) > 1
        rows = (_row(claim, f"{claim.source}, " * several) for claim in self)
        return f"<p>{self._summary()}</p>" + markup.table(head, rows)


def _row(claim: Claim, source: str) -> list[str]:
    aside = markup.text(f"{source}{claim.where}. {claim.note}")
    return [
        f'{markup.text(claim.statement)}<br><small style="opacity:.8">{aside}</small>',
        *map(markup.text, claim.texts()),
        markup.badge(f"{SIGNS[claim.verdict]} {claim.verdict}", COLOURS[claim.verdict]),
    ]


def _agrees(printed: Any, derived: Any, last_digits: Fraction) -> bool:
    """Equal, allowing each Decimal to be off by this much of its last digit."""
    if isinstance(printed, Decimal):
        unit = Fraction(10) ** int(printed.as_tuple().exponent)
        error = abs(Fraction(printed) - fraction(derived))
        return error <= unit * last_digits and error < unit
    if isinstance(printed, Mapping):
        return all(k in derived and _agrees(v, derived[k], last_digits) for k, v in printed.items())
    if isinstance(printed, tuple):
        return len(printed) == len(derived) and all(
            _agrees(mine, theirs, last_digits)
            for mine, theirs in zip(printed, derived, strict=True)
        )
    if hasattr(printed, "equals"):  # a sympy formula
        return bool(printed.equals(derived))
    return bool(printed == derived)


def _text(value: Any, beside: Any = None) -> str:
    """A value in words. Beside a printed decimal, a fraction is given as a decimal too."""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, Mapping):
        return "; ".join(f"{_text(key)}: {_text(entry)}" for key, entry in value.items())
    if isinstance(value, AbstractSet):
        return f"{{{', '.join(map(_text, sorted(value)))}}}"
    if isinstance(value, tuple):
        pairs = beside if isinstance(beside, tuple) else ()
        entries = (_text(x, pairs[k] if k < len(pairs) else None) for k, x in enumerate(value))
        return f"({', '.join(entries)})"
    if isinstance(value, Decimal):
        return f"{value:f}"
    if isinstance(beside, Decimal):
        digits = max(2, 1 - int(beside.as_tuple().exponent))
        if isinstance(value, float):
            return f"{value:.{digits}f}"
        if isinstance(value, Rational) and value.denominator != 1:
            return f"{value} ≈ {float(value):.{digits}f}"
    return _formula(value) if hasattr(value, "equals") else str(value)


def _formula(value: Any) -> str:
    text = str(value)
    for code, sign in {"lambda": "λ", "mu": "μ", "**2": "²", "*": "·"}.items():
        text = text.replace(code, sign)
    return text
