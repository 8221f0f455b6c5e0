"""How many pages may be open, so that the console and those who are playing always find room."""

from tornado.websocket import WebSocketHandler

from hrcourse.classroom.live.room import Room
from hrcourse.common import connections

MAX_STRANGERS = 2000  # sockets that have not yet said who they are
# What is set aside from the sockets that can be watched.
FOR_FILES = 40  # with the server's own
FOR_THE_INSTRUCTOR = 22
FOR_RETURNING = 30  # a phone may be back before its last socket is known to be dead


def most_students() -> float:
    return connections.WATCHABLE - FOR_FILES - FOR_THE_INSTRUCTOR - FOR_RETURNING


class Capacity:
    def __init__(self) -> None:
        self._open: set[WebSocketHandler] = set()
        self._students: set[WebSocketHandler] = set()
        self._strangers: dict[WebSocketHandler, None] = {}  # the oldest first

    def opened(self, page: WebSocketHandler) -> None:
        self._open.add(page)
        self._strangers[page] = None
        is_crowded = len(self._open) > connections.WATCHABLE - FOR_FILES
        if is_crowded or len(self._strangers) > MAX_STRANGERS:
            oldest = next(iter(self._strangers))
            self.closed(oldest)
            if oldest.ws_connection and (stream := oldest.ws_connection.stream):
                stream.close()  # at once, since a goodbye would hold its place for seconds

    def is_known(self, page: WebSocketHandler) -> None:
        self._strangers.pop(page, None)

    def closed(self, page: WebSocketHandler) -> None:
        self.is_known(page)
        self._open.discard(page)
        self._students.discard(page)

    def admits(self, page: WebSocketHandler, room: Room, is_returning: bool) -> bool:
        """Give a student's page a place, if there is one. A game keeps its players' places."""
        if page not in self._students:
            kept = -FOR_RETURNING if is_returning else _absent_players(room)
            if len(self._students) + kept < most_students():
                self._students.add(page)
        return page in self._students


def _absent_players(room: Room) -> int:
    playing = (name for table in room.unfinished for name in table.students.values())
    return sum(name not in room.presence.connected for name in playing)
