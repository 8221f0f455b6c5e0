"""The bot that picks between two equilibria by their risk."""

from hrcourse.games.matrix.rules import Settings
from hrcourse.games.matrix.rules.board import Action, Role
from hrcourse.play.bots import Bot
from hrcourse.theory.game import losses


def risk_dominant_action(role: Role) -> Action | None:
    if not len(role.actions) == len(role.others) == 2:
        return None
    cell = losses.risk_dominant(role.mine, list(zip(*role.theirs, strict=True)))
    return None if cell is None else role.actions[cell[0]]


def _refusal(settings: Settings, seat: int) -> str | None:
    if risk_dominant_action(settings.role(seat)) is None:
        return "this game has no risk-dominant equilibrium"
    return None


RISK_DOMINANT = Bot(
    "risk-dominant",
    "Of two equilibria, always aims for the less risky (Harsanyi and Selten, 1988).",
    lambda view, rng: risk_dominant_action(view.role),
    _refusal,
)
