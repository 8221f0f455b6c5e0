"""Finds the pictures that stand in for widgets. scripts/widget_pictures.py takes them."""

import ast
import base64
import hashlib
import mimetypes
from pathlib import Path

FOLDER = Path(__file__).parent / "stills"
WIDGET = "application/vnd.jupyter.widget-view+json"
# Pixels in the file for each pixel on the page.
DENSITY = 1.5


def name(source: str) -> str:
    """After a cell's last statement, so that it outlasts edits to the rest and to the layout."""
    try:
        last = ast.parse(source).body[-1]
    except (SyntaxError, IndexError):
        return ""
    if isinstance(last, ast.FunctionDef):
        called = last.name
    else:
        calls = [ast.unparse(node.func) for node in ast.walk(last) if isinstance(node, ast.Call)]
        called = calls[0] if calls and calls[0].replace(".", "_").isidentifier() else "widget"
    # Neither a dump nor an unparse is the same in every Python, but names and constants are.
    leaves = [
        getattr(node, part)
        for node in ast.walk(last)
        for part in ("id", "attr", "arg", "value")
        if isinstance(getattr(node, part, None), str | int | float)
    ]
    return f"{called}-{hashlib.sha256(repr(sorted(map(str, leaves))).encode()).hexdigest()[:6]}"


def path(lesson: str, source: str) -> Path:
    return FOLDER / f"{lesson}-{name(source)}.webp"


def address(image: Path) -> str:
    """As a data URL."""
    kind = "image/webp" if image.suffix == ".webp" else mimetypes.guess_type(image)[0]
    return f"data:{kind};base64,{base64.b64encode(image.read_bytes()).decode()}"
