"""Lays out two static sites: the students', and the instructor's, with the solutions."""

import posixpath
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from urllib.parse import quote

from hrcourse.checks.course import Course
from hrcourse.publishing import handouts, notebooks, outputs, prose, search, slides, templates
from hrcourse.publishing.notebooks import Notebook

LESSON, SHEET, GLOSSARY = "lesson", "sheet", "glossary"
SOLUTIONS, RUN_SHEET, PLAN, MANUAL = "solutions", "run-sheet", "plan", "manual"
GLOSSARY_FILE = "docs/reference/glossary.md"
# Within docs/, in the order in which they are listed.
MANUAL_FILES = ["*.md", *(f"{f}/**/*.md" for f in ("start", "how-to", "reference", "development"))]
# What may scroll sideways on a phone, and so must be within reach of the keyboard.
SCROLLING = "pre, .wide, [style*=overflow-x], .output:has(math), p:has(> math[display=block])"


@dataclass
class SitePage:
    """`number` is that of the lesson to which it belongs, if any."""

    kind: str
    source: Path
    address: str
    title: str
    body: str
    number: str = ""
    notebook: bytes = b""
    sections: Sequence[tuple[str, str]] = ()

    @property
    def download(self) -> str:
        return self.address.removesuffix(".html") + ".ipynb" if self.notebook else ""


def for_students(course: Course, copy: Path, lessons: Sequence[Notebook]) -> dict[str, bytes]:
    """By address. `copy` may be an instructor's own copy, which need not have every part."""
    return _files(list(_student_pages(course, copy, lessons)), is_instructors=False)


def for_instructor(course: Course, copy: Path, lessons: Sequence[Notebook]) -> dict[str, bytes]:
    """It has the students' pages too, so that neither site links to the other."""
    pages = [*_student_pages(course, copy, lessons), *_instructor_pages(course, copy, lessons)]
    decks = {f"slides/{slides.file_name(lesson)}": slides.page(lesson) for lesson in lessons}
    return _files(pages, is_instructors=True) | decks


def _student_pages(course: Course, copy: Path, lessons: Sequence[Notebook]) -> Iterator[SitePage]:
    for lesson in lessons:
        yield _of_notebook(LESSON, lesson, "notebooks/")
    for path in _companions(course, copy, "exercises", lessons):
        yield _of_notebook(SHEET, handouts.blank_sheet(course, path), "exercises/")
    for path in course.material.glob(GLOSSARY_FILE):
        yield _of_document(GLOSSARY, path, "")


def _instructor_pages(
    course: Course, copy: Path, lessons: Sequence[Notebook]
) -> Iterator[SitePage]:
    for path in _companions(course, copy, "solutions", lessons):
        yield _of_notebook(SOLUTIONS, notebooks.read(path), "solutions/")
    docs = course.material / "docs"
    for path in sorted((docs / "teaching").glob("*.md")):
        yield _of_document(RUN_SHEET if path.name[:2].isdigit() else PLAN, path, "teaching/")
    for path in chain.from_iterable(sorted(docs.glob(pattern)) for pattern in MANUAL_FILES):
        if path != course.material / GLOSSARY_FILE:
            folder = Path("manual", path.parent.relative_to(docs))
            yield _of_document(MANUAL, path, f"{folder.as_posix()}/")


def _companions(course: Course, copy: Path, part: str, lessons: Sequence[Notebook]) -> list[Path]:
    folder = (copy if (copy / part).is_dir() else course.material) / part
    numbers = {lesson.number for lesson in lessons}
    return [path for path in notebooks.numbered(folder) if path.name[:2] in numbers]


def _of_notebook(kind: str, notebook: Notebook, folder: str) -> SitePage:
    parts = []
    for cell in notebook.cells:
        if cell.is_code:
            parts += [prose.python(cell.source), *outputs.shown(notebook, cell)]
        else:
            parts.append(prose.rendered(cell.source, notebook.path.parent, cell.attachments))
    address = f"{folder}{notebook.path.stem}.html"
    body, download = "\n".join(parts), handouts.download(notebook.document)
    return SitePage(kind, notebook.path, address, notebook.title, body, notebook.number, download)


def _of_document(kind: str, path: Path, folder: str) -> SitePage:
    text = path.read_text(encoding="utf-8")
    title = text.partition("\n")[0].lstrip("# ")
    number = path.name[:2] if kind == RUN_SHEET else ""
    body = prose.rendered(text, path.parent)
    return SitePage(kind, path, f"{folder}{path.stem}.html", title, body, number)


def _link(pages: Sequence[SitePage]) -> None:
    """A file of the installed course and its namesake in the instructor's copy are one page."""

    def place(file: Path) -> tuple[str, str]:
        return file.parent.name, file.name

    addresses = {place(page.source): page.address for page in pages}
    for page in pages:

        def address_of(file: Path, here: str = page.address) -> str | None:
            there = addresses.get(place(file))
            return there and _relative(there, here)

        body = prose.parsed(page.body)
        prose.relink(body, page.source.parent, address_of)
        search.name_headings(body)
        if page.kind == GLOSSARY:
            search.name_terms(body)
        for wide in body.select(SCROLLING):
            wide["tabindex"] = "0"
        page.body = str(body)
        page.sections = [(str(heading["id"]), heading.text) for heading in body.find_all("h2")]


def _relative(there: str, here: str) -> str:
    return quote(posixpath.relpath(f"/{there}", posixpath.dirname(f"/{here}")))


def _files(pages: Sequence[SitePage], is_instructors: bool) -> dict[str, bytes]:
    """The pages and their notebooks, with a front page and a search."""
    _link(pages)

    def filled(template: str, address: str, **values: object) -> bytes:
        return templates.filled(
            template,
            is_instructors=is_instructors,
            pages=pages,
            to=lambda there: _relative(there, address),
            **values,
        )

    found = (search.passages(quote(page.address), page.title, page.body) for page in pages)
    return {
        "index.html": filled("instructor.html" if is_instructors else "front.html", "index.html"),
        "search.html": filled("search.html", "search.html"),
        "passages.js": search.script(chain.from_iterable(found)),
        "assets/site.css": templates.styles("site.css", "print.css").encode(),
        "assets/search.js": templates.text("search.js").encode(),
        **{page.address: filled("page.html", page.address, page=page) for page in pages},
        **{page.download: page.notebook for page in pages if page.download},
    }
