"""A matrix game in words: its rules, its payoffs, and how far a game has got."""

from fractions import Fraction

from hrcourse.common.words import counted
from hrcourse.games.matrix.rules import MAX_ROUNDS, Settings, View
from hrcourse.games.matrix.rules.board import Role


def instructions(s: Settings) -> list[str]:
    row, col = s.classic.board.roles
    choose = [f"{role.name} picks {' or '.join(map(str, role.actions))}" for role in (row, col)]
    length = f"The game lasts {counted(s.rounds, 'round')}."
    if s.uncertain:
        length = (
            f"After each round the game ends with chance 1/{s.rounds}, so it lasts "
            f"{counted(s.rounds, 'round')} on average, and never more than {MAX_ROUNDS:,}."
        )
    lines = [
        s.classic.story,
        f"Each round, {choose[0]}, and {choose[1]}. Both choose in secret. A bot chooses before "
        "you do, and cannot change its mind.",
        *_payoffs_in_words(s),
        f"{length} Make your own total as large as you can.",
    ]
    return [line for line in lines if line]


def _payoffs_in_words(s: Settings) -> list[str]:
    first, second = s.role(0), s.role(1)
    if len(first.actions) * len(first.others) > 4:
        return ["The table on the cloth shows what each pair of choices pays."]

    def said(role: Role, name: str) -> str:
        each = [
            f"{action} pays "
            + ", or ".join(f"{written(role.payoff(action, j))} against {j}" for j in role.others)
            for action in role.actions
        ]
        return f"For {name}, {'; and '.join(each)}."

    if first.is_zero_sum:
        return [f"{said(first, first.name)} {second.name} gets the opposite."]
    if first.is_symmetric:
        return [said(first, "either player")]
    return [said(first, first.name), said(second, second.name)]


def progress(view: View) -> str:
    score, s = view.score, view.score.settings
    of = f"{score.rounds} of {counted(s.rounds, 'round')}"
    return f"{s.classic.title}: {counted(score.rounds, 'round') if s.uncertain else of}"


def written(number: Fraction, plus: str = "") -> str:
    """Exactly, and as a decimal where one is exact and short."""
    is_decimal = number.denominator > 1 and (1000 * number).denominator == 1 and abs(number) < 1e9
    return plus * (number > 0) + str(float(number) if is_decimal else number).replace("-", "−")
