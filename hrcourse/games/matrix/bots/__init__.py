"""The bots for matrix games. Each sees only a View, as a person does."""

from hrcourse.games.matrix.bots import cautious, learners, population, reciprocal, segal, simple
from hrcourse.games.matrix.rules import Settings
from hrcourse.play.bots import Family, Roster
from hrcourse.play.protocol import Theory

CALCULATOR = segal.calculator()


def _actions(settings: Settings) -> list[str]:
    return list(map(str, settings.role(1).actions))


def theory(settings: Settings) -> Theory:
    """The risk-dominant equilibrium where there is one, and otherwise the most mixed."""
    first, second = (cautious.risk_dominant_action(settings.role(seat)) for seat in (0, 1))
    if first is None:
        return _equilibrium(settings)
    alike = settings.role(0).is_symmetric
    plays = f"Both play {first}." if alike else f"Seat A plays {first}, and seat B {second}."
    return Theory(f"One round's risk-dominant equilibrium. {plays}", cautious.RISK_DOMINANT, alike)


def _equilibrium(settings: Settings) -> Theory:
    roles, mixtures = map(settings.role, (0, 1)), list(map(settings.equilibrium, (0, 1)))
    said = [
        (
            role.name,
            ", ".join(
                f"{a} ({p})" if p < 1 else str(a)
                for a, p in zip(role.actions, mixture, strict=True)
                if p
            ),
        )
        for role, mixture in zip(roles, mixtures, strict=True)
    ]
    alike = settings.role(0).is_symmetric and mixtures[0] == mixtures[1]
    plays = (
        [f"Both play {said[0][1]}."]
        if alike
        else [
            f"{seat} ({name}) plays {what}." for seat, (name, what) in zip("AB", said, strict=True)
        ]
    )
    return Theory(" ".join(["One round's equilibrium.", *plays]), simple.EQUILIBRIUM, alike)


ROSTER = Roster(
    bots=[
        CALCULATOR,
        simple.RANDOM,
        simple.EQUILIBRIUM,
        learners.FICTITIOUS_PLAY,
        learners.PREDICTOR,
        *reciprocal.BOTS,
        cautious.RISK_DOMINANT,
        population.POPULATION,
    ],
    mysteries=[
        "calculator",
        "random",
        "fictitious-play",
        "predictor",
        "tit-for-tat",
        "grim",
        "win-stay-lose-shift",
    ],
    families=[
        Family("always", "Plays one action.", "Action", lambda s: _actions(s)[0], simple.always),
        Family(
            "cycle",
            "Repeats a list of actions.",
            "Actions, with commas between",
            lambda s: ", ".join(_actions(s)[:1] + _actions(s)[:2]),
            simple.cycle,
        ),
        Family(
            "mixture",
            "Draws each move by lot, with weights that you choose.",
            "A weight for each of its actions",
            lambda s: " ".join(["2"] + ["1"] * (len(_actions(s)) - 1)),
            simple.mixture,
        ),
        Family(
            "village",
            "A population whose size and first habits you choose.",
            "How many villagers start on each action",
            population.example,
            population.village,
        ),
        # For checking the printed sample. Since its every move can be foreseen, no menu lists it.
        Family("calculator", segal.ABOUT, "Starting number", lambda s: "", segal.calculator),
    ],
)
