"""The agent, its advice and the page know nothing that their seat has not seen."""

import json
import time
from contextlib import closing
from dataclasses import replace
from random import Random

import pytest

from hrcourse import InputError
from hrcourse.games import military_chess
from hrcourse.games.military_chess import rules
from hrcourse.games.military_chess.bots import ROSTER, worlds
from hrcourse.games.military_chess.bots.agent import lead
from hrcourse.games.military_chess.definition import GAME
from hrcourse.games.military_chess.rules.board import board
from hrcourse.games.military_chess.rules.pieces import MARSHAL, NAMES
from hrcourse.games.military_chess.rules.state import Settings
from hrcourse.play import screens
from hrcourse.play.host import Host, person
from hrcourse.play.match import Match
from hrcourse.play.tournament import entrants, run, user_code, worker
from hrcourse.play.tournament.referee import Terms
from hrcourse.play.tournament.schedule import Batch
from tests.games.military_chess.helpers import after, armies_of, begun, brawl, position


def twins(name, made):
    """The armies of two games, and moves that show the next player just the same in both."""
    moves, states = brawl(name, 0)
    true = states[made]
    (world,) = worlds.sample(rules.view(true, true.public.turn), 1, Random(1))
    shuffled = armies_of(board(name), world)
    assert shuffled != true.armies
    return true.armies, shuffled, moves[:made]


@pytest.mark.parametrize(("name", "made"), [("mini", 0), ("mini", 9), ("two", 40), ("four", 90)])
def test_shuffling_the_hidden_ranks_changes_nothing_that_a_seat_sees_or_does(name, made):
    *armies, moves = twins(name, made)
    true, shuffled = (after(begun(name, each), *moves) for each in armies)
    seat = true.public.turn
    assert rules.view(shuffled, seat) == rules.view(true, seat)
    assert rules.options(shuffled, seat) == rules.options(true, seat)
    for bot in ROSTER.bots if name == "mini" else [ROSTER.find("thinker: 3 2 30")]:
        assert len({bot.choose(rules.view(s, seat), Random(2)) for s in (true, shuffled)}) == 1


@pytest.mark.parametrize(("name", "made"), [("mini", 0), ("mini", 8), ("two", 40), ("four", 24)])
def test_the_page_and_its_thinking_are_the_same_whatever_the_hidden_ranks_and_the_seed(name, made):
    *armies, moves = twins(name, made)
    sent = []
    for seed, each in enumerate(armies):
        match = Match.new(GAME, [person()] * len(each), {"board": name}, seed)
        for seat, army in enumerate(each):
            match.play(seat, {"setup": [NAMES[rank] for rank in army]})
        for move in moves:
            match.play(match.to_act[0], move)
        host = Host(GAME, {})
        host.take_up(match, "key")
        host.handle({"type": "take"})
        screen = host.handle({"type": "advise"})
        assert screen["advice"]["candidates"] and screen["advice"]["beliefs"]
        del screen["scene"]["tag"]  # names the game, for the player's notes
        sent.append(json.dumps(screen))
    assert sent[0] == sent[1]


def table_against(bot):
    host = Host(GAME, {}, seed=4)
    host.handle({"type": "start", "players": [{"name": "Ann"}, {"bot": bot}]})
    return host


def send(host, move):
    message = {"type": "move", "key": host.key, "seat": 0, "turn": host.match.turn(0), "move": move}
    screen = host.handle(message)
    assert "notice" not in screen
    return screen


def test_an_opponents_ranks_and_thoughts_are_shown_only_after_the_game():
    def ranks_shown(screen):
        return sum(rank is not None for _, _, rank, _ in screen["scene"]["pieces"])

    host = table_against("veto")
    host.handle({"type": "think"})
    send(host, "ready")
    assert send(host, "R12-R22")["thinking"]
    assert "only for the player who is about to move" in host.handle({"type": "advise"})["notice"]
    assert "give away a secret" in host.handle({"type": "download"})["notice"]
    host.handle({"type": "think"})
    reply = host.match.moves[-1].move
    assert host.handle({"type": "advise"})["advice"]["seat"] == 0
    assert ranks_shown(host.handle({"type": "replay", "step": 2})) == 0
    assert "finished game" in host.handle({"type": "advise"})["notice"]

    host.handle({"type": "back"})
    send(host, "resign")
    assert ranks_shown(host.handle({"type": "replay", "step": 2})) == 22
    advice = host.handle({"type": "advise"})["advice"]
    assert advice["intro"].startswith("This is what veto thought, as Blue")
    assert [row["move"] for row in advice["candidates"] if row["fate"] == "chosen"] == [reply]


def test_a_replay_shows_the_very_thought_behind_each_of_a_bots_moves():
    match = Match.open(GAME, military_chess.simulate("veto", "hunch", seed=3))
    fates = set()
    for count, state in list(match.stages())[:-1]:
        if rows := screens.past_advice(match, count, state).get("candidates"):
            (chosen,) = (row["move"] for row in rows if row["fate"] == "chosen")
            assert chosen == match.moves[count].move
            fates |= {row["fate"] for row in rows}
    assert "vetoed" in fates


