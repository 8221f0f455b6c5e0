"""Sheet 07: repeated games."""

from collections.abc import Mapping
from functools import cache
from itertools import accumulate, count, product
from typing import Any

import sympy as sp

from hrcourse.checks import answers
from hrcourse.checks.exercise import Exercise, Mistake, exercise
from hrcourse.checks.expect import expect_formula, expect_number, expect_pair
from hrcourse.checks.formatting import typed
from hrcourse.theory import Game, repeated
from hrcourse.theory.repeated import Automaton, delta
from hrcourse.theory.repeated.deviations import reachable
from hrcourse.theory.repeated.discounting import Profile, total
from hrcourse.theory.repeated.folk import Punishment
from hrcourse.theory.repeated.patience import Check

TITLE = "Repeated games"
C, D = "cooperate", "defect"


def _dilemma(T: Any, R: Any, P: Any, S: Any) -> Game:
    return Game.symmetric([[R, S], [T, P]], [C, D])


USUAL, STEEP, PRINTED = _dilemma(5, 3, 1, 0), _dilemma(9, 5, 2, 0), _dilemma(3, 2, 1, 0)
FEUD = Game.symmetric([[5, 0, -2], [12, 2, -2], [-2, -2, -1]], [C, D, "feud"])
UNEVEN = Game([[5, 0], [1, 3]], [[1, 2], [6, 0]])
TWO_TATS = Automaton({0: (C, {D: 1}), 1: (C, {C: 0, D: 2}), 2: (D, {C: 0})})


def _summed(answer: Any) -> Any:
    """An endless sum in closed form. sympy's own has a second case, for when it diverges."""
    if not isinstance(answer, sp.Expr):
        return answer
    return answer.doit().replace(sp.Piecewise, lambda converging, *rest: converging[0])


def _lower_end(answer: Any) -> Any:
    """A threshold, also from the discount factors that reach it."""
    answer = answer.deltas if isinstance(answer, Check) else answer
    if isinstance(answer, sp.And) and len(answer.free_symbols) == 1:
        answer = answer.as_set()
    if isinstance(answer, sp.Interval):
        return answer.start
    if isinstance(answer, sp.Ge | sp.Gt | sp.Le | sp.Lt):
        if not answer.gts.is_Symbol or answer.gts.name in ("b", "c"):
            raise Mistake("give the smallest δ itself, or an inequality of the form delta >= …")
        return answer.lts
    return answer


def _automaton(answer: Any) -> Automaton:
    """One that can play the dilemma. Its dict of states will do."""
    machine = Automaton(answer) if isinstance(answer, Mapping) else answer
    if not isinstance(machine, Automaton):
        raise Mistake(f"give a repeated.Automaton, not {typed(answer)}")
    return Profile(USUAL, machine, machine).row


@exercise(
    "The three parts are 6, then δ × 0, then 2 for ever, starting two rounds from now.",
    "2 for ever is worth 2/(1 - δ) when it starts. Multiply that by δ².",
)
def stream(answer: Any) -> None:
    """What a stream is worth."""
    d = sp.Rational(3, 4)
    right = total([6, 0, 2], 2, d)
    expect_number(
        _summed(answer),
        right,
        (total([6, 2], 1, d), "the 2s start two rounds from now, so they are discounted by δ²"),
        (6 + total([2], 0, d), "the 2s start only in the third round, so discount them"),
        (d * right, "the first round is not discounted"),
        ((1 - d) * right, "that is the average; the total is not multiplied by 1 - δ"),
    )


@exercise(
    "Compare 5 for ever with 9 once and then 2 for ever.",
    "Solve 5/(1 - δ) = 9 + 2δ/(1 - δ). Multiply through by 1 - δ first.",
)
def least_delta(answer: Any) -> None:
    """Patient enough."""
    right = repeated.one_deviation(STEEP, repeated.trigger()).threshold()
    unpunished = repeated.one_deviation(_dilemma(9, 5, 0, -1), repeated.trigger()).threshold()
    expect_number(
        _lower_end(answer),
        right,
        (1 - right, "that is the largest chance of stopping, and δ is the chance of going on"),
        (unpunished, "a cheat still gets P in every later round"),
    )


