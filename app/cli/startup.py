"""What the commands that use the database begin with."""

from typing import TYPE_CHECKING, NoReturn

import typer

if TYPE_CHECKING:
    from app.settings import Settings
    from app.storage.database import Database


def fail(message: str) -> NoReturn:
    typer.echo(f"el-grande: {message}", err=True)
    raise typer.Exit(1)


def read_settings() -> "Settings":
    from pydantic import ValidationError

    from app.settings import Settings

    try:
        return Settings()
    except ValidationError as error:
        fail("; ".join(f"EL_GRANDE_{str(e['loc'][0]).upper()}: {e['msg']}" for e in error.errors()))


def open_database(settings: "Settings") -> "Database":
    """Migrated to this version."""
    from app.storage.database import Database, StorageError
    from app.storage.schema import migrate

    try:
        database = Database(settings.database_url)
        migrate(database)
    except (StorageError, OSError) as error:
        fail(str(error))
    return database
