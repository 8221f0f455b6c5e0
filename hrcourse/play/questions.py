"""A questionnaire after a game. A question may offer answers: "Was it fair? | yes | no"."""

from collections.abc import Sequence

from hrcourse.common.errors import InputError
from hrcourse.common.words import line

MAX_ANSWER = 1000


def answers_to(questions: Sequence[str], given: object) -> list[str]:
    """What a page sent, as one tidy line for each question. An answer may be empty."""
    if not isinstance(given, list) or len(given) != len(questions):
        raise InputError("the answers did not arrive whole")
    return [line(text, "an answer", MAX_ANSWER) if str(text).strip() else "" for text in given]