@exercise(
    "Write down T, R and P. With favours on both sides, each gets b - c.",
    "A cheat gets b once, and nothing afterwards. Compare that with (b - c)/(1 - δ).",
)
def favours(answer: Any) -> None:
    """Doing favours."""
    b, c = sp.symbols("b c")
    check = repeated.one_deviation(_dilemma(b, b - c, 0, -c), repeated.trigger())
    right = check.threshold(like={b: 2, c: 1})
    expect_formula(
        _lower_end(answer),
        right,
        (1 / right, "that is above 1, so it is upside down"),
        (1 - right, "that is the largest chance of stopping, and δ is the chance of going on"),
        (c / (b + c), "when nobody does a favour, both get 0; check your T, R and P"),
    )


@exercise(
    "It must remember how many defections in a row it has just seen: none, one, or more.",
    'Begin with repeated.Automaton({"calm": (C, {D: "wary"}), …}). Any C should make it calm.',
)
def two_tats(answer: Any) -> None:
    """Tit for two tats."""
    machine = _automaton(answer)
    seen: dict[tuple[Any, Any], list[str]] = {(machine.start, TWO_TATS.start): []}
    for given, right in (queue := list(seen)):
        moves, action = seen[given, right], TWO_TATS.action(right)
        if machine.action(given) != action:
            when = f"after the other has played {', '.join(moves)}" if moves else "at the start"
            raise Mistake(f"{when}, yours plays {machine.action(given)}, and should {action}")
        for theirs in (C, D):
            states = machine.after(given, action, theirs), TWO_TATS.after(right, action, theirs)
            if states not in seen:
                seen[states] = [*moves, theirs]
                queue.append(states)


@exercise(
    "Write out what you get in each of the first four rounds.",
    "It is 5, 5, and then 1 for ever. The 1s start two rounds from now.",
)
def advantage(answer: Any) -> None:
    """Taking advantage."""
    right, theirs = repeated.payoffs(USUAL, repeated.always(D), TWO_TATS)
    if isinstance(answer, tuple) and len(answer) == 2:
        raise Mistake("give your own total alone, not both players'")
    expect_formula(
        _summed(answer),
        right,
        (theirs, "that is the other player's total"),
        (total([5, 1], 1), "it lets you get away with two defections, not one"),
        ((1 - delta) * right, "that is the average; the total is not multiplied by 1 - δ"),
        (5 + 5 * delta + total([1], 0), "the 1s start only in the third round, so discount them"),
    )


@cache
def _deters(rounds: int) -> bool:
    return bool(repeated.one_deviation(STEEP, repeated.trigger(rounds=rounds)).holds("3/5"))


@exercise(
    "Cheating gains 9 - 5 now. Each round of punishment costs 5 - 2, but comes later.",
    "Find the first k for which 3(δ + δ² + … + δᵏ) is at least 4.",
)
def sentence(answer: Any) -> None:
    """The shortest sentence."""
    right = next(filter(_deters, count(1)))
    expect_number(
        answer,
        right,
        (2, "the punishment starts a round after the gain, and every round of it is discounted"),
        (right - 1, "nearly, but cheating still pays a little"),
        (right + 1, "that is enough, but so is a shorter one"),
    )


@exercise(
    "Both endings are stage equilibria, so only the first round needs checking.",
    "Cheating gains 12 - 5 once. It loses the gap between the two endings in each later round.",
)
def long_enough(answer: Any) -> None:
    """Long enough to trust."""
    gain, loss = FEUD[D, C][0] - FEUD[C, C][0], FEUD[D, D][0] - FEUD["feud", "feud"][0]
    later = sp.ceiling(gain / loss)
    expect_number(
        answer,
        later + 1,
        (later, "count the first round too: the punishment has only the later ones"),
        (gain / loss + 1, "the number of rounds is a whole number"),
        (later + 2, "that is enough, but so are fewer; the gap between 2 and -1 is 3"),
    )


@exercise(
    "Use only the row player's payoffs. For each column, what does the best response earn?",
    "Against a chance q of right, up earns 5 - 5q and down 1 + 2q. Make the larger one small.",
)
def held_down(answer: Any) -> None:
    """Held down."""
    keys = "pure", "mixed"
    given = answers.pair(answer, "(pure, mixed)", keys)
    right, other = ([repeated.minmax(UNEVEN, p, m).payoff for m in (False, True)] for p in (0, 1))
    expect_pair(
        [x.payoff if isinstance(x, Punishment) else x for x in given],
        "(pure, mixed)",
        right,
        (other, "those are the column player's"),
        (
            (UNEVEN.maximin("row").payoff, right[1]),
            "the first is the maximin; for the minmax, the row player knows the column",
        ),
    )


