"""The opponents. Each keeps the set-up that it is dealt, and remembers nothing between moves."""

from functools import cache
from numbers import Integral
from random import Random

from hrcourse.common.errors import InputError, quoted
from hrcourse.games.military_chess.bots.agent import DANGER, PLIES, WORLDS, Agent
from hrcourse.games.military_chess.rules.state import DECLINE, Settings, View
from hrcourse.play.bots import Bot, Family, Roster
from hrcourse.play.protocol import Theory

LIMITS = {"worlds": 100, "plies": 4, "danger": 2000}
# The most worlds that are searched to a depth of 1, 2, 3 and 4 plies in a few seconds.
AFFORDABLE = {"mini": (100, 100, 100, 40), "two": (100, 100, 20, 0), "four": (50, 50, 10, 0)}
# A tournament takes a bot for the game's own, and does not time it, if its name gives it again.
_agent = cache(Agent)


def _random(view: View, rng: Random) -> str:
    return DECLINE if view.public.asked else rng.choice(view.moves)


def _thinking(name: str, about: str, agent: Agent) -> Bot:
    def refusal(settings: Settings, seat: int) -> str | None:
        most = AFFORDABLE[settings.board][agent.plies - 1]
        if agent.worlds <= most:
            return None
        within = f"more than {most} worlds" if most else "any world"
        return f"on this board it would take too long to search {within} to {agent.plies} plies"

    return Bot(name, about, agent, refusal)


def thinker(worlds: int = WORLDS, plies: int = PLIES, danger: int | None = DANGER) -> Bot:
    """A bot that searches so many worlds so deep, and vetoes at D = `danger` unless it is None."""
    asked = {"worlds": worlds, "plies": plies} | ({} if danger is None else {"danger": danger})
    for what, number in asked.items():
        whole = isinstance(number, Integral) and not isinstance(number, bool)
        if not whole or not 1 <= number <= LIMITS[what]:
            raise InputError(
                f"{what} must be a whole number from 1 to {LIMITS[what]}, not {quoted(number)}"
            )
    veto = "never vetoes" if danger is None else f"vetoes with D = {danger}"
    return _thinking(
        f"thinker: {' '.join(map(str, asked.values()))}",
        f"Samples {worlds} worlds, searches each to {plies} plies, and {veto}.",
        _agent(int(worlds), int(plies), None if danger is None else int(danger)),
    )


def _from_words(text: str) -> Bot:
    parts = text.replace(",", " ").split()
    if len(parts) not in (2, 3) or not all(p.isdecimal() and len(p) < 10 for p in parts):
        raise InputError(
            f'a thinker needs worlds, plies and perhaps D, as in "20 2 30", not {quoted(text)}'
        )
    numbers = [int(part) for part in parts]
    return thinker(numbers[0], numbers[1], numbers[2] if numbers[2:] else None)


ROSTER = Roster(
    [
        _thinking(
            "veto",
            "Imagines 20 ways your pieces might stand, and shuns a move that is ruinous in a few.",
            Agent(),
        ),
        _thinking(
            "average",
            "Imagines 20 ways your pieces might stand, and plays what does best on average.",
            Agent(danger=None),
        ),
        _thinking(
            "greedy",
            "Takes what pays best on average at once, with no thought for your reply.",
            Agent(plies=1, danger=None),
        ),
        _thinking(
            "hunch",
            "Makes one guess at your pieces each turn, and believes it.",
            Agent(worlds=1, danger=None),
        ),
        Bot("random", "Makes any legal move, each with the same chance.", _random),
    ],
    mysteries=["veto", "average", "greedy", "hunch"],
    families=[
        Family(
            "thinker",
            "Samples and searches as much as you tell it to.",
            "Worlds, plies, and D if it is to veto",
            lambda settings: "20 3 60" if settings.board == "mini" else "30 2 60",
            _from_words,
        )
    ],
)


def theory(settings: Settings) -> Theory:
    about = "No equilibrium is known. The yardstick is a bot that guesses the ranks and searches."
    return Theory(about, ROSTER.find("hunch"), seats_alike=False)
