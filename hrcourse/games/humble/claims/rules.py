"""Claims on §1 and the appendix: the tables that the rules give, and the recorded game."""

from collections.abc import Iterator

from hrcourse.common.claims import Claim
from hrcourse.games.humble import analysis, records, score
from hrcourse.games.humble.claims import printed
from hrcourse.games.humble.claims.common import cells, section
from hrcourse.games.humble.rules import Settings


def claims() -> Iterator[Claim]:
    yield section("§1, Table 1")(
        "table-1",
        "Winning points of a round",
        printed.TABLE_1,
        cells(analysis.points_game()),
        note="The first column is illegible in our copy. Table 3 repeats it.",
    )
    yield section("§1, Table 2")(
        "table-2", "Net gains of a round", printed.TABLE_2, cells(analysis.money_game())
    )
    table = Settings().table
    mirrored = all(
        (played.points, played.gain) == (mirror.points[::-1], mirror.gain[::-1])
        for row in table
        for played in row
        for mirror in [table[played.j][played.i]]
    )
    yield section("§2.1")("symmetric", "The game is the same from both seats", True, mirrored)
    yield from _appendix()


def _winner(i: int, j: int) -> str:
    return "D" if i == j else "A" if i > j else "B"


def _appendix() -> Iterator[Claim]:
    claim = section("Appendix")
    sheet = records.appendix_as_printed()
    rows = [row for label, row in sheet.items() if isinstance(label, int)]
    points, yen = (
        {label: (row[f"{column}_a"], row[f"{column}_b"]) for label, row in sheet.items()}
        for column in ("points", "rewards")
    )
    whole = score(records.appendix(bankruptcy=False))
    first_page = score([(row["i"], row["j"]) for row in rows[:20]])
    by_the_rules = score(records.appendix())
    columns = "points_a", "points_b", "rewards_a", "rewards_b"

    yield claim(
        "appendix-rounds",
        "Points and rewards entered for each round",
        {row["round"]: tuple(row[column] for column in columns) for row in rows},
        {n: played.points + played.rewards for n, played in enumerate(whole.history, 1)},
    )
    played = dict(enumerate(whole.history, 1))
    for column, statement, derived in [
        ("winner", "Winner of each round", {n: _winner(r.i, r.j) for n, r in played.items()}),
        ("by_one", "Wins by one token", {n: abs(r.i - r.j) == 1 for n, r in played.items()}),
    ]:
        legible = {row["round"]: row[column] for row in rows if row[column] != "?"}
        name, note = column.replace("_", "-"), "One entry is illegible in our copy."
        yield claim(f"appendix-{name}", statement, legible, derived, note=note)
    yield claim(
        "appendix-lucky",
        "Rounds ticked as lucky",
        tuple(row["round"] for row in rows if row["lucky"]),
        tuple(n for n, played in enumerate(whole.history, 1) if played.lucky),
    )
    yield claim(
        "appendix-points-20", "Points after 20 rounds", points["subtotal"], first_page.points
    )
    yield claim(
        "appendix-rewards-a-20",
        "A's rewards after 20 rounds",
        yen["subtotal"][0],
        first_page.rewards[0],
    )
    yield claim(
        "appendix-rewards-b-20",
        "B's rewards after 20 rounds",
        yen["subtotal"][1],
        first_page.rewards[1],
        note="Every entry in the column is right. The slip is in adding them up.",
    )
    yield claim("appendix-points", "Points after 50 rounds", points["total"], whole.points)
    yield claim(
        "appendix-capital",
        "Capital after 50 rounds",
        yen["capital"],
        whole.capital,
        note=f"The pair played on after round {by_the_rules.rounds}, when A's capital was "
        f"{by_the_rules.capital[0]} and the rules would have stopped them, with the points at "
        f"{by_the_rules.points}.",
    )
    yield claim("appendix-rewards-a", "A's rewards in all", yen["total"][0], whole.rewards[0])
    carried = "Carried over from the subtotal."
    yield claim(
        "appendix-rewards-b", "B's rewards in all", yen["total"][1], whole.rewards[1], note=carried
    )
    yield claim("appendix-payout-a", "A's payout", yen["payout"][0], whole.payout[0])
    yield claim("appendix-payout-b", "B's payout", yen["payout"][1], whole.payout[1], note=carried)
