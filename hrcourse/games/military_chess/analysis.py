"""The decision module on its own: any table of moves by conditions in, a reasoned choice out."""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import islice
from string import ascii_lowercase, ascii_uppercase
from typing import Any, NamedTuple

from hrcourse.common import markup
from hrcourse.common.errors import InputError, quoted
from hrcourse.common.exact import fraction
from hrcourse.games.military_chess.bots.decision import Number, Trial, Verdict, weigh

MAX_MOVES, MAX_CONDITIONS = 50, 200


class Comparison(NamedTuple):
    """A favourite against a rival. R is None if the rival is no better in danger."""

    favourite: Hashable
    rival: Hashable
    dangerous: tuple[Hashable, ...]
    L: Fraction
    G: Fraction
    R: float | None


@dataclass(frozen=True, repr=False)
class Decision:
    moves: tuple[Hashable, ...]
    conditions: tuple[Hashable, ...]
    values: tuple[tuple[Number, ...], ...]
    chances: tuple[Fraction, ...] | None  # if None, they are equal
    danger: Number | None
    _verdict: Verdict
    _column: str = "condition"  # what its sentences call one

    @property
    def choice(self) -> Hashable:
        return self.moves[self._verdict.choice]

    @property
    def expected(self) -> dict[Hashable, Fraction]:
        return dict(zip(self.moves, self._verdict.expected, strict=True))

    @property
    def vetoed(self) -> list[Hashable]:
        return [self.moves[trial.move] for trial in self._verdict.trials[:-1]]

    @property
    def comparisons(self) -> list[Comparison]:
        return [
            Comparison(
                self.moves[trial.move],
                self.moves[rival.move],
                tuple(self.conditions[k] for k in trial.dangerous),
                rival.loss,
                rival.gain,
                rival.risk,
            )
            for trial in self._verdict.trials
            for rival in trial.rivals
        ]

    def rows(self) -> dict[int, dict[str, Any]]:
        """Each move's line of the table, by its place in `moves`, from the highest E down."""
        trials, rows = {trial.move: trial for trial in self._verdict.trials}, {}
        for k in self._verdict.ranking:
            trial = trials.get(k, Trial(k, (), ()))
            risks = [rival.risk for rival in trial.rivals if rival.risk is not None]
            rows[k] = {
                "move": str(self.moves[k]),
                "values": [shown(value) for value in self.values[k]],
                "dangerous": trial.dangerous,
                "E": shown(self._verdict.expected[k]),
                "R": f"{max(risks):.2f}".replace("-", "−") if risks else "",
                "fate": "chosen" if k == self._verdict.choice else "vetoed" * (k in trials),
            }
        return rows

    def reasons(self) -> list[str]:
        """A short paragraph on each move that was examined."""
        return [self._reason(trial, self._column) for trial in self._verdict.trials]

    def _reason(self, trial: Trial, column: str) -> str:
        move, mean = self.moves[trial.move], self._verdict.expected[trial.move]
        left = "" if trial is self._verdict.trials[0] else " of those left"
        opening = f"{move} has the highest E{left}, {_sized(mean)}."
        if self.danger is None:
            return f"{opening} There is no veto, so it is chosen."
        bar = f"E − D = {_sized(mean - self.danger)} or less"
        if not trial.dangerous:
            return f"{opening} In no {column} does it pay {bar}, so it is chosen."
        where = ", ".join(str(self.conditions[k]) for k in trial.dangerous)
        opening += f" It pays {bar} in {column}{'s' * (len(trial.dangerous) > 1)} {where}."
        safer = [rival for rival in trial.rivals if rival.loss > 0]
        if not safer:
            return f"{opening} No move that is left does better there, so it is chosen."
        rival = max(safer, key=lambda rival: rival.loss / rival.gain)
        end = "which is positive: vetoed" if trial.vetoed else "and no R is positive: chosen"
        return (
            f"{opening} Against {self.moves[rival.move]} it loses L = {_sized(rival.loss)} there "
            f"and gains G = {_sized(rival.gain)} elsewhere, so R = log(L/G) = "
            f"{self.rows()[trial.move]['R']}, {end}."
        )

    def _grid(self) -> list[list[str]]:
        heads = [str(condition) for condition in self.conditions]
        if self.chances:
            heads = [f"{h} ({shown(c)})" for h, c in zip(heads, self.chances, strict=True)]
        grid = [["Move", "E", "R", "", *heads]]
        for row in self.rows().values():
            cells = [v + "!" * (k in row["dangerous"]) for k, v in enumerate(row["values"])]
            grid.append([row["move"], row["E"], row["R"], row["fate"], *cells])
        return grid

    def __repr__(self) -> str:
        return "\n".join([markup.columns(self._grid()), *self.reasons()])

    def _repr_html_(self) -> str:
        def cell(text: str) -> str:
            colour = {"chosen": markup.GREEN, "vetoed": markup.VERMILION}.get(text)
            if colour or text.endswith("!"):
                return markup.badge(text, colour or markup.AMBER)
            return f'<span style="white-space:nowrap">{markup.text(text)}</span>'

        head, *rows = ([cell(text) for text in row] for row in self._grid())
        reasons = "".join(f"<p>{markup.text(reason)}</p>" for reason in self.reasons())
        return markup.table(head, rows, "right") + reasons


