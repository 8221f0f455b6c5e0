"""What all games share: the protocol, bots, records, matches and the table that hosts a view."""

from hrcourse.play.bots import Bot
from hrcourse.play.protocol import IllegalMove
from hrcourse.play.record import Record

__all__ = ["Bot", "IllegalMove", "Record"]
