"""The course as a static site. All that would spoil a student is under instructor/."""

import posixpath
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import quote

from hrcourse.course import material
from hrcourse.course.publishing import notebooks, outputs, prose, search, slides, templates
from hrcourse.course.publishing.notebooks import Notebook

INSTRUCTOR = "instructor/"
LESSON, SHEET, GLOSSARY = "lesson", "sheet", "glossary"
SOLUTIONS, RUN_SHEET, PLAN, MANUAL = "solutions", "run-sheet", "plan", "manual"
# What may scroll sideways on a phone, and so must be within reach of the keyboard.
SCROLLING = "pre, .wide, [style*=overflow-x], .output:has(math), p:has(> math[display=block])"


@dataclass
class Page:
    """`number` is that of the lesson to which it belongs, if any."""

    kind: str
    source: Path
    address: str
    title: str
    body: str
    number: str = ""
    sections: Sequence[tuple[str, str]] = ()

    @property
    def download(self) -> str:
        is_notebook = self.source.suffix == ".ipynb"
        return self.address.removesuffix(".html") + ".ipynb" if is_notebook else ""


def files(course: Path, lessons: Sequence[Notebook], for_students: bool) -> dict[str, bytes]:
    """By address. `course` may be an instructor's own copy, which need not have every part."""
    pages = list(_student_pages(course, lessons))
    if not for_students:
        pages += _instructor_pages(course, lessons)
    _link(pages)
    built = {
        "assets/site.css": templates.styles("site.css", "print.css").encode(),
        "assets/search.js": templates.text("search.js").encode(),
    }
    for section in [""] if for_students else ["", INSTRUCTOR]:
        built |= _section(section, pages)
    if not for_students:
        built |= {f"{INSTRUCTOR}slides/{slides.file_name(x)}": slides.page(x) for x in lessons}
    return built | {p.download: notebooks.as_unrun(p.source) for p in pages if p.download}


def _student_pages(course: Path, lessons: Sequence[Notebook]) -> Iterator[Page]:
    for lesson in lessons:
        yield _of_notebook(LESSON, lesson, "notebooks/")
    for sheet in _companions(course, "exercises", lessons):
        yield _of_notebook(SHEET, sheet, "exercises/")
    yield _of_document(GLOSSARY, material.source() / "docs" / "glossary.md", "")


def _instructor_pages(course: Path, lessons: Sequence[Notebook]) -> Iterator[Page]:
    for worked in _companions(course, "solutions", lessons):
        yield _of_notebook(SOLUTIONS, worked, f"{INSTRUCTOR}solutions/")
    docs = material.source() / "docs"
    for path in sorted((docs / "teaching").glob("*.md")):
        kind = RUN_SHEET if path.name[:2].isdigit() else PLAN
        yield _of_document(kind, path, f"{INSTRUCTOR}teaching/")
    for path in sorted(set(docs.glob("*.md")) - {docs / "glossary.md"}):
        yield _of_document(MANUAL, path, f"{INSTRUCTOR}manual/")


def _companions(course: Path, part: str, lessons: Sequence[Notebook]) -> list[Notebook]:
    folder = (course if (course / part).is_dir() else material.source()) / part
    numbers = {lesson.number for lesson in lessons}
    return [notebooks.read(path) for path in notebooks.numbered(folder) if path.name[:2] in numbers]


def _of_notebook(kind: str, notebook: Notebook, folder: str) -> Page:
    parts = []
    for cell in notebook.cells:
        if cell.is_code:
            parts += [prose.python(cell.source), *outputs.shown(notebook, cell)]
        else:
            parts.append(prose.rendered(cell.source, notebook.path.parent, cell.attachments))
    address = f"{folder}{notebook.path.stem}.html"
    return Page(kind, notebook.path, address, notebook.title, "\n".join(parts), notebook.number)


def _of_document(kind: str, path: Path, folder: str) -> Page:
    text = path.read_text(encoding="utf-8")
    title = text.partition("\n")[0].lstrip("# ")
    number = path.name[:2] if kind == RUN_SHEET else ""
    body = prose.rendered(text, path.parent)
    return Page(kind, path, f"{folder}{path.stem}.html", title, body, number)


def _link(pages: Sequence[Page]) -> None:
    """A file of the installed course and its namesake in the instructor's copy are one page."""

    def place(file: Path) -> tuple[str, str]:
        return file.parent.name, file.name

    addresses = {place(page.source): page.address for page in pages}
    for page in pages:

        def address_of(file: Path, here: str = page.address) -> str | None:
            there = addresses.get(place(file), "")
            is_hidden = there.startswith(INSTRUCTOR) and not here.startswith(INSTRUCTOR)
            return _relative(there, here) if there and not is_hidden else None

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


def _section(section: str, pages: Sequence[Page]) -> dict[str, bytes]:
    """The students' or the instructor's pages, with a front page and a search of their own."""
    seen = [page for page in pages if section or not page.address.startswith(INSTRUCTOR)]
    own = [page for page in seen if page.address.startswith(section)]

    def filled(template: str, address: str, **values: object) -> bytes:
        return templates.filled(
            template,
            section=section,
            pages=seen,
            has_instructor=len(seen) < len(pages),
            to=lambda there: _relative(there, address),
            **values,
        )

    built = {page.address: filled("page.html", page.address, page=page) for page in own}
    front = "instructor.html" if section else "front.html"
    for name, template in {"index.html": front, "search.html": "search.html"}.items():
        built[section + name] = filled(template, section + name)
    built[f"{section}passages.js"] = search.script(
        passage
        for page in seen
        for passage in search.passages(_relative(page.address, section), page.title, page.body)
    )
    return built
