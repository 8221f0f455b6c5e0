import numpy as np
import sympy as sp

lam, mu = sp.symbols("lambda mu")
positive_mu = sp.Symbol("mu", positive=True)


def unbeaten(options, same=False):
    def beats(u, v):
        return u[0] >= v[0] and u[1] >= v[1] and (same or u != v)

    return {k for k, v in options.items() if not any(beats(u, v) for u in options.values())}


def by_numpy(options):
    scores = np.array(list(options.values()))
    beaten = [((scores >= x).all(axis=1) & (scores > x).any(axis=1)).any() for x in scores]
    return np.array(list(options))[~np.array(beaten)]


def kept_unless(beats):
    return lambda x: [k for k in x if not any(beats(x[j], x[k]) for j in x if j != k)]


def beaten_only_by_later(options):
    entries = list(options.items())
    return [k for n, (k, _) in enumerate(entries) if k in unbeaten(dict(entries[n:]))]


CASES = {
    "good_jobs": (
        [{"Library", "farm", "office", "bank"}],
        (["bank", "library", "office"], "'farm'"),
    ),
    "weakly_good_jobs": (
        [["night_shift", "library", "farm", "office", "bank"]],
        (["bank", "library", "office", "farm"], "ties"),
        (["pub"], "not one of"),
    ),
    "unbeaten": (
        [unbeaten, by_numpy],
        (lambda options: unbeaten(options, same=True), "beating itself"),
        (kept_unless(lambda u, v: u[0] >= v[0] and u[1] >= v[1]), "same scores"),
        (kept_unless(lambda u, v: u[0] > v[0] and u[1] > v[1]), "weak version"),
        (kept_unless(lambda u, v: u[0] > v[0] and u[1] >= v[1]), "should give"),
        (kept_unless(lambda u, v: sum(u) > sum(v)), "should give"),
        (kept_unless(lambda u, v: u > v), "should give"),
        (beaten_only_by_later, "should give"),
    ),
    "worth": ([22 - 21 * sp.Symbol("lam")], (1 + 21 * lam, "weight on points")),
    "switch_point": ([11 / 12], (0.6, "loser")),
    "chance_of_four": ([26 / 59], (78 / 175, "own weight")),
    "hidden_weight": ([{mu: 0.875}], (1 / 8, "money"), ({lam: 0.875}, "own weight")),
    "lopsided": (
        [(0.6, 11 / 12), {mu: 0.7, lam: 0}],
        ({mu: 0.5, lam: 0.7}, "swap"),
        ((0.5, 0.6), "pure equilibria are"),
    ),
    "better_than_two": (
        [{0: 0.5, 3: 0.5}, [1 / 3, 0, 0, 2 / 3, 0, 0], {0: 0.25, 2: 0.5, 3: 0.25}],
        ({0: 0.1, 3: 0.9}, "money"),
        (2, "no better"),
    ),
    "middle_formula": (
        [
            22 * (1 - positive_mu) / (50 - 49 * positive_mu),
            (22 / 49) * (mu - 1) / (mu - 50 / 49),
        ],
        (22 * (1 - lam) / (50 - 49 * lam), "B's weight"),
    ),
}
