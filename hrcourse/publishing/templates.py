"""Fills the pages' templates, and reads their styles and scripts."""

from pathlib import Path

import jinja2

from hrcourse.publishing import maths

FOLDER = Path(__file__).parent / "pages"
ENVIRONMENT = jinja2.Environment(
    loader=jinja2.FileSystemLoader(FOLDER),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
)


def filled(template: str, **values: object) -> bytes:
    return ENVIRONMENT.get_template(template).render(values).encode()


def text(*names: str) -> str:
    return "\n".join((FOLDER / name).read_text(encoding="utf-8") for name in names)


def styles(*names: str) -> str:
    return maths.font_face() + text("content.css", *names)
