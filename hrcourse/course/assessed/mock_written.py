"""The mock exam's written questions, which look back over the whole course."""

from hrcourse.checks.question import Numbers, Posed, question


@question(None)
def why_mix(n: Numbers) -> Posed:
    """Why toss the coin?"""
    chance = n("chance", 1, 6) / 7
    return Posed(
        f"A zero-sum game has no saddle point, and your safe mixture plays top with chance "
        f"${chance}$. A friend says: “In equilibrium both of your rows earn the same, so you may "
        "as well always play top.” In about 100 words, say what is right and what is wrong in "
        "this. When would you leave the safe mixture, and at what risk?",
        "Both rows do earn the value, but only while the opponent keeps to their own safe mixture. "
        "One who expects top can answer it, and hold you below the value. The chance "
        f"{chance} is chosen to make the opponent indifferent, so it guarantees the value even "
        "if it is announced. Leave it when the opponent has a habit that one row exploits. You "
        "then become predictable yourself, and the habit may be luck or a trap.",
        "- 1: the rows are equal only against the opponent's equilibrium mixture.\n"
        "- 2: the mixture makes the opponent indifferent, and so guarantees the value.\n"
        "- 1: exploiting a habit gives up that guarantee.",
    )


@question(None)
def fair_test(n: Numbers) -> Posed:
    """A fair test."""
    pairs, rounds = n("pairs", 4, 8), 10 * n("rounds", 2, 5)
    return Posed(
        f"To see whether talking helps, an instructor lets the {pairs} pairs at the front of the "
        f"room talk, and keeps {pairs} pairs at the back silent. Each pair plays {rounds} rounds "
        f"of a dilemma. The talkers cooperate more, “and with {2 * pairs * rounds} rounds of data, "
        "that cannot be chance”. In about 120 words, name two faults, and mend each.",
        "First, rounds within a pair are not independent, since each answers the one before. There "
        f"are {2 * pairs} observations and not {2 * pairs * rounds}. Take one rate of cooperation "
        "for each pair, compare those, and work out beforehand how many pairs are needed. Second, "
        "students chose where to sit, so those at the front may be friends, or keener. Draw both "
        "the partners and the right to talk by lot.",
        "- 2: rounds in a pair depend on each other, so the pair is the unit.\n"
        "- 2: the groups may differ in other ways, so they must be drawn by lot.",
    )
