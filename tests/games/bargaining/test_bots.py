import subprocess
import sys
from random import Random

import pytest
from hypothesis import given
from hypothesis import settings as effort
from hypothesis import strategies as st

from hrcourse.games import bargaining
from hrcourse.games.bargaining import experiments, rules
from hrcourse.games.bargaining.bots import READER, ROSTER, reading
from hrcourse.games.bargaining.bots.tactics import chosen
from hrcourse.games.bargaining.rules import turns
from hrcourse.games.bargaining.rules.settings import KNOWS, MEDIATORS, ORDERS, TALK, Settings
from tests.games.bargaining.helpers import after, area, cell, wild_game

SENSIBLE = list(ROSTER.mysteries)


def reply(name, state):
    move = ROSTER.find(name).choose(rules.view(state, state.mover), Random(0))
    return rules.apply(state, state.mover, move)


VARIANTS = st.builds(
    Settings,
    map=st.sampled_from(["west", "honeycomb", "usa"]),
    players=st.sampled_from([2, 3, 4]),
    correlation=st.sampled_from([-100, 0, 100]),
    knows=st.sampled_from(list(KNOWS)),
    talk=st.sampled_from(list(TALK)),
    speakers=st.sampled_from(["everybody", "red"]),
    chips=st.sampled_from([0, 1, 7]),
    tempo=st.sampled_from([0, 1, 10]),
    turns=st.just(6),
    incremental=st.booleans(),
    strikes=st.sampled_from([100, 0, 1]),
    strike_cost=st.sampled_from([1, 10]),
    orders=st.sampled_from(list(ORDERS)),
    mediator=st.sampled_from(list(MEDIATORS)),
)


@effort(max_examples=35)
@given(VARIANTS, st.integers(0, 10**6))
def test_every_bot_can_take_over_any_position_of_any_variant(settings, seed):
    states = [state for state, move in wild_game(settings, seed) if move]
    for state in Random(seed).choices(states, k=3):
        for bot in ROSTER.bots:
            assert len(reply(bot.name, state).history) > len(state.history)


@pytest.mark.parametrize("name", SENSIBLE)
def test_a_sensible_bot_closes_its_border_and_soon_agrees_to_stop(name):
    for seed in range(3):
        score = bargaining.score(bargaining.simulate(name, lambda view: "offer", seed=seed))
        assert len(score.areas[0]) > 15 and score.lost == (0, 0)
        assert score.status == "agreed" and score.turns < 30


@pytest.mark.parametrize("name", SENSIBLE)
def test_a_sensible_bot_answers_a_challenge(name):
    state = reply(name, after("WALL;CO3!", ["CO", ""]))
    turn, colorado = state.history[-1].turn, state.settings.board.number("CO")
    assert colorado in dict(turn.lift) or colorado in dict(turn.place)
    assert len(area(state)) > 4


def test_the_tempers_differ():
    struck = after("pass;strike OR2")
    assert [turns.total(reply(name, struck).history[-1].turn.strike) for name in SENSIBLE] == [
        2 * (name == "retaliator") + (name == "aggressive") for name in SENSIBLE
    ]
    walled = after("AZ UT WY SD;NM CO NE", ["CO", ""], map="west")
    assert cell(reply("aggressive", walled), "CO").chips[0] > 0
    assert cell(reply("cautious", walled), "CO").chips[0] == 0


def test_the_reader_s_guesses_beat_the_base_rate():
    """Of the states that it thinks likely, more are prizes than of states at large."""
    hits = []
    for seed in range(30):
        state = rules.start(Settings("west"), seed)
        while not state.ending:
            view = rules.view(state, 0)
            state = reply(["reader", SENSIBLE[seed % 4]][state.mover], state)
        assert view.known[1] is None
        chances = enumerate(reading.guess(view, 1, watches=True))
        hits += [state.prizes[1] >> s & 1 for s, chance in chances if chance > 0.5]
    assert len(hits) >= 10 and sum(hits) / len(hits) > 1.5 * reading.base_rate(state.settings)


def test_it_is_by_watching_that_the_reader_concedes():
    def unwatching(view):
        return chosen(view, READER._replace(watches=False))

    blue = [
        experiments.sweep("map", ["west"], games=50, red=bot).values("blue", "west")
        for bot in ("reader", unwatching)
    ]
    assert experiments.Estimate.of([a - b for a, b in zip(*blue, strict=True)]).low > 0


@pytest.mark.parametrize("name", SENSIBLE)
def test_a_sensible_bot_earns_more_than_random_in_its_place(name):
    red = [
        experiments.compare({"west": {"map": "west"}}, games=24, red=bot).values("red", "west")
        for bot in (name, "random")
    ]
    assert experiments.Estimate.of([a - b for a, b in zip(*red, strict=True)]).low > 0


def test_a_student_s_function_plays_in_a_tournament():
    def coast(view):
        wall = view.boundary(view.area | {"WA"}) - set(view.my_chips) - {view.home}
        return " ".join(sorted(wall & view.may_place)) or ("accept" if view.offered else "offer")

    result = bargaining.tournament(coast, bots=["random"], games=2, map="west")
    assert "coast" in repr(result) and "forfeit" not in repr(result)


def test_playing_loads_no_heavy_library():
    code = (
        "import sys; from hrcourse.games import bargaining as b\n"
        "b.replay(b.simulate('reader', 'random', seed=1, map='west'))\n"
        "assert not {'sympy', 'numpy', 'matplotlib', 'nashpy'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", code], check=True)
