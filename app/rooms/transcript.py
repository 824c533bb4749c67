"""All that a record keeps of a match. The replay is told from this alone, so an import replays the same."""

from collections.abc import Iterator
from dataclasses import dataclass

from app.engine import CHANCE, Options, Seat
from app.rooms.match import Match
from app.rooms.seating import Player
from app.rooms.undo import Standing
from app.storage.log import Entry


@dataclass(frozen=True, slots=True)
class Transcript:
    options: Options
    players: tuple[Player | None, ...]
    dummy_colour: str | None
    moves: tuple[Standing, ...]
    played_out: bool  # whether the moves reach the last scoring
    ended: bool


def transcript_of(match: Match) -> Transcript:
    players, dummy_colour = tuple(match.seating.players), match.seating.view()["dummy_colour"]
    return Transcript(match.options, players, dummy_colour, tuple(match.moves), match.state.over, match.ended)


def retell(transcript: Transcript, match: Match, started_at: int = 0, ended_at: int = 0) -> Iterator[Entry]:
    """The entries that make a new `match` the same again. Apply each before asking for the next."""

    def entry(actor: Seat | None, move: str, source: str = "copied", *, last: bool = False) -> Entry:
        return Entry(match.seq + 1, actor, move, source, ended_at if last else started_at)

    if transcript.dummy_colour:
        yield entry(None, f"dummy {transcript.dummy_colour}")
    for seat, player in enumerate(transcript.players):
        if player:
            sitting = f"join {player.colour}" if player.colour else f"bot {player.bot}"
            yield entry(seat, f"{sitting} {player.name}")
    leaving = _resignations(transcript)
    for number, (by, move, bot) in enumerate(transcript.moves):
        for seat in [seat for seat, before in leaving.items() if before == number]:
            if match.options.players > 2 and match.seating.people != [seat]:  # or it would end the match
                del leaving[seat]
                yield entry(seat, "resign")
        last = number == len(transcript.moves) - 1
        yield entry(None if by == CHANCE else by, move, "bot" if bot else "copied", last=last)
    for seat in leaving:
        if not match.ended:
            yield entry(seat, "resign", last=True)
    if transcript.ended and not match.ended:
        yield entry(None, "abandon", last=True)


def _resignations(transcript: Transcript) -> dict[Seat, int]:
    """The index of the move before which each seat resigns. Whoever left last, with no stand-in, is last."""
    resigned = [
        (seat, player) for seat, player in enumerate(transcript.players) if player and player.resigned
    ]
    moments: dict[Seat, int] = {}
    for seat, _ in sorted(resigned, key=lambda pair: pair[1].bot is None):
        taken_over = (n for n, (by, _, bot) in enumerate(transcript.moves) if by == seat and bot)
        moments[seat] = next(taken_over, len(transcript.moves) - transcript.played_out)
    return moments
