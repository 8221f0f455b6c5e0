from hrcourse.games.military_chess import claims, experiment


def test_the_verdicts_and_the_figures_in_their_notes():
    found = {claim.id.removeprefix("military-chess."): claim for claim in claims.statements()}
    missing = ["search", "candidates", "tables", "labels", "log-5", "performance"]
    assert {name: claim.verdict for name, claim in found.items()} == {
        **dict.fromkeys(["ranks", "partner", "smoothing", "poison"], "confirmed"),
        **dict.fromkeys(missing, "not reproducible"),
    }
    assert "only 4% of the time" in found["poison"].note
    assert str(experiment.results()["untuned"].score) in found["performance"].note