def test_a_bot_takes_a_draw_only_when_behind_or_asked_by_its_partner():
    def answer(state, seat):
        return ROSTER.find("veto").choose(rules.view(after(state, "offer draw"), seat), Random(0))

    states = [state for seed in range(8) for state in brawl("mini", seed)[1][:-1]]
    states.sort(key=lambda state: lead(state.public, state.ranks, state.public.turn))
    losing, winning = states[0], states[-1]  # as it is for the seat that offers
    assert answer(losing, 1 - losing.public.turn) == "decline draw"
    assert answer(winning, 1 - winning.public.turn) == "accept draw"
    assert answer(brawl("four", 0)[1][0], 2) == "accept draw"


def test_a_game_with_one_thinker_in_three_seats_can_be_resumed():
    record = Match.new(GAME, [person(), *["thinker: 3 1"] * 3], {"board": "four"}).record
    resumed = Match(GAME, record)
    assert [resumed.bot(seat).name for seat in (1, 2, 3)] == ["thinker: 3 1"] * 3


def test_a_tournament_does_not_time_a_thinker_as_if_it_were_a_students_bot():
    field = entrants.gather(
        GAME, Settings(), [military_chess.thinker(40, 4)], ["thinker: 3 1"], None
    )
    assert [entrant.source for entrant in field] == [None, None]


def test_a_tournament_reports_after_every_game():
    reports = []
    run(GAME, [], ["random"], 3, 0, {"quiet": 1}, jobs=1, progress=lambda *at: reports.append(at))
    assert reports == [(1, 3), (2, 3), (3, 3)]


def test_the_games_own_bots_are_not_timed_against_a_students():
    hunch = GAME.bots.find("hunch")
    slow = replace(hunch, choose=lambda view, rng: time.sleep(0.7) or hunch.choose(view, rng))
    game = replace(GAME, bots=replace(GAME.bots, bots=[slow]))
    terms = Terms(game, Settings(quiet=2), games=1, seed=0, seconds=0.5)
    mine = user_code.Pickled.of(lambda view: view.moves[0], "mine")
    with closing(worker.Worker(terms, {"mine": mine}, None)) as playing:
        (played,) = playing.play(Batch(("mine", "hunch"), range(1)))
    assert played.outcome and played.fault is None


def test_a_class_is_charted_by_its_marshals_and_attackers():
    view = rules.view(rules.start(Settings(), 0), 0)
    (node,) = (node for node, rank in view.mine.items() if rank == "marshal")
    assert [label for _, label in GAME.tally(view, "ready")] == [node[1]]
    pieces = {"R11": (0, "bomb"), "R12": (0, "general"), "B11": (1, "mine"), "B12": (1, "colonel")}
    view = rules.view(position("mini", **pieces), 0)
    moves = ["R11-B11", "R12-B12", "R12-R22"]
    assert [label for move in moves for _, label in GAME.tally(view, move)] == ["B", "8"]


def test_the_position_that_lesson_12_describes():
    view = military_chess.views(military_chess.simulate("average", "veto", seed=5))[3]
    combats = [e for e in view.public.history if view.own.get(e.piece) == MARSHAL]
    assert [event.result for event in combats] == ["wins", "wins", "both fall"]
    assert len(view.public.flags) == 2 and view.mine["R21"] == "lieutenant"
    beliefs = military_chess.beliefs(view)
    assert beliefs["R12"] == {"engineer": 1} and 4 * beliefs["B23"]["bomb"] == 1
    thought = military_chess.think(view, military_chess.thinker(worlds=10, danger=30))
    assert thought.vetoed == ["R21-B23"] and thought.comparisons[0].dangerous == (3, 6)
    assert sum(value > 0 for value in thought.values[thought.moves.index("R21-B23")]) == 5


@pytest.mark.parametrize(
    ("attempt", "message"),
    [
        (lambda: military_chess.thinker(worlds=0), "worlds must be a whole number from 1 to 100"),
        (lambda: military_chess.thinker(plies=2.5), "plies must be"),
        (lambda: military_chess.thinker(danger=True), "danger must be"),
        (lambda: ROSTER.find("thinker: many"), "worlds, plies and perhaps D"),
        (lambda: military_chess.simulate("thinker: 5 4", "veto", board="two"), "too long"),
        (lambda: military_chess.beliefs("R11"), "one of views"),
        (lambda: military_chess.think(rules.view(brawl("mini", 0)[1][0], 1)), "no piece to move"),
        (lambda: military_chess.think(rules.view(brawl("mini", 0)[1][0], 0), "random"), "sample"),
        (lambda: military_chess.possible(rules.view(brawl("four", 0)[1][0], 0)), "for two"),
        (lambda: military_chess.views(military_chess.simulate("random", "random", 0), 2), "0 to 1"),
    ],
)
def test_bad_input_is_named(attempt, message):
    with pytest.raises(InputError, match=message):
        attempt()
