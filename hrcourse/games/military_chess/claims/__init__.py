"""What §3 and §4 of the Military Chess text say, each statement beside what we derive."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import product

from hrcourse.common.claims import Claim, claims_of
from hrcourse.games.military_chess import rules
from hrcourse.games.military_chess.bots.agent import WORLDS
from hrcourse.games.military_chess.claims import risk
from hrcourse.games.military_chess.example import example
from hrcourse.games.military_chess.rules.pieces import MARSHAL, RANKS, WINS, fight
from hrcourse.games.military_chess.rules.state import Settings
from hrcourse.games.military_chess.ui.text import strength

SWEETS = 500
claim = claims_of("military-chess", "The Military Chess text")


def statements() -> Iterator[Claim]:
    yield from _the_game()
    yield from _the_module()
    yield from _what_is_missing()


def _the_game() -> Iterator[Claim]:
    officers = [rank for rank in RANKS if rank >= MARSHAL]
    yield claim(
        "ranks",
        "§3.1",
        "An officer defeats only officers of lower rank",
        True,
        all(
            strength(a) > strength(d) for a, d in product(officers, repeat=2) if fight(a, d) == WINS
        ),
        "By the customary rules, which the text does not give. Equals destroy each other, and "
        "bombs and mines stand outside the order.",
    )
    state = rules.start(Settings("four"), 0)
    owners = state.public.board.owners
    yield claim(
        "partner",
        "§3.1",
        "A player sees nobody else's ranks, not even a partner's",
        True,
        all({owners[piece] for piece in rules.view(state, k).known} == {k} for k in range(4)),
        "So it is on our four-player board, until a marshal falls and its flag is shown.",
    )


def _the_module() -> Iterator[Claim]:
    plain = example(danger=None)
    worst = min(zip(map(min, plain.values), plain.moves, strict=True))[1]
    yield claim(
        "smoothing",
        "§4, equation 2",
        "The move with the worst loss can have the highest expected value, if that loss is rare",
        True,
        plain.choice == worst,
        f"In our own table, B may lose 40 and has E = {plain.expected[worst]}.",
    )
    sweets = example(Fraction(1, SWEETS))
    yield claim(
        "poison",
        "§4",
        "Risk dominance excludes such a move, even if the danger is one in hundreds",
        True,
        worst in sweets.vetoed,
        f"Tried at 1 in {SWEETS}. But {WORLDS} sampled worlds would contain that danger only "
        f"{1 - (1 - 1 / SWEETS) ** WORLDS:.0%} of the time.",
    )


def _what_is_missing() -> Iterator[Claim]:
    from hrcourse.games.military_chess import experiment

    yield claim(
        "search",
        "§3.2, §3.3",
        "The system's evaluation, depth of search and number of samples",
        "not stated",
        None,
        "Figure 3 is missing too. Our values for the pieces and our settings are our own.",
    )
    yield claim(
        "candidates",
        "§4",
        "How many candidate moves the module chooses from",
        "tens",
        None,
        "Each sample gives one candidate, and the number of samples is left to the user.",
    )
    yield claim(
        "tables",
        "§4, Tables 5 and 6",
        "Three moves in three conditions, and the same with a terrible loss",
        "two tables",
        None,
        "Our copy has neither. Nor does the text say how bad a loss must be to count.",
    )
    yield claim(
        "labels",
        "§4, Table 7",
        "(A, a) holds the mean payoff of the other conditions, and (B, b) the dangerous one's",
        "a table",
        None,
        "Our copy lacks the table, so we cannot tell how its cells are laid out. We pair each move "
        "with the conditions in which it is the better one.",
    )
    yield claim(
        "log-5",
        "§4, Table 7",
        "R in the worked example",
        "log 5",
        None,
        "The table and equation 1 are missing. Our own table was made to give log 5.",
    )
    arms = experiment.results()
    yield claim(
        "performance",
        "§5",
        "How the system performed, locally and on the Internet",
        "promised",
        None,
        f"Our copy ends with §4. In our simulated games against the same bot without a veto, "
        f"D = 30 scores {arms['untuned'].score}, and the best D found {arms['tuned'].score}.",
    )


BY_LESSON = {"11": risk.statements, "12": statements}
