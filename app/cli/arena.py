"""`el-grande arena`: bots against each other."""

from __future__ import annotations

import json
import sys
from collections.abc import Iterable
from dataclasses import asdict
from functools import partial
from pathlib import Path
from time import perf_counter
from typing import TYPE_CHECKING, Annotated, Any

import typer

from app.engine import Options
from app.engine.record import FORMAT

if TYPE_CHECKING:
    from app.bots.arena import Outcome
    from app.bots.series import Standing

MAX_GAMES = 10_000_000


def arena(
    bots: Annotated[
        list[str],
        typer.Argument(metavar="BOT BOT...", help="One a seat: random, easy, medium or strong."),
    ],
    games: Annotated[int, typer.Option(min=1, max=MAX_GAMES, metavar="N", help="Matches to play.")] = 100,
    seed: Annotated[int, typer.Option(metavar="S", help="The same seed gives the same matches.")] = 1,
    records: Annotated[
        Path | None, typer.Option(file_okay=False, metavar="DIR", help="Write each match's record here.")
    ] = None,
    rounds: Annotated[int, typer.Option(metavar="9|6", help="Rounds in a match.")] = 9,
    veto: Annotated[bool, typer.Option(help="Play with the Veto cards.")] = True,
    castillo: Annotated[
        str, typer.Option(metavar="closed|open", help="Bots count it either way.")
    ] = "closed",
) -> None:
    """Play bots against each other on all cores. They change seats with every match."""
    from app.bots.arena import RANDOM, play_match
    from app.bots.series import Standing, cores, on_cores

    options = _options(bots, rounds=rounds, veto=veto, castillo=castillo)
    started = perf_counter()
    match = partial(play_match, bots, options, seed, record=records is not None)
    outcomes = on_cores(match, range(games), cores(), chunk=250 if set(bots) == {RANDOM} else 1)
    standings = [Standing() for _ in bots]
    try:
        if records:
            records.mkdir(parents=True, exist_ok=True)
        for outcome in _with_progress(outcomes, games):
            for seat, entrant in enumerate(outcome.entrants):
                standings[entrant].add(outcome, seat)
            if records:
                name = f"{'-'.join(bots)}-seed{seed}-{outcome.number + 1:0{len(str(games))}}.json"
                (records / name).write_text(_record(bots, options, outcome), encoding="utf-8")
    except OSError as error:
        typer.echo(f"Cannot write the records to {records}: {error.strerror}", err=True)
        raise typer.Exit(1) from None
    seconds = perf_counter() - started
    matches = "1 match" if games == 1 else f"{games:,} matches"
    typer.echo(
        f"{matches} of {rounds} rounds, seed {seed}, in {seconds:.2f} s ({games / seconds:,.2f} a second)"
    )
    typer.echo(_table(bots, standings, games, rounds))


def _options(bots: list[str], **chosen: Any) -> Options:
    from app.bots.arena import BOTS

    for bot in bots:
        if bot not in BOTS:
            raise typer.BadParameter(f"there is no bot called {bot!r}; choose from {', '.join(BOTS)}")
    if not 2 <= len(bots) <= 5:
        raise typer.BadParameter(f"name 2 to 5 bots, one for each seat, not {len(bots)}")
    try:
        return Options(players=len(bots), **chosen)
    except ValueError as error:
        raise typer.BadParameter(str(error)) from None


def _with_progress(outcomes: Iterable[Outcome], games: int) -> Iterable[Outcome]:
    if not sys.stderr.isatty():
        return outcomes
    from rich.console import Console
    from rich.progress import track

    return track(outcomes, "Playing", total=games, console=Console(stderr=True), transient=True)


def _record(bots: list[str], options: Options, outcome: Outcome) -> str:
    return json.dumps(
        {
            "format": FORMAT,
            "options": asdict(options),
            "names": [bots[entrant] for entrant in outcome.entrants],
            "scores": outcome.scores,
            "moves": [{"by": by, "move": move} for by, move in outcome.moves],
        }
    )


def _table(bots: list[str], standings: list[Standing], games: int, rounds: int) -> str:
    rows = [("bot", "wins", "95% interval", "points", "margin", "CPU a turn", "slowest")]
    for bot, standing in zip(bots, standings, strict=True):
        low, high = standing.win_interval()
        margin, spread = standing.margin()
        rows.append(
            (
                bot,
                f"{standing.wins / games:.1%}",
                f"{low:.1%} to {high:.1%}",
                f"{standing.points / games:.1f}",
                f"{margin:+.1f}" + ("" if spread is None else f" +/- {spread:.1f}"),
                f"{standing.seconds / games / rounds:.3f} s",
                f"{standing.slowest:.3f} s",
            )
        )
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "\n".join(
        "  ".join([row[0].ljust(widths[0]), *map(str.rjust, row[1:], widths[1:])]) for row in rows
    )