def shown(number: Number) -> str:
    """Exactly: as a decimal if it is a short one, and otherwise as a fraction."""
    cents = number * 100
    short = cents.denominator == 1 and number.denominator != 1 and -(10**9) < number < 10**9
    return str(float(number) if short else number).replace("-", "−")


def _sized(number: Number) -> str:
    """As `shown`, and with a fraction's rough size."""
    exact, rough = shown(number), shown(round(Fraction(number), 2))
    return exact if "/" in rough or rough == exact else f"{exact} ≈ {rough}"


def decide(table: object, chances: object = None, danger: object = 30) -> Decision:
    """Choose among moves by expected value, with the risk veto. The arithmetic is exact.

    `table` gives each move's payoff in each condition: {move: [payoff, ...]},
    {move: {condition: payoff}}, a list of rows, or a DataFrame. `chances` is a list or
    {condition: chance}, and if it is left out they are equal. A condition is dangerous for a move
    that pays `danger` or more below its expected value there. With None there is no veto.
    """
    rows = _rows(table)
    named = next((each for each in (*rows.values(), chances) if hasattr(each, "keys")), None)
    conditions = None if named is None else _few(named.keys(), "conditions", MAX_CONDITIONS)
    values = [_numbers(row, conditions, f"the move {quoted(move)}") for move, row in rows.items()]
    conditions = conditions or _labels(len(values[0]), ascii_lowercase)
    for move, row in zip(rows, values, strict=True):
        if len(row) != len(conditions):
            raise InputError(
                f"the move {quoted(move)} needs {len(conditions)} payoffs, one for each "
                f"condition, and has {len(row)}"
            )
    weights = None if chances is None else _chances(chances, conditions)
    depth = None if danger is None else fraction(danger)
    if depth is not None and depth <= 0:
        raise InputError(f"danger must be positive, or None for no veto, not {quoted(danger)}")
    verdict = weigh(values, weights or [1] * len(conditions), depth)
    return Decision(tuple(rows), tuple(conditions), tuple(values), weights, depth, verdict)


def _rows(table: Any) -> dict[Hashable, Any]:
    if hasattr(table, "iterrows"):
        if not (table.index.is_unique and table.columns.is_unique):
            raise InputError("two moves or two conditions have the same name")
        return dict(_few(table.iterrows(), "moves", MAX_MOVES))
    if isinstance(table, Mapping):
        return dict(_few(table.items(), "moves", MAX_MOVES))
    rows = _few(table.tolist() if hasattr(table, "tolist") else table, "moves", MAX_MOVES)
    return dict(zip(_labels(len(rows), ascii_uppercase), rows, strict=True))


def _few(items: object, what: str, most: int) -> list[Any]:
    if isinstance(items, str | bytes | set | frozenset) or not isinstance(items, Iterable):
        raise InputError(f"expected a list with an entry for each of the {what}: {quoted(items)}")
    found = list(islice(items, most + 1))
    if not 1 <= len(found) <= most:
        raise InputError(f"a table must have from 1 to {most} {what}")
    return found


def _labels(count: int, letters: str) -> list[Hashable]:
    return list(letters[:count]) if count <= len(letters) else list(range(1, count + 1))


def _numbers(row: Any, conditions: Sequence[Hashable] | None, whose: str) -> tuple[Fraction, ...]:
    try:
        if conditions and hasattr(row, "keys"):
            if set(row.keys()) != set(conditions):
                raise InputError(f"the conditions must be {quoted(conditions)}")
            row = [row[condition] for condition in conditions]
        return tuple(map(fraction, _few(row, "conditions", MAX_CONDITIONS)))
    except InputError as error:
        raise InputError(f"in {whose}: {error}") from None


def _chances(chances: object, conditions: Sequence[Hashable]) -> tuple[Fraction, ...]:
    weights = _numbers(chances, conditions, "the chances")
    if len(weights) != len(conditions):
        raise InputError(f"there are {len(conditions)} conditions, but {len(weights)} chances")
    if min(weights) < 0:
        raise InputError("a chance cannot be negative")
    if abs(sum(weights, Fraction(-1))) > Fraction(1, 10**12):  # as floats such as 1 - 0.9 may be
        raise InputError(f"the chances must add up to 1, not {shown(sum(weights))}")
    return weights
