"""Programs at a table, speaking the public protocol."""

import json
import random
from functools import cached_property

import jsonpatch
from websockets.sync.client import connect

NAMES = ("Ana", "Ben", "Cem", "Dora", "Eli")


def bearer(token):
    return {"Authorization": f"Bearer {token}"} if token else {}


def eager(options, chance):
    """A policy that uses its cards."""
    if options[0].startswith("recruit"):
        return options[-1]
    return chance.choice([move for move in options if move not in ("end", "done")] or options)


class Client:
    """One socket. It keeps the view up to date with the reference implementation of RFC 6902."""

    def __init__(self, url, match_id, token=None, headers=(), snapshot=True, **keywords):
        address = f"ws{url.removeprefix('http')}/api/matches/{match_id}/socket"
        headers = bearer(token) | dict(headers)
        keywords = {"proxy": None, "close_timeout": 0.2, "max_queue": None} | keywords
        self.socket = connect(address, additional_headers=headers, **keywords).__enter__()
        self.seq, self.view, self.you, self.events = 0, None, None, []
        self.presence, self.chat, self.frames = None, [], []
        if snapshot:
            assert self.receive()["type"] == "snapshot", self.frames

    @property
    def prompt(self):
        return self.you and self.you["prompt"]

    def send(self, **message):
        self.socket.send(json.dumps(message))

    def receive(self, seconds=30):
        self.frames.append(self.socket.recv(seconds))
        message = json.loads(self.frames[-1])
        if message["type"] == "snapshot":
            self.seq, self.view, self.events = message["seq"], message["view"], list(message["events"])
        elif message["type"] == "update":
            assert message["seq"] > self.seq
            self.seq, self.view = message["seq"], jsonpatch.apply_patch(self.view, message["patch"])
            for event in message["events"]:
                if event["type"] == "undo":
                    del self.events[event["at"] : event["at"] + event["count"]]
                else:
                    self.events.append(event)
        elif message["type"] == "presence":
            self.presence = message
        elif message["type"] == "chat":
            self.chat = message["lines"] if message["all"] else self.chat + message["lines"]
        self.you = message.get("you", self.you)
        return message

    def next(self, *types):
        while (message := self.receive())["type"] not in types:
            pass
        return message

    def until(self, holds):
        while not holds():
            self.receive()

    def ask(self, **message):
        """Send a command, and return what answers it."""
        self.send(**message)
        return self.next("update", "rejected", "preview", "pong")

    def move(self, move):
        return self.ask(type="move", prompt=self.prompt["id"], move=move)

    def close(self):
        self.socket.close()


class Table:
    """A match with a person in every seat that was empty. Sockets open when they are first used."""

    def __init__(self, server, match_id):
        self.server, self.id, self.opened = server, match_id, []
        empty = self.record()["seats"].count(None)
        self.tokens = [server.join(match_id, name) for name in NAMES[:empty]]

    def connect(self, seat=None, server=None, **keywords):
        token = None if seat is None else self.tokens[seat]
        self.opened.append(Client((server or self.server).url, self.id, token, **keywords))
        return self.opened[-1]

    @cached_property
    def players(self):
        return [self.connect(seat) for seat in range(len(self.tokens))]

    @cached_property
    def spectator(self):
        return self.connect()

    @property
    def mover(self):
        return next(player for player in self.players if player.prompt)

    def record(self):
        return self.server.http.get(f"/api/matches/{self.id}/record").json()

    def post(self, path, seat, **body):
        return self.server.http.post(
            f"/api/matches/{self.id}/{path}", json=body, headers=bearer(self.tokens[seat])
        )

    def sync(self, seq=None):
        """Read every open socket up to `seq`, by default the furthest that any has got."""
        seq = seq or max(client.seq for client in self.opened)
        for client in self.opened:
            while client.seq < seq:
                client.receive()

    def move(self, move, seat=None):
        answer = (self.mover if seat is None else self.players[seat]).move(move)
        assert answer["type"] == "update", answer
        self.sync()
        return answer

    def undo(self, seat):
        player = self.players[seat]
        answer = player.ask(type="undo", id=player.you["undo"] or 0)
        self.sync()
        return answer

    def play(self, moves=None, until=None, seed=0):
        """Play on for so many moves, until a condition holds, or to the end."""
        chance, first, played = random.Random(seed), self.players[0], 0
        while first.view["status"] == "playing" and played != moves and not (until and until()):
            if any(player.prompt for player in self.players):
                self.move(eager(self.mover.prompt["options"], chance))
                played += 1
            else:  # a bot is thinking
                self.sync(first.next("update")["seq"])

    def close(self):
        """The next use opens new sockets."""
        while self.opened:
            self.opened.pop().close()
        vars(self).pop("players", None)
        vars(self).pop("spectator", None)
