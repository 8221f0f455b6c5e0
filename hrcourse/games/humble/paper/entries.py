"""Checking what the players wrote down against what their moves give.

Players sometimes go on after the rules have stopped the game. Their sums are checked all the same.
"""

from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple

from hrcourse.common.tabular import Cell
from hrcourse.games.humble.paper.sheet import AMOUNTS, Line, whole
from hrcourse.games.humble.rules import Round, Score

ILLEGIBLE = "?"
NO = {"0", "-", "no", "n", "false", "0.0", "0,0"}
DRAW = {"d", "draw", "tie", "=", "-", "0", "x", "none"}


class Slip(NamedTuple):
    """A wrong entry. It is `carried` if it is out by just as much as the total before it."""

    where: str
    what: str
    entered: str
    right: str
    carried: bool = False

    def __str__(self) -> str:
        carried = " (carried over from above)" * self.carried
        return f"{self.where}, {self.what}: entered {self.entered}, should be {self.right}{carried}"


def slips(
    rounds: Sequence[Line], totals: Sequence[Line], played: Sequence[Round], score: Score
) -> list[Slip]:
    """`played` has a Round for each of the lines in `rounds`."""
    found = list(_marks(rounds, played))
    for seat in (0, 1):
        columns = {amount: Column(amount, seat, played, score) for amount in AMOUNTS}
        for amount, column in columns.items():
            if amount == "payout":
                column.gap = columns["capital"].gap + columns["rewards"].gap
            found += [*column.check_rounds(rounds), *column.check_totals(totals)]
    return [slip for _, slip in sorted(found)]


Placed = tuple[tuple[int, int], Slip]


def _slip(line: Line, cell: Cell, what: str, right: object, carried: bool = False) -> Placed:
    where = f"{line.label} after round {line.number}" if line.label else f"round {line.number}"
    entered = cell.text or "nothing"
    return (cell.row, cell.col), Slip(
        f"{where} (cell {cell.address})", what, entered, str(right), carried
    )


def _marks(rounds: Sequence[Line], played: Sequence[Round]) -> Iterator[Placed]:
    columns = {name: cell.col for line in rounds for name, cell in line.cells.items()}
    for line, (i, j, lucky, *_) in zip(rounds, played, strict=True):
        winner = "D" if i == j else "AB"[j > i]
        if (cell := line.cells.get("winner")) and cell.text != ILLEGIBLE:
            said = cell.plain.lower().removeprefix("player ")
            if (said in DRAW) != (winner == "D") or said in set("ab") - {winner.lower()}:
                yield _slip(line, cell, "the winner", "a draw" if winner == "D" else winner)
        for name, what, right in [
            ("lucky", "lucky", lucky),
            ("by_one", "won by one", abs(i - j) == 1),
        ]:
            if name in columns:  # where a column has any ticks, a blank means no
                cell = line.cells.get(name, Cell("", line.row, columns[name]))
                if cell.text != ILLEGIBLE and right != (cell.plain.lower() not in {"", *NO}):
                    yield _slip(line, cell, what, "yes" if right else "no")


def _amount(cell: Cell) -> int | None:
    return 0 if cell.plain == "-" else whole(cell)


class Column:
    """One player's points, capital, rewards, gain or payout."""

    def __init__(self, amount: str, seat: int, played: Sequence[Round], score: Score) -> None:
        self.amount, self.seat, self.score = amount, seat, score
        self.name, self.what = f"{amount}_{'ab'[seat]}", f"{'AB'[seat]}'s {amount}"
        self.changes = [getattr(r, "gain" if amount == "payout" else amount)[seat] for r in played]
        start = score.settings.capital if amount in ("capital", "payout") else 0
        self.running = list(accumulate(self.changes, initial=start))
        self.gap = 0  # how far out the latest total was

    def check_rounds(self, rounds: Sequence[Line]) -> Iterator[Placed]:
        lines = [line for line in rounds if self._is_legible(line.cells.get(self.name))]
        entered = {line.number: _amount(line.cells[self.name]) for line in lines}
        is_running = self._is_running(entered)
        for line in lines:
            n, value = line.number, entered[line.number]
            right = self.running[n] if is_running else self.changes[n - 1]
            carried = is_running and self._carries(0 if value is None else value - right)
            if value != right:
                yield _slip(line, line.cells[self.name], self.what, right, carried)

    def _is_running(self, entered: dict[int, int | None]) -> bool:
        """Whether the column keeps a running total, and not each round's own amount."""
        known = {0: self.running[0]} | {n: x for n, x in entered.items() if x is not None}
        rounds = [n for n in known if n]
        own = sum(known[n] == self.changes[n - 1] for n in rounds)
        stepped = [n for n in rounds if known.get(n - 1) == known[n] - self.changes[n - 1]]
        return len({*stepped, *(n for n in rounds if known[n] == self.running[n])}) > own

    def check_totals(self, totals: Sequence[Line]) -> Iterator[Placed]:
        since = 0
        for line in totals:
            cell, n = self._total_in(line), min(line.number, len(self.changes))
            if cell is None or not self._is_legible(cell) or n < line.number:
                continue
            # A total may run from the start or from the last one, or stop where the rules do.
            right = [self.running[n], sum(self.changes[since:n]), sum(self.changes[:n])]
            if n >= self.score.rounds and self.amount != "gain":
                right.append(getattr(self.score, self.amount)[self.seat])
            value, since = _amount(cell), n
            carried = self._carries(0 if value is None or value in right else value - right[0])
            if value not in right:
                yield _slip(line, cell, self.what, right[0], carried)

    def _carries(self, gap: int) -> bool:
        before, self.gap = self.gap, gap
        return gap == before != 0

    def _total_in(self, line: Line) -> Cell | None:
        """A row labelled "payout" holds the payouts, in whichever of a player's columns."""
        label = line.label.lower().replace("payoff", "payout")
        named = next((a for a in ("payout", "capital") if a in label), None)
        if named is None:
            return line.cells.get(self.name)
        own = [cell for name, cell in line.cells.items() if name.endswith(self.name[-2:])]
        return line.cells.get(self.name, own[-1]) if own and named == self.amount else None

    @staticmethod
    def _is_legible(cell: Cell | None) -> bool:
        return cell is not None and cell.text != ILLEGIBLE
