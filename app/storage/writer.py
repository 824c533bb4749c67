"""One thread commits the pending entries of all rooms together, so that they share one sync to disk."""

import asyncio
import queue
import threading
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, TypeAlias

from sqlalchemy import Connection, exc

from app.storage import log as logs
from app.storage.database import Database, RowLocked, Unavailable, Unconfirmed
from app.storage.log import Entry
from app.storage.notices import announce, announcing

Also: TypeAlias = Callable[[Connection], object]
Outcome: TypeAlias = bool | Exception

# The least time between two commits. A lone move is committed at once; under load, moves gather.
WINDOW_SECONDS = 0.002
_MOST_CHANGES = 200  # keeps a statement well under the databases' limits on parameters
_CLOSING_SECONDS = 2.0  # a database that hangs must not keep the server from stopping


@dataclass(slots=True)
class Change:
    match_id: str
    entries: Sequence[Entry]
    also: Sequence[Also]  # further writes that stand or fall with the entries
    stored: asyncio.Future[bool]


class Writer:
    def __init__(self, database: Database) -> None:
        self.commits = self.entries = self.failures = 0
        self._database = database
        self._loop = asyncio.get_running_loop()
        self._pending: list[Change] = []
        self._busy = False
        self._last_start = 0.0
        self._connection: Connection | None = None
        self._batches: queue.SimpleQueue[list[Change] | None] = queue.SimpleQueue()
        self._thread = threading.Thread(target=self._work, name="writer", daemon=True)
        self._thread.start()

    def store(
        self, match_id: str, entries: Sequence[Entry], also: Sequence[Also] = ()
    ) -> asyncio.Future[bool]:
        """True once committed; False if another process wrote those seqs first. May raise `Unavailable`."""
        change = Change(match_id, entries, also, self._loop.create_future())
        self._pending.append(change)
        if not self._busy:
            self._schedule()
        return change.stored

    async def close(self) -> None:
        if self._pending:
            await asyncio.wait([change.stored for change in self._pending], timeout=_CLOSING_SECONDS)
        self._batches.put(None)
        await asyncio.to_thread(self._thread.join, _CLOSING_SECONDS)

    def _schedule(self) -> None:
        self._busy = True
        self._loop.call_later(self._last_start + WINDOW_SECONDS - time.monotonic(), self._hand_over)

    def _hand_over(self) -> None:
        self._last_start = time.monotonic()
        batch, self._pending = self._pending[:_MOST_CHANGES], self._pending[_MOST_CHANGES:]
        self._batches.put(batch)

    def _answer(self, batch: list[Change], outcomes: list[Outcome]) -> None:
        self.commits += 1
        for change, outcome in zip(batch, outcomes, strict=True):
            if change.stored.cancelled():
                continue
            if isinstance(outcome, Exception):
                self.failures += 1
                change.stored.set_exception(outcome)
            else:
                self.entries += len(change.entries) * outcome
                change.stored.set_result(outcome)
        self._busy = False
        if self._pending:
            self._schedule()

    # The rest runs in the writer's thread.

    def _work(self) -> None:
        while batch := self._batches.get():
            self._loop.call_soon_threadsafe(self._answer, batch, self._settle(batch))
        self._disconnect()

    def _settle(self, batch: list[Change], *, doubted: bool = False) -> list[Outcome]:
        """`doubted` if an earlier attempt at this batch may have been committed."""
        try:
            self._commit(batch)
        except Exception as error:
            if isinstance(error, Unavailable) and not isinstance(error, RowLocked):
                self._disconnect()
                if isinstance(error, Unconfirmed) and not doubted:
                    # Writing again finds out, even if the first attempt is still on its way: if the
                    # entries are there, their key conflicts and the log says whose they are.
                    return self._settle(batch, doubted=True)
            elif len(batch) > 1:  # one room's fault must not fail the others
                return [outcome for change in batch for outcome in self._settle([change], doubted=doubted)]
            elif isinstance(error, exc.IntegrityError):
                return [doubted and self._is_ours(batch[0])]
            return [Unconfirmed() if doubted else error] * len(batch)
        return [True] * len(batch)

    def _commit(self, batch: list[Change]) -> None:
        database = self._database
        with database.turn:
            if any(change.also for change in batch):
                database.call(self._write, batch)
                return
            # Plain moves are one statement, notice included. It needs no BEGIN and COMMIT, so there is no
            # moment at which a process that hangs or dies holds a lock or owes a notice.
            with database.faults():
                connection = self._connect()
            statement = logs.statement(connection, [(change.match_id, change.entries) for change in batch])
            if database.shared:
                statement = announcing(statement, database, "log", [change.match_id for change in batch])
            with database.faults(committing=True):
                _execute(connection, *statement)

    def _write(self, connection: Connection, batch: list[Change]) -> None:
        logs.append(connection, [(change.match_id, change.entries) for change in batch])
        for change in batch:
            for also in change.also:
                also(connection)
        announce(connection, self._database, "log", [change.match_id for change in batch])

    def _is_ours(self, change: Change) -> Outcome:
        try:
            stored = self._database.call(logs.entries_after, change.match_id, change.entries[0].seq - 1)
        except Exception:
            return Unconfirmed()
        return (stored or [])[: len(change.entries)] == list(change.entries)

    def _connect(self) -> Connection:
        if self._connection and self._database.shared and _has_hung_up(self._connection):
            self._disconnect()
        if self._connection is None:
            self._connection = self._database.engine.connect().execution_options(isolation_level="AUTOCOMMIT")
        return self._connection

    def _disconnect(self) -> None:
        if self._connection is not None:
            self._connection.invalidate()
            self._connection.close()
            self._connection = None


def _execute(connection: Connection, sql: str, values: tuple[object, ...]) -> None:
    """On the driver, with SQLAlchemy's errors: its own way costs a third of a commit."""
    driver: Any = connection.connection.driver_connection
    try:
        driver.execute(sql, values)
    except driver.Error as error:
        raise exc.DBAPIError.instance(None, None, error, driver.Error, dialect=connection.dialect) from error


def _has_hung_up(connection: Connection) -> bool:
    """Without a round trip. A move sent to a PostgreSQL that has already left would stay unconfirmed."""
    driver: Any = connection.connection.driver_connection
    try:
        driver.pgconn.consume_input()  # its farewell
        driver.pgconn.consume_input()  # the end of the stream
    except driver.OperationalError:
        return True
    return False
