"""Stores a record as a match, once."""

import hashlib
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from sqlalchemy import Connection, exc

from app.engine.record import Record, read_record
from app.rooms import extras, stored
from app.rooms.chronicle import encode
from app.rooms.match import Match
from app.rooms.record import file_of, shown_moves
from app.rooms.refusal import Refusal
from app.rooms.transcript import Transcript, retell
from app.storage import archive
from app.storage.database import Database, Unavailable


class Imported(NamedTuple):
    id: str
    new: bool


def import_record(
    database: Database, record: Record, name_for: Callable[[int], str], *, keep_id: bool = False
) -> Imported:
    """`name_for` names a nameless seat, counted from 1. With `keep_id`, the match's links go on working."""
    transcript, old_id = extras.read_transcript(record), extras.read_id(record)
    fingerprint = hashlib.sha256(encode([old_id, transcript])).hexdigest()

    def store(connection: Connection) -> Imported:
        if known := archive.imported_as(connection, fingerprint):
            return Imported(known, new=False)
        id_taken = old_id is not None and archive.exists(connection, old_id)
        if old_id and id_taken and _came_from(connection, old_id, record, transcript):
            return Imported(old_id, new=False)
        match = Match(old_id if old_id and keep_id and not id_taken else stored.new_id(), record.options)
        entries = match.apply(retell(_named(transcript, name_for), match, *extras.read_times(record)))
        stored.store_new(connection, match, entries, "import", fingerprint)
        return Imported(match.id, new=True)

    # The same record may be on its way in elsewhere. Its key, or its lock, stops us; then we find it.
    with suppress(exc.IntegrityError, Unavailable):
        return database.call(store)
    return database.call(store)


def _named(transcript: Transcript, name_for: Callable[[int], str]) -> Transcript:
    players = tuple(
        player and replace(player, name=player.name or name_for(number))
        for number, player in enumerate(transcript.players, 1)
    )
    return replace(transcript, players=players)


def _came_from(connection: Connection, match_id: str, record: Record, transcript: Transcript) -> bool:
    try:
        match = stored.load(connection, match_id)
    except Refusal:  # it no longer replays, and this may be its rescue
        return False
    if "ended" in record.document:
        return match.ended and extras.read_transcript(read_record(file_of(match))) == transcript
    # Written while the match was on. Compare it masked, or the answer would confirm a guess at a secret.
    moves = [(standing.by, move) for standing, move in zip(match.moves, shown_moves(match), strict=True)]
    return match.options == record.options and moves[: len(record.moves)] == record.moves
