"""LISTEN/NOTIFY between processes. A notice is only a hint to read: any may be lost."""

import asyncio
import logging
from collections.abc import Callable, Sequence
from typing import Literal, NoReturn, TypeAlias

from sqlalchemy import Connection

from app.storage.database import Database

Topic: TypeAlias = Literal["log", "chat", "presence"]
Statement: TypeAlias = tuple[str, tuple[object, ...]]

CHANNEL = "el_grande"
_IDS_A_NOTICE = 400  # a payload holds 8,000 bytes
_NOTIFY = "SELECT pg_notify(%s, %s)"
_RETRY_SECONDS = 0.5

log = logging.getLogger(__name__)


def announce(connection: Connection, database: Database, topic: Topic, match_ids: Sequence[str]) -> None:
    """Delivered when the connection's transaction commits."""
    if database.shared:
        for start in range(0, len(match_ids), _IDS_A_NOTICE):
            connection.exec_driver_sql(
                _NOTIFY, _arguments(database, topic, match_ids[start : start + _IDS_A_NOTICE])
            )


def announcing(write: Statement, database: Database, topic: Topic, match_ids: Sequence[str]) -> Statement:
    """One PostgreSQL statement that both writes and announces, for as many matches as fit one notice."""
    sql, values = write
    return f"WITH written AS ({sql}) {_NOTIFY}", values + _arguments(database, topic, match_ids)


def _arguments(database: Database, topic: Topic, match_ids: Sequence[str]) -> tuple[str, str]:
    return CHANNEL, " ".join([database.process, topic, *match_ids])


async def listen(
    database: Database, heard: Callable[[str, str], None], missed: Callable[[], None]
) -> NoReturn:
    """Calls `heard(topic, match id)` for other processes' notices, and `missed()` after each gap."""
    import psycopg  # an optional extra

    address = database.url.set(drivername="postgresql").render_as_string(hide_password=False)
    warned = False
    while True:
        try:
            connecting = psycopg.AsyncConnection.connect(
                address, autocommit=True, connect_timeout=3, keepalives_idle=10, keepalives_interval=2
            )
            async with await connecting as connection:
                await connection.execute(f"LISTEN {CHANNEL}")
                warned = False
                missed()
                async for notice in connection.notifies():
                    process, topic, *match_ids = notice.payload.split()
                    if process != database.process:
                        for match_id in match_ids:
                            heard(topic, match_id)
        except psycopg.Error as error:
            if not warned:
                log.warning("not listening to the database: %s", error)
            warned = True
            await asyncio.sleep(_RETRY_SECONDS)
