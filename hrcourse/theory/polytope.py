"""Exact walks over a polytope {x ≥ 0 : Mx ≤ b}, with whole numbers M and b ≥ 0.

The n coordinates are variables 0 … n−1, and the slack of inequality r is variable n + r.
A corner is described by a tableau. Pivoting moves to a neighbouring corner using whole numbers
only, since each division is exact (Bareiss). Ties are broken lexicographically, as if b were
nudged by (ε, ε², …). The nudged polytope has no ties, and each true vertex is one of its corners
at ε = 0, so the walk can neither cycle nor miss a vertex.
"""

from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from math import gcd, lcm
from typing import NamedTuple

IntegerMatrix = Sequence[Sequence[int]]


class Tableau(NamedTuple):
    """Row r says: scale·basic[r] + Σ rows[r][c]·nonbasic[c] = rows[r][-1].

    A row beyond the basic variables is an objective, carried along by the pivots.
    """

    rows: list[list[int]]
    basic: list[int]
    nonbasic: list[int]
    scale: int

    def leaving_row(self, column: int) -> int:
        """The row whose variable reaches zero first as the column's variable grows."""
        best, best_value, best_rate = -1, 1, 0  # 1/0: no limit so far
        for r, row in enumerate(self.rows[: len(self.basic)]):
            rate = row[column]
            if rate > 0:
                lead = row[-1] * best_rate - best_value * rate
                if lead < 0 or (lead == 0 and self._wins_tie(r, best, column)):
                    best, best_value, best_rate = r, row[-1], rate
        return best

    def _wins_tie(self, r: int, rival: int, column: int) -> bool:
        mine = [term * self.rows[rival][column] for term in self._nudges(r)]
        theirs = [term * self.rows[r][column] for term in self._nudges(rival)]
        return mine < theirs

    def _nudges(self, r: int) -> list[int]:
        """The coefficients of ε, ε², … in row r."""
        terms = dict(zip(self.nonbasic, self.rows[r], strict=False)) | {self.basic[r]: self.scale}
        first_slack = len(self.nonbasic)
        return [terms.get(first_slack + k, 0) for k in range(len(self.basic))]

    def pivot(self, r: int, column: int) -> "Tableau":
        """The corner at which row r's variable and the column's have changed places."""
        pivot_row, old_scale = self.rows[r], self.scale
        scale = pivot_row[column]
        rows = []
        for row in self.rows:
            factor = row[column]
            if row is pivot_row:
                new = row.copy()
                new[column] = old_scale
            else:
                pairs = zip(row, pivot_row, strict=True)
                new = [(scale * entry - factor * above) // old_scale for entry, above in pairs]
                new[column] = -factor
            rows.append(new)
        basic, nonbasic = self.basic.copy(), self.nonbasic.copy()
        basic[r], nonbasic[column] = nonbasic[column], basic[r]
        return Tableau(rows, basic, nonbasic, scale)

    def values(self) -> list[int]:
        """Every variable at this corner, multiplied by the scale."""
        values = [0] * (len(self.basic) + len(self.nonbasic))
        for variable, row in zip(self.basic, self.rows, strict=False):
            values[variable] = row[-1]
        return values


def origin(M: IntegerMatrix, b: Sequence[int]) -> Tableau:
    n = len(M[0])
    rows = [[*row, bound] for row, bound in zip(M, b, strict=True)]
    return Tableau(rows, list(range(n, n + len(M))), list(range(n)), 1)


def corners(start: Tableau) -> Iterator[Tableau]:
    """Every corner of a bounded polytope. Sets of variables are the bits of an integer."""
    first = sum(1 << variable for variable in start.basic)
    seen, walked, waiting = {first}, set(), [(start, first)]
    while waiting:
        corner, basis = waiting.pop()
        yield corner
        for column, entering in enumerate(corner.nonbasic):
            edge = basis | 1 << entering  # the same from both of its ends
            if edge in walked:
                continue
            walked.add(edge)
            r = corner.leaving_row(column)
            neighbour = edge ^ 1 << corner.basic[r]
            if neighbour not in seen:
                seen.add(neighbour)
                waiting.append((corner.pivot(r, column), neighbour))


def vertices(walk: Iterable[Tableau]) -> dict[tuple[int, ...], list[int]]:
    """Each vertex among some corners but the origin, with the variables that are not zero there.

    A vertex is given by its direction, in lowest terms.
    """
    found = {}
    for corner in walk:
        values = corner.values()
        x = values[: len(corner.nonbasic)]
        if divisor := gcd(*x):
            found[tuple(v // divisor for v in x)] = [k for k, v in enumerate(values) if v]
    return found


def maximise(c: Sequence[int], M: IntegerMatrix, b: Sequence[int]) -> list[Fraction]:
    """A point of a bounded polytope at which c·x is largest, by the simplex method."""
    corner = origin(M, b)
    corner.rows.append([*(-weight for weight in c), 0])
    while (steepest := min(corner.rows[-1][:-1])) < 0:
        column = corner.rows[-1].index(steepest)
        corner = corner.pivot(corner.leaving_row(column), column)
    return [Fraction(value, corner.scale) for value in corner.values()[: len(c)]]


def whole(matrix: Sequence[Sequence[Fraction]]) -> list[list[int]]:
    """The matrix multiplied by its common denominator."""
    denominator = lcm(*(entry.denominator for row in matrix for entry in row))
    return [[int(entry * denominator) for entry in row] for row in matrix]
