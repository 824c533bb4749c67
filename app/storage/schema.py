"""Brings a database to this version's schema. Alembic owns the steps."""

from sqlalchemy import Connection, exc, inspect, text

from app.resources import folder
from app.storage.database import Database, StorageError

_MIGRATION_LOCK = 0x456C4772  # any number that all our processes agree on


def revisions() -> list[str]:
    """Oldest first. A migration's file name starts with its revision."""
    return sorted(
        path.name.partition("_")[0] for path in (folder("migrations") / "versions").glob("[0-9]*.py")
    )


def migrate(database: Database) -> None:
    try:
        with database.engine.connect() as connection:
            due = _is_due(connection)
            if not database.shared:
                connection.exec_driver_sql("PRAGMA journal_mode=WAL")
            if due:
                _upgrade(connection, shared=database.shared)
    except exc.DBAPIError as error:
        raise StorageError(f"cannot open the database at {database.location}: {error.orig}") from None


def _is_due(connection: Connection) -> bool:
    if not inspect(connection).has_table("alembic_version"):
        return True
    current = connection.scalar(text("SELECT version_num FROM alembic_version"))
    known = revisions()
    if current is not None and current not in known:
        raise StorageError(
            f"this database was written by a newer version of El Grande (schema {current}; this version "
            f"knows up to {known[-1]}). It has not been changed. Upgrade el-grande to open it."
        )
    return bool(current != known[-1])


def _upgrade(connection: Connection, *, shared: bool) -> None:
    """In one transaction and under a lock, so that a crash leaves nothing and several starts migrate once."""
    # Slow to import, and most starts have nothing to migrate.
    from alembic import command
    from alembic.config import Config

    if shared:
        connection.exec_driver_sql("SET LOCAL lock_timeout = 0")
        connection.exec_driver_sql(f"SELECT pg_advisory_xact_lock({_MIGRATION_LOCK})")
    else:
        connection.exec_driver_sql("BEGIN IMMEDIATE")
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(folder("migrations")).replace("%", "%%"))
    command.upgrade(config, "head")
    connection.commit()
