"""A game in words: its rules, what happened in each turn, and how it ended."""

from collections import Counter
from collections.abc import Iterator, Sequence

from hrcourse.common.words import counted, does
from hrcourse.games.dilemma.rules import board, cards
from hrcourse.games.dilemma.rules.board import Settings, Turn, View
from hrcourse.games.dilemma.rules.cards import TITLES, TRACKS, Challenge, Pay

EVENTS = {
    0: "A quiet week.",
    board.SHORTER: "The deadline moves up: two turns fewer.",
    board.LONGER: "A snow day: one more turn.",
}
VERBS = {cards.COOPERATE: "cooperate", cards.DEFECT: "defect"}
HONOURS = {"project": "most work", "game": "tournament winner", "slack": "best rested"}


def instructions(s: Settings) -> list[str]:
    marks = ", ".join(f"{grade} from {at}" for grade, at in s.milestones.items())
    rules = [
        "You share a project with the others. You also have a Game tournament, and a taste for "
        "Slack. Each is a track on the board. Nobody wins: what you want is up to you.",
        f"First share {cards.POINTS} points among the tracks, to describe yourself. Each point "
        "brings two cards. Everybody sees your points, and nobody your cards.",
        f"There are {s.turns} turns, but each begins with an event that may change their number. "
        "Then everybody takes one step on a track, and may play one card on another player.",
        "A card is a challenge. Both players secretly cooperate or defect, and the card says what "
        "each gets: Project steps, or free steps for any tracks. A Sleep card cancels a challenge "
        "made to you.",
        "At the end of a turn you may discard cards. Each sets another player back by one step."
        * s.punishment,
        f"The group's grade comes from its mean place on the Project track: {marks}. Whoever ends "
        f"{s.gap} or more steps behind all the others on a track fails it.",
        "This game is blind: players are known only by colour, and cannot talk."
        if s.blind
        else "You may make a remark as you play a card. It binds you to nothing.",
    ]
    return [rule for rule in rules if rule]


def progress(view: View) -> str:
    if view.phase == board.HAND:
        return "choosing hands"
    if view.phase == board.OVER:
        return f"{counted(view.turn, 'turn')}, grade {view.grade}"
    return f"turn {view.turn} of {view.length}"


def amount(pay: Pay) -> str:
    return (
        f"{pay.project} Project" if pay.project else f"{pay.free} free" if pay.free else "nothing"
    )


def _object(name: str) -> str:
    return "you" if name == "You" else name


def declared(c: Challenge, names: Sequence[str]) -> str:
    return f"{does(names[c.challenger], 'play')} {TITLES[c.card]} on {_object(names[c.target])}."


def resolved(c: Challenge, names: Sequence[str]) -> str:
    if c.slept:
        return f"{does(names[c.target], 'sleep')} through it."
    if not c.answers:
        return ""
    if c.answers[0] == c.answers[1]:
        return f"Both {VERBS[c.answers[0]]} and get {amount(c.pays(c.target))}."
    return " ".join(
        f"{does(names[seat], VERBS[c.seen_by(seat)[0]])} and get{'s' * (names[seat] != 'You')} "
        f"{amount(c.pays(seat))}."
        for seat in (c.challenger, c.target)
    )


def setbacks(turn: Turn, names: Sequence[str]) -> list[str]:
    return [
        f"{does(names[by], 'set')} {_object(names[target])} back {count} on {track.title()}."
        for (by, target, track), count in Counter(turn.setbacks).items()
    ]


def said(remark: str, name: str) -> str:
    return f"{name}: “{board.REMARKS[remark]}”"


def told(turn: Turn, names: Sequence[str]) -> Iterator[str]:
    if turn.event:
        yield EVENTS[turn.event]
    if turn.tracks:
        moved = (f"{names[seat]}, {track.title()}" for seat, track in enumerate(turn.tracks))
        yield f"One step each: {'; '.join(moved)}."
    for seat, remark in enumerate(turn.remarks):
        if remark:
            yield said(remark, names[seat])
    for challenge in turn.challenges:
        yield f"{declared(challenge, names)} {resolved(challenge, names)}".strip()
    for seat, steps in enumerate(turn.steps):
        if placed := [f"{n} on {t.title()}" for t, n in zip(TRACKS, steps, strict=True) if n]:
            yield f"{does(names[seat], 'put')} {' and '.join(placed)}."
    yield from setbacks(turn, names)


def standing(view: View, seat: int) -> str:
    """What a player has to show for the term."""
    position = view.positions[seat]
    leads = [
        HONOURS[track]
        for k, track in enumerate(TRACKS)
        if 0 < position[k] == max(other[k] for other in view.positions)
    ]
    return ", ".join([*leads, *(f"fails {track.title()}" for track in view.failing(seat))])


def ending(view: View) -> str:
    sudden = "The deadline moved up, and the term ended at once. " * (not view.turns[-1].tracks)
    mean = f"{float(view.mean_project):.4g}".replace("-", "−")
    return f"{sudden}After {counted(view.turn, 'turn')}, the mean on the Project track is {mean}."
