"""The bots for matrix games. Each sees only a View, as a person does."""

from hrcourse.games.matrix.bots import learners, reciprocal, segal, simple
from hrcourse.games.matrix.rules import Settings
from hrcourse.play.bots import Family, Roster
from hrcourse.play.protocol import Theory

CALCULATOR = segal.calculator()


def _actions(settings: Settings) -> list[str]:
    return list(map(str, settings.role(1).actions))


def theory(settings: Settings) -> Theory:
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
        # For checking the printed sample. Since its every move can be foreseen, no menu lists it.
        Family("calculator", segal.ABOUT, "Starting number", lambda s: "", segal.calculator),
    ],
)
