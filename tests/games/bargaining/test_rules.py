"""The appendix of Schelling (1961), in twelve scenarios and in properties of all games."""

import json
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import settings as effort
from hypothesis import strategies as st

from hrcourse import InputError
from hrcourse.games import bargaining
from hrcourse.games.bargaining import analysis, rules
from hrcourse.games.bargaining.rules import turns, tutorial
from hrcourse.games.bargaining.rules.settings import Settings
from hrcourse.games.bargaining.scoring import Score
from hrcourse.games.bargaining.ui import scene
from hrcourse.play.protocol import IllegalMove
from tests.games.bargaining.helpers import after, area, cell, earned, wild_game

STOP = ";offer;accept"


def test_the_map_has_106_borders_and_two_corners():
    borders, touching = analysis.neighbours(), analysis.neighbours(corners=True)
    assert len(borders) == 48 and sum(map(len, borders.values())) == 2 * 106
    corners = {(a, b) for a in borders for b in touching[a] - borders[a] if a < b}
    assert corners == {("AZ", "CO"), ("NM", "UT")}
    assert borders["MI"] == {"IL", "IN", "OH", "WI"}


def test_1_doing_nothing_earns_three_dollars():
    assert earned(after("offer;accept")) == (300, 300)


def test_2_a_wall_leaks_at_the_four_corners():
    assert area(after("NM UT ID")) == {"OR", "WA", "ID", "UT"}


def test_3_a_wall_round_the_west_coast():
    state = after("WALL" + STOP)
    inside = state.settings.board.listed(state.position.interior(state.settings, 0))
    assert (len(area(state)), inside, earned(state)[0]) == (9, ["AZ", "CA", "NV", "OR", "WA"], 340)


def test_4_a_wall_leaks_across_lake_michigan():
    assert [len(area(after(f"{lake} IN KY TN MS"))) for lake in ("WI", "MI")] == [1, 29]


def test_5_a_wall_must_be_broken_a_turn_before_it_is_passed():
    state = after("WALL;CO")
    assert cell(state, "CO").chips == (1, 1) and len(area(state)) == 4
    with pytest.raises(IllegalMove, match="Nevada is inside Red's area"):
        after("WALL;CO NV")
    assert cell(after("WALL;CO;pass;NV"), "NV").chips == (0, 1)


def test_6_withdrawing_from_a_challenge_costs_nothing():
    state = after("pass;KS2;KS3!;lift KS2")
    assert state.position.lost == (0, 0) and cell(state, "KS").holder == 0


def test_7_challenged_chips_that_stay_fight():
    state = after("pass;KS2;KS3!;pass")
    assert state.position.lost == (2, 2) and cell(state, "KS").holder == 0


def test_8_a_fight_goes_on_without_its_marker():
    play = "pass;KS2;KS3!;KS3;KS3, withdraw KS"
    assert after(play).position.lost == (5, 5) and cell(after(play), "KS").chips == (1, 0)
    assert cell(after(play), "KS").holder is None
    assert cell(after(play + ";pass"), "KS").holder == 0


def test_9_enclosed_chips_are_lost_only_if_cut_off():
    assert earned(after("pass;NV2;WALL, cut NV" + STOP))[1] == 290
    assert earned(after("pass;NV2;WALL" + STOP))[1] == 300


def test_10_a_wall_that_needs_a_challenge_leaves_time_to_escape():
    with pytest.raises(IllegalMove, match="cut off only"):
        after("pass;CO NV2;NM UT ID CO2!, cut NV")
    state = after("pass;CO NV2;NM UT ID CO2!;lift CO NV2")
    assert state.position.lost == (0, 0) and len(area(state)) == 9


def test_11_even_a_losing_attack_suspends_a_wall():
    play = "NM CO2! UT ID;CO;pass"
    assert after(play).position.lost == (1, 1)
    assert [len(area(after(play + more))) for more in ("", ";pass")] == [4, 9]


def test_12_strikes_are_not_limited_by_the_tempo():
    assert earned(after("strike NC7" + STOP)) == (265, 125)


def test_a_shared_state_and_crossed_areas_score_for_nobody():
    assert earned(after("WA;WA" + STOP, ["WA", "WA"])) == (300, 300)
    state = after("ND SD NE KS;TX;OK TX;ID UT AZ, lift TX" + STOP)
    both = area(state, 0) & area(state, 1)
    assert {"CO", "WY", "KS"} <= both
    assert earned(state) == tuple(295 + 5 * len(area(state, seat) - both) for seat in (0, 1))


def test_only_each_side_s_first_two_areas_are_announced():
    state = after("WALL;CO;lift CO;pass;AZ;pass;MT WY")
    assert [event.announced for event in state.history] == [(0,), (), (), (), (0,), (), ()]


def test_an_offer_lapses_and_the_turns_run_out():
    with pytest.raises(IllegalMove, match="nothing to accept"):
        after("offer;KS;accept")
    state = after("KS2;KS3!", turns=1)
    assert (state.ending, state.position.lost) == ("out of turns", (2, 2))
    assert [event.forced for event in state.history] == [False, False, True, True]


