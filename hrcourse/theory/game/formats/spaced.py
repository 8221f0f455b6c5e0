"""Divides tables typed with spaces, which may part two cells or two words of one name."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from operator import add
from typing import NamedTuple

from hrcourse.common.tabular import Cell, Grid
from hrcourse.common.tabular.grid import filled, tidied
from hrcourse.common.tabular.text import BRACKETED, SPACES
from hrcourse.theory.game.formats.cells import CURRENCY, has_words, is_numeric, is_pair, is_single

GAP = re.compile(r"\s*(?:\s\s|\t|^\||\|$|\s\||\|\s)\s*")
DIGITS = r"[-+−–]?(?:[1-9]\d{0,2}(?:[\xa0\u2009\u202f]\d{3}| 0\d\d)+\b|[\d.¼-¾]+(?:[eE][-+]?\d+)?)"
AFTER_SIGN, BEFORE_SIGN = (
    rf"[-−–]?[{CURRENCY}] ?{DIGITS}",
    rf"{DIGITS}(?: ?[{CURRENCY}%](?![-\d]))?",
)
WORD = re.compile(
    rf"({BRACKETED.pattern})[,;]?(?=\s|[(\[]|$)"
    rf"|({AFTER_SIGN}\*?(?: ?[,;/] ?(?:{AFTER_SIGN}|{DIGITS})\*?)*+\S*"
    rf"|{BEFORE_SIGN}\*?(?: ?[,;/] ?(?:{AFTER_SIGN}|{BEFORE_SIGN})\*?)*+\S*"
    r"|\S+(?: / \S+)?)"
)
CAPTION = re.compile(
    r"#|.*[:=]|(game|table|figure|week|quiz|problem|exercise|question|example|player|page)\b",
    re.IGNORECASE,
)
PLAYER_NAME = re.compile(r"(player|firm) (\w|II|one|two):?|(row|column) player", re.IGNORECASE)
ACTIONS = re.compile(r"(action|choice|option|payoff)s?|strateg(y|ies)", re.IGNORECASE)
DIRECTION = re.compile(r"[udlr]|up|down|top|bottom|left|right", re.IGNORECASE)
LINKING_WORDS = {"a", "an", "and", "for", "of", "the", "with"}


class Line(NamedTuple):
    """A line's longest run of payoffs, and the words on either side of it."""

    before: list[str]
    run: list[str]
    after: list[str]


def grids(lines: Sequence[str]) -> Iterator[Grid]:
    """With cells parted by wider gaps only, and then by any space."""
    phrases = [list(filter(None, GAP.split(line.strip()))) for line in lines]
    filled(phrases)  # refuses too many before any slower work
    words = [[word for phrase in line for word in words_in(phrase)] for line in phrases]
    filled(words)
    for pieces in (phrases, words):
        yield Grid(filled(_in_columns(lines, phrases, list(map(_line, pieces)))), SPACES)


def rows_restored(lines: list[str]) -> list[str]:
    """Rows again, if pasting has put each cell of a table with names on a line of its own."""
    cells = [line.strip() for line in lines if line.strip()]
    runs = [list(run) for _, run in groupby(cells, lambda text: is_numeric(_cell(text)))]
    if len(runs) < 4 or len(runs) % 2 or any(map(GAP.search, cells)):
        return lines
    header, side, rows = runs[0][:-1], [runs[0][-1:], *runs[2::2]], runs[1::2]
    n = len(rows[0])
    if n < 2 or len(header) - n not in (0, 1) or {*map(len, side), *map(len, rows)} != {1, n}:
        return lines
    return ["\t".join(row) for row in [["", *header][-n - 1 :], *map(add, side, rows)]]


def words_in(text: str) -> list[str]:
    """Payoffs such as (3, 1), 3, 1 or 5 € stay in one piece."""
    return [pair or word for pair, word in WORD.findall(text)]


def _cell(text: str) -> Cell:
    return tidied(Cell(text, 0, 0))


def _line(pieces: list[str]) -> Line:
    best, at = (0, 0), 0
    for are_numeric, run in groupby(pieces, lambda piece: is_numeric(_cell(piece))):
        size = len(list(run))
        best, at = max(best, (size * are_numeric, at)), at + size
    size, start = best
    return Line(pieces[:start], pieces[start : start + size], pieces[start + size :])


