"""Connections to SQLite or PostgreSQL. A query is a function of a connection, run off the event loop."""

import asyncio
import logging
import secrets
from collections.abc import Callable
from pathlib import Path
from typing import Any, Concatenate, ParamSpec, TypeVar

from sqlalchemy import URL, Connection, Engine, create_engine, event, exc, make_url

P = ParamSpec("P")
T = TypeVar("T")

log = logging.getLogger(__name__)

SQLITE_BUSY_SECONDS = 1.5
# A hung process holds its row locks, and without this every room would wait behind it.
POSTGRES_LOCK_TIMEOUT = "250ms"


class StorageError(Exception):
    """The database cannot be used as configured. The message is for whoever runs the server."""


class Unavailable(Exception):
    """The database did not do the work, for now: it is full, locked or out of reach."""


class Database:
    def __init__(self, url: str) -> None:
        try:
            self.url = make_url(url)
        except (exc.ArgumentError, ValueError):
            raise StorageError("the database URL must look like sqlite:///FILE or postgresql://…") from None
        # Several processes may use PostgreSQL at once, and tell each other apart by this.
        self.shared = self.url.get_backend_name() in ("postgresql", "postgres")
        self.process = secrets.token_hex(6)
        self.engine = _postgres(self.url) if self.shared else _sqlite(self.url)

    @property
    def location(self) -> str:
        """Where the data is, without a password."""
        if self.shared:
            return self.url.set(query={}).render_as_string(hide_password=True)
        return str(Path(self.url.database or "").absolute())

    def call(self, query: Callable[Concatenate[Connection, P], T], *args: P.args, **kwargs: P.kwargs) -> T:
        """Run a query in one transaction, in this thread."""
        try:
            with self.engine.begin() as connection:
                return query(connection, *args, **kwargs)
        except (exc.OperationalError, exc.InterfaceError, exc.TimeoutError) as error:
            log.warning("database unavailable: %s", getattr(error, "orig", error))
            raise Unavailable(str(getattr(error, "orig", error))) from error

    async def run(
        self, query: Callable[Concatenate[Connection, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        return await asyncio.to_thread(lambda: self.call(query, *args, **kwargs))

    def close(self) -> None:
        self.engine.dispose()


def _sqlite(url: URL) -> Engine:
    if url.get_backend_name() != "sqlite" or url.database in (None, "", ":memory:"):
        raise StorageError("the database must be a SQLite file (sqlite:///FILE) or postgresql://…")
    Path(url.database or "").parent.mkdir(parents=True, exist_ok=True)
    engine = create_engine(url, connect_args={"timeout": SQLITE_BUSY_SECONDS}, hide_parameters=True)

    @event.listens_for(engine, "connect")
    def configure(connection: Any, _: object) -> None:
        connection.execute("PRAGMA synchronous=FULL")
        connection.execute("PRAGMA foreign_keys=ON")

    return engine


def _postgres(url: URL) -> Engine:
    # Without the two timeouts, a database that vanishes would leave a commit waiting for a quarter of an hour.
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
        connection.execute("SET idle_in_transaction_session_timeout = '30s'")
        connection.commit()

    return engine