@pytest.mark.parametrize(
    ("play", "why"),
    [
        ("KS6", "at most 5 chips"),
        ("KS5;pass;NE;pass;lift KS5 NE", "lift at most 5"),
        ("KS;pass;lift KS2", "only 1 chip on Kansas"),
        ("lift KS", "no chip on Kansas"),
        ("NC", "rival's home"),
        ("challenge OR", "cannot be challenged"),
        ("KS!;challenge KS", "already at challenge"),
        ("KS!;withdraw KS", "no challenge on Kansas"),
        ("strike KS", "is not one"),
        ("KS, strike NC50", "needs 51 chips"),
        ("XX", "no state 'XX'"),
        ("KS, pass", "cannot read"),
        ("lift", "names no state"),
        ("KS " * 300, "at most 800"),
        ("offer;accept;pass", "game is over"),
    ],
)
def test_a_refusal_says_why(play, why):
    with pytest.raises(IllegalMove, match=why):
        after(play)


@pytest.mark.parametrize(
    "move",
    [None, 3, ["KS"], {}, {"play": 1}, {"play": "KS", "x": 1}, {"play": "KS", "meant": "x" * 201}]
    + [{"play": "KS", "say": say} for say in (None, [[], []], ["want", 3], "want")],
)
def test_what_is_no_move_is_refused(move):
    with pytest.raises(IllegalMove):
        bargaining.score([move], talk="text")


def test_the_tutorial_uses_every_kind_of_step_and_allows_no_other_move():
    state = after(";".join(step.move for step in tutorial.STEPS), map="tutorial")
    assert state.ending == "agreed"
    for verb in ("place", "lift", "challenge", "cut", "strike"):
        assert any(getattr(event.turn, verb) for event in state.history if event.seat == 0)
    with pytest.raises(IllegalMove, match="this step of the tutorial"):
        after("AZ", map="tutorial")


GAMES = st.builds(
    Settings,
    map=st.sampled_from(["west", "honeycomb", "usa"]),
    players=st.sampled_from([2, 2, 3, 4]),
    turns=st.just(8),
    red_chips=st.sampled_from([0, 6]),
    strike_cost=st.sampled_from([1, 3]),
    incremental=st.booleans(),
)


@given(GAMES, st.integers(0, 10**6))
def test_chips_are_conserved_and_no_outcome_passes_the_frontier(settings, seed):
    for state, move in wild_game(settings, seed):
        position = state.position
        for seat in settings.sides:
            fought = sum(
                loss.chips
                for event in state.history
                for loss in event.fights
                if seat in (event.seat, loss.rival)
            )
            cut = sum(loss.chips for e in state.history for loss in e.cuts if loss.rival == seat)
            struck = sum(turns.total(e.turn.strike) for e in state.history if e.seat == seat)
            laid = [there.chips[seat] for there in position.cells]
            hand = position.in_hand(settings, seat)
            assert min(*laid, hand) >= 0
            gone = fought + cut + settings.strike_cost * struck
            assert sum(laid) + hand + gone == settings.supply(seat)
            assert position.areas[seat] & settings.all_homes == 1 << settings.homes[seat]
        if move:
            turn, _ = turns.read(move, settings.board)
            assert turns.read(turns.written(turn, settings.board), settings.board)[0] == turn
    score = Score.of(rules.open_view(state))
    mine, *rest = earned(state)
    assert score.earnings == earned(state) and not position.disputed
    assert any(x >= mine and y >= sum(rest) for x, y in score.frontier())


def shown(state, seat):
    """All that a bot or a page in this seat is given."""
    view = rules.view(state, seat)
    options = rules.options(state, seat) if seat == state.mover else None
    return view, json.dumps([scene.scene(view, rules.seats(state.settings)), options])


@effort(max_examples=25)
@given(GAMES, st.integers(0, 10**6))
def test_nothing_shown_depends_on_another_side_s_prizes_or_notes(settings, seed):
    *states, _ = (state for state, _ in wild_game(settings, seed))
    redealt = rules.start(settings, seed + 1).prizes
    for state in states[::3]:
        for seat in [None, *settings.sides]:
            prizes = tuple(p if k == seat else redealt[k] for k, p in enumerate(state.prizes))
            notes = tuple(
                turns.Note() if event.seat == seat else turns.Note("secret", "secret")
                for event in state.history
            )
            assert shown(replace(state, prizes=prizes, notes=notes), seat) == shown(state, seat)


def test_the_debrief_sets_what_was_meant_beside_what_was_read():
    moves = [{"play": "KS", "meant": "Mine"}, {"play": "offer", "read": "A threat"}, "accept"]
    state = rules.start(Settings(), 0)
    for move in moves:
        state = rules.apply(state, state.mover, move)
    drawn = scene.scene(rules.view(state, 0), ["You", "Blue"])
    (row,) = drawn["debrief"]["notes"]
    assert (row["meant"], row["read"]) == ("Mine", "A threat")
    assert all(side["prizes"] for side in drawn["sides"])


def test_a_turn_that_repeats_an_earlier_one_is_news_only_once():
    log = scene.scene(rules.view(after("pass;offer;" * 3), 0), ["You", "Blue"])["log"]
    assert [k for k, turn in enumerate(log) if "marks" in turn] == [5]


def test_bots_cannot_simulate_the_tutorial():
    with pytest.raises(InputError, match="follows a script"):
        bargaining.simulate("reader", "reader", map="tutorial")
    with pytest.raises(InputError, match="a tournament needs two"):
        bargaining.tournament(map="tutorial")


def test_scoring_names_what_is_wrong():
    for arguments, why in [((3,), "list of turns"), ((["pass"], "KS"), "prizes of each side")]:
        with pytest.raises(InputError, match=why):
            bargaining.score(*arguments)
