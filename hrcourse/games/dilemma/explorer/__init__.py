"""The four cards as a player with given weights sees them. The page slides, and Python solves."""

from pathlib import Path
from typing import Any

from hrcourse.games.dilemma import analysis
from hrcourse.games.dilemma.rules.cards import ANSWERS, CHALLENGES, TITLES
from hrcourse.play.panel import Panel, imported
from hrcourse.play.protocol import Json
from hrcourse.theory import symmetric
from hrcourse.theory.game.tables import number

__all__ = ["cards_explorer"]

HERE = Path(__file__).parent


def cards_explorer() -> Panel:
    """Slide the weights on the tracks, and see each card's payoffs, kind and equilibria."""
    return Panel(imported(HERE / "explorer.js"), [HERE / "explorer.css"], answer, "Cards explorer")


def answer(message: Json) -> Json:
    rate = analysis.rate(message["weights"])
    return {"rate": number(rate), "cards": [_card(card, rate) for card in CHALLENGES]}


def _card(card: str, rate: Any) -> Json:
    game = analysis.valued(card, rate)
    place, pure = symmetric.place(game), game.pure_equilibria()
    mixed = [e.row[0] for e in game.equilibria() if e.row == e.col and 0 < e.row[0] < 1]
    return {
        "title": TITLES[card],
        "kind": symmetric.classify(game).name,
        "place": place and list(map(float, place)),
        "cells": [
            [{"pays": number(game[i, j][0]), "stable": (i, j) in pure} for j in ANSWERS]
            for i in ANSWERS
        ],
        "mixed": number(mixed[0]) if mixed else None,
    }
