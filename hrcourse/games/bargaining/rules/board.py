"""The maps, as graphs. A *region* is a set of states, kept as an integer with one bit for each."""

import json
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path
from typing import TypeAlias

from hrcourse.common.errors import InputError, quoted

Region: TypeAlias = int
THE_WEST = "AZ CA CO ID KS MT ND NE NM NV OK OR SD TX UT WA WY"


def members(region: Region) -> Iterator[int]:
    while region:
        lowest = region & -region
        yield lowest.bit_length() - 1
        region ^= lowest


class Adjacency:
    """Which states adjoin which. Bots ask this often, so it is looked up for 12 states at once."""

    def __init__(self, count: int, pairs: Iterable[tuple[int, int]]) -> None:
        self.of = [0] * count
        for a, b in pairs:
            self.of[a] |= 1 << b
            self.of[b] |= 1 << a
        self._tables = []
        for first in range(0, 48, 12):
            table = [0]
            for neighbours in self.of[first : first + 12]:
                table += [known | neighbours for known in table]
            self._tables.append(table)

    def around(self, region: Region) -> Region:
        """Every state that adjoins one in the region."""
        a, b, c, d = self._tables
        return a[region & 4095] | b[region >> 12 & 4095] | c[region >> 24 & 4095] | d[region >> 36]

    def flood(self, start: Region, through: Region) -> Region:
        """The start, and all that can be reached from it without leaving `through`."""
        while (wider := start | (self.around(start) & through)) != start:
            start = wider
        return start


class Board:
    """`borders` connect an area. `passages` let a rival through, and include shared corners."""

    def __init__(self, graph: str, only: str) -> None:
        self._made_from = graph, only
        data = json.loads(Path(__file__).with_name("maps.json").read_text(encoding="utf-8"))[graph]
        self.codes: tuple[str, ...] = tuple(only.split() or data["names"])
        self.names: tuple[str, ...] = tuple(data["names"][code] for code in self.codes)
        self.numbers = {code: k for k, code in enumerate(self.codes)}
        self.whole: Region = (1 << len(self.codes)) - 1
        borders, corners = self._pairs(data["borders"]), self._pairs(data["corners"])
        self.borders = Adjacency(len(self.codes), borders)
        self.passages = Adjacency(len(self.codes), borders + corners)

    def _pairs(self, text: str) -> list[tuple[int, int]]:
        pairs, known = (pair.split("-") for pair in text.split()), self.numbers
        return [(known[a], known[b]) for a, b in pairs if a in known and b in known]

    def __reduce__(self) -> tuple[object, tuple[str, str]]:
        return board, self._made_from

    def number(self, code: object) -> int:
        if not isinstance(code, str) or code.upper() not in self.numbers:
            raise InputError(f"there is no state {quoted(code)} on this map")
        return self.numbers[code.upper()]

    def region(self, codes: str | Iterable[str]) -> Region:
        if not isinstance(codes, Iterable):
            raise InputError(f'name states by their codes, as in "KS NE", not {quoted(codes)}')
        listed = codes.replace(",", " ").split() if isinstance(codes, str) else codes
        return sum({1 << self.number(code) for code in listed})

    def listed(self, region: Region) -> list[str]:
        return [self.codes[state] for state in members(region)]

    def boundary(self, region: Region) -> Region:
        """The states of a region through which it can be entered."""
        return region & self.passages.around(self.whole & ~region)

    def enclosed(self, held: Region, home: Region, rivals: Region) -> Region:
        """The integral area: what the rivals cannot reach, so far as it is connected to home."""
        reach = self.passages.flood(rivals, ~(held | home))
        return self.borders.flood(home, ~reach)

    def distances(self, start: Region) -> list[int]:
        """How many borders lie between each state and the nearest of a region."""
        found, seen, ring, steps = [0] * len(self.codes), start, start, 0
        while ring := self.borders.around(ring) & ~seen:
            seen, steps = seen | ring, steps + 1
            for state in members(ring):
                found[state] = steps
        return found


@cache
def board(graph: str, only: str = "") -> Board:
    return Board(graph, only)
