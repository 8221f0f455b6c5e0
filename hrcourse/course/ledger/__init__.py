"""The claims of all the source documents, collected and laid out."""

import textwrap
from collections import Counter
from collections.abc import Callable, Iterable

from hrcourse import games
from hrcourse.common import markup
from hrcourse.common.claims import VERDICTS, Claim
from hrcourse.common.errors import InputError, quoted
from hrcourse.course.ledger import experiments, repeated_games

COLOURS = dict(
    zip(VERDICTS, [markup.GREEN, markup.AMBER, markup.VERMILION, markup.GREY], strict=True)
)
SIGNS = dict(zip(VERDICTS, "✓≈✗?", strict=True))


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


def by_lesson() -> list[tuple[str, Callable[[], Iterable[Claim]]]]:
    """Each part of the ledger, with the number of the lesson that checks it."""
    parts = [part for module in games.modules("claims") for part in module.BY_LESSON.items()]
    parts += [("07", repeated_games.statements), ("14", experiments.statements)]
    return sorted(parts, key=lambda part: part[0])


def claims(lesson: str | int | None = None) -> Ledger:
    """Each checkable statement of the sources beside what we derive: all, or one lesson's."""
    parts = by_lesson()
    chosen = [derive for number, derive in parts if lesson is None or number == f"{lesson:0>2}"]
    if not chosen:
        known = ", ".join(sorted({number for number, _ in parts}))
        raise InputError(f"lesson {quoted(lesson)} checks no claims; these do: {known}")
    return Ledger(claim for derive in chosen for claim in derive())
