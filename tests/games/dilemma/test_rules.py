import json
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hrcourse import InputError
from hrcourse.games import dilemma
from hrcourse.games.dilemma import rules
from hrcourse.games.dilemma.bots import BOTS
from hrcourse.games.dilemma.rules import board
from hrcourse.games.dilemma.rules.board import Settings
from hrcourse.games.dilemma.rules.cards import Hand, Tracks
from hrcourse.games.dilemma.ui import scene
from hrcourse.play import IllegalMove

HAND = {"meeting": 4, "deadline": 4, "chicken": 4, "apathy": 6, "sleep": 2}
NO_CARD = {"card": None}
QUIET = {"shorter": 0, "longer": 0}


def everybody(state, *moves):
    """The awaited seats move in order. One move stands for all."""
    seats = state.awaited
    for seat, move in zip(seats, moves * len(seats) if len(moves) == 1 else moves, strict=True):
        state = rules.apply(state, seat, move)
    return state


def dealt(players=2, deck=(), **changed):
    state = rules.start(Settings(players, **changed), 0)._replace(deck=deck)
    return everybody(state, {"hand": HAND})


def challenged(card, **changed):
    state = everybody(dealt(**changed), {"track": "slack"})
    return everybody(state, {"card": card, "target": 1}, NO_CARD)


def idle_turn(state):
    for move in [{"track": "game"}, NO_CARD, {"steps": {}}]:
        state = everybody(state, move)
    return state


@pytest.mark.parametrize(
    ("card", "printed"),
    {
        "meeting": "2p 0p 2a 1a",
        "deadline": "3a 0p 2a 1a",
        "chicken": "2p 1p 3a 0p",
        "apathy": "1p 0p 3a 2a",
    }.items(),
)
def test_each_card_pays_both_players_as_the_report_says(card, printed):
    pays = dict(zip(["CC", "CD", "DC", "DD"], printed.split(), strict=True))
    for cell in pays:
        state = everybody(challenged(card), {"answers": [cell[0]]}, {"answers": [cell[1]]})
        for seat, (steps, kind) in enumerate([pays[cell], pays[cell[::-1]]]):
            got = state.positions[seat].project, rules.view(state, seat).free_steps
            assert got == ((int(steps), 0) if kind == "p" else (0, int(steps)))


def test_free_steps_from_several_challenges_may_be_split():
    state = everybody(dealt(3), {"track": "project"})
    on_red = {"card": "deadline", "target": 0}
    state = everybody(state, {"card": "apathy", "target": 2}, on_red, on_red)
    state = everybody(state, *({"answers": list(given)} for given in ["DCC", "C", "CD"]))
    assert [rules.view(state, seat).free_steps for seat in range(3)] == [6, 3, 2]
    with pytest.raises(IllegalMove, match="6 free steps, not 5"):
        rules.apply(state, 0, {"steps": {"game": 5}})
    splits = [{"project": 1, "game": 2, "slack": 3}, {"game": 3}, {"slack": 2}]
    state = everybody(state, *({"steps": split} for split in splits))
    assert state.positions == ((2, 2, 3), (1, 3, 0), (1, 0, 2))


def test_sleep_cancels_a_challenge_and_both_cards_are_spent():
    state = challenged("meeting")
    with pytest.raises(IllegalMove, match="your own challenge"):
        rules.apply(state, 0, {"answers": ["sleep"]})
    state = everybody(state, {"answers": ["D"]}, {"answers": ["sleep"]})
    assert state.hands == (Hand(**HAND | {"meeting": 3}), Hand(**HAND | {"sleep": 1}))
    assert state.positions == ((0, 0, 1),) * 2 and rules.view(state, 0).free_steps == 0


