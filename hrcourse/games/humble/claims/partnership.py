"""Claims on §2.4, where the players take turns."""

from collections.abc import Iterator
from decimal import Decimal
from fractions import Fraction

from hrcourse.common.claims import Claim
from hrcourse.games import humble
from hrcourse.games.humble import analysis
from hrcourse.games.humble.claims.common import section
from hrcourse.games.humble.rules import INVALID, Pair, Score, Settings

claim = section("§2.4")
S = Settings()


def _turns(low: int, high: int, rounds: int = S.rounds) -> list[Pair]:
    return [(low, high), (high, low)] * (rounds // 2)


def _gain(score: Score) -> int:
    return score.payout[0] - S.capital


def claims() -> Iterator[Claim]:
    lucky = [humble.score(_turns(low, low + 1)) for low in (0, 2, 4)]
    yield claim(
        "turns-lucky",
        "Taking turns with 0 and 1, 2 and 3, or 4 and 5 makes the game invalid",
        True,
        all(score.status == INVALID for score in lucky),
    )
    wide, narrow = humble.score(_turns(0, 5)), humble.score(_turns(0, 2))
    most = S.rounds * max(sum(played.points) for row in S.table for played in row) // 2
    for name, score, figure in [("0-5", wide, "2.5"), ("0-2", narrow, "4")]:
        turns = f"Taking turns with {name.replace('-', ' and ')}"
        gain = Fraction(_gain(score), S.rounds)
        yield claim(f"turns-{name}-gain", f"{turns}: net gain a round", Decimal(figure), gain)
        statement = f"{turns} gives the most points that both can have"
        yield claim(f"turns-{name}-most", statement, True, score.points == (most, most))
    yield claim(
        "turns-total",
        "With 0 and 5: points and net gain in all",
        (50, 125),
        (wide.points[0], _gain(wide)),
    )
    symmetric = [e.payoffs[0] for e in analysis.money_game().equilibria() if e.row == e.col]
    yield claim(
        "turns-beat-nash",
        "That gain beats noncooperative play",
        True,
        bool(max(symmetric) < Fraction(_gain(wide), S.rounds)),
        note="We compare with the symmetric equilibrium. The others need unequal roles.",
    )
    reply = humble.best_reply("alternator")
    yield claim(
        "turns-robust",
        "No reply to 0, 5, 0, 5, … wins more points than taking turns",
        True,
        reply.value <= wide.points[0],
    )
    yield claim(
        "kind-rounds",
        "Rounds of 4 against 5 after which somebody must change",
        4,
        humble.score(_turns(4, 5)).rounds - 1,
    )

    def with_bursts(count: int) -> Score:
        bursts = (_turns(4, 5, 4) + _turns(0, 5, 2)) * count
        return humble.score((bursts + _turns(0, 5))[: S.rounds])

    allowed = max(count for count in range(9) if with_bursts(count).status != INVALID)
    tempted = with_bursts(allowed)
    yield claim(
        "kind-bursts", "Such runs allowed, and their rounds", (3, 12), (allowed, tempted.lucky)
    )
    yield claim("kind-gain", "Net gain with those runs, about", Decimal("28E1"), _gain(tempted))
    yield claim("kind-points", "Points with those runs", 44, tempted.points[0])
    yield claim(
        "turns-capital",
        "Taking turns with 0 and 2 costs no capital by round 40",
        True,
        humble.score(_turns(0, 2, 40)).capital == (S.capital, S.capital),
    )
    yield claim(
        "counted-lucky",
        "Showing 3 against 2, and the same in return, makes two lucky rounds",
        2,
        humble.score([(3, 2), (2, 3)]).lucky,
    )
