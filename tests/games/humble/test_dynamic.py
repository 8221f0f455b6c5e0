from fractions import Fraction
from functools import cache
from statistics import fmean, stdev

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hrcourse import InputError
from hrcourse.games import humble
from hrcourse.games.humble import analysis, rules
from hrcourse.games.humble.bots import ROSTER
from hrcourse.games.humble.bots.machines import MachineBot, chances_of
from hrcourse.games.humble.dynamic import mistakes
from hrcourse.games.humble.rules import PLAYING, Settings
from tests.play.page import Page

short_games = st.fixed_dictionaries(
    {
        "rounds": st.integers(1, 4),
        "tokens": st.integers(1, 3),
        "capital": st.sampled_from([5, 20, 25, 200]),
        "stake": st.sampled_from([0, 10]),
        "draw_fee": st.sampled_from([0, 5]),
        "lucky_limit": st.integers(0, 4),
        "streak_limit": st.integers(0, 4),
        "bankruptcy": st.booleans(),
    }
)
weights = st.lists(st.integers(0, 3), min_size=4, max_size=4)


def mixed(weights, s):
    kept = [weights[0] + 1, *weights[1 : s.tokens + 1]]
    return {move: Fraction(w, sum(kept)) for move, w in enumerate(kept) if w}


def endings(score, p, q, chance=Fraction(1)):
    """Every way in which a game can go, played out by the rules themselves."""
    if score.status != PLAYING:
        yield chance, score
        return
    for i in p:
        for j in q:
            yield from endings(rules.after(score, i, j), p, q, chance * p[i] * q[j])


@settings(max_examples=40)
@given(short_games, weights, weights)
def test_the_chain_agrees_with_exact_fractions(changes, first, second):
    s = Settings(**changes)
    p, q = mixed(first, s), mixed(second, s)
    games, outlook = list(endings(rules.start(s, 0).score, p, q)), humble.outlook(p, q, **changes)

    def expected(measure):
        return pytest.approx(float(sum(c * measure(end) for c, end in games)), abs=1e-9)

    for status in ["completed", "bankrupt", "invalid"]:
        assert getattr(outlook, status) == expected(lambda end, status=status: end.status == status)
    assert outlook.rounds == expected(lambda end: end.rounds)
    for k in (0, 1):
        assert outlook.points[k] == expected(lambda end, k=k: end.points[k])
        assert outlook.payout[k] == expected(lambda end, k=k: end.payout[k])
    for n, going in enumerate(outlook.survival):
        assert going == expected(lambda end, n=n: end.rounds > n or end.status == "completed")


@pytest.mark.parametrize(
    ("p", "q", "figures"),
    [
        ("table-7-joint", None, [0.160555, 0.793068, 0.046377, 34.5364, 21.7788, 236.7574]),
        ([3 / 7, 4 / 7], None, [0, 0.570707, 0.429293, 18.7326, 2.3947, 137.6478]),
        ({4: "13/29", 5: "16/29"}, None, [0, 0.843774, 0.156226, 10.9194, 2.1578, 80.1039]),
        ("random", 5, [0, 0.999358, 0.000642, 9.5102, 14.2598, 171.1877]),
    ],
)
def test_whole_games(p, q, figures):
    o = humble.outlook(p, q)
    assert [o.completed, o.bankrupt, o.invalid] == pytest.approx(figures[:3], abs=1e-6)
    assert [o.rounds, o.points[1], o.payout[1]] == pytest.approx(figures[3:], abs=1e-4)


def agrees(sample, mean):
    return abs(fmean(sample) - mean) < 3.5 * stdev(sample) / len(sample) ** 0.5


def test_the_chain_agrees_with_simulation():
    changes = {"rounds": 30, "capital": 70, "lucky_limit": 6}
    outlook = humble.outlook("random", "table-7-joint", **changes)
    ends = [
        humble.score(humble.simulate("random", "table-7-joint", k, **changes)) for k in range(500)
    ]
    assert agrees([end.status == "invalid" for end in ends], outlook.invalid)
    assert agrees([end.payout[0] for end in ends], outlook.payout[0])


def test_the_search_beats_table_7():
    changes = {"rounds": 15, "capital": 40, "lucky_limit": 3}
    found = humble.outlook(analysis.safest_mixture(**changes), **changes)
    assert found.completed > humble.outlook("table-7-joint", **changes).completed + 0.005