def test_punishment_comes_even_after_the_last_turn_and_may_go_below_zero():
    state = idle_turn(idle_turn(dealt(turns=3)))
    state = everybody(everybody(state, {"track": "game"}), NO_CARD)
    state = everybody(state, {"steps": {}, "punish": True}, {"steps": {}})
    blow = {"card": "sleep", "target": 1, "track": "slack"}
    with pytest.raises(IllegalMove, match="no Sleep card left"):
        rules.apply(state, 0, {"discard": [blow] * 3})
    state = everybody(state, {"discard": [blow] * 2})
    assert rules.outcome(state).scores == ((3, 0, 3, 0), (1, 0, 3, -2))


@pytest.mark.parametrize(
    ("deck", "played"),
    [((), 4), ((1, 1), 6), ((-2,), 2), ((0, 0, -2), 2), ((0, 0, 0, -2), 3), ((0, 0, 0, 1), 5)],
)
def test_events_change_the_length_and_may_end_the_game_at_once(deck, played):
    state = dealt(deck=deck, turns=4)
    while state.awaited:
        state = idle_turn(state)
    assert state.positions[0].game == rules.view(state, None).turn == played


def test_the_grade_is_the_groups_and_failing_takes_a_gap_to_all_the_others():
    def seen(*positions):
        return rules.view(dealt(3)._replace(positions=tuple(Tracks(*p) for p in positions)), None)

    view = seen((5, 0, 0), (30, 25, 24), (55, 40, 90))
    assert (view.mean_project, view.grade) == (30, "B")
    assert [view.failing(seat) for seat in range(3)] == [["project", "game"], [], []]
    assert seen((9, 0, 0), (10, 0, 0), (10, 0, 0)).grade == "F"


@pytest.mark.parametrize(
    ("move", "words"),
    [
        ({"hand": HAND | {"sleep": 0}}, "20 cards, not 18"),
        ({"hand": {"meeting": 10, "apathy": 10}}, "Game needs at least one point"),
        ({"hand": HAND | {"chicken": 3, "sleep": 3}}, "cannot have 3 cards"),
        ({"hand": HAND | {"sleep": -2}}, "whole number"),
        ({"hand": {"joker": 20}}, "a card is one of"),
        ({"track": "game"}, "the move that is due"),
        ({"hand": HAND, "comment": "x" * 201}, "comment"),
        (7, "the move that is due"),
    ],
)
def test_a_bad_opening_is_refused_with_its_reason(move, words):
    with pytest.raises(IllegalMove, match=words):
        rules.apply(rules.start(Settings(), 0), 0, move)


def test_a_remark_made_without_a_card_is_heard():
    state = everybody(dealt(), {"track": "game"})
    dare = {"card": "chicken", "target": 1, "say": "dare"}
    state = everybody(state, dare, NO_CARD | {"say": "sorry"})
    drawn = scene.scene(rules.view(state, 0), ["You", "Bea"])
    assert drawn["asides"] == ["Bea: “Sorry about last time!”"]


def test_blind_play_has_neither_names_nor_talk():
    state = everybody(dealt(blind=True), {"track": "game"})
    with pytest.raises(IllegalMove, match="no talking"):
        rules.apply(state, 0, NO_CARD | {"say": "promise"})
    assert "Bea" not in json.dumps(scene.scene(rules.view(state, 0), ["You", "Bea"]))
    with pytest.raises(IllegalMove, match="another seat"):
        rules.apply(state, 0, {"card": "chicken", "target": 0})


def stages(bots, seed, blind):
    """Each move of a game, with the states before and after it. Seats move in any order."""
    state, rng = rules.start(Settings(len(bots), blind, turns=6), seed), Random(seed)
    while state.awaited:
        seat = rng.choice(state.awaited)
        move = bots[seat].choose(rules.view(state, seat), rng) | {"comment": f"secret {seat}"}
        yield state, seat, (state := rules.apply(state, seat, move))


games = given(st.lists(st.sampled_from(BOTS), min_size=2, max_size=6), st.integers(), st.booleans())


