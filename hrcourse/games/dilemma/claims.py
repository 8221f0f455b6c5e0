"""What Ackerman and Hardy (2002) say about their game, each statement beside what we derive."""

from collections import Counter
from collections.abc import Iterator
from functools import cache, partial

import sympy as sp

from hrcourse.common.claims import Claim, claims_of
from hrcourse.games.dilemma.analysis import kinds, valued
from hrcourse.games.dilemma.report import files, green
from hrcourse.games.dilemma.rules import board
from hrcourse.games.dilemma.rules.cards import CHALLENGES, COOPERATE, DEFECT, TITLES, Tracks
from hrcourse.theory import Game, risk
from hrcourse.theory.symmetric import classify

C, D = COOPERATE, DEFECT
READ = "The sheets are model-labelled."
ROWS = "012", "345", "678", "036", "147", "258", "048", "246"
claim = claims_of("dilemma", "Ackerman and Hardy (2002)")


@cache
def _noughts(mine: frozenset[str], theirs: frozenset[str]) -> int:
    """The result of noughts and crosses with best play, for the player about to move."""
    if any(theirs.issuperset(row) for row in ROWS):
        return -1
    free = set("012345678") - mine - theirs
    return max((-_noughts(theirs, mine | {square}) for square in free), default=0)


def _background() -> Iterator[Claim]:
    where = "Literature review"
    openings = [-_noughts(frozenset(), frozenset(square)) for square in "012345678"]
    yield claim("noughts-tie", where, "Noughts and crosses is a tie", True, max(openings) == 0)
    statement = "Openings of noughts and crosses that need not lose"
    yield claim("noughts-openings", where, statement, 1, sum(x >= 0 for x in openings))
    figure = Game.symmetric([[2, 0], [3, 1]], [C, D])
    yield claim(
        "preferred",
        where,
        "An equilibrium may be the best outcome for none of the players",
        True,
        not set(figure.pure_equilibria()) & set(figure.pareto_efficient()),
        "So it is in Figure 1. The report also likens an equilibrium to a saddle point, a term "
        "that this course keeps for zero-sum games.",
    )
    yield claim(
        "merchant",
        where,
        "Judged by the outcome, only one of the merchant and the warship can be rational",
        True,
        not Game.zero_sum([[1, -1], [-1, 1]]).pure_equilibria(),
        "In every outcome one would rather have gone the other way. Judged beforehand, each does "
        "best to toss a coin.",
    )


def _cards() -> Iterator[Claim]:
    games = {card: valued(card) for card in CHALLENGES}
    meeting, deadline, chicken, apathy = games.values()
    where = "Observations"
    yield claim(
        "kinds",
        where,
        "The kinds of Deadline Extension, Chicken and Apathy",
        ("stag hunt", "chicken", "deadlock"),
        tuple(classify(game).name for game in (deadline, chicken, apathy)),
    )
    yield claim(
        "meeting-strict",
        where,
        "A Project Meeting corresponds to the prisoner's dilemma, where defecting is always better",
        True,
        any(kind.name == "prisoner's dilemma" for kind in kinds("meeting").values()),
        "It does for a player who values a Project step below a free step, but above half of one. "
        "If all steps count alike, the two answers tie against a cooperator.",
    )
    statement = "In a Project Meeting, both cooperating beats both defecting"
    yield claim("meeting-joint", where, statement, True, bool(meeting[C, C][0] > meeting[D, D][0]))
    yield claim(
        "deadline-rational",
        where,
        "In Deadline Extension, the rational choice is for both to cooperate",
        (C, C),
        risk.payoff_dominant(deadline),
        "It is the equilibrium that is best for both. Mutual defection is a strict equilibrium "
        "too, and lesson 11 asks which to expect.",
    )
    best = max(chicken.cells, key=lambda cell: chicken[cell][0])
    statement = "The best outcome of Chicken for me, with my answer first"
    yield claim("chicken-best", where, statement, (C, D), best)
    solutions = set(chicken.pure_equilibria())
    note = "There is a mixed equilibrium too."
    statement = "The solutions of Chicken"
    yield claim("chicken-solutions", where, statement, {(C, D), (D, C)}, solutions, note)
    barren = {TITLES[c] for c, g in games.items() if any(g[cell] == (0, 0) for cell in g.cells)}
    yield claim("both-nothing", where, "Cards on which both can get nothing", {"Chicken"}, barren)
    statement = "In Apathy, defecting always pays more, and is better for both"
    is_deadlock = apathy.dominates("row", D, C) and bool(apathy[D, D][0] > apathy[C, C][0])
    yield claim("apathy", where, statement, True, is_deadlock)
    worst = sp.Min(*(payoff for game in games.values() for payoff in game.A))
    yield claim("no-loss", where, "No challenge sets a player back", True, bool(worst >= 0))
    lengths = Counter(row["game"] for row in files.rows("turns") if row["player"] == "Green")
    yield claim(
        "length",
        "Game rules",
        "Events change the length, so that it is not known in advance",
        True,
        len(set(lengths.values())) > 1,
        f"The recorded games lasted from {min(lengths.values())} to {max(lengths.values())} turns. "
        "Once the last turn's event is drawn, all know that it is the last.",
    )


