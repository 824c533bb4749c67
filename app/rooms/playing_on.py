"""A new room from a position of a match that has ended."""

from collections.abc import Sequence
from functools import partial

from app.engine import Seat
from app.rooms.hall import Hall
from app.rooms.match import Match
from app.rooms.orders import Order
from app.rooms.refusal import Refusal
from app.rooms.room import Room


async def play_on(hall: Hall, room: Room, played: int, bots: Sequence[str | None]) -> str:
    """Only the first `played` moves carry over, so every later draw is fresh. `bots` is by seat."""
    async with room.settled() as match:
        if not match.ended:  # the new room would show its secrets
            raise Refusal("not_over")
        last = len(match.moves) - match.state.over
        if played > last:
            raise Refusal("no_such_position", last=last)
        if len(bots) > match.options.players:
            raise Refusal("too_many_bots")
        moves = [(by, move) for by, move, _ in match.moves[:played]]
        options, hints, dummy_colour = match.options, match.hints, match.seating.dummy_colour
    new = await hall.room(await hall.create(options, hints=hints, dummy_colour=dummy_colour, moves=moves))
    with new.in_use():
        for seat, level in enumerate(bots):
            if level:
                await new.run(partial(_seat_bot, seat, level))
    return new.id


def _seat_bot(seat: Seat, level: str, _: Match) -> Order:
    return Order(seat, f"bot {level}")  # nobody has the link yet, so the seat is free
