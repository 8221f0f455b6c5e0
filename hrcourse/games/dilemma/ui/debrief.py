"""After a game: what a player's choices showed that they wanted."""

from collections.abc import Mapping

from hrcourse.games.dilemma import rationality
from hrcourse.games.dilemma.designs import AIM
from hrcourse.games.dilemma.rules.board import View
from hrcourse.games.dilemma.rules.cards import TRACKS
from hrcourse.play.protocol import Json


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
