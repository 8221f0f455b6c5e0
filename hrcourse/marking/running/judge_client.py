"""The main process's hold on a judge, and the messages that pass between it and a kernel."""

import threading

from hrcourse.checks.course import Course
from hrcourse.checks.exercise import Verdict
from hrcourse.isolation.frames import Frame
from hrcourse.isolation.process import Ended, Policy, Process
from hrcourse.marking.notebook_run import STOPPED, UNREADABLE, Limits
from hrcourse.marking.running.notebook_client import NotebookClient, Stopped
from hrcourse.marking.schemes import Scheme

MIN_SECONDS, MIN_MEGABYTES = 60, 1000


class JudgeClient:
    """One judge hears notebook after notebook, and is replaced if an answer gets it stuck."""

    def __init__(
        self, course: Course, limits: Limits, policy: Policy, stop: threading.Event
    ) -> None:
        self._course, self._limits, self._policy, self._stop = course, limits, policy, stop
        self._judge: Process | None = None

    def hear(
        self, session: NotebookClient, paper: Scheme, name: str, was_checked: bool
    ) -> tuple[Verdict, str | None]:
        """The verdict on what was checked, or else on the variable; and an undefined name."""
        try:
            answer = session.ask("show", name=name, was_checked=was_checked)
        except Stopped as stop:
            return Verdict(STOPPED, f"Reading this answer {stop}."), None
        if "error" in answer.head:
            return Verdict(UNREADABLE, f"This answer cannot be read ({error_in(answer)})."), None
        judge, missing = self._sitting(), None
        exercise = {"package": self._course.package, "sheet": paper.name, "name": name}
        case = {"exercise": exercise | {"numbers": paper.numbers.get(name)}}
        seconds = max(MIN_SECONDS, 2 * self._limits.seconds)
        try:
            said = judge.ask(Frame(case | {"seconds": seconds}, answer.body))
            while "operation" in said.head:
                try:
                    reply = session.relay(Frame(said.head | {"do": "serve"}, said.body))
                except Stopped as stop:
                    judge.ask(Frame({"abandon": True}))
                    return Verdict(STOPPED, f"When it was checked, your function {stop}."), None
                missing = reply.head.get("missing") or missing
                failure = {k: v for k, v in reply.head.items() if k in ("error", "message")}
                said = judge.ask(Frame(failure, reply.body))
        except Ended:
            self.close()
            return Verdict(STOPPED, "The check could not finish with this answer."), None
        except BaseException:
            self.close()  # it is in the middle of a case
            raise
        return Verdict(said.head["status"], said.head["message"][:600]), missing

    def _sitting(self) -> Process:
        if self._judge is None:
            megabytes = max(MIN_MEGABYTES, self._limits.megabytes)
            module = f"{__package__}.judge_process"
            self._judge = Process(module, self._policy, megabytes=megabytes, stop=self._stop)
        return self._judge

    def close(self) -> None:
        if self._judge:
            self._judge.close()
            self._judge = None


def error_in(reply: Frame) -> str:
    return f"{reply.head['error']}: {reply.head.get('message', '')}".rstrip(": ")[:400]
