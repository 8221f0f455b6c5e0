from itertools import product

import numpy as np
import sympy as sp

f, g = sp.symbols("f g")


def too_lucky(chance, rounds, limit=5):
    if rounds < limit:
        return 0
    chance = float(chance)
    first = [
        chance**k * (1 - chance) * too_lucky(chance, rounds - k - 1, limit) for k in range(limit)
    ]
    return chance**limit + sum(first)


def in_place(chance, rounds):
    """It takes a fraction in a short game, and refuses one in a longer."""
    if rounds < 5:
        return 0
    runs = np.array([1.0, 0, 0, 0, 0])
    for _ in range(rounds):
        alive = runs.sum()
        runs *= chance
        runs = np.array([alive * (1 - chance), *runs[:4]])
    return 1 - runs.sum()


def by_listing(chance, rounds):
    games = ("".join(marks) for marks in product("L-", repeat=rounds))
    void = (game.count("L") for game in games if "L" * 5 in game)
    return sum(chance**n * (1 - chance) ** (rounds - n) for n in void)


def by_matrix(chance, rounds, fall=lambda run: 0):
    steps = np.diag([0, 0, 0, 0, 0, 1.0])
    for run in range(5):
        steps[run, [run + 1, fall(run)]] = chance, 1 - chance
    return np.linalg.matrix_power(steps, rounds)[0, 5]


CASES = {
    "even_cost": ([5 / 3, -5 / 3], (10, "average fee"), (10 / 3, "together")),
    "ruin_round": (
        [12.0],
        (11, "a little capital"),
        (100 / 9, "a little capital"),
        (17, "rewards"),
    ),
    "small_spread": (
        [
            (63 / 143, 45 / 143, 35 / 143),
            (63 / 143, 45 / 143, 35 / 143, 0, 0, 0),
            [dict(zip(sp.symbols("p0:3"), ["63/143", "45/143", "35/143"], strict=True))],
        ],
        ([5 / 21, 7 / 21, 9 / 21], "less often"),
        ([1 / 6] * 6, "only 0, 1 and 2"),
        ([0.44, 0.315, 0.245], "rounded"),
    ),
    "least_cost": ([1 / (1 / f + 1 / g)], (g / (f + g), "best p")),
    "short_game": ([0.25], (1 / 8, "last round")),
    "expected_length": ([9, 9 - 1e-11], (8, "first round"), (8.99, "never stop early")),
    "too_lucky": (
        [too_lucky, in_place, by_listing, by_matrix],
        (lambda *case: too_lucky(*case, limit=6), "too many"),
        (lambda chance, rounds: too_lucky(1 - chance, rounds), "unlucky"),
        (lambda chance, rounds: too_lucky(chance, rounds - 1), "last round"),
        (lambda chance, rounds: max(rounds - 4, 0) * chance**5, "do not add"),
        (lambda chance, rounds: 1 - (1 - chance**5) ** (rounds - 4), "not independent"),
        (lambda c, n: (n > 4) * c**5 * (1 + (n - 5) * (1 - c)), "should give"),
        (lambda *case: by_matrix(*case, fall=lambda run: run), "should give"),
        (lambda *case: too_lucky(*case, limit=4), "four in a row"),
    ),
    "richer": (
        [{0: 0.36, 1: 0.2, 2: 0.17, 3: 0.11, 4: 0.09, 5: 0.07}],
        ([0.29, 0.208, 0.161, 0.132, 0.112, 0.097], "needs 240"),
        ([4, 2, 2, 1, 1, 1], "add up to 11"),
    ),
    "twenty_rounds": ([30.0], (28, "last round"), (40, "ruined")),
    "last_move": (["4"], (5, "risks")),
}
