"""The command that makes the files in `app/bots/weights`."""

from pathlib import Path
from time import monotonic
from typing import Annotated
from zipfile import BadZipFile

import typer

from app.bots.net import WEIGHTS, Company, Nets, read_nets
from app.bots.series import cores, workers
from app.bots.training.school import BATCHES, train


def main(
    duel: Annotated[int, typer.Option(min=0, help="Two-player matches to learn from.")] = 80_000,
    table: Annotated[int, typer.Option(min=0, help="Matches of three to five.")] = 2_000,
    seed: int = 1,
    to: Annotated[Path, typer.Option(file_okay=False, help="The folder for the weights.")] = WEIGHTS,
    resume: Annotated[bool, typer.Option(help="Only polish the weights in that folder.")] = False,
) -> None:
    """Train strong's nets by self-play: those for two players, then those for more."""
    to.mkdir(parents=True, exist_ok=True)
    asked: dict[Company, int] = {"duel": duel, "table": table}
    files = {company: to / f"{company}.npz" for company, matches in asked.items() if matches}
    starts = {company: _resumed(file) for company, file in files.items() if resume}
    with workers(min(cores(), BATCHES)) as pool:
        for company, file in files.items():
            # Good weights stay until the new ones are finished, and a server never reads half a file.
            began, draft = monotonic(), file.with_suffix(".draft.npz")
            for done, error, nets in train(company, asked[company], seed, starts.get(company), pool):
                nets.save(draft)
                typer.echo(f"{company}: {done:,} matches, error {error:.2f}, {monotonic() - began:.0f} s")
            draft.replace(file)


def _resumed(file: Path) -> Nets:
    try:
        return read_nets(file)
    except (OSError, EOFError, ValueError, KeyError, BadZipFile) as error:
        reason = f"{file} is missing, damaged or from another version: train without --resume"
        raise typer.BadParameter(reason) from error


if __name__ == "__main__":
    typer.run(main)
