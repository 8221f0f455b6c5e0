"""Shows payoff tables as HTML and as text. Marks are shapes as well as colours."""

from collections.abc import Callable, Sequence
from typing import Any, Protocol

import sympy as sp

from hrcourse.common import markup
from hrcourse.common.markup import BLUE, GREEN, VERMILION, Display, text
from hrcourse.theory.inputs import Action, ActionPair

CELL = (
    "padding:.35em .55em;border:1px solid #8886;white-space:nowrap;text-align:center;max-width:none"
)
TINTS = (VERMILION, BLUE)


class Tabulated(Protocol):
    """What a Game and a MultiGame have in common."""

    @property
    def rows(self) -> Sequence[Action]: ...
    @property
    def cols(self) -> Sequence[Action]: ...
    @property
    def players(self) -> Sequence[str]: ...
    def __getitem__(self, cell: ActionPair) -> Sequence[Any]: ...


def number(value: object) -> str:
    return str(value).replace("-", "−")


def describe(mixture: Sequence[Any], actions: Sequence[Action]) -> str:
    """A mixture in words: "4 (13/29), 5 (16/29)", or just the action if it is pure."""
    used = [(a, chance) for a, chance in zip(actions, mixture, strict=True) if chance != 0]
    return str(used[0][0]) if len(used) == 1 else ", ".join(f"{a} ({c})" for a, c in used)


def payoff_table(
    game: Tabulated,
    caption: str,
    respond: Callable[[int, Action], list[Action]] | None,
    boxed: list[ActionPair] | None,
    terms: tuple[str, str],
) -> Display:
    starred: list[set[ActionPair]] = [set(), set()]
    if respond:
        starred[0] = {(i, j) for j in game.cols for i in respond(0, j)}
        starred[1] = {(i, j) for i in game.rows for j in respond(1, i)}
        caption += f" A star marks a {terms[0]}."
    if boxed is not None:
        caption += f" A box marks a {terms[1]}." if boxed else f" There is no {terms[1]}."

    def entries(cell: ActionPair) -> list[tuple[Any, bool]]:
        return [(payoff, cell in starred[side]) for side, payoff in enumerate(game[cell])]

    def plain(cell: ActionPair) -> str:
        pair = ", ".join(f"{payoff}{'*' * star}" for payoff, star in entries(cell))
        return f"[{pair}]" if cell in (boxed or []) else pair

    def rich(cell: ActionPair) -> str:
        joint = "<br>" if isinstance(game[cell][0], tuple) else ", "
        pair = joint.join(_payoff(*entry, TINTS[side]) for side, entry in enumerate(entries(cell)))
        box = f";box-shadow:inset 0 0 0 3px {GREEN}" if cell in (boxed or []) else ""
        return f'<td style="{CELL}{box}">{pair}</td>'

    lines = [[str(i), *(plain((i, j)) for j in game.cols)] for i in game.rows]
    corner = " \\ ".join(game.players)
    arrows = f'<td style="{CELL}">{text(game.players[0])} ↓ &nbsp;{text(game.players[1])} →</td>'
    head = arrows + "".join(_heading(j, 1) for j in game.cols)
    rows = [_heading(i, 0) + "".join(rich((i, j)) for j in game.cols) for i in game.rows]
    body = "".join(f'<tr style="background:none">{row}</tr>' for row in rows)
    grid = (
        '<table style="font-size:1em;table-layout:auto;border-collapse:collapse;margin:0">'
        f"<thead><tr>{head}</tr></thead><tbody>{body}</tbody></table>"
    )
    return Display(
        markup.columns([[corner, *map(str, game.cols)], *lines]),
        markup.scrolling(grid) + f'<p style="font-size:.9em;margin:.4em 0">{text(caption)}</p>',
    )


def _heading(action: Action, side: int) -> str:
    scope = ("row", "col")[side]
    return f'<th scope="{scope}" style="{CELL};background:{TINTS[side]}30">{text(action)}</th>'


def _payoff(payoff: Any, star: bool, tint: str) -> str:
    shown = f"({', '.join(map(_value, payoff))})" if isinstance(payoff, tuple) else _value(payoff)
    style = f"background:{tint}38;border-radius:.3em;padding:0 .2em"
    return f'<b style="{style}">{shown}*</b>' if star else shown


def _value(value: sp.Expr) -> str:
    return number(value) if value.is_Rational else f"${text(sp.latex(value))}$"
