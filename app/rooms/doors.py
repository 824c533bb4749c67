"""Getting a seat, on this device or another, and a seat in the rematch."""

import base64
import hashlib
import secrets
from contextlib import suppress
from functools import partial

from sqlalchemy import Connection

from app.engine import Seat
from app.rooms import orders, stored
from app.rooms.audience import Holder
from app.rooms.match import Match
from app.rooms.orders import Order
from app.rooms.refusal import Refusal
from app.rooms.room import Room
from app.rooms.text import clean_name
from app.storage import keys
from app.storage.database import Database


def new_credential() -> str:
    return secrets.token_urlsafe(24)


async def join(
    room: Room,
    database: Database,
    name: str,
    *,
    colour: str | None,
    dummy_colour: str | None,
    key: str | None,
    browser: str,
) -> tuple[Seat, str]:
    """Returns the seat and its token. The token follows from `key`, so a repeat finds both again."""
    name = clean_name(name)
    token = _token_for(room.id, key) if key else new_credential()
    order = partial(orders.join, name, colour, dummy_colour, [token, browser])
    while True:
        caller = await room.identify(token) if key else None
        if caller and caller.seat is not None:
            return await claim(room, database, token, browser), token
        with suppress(_Overtaken):
            seat = (await room.run(partial(_unless_overtaken, caller, order)))[0].actor
            assert seat is not None
            return seat, token


class _Overtaken(Exception):
    """Someone has sat down since we looked for the key, perhaps with that very key."""


def _unless_overtaken(caller: Holder | None, decide: partial[Order], match: Match) -> Order:
    if caller and match.seating.last_joined > caller.since:
        raise _Overtaken
    return decide(match)


def _token_for(match_id: str, key: str) -> str:
    digest = hashlib.sha256(f"{match_id} {key}".encode(errors="replace")).digest()
    return base64.urlsafe_b64encode(digest[:24]).decode()


async def claim(room: Room, database: Database, credential: str | None, new: str) -> Seat:
    """Let `new` hold the seat that `credential` holds."""

    def share(connection: Connection) -> Seat | None:
        if not credential or keys.seat_of(connection, room.id, credential) is None:
            return None
        # Or a key granted while the seat is given up or relinked would outlive that, and hold the seat still.
        database.hold(connection, room.id)
        seat = keys.seat_of(connection, room.id, credential)
        if seat is not None and keys.seat_of(connection, room.id, new) != seat:
            keys.grant(connection, room.id, seat, [new])
        return seat

    seat = await database.run(share)
    if seat is None:
        raise Refusal("bad_seat_link")
    return seat


class _AlreadyMade(Exception):
    pass


async def rematch(room: Room, holder: Holder) -> str:
    with suppress(_AlreadyMade):
        await room.run(partial(_order_rematch, holder))
    return str(room.view["rematch"])


def _order_rematch(holder: Holder, match: Match) -> Order:
    seat = orders.seat_held(holder, match)
    if match.rematch:
        raise _AlreadyMade
    if not match.ended:
        raise Refusal("not_over")
    again = Match(stored.new_id(), match.options, hints=match.hints)
    entries = (
        again.enter(None, f"dummy {match.seating.dummy_colour}", "copied")
        if match.seating.dummy_colour
        else []
    )
    for other, player in enumerate(match.seating.players):
        if player:
            sitting = f"join {player.colour} {player.name}" if player.colour else f"bot {player.bot}"
            entries += again.enter(other, sitting, "copied")
    store = partial(stored.store_new, match=again, entries=entries, origin="rematch")
    carry_over = partial(keys.carry_over, match_id=match.id, rematch_id=again.id)
    return Order(seat, f"rematch {again.id}", also=[store, carry_over])
