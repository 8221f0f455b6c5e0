"""The two commands: run the lessons, lay them out, and write the result."""

from collections.abc import Callable, Sequence
from pathlib import Path

from hrcourse.course import material
from hrcourse.course.publishing import notebooks, outputs, running, site, slides
from hrcourse.course.publishing.folder import Folder
from hrcourse.course.publishing.notebooks import Notebook
from hrcourse.words import counted

Report = Callable[[str], None]


def build_slides(target: Path, course: Path | None, wanted: Sequence[str], report: Report) -> None:
    """The decks of other lessons stay, if an earlier build left them there."""
    folder, course = Folder(target, "slides"), course or material.source()
    lessons = _ready(course, wanted, report)
    report(f"Laying out {counted(len(lessons), 'deck')}.")
    files = {slides.file_name(lesson): slides.page(lesson) for lesson in lessons}
    listed = [
        lesson
        for lesson in notebooks.lessons(course)
        if slides.file_name(lesson) in files or folder.holds(slides.file_name(lesson))
    ]
    folder.write(files | {"index.html": slides.index(listed)}, keep_others=bool(wanted))


def build_site(
    target: Path, course: Path | None, wanted: Sequence[str], for_students: bool, report: Report
) -> None:
    folder, course = Folder(target, "site"), course or material.source()
    lessons = _ready(course, wanted, report)
    report("Laying out the pages.")
    folder.write(site.files(course, lessons, for_students))
    if for_students and (target / site.INSTRUCTOR).exists():
        report(f"Note: {target / site.INSTRUCTOR} still has files that you added or edited.")


def _ready(course: Path, wanted: Sequence[str], report: Report) -> list[Notebook]:
    lessons = notebooks.lessons(course, wanted)
    running.run_all(lessons, report)
    for lesson in lessons:
        for cell in outputs.without_picture(lesson):
            last = cell.source.strip().splitlines()[-1].strip()
            report(f"Note: lesson {lesson.number} has no picture for {last}; words stand in.")
    return lessons
