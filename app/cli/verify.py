"""`el-grande verify`: replay records against the rules."""

from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

import typer

from app.engine import record as records

Files = Annotated[
    list[str],
    typer.Argument(metavar="FILE...", help="A folder stands for its .json files.", show_default=False),
]


def each_file(given: list[str]) -> Iterator[str]:
    """No command line holds the names of 100,000 exported matches. A folder with none is a bad file."""
    for name in given:
        yield from sorted(map(str, Path(name).glob("*.json")) if name else ()) or [name]


def read_file(file: str) -> records.Record:
    with Path(file).open("rb") as stream:
        return records.read_record(stream.read(records.MAX_RECORD_BYTES + 1))


def verify(files: Files) -> None:
    """Replay records. Prints one line a file, and exits 1 if any is bad."""
    bad = False
    for file in each_file(files):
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