def _results() -> Iterator[Claim]:
    rows, columns = files.rows("results"), [*files.COLUMNS, "total"]
    gaps = []
    for game in dict.fromkeys(row["game"] for row in rows):
        *players, totals = (row for row in rows if row["game"] == game)
        positions = tuple(Tracks(*(row[c] for c in files.COLUMNS)) for row in players)
        gaps += [board.behind(positions, seat, "project") for seat in range(len(players))]
        by_track = [*map(sum, zip(*positions, strict=True)), sum(map(sum, positions))]
        yield claim(
            f"totals-{game.lower().replace(' ', '-')}",
            f"Appendix, {game}",
            "The totals of each player, of each track, and of all",
            (*(row["total"] for row in players), *(totals[c] for c in columns)),
            (*map(sum, positions), *by_track),
        )
    statement = "Nobody failed the project by falling 25 behind"
    note = f"The widest gap was {max(gaps)}. Game 1's results are not printed."
    yield claim("gap", "Observations", statement, True, max(gaps) < board.Settings().gap, note)
    statement = "Nobody fell short of the project's first milestone"
    yield claim("milestone", "Observations", statement, True, None, "The board's picture is lost.")


def _beside_sheets(game: str) -> Claim:
    """Where a table and a sheet differ, either may be wrong, unless the sheet can be replayed."""
    pairs = {f"{p.player}'s {p.what}": p for p in files.compared() if p.game == game}
    name, statement = game.lower().replace(" ", "-"), "The tables, beside the players' own sheets"
    made = partial(claim, f"sheets-{name}", f"Appendix, {game}", statement)
    tables = {what: pair.table for what, pair in pairs.items()}
    sheets = {what: pair.sheet for what, pair in pairs.items()}
    if tables == sheets:
        return made(tables, sheets, READ)
    if game != green.GAME:
        differing = {what: tables[what] for what in pairs if tables[what] != sheets[what]}
        read = ", ".join(str(sheets[what]) for what in differing)
        note = f"In those places we read the sheets as: {read}. Either could be right. {READ}"
        return made(differing, None, note)
    played = sum(p.player == "Green" and p.table == "apathy" for p in pairs.values())
    note = (
        f"Green's log, which replays exactly, has a hand with {green.HANDS[green.GREEN].apathy} "
        f"Apathy cards. The table has Green play {played}. {READ}"
    )
    return made(tables, sheets, note)


def _sheets() -> Iterator[Claim]:
    where = "Appendix, Blind 1"
    logged, replayed = (dict(enumerate(each, 1)) for each in (green.printed(), green.replayed()))
    yield claim("green", where, "Green's position after each turn", logged, replayed)
    last = green.states()[-1]
    length = None if last.awaited else len(last.turns)
    yield claim("green-length", where, "Turns played, after two events", len(logged), length)
    for game in dict.fromkeys(pair.game for pair in files.compared()):
        yield _beside_sheets(game)
    where, turns = "Observations", files.rows("turns")
    everybody = {(row["game"], row["player"]) for row in turns}
    daring = {(row["game"], row["player"]) for row in turns if row["card"] == "chicken"}
    yield claim("all-chicken", where, "Every player played Chicken", True, daring == everybody)
    votes = Counter(row["meeting"] for row in files.rows("advice"))
    yield claim(
        "meeting-split",
        where,
        "Players were equally split on the best answer to a Project Meeting",
        True,
        None,
        f"The report gives no count. On the questionnaires we find {votes[C]} for cooperating, "
        f"{votes[D]} for defecting and {votes['other']} with no single answer, so it depends on "
        f"how those are counted. {READ}",
    )
    statement = "Each player was consistent with their own goals"
    note = "Goals were not measured, and only one game's opening points are given."
    yield claim("consistent", "Closing observations", statement, True, None, note)


def statements() -> Iterator[Claim]:
    for part in (_background, _cards, _results, _sheets):
        yield from part()


BY_LESSON = {"10": statements}
