from random import Random

from hrcourse.games.bargaining import records, rules
from hrcourse.games.bargaining.rules import turns
from hrcourse.games.bargaining.rules.board import members
from hrcourse.games.bargaining.rules.settings import Settings
from hrcourse.play.protocol import IllegalMove

WALL = "NM CO UT ID"
# On The West, each side ends by walling the other out of most of the map.
CROSSED = "NM SD WY AZ;AZ MT UT WY;CO NE, lift AZ WY SD;offer;accept"


def after(play, prizes=None, **settings):
    """The state after some turns, separated by semicolons. Red starts."""
    moves = [move for move in play.replace("WALL", WALL).split(";") if move]
    return records.scripted(moves, prizes, Settings(**settings))


def area(state, seat=0):
    return set(state.settings.board.listed(state.position.areas[seat]))


def cell(state, code):
    return state.position.cells[state.settings.board.number(code)]


def earned(state):
    return tuple(cents for (cents,) in rules.outcome(state).scores)


def wild_turn(state, rng):
    """Anything that can be written, mostly where chips already lie. It may well be illegal."""
    settings, position = state.settings, state.position
    if rng.random() < 0.1:
        return rng.choice(["pass", "pass", "offer", "accept"])
    home = 1 << settings.homes[state.mover]
    busy = [s for s, there in enumerate(position.cells) if any(there.chips) or there.dispute]
    anywhere = list(members(settings.board.whole))
    pools = {
        "place": busy * 3 + anywhere + list(members(settings.board.borders.around(home))) * 3,
        "lift": list(members(position.present[state.mover])),
        "challenge": busy * 3 + anywhere,
        "withdraw": list(members(position.challenged[state.mover])),
        "cut": list(members(position.interior(settings, state.mover))),
        "strike": settings.homes,
    }
    chances = {"place": 0.9, "lift": 0.3, "challenge": 0.4}
    return ", ".join(
        " ".join([verb, *(settings.board.codes[s] for s in picked)])
        for verb, pool in pools.items()
        if pool and rng.random() < chances.get(verb, 0.2)
        for picked in [rng.choices(pool, k=rng.randint(1, 4 if verb in turns.COUNTED else 1))]
    )


def wild_game(settings, seed):
    """Each state of a game of such turns, and the move that was made from it."""
    rng, state = Random(seed), rules.start(settings, seed)
    while not state.ending:
        move = wild_turn(state, rng)
        try:
            following = rules.apply(state, state.mover, move)
        except IllegalMove:
            continue
        yield state, move
        state = following
    yield state, None
