"""Each player's private values. A *prize* is what Schelling calls a coloured state."""

from random import Random

from hrcourse.games.bargaining.rules.board import Region, members
from hrcourse.games.bargaining.rules.settings import MAPS, PLAIN, PRIZE, Settings


def worth(region: Region, prizes: Region) -> int:
    return PLAIN * region.bit_count() + (PRIZE - PLAIN) * (region & prizes).bit_count()


def dealt(settings: Settings, rng: Random) -> tuple[Region, ...]:
    """A player's home, and some states that are nobody's home.

    With a correlation of c per cent, each has that chance of being drawn from among the earlier
    players' prizes, or if c is negative from among the rest, while there are any.
    """
    counts = [rng.randint(*MAPS[settings.map].prizes) for _ in settings.sides]
    deal: list[Region] = []
    earlier = 0
    for home, count in zip(settings.homes, counts, strict=True):
        mine = 1 << home
        while mine.bit_count() < count:
            left = settings.board.whole & ~settings.all_homes & ~mine
            is_tied = 100 * rng.random() < abs(settings.correlation)
            tied = left & (earlier if settings.correlation > 0 else ~earlier)
            pool = list(members(tied if is_tied and tied else left))
            mine |= 1 << pool[int(rng.random() * len(pool))]
        deal.append(mine)
        earlier |= mine
    return tuple(deal)
