"""What simulated players win from the calculator and from the predictor, in Segal's game.

Run: .venv/bin/python benchmarks/calculator.py
"""

from random import Random
from statistics import fmean

from report import Report

from hrcourse.games.matrix import Calculator
from hrcourse.games.matrix.bots.predictor import Predictor
from hrcourse.games.matrix.rules import Settings

GAMES, ROUNDS = 500, 200
ROLE = Settings().role(1)


def cycle(digits):
    return lambda history, chance, rng: int(digits[len(history) % len(digits)])


def by_lot(ones):
    return lambda history, chance, rng: int(rng.random() < ones)


PATTERNED = {
    "always 0": cycle("0"),
    "always 1": cycle("1"),
    "alternate": cycle("01"),
    "0, 0, 1": cycle("001"),
    # In this game, to keep a winning move and change a losing one is to copy the other's.
    "win-stay, lose-shift": lambda history, chance, rng: history[-1] if history else 0,
    "a fair coin": by_lot(1 / 2),
    "70% zeros": by_lot(3 / 10),
    "cycle 001111101": cycle("001111101"),
}
OTHERS = {
    "the safe mixture": by_lot(2 / 3),
    "knows the algorithm, not the draws": lambda history, chance, rng: int(chance > 1 / 2),
}


def against_calculator(player, game):
    machine, history, rng = Calculator.start(997 * game), [], Random(game)
    for _ in range(ROUNDS):
        move = player(history, machine.chance_of_one, rng)
        history.append(machine.move)
        machine = machine.play(move)
    return machine.score / ROUNDS


def against_predictor(player, game):
    predictor, history, rng, score = Predictor(ROLE), [], Random(game), 0
    for _ in range(ROUNDS):
        move = player(history, predictor.mixture[1], rng)
        history.append(int(rng.random() < predictor.mixture[1]))
        score -= ROLE.payoff(history[-1], move)
        predictor.learn(history[-1], move)
    return score / ROUNDS


def main():
    report = Report()
    for name, player in (PATTERNED | OTHERS).items():
        old, new = (
            fmean(opponent(player, game) for game in range(GAMES))
            for opponent in (against_calculator, against_predictor)
        )
        line = f"simulated, {name}: {old:+.2f} from the calculator, {new:+.2f} from the predictor"
        if name in PATTERNED:
            report.require(line, new < old)
        else:
            report.note(line)
    return report.exit_code


if __name__ == "__main__":
    raise SystemExit(main())
