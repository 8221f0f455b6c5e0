import math

import numpy as np
import sympy as sp

from hrcourse import Game

c, s, v = sp.symbols("c s v", positive=True)


def transitions(up, down):
    up, down = np.array(up), np.array(down)
    return np.diag(up[:-1], 1) + np.diag(down[1:], -1) + np.diag(1 - up - down)


def by_eigenvector(up, down):
    values, vectors = np.linalg.eig(transitions(up, down).T)
    vector = vectors[:, np.argmax(values)]
    return vector / vector.sum()


def in_complex_numbers(up, down):
    return by_eigenvector(up, down).astype(complex)


def by_powers(up, down):
    return np.linalg.matrix_power(transitions(up, down).astype(float), 500)[0]


def unscaled(up, down):
    return [math.prod(up[j] / down[j + 1] for j in range(k)) for k in range(len(up))]


def by_nullspace(up, down):
    (vector,) = (sp.Matrix(transitions(up, down)).T - sp.eye(len(up))).nullspace()
    return vector / sum(vector)


def scaled(weights):
    return [weight / sum(weights) for weight in weights]


def without_products(up, down):
    return scaled([1, *(rise / fall for rise, fall in zip(up, down[1:], strict=False))])


CASES = {
    "enough_trust": ([4 / 7, "4/7"], (3 / 7, "chance of B"), (0.57, "rounded")),
    "measure": (
        [math.log(3), sp.log(6) - sp.log(2), sp.log(6 / 2), np.log(3), "ln 3"],
        (3, "logarithm"),
        (-math.log(3), "upside down"),
        (math.log10(3), "base 10"),
        (sp.log(sp.Rational(5, 3)), "within a column"),
        (1.1, "sp.log"),
    ),
    "unequal": (
        [math.log(1.5) / 2, sp.log(sp.sqrt(6) / 2), "log(sqrt(6)/2)"],
        (math.log(1.5), "average"),
        (math.log(1 / 4), "one firm"),
        (math.log(7 / 5), "do not add"),
    ),
    "insured": ([1 - 4 / (10 - s), [(s - 6) / (s - 10)]], ((6 - s) / 10, "only when")),
    "bold": (
        [Game.symmetric([[9, 2], [3, 3]]), np.array([[5, -1], [0, 0.5]]), ((8, 1), (2, 6))],
        ([[8, 0], [4, 6]], "not risk dominant"),
        ([[8, 4], [3, 6]], "no higher"),
        ([[3, 0], [5, 1]], "strict equilibria"),
        ([[1, 2, 3], [4, 5, 6]], "two rows of two"),
    ),
    "hawks": ([v / c, {"hawk": v / c, "dove": 1 - v / c}], (v / (2 * c), "only the loser")),
    "mutant": (
        [[0, 0.7, 0.3], {"Y": "4/5", "Z": "1/5"}, [0.6, 0.3, 0.1]],
        ([0, 0.5, 0.5], "earns 33/4"),
        ("Y", "earns 8"),
        ([1, 0, 0], "X itself"),
    ),
    "tipping": ([9.0], (8, "exactly the same"), (13, "from B to A")),
    "long_run": (
        [by_eigenvector, in_complex_numbers, by_powers, by_nullspace],
        (unscaled, "their sum"),
        (lambda *case: by_powers(*case)[::-1], "backwards"),
        (lambda *case: scaled([1 / x for x in unscaled(*case)]), "upside down"),
        (lambda up, down: scaled([(up[0] / down[1]) ** k for k in range(len(up))]), "should give"),
        (without_products, "should give"),
    ),
    "one_to_spare": (
        [1 - math.sqrt(4 / 9), "1/3"],
        (math.sqrt(5) / 3, "one companion"),
        (5 / 9, "either companion"),
        ([1 / 3, 5 / 3], "just one"),
    ),
    "parties": ([{7, 0, 6}], ([6, 7], "nobody"), ([0, 7], "either way"), ([0, 4], "attracts")),
}