@exercise(
    "Plot the four cells and join them up. Each player's minmax is 1, so cut along two lines.",
    "Two corners are cells. Another is where the edge from (2, 2) to (3, 0) is at height 1.",
)
def corners(answer: Any) -> None:
    """The corners of the region."""
    entries = answer.vertices if isinstance(answer, sp.Polygon) else answer
    points = answers.items(entries, "a list of corners")
    pairs = (answers.pair(point, "each corner as (x, y)") for point in points)
    as_typed = {tuple(map(answers.number, pair)): tuple(pair) for pair in pairs}
    given = set(as_typed)
    right = set(repeated.sustainable(PRINTED))
    if given == {PRINTED[c] for c in PRINTED.cells}:
        raise Mistake("that is all that is feasible; cut off what is below either minmax")
    if extra := sorted(given - right):
        raise Mistake(f"{typed(as_typed[extra[0]])} is not a corner")
    if right - given:
        raise Mistake(f"nothing that you list is wrong, but the region has {len(right)} corners")


@exercise(
    "In the lesson, the four pairs of states gave two pairs of opposite inequalities. So you "
    "need two equations.",
    "They are T - R = δ(R - S) and P - S = δ(T - P). Choose S = 0 and R = 4, and solve.",
)
def knife_edge(answer: Any) -> None:
    """Tit-for-tat on a knife edge."""
    if isinstance(answer, Game) and answer.A.shape == (2, 2):
        answer = [answer.A[k] for k in (2, 0, 3, 1)]
    if isinstance(answer, Mapping):
        named = {str(letter).upper(): payoff for letter, payoff in answer.items()}
        answer = [named[letter] for letter in "TRPS" if letter in named]
    given = answers.numbers(answer, "(T, R, P, S)")
    if len(given) != 4:
        raise Mistake(f"give four payoffs (T, R, P, S), not {len(given)}")
    if not given[0] > given[1] > given[2] > given[3]:
        raise Mistake("a prisoner's dilemma needs T > R > P > S")
    game, machine = _dilemma(*given), repeated.tit_for_tat()
    check = repeated.one_deviation(game, machine)
    if check.holds("3/4"):
        return
    if check.deltas != sp.EmptySet:
        raise Mistake(f"with those payoffs, it is subgame perfect only at δ = {check.deltas.inf}")
    if repeated.nash(game, machine).holds("3/4"):
        raise Mistake("that makes it a Nash equilibrium, but after a lapse somebody would stray")
    raise Mistake("with those payoffs, it pays to cheat from the start")


@exercise(
    "Start from a trigger that forgives. Both players must agree on when the punishment is over.",
    "A punishment of k rounds needs δ + δ² + … + δᵏ ≥ 1. Try k = 2 and k = 3 at δ = 0.55.",
)
def lenient(answer: Any) -> None:
    """Firm but forgiving."""
    machine = _automaton(answer)
    profile, patience = Profile(USUAL, machine, machine), sp.Rational(11, 20)
    pairs = reachable(profile)

    def cells(states: Any) -> list[Any]:
        """Enough rounds for the second half to be the loop that repeats for ever."""
        path = accumulate(
            range(2 * len(pairs)), lambda s, _: profile.after(s, profile.cell(s)), initial=states
        )
        return list(map(profile.cell, path))

    if set(cells(profile.start)) != {(C, C)}:
        raise Mistake("two of them should cooperate in every round, if nobody strays")
    for states in pairs:
        if set(cells(states)[len(pairs) :]) != {(C, C)}:
            raise Mistake(f"from the states {states}, they never settle back into cooperating")
    # With a number for δ, since the formulas for a long punishment would take minutes.
    worth = {states: profile.worth(states, 0, patience) for states in pairs}
    for states, action in product(pairs, (C, D)):
        cell = action, profile.cell(states)[1]
        if USUAL[cell][0] + patience * worth[profile.after(states, cell)] > worth[states]:
            raise Mistake(
                f"a deviation pays at δ = 11/20: in the states {states}, "
                f"the first player does better to {action}"
            )


empty_threat = Exercise("empty_threat", "An empty threat")
