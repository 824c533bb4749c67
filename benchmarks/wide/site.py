"""A server with a history, at one of three sizes."""

import random
import shutil
import tempfile
from contextlib import closing
from functools import cache, cached_property
from pathlib import Path
from typing import Any, ClassVar, NamedTuple

import httpx
from sqlalchemy import Connection, insert

from app.engine import Options
from app.rooms import stored
from app.rooms.doors import new_credential
from app.rooms.match import Match
from app.rooms.seating import COLOURS
from app.storage import keys, log
from app.storage.database import Database
from app.storage.log import Entry
from app.storage.schema import migrate
from app.storage.tables import CHAT, now
from benchmarks.fill import SeededMatch, fill
from tests.admin.console import Console
from tests.support.postgres import Postgres
from tests.support.server import Server
from tests.support.table import NAMES, Client, bearer, eager

SCALES = (1, 10, 100)
METRICS_TOKEN = "for the benchmark"

_LINE = "Toledo gehört jetzt mir, und das Castillo nehme ich auch noch. ¡Olé! 🏰"
_ENTRIES_A_STATEMENT = 1_000


class Stored(NamedTuple):
    """A match that the server has not yet loaded."""

    id: str
    tokens: list[str]
    asked: int  # a seat that has to decide

    @property
    def api(self) -> str:
        return f"/api/matches/{self.id}"


@cache
def played(undos: int, *, ended: bool, seed: int = 0) -> tuple[Match, list[Entry]]:
    """Five players and nine rounds. One that has not ended stands at the start of a turn in the last."""
    chance = random.Random(seed)
    match, entries, undone = SeededMatch(Options(5, 9), chance), [], 0
    for seat, name in enumerate(NAMES):
        entries += match.enter(seat, f"join {COLOURS[seat]} {name}", "player")
    while match.prompts:
        seat = next(iter(match.prompts))
        options = match.state.asked[seat]
        if not ended and match.state.round == 9 and match.state.step.kind == "take":
            break
        entries += match.enter(seat, eager(options, chance), "player")
        if undone < undos * min(1, match.state.round / 8) and (command := match.undo_id(seat)):
            entries += match.enter(seat, f"undo {command}", "player")
            undone += 1
    return match, entries


class Site:
    SIZES: ClassVar = {
        "stored": "matches stored",
        "logged": "matches with logs, for the commands and the check",
        "held": "matches that one browser holds, half of them still on",
        "undos": "undos in a long match: five players, nine rounds",
        "lines": "lines of chat, nine in ten by spectators",
    }

    def __init__(self, scale: int, kept: Path, postgres: Postgres | None = None) -> None:
        self.stored, self.logged, self.held = 1_000 * scale, 10 * scale, 5 * scale
        self.undos, self.lines = 40 * scale, 100 * scale
        self.folder = Path(tempfile.mkdtemp())
        self._kept, self.postgres = kept, postgres
        self._servers: list[Server] = []

    @cached_property
    def server(self) -> Server:
        return self.server_with(self.stored, 0).start()

    @cached_property
    def archive(self) -> Server:
        """Not started. Every match in it has its log."""
        return self.server_with(self.logged, self.logged)

    @cached_property
    def console(self) -> Console:
        return Console(self.server).sign_in()

    def server_with(self, matches: int, with_logs: int) -> Server:
        if self.postgres:
            url = self.postgres.new_database()
            _fill(url, matches, with_logs)
        else:
            filled = self._kept / f"{matches}-{with_logs}.db"
            if not filled.exists():
                _fill(f"sqlite:///{filled}", matches, with_logs)
            url = f"sqlite:///{shutil.copy(filled, self.folder / f'{len(self._servers)}.db')}"
        self._servers.append(Server(url, self.folder, metrics_token=METRICS_TOKEN))
        return self._servers[-1]

    def ask(self, method: str, path: str, token: str | None = None, **keywords: Any) -> httpx.Response:
        return answered(self.server.http.request(method, path, headers=bearer(token), **keywords))

    def connect(self, match: Stored, seat: int | None = None) -> Client:
        return Client(self.server.url, match.id, None if seat is None else match.tokens[seat])

    def long_match(self, *, ended: bool = False, chat: bool = False, seed: int = 0) -> Stored:
        match, entries = played(self.undos, ended=ended, seed=seed)
        return self.server.query(store, match, entries, self.lines * chat)

    def browser(self) -> str:
        """The credential of someone who has played much."""
        credential = new_credential()

        def hold(connection: Connection) -> None:
            for number in range(self.held):
                match = store(connection, *played(0, ended=number % 2 == 1))
                keys.grant(connection, match.id, number % 5, [credential])

        self.server.query(hold)
        return credential

    def close(self) -> None:
        for server in self._servers:
            server.close()
        shutil.rmtree(self.folder)


def _fill(url: str, matches: int, with_logs: int) -> None:
    with closing(Database(url)) as database:
        migrate(database)
        fill(database, matches, with_logs)


def answered(response: httpx.Response) -> httpx.Response:
    """A refusal is quick, and must not pass for the work."""
    if response.is_error:
        raise RuntimeError(f"{response.url}: {response.status_code} {response.text[:200]}")
    return response


def store(connection: Connection, match: Match, entries: list[Entry], lines: int = 0) -> Stored:
    """A copy under a new id."""
    match.id, match.hints = stored.new_id(), True
    stored.store_new(connection, match, [], "room")
    for start in range(0, len(entries), _ENTRIES_A_STATEMENT):
        log.append(connection, [(match.id, entries[start : start + _ENTRIES_A_STATEMENT])])
    tokens = [new_credential() for _ in NAMES]
    for seat, token in enumerate(tokens):
        keys.grant(connection, match.id, seat, [token])
    if lines:
        line = {"match_id": match.id, "name": "Ana", "text": _LINE, "at": now()}
        connection.execute(insert(CHAT), [line | {"seat": None if n % 10 else 0} for n in range(lines)])
    return Stored(match.id, tokens, next(iter(match.prompts), 0))