def _in_columns(
    texts: Sequence[str], phrases: list[list[str]], lines: list[Line]
) -> Iterator[list[str]]:
    """Rows of payoffs as a name, the payoffs and a remark. Any other line keeps its phrases."""
    widest = max(len(line.run) for line in lines)
    full = [line for line in lines if len(line.run) >= min(2, widest) > 0]
    named = [line for line in full if line.before]
    width = min((len(line.run) for line in named), default=0)
    longest_name = max((len(line.before) for line in full), default=0)
    indents = [len(text.expandtabs()) - len(text.expandtabs().lstrip()) for text in texts]
    margin = min((n for n, line in zip(indents, lines, strict=True) if line.run), default=0)
    stems = [line.before for line in named[:200]]
    header = _header(phrases[: lines.index(named[0])], width) if named else []
    for text, plain, (before, run, after), indent in zip(
        texts, phrases, lines, indents, strict=True
    ):
        is_indented = indent >= margin + 2
        is_short_row = (
            len(before) <= max(longest_name, 1)
            and not any(has_words(_cell(word)) for word in after + before * (not named))
            and not (is_indented or CAPTION.match(text.strip()) or PLAYER_NAME.fullmatch(text))
        )
        if not run or (len(run) < min(2, widest) and not is_short_row):
            yield [""] * is_indented + plain
            continue
        if before and len(run) == width + 1 > 1:  # as in "Plan 2" above "Quit"
            first, second = map(_cell, run[:2])
            stem = " ".join(before)
            is_whole_name = stem in header or DIRECTION.fullmatch(stem) or len(stem) < 3
            fits_header = header and run[0].isdecimal() and not is_whole_name
            if is_single(first) and (is_pair(second) or stems.count(before) > 1 or fits_header):
                before, run = [*before, run[0]], run[1:]
        has_corner = before or len(run) == width or (is_indented and len(run) == widest - 1)
        name = [" ".join(before).removesuffix(":")] * bool(has_corner)
        remark = [""] * (widest + 1 - len(name + run)) + [" ".join(after)]
        yield name + run + remark


def _header(above: list[list[str]], width: int) -> list[str]:
    """The names in the last line above the payoffs, if there are this many and never one more."""
    last = next(filter(None, reversed(above)), None)
    ways = {len(names): names for names in groupings(last, [])} if last else {}
    return ways.get(width, []) if width > 1 and width + 1 not in ways else []


def groupings(phrases: list[str], known: Sequence[str]) -> Iterator[list[str]]:
    """The ways to divide a header into names, the likeliest first. `known` are the rows' names."""
    yield phrases
    words = [word for phrase in phrases for word in words_in(phrase)]
    if len(words) == 2 and len(phrases) == 1 and CAPTION.match(phrases[0]):
        return
    is_heading = bool(ACTIONS.fullmatch(words[0])) and words.count(words[0]) == 1
    # Where the corner is "Player 1 \ Player 2", both names are taken to be equally long.
    end = 2 * words.index("\\") + 1 if "\\" in words else int(is_heading)
    corner, words = [" ".join(words[:end])] * bool(end), words[end:]
    text = " ".join(words)
    if names := "|".join(map(re.escape, sorted(filter(None, known), key=len, reverse=True))):
        found = re.findall(rf"(?:{names})(?!\S)|\S+", text, re.IGNORECASE)
        if len(found) < len(words):
            yield corner + found
    if "," in text and not CAPTION.match(text) and "(" not in text:
        yield corner + text.split(", ")
    for size in (2, 3):  # names on one pattern, such as "Firm A" and "Firm B"
        groups = [words[k : k + size] for k in range(0, len(words), size)]
        shares_a_word = any(len(set(same)) == 1 for same in zip(*groups, strict=False))
        if len(words) % size == 0 and shares_a_word and groups[:1] != groups[1:2]:
            yield corner + [" ".join(group) for group in groups]
    starts = [k for k, word in enumerate(words) if not k or word[0].isupper()]
    groups = [words[start:end] for start, end in pairwise([*starts, len(words)])]
    is_capitalised = text[:1].isupper() and all(len(word) > 1 or word.isdigit() for word in words)
    if is_capitalised and all(len(g) <= 3 and g[-1] not in LINKING_WORDS for g in groups):
        yield corner + [" ".join(group) for group in groups]
    if not any(word.endswith(",") for word in words):
        yield corner + words
