"""Makes the site's search index: each passage of each page, under its heading."""

import json
import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from bs4 import Tag

from hrcourse.publishing import prose


class IndexedPassage(NamedTuple):
    address: str
    page: str
    heading: str
    text: str


def name_headings(page: Tag) -> None:
    """Give each the anchor that GitHub would, so that the manual's links work in both places."""
    taken: set[str] = set()
    for heading in page.find_all(re.compile(r"^h\d$")):
        heading["id"] = _anchor(heading.text, taken)


def name_terms(glossary: Tag) -> None:
    taken: set[str] = set()
    for row in glossary.select("tbody tr"):
        row["id"] = _anchor(row.find_all("td")[0].text, taken)


def _anchor(words: str, taken: set[str]) -> str:
    plain = anchor = re.sub(r"[^\w -]", "", words.strip().lower()).replace(" ", "-")
    while anchor in taken:
        anchor = f"{plain}-{len(taken)}"
    taken.add(anchor)
    return anchor


def passages(address: str, title: str, markup: str) -> Iterator[IndexedPassage]:
    """Folded answers and the cells' results are left out, so that a search spoils neither."""
    page = prose.parsed(markup)
    for hidden in page.select("details, .output, figure"):
        hidden.decompose()
    for row in page.select("tr[id]"):
        term, meaning = (_text(cell) for cell in row.find_all("td")[:2])
        yield IndexedPassage(f"{address}#{row['id']}", title, term, meaning)
        row.decompose()
    sections: list[tuple[str, str, list[Tag]]] = [(address, title, [])]
    for block in page.find_all(recursive=False):
        if block.name in ("h2", "h3"):
            sections.append((f"{address}#{block['id']}", _text(block), []))
        elif block.name != "h1":
            sections[-1][2].append(block)
    for where, heading, blocks in sections:
        # Code comes last, so that an excerpt is prose if it can be.
        texts = map(_text, sorted(blocks, key=lambda block: block.name == "pre"))
        yield IndexedPassage(where, title, heading, " ".join(texts))


def _text(block: Tag) -> str:
    for fraction in block.find_all("mfrac"):
        fraction.find_all(recursive=False)[0].insert_after("/")
    for cell in block.find_all(["td", "th"]):
        cell.append(" ")
    return " ".join(block.text.split())


def script(found: Iterable[IndexedPassage]) -> bytes:
    """A page opened from disk may load a script, but may not fetch JSON."""
    return f"const PASSAGES = {json.dumps(list(found), ensure_ascii=False)};\n".encode()
