"""All that the trust explorer shows, for one setting of its sliders."""

from functools import lru_cache

import sympy as sp

from hrcourse.common.errors import InputError
from hrcourse.common.exact import whole
from hrcourse.play.protocol import Json
from hrcourse.theory import Game, evolution, risk
from hrcourse.theory.game.tables import number

ACTIONS = "A", "B"
MAX_PAYOFF, TRUSTS, MAX_SIZE, MAX_RARITY = 10, 100, 40, 100
STARTS = [sp.Rational(k, 16) for k in range(1, 16, 2)]
TIME, EVERY_NTH_POINT = 3, 10
STEPS, EVERY_NTH_STEP = 6000, 10
FIELDS = {"payoffs", "trust", "size", "rarity", "seed"}


def answer(message: Json) -> Json:
    """`trust` is in per cent, and one step in `rarity` is a mutation."""
    if not isinstance(message, dict) or set(message) != FIELDS:
        raise InputError(f"the explorer needs {', '.join(sorted(FIELDS))}")
    if not isinstance(message["payoffs"], list) or len(message["payoffs"]) != 4:
        raise InputError("the explorer needs four payoffs")
    a, b, c, d = (whole(payoff, "a payoff", 0, MAX_PAYOFF) for payoff in message["payoffs"])
    game = Game.symmetric([[a, b], [c, d]], ACTIONS)
    trust = sp.Rational(whole(message["trust"], "the trust", 0, TRUSTS), TRUSTS)
    size = whole(message["size"], "the population's size", 2, MAX_SIZE)
    mutation = sp.Rational(1, whole(message["rarity"], "the rarity of mutation", 1, MAX_RARITY))
    population = evolution.Population(game, size, mutation)
    return message | _solved(game) | _choice(game, trust) | _fate(population, message["seed"])


@lru_cache(maxsize=256)
def _solved(game: Game) -> Json:
    basins = evolution.basins(game)
    is_coordination = len(basins) == 2
    inner = ({x for basin in basins.values() for x in basin.boundary} | set(basins)) - {0, 1}
    paths = (evolution.replicator(game, [x, 1 - x], TIME).shares for x in STARTS)
    stable = (
        ", ".join(f"{a} ({p})" if p < 1 else str(a) for a, p in strategy.items())
        for strategy in evolution.stable_strategies(game)
    )
    best = risk.payoff_dominant(game)
    safest = risk.risk_dominant(game) if is_coordination else None
    return {
        "flip": next(({"at": float(x), "text": str(x)} for x in inner), None),
        "basins": [[float(b.start), float(b.end), float(end)] for end, b in basins.items()],
        "paths": [path[::EVERY_NTH_POINT, 0].round(3).tolist() for path in paths],
        "equilibria": [list(map(ACTIONS.index, cell)) for cell in game.pure_equilibria()],
        "story": _rivalry(best, safest) if is_coordination else _no_rivalry(basins),
        "facts": [
            ["Payoff dominant", _cell(best)],
            ["Risk dominant", _cell(safest) if is_coordination else "does not apply"],
            ["Selten's R", _measure(game) if is_coordination else "does not apply"],
            ["Evolutionarily stable", " and ".join(stable) or "nothing"],
        ],
    }


def _cell(cell: tuple[object, object] | None) -> str:
    return f"({cell[0]}, {cell[1]})" if cell else "none"


def _measure(game: Game) -> str:
    R = risk.selten(game)
    return f"log {sp.exp(R)} ≈ {number(f'{float(R):.2f}')}" if R else "0"


def _rivalry(best: tuple[object, object] | None, safest: tuple[object, object] | None) -> str:
    if safest is None:
        return "A dead heat. The deviation losses are equal, and so are the basins."
    if best is None:
        return f"Both equilibria pay the same, but {safest[0]} has the larger basin."
    if best == safest:
        return f"No conflict: {best[0]} pays more, and has the larger basin too."
    return f"A conflict: {best[0]} pays more, but {safest[0]} has the larger basin."


def _no_rivalry(basins: dict[sp.Rational, sp.Interval]) -> str:
    if not basins:
        return "A and B always earn the same, so only mutation moves the population."
    (end,) = basins
    if 0 < end < 1:
        return f"Each action does better when it is rare. The share of A settles at {end}."
    winner, loser = ACTIONS if end else ACTIONS[::-1]
    return f"{winner} is never worse than {loser}, so there is no risk to weigh. It takes over."


def _choice(game: Game, trust: sp.Rational) -> Json:
    belief = [trust, 1 - trust]
    first, second = (f"{float(x):g}" for x in game.earnings("row", belief).values())
    best = game.best_responses("row", belief)
    verdict = f"Play {best[0]}." if len(best) == 1 else "Either will do."
    return {"advice": f"A earns {first} on average, and B {second}. {verdict}"}


def _fate(population: evolution.Population, seed: Json) -> Json:
    size, shares = population.size, population.long_run()
    mostly = sum(shares[size // 2 + 1 :], sp.S.Zero)
    there, back = (_steps(population.wait(*ends)) for ends in [(size, 0), (0, size)])
    return {
        "run": population.run(size, STEPS, seed)[::EVERY_NTH_STEP],
        "steps": STEPS,
        "longRun": list(map(float, shares)),
        "fate": f"In the long run, most play A for {_percent(mostly)} of the time. On average it "
        f"takes {there} steps to go from all A to all B, and {back} to return.",
    }


def _percent(share: sp.Rational) -> str:
    percent = 100 * float(share)
    return "under 0.1%" if percent < 0.1 else "over 99.9%" if percent > 99.9 else f"{percent:.1f}%"


def _steps(wait: sp.Rational) -> str:
    if wait < 10**7:
        return f"{float(wait):,.0f}"
    digits, power = f"{float(wait):.1e}".split("e+")
    return f"{digits} × 10{str(int(power)).translate(str.maketrans('0123456789', '⁰¹²³⁴⁵⁶⁷⁸⁹'))}"
