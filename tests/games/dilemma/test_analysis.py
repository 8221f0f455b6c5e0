from math import exp
from statistics import mean

import pytest
import sympy as sp

from hrcourse import InputError, games
from hrcourse.games import dilemma
from hrcourse.games.dilemma import analysis, claims, explorer, rationality, report
from hrcourse.games.dilemma.rules.cards import Tracks

HALF = sp.Rational(1, 2)


@pytest.mark.parametrize(
    ("card", "chances"),
    {
        "Project Meeting": {(0, 0), (1, 1)},
        "Deadline Extension": {(0, 0), (1, 1), (HALF, HALF)},
        "Chicken": {(0, 1), (1, 0), (HALF, HALF)},
        "Apathy": {(0, 0)},
    }.items(),
)
def test_the_equilibria_in_steps(card, chances):
    assert {(e.row[0], e.col[0]) for e in analysis.valued(card).equilibria()} == chances


def test_where_each_card_changes_its_kind():
    def named(card):
        return {kind.name: rates for rates, kind in analysis.kinds(card).items()}

    assert named("meeting")["deadlock"] == sp.Interval.Ropen(0, HALF)
    assert named("meeting")["prisoner's dilemma"] == sp.Interval.open(HALF, 1)
    assert named("deadline") == {"stag hunt": sp.Interval(0, 1)}
    assert named("chicken")["chicken"] == sp.Interval.Lopen(0, 1)
    assert named("apathy") == {"deadlock": sp.Interval(0, 1)}


def test_the_explorer_solves_the_cards_for_given_weights():
    meeting, _, chicken, _ = explorer.answer({"weights": [4, 6, 1]})["cards"]
    assert (meeting["kind"], chicken["mixed"]) == ("prisoner's dilemma", "2/7")
    with pytest.raises(InputError, match="not all 0"):
        explorer.answer({"weights": [0, 0, 0]})


@pytest.mark.parametrize("weights", [(6, 3, 1), (2, 2, 6), (3, 5, 2)])
def test_the_estimate_recovers_a_bots_weights(weights):
    players = dilemma.weighted(weights), "reciprocator", "slacker", "random"
    fit = dilemma.estimate([dilemma.simulate(*players, seed=seed) for seed in range(20)])
    assert fit.weights == pytest.approx([weight / 10 for weight in weights], abs=0.1)
    assert fit.explained > 0.1 and repr(fit).count("Simulated") == 1


def test_aimless_play_is_seldom_taken_for_a_preference():
    records = (dilemma.simulate("random", "cooperator", seed=seed) for seed in range(8))
    assert mean(dilemma.estimate(record).explained for record in records) < 0.05


def test_a_player_who_says_one_thing_and_does_another_is_found_out():
    hand = {"deadline": 16, "chicken": 2, "apathy": 2}
    idler = dilemma.bot(hand=hand, track=lambda view, rng: "slack")
    fit = dilemma.estimate(dilemma.simulate(idler, "cooperator", seed=0), "red")
    assert fit.said == (0.8, 0.1, 0.1) and not fit.said_fits
    assert max(fit.weights) == fit.weights[2]


def test_the_model_by_hand():
    assert rationality.edge("meeting", "C", 0.25) == (0.5, -1.25)
    assert rationality.track_chances((0.5, 0.5, 0), 2)[2] == pytest.approx(1 / (1 + 2 * exp(1)))
    assert not rationality.fit(rationality.Evidence((5, 5, 5), ()), Tracks(4, 3, 3)).is_telling


def test_the_reports_totals():
    turns = report.turns()
    assert len(turns) == 256
    assert turns.groupby("game", sort=False).turn.max().tolist() == [19, 14, 13, 11, 13]
    assert turns.track.value_counts().to_dict() == {"project": 154, "game": 61, "slack": 41}
    cards = {"apathy": 67, "chicken": 67, "deadline": 53, "meeting": 48, "none": 21}
    assert turns.card.value_counts().to_dict() == cards
    assert report.results().groupby("game", sort=False).total.sum().tolist() == [211, 173, 135, 125]
    assert set(turns.player) <= {"Red", "Blue", "Green", "Yellow"}


def test_greens_log_replays():
    logged = "7/0/0 8/0/0 10/1/0 13/2/0 17/6/0 20/7/0 24/9/0 28/10/0 29/10/0 32/12/0 35/12/-1"
    assert ["/".join(map(str, at)) for at in report.green_replayed()] == logged.split()
    assert report.green_estimate().said == (0.7, 0.1, 0.2)


def test_tables_and_sheets_disagree():
    found = {tuple(row) for row in report.disagreements().to_numpy()}
    assert ("Blind 1", "Green", "card in turn 1", "apathy", "deadline") in found
    assert {row[2] for row in found if row[:2] == ("Game 3", "Red")} >= {
        "final game",
        "final slack",
    }


def test_the_ledger_finds_the_reports_slips():
    verdicts = {claim.id.removeprefix("dilemma."): claim.verdict for claim in claims.statements()}

    def those(verdict):
        return {name for name in verdicts if verdicts[name] == verdict}

    assert those("corrected") == {"chicken-best", "noughts-openings", "sheets-blind-1"}
    assert those("not reproducible") == {
        "milestone",
        "consistent",
        "meeting-split",
        "sheets-game-3",
    }
    assert {"merchant", "preferred", "meeting-strict", "deadline-rational"} < those("confirmed")
    assert {"length", "kinds", "green", "totals-game-2"} < those("confirmed")


def test_the_forms_follow_the_settings():
    page = games.forms("dilemma", {"players": 3, "shorter": 1, "gap": 12})
    assert page.count("two turns fewer") == 1 and "12 or more steps behind" in page
    assert page.count("<b>Cooperate</b>") == 3 and page.count("<b>Chicken</b>") == 25
