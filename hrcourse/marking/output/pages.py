"""Each student's feedback, and the written answers gathered for marking. Pages need no network."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from html import escape

from hrcourse.checks.exercise import BLANK, RIGHT, WRONG
from hrcourse.common import markup
from hrcourse.common.filenames import file_names
from hrcourse.marking.notebook_run import FAILED, MISSING, STOPPED, UNREADABLE
from hrcourse.marking.schemes import Task
from hrcourse.marking.scores import UNREAD, WRITTEN, Line, Script, shown

LOOKS = {
    RIGHT: ("✓ right", markup.GREEN),
    WRONG: ("✗ not right", markup.VERMILION),
    FAILED: ("✗ did not run", markup.VERMILION),
    UNREADABLE: ("? unreadable", markup.AMBER),
    STOPPED: ("■ stopped", markup.AMBER),
    BLANK: ("○ no answer", markup.GREY),
    MISSING: ("○ not found", markup.GREY),
    WRITTEN: ("✎ awaits marking", markup.BLUE),
    UNREAD: ("✎ awaits marking", markup.BLUE),
}
FEEDBACK = "feedback/"
BY_HAND = "✎ marked by hand", markup.BLUE
STYLE = """
:root { color-scheme: light dark; font: 1rem/1.5 system-ui, sans-serif }
main { max-width: 46em; margin: 2em auto; padding: 0 1em; overflow-wrap: anywhere }
h2 { margin: 2em 0 .2em } h3 { font-size: 1em; margin: 0 } p { margin: .4em 0 }
article { border-top: 1px solid #8886; padding: .6em 0; break-inside: avoid }
header { display: flex; flex-wrap: wrap; gap: .2em 1em; justify-content: space-between }
blockquote { margin: .4em 0; padding: .4em .8em; border-left: 4px solid #8886; background: #8881 }
blockquote, .prose { white-space: pre-wrap } summary { cursor: pointer } details { margin: 1em 0 }
"""


def feedback(scripts: Sequence[Script]) -> Iterator[tuple[str, str]]:
    """A file's name and its page, for each student."""
    by_student = defaultdict(list)
    for script in scripts:
        by_student[str(script.student)].append(script)
    for student, name in zip(by_student, file_names(by_student), strict=True):
        body = "".join(map(_marked_sheet, by_student[student]))
        yield f"{FEEDBACK}{name}.html", _page(f"Feedback for {student}", body)


def _marked_sheet(script: Script) -> str:
    so_far = " so far" * bool(script.awaiting)
    parts = [
        f"<h2>{script.paper.title}: {shown(script.total)} of {script.paper.marks}{so_far}</h2>",
        f"<p>Marked from <code>{escape(script.submission.origin.file)}</code>.</p>",
    ]
    for number, line in enumerate(script.lines, 1):
        said = f"<p>{escape(line.verdict.message)}</p>" * bool(line.verdict.message)
        parts.append(_article(f"{number}. {line.task.title}", line, said))
    told = " ".join(line.verdict.message for line in script.lines)
    if others := [problem for problem in script.result.problems if problem not in told]:
        items = "".join(f"<li>{escape(problem)}</li>" for problem in others)
        parts.append(f"<article><h3>Other cells that did not finish</h3><ul>{items}</ul></article>")
    return "\n".join(parts)


def written(scripts: Sequence[Script]) -> str:
    answers: dict[tuple[str, str], list[tuple[Script, Line]]] = defaultdict(list)
    for script in scripts:
        for line in script.lines:
            if line.text:
                answers[script.paper.title, line.task.name].append((script, line))
    parts = ["<p>Enter each mark in the by-hand table for its sheet, and grade again.</p>"]
    for (title, _), pairs in sorted(answers.items()):
        parts.append(_question(title, pairs[0][1].task))
        for script, line in pairs:
            source = f"<p>It has a picture: open {escape(line.file)}.</p>"
            parts.append(_article(str(script.student), line, source * ("![" in line.text)))
    return _page("Written answers", "\n".join(parts) if answers else "<p>There are none.</p>")


def _question(title: str, task: Task) -> str:
    return (
        f"<h2>{title}: {escape(task.title)} (<code>{task.name}</code>)</h2>{_prose(task.question)}"
        f"<details open><summary>Model answer and rubric</summary>{_prose(task.rubric)}</details>"
    )


def _prose(markdown: str) -> str:
    text = re.sub(r"\*\*(.+?)\*\*", r"<b>\1</b>", escape(markdown))
    text = re.sub(r"(?<!\w)\*(\w[\w ]*)\*", r"<i>\1</i>", text)
    text = re.sub(r"[`$]([^`$]+)[`$]", r"<code>\1</code>", text)
    return f'<p class="prose">{text}</p>'


def _article(heading: str, line: Line, said: str) -> str:
    is_by_hand = line.hand is not None and line.hand.mark is not None
    badge = markup.badge(*(BY_HAND if is_by_hand else LOOKS[line.verdict.status]))
    standing = f"<span>{badge} {shown(line.mark) or '?'} of {line.task.marks}</span>"
    parts = [f"<header><h3>{escape(heading)}</h3>{standing}</header>", said]
    if line.text:
        parts.append(f"<blockquote>{escape(line.text)}</blockquote>")
    if line.hand and line.hand.comment:
        parts.append(f"<p><b>Comment:</b> {escape(line.hand.comment)}</p>")
    return f"<article>{''.join(parts)}</article>"


def _page(title: str, body: str) -> str:
    return (
        '<!doctype html>\n<html lang="en"><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        f"<title>{escape(title)}</title><style>{STYLE}</style>\n"
        f"<main><h1>{escape(title)}</h1>\n{body}\n</main></html>\n"
    )
