"""An assessed sheet as a student meets it. It tells whether an answer can be read, and no more."""

from hrcourse.checks.exercise import BLANK, RIGHT, WRONG, Exercise
from hrcourse.checks.sheet import box
from hrcourse.checks.time_limit import in_time
from hrcourse.common import markup
from hrcourse.common.errors import InputError, quoted
from hrcourse.common.markup import Display

LOOKS = {
    RIGHT: ("● Readable.", markup.BLUE),
    WRONG: ("! Look at the form.", markup.AMBER),
    BLANK: ("○ No answer yet.", markup.GREY),
}


class Assessed:
    """The ticket tells the marker which copy this is."""

    def __init__(self, paper: str, ticket: str) -> None:
        from hrcourse.course.assessed.papers import outline  # marking an ordinary sheet needs none

        self._forms = {q.name: q.form for q in outline(paper).questions if q.form}

    def check(self, name: str, answer: object) -> Display:
        if not isinstance(name, str) or name not in self._forms:
            raise InputError(f"there is no exercise {quoted(name)}; try {', '.join(self._forms)}")

        def read(given: object) -> None:
            self._forms[name](given)

        status, message = in_time(lambda: Exercise(name, name, judge=read).mark(answer))
        opening, colour = LOOKS[status]
        message = message or "It is marked when you hand the notebook in."
        return Display(
            f"{opening} {message}", box(f"<b>{opening}</b> {markup.text(message)}", colour)
        )