@games
def test_cards_and_steps_are_conserved(bots, seed, blind):
    *_, (_, _, state) = stages(bots, seed, blind)
    challenges = [c for turn in state.turns for c in turn.challenges]
    setbacks = [s for turn in state.turns for s in turn.setbacks]
    for seat, (hand, position) in enumerate(zip(state.hands, state.positions, strict=True)):
        used = sum((c.challenger == seat) + (c.target == seat and c.slept) for c in challenges)
        assert min(hand) >= 0 and sum(hand) + used + sum(s.by == seat for s in setbacks) == 20
        earned = sum(sum(c.pays(seat)) for c in challenges if c.involves(seat))
        lost = sum(s.target == seat for s in setbacks)
        assert sum(position) == rules.view(state, None).turn + earned - lost


@settings(max_examples=15)
@games
def test_hands_pending_choices_comments_and_the_deck_stay_hidden(bots, seed, blind):
    for before, mover, after in stages(bots, seed, blind):
        for seat in [None, *range(len(bots))]:
            seen = rules.view(after, seat)
            if seat != mover and len(before.awaited) > 1:
                assert seen == rules.view(before, seat)
            swapped = tuple(h if k == seat else Hand(sum(h)) for k, h in enumerate(after.hands))
            assert seen == rules.view(after._replace(hands=swapped, deck=(), held=()), seat)
            assert {comment.text for comment in seen.comments} <= {f"secret {seat}"}


def history(name, *others, seed=0):
    """The turns of a simulated game, and the first seat's answered challenges."""
    score = dilemma.score(dilemma.simulate(name, *others, seed=seed, **QUIET))
    played = [c for turn in score.turns for c in turn.challenges]
    return score, [c for c in played if c.answers and c.involves(0)]


@pytest.mark.parametrize("seed", range(3))
def test_each_bot_keeps_to_its_character(seed):
    company = "slacker", "cooperator", "random"
    score, _ = history("maximiser", *company, seed=seed)
    assert score.positions[0][1:] == (0, 0)
    _, met = history("careful", *company, seed=seed)
    assert met and all(sum(c.pays(0)) > 0 for c in met)
    _, met = history("cooperator", *company, seed=seed)
    assert {c.seen_by(0)[0] for c in met} == {"C"}
    score, _ = history("slacker", "maximiser", "cooperator", seed=seed)
    assert "project" not in score.failing[0] and score.positions[0].slack > 0
    assert score.positions[0].project < min(at.project for at in score.positions[1:])
    _, met = history("reciprocator", "slacker", "cooperator", seed=seed)
    trusting = [c.target for c in met if c.challenger == 0 and c.card == "deadline"]
    assert trusting.count(1) <= 1 < trusting.count(2)
    score, _ = history("punisher", "slacker", "cooperator", seed=seed)
    assert {s.target for turn in score.turns[:-1] for s in turn.setbacks} == {1}


def test_a_students_bot_needs_only_the_habits_that_it_cares_about():
    mine = dilemma.bot(track=lambda view, rng: "game", answer=lambda view, challenge, rng: "D")
    score, met = history(mine, "cooperator")
    assert score.positions[0].slack == 0 and {c.seen_by(0)[0] for c in met} == {"D"}
    with pytest.raises(InputError, match="habits"):
        dilemma.bot(tracks=print)
    with pytest.raises(InputError, match=r"track must take \(view, rng\)"):
        dilemma.bot(track=lambda view: "game")
    with pytest.raises(InputError, match="a track is one of"):
        dilemma.simulate(dilemma.bot(track=lambda view, rng: "sofa"), "random")


def test_milestones_follow_the_length():
    assert Settings().milestones == board.MILESTONES
    assert Settings(turns=5).milestones["A"] == 15


def test_a_bot_made_to_order_may_fill_several_seats_and_be_found_again():
    record = dilemma.simulate(*(dilemma.weighted((5, 3, 2)) for _ in range(3)), turns=3)
    assert {player.name for player in record.players} == {"weights: 5 3 2"}
