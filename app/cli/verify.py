"""`el-grande verify`: replay records against the rules."""

from pathlib import Path
from typing import Annotated

import typer

from app.engine import record as records


def read_file(file: str) -> records.Record:
    with Path(file).open("rb") as stream:
        return records.read_record(stream.read(records.MAX_RECORD_BYTES + 1))


def verify(files: Annotated[list[str], typer.Argument(metavar="FILE...", show_default=False)]) -> None:
    """Replay records. Prints one line a file, and exits 1 if any is bad."""
    bad = False
    for file in files:
        try:
            verdict = _verdict(read_file(file))
        except OSError as error:
            bad, verdict = True, f"cannot be read: {error.strerror}"
        except records.BadRecord as error:
            bad, verdict = True, str(error)
        typer.echo(f"{file}: {verdict}")
    raise typer.Exit(int(bad))


def _verdict(record: records.Record) -> str:
    state = records.verify(record)
    progress = "finished" if state.over else f"unfinished, in round {state.round}"
    return f"ok ({progress}, {len(record.moves)} moves, scores {', '.join(map(str, state.scores))})"
