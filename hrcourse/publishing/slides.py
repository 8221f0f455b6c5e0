"""Writes each lesson's deck as a single file that can be copied anywhere."""

from collections.abc import Sequence

from hrcourse.publishing import deck, templates
from hrcourse.publishing.notebooks import Notebook

KEYS = {
    "→ or Space": "the next slide",
    "←": "the slide before",
    "Home, End": "the first, the last",
    "A": "show or hide the answers on this slide",
    "O": "the outline, to jump to a section",
    "N": "notes beneath the slide",
    "S": "a second window with the notes, which keeps in step",
    "F": "full screen",
    "B": "a blank screen",
    "?": "these keys",
}


def file_name(lesson: Notebook) -> str:
    return f"{lesson.path.stem}.html"


def page(lesson: Notebook) -> bytes:
    return templates.filled(
        "deck.html",
        title=lesson.title,
        slides=deck.slides(lesson),
        keys=KEYS,
        style=templates.styles("deck.css"),
        script=templates.text("fit.js", "deck.js"),
    )


def index(lessons: Sequence[Notebook]) -> bytes:
    return templates.filled(
        "decks.html",
        decks={file_name(lesson): lesson.title for lesson in lessons},
        keys=KEYS,
        style=templates.text("content.css", "site.css"),
    )
