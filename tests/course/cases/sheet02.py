import numpy as np

from hrcourse import Game
from hrcourse.course.sheets.sheet02 import HEDGE, LADDER


def rows_reaching(best):
    return lambda A, j: (i for i, row in enumerate(A) if row[j] == best([r[j] for r in A]))


def by_index(A, j):
    return [A.index(row) for row in A if row[j] == max(other[j] for other in A)]


CASES = {
    "replies": (
        [{5, 4}, range(4, 6)],
        (4, "one of them"),
        ([3], "money"),
        (["-4", "5"], "'-4' does not belong"),
        ([(4, 2), (5, 2)], "not one name"),
    ),
    "stall_equilibria": (
        [[["Bread", "soup"], ["fish", " tea"], ["bread", "cake"]], [(0, 0), (2, 1), (2, 2)]],
        ([("fish", "tea")], "weak equilibria count"),
        ([("tea", "fish")], "row's action and then"),
    ),
    "stall_strict": ([("fish", "tea")], ([(0, 0), (2, 1), (2, 2)], "no cost")),
    "stall_efficient": ([{(1, 2), (0, 0), (2, 1)}], ([(0, 0), (2, 1)], "largest total")),
    "best_rows": (
        [
            lambda A, j: np.where(np.array(A)[:, j] == np.max(A, axis=0)[j]),
            lambda A, j: Game.zero_sum(A).best_responses("row", j)[::-1],
            rows_reaching(max),
        ],
        (lambda A, j: [np.argmax(A, axis=0)[j]], "all that tie"),
        (lambda A, j: list(rows_reaching(max)(A, j))[:2], "should give"),
        (lambda A, j: rows_reaching(max)(A[:3], j), "should give"),
        (rows_reaching(min), "not the least"),
        (rows_reaching(lambda column: max(0, *column)), "below 0"),
        (rows_reaching(lambda column: max(column, key=abs)), "should give"),
        (by_index, "should give"),
    ),
    "survivor": (
        [("middle", "center"), (1, 1), LADDER.eliminate(), LADDER.eliminate().game],
        (("top", "centre"), "one step"),
    ),
    "dominator": (
        [
            np.array([0.2, 0.8]),
            HEDGE.dominated("Row", mixed=True),
            {"Rain": 0.7, "sun": 0.3},
            (1 / 4, 3 / 4, 0),
        ],
        ([0.5, 0.5], "'wet'"),
        ([1 / 3, 2 / 3], "must earn more"),
        ([0.2, 0.7], "add up to 0.9"),
    ),
    "removals": (
        [[("Row", "middle"), ("Column", "left"), ("Row", "bottom")]],
        (["middle"], "they leave"),
        (["left"], "not weakly dominated"),
    ),
    "restless": (
        [Game.zero_sum([[2, -1], [-2, 1]]), ([[0, 1], [1, 0]], [[1, 0], [0, 1]])],
        (Game.zero_sum([[0, 0], [0, 0]]), "neither player gains"),
        ([[1, 0], [0, 1]], "for each"),
    ),
    "smallest_bonus": ([[18]], (19, "strict"), (13, "stake")),
}
