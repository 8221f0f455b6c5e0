"""A game written out as CSV, .nfg or LaTeX."""

from os import PathLike
from pathlib import Path

import sympy as sp

from hrcourse.common import storage, tabular
from hrcourse.common.errors import InputError
from hrcourse.theory.game.formats import nfg
from hrcourse.theory.game.formats.reading import Reading
from hrcourse.theory.game.strategic_form import StrategicForm

LATEX_SIGNS = str.maketrans(
    {sign: f"\\{sign}" for sign in "&%$#_{}"}
    | {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}"}
    | {"<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}", "[": "{[}", "*": "{*}"}
)


def _numbers(game: StrategicForm) -> Reading:
    B = [list(row) for row in zip(*game.fractions(1), strict=True)]
    return Reading(game.fractions(0), B, list(game.rows), list(game.cols), game.players)


def to_csv(game: StrategicForm) -> str:
    """Every cell is a bracketed pair, which no spreadsheet takes for a decimal or a date."""
    A, B, rows, cols, players, _ = _numbers(game)
    body = [
        [name, *(f"({a}, {b})" for a, b in zip(*payoffs, strict=True))]
        for name, *payoffs in zip(rows, A, B, strict=True)
    ]
    return tabular.to_csv([[" \\ ".join(players), *cols], *body])


def to_nfg(game: StrategicForm, title: str = "") -> str:
    return nfg.written(_numbers(game), title)


def to_latex(game: StrategicForm) -> str:
    def text(name: object) -> str:
        return " ".join(str(name).split()).translate(LATEX_SIGNS)

    n = len(game.cols)
    rule = rf"\cline{{2-{n + 1}}}"
    heads = [rf"\multicolumn{{1}}{{c}}{{{text(name)}}}" for name in (game.players[0], *game.cols)]
    lines = [
        rf"\begin{{tabular}}{{r|{'c|' * n}}}",
        rf"\multicolumn{{1}}{{c}}{{}} & \multicolumn{{{n}}}{{c}}{{{text(game.players[1])}}} \\",
        rf"{' & '.join(heads)} \\ {rule}",
    ]
    for i in game.rows:
        pairs = (", ".join(sp.latex(payoff) for payoff in game[i, j]) for j in game.cols)
        lines.append(rf"{text(i)} & {' & '.join(f'${pair}$' for pair in pairs)} \\ {rule}")
    return "\n".join([*lines, r"\end{tabular}", ""])


def contents(game: StrategicForm, suffix: str, title: str = "") -> str:
    """What a file with this suffix should hold."""
    if suffix == ".csv":
        text = to_csv(game)
        return text if text.isascii() else f"\ufeff{text}"  # without the mark Excel garbles it
    if suffix == ".nfg":
        return to_nfg(game, title)
    if suffix == ".tex":
        return to_latex(game)
    raise InputError(f"a game is written as .csv, .nfg or .tex, not as {suffix or 'no suffix'}")


def write(game: StrategicForm, path: str | PathLike[str]) -> None:
    path = Path(path)
    try:
        storage.write_whole(path, contents(game, path.suffix.lower(), path.stem))
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror}") from None
