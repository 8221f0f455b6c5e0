import numpy as np
import pytest
from scipy import stats

from hrcourse import InputError
from hrcourse.games import military_chess
from hrcourse.games.military_chess import experiment
from hrcourse.games.military_chess.experiment import games, plan, stored
from hrcourse.games.military_chess.experiment.__main__ import main

PLAYED = stored.read(stored.RESULTS)
LINES = stored.RESULTS.read_text(encoding="utf-8").splitlines()


@pytest.fixture(scope="module")
def results():
    return experiment.results()


@pytest.mark.parametrize("arm", list(plan.arms(PLAYED)), ids=lambda arm: arm.name)
def test_the_stored_games_are_those_that_todays_agent_plays(arm):
    """If this fails after a change to the rules or the agent, run the whole experiment again."""
    pairs = PLAYED[arm.name]
    assert len(pairs) == len(arm.seeds)
    with_a_veto = (k for k, pair in enumerate(pairs) if any(game.vetoes for game in pair))
    k = next(with_a_veto, -1)
    assert [*games.pairs(arm.bot, arm.opponent, arm.seeds[k:][:1])] == [pairs[k]]


def test_a_pair_is_one_deal_played_from_both_sides():
    result = experiment.paired("greedy", "random", pairs=2, seed=7)
    for seed, pair in zip(result.seeds, result.pairs, strict=True):
        for seat, bots in enumerate([("greedy", "random"), ("random", "greedy")]):
            score, game = military_chess.score(military_chess.simulate(*bots, seed)), pair[seat]
            assert (2 * score.scores[seat], score.moves) == (
                game.points,
                game.moves + game.their_moves,
            )
    assert experiment.paired("hunch", "hunch", pairs=3).pair_scores == [0.5] * 3


def test_the_design(results):
    tuning = experiment.tuning()
    assert not set(plan.SEEDS) & set(plan.TUNING_SEEDS)
    assert {len(result.pairs) for result in results.values()} == {400}
    assert results["tuned"].bot == max(tuning.values(), key=lambda result: result.score.mean).bot
    assert results["identical"].score.low < 0.5 < results["identical"].score.high
    assert results["by lot, as untuned"].veto_rate == pytest.approx(
        results["untuned"].veto_rate, abs=0.03
    )


def test_the_interval_agrees_with_scipys(results):
    scores = results["untuned"].pair_scores
    theirs = stats.bootstrap(
        [scores], np.mean, n_resamples=2000, method="percentile", random_state=0
    )
    ours = results["untuned"].score
    assert (ours.low, ours.high) == pytest.approx(theirs.confidence_interval, abs=0.004)


def test_what_lesson_12_says_of_the_results(results):
    untuned, stray = results["untuned"], results["by lot, as tuned"]
    assert round(100 * untuned.score.mean) == 40 and untuned.score.high < 0.45
    assert [round(rate, 1) for rate in untuned.large_losses] == [4.1, 3.3]
    assert results["tuned"].bot == "veto, D = 500"
    assert results["tuned"].score.low < 0.5 < results["tuned"].score.high
    assert untuned.minus(results["by lot, as untuned"]).high < 0
    assert stray.score.low > 0.5 and sum(score != 0.5 for score in stray.pair_scores) == 10
    for bot in "untuned", "average":
        won, _, lost = results[f"{bot} against random"].record
        assert round(20 * won / (won + lost)) == 19


def test_the_command_goes_on_from_a_file_and_compares_it(tmp_path, capsys):
    path = tmp_path / "mine.csv"
    path.write_text("\n".join(LINES[:-1]))
    with pytest.raises(InputError, match="399 of the 400 pairs"):
        experiment.results(path)
    assert main([str(path)]) == 0
    assert path.read_text().splitlines() == LINES
    assert "are the same as those that the course stores" in capsys.readouterr().out


def test_a_file_that_a_spreadsheet_has_sorted_and_saved(tmp_path):
    lines = ["My results", LINES[0], *reversed(LINES[1:4]), ",,,"]
    path = tmp_path / "mine.csv"
    path.write_bytes("\r\n".join(lines).replace(",", ";").encode("utf-16"))
    assert stored.read(path) == {"tuning 10": PLAYED["tuning 10"][:3]}


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        (["name,mark", "Ann,7"], "no line names its 17 columns"),
        ([LINES[0], LINES[1][:20]], "line 2 has"),
        ([LINES[0], "2" + LINES[1][1:]], "of version '2'"),
        ([LINES[0], LINES[1].replace("20000,0", "20000,3")], "red_points cannot be '3'"),
        ([LINES[0], LINES[2]], "skips or repeats a seed"),
    ],
)
def test_the_command_leaves_any_other_file_alone(lines, message, tmp_path, capsys):
    path = tmp_path / "other.csv"
    path.write_text("\n".join(lines))
    assert main([str(path)]) == 2
    assert message in capsys.readouterr().err and path.read_text() == "\n".join(lines)


def test_bad_input_is_named(results):
    with pytest.raises(InputError, match="pairs must be a whole number from 2"):
        experiment.paired("veto", "average", pairs=1)
    with pytest.raises(InputError, match="made an illegal move"):
        experiment.paired(lambda view: "R11-B41", "random")
    with pytest.raises(InputError, match="same deals"):
        results["tuned"].minus(experiment.paired("random", "random", pairs=2))