@pytest.mark.parametrize(
    ("partner", "points"),
    [("alternator", 50), ("grudger-5", 50), ("alternator-2", 60), ("grudger-2", 52)],
)
def test_the_open_question(partner, points):
    best = humble.best_reply(partner)
    assert best.value == humble.score(best.record()).points[0] == points and best.is_exact


@settings(max_examples=40)
@given(
    short_games,
    st.sampled_from(["points", "money"]),
    st.sampled_from(["random", "teacher", "escalator", "grudger-2", "mixture: 1 2"]),
)
def test_backward_induction_agrees_with_trying_every_play(changes, aim, name):
    s = Settings(**changes | {"capital": max(changes["capital"], 20), "bankruptcy": True})
    machine = ROSTER.find(name).machine(s)

    @cache
    def best(score, mind):
        if score.status != PLAYING:
            return (score.points if aim == "points" else score.payout)[0]
        chances = chances_of(machine.move(mind), s).items()
        return max(
            sum(p * best(rules.after(score, i, j), machine.after(mind, j, i)) for j, p in chances)
            for i in s.moves
        )

    found = humble.best_reply(name, aim, **{name: getattr(s, name) for name in changes})
    assert found.is_exact
    assert found.value == pytest.approx(best(rules.start(s, 0).score, machine.start), abs=1e-4)


def test_the_policy_wins_what_it_promises_against_a_mixture():
    best = humble.best_reply("table-7-joint", "money", rounds=20, capital=50, lucky_limit=4)
    assert agrees([humble.score(best.record(k)).payout[0] for k in range(400)], best.value)


@pytest.mark.parametrize(
    "bot", [b for b in ROSTER.bots if isinstance(b, MachineBot)], ids=lambda b: b.name
)
def test_a_bot_plays_as_its_machine_says(bot):
    s = Settings(bankruptcy=False, lucky_limit=50, streak_limit=50)
    history = humble.score(humble.simulate("random", bot, 1, **vars(s))).history
    machine = bot.machine(s)
    mind = machine.start
    for played in history:
        assert played.j in chances_of(machine.move(mind), s)
        mind = machine.after(mind, played.j, played.i)


def test_a_games_slips_add_up_to_what_was_missed_from_either_seat():
    s, bot = Settings(rounds=12, capital=40), ROSTER.find("grudger-2")
    for seat in (0, 1):
        players = ["random", bot][:: 1 - 2 * seat]
        score = humble.score(humble.simulate(*players, 4, rounds=12, capital=40))
        most, choices = mistakes.choices(bot.machine(s), "points", score, seat)
        assert most == 14 and most - sum(c.cost for c in choices) == score.points[seat]


def test_the_debrief_answers_only_after_the_game():
    page, question = Page(), "The most points?"
    page.start("alternator-2", rounds=4)
    assert not page.screen["questions"] and "notice" in page.send("review", question=question)
    assert question in page.move(2, 0, 1, 4)["questions"]
    review = page.send("review", question=question)["review"]
    assert "wins 8 points. You won 5." in review["text"]
    assert review["rows"] == [["2", "0", "4", "2"], ["3", "1", "2", "1"]]
    page.start("learner", rounds=1)
    assert not page.move(0)["questions"]


@pytest.mark.parametrize(
    ("work", "message"),
    [
        (lambda: humble.outlook([0.5, 0.4]), "add up to 0.9"),
        (lambda: humble.outlook([1.5, -0.5]), "negative"),
        (lambda: humble.outlook({6: 1}), "from 0 to 5"),
        (lambda: humble.outlook([float("nan")]), "NaN"),
        (lambda: humble.outlook("teacher"), "no fixed mixture"),
        (lambda: humble.outlook("random", capital=1000, rounds=200), "too many states"),
        (lambda: humble.best_reply("learner"), "cannot be listed"),
        (lambda: humble.best_reply("random", "fame"), "the aim is"),
        (
            lambda: humble.best_reply(humble.partner(0, lambda n: 0, lambda n, *moves: n + 1)),
            "at most 50",
        ),
        (lambda: humble.best_reply(humble.partner("a", {}.__getitem__, max)), "KeyError"),
    ],
)
def test_bad_input(work, message):
    with pytest.raises(InputError, match=message):
        work()
