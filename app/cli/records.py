"""`el-grande export` and `import`: move matches out of and into the database, as records."""

import logging
import sys
from pathlib import Path
from typing import Annotated

import typer

from app.cli.startup import fail, open_database, read_settings
from app.cli.verify import Files, each_file, read_file
from app.engine.record import BadRecord


def export(
    to: Annotated[Path, typer.Option(metavar="DIR", help="Made if it is missing.", show_default=False)],
    ids: Annotated[list[str] | None, typer.Argument(metavar="[ID...]", show_default=False)] = None,
) -> None:
    """Write DIR/<id>.json for these matches, or for all that have ended. A live match is masked."""
    from app.rooms.exporting import NotExported, ended_ids, exported
    from app.storage import archive
    from app.storage.database import Unavailable

    database = open_database(read_settings())
    logging.disable()  # each fault gets one line below
    written = failed = 0
    try:
        to.mkdir(parents=True, exist_ok=True)
        chosen = list(dict.fromkeys(ids or ()))
        total = len(chosen) or database.call(archive.count_ended)
        matches = chosen or ended_ids(database)
        with typer.progressbar(matches, total, file=sys.stderr, hidden=not sys.stderr.isatty()) as progress:
            for match_id in progress:
                try:
                    _write(to / f"{match_id}.json", exported(database, match_id))
                    written += 1
                except NotExported as error:
                    typer.echo(f"{match_id}: {error}", err=True)
                    failed += 1
    except OSError as error:
        fail(f"cannot write to {to}: {error.strerror}")
    except Unavailable as error:
        fail(f"the database is unavailable: {error}")
    if not total:  # most likely not the server's database
        typer.echo(f"No match has ended in {database.location}", err=True)
    typer.echo(f"{written} written to {to}" + (f", {failed} left out" if failed else ""))
    raise typer.Exit(int(failed > 0))


def _write(file: Path, content: bytes) -> None:
    """Whole or not at all: a full disk must not cut an earlier export short."""
    draft = file.with_suffix(".part")
    try:
        draft.write_bytes(content)
        draft.replace(file)
    finally:
        draft.unlink(missing_ok=True)


def import_(files: Files) -> None:
    """Store records as matches. Prints each id, the same if it is already there. Exits 1 if any is bad."""
    from app.rooms.importing import import_record
    from app.storage.database import Unavailable

    database = open_database(read_settings())
    logging.disable()  # each fault gets one line below
    bad = False
    for file in each_file(files):
        try:
            outcome = import_record(database, read_file(file), "Player {}".format, keep_id=True).id
        except OSError as error:
            bad, outcome = True, f"cannot be read: {error.strerror}"
        except BadRecord as error:
            bad, outcome = True, str(error)
        except Unavailable as error:
            fail(f"{file} and the files after it were not stored: the database is unavailable: {error}")
        typer.echo(f"{file}: {outcome}")
    raise typer.Exit(int(bad))
