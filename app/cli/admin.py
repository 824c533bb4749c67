"""`el-grande backup` and `el-grande admin-password`."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from app.cli.startup import fail, open_database, read_settings

if TYPE_CHECKING:
    from sqlalchemy import Connection

    from app.settings import Settings
    from app.storage.database import Database

PASSWORD_LENGTHS = range(8, 1001)

_SHOWN = "Admin password: "


def backup(
    file: Annotated[Path, typer.Argument(metavar="FILE", dir_okay=False, show_default=False)],
    force: Annotated[bool, typer.Option("--force", help="Replace FILE if it exists.")] = False,
) -> None:
    """Copy the SQLite database, even while the server runs."""
    import sqlite3

    from app.storage.admin.backup import copy
    from app.storage.database import Database, StorageError

    try:
        database = Database(read_settings().database_url)  # not migrated: this is the step before an upgrade
        source = Path(database.location)
        if database.shared:
            fail(f"PostgreSQL has its own tool: pg_dump --format=custom --file={file} {database.location}")
        if not source.is_file():
            fail(f"there is no database at {source}. Is EL_GRANDE_DATABASE_URL set as for the server?")
        if file.resolve() in [Path(f"{source.resolve()}{suffix}") for suffix in ("", "-wal", "-shm")]:
            fail(f"{file} is the database itself")
        if file.exists() and not force:
            fail(f"{file} exists. Choose another name, or add --force to replace it.")
        copy(source, file)
    except OSError as error:
        fail(f"cannot write {file}: {error.strerror}")
    except (StorageError, sqlite3.Error) as error:
        fail(f"no backup was made: {error}")
    typer.echo(f"Copied {source} to {file} ({file.stat().st_size:,} bytes)")


def admin_password(
    ask: Annotated[
        bool, typer.Option("--ask", help="Type a password of your own, or pipe it in, instead.")
    ] = False,
) -> None:
    """Set a new random admin password and print it. Everyone is signed out."""
    from app.storage.admin import password as passwords
    from app.storage.database import Unavailable

    settings = read_settings()
    database = open_database(settings)
    password = _chosen_password() if ask else passwords.invent()
    try:
        database.call(_change_password, passwords.hashed(password))
    except Unavailable as error:
        fail(f"the password was not changed: {error}")
    finally:
        database.close()
    typer.echo("The admin password has been changed." if ask else _SHOWN + password)
    if settings.admin_password:
        typer.echo("A server with EL_GRANDE_ADMIN_PASSWORD set takes only that password.", err=True)


def _chosen_password() -> str:
    if sys.stdin.isatty():
        password: str = typer.prompt("New admin password", hide_input=True, confirmation_prompt=True)
    else:
        password = sys.stdin.readline(PASSWORD_LENGTHS.stop).rstrip("\r\n")
    if len(password) not in PASSWORD_LENGTHS:
        fail(
            f"a password has {PASSWORD_LENGTHS[0]} to {PASSWORD_LENGTHS[-1]} characters; nothing was changed"
        )
    return password


def _change_password(connection: "Connection", digest: str) -> None:
    from app.storage.admin import audit, password, sessions

    password.replace(connection, digest)
    sessions.end_all(connection)
    sessions.forget_attempts(connection)
    audit.add(connection, "password")


def admin_notice(settings: "Settings", database: "Database") -> str:
    """What `serve` says about the console. The first time, this makes the password."""
    from app.storage.admin.password import make_first

    if settings.admin_password:
        return "The admin console is at /admin, behind EL_GRANDE_ADMIN_PASSWORD"
    if password := make_first(database):
        return (
            f"The admin console is at /admin. Keep its password: it is shown only once.\n{_SHOWN}{password}"
        )
    return "The admin console is at /admin. If its password is lost, run `el-grande admin-password`."
