"""Fills a database with matches: `python -m benchmarks.fill DATABASE_URL MATCHES [WITH_LOGS]`."""

import random
import string
import sys
from collections.abc import Iterator
from dataclasses import asdict
from itertools import islice
from typing import Any, NamedTuple

from sqlalchemy import Connection, insert

from app.engine import CHANCE, Options
from app.rooms import stored
from app.rooms.match import Match
from app.rooms.seating import COLOURS
from app.storage import log
from app.storage.admin.derived import derived
from app.storage.database import Database
from app.storage.log import Entry
from app.storage.schema import migrate
from app.storage.tables import MATCHES, SEATS, now

DAYS = 365
MINUTE = 60_000
GIVEN_NAMES = "Ana Ben Cem Dora Eli José Zoë Jürgen María Søren Ольга 李明 Noor Kenji Priya Tom Inés Luca"
FAMILY_NAMES = "García Müller Smith Öztürk Nowak Rossi Tanaka Silva Dubois Novák Jensen Okafor"
STATUSES = {"finished": 72, "abandoned": 8, "playing": 15, "waiting": 5}
PLAYERS = {2: 55, 3: 15, 4: 18, 5: 12}

_DISTINCT_LOGS = 50  # of each status; playing a match costs far more than storing it
_BATCH = 2_000


class Played(NamedTuple):
    """A match that many stored ones copy, each under its own names and times."""

    options: Options
    entries: list[Entry]
    columns: dict[str, Any]
    seats: list[dict[str, Any]]


class SeededMatch(Match):
    def __init__(self, options: Options, chance: random.Random) -> None:
        super().__init__("", options)
        self._chance = chance

    def due(self, at: int) -> Entry | None:
        entry = super().due(at)
        if entry and entry.source == "chance":
            return entry._replace(move=self._chance.choice(self.state.asked[CHANCE]))
        return entry


def fill(database: Database, matches: int, with_logs: int = 200, seed: int = 0) -> list[str]:
    """Adds a year's matches to a migrated database. Returns the ids of those that have their logs.

    The others have a row and seats only: they list and count like any match, but do not replay.
    """
    chance = random.Random(seed)
    played = {
        status: [_play(status, chance) for _ in range(min(_DISTINCT_LOGS, matches))] for status in STATUSES
    }
    ids = ["".join(chance.choices(string.ascii_letters + string.digits, k=16)) for _ in range(matches)]
    logged = set(chance.sample(ids, min(with_logs, matches)))
    times = sorted(now() - chance.randrange(DAYS * 1440 * MINUTE) for _ in ids)
    copies = (
        _copy(chance.choice(played[_weighted(STATUSES, chance)]), match_id, at, match_id in logged, chance)
        for match_id, at in zip(ids, times, strict=True)
    )
    database.call(_store, copies)
    if database.shared:  # what autovacuum would have done while so many matches were played
        with database.engine.connect().execution_options(isolation_level="AUTOCOMMIT") as connection:
            connection.exec_driver_sql("VACUUM ANALYZE")
    return [match_id for match_id in ids if match_id in logged]


def _weighted(weights: dict[Any, int], chance: random.Random) -> Any:
    return chance.choices(list(weights), list(weights.values()))[0]


def _play(status: str, chance: random.Random) -> Played:
    options = Options(_weighted(PLAYERS, chance), chance.choice((9, 9, 6)))
    match, entries = SeededMatch(options, chance), []
    for seat in range(options.players - (status == "waiting")):
        bot = seat > 0 and chance.random() < 0.2
        entries += match.enter(seat, "bot easy" if bot else f"join {COLOURS[seat]} ?", "player")
    stop = sys.maxsize if status == "finished" else chance.randrange(30, 100)
    # A stored match never waits for a bot, or the server would start playing thousands.
    while match.prompts and (match.seq < stop or match.bot_due() is not None):
        seat = next(iter(match.prompts))
        source = "bot" if seat in match.seating.bots else "player"
        entries += match.enter(seat, chance.choice(match.state.asked[seat]), source)
    if status == "abandoned" and not match.ended:
        entries += match.enter(None, "abandon", "admin")
    listing = stored.listing(match)
    return Played(options, entries, listing.columns, listing.seats)


Copy = tuple[dict[str, Any], list[dict[str, Any]], list[Entry]]


def _copy(played: Played, match_id: str, created_at: int, logged: bool, chance: random.Random) -> Copy:
    if played.columns["status"] == "waiting":  # older ones would be cleared away
        created_at = now() - chance.randrange(10 * 1440 * MINUTE)
    step = int(chance.lognormvariate(9.4, 0.6))  # about 12 seconds from one entry to the next
    created_at -= len(played.entries) * step
    seats = [
        seat | {"match_id": match_id, "name": seat["name"] if seat["bot"] else _name(chance)}
        for seat in played.seats
    ]
    columns = played.columns | asdict(played.options)
    for name, seq in (("started_at", len(seats)), ("ended_at", len(played.entries))):
        columns[name] = columns[name] and created_at + seq * step
    columns |= derived(columns, seats)
    columns |= {"id": match_id, "created_at": created_at, "origin": "room", "hints": False}
    entries = [
        entry._replace(move=_renamed(entry, seats), at=created_at + entry.seq * step)
        for entry in (played.entries if logged else ())
    ]
    return columns | {"rules_version": stored.RULES_VERSION}, seats, entries


def _name(chance: random.Random) -> str:
    given = chance.choice(GIVEN_NAMES.split())
    family = chance.choice(FAMILY_NAMES.split())
    return chance.choice((given, f"{given} {family}", f"{given.lower()}{chance.randrange(10_000)}"))


def _renamed(entry: Entry, seats: list[dict[str, Any]]) -> str:
    """Only a `join` has a question mark, in place of the name."""
    return entry.move if entry.actor is None else entry.move.replace("?", seats[entry.actor]["name"])


def _store(connection: Connection, copies: Iterator[Copy]) -> None:
    while batch := list(islice(copies, _BATCH)):
        connection.execute(insert(MATCHES), [columns for columns, _, _ in batch])
        connection.execute(insert(SEATS), [seat for _, seats, _ in batch for seat in seats])
        for columns, _, entries in batch:
            log.append(connection, [(columns["id"], entries)])


if __name__ == "__main__":
    target = Database(sys.argv[1])
    migrate(target)
    fill(target, *map(int, sys.argv[2:]))
