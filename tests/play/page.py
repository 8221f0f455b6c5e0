import base64
import json

from hrcourse.games.humble.definition import GAME
from hrcourse.play.host import Host

TOKEN = "a" * 32


class Page:
    """Talks to a host as table.js does, and keeps all that it was sent."""

    def __init__(self, game=GAME, key=None, token=TOKEN, **options):
        self.host, self.heard = Host(game, {}, visitors=True, **options), []
        self.send("hello", token=token, key=key)

    def send(self, kind, **fields):
        self.screen = json.loads(json.dumps(self.host.handle({"type": kind, **fields})))
        self.heard.append(self.screen)
        return self.screen

    def start(self, *others, name="", **settings):
        players = [{"name": name}, *({"bot": bot} if bot else {} for bot in others)]
        return self.send("start", players=players, settings=settings)

    def move(self, *moves):
        for move in moves:
            self.send("move", move=move, **{k: self.screen[k] for k in ("key", "seat", "turn")})
        return self.screen

    def upload(self, text):
        return self.send("upload", base64=base64.b64encode(text.encode()).decode())
