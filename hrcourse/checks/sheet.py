"""Gives a student instant checks, staged hints and their progress on an exercise sheet."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from hrcourse.checks import saved_progress
from hrcourse.checks.course import Course
from hrcourse.checks.exercise import BLANK, RIGHT, WRONG, Exercise
from hrcourse.checks.time_limit import in_time
from hrcourse.common import markup
from hrcourse.common.errors import InputError, quoted
from hrcourse.common.markup import Display, text

STYLES = {
    RIGHT: ("✓ Right.", markup.GREEN),
    WRONG: ("✗ Not yet.", markup.VERMILION),
    BLANK: ("○ No answer yet.", markup.GREY),
}
STANDINGS = {RIGHT: "✓ solved", WRONG: "✗ tried", BLANK: "○ to do"}


@dataclass(frozen=True, repr=False)
class Feedback:
    """The result of a check. It is true if the answer was right."""

    status: str
    message: str
    hints: tuple[str, ...]

    def __bool__(self) -> bool:
        return self.status == RIGHT

    def __repr__(self) -> str:
        return f"{STYLES[self.status][0]} {self.message}".strip()

    def _repr_html_(self) -> str:
        opening, colour = STYLES[self.status]
        hints = "" if self else _folded(self.hints)
        return box(f"<b>{opening}</b> {text(self.message)}{hints}", colour)


class SheetChecker:
    """Checks the answers to one sheet. A course's `Sheet` is this, with its course filled in."""

    def __init__(self, course: Course, number: str | int, worked: bool = False) -> None:
        self._course, self.number = course, f"{number:0>2}"
        self._exercises = course.exercises(self.number)
        self._worked: dict[str, str] | None = {} if worked else None
        self._hints_seen: Counter[str] = Counter()

    def __repr__(self) -> str:
        return f"<Sheet {self.number}: {', '.join(self._exercises)}>"

    def check(self, name: str, answer: object) -> Feedback:
        exercise = self._find(name)
        status, message = in_time(lambda: exercise.mark(answer))
        if self._worked is not None:
            self._worked[name] = status
        elif status != BLANK:
            saved_progress.note(self._course, self.number, name, status)
        return Feedback(status, message, exercise.hints)

    def hint(self, name: str) -> Display:
        """One more hint each time."""
        hints = self._find(name).hints
        self._hints_seen[name] += 1
        seen = hints[: self._hints_seen[name]]
        lines = [f"Hint {n} of {len(hints)}: {hint}" for n, hint in enumerate(seen, 1)]
        lines = lines or ["A written answer has no hints; its rubric is in the solutions."]
        return Display("\n".join(lines), box("<br>".join(map(text, lines)), markup.AMBER))

    def progress(self) -> Display:
        marks = self._marks()
        plain, rich = [], []
        for n, exercise in enumerate(self._exercises.values(), 1):
            mark = marks.get(exercise.name, BLANK)
            standing = STANDINGS[mark] if exercise.judge else "✎ written"
            plain.append(f"{n:2}  {standing:10}{exercise.title}")
            rich.append([str(n), text(exercise.title), markup.badge(standing, STYLES[mark][1])])
        summary = "Sheet {}: {} of {} checked exercises solved.".format(self.number, *self._tally())
        table = markup.table(["", "Exercise", "Standing"], rich)
        return Display("\n".join([summary, *plain]), f"<p><b>{summary}</b></p>{table}")

    def _marks(self) -> Mapping[str, str]:
        if self._worked is None:
            return saved_progress.marks(self._course, self.number)
        return self._worked

    def _tally(self) -> tuple[int, int]:
        marks = self._marks()
        checked = [name for name, exercise in self._exercises.items() if exercise.judge]
        return sum(marks.get(name) == RIGHT for name in checked), len(checked)

    def _find(self, name: str) -> Exercise:
        if not isinstance(name, str) or name not in self._exercises:
            known = ", ".join(self._exercises)
            raise InputError(f"sheet {self.number} has no exercise {quoted(name)}; it has {known}")
        return self._exercises[name]


def overall_progress(course: Course) -> Display:
    plain, rich = [], []
    for number in course.sheets:
        title = course.sheet_title(number)
        solved, total = SheetChecker(course, number)._tally()
        plain.append(f"{number}  {solved:2} of {total:2}  {title}")
        bar = f'<progress value="{solved}" max="{total}" aria-label="Sheet {number}"></progress>'
        rich.append([f"{number} {text(title)}", f"{bar} {solved} of {total}"])
    return Display("\n".join(plain), markup.table(["Sheet", "Solved"], rich))


def _folded(hints: Sequence[str], number: int = 1) -> str:
    """Each hint is inside the one before, so they open one at a time."""
    if number > len(hints):
        return ""
    title = f'<summary style="cursor:pointer">Hint {number} of {len(hints)}</summary>'
    inside = text(hints[number - 1]) + _folded(hints, number + 1)
    return f'<details style="margin-top:.3em">{title}{inside}</details>'


def box(content: str, colour: str) -> str:
    style = f"border-left:4px solid {colour};background:{colour}18;padding:.5em .8em;max-width:46em"
    return f'<div role="status" style="{style}">{content}</div>'
