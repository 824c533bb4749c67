"""Each command's checks against a match. A command that passes becomes an order: one entry to make."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from app.engine import Move, Seat
from app.rooms.audience import Holder, is_unseated
from app.rooms.match import Match
from app.rooms.refusal import Refusal
from app.rooms.seating import COLOURS
from app.storage import keys
from app.storage.writer import Also

# A long five-player match has 600 entries. Without a limit, moving and undoing could fill a disk.
MOST_ENTRIES = 10_000


class Order(NamedTuple):
    actor: Seat | None
    move: str
    source: str = "player"
    also: Sequence[Also] = ()


def seat_held(holder: Holder, match: Match) -> Seat:
    if holder.seat is None or is_unseated(match, holder):
        raise Refusal("not_seated")
    return holder.seat


def seat_in_play(holder: Holder, match: Match) -> Seat:
    seat = seat_held(holder, match)
    if match.status != "playing":
        raise Refusal("match_over" if match.ended else "not_started")
    if seat in match.seating.bots:
        raise Refusal("resigned")
    return seat


def seat_asked(holder: Holder, prompt: int, match: Match) -> Seat:
    if match.prompts.get(seat_held(holder, match)) != prompt and match.status != "waiting":
        raise Refusal("stale_prompt")
    return seat_in_play(holder, match)


def move(holder: Holder, prompt: int, move: Move, match: Match) -> Order:
    seat = seat_asked(holder, prompt, match)
    if move not in match.state.asked[seat]:
        raise Refusal("illegal_move")
    return Order(seat, move)


def bot_move(seat: Seat, prompt: int, move: Move, match: Match) -> Order:
    if match.prompts.get(seat) != prompt:
        raise Refusal("stale_prompt")
    if move not in match.state.asked[seat]:
        raise ValueError(f"the bot chose {move}, which is not on offer")
    return Order(seat, move, "bot")


def undo(holder: Holder, command: int, match: Match) -> Order:
    seat = seat_in_play(holder, match)
    if match.undo_id(seat) != command:
        raise Refusal("cannot_undo")
    _check_room_in_log(match)
    return Order(seat, f"undo {command}")


def hint(holder: Holder, prompt: int, match: Match) -> Order:
    seat = seat_asked(holder, prompt, match)
    if not match.hints_allowed:
        raise Refusal("no_hints")
    _check_room_in_log(match)
    return Order(seat, "hint")


def resign(holder: Holder, match: Match) -> Order:
    return Order(seat_in_play(holder, match), "resign")


def join(
    name: str, colour: str | None, dummy_colour: str | None, credentials: Sequence[str], match: Match
) -> Order:
    seat, seating = _empty_seats(match)[0], match.seating
    free = seating.free_colours
    if dummy_colour:
        if match.options.players != 2:
            raise Refusal("no_dummy")
        if seating.people and dummy_colour != seating.view()["dummy_colour"]:
            raise Refusal("dummy_chosen")
        free = [
            other for other in COLOURS if other in (*free, seating.dummy_colour) and other != dummy_colour
        ]
    if colour and colour not in free:
        raise Refusal("colour_taken")
    colours = "/".join(filter(None, [colour or free[0], dummy_colour]))
    grant = partial(keys.grant, match_id=match.id, seat=seat, credentials=credentials)
    return Order(seat, f"join {colours} {name}", also=[grant])


def add_bot(holder: Holder, level: str, match: Match) -> Order:
    seat_held(holder, match)
    return Order(_empty_seats(match)[-1], f"bot {level}")


def leave(holder: Holder, seat: Seat, match: Match) -> Order:
    own = seat_held(holder, match)
    if match.status != "waiting":
        raise Refusal("already_started")
    if seat != own and seat not in match.seating.bots:
        raise Refusal("not_your_seat")
    return Order(seat, "leave", also=[partial(keys.revoke, match_id=match.id, seat=seat)])


def abandon(also: Sequence[Also], match: Match) -> Order:
    """By the admin."""
    if match.ended:
        raise Refusal("match_over")
    return Order(None, "abandon", "admin", also)


def relink(seat: Seat, token: str, also: Sequence[Also], match: Match) -> Order:
    """By the admin: `token` becomes the only key to the seat."""
    if seat not in match.seating.people:
        raise Refusal("no_person_there")
    revoke = partial(keys.revoke, match_id=match.id, seat=seat)
    grant = partial(keys.grant, match_id=match.id, seat=seat, credentials=[token])
    return Order(seat, "relink", "admin", [revoke, grant, *also])


def _empty_seats(match: Match) -> list[Seat]:
    if not match.seating.empty:
        raise Refusal("match_full")
    if match.ended:
        raise Refusal("match_over")
    _check_room_in_log(match)
    return match.seating.empty


def _check_room_in_log(match: Match) -> None:
    if match.seq >= MOST_ENTRIES:
        raise Refusal("log_full")
