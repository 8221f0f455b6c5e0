"""Cutting a lesson into slides. The page itself breaks up any that proves too tall.

A slide is a few sentences, a formula, a list, or a cell with what it showed. The paragraph that
comments on a result is what the lecturer says over it, so it goes into that slide's notes.
"""

import html
import math
import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from bs4.element import NavigableString, Tag

from hrcourse.course.publishing import outputs, prose
from hrcourse.course.publishing.notebooks import Cell, Notebook
from hrcourse.theory.claims import CONFIRMED

MOST_WORDS, CAPTION_WORDS, REMARK_WORDS = 64, 36, 18
MOST_LINES_BEHIND_A_FIGURE = 4
# After a stop, but not after the initials in "A. P. Wierzbicki".
SENTENCE_END = re.compile(
    r"(?:(?<=[.?!])|(?<=[.?!][)\"”]))(?<![A-Z]\. [A-Z]\.)\s+(?![A-Z]\. )(?=[A-Z(\"“])"
)
IMPORT = re.compile(r"^(?:import .*|from \S+ import (?:\([^)]*\)|.*))\n?", re.MULTILINE)
# These are about running the notebook, which the room is not doing.
FOR_THE_READER = "If your class has played"
ASIDE_ON_CODE = re.compile(r"(?<=[.?!]) \((?=[^()`]*`)(?:[^()`]|`[^`]*`)*\.\)")


@dataclass
class Slide:
    """`parts` and `notes` are HTML."""

    section: str
    heading: str
    parts: list[str]
    notes: list[str] = field(default_factory=list)


def slides(lesson: Notebook) -> list[Slide]:
    """The first has only the lesson's title, and so no parts."""
    deck = _Deck(lesson)
    for cell in lesson.cells:
        if cell.slide_type == "skip":
            continue
        if cell.is_code:
            deck.add_code(cell)
            continue
        text = ASIDE_ON_CODE.sub("", cell.source)
        page = prose.parsed(prose.rendered(text, lesson.path.parent, cell.attachments))
        prose.relink(page, lesson.path.parent, lambda file: None)
        for block in page.find_all(recursive=False):
            deck.add_block(block, as_note=cell.slide_type == "notes")
    deck.end_passage()
    return deck.slides


class _Deck:
    def __init__(self, lesson: Notebook) -> None:
        self._lesson = lesson
        self.slides = [Slide("", "", [])]
        self._section = self._heading = ""
        # A paragraph waits until it is known whether it introduces what comes next.
        self._paragraph: Tag | None = None
        self._follows_result = False
        # Answers wait until the class has seen the widget on which to try the questions.
        self._answers: list[str] = []

    def add_block(self, block: Tag, as_note: bool) -> None:
        if as_note or FOR_THE_READER in block.text:
            self._settle()
            self.slides[-1].notes.append(str(block))
        elif re.fullmatch(r"h\d", block.name):
            self.end_passage()
            self._heading = "" if block.name == "h1" else block.decode_contents()
            self._section = self._heading if block.name == "h2" else self._section
        elif block.name == "details":
            self._settle()
            self._answers.append(str(block))
        elif block.name == "p" and not _is_formula(block):
            self._settle()
            self._paragraph = block
        else:
            self._add([*self._caption(), str(block)])

    def add_code(self, cell: Cell) -> None:
        shown = list(outputs.shown(self._lesson, cell))
        source = IMPORT.sub("", cell.source).strip("\n")
        if source.startswith("claims("):
            source, shown = "", list(map(_without_the_confirmed, shown))
        is_figure = any(part.startswith("<figure") for part in shown)
        is_call = is_figure and len(source.splitlines()) <= MOST_LINES_BEHIND_A_FIGURE
        code = [] if is_call or outputs.has_widget(cell) or not source else [prose.python(source)]
        if cell.slide_type == "notes":
            self.slides[-1].notes += code + shown
        elif code or shown:
            self._add([*self._caption(), *code, *shown])
            self._follows_result = bool(shown) and not outputs.has_widget(cell)
            self._give_answers()

    def end_passage(self) -> None:
        self._settle()
        self._give_answers()
        self._follows_result = False

    def _give_answers(self) -> None:
        while self._answers:
            self._add([self._answers.pop(0)])

    def _caption(self) -> list[str]:
        """The waiting paragraph if it is short, or else the last sentences, which lead on."""
        paragraph, self._paragraph = self._paragraph, None
        if paragraph is None:
            return []
        said = list(_sentences(paragraph))
        cut = 0 if _words(" ".join(said)) <= CAPTION_WORDS else len(said)
        cut -= bool(cut) and not paragraph.text.endswith((".", "?", ")"))
        # A definition keeps its place on a slide of its own.
        while cut and "<strong>" not in said[cut - 1]:
            if _words(" ".join(said[cut - 1 :])) > CAPTION_WORDS:
                break
            cut -= 1
        opening = " ".join(said[:cut])
        if opening and self._follows_result and _words(opening) <= REMARK_WORDS:
            self.slides[-1].parts.append(f'<p class="caption">{opening}</p>')
        else:
            self._add_sentences(said[:cut])
        return [f'<p class="caption">{" ".join(said[cut:])}</p>'] if said[cut:] else []

    def _settle(self) -> None:
        paragraph, self._paragraph = self._paragraph, None
        if paragraph is None:
            return
        if self._follows_result and not paragraph.find("strong"):
            self.slides[-1].notes.append(str(paragraph))
            self._follows_result = False
        else:
            self._add_sentences(list(_sentences(paragraph)))

    def _add_sentences(self, said: list[str]) -> None:
        """Evenly over as few slides as will hold them."""
        total, before = sum(map(_words, said)), 0
        groups: list[list[str]] = [[] for _ in range(math.ceil(total / MOST_WORDS))]
        for sentence in said:
            middle = before + _words(sentence) / 2
            groups[int(middle / total * len(groups))].append(f"<p>{sentence}</p>")
            before += _words(sentence)
        for group in filter(None, groups):
            self._add([f'<div class="sentences">{"".join(group)}</div>'])

    def _add(self, parts: list[str]) -> None:
        self.slides.append(Slide(self._section, self._heading, parts))
        self._follows_result = False


def _without_the_confirmed(ledger: str) -> str:
    """Its first line still counts them."""
    page = prose.parsed(ledger)
    rows = page.select("tbody tr")
    agreed = [row for row in rows if row.find_all("td")[-1].text.endswith(CONFIRMED)]
    for row in agreed if len(agreed) < len(rows) else []:
        row.decompose()
    return str(page)


def _is_formula(paragraph: Tag) -> bool:
    return paragraph.find("math", display="block") is not None


def _words(markup: str) -> int:
    return max(1, len(re.sub(r"<[^>]*>", "", markup).split()))


def _sentences(paragraph: Tag) -> Iterator[str]:
    """As HTML. Only plain text is cut, never a formula or a phrase in bold."""
    sentence = ""
    for child in paragraph.children:
        if not isinstance(child, NavigableString):
            sentence += str(child)
            continue
        # A capital stands for whatever comes next, since a formula or a term may begin a sentence.
        more = "X" if child.next_sibling else ""
        pieces = SENTENCE_END.split(html.escape(child, quote=False) + more)
        pieces[-1] = pieces[-1].removesuffix(more)
        for piece in pieces[:-1]:
            sentence += piece
            if sentence.count("(") > sentence.count(")") or sentence.count('"') % 2:
                sentence += " "
            else:
                yield sentence
                sentence = ""
        sentence += pieces[-1]
    if sentence.strip():
        yield sentence
