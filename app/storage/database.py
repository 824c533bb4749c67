"""Connections to SQLite or PostgreSQL. A query is a function of a connection, run off the event loop."""

import asyncio
import logging
import secrets
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, nullcontext, suppress
from pathlib import Path
from typing import Any, Concatenate, ParamSpec, TypeVar

from sqlalchemy import URL, Connection, Engine, create_engine, event, exc, make_url

P = ParamSpec("P")
T = TypeVar("T")

log = logging.getLogger(__name__)

SQLITE_BUSY_SECONDS = 1.5
# A hung process holds its row locks. Without the first limit every room would wait behind it, and without
# the second its own rooms would wait for ever.
POSTGRES_LOCK_TIMEOUT = "250ms"
POSTGRES_IDLE_TRANSACTION_TIMEOUT = "10s"

_FAULTS = (exc.OperationalError, exc.InterfaceError, exc.InternalError, exc.TimeoutError)
_ROW_LOCKED = ("55P03", "40P01")  # lock timeout, deadlock


class StorageError(Exception):
    """The database cannot be used as configured. The message is for whoever runs the server."""


class Unavailable(Exception):
    """The database did not do the work, for now: it is full, locked or out of reach."""

    code = "not_stored"


class Unconfirmed(Unavailable):
    """The connection was lost during a commit, so the work may have been done after all."""

    code = "unconfirmed"


class RowLocked(Unavailable):
    """Another process holds one match's rows. Other matches can still be written."""


class _FileLocked(Exception):
    pass


class Database:
    def __init__(self, url: str) -> None:
        try:
            self.url = make_url(url)
        except (exc.ArgumentError, ValueError):
            raise StorageError("the database URL must look like sqlite:///FILE or postgresql://…") from None
        # Several processes may use PostgreSQL at once, and tell each other apart by this.
        self.shared = self.url.get_backend_name() in ("postgresql", "postgres")
        self.process = secrets.token_hex(6)
        self.engine = _postgres(self.url) if self.shared else _sqlite(self.url, SQLITE_BUSY_SECONDS)
        # SQLite has one lock, and whoever waits for it only polls. So our own threads take turns at it.
        self.turn = nullcontext() if self.shared else threading.Lock()
        self._impatient = None if self.shared else _sqlite(self.url, 0)
        self._line = ThreadPoolExecutor(1, "sqlite-line")
        self._failed_at = self._logged_at = float("-inf")

    @property
    def location(self) -> str:
        """Where the data is, without a password."""
        if self.shared:
            return self.url.set(query={}).render_as_string(hide_password=True)
        return str(Path(self.url.database or "").absolute())

    def call(self, query: Callable[Concatenate[Connection, P], T], *args: P.args, **kwargs: P.kwargs) -> T:
        """Run a query in one transaction, in this thread."""
        with self.faults(), self.engine.connect() as connection:
            transaction = connection.begin()
            result = query(connection, *args, **kwargs)
            with self.faults(committing=True):
                transaction.commit()
            return result

    async def run(
        self, query: Callable[Concatenate[Connection, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """A query that finds the SQLite file locked is rolled back and run again, so it must bear that."""

        def work(connection: Connection) -> T:
            return query(connection, *args, **kwargs)

        with suppress(_FileLocked):
            return await asyncio.to_thread(self._call_without_waiting, work)
        # Those that wait share one thread, or they would use up the threads that reading needs.
        loop = asyncio.get_running_loop()
        return await loop.run_in_executor(self._line, self._call_in_turn, work, time.monotonic())

    def hold(self, connection: Connection, match_id: str) -> None:
        """Before a transaction's first write: until it ends, nobody adds to this match's log."""
        if self.shared:  # an entry's foreign key needs a share in this row
            connection.exec_driver_sql("SELECT FROM matches WHERE id = %s FOR UPDATE", (match_id,))
        else:
            connection.exec_driver_sql("BEGIN IMMEDIATE")

    @contextmanager
    def faults(self, *, committing: bool = False) -> Iterator[None]:
        """Turns the driver's errors that are not the query's fault into `Unavailable`."""
        try:
            yield
        except _FAULTS as error:
            cause: Any = getattr(error, "orig", error)
            self._failed_at = time.monotonic()
            if self._failed_at > self._logged_at + 1:  # an outage under load would flood the log
                self._logged_at = self._failed_at
                log.warning("database unavailable: %s", cause)
            if getattr(cause, "sqlstate", None) in _ROW_LOCKED:
                raise RowLocked(str(cause)) from error
            # Only an ERROR is PostgreSQL's word that it has rolled back.
            if committing and self.shared and cause.diag.severity_nonlocalized != "ERROR":
                raise Unconfirmed(str(cause)) from error
            raise Unavailable(str(cause)) from error

    def close(self) -> None:
        self._line.shutdown(wait=False, cancel_futures=True)
        self.engine.dispose()
        if self._impatient:
            self._impatient.dispose()

    def _call_without_waiting(self, work: Callable[[Connection], T]) -> T:
        if self._impatient is None:
            return self.call(work)
        with self.faults():
            try:
                with self._impatient.begin() as connection:
                    return work(connection)
            except exc.OperationalError as error:
                if getattr(error.orig, "sqlite_errorname", "").startswith("SQLITE_BUSY"):
                    raise _FileLocked from None
                raise

    def _call_in_turn(self, work: Callable[[Connection], T], since: float) -> T:
        with self.turn:
            if self._failed_at > since:  # one ahead of us has waited in vain for the whole line
                raise Unavailable("database is locked")
            return self.call(work)


def _sqlite(url: URL, busy_seconds: float) -> Engine:
    if url.get_backend_name() != "sqlite" or url.database in (None, "", ":memory:"):
        raise StorageError("the database must be a SQLite file (sqlite:///FILE) or postgresql://…")
    Path(url.database or "").parent.mkdir(parents=True, exist_ok=True)
    engine = create_engine(url, connect_args={"timeout": busy_seconds}, hide_parameters=True)

    @event.listens_for(engine, "connect")
    def configure(connection: Any, _: object) -> None:
        connection.execute("PRAGMA synchronous=FULL")
        connection.execute("PRAGMA foreign_keys=ON")

    return engine


def _postgres(url: URL) -> Engine:
    # Without the two timeouts, a database that vanishes leaves a commit waiting for a quarter of an hour.
    arguments = {"connect_timeout": 3, "tcp_user_timeout": 10_000}
    try:
        engine = create_engine(
            url.set(drivername="postgresql+psycopg"),
            connect_args=arguments,
            pool_pre_ping=True,
            hide_parameters=True,
        )
    except ImportError:
        raise StorageError('PostgreSQL needs the `postgres` extra: pip install ".[postgres]"') from None

    @event.listens_for(engine, "connect")
    def configure(connection: Any, _: object) -> None:
        connection.execute(f"SET lock_timeout = '{POSTGRES_LOCK_TIMEOUT}'")
        connection.execute(f"SET idle_in_transaction_session_timeout = '{POSTGRES_IDLE_TRANSACTION_TIMEOUT}'")
        connection.commit()

    return engine
