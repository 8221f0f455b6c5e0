"""Handles the solver page's messages: reads a game, solves it, and hands it to a table."""

from collections.abc import Mapping, Sequence

from hrcourse.common.errors import InputError
from hrcourse.common.markup import columns
from hrcourse.explorers.solver import report
from hrcourse.play.host import Host
from hrcourse.play.job import Job
from hrcourse.play.messages import dispatch, handlers_of, uploaded
from hrcourse.play.protocol import Definition, Json
from hrcourse.theory.game import formats
from hrcourse.theory.game.formats import writing
from hrcourse.theory.game.formats.payoffs import Ambiguous
from hrcourse.theory.game.game import Game


def as_typed(game: Game) -> str:
    """The game as text to edit: in neat columns, unless a name would not survive that."""
    head = [" \\ ".join(game.players), *map(str, game.cols)]
    body = [[str(i), *("({}, {})".format(*game[i, j]) for j in game.cols)] for i in game.rows]
    neat = columns([head, *body])
    try:
        return neat if Game(*formats.parse(neat).parts) == game else game.to_csv()
    except InputError:
        return game.to_csv()


class Controller:
    def __init__(
        self,
        matrix: Definition,
        examples: Mapping[str, Game],
        game: Game | None,
        visitors: bool,
        notes: Sequence[str] = (),
    ) -> None:
        """`matrix` plays any Game. `notes` say how `game` was read, if it came from a file."""
        self._matrix, self._examples = matrix, examples
        self._given, self._notes, self._visitors = game, notes, visitors
        self._game: Game | None = None
        self._job: Job | None = None
        self._host: Host | None = None

    def handle(self, message: Json) -> Json:
        """Answer a message. One that is refused leaves the last game and its solution alone."""
        return dispatch(
            message, handlers_of(self), lambda error: {"ambiguous": isinstance(error, Ambiguous)}
        )

    def _current(self) -> Game:
        if self._game is None:
            raise InputError("no game has been read yet")
        return self._game

    def on_ask(self, message: Json) -> Json:
        return self._job.state() if self._job else {"stopped": True}

    def on_hello(self, message: Json) -> Json:
        examples = {title: as_typed(game) for title, game in self._examples.items()}
        return {"examples": examples, "given": self._given and as_typed(self._given)}

    def on_solve(self, message: Json) -> Json:
        content = uploaded(message) if "base64" in message else str(message.get("text", ""))
        reading = formats.parse(content, message.get("comma"))
        game = self._game = Game(*reading.parts)
        if self._job:
            self._job.stop()
        self._job = Job(lambda watcher: {"solution": report.solution(game, watcher)})
        typed = as_typed(game) if isinstance(content, bytes) else None
        return {
            "game": report.table(game),
            "notes": self._notes if self._notes and game == self._given else reading.notes,
            "typed": typed,
            "working": "Solving",
        }

    def on_stop(self, message: Json) -> Json:
        if self._job:
            self._job.stop()
        return {}

    def on_write(self, message: Json) -> Json:
        suffix = str(message.get("suffix"))
        content = writing.contents(self._current(), suffix)
        return {"download": {"name": f"game{suffix}", "content": content}}

    def on_play(self, message: Json) -> Json:
        settings = {"game": self._current(), "rounds": 20}
        self._host = Host(self._matrix, settings, visitors=self._visitors)
        return {"playing": True}

    def on_table(self, message: Json) -> Json:
        if self._host is None:
            raise InputError("no game is being played")
        return {"table": self._host.handle(message.get("message"))}
