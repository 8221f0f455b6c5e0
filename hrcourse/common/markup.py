"""Small pieces of HTML for notebook output, legible in light and dark themes."""

import html
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

# From Okabe and Ito's palette, which stays distinct under colour blindness.
VERMILION, BLUE, GREEN, AMBER, GREY = "#d55e00", "#0072b2", "#009e73", "#e69f00", "#808080"


def text(value: object) -> str:
    """Plain text as HTML. Dollar signs are fenced off, or MathJax would read them as formulas."""
    return html.escape(str(value)).replace("$", "<span>$</span>")


def table(head: Sequence[str], rows: Iterable[Sequence[str]], align: str = "left") -> str:
    """A table of ready-made HTML cells, which scrolls sideways on a narrow screen."""
    style = f'style="text-align:{align};vertical-align:top;max-width:none"'
    header = "".join(f'<th scope="col" {style}>{cell}</th>' for cell in head)
    body = "".join(f"<tr>{''.join(f'<td {style}>{c}</td>' for c in row)}</tr>" for row in rows)
    return scrolling(
        '<table style="font-size:1em;table-layout:auto;margin:0 0 .5em">'
        f"<thead><tr>{header}</tr></thead><tbody>{body}</tbody></table>"
    )


def text_table(head: Sequence[object], rows: Iterable[Sequence[object]]) -> str:
    """The same, of cells that are plain text."""
    return table(list(map(text, head)), (list(map(text, row)) for row in rows))


def scrolling(content: str) -> str:
    return f'<div style="overflow-x:auto;max-width:100%">{content}</div>'


def badge(label: str, colour: str) -> str:
    style = f"border:2px solid {colour};background:{colour}22;border-radius:1em;padding:0 .6em"
    return f'<span style="{style};white-space:nowrap">{text(label)}</span>'


@dataclass(frozen=True)
class Display:
    """Something to look at: HTML in a notebook, plain text elsewhere."""

    plain: str
    html: str

    def __repr__(self) -> str:
        return self.plain

    def _repr_html_(self) -> str:
        return self.html


def columns(rows: Sequence[Sequence[str]]) -> str:
    """Rows of plain text, aligned in columns."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "\n".join("  ".join(map(str.rjust, row, widths)).rstrip() for row in rows)
