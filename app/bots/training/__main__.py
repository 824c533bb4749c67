"""The command that makes the files in `app/bots/weights`."""

from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from app.bots.net import WEIGHTS, Company
from app.bots.series import cores, on_cores
from app.bots.training.school import train_into


def main(
    duel: Annotated[int, typer.Option(min=0, help="Two-player matches to learn from.")] = 10_000,
    table: Annotated[int, typer.Option(min=0, help="Matches of three to five.")] = 1_600,
    seed: int = 1,
    to: Annotated[Path, typer.Option(file_okay=False, help="The folder for the weights.")] = WEIGHTS,
    resume: Annotated[bool, typer.Option(help="Start from the weights in that folder.")] = False,
) -> None:
    """Train strong's nets by self-play: those for two players and those for more, each on a core."""
    to.mkdir(parents=True, exist_ok=True)
    jobs: list[tuple[Company, int]] = [("duel", duel), ("table", table)]
    list(on_cores(partial(train_into, to, seed, resume), [job for job in jobs if job[1]], cores()))


if __name__ == "__main__":
    typer.run(main)
