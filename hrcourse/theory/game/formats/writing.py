"""Writes a game as CSV, .nfg or LaTeX."""

from os import PathLike
from pathlib import Path

import sympy as sp

from hrcourse.common import storage, tabular
from hrcourse.common.errors import InputError
from hrcourse.theory.game.strategic_form import StrategicForm
from hrcourse.theory.inputs import require_numbers

LATEX_SIGNS = str.maketrans(
    {sign: f"\\{sign}" for sign in "&%$#_{}"}
    | {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}"}
    | {"<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}", "[": "{[}", "*": "{*}"}
)


def to_csv(game: StrategicForm) -> str:
    """Every cell is a bracketed pair, which no spreadsheet takes for a decimal or a date."""
    require_numbers([*game.A, *game.B])
    body = [[i, *("({}, {})".format(*game[i, j]) for j in game.cols)] for i in game.rows]
    return tabular.to_csv([[" \\ ".join(game.players), *game.cols], *body])


def to_nfg(game: StrategicForm, title: str = "") -> str:
    def string(name: object) -> str:
        return '"{}"'.format(str(name).replace("\\", "\\\\").replace('"', '\\"'))

    require_numbers([*game.A, *game.B])
    players, rows, cols = (
        f"{{ {' '.join(map(string, labels))} }}" for labels in (game.players, game.rows, game.cols)
    )
    outcomes = "".join(f'{{ "" {a}, {b} }}\n' for a, b in zip(game.A.T, game.B.T, strict=True))
    numbers = " ".join(str(k + 1) for k in range(len(game.A)))
    head = f'NFG 1 R {string(title)} {players}\n\n{{ {rows}\n{cols}\n}}\n""\n\n'
    return f"{head}{{\n{outcomes}}}\n{numbers}\n"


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
