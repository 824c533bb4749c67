"""Records and matches to test with."""

import json

import jsonpatch

from app.engine import CHANCE, Options
from app.engine.record import read_record, replay
from app.rooms import stored
from app.rooms.importing import import_record
from app.rooms.match import Match
from app.rooms.replay import replay_of
from app.rooms.transcript import transcript_of
from app.storage.log import Entry
from tests.support.games import FILES, game


def document(number=2, played=None, **keys):
    """A reference record, cut short after `played` moves."""
    record, whole = game(number), json.loads(FILES[number - 1].read_bytes())
    scores = replay(record.options, record.moves[:played]).scores
    return whole | {"moves": whole["moves"][:played], "scores": scores} | keys


def encoded(number=2, played=None, **keys):
    return json.dumps(document(number, played, **keys)).encode()


def import_bytes(database, data, **keywords):
    return import_record(database, read_record(data), "Player {}".format, **keywords).id


def upload(server, data):
    response = server.http.post("/api/records", content=data)
    assert response.is_success, response.text
    return response.json()["id"]


class Script:
    """A match in memory, fed a reference match's moves with nothing drawn or forced."""

    def __init__(self, options=None, moves=()):
        self.match, self.entries, self.moves = Match(stored.new_id(), options or Options()), [], moves

    def note(self, actor, move):
        entry = Entry(self.match.seq + 1, actor, move, "player", 1_700_000_000_123 + self.match.seq)
        self.entries += self.match.apply([entry])
        return self

    def seat_everyone(self):
        for seat in self.match.seating.empty:
            self.note(seat, f"join {self.match.seating.free_colours[-1]} Name {seat}")
        return self

    def play(self, until=None):
        for by, move in self.moves[len(self.match.moves) : until]:
            self.note(None if by == CHANCE else by, move)
        return self

    def store(self, database):
        database.call(stored.store_new, self.match, self.entries, "room")
        return self.match.id


def script(number):
    return Script(game(number).options, game(number).moves)


def replay_bytes(match):
    return replay_of(transcript_of(match))


def positions(served):
    """Each position with its whole view, by the reference implementation of RFC 6902."""
    found = [served]
    for step in served["steps"]:
        found.append(step | {"view": jsonpatch.apply_patch(found[-1]["view"], step["patch"])})
    return found
