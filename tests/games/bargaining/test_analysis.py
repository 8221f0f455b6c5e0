from itertools import combinations
from math import hypot, log
from random import Random

import pytest
from scipy import stats

from hrcourse import Game, InputError
from hrcourse.course import claims
from hrcourse.games import bargaining
from hrcourse.games.bargaining import analysis, divisions, experiments, plots, rules
from hrcourse.games.bargaining.experiments.valleys import deepest
from hrcourse.games.bargaining.rules.prizes import worth
from hrcourse.games.bargaining.rules.settings import Settings


@pytest.mark.parametrize("name", ["west", "honeycomb"])
def test_the_frontier_is_what_trying_every_division_gives(name):
    settings = Settings(name)
    board, (red, blue) = settings.board, (1 << home for home in settings.homes)
    free = [1 << s for s in range(len(board.codes)) if s not in settings.homes]
    shares = (red + sum(some) for k in range(len(free) + 1) for some in combinations(free, k))
    found = [
        (mine, rest)
        for mine in shares
        if board.borders.flood(red, mine) == mine
        and board.borders.flood(blue, rest := board.whole ^ mine) == rest
    ]
    assert analysis.count(name) == len(found)
    for seed in range(4):
        deal = rules.start(settings, seed).prizes
        points = {tuple(map(worth, division, deal)) for division in found}
        best = [
            p
            for p in points
            if not any(q != p and min(q[0] - p[0], q[1] - p[1]) >= 0 for q in points)
        ]
        assert divisions.frontier(board, settings.homes, deal) == sorted(best)
        bound = divisions.bound(board, settings.homes, deal, 0)
        assert all(any(x >= a and y >= b for x, y in bound) for a, b in best)


def test_nash_s_solution_shares_plain_states_equally():
    score = bargaining.score(["offer", "accept"])
    assert analysis.nash(score) == [(415, 415)] and score.efficiency == 0
    with pytest.raises(InputError, match="two players"):
        analysis.nash(bargaining.score([], players=3))


def test_seeing_openly_hurts_and_seeing_secretly_does_not():
    assert [analysis.spying(how) for how in ("blind", "openly", "secretly")] == [
        (50, 0),
        (0, 40),
        (50, 0),
    ]
    with pytest.raises(InputError, match="just one equilibrium"):
        analysis.spying("blind", Game.symmetric([[0, 8], [4, 6]]))


def test_the_ledger():
    verdicts = {claim.id.removeprefix("bargaining."): claim.verdict for claim in claims("13")}
    assert "corrected" not in verdicts.values() and verdicts["definitions"] == "confirmed"
    assert verdicts["concealment"] == verdicts["corner"] == verdicts["fights"] == "confirmed"
    assert verdicts["bimodal"] == verdicts["minimum"] == "not reproducible"


@pytest.fixture(scope="module")
def swept():
    return experiments.sweep("damage", [5, 100], games=24, seed=3, map="west")


def test_a_sweep_is_seeded_and_pairs_its_games(swept):
    bots = {"reader", "retaliator", "cautious", "aggressive"}
    shorter = experiments.compare(
        {"heavy": {"damage": 100}}, games=5, seed=3, bots=bots, map="west"
    )
    assert shorter.records("heavy") == swept.records(100)[:5]
    for light, heavy in zip(swept.records(5), swept.records(100), strict=True):
        assert (light.seed, light.players) == (heavy.seed, heavy.players) and light.simulated
    assert len({record.seed for record in swept.records(5)}) == 24
    assert [experiments.measured(r)["total"] for r in swept.records(5)] == swept.values("total", 5)


def test_a_margin_is_student_s_with_room_for_a_game_that_was_not_seen(swept):
    light, heavy = (swept.values("destroyed", damage) for damage in (5, 100))
    # At worst, all 40 chips go on strikes.
    for ours, student, (low, high) in [
        (swept.mean("destroyed", 5), stats.ttest_1samp(light, 0), (0, 40 * 10)),
        (swept.change("destroyed", 5, 100), stats.ttest_rel(heavy, light), (-40 * 10, 40 * 105)),
    ]:
        seen = student.confidence_interval().high - ours.mean
        unseen = log(40) / 24 * max(high - ours.mean, ours.mean - low)
        assert ours.margin == pytest.approx(hypot(seen, unseen))


def test_forty_games_do_not_call_the_slow_tempo_clearly_safer():
    results = experiments.sweep("tempo", [2, 5], games=40, map="usa")
    # What 800 games give.
    for measure, truth in [("destroyed", -31.4), ("ruin", -5.6)]:
        found = results.change(measure, 2, 5)
        assert found.low < truth < 0 < found.high


@pytest.mark.parametrize("games", [5, 20, 80])
@pytest.mark.parametrize("chance", [0.01, 0.05, 0.15, 0.5])
def test_an_interval_covers_the_chance_of_a_rare_disaster(games, chance):
    def covers(disasters):
        found = experiments.Estimate.of([100] * disasters + [0] * (games - disasters), (0, 100))
        return found.low <= 100 * chance <= found.high

    assert sum(stats.binom.pmf(k, games, chance) for k in range(games + 1) if covers(k)) > 0.94


def test_a_valley_is_found_between_two_peaks_and_not_under_one():
    rng = Random(0)
    singles = [
        lambda: rng.gauss(500, 90),
        lambda: 700 - rng.expovariate(0.005),
        lambda: rng.uniform(0, 900),
    ]
    alarms = [deepest([draw() for _ in range(200)]).is_clear for draw in singles * 30]
    assert sum(alarms) <= 2
    valley = deepest([rng.gauss(-400 if rng.random() < 0.2 else 500, 70) for _ in range(200)])
    assert valley.is_clear and -400 < valley.start < valley.end <= 500


def test_every_display_says_that_it_is_simulated(swept):
    shown = [swept, plots.means(swept), plots.spread(swept), plots.outcome(swept.records(5)[0])]
    assert all("Simulated" in repr(each) for each in shown) and "Simulated" in swept._repr_html_()
    frame = swept.frame()
    assert len(frame) == 48 and frame.simulated.all()


def test_a_treatment_s_name_stays_text():
    results = experiments.compare({"<b>$_$": {"players": 3}}, games=2, map="honeycomb")
    assert "<b>" not in results._repr_html_() + plots.means(results, "red")._repr_html_()


@pytest.mark.parametrize(
    ("arguments", "more", "why"),
    [
        (("speed", [1]), {}, "no setting 'speed'"),
        (("tempo", [2, 11]), {}, "from 0 to 10"),
        (("tempo", 3), {}, "list of values"),
        (("tempo", []), {}, "from 1 to 12 treatments"),
        (("damage", range(1, 10**9)), {}, "from 1 to 12 treatments"),
        (("tempo", [2]), {"tempo": 3}, "cannot also be fixed"),
        (("tempo", [2]), {"games": 10**6}, "from 2 to 5,000"),
        (("tempo", [2]), {"seed": "x"}, "seed"),
        (("tempo", [2]), {"bots": ["nobody"]}, "no bot called"),
        (("map", ["tutorial"]), {}, "follows a script"),
    ],
)
def test_a_bad_experiment_is_refused(arguments, more, why):
    with pytest.raises(InputError, match=why):
        experiments.sweep(*arguments, **more)


def test_an_unknown_measure_or_treatment_is_named(swept):
    with pytest.raises(InputError, match="no measure 'joy'"):
        swept.mean("joy", 5)
    with pytest.raises(InputError, match="there are 5, 100"):
        swept.mean("red", 25)
