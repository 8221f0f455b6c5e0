"""After a game: the questionnaire, what a player's choices showed, and a class's charts."""

from collections.abc import Iterator, Mapping

from hrcourse.games.dilemma import rationality
from hrcourse.games.dilemma.rules import board
from hrcourse.games.dilemma.rules.board import View
from hrcourse.games.dilemma.rules.cards import CHALLENGES, COOPERATE, DEFECT, TITLES, TRACKS
from hrcourse.play.protocol import Design, Json, Move

AIM = "Which track did you care about most? | Project | Game | Slack | none of them"
QUESTIONS = (
    "What were you trying to do, and how did you go about it?",
    AIM,
    *(
        f"What is the best answer to {TITLES[card]}? | cooperate | defect | it depends"
        for card in CHALLENGES
    ),
    "Did you enjoy the game? | very much | somewhat | hardly | not at all",
    "Where have you met one of these cards in real life?",
)
DESIGNS = (
    Design(
        "Open against blind play",
        {"Open": {}, "Blind": {"blind": True}},
        QUESTIONS,
        {"anonymous": False},
    ),
    Design(
        "With and without punishment",
        {"Punishment": {}, "None": {"punishment": False}},
        QUESTIONS,
    ),
)


def reflection(view: View, answers: Mapping[str, str]) -> Json:
    seen = rationality.evidence([(view.turns, view.me)])
    fit = rationality.fit(seen, view.allocations[view.me])
    aim, text = answers.get(AIM, "").lower(), fit.verdict
    if aim in TRACKS and fit.is_telling:
        agrees = fit.weights[TRACKS.index(aim)] == max(fit.weights)
        text += (
            f" You said afterwards that you cared most about {aim.title()}, "
            f"{'and it has' if agrees else 'but it does not have'} the largest weight."
        )
    if not fit.is_telling:
        text += (
            " They may be too few, or you may have cared about something that no track measures, "
            "such as being fair."
        )
    introduction = "“Said” is how you shared your opening points. "
    return {
        "title": "What your choices say that you wanted",
        "text": introduction + text,
        "head": fit.head,
        "rows": fit.rows,
    }


def tally(view: View, move: Move) -> Iterator[tuple[str, str]]:
    if view.phase == board.TRACK:
        yield "The turn's step", move["track"].title()
    elif view.phase == board.CARD:
        yield "The card played", (move["card"] or "none").title()
    elif view.phase == board.ANSWER:
        for challenge, answer in zip(view.challenges, move["answers"], strict=True):
            if answer in (COOPERATE, DEFECT):
                yield challenge.card.title(), answer
