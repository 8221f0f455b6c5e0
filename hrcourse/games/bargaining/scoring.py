"""The accounts of a game, with every player's prizes known."""

from dataclasses import dataclass
from functools import cached_property

from hrcourse.common import markup
from hrcourse.games.bargaining import divisions
from hrcourse.games.bargaining.rules.board import Region
from hrcourse.games.bargaining.rules.position import Position
from hrcourse.games.bargaining.rules.prizes import worth
from hrcourse.games.bargaining.rules.seat_view import View
from hrcourse.games.bargaining.rules.settings import CHIP, COLOURS, Settings
from hrcourse.games.bargaining.ui.text import money


@dataclass(frozen=True, repr=False)
class Score:
    """Amounts are in cents, with one for each side. An unfinished game is scored as it stands."""

    settings: Settings
    position: Position
    deal: tuple[Region, ...]
    turns: int
    status: str

    @classmethod
    def of(cls, view: View) -> "Score":
        deal = tuple(prizes for prizes in view.known if prizes is not None)
        assert len(deal) == view.settings.players, "the view must be an open one"
        played = sum(not event.forced for event in view.history)
        return cls(view.settings, view.position, deal, played, view.ending or "unfinished")

    def _named(self, regions: tuple[Region, ...]) -> tuple[list[str], ...]:
        return tuple(map(self.settings.board.listed, regions))

    @property
    def prizes(self) -> tuple[list[str], ...]:
        return self._named(self.deal)

    @property
    def areas(self) -> tuple[list[str], ...]:
        """What each has walled in. Two areas may overlap."""
        return self._named(self.position.areas)

    @property
    def possessed(self) -> tuple[list[str], ...]:
        """The states that each is paid for."""
        return self._named(self._possessed)

    @property
    def _possessed(self) -> tuple[Region, ...]:
        return tuple(self.position.possessed(self.settings, side) for side in self.settings.sides)

    @property
    def lost(self) -> tuple[int, ...]:
        """In chips."""
        return self.position.lost

    @property
    def land(self) -> tuple[int, ...]:
        return tuple(map(worth, self._possessed, self.deal))

    @property
    def earnings(self) -> tuple[int, ...]:
        purses = (self.position.purse(self.settings, side) for side in self.settings.sides)
        return tuple(land + purse for land, purse in zip(self.land, purses, strict=True))

    @property
    def idle(self) -> tuple[int, ...]:
        """What each would have earned if nobody had moved."""
        homes = zip(self.settings.homes, self.deal, self._supplies, strict=True)
        return tuple(worth(1 << home, prizes) + chips for home, prizes, chips in homes)

    @property
    def destroyed(self) -> int:
        """The worth of all lost chips, and all damage."""
        return CHIP * sum(self.lost) + self.settings.damage * sum(self.position.hit)

    @property
    def _supplies(self) -> list[int]:
        return [CHIP * self.settings.supply(side) for side in self.settings.sides]

    def frontier(self, seat: int = 0) -> list[tuple[int, int]]:
        """Efficient pairs (a seat's earnings, the others'). With over two players, a bound."""
        board, homes, own = self.settings.board, self.settings.homes, self._supplies[seat]
        if len(homes) == 2:
            pairs = divisions.frontier(board, homes, self.deal)
            points = sorted((pair[seat], pair[1 - seat]) for pair in pairs)
        else:
            points = divisions.bound(board, homes, self.deal, seat)
        return [(x + own, y + sum(self._supplies) - own) for x, y in points]

    @cached_property
    def most(self) -> int:
        """The greatest total on the frontier."""
        return max(map(sum, self.frontier()))

    @property
    def efficiency(self) -> float:
        """The share of the possible gain, over nobody's moving, that the players made in all."""
        return (sum(self.earnings) - sum(self.idle)) / (self.most - sum(self.idle))

    def accounts(self) -> list[list[str]]:
        damage = [-self.settings.damage * hits for hits in self.position.hit]
        lines = {
            "States": self.land,
            "Chips at the start": self._supplies,
            "Chips lost": [-CHIP * chips for chips in self.lost],
            "Damage": damage,
            "Earned": self.earnings,
        }
        return [[label, *map(money, amounts)] for label, amounts in lines.items()]

    def __repr__(self) -> str:
        return markup.columns([[self.status, *COLOURS[: self.settings.players]], *self.accounts()])
