"""What a seat may ask about its open prompt: a preview of the options, or a hint."""

from functools import partial
from typing import Any

from app.engine import CHANCE, Actor, Move, Seat, State, play
from app.engine.barred import barred
from app.engine.board import CASTILLO
from app.engine.forecast import Points, castillo_closed, pays_now, total
from app.rooms import orders
from app.rooms.audience import Holder
from app.rooms.bot_seats import think
from app.rooms.match import forced_move
from app.rooms.pool import Pool
from app.rooms.refusal import Refusal
from app.rooms.room import Room
from app.rooms.undo import is_final

# These would run on into shown discs or a general scoring.
_NOT_FORESEEN = ("end", "disc ")


async def preview(room: Room, holder: Holder, prompt: int) -> dict[str, Any]:
    seat, state = await _position(room, holder, prompt)
    options = state.asked[seat]
    known = _as_shown(state)
    worth = _worth(known)
    gains = {move: gain for move in options if any(gain := _gain(known, worth, seat, [move]))}
    final = [move for move in options if _is_final(state, seat, move)]
    return {
        "type": "preview",
        "prompt": prompt,
        "gains": gains,
        "barred": barred(state, seat),
        "final": final,
    }


async def hint(room: Room, pool: Pool, holder: Holder, prompt: int) -> dict[str, Any]:
    await room.run(partial(orders.hint, holder, prompt))
    seat, state = await _position(room, holder, prompt)
    moves = await think(pool, "strong", state, seat)
    known = _as_shown(state)
    return {
        "type": "hint",
        "prompt": prompt,
        "moves": moves,
        "gain": _gain(known, _worth(known), seat, moves),
    }


async def _position(room: Room, holder: Holder, prompt: int) -> tuple[Seat, State]:
    try:
        async with room.settled(catch_up=False) as match:
            return orders.seat_asked(holder, prompt, match), match.state.copy()
    except Refusal:
        async with room.settled() as match:
            return orders.seat_asked(holder, prompt, match), match.state.copy()


def _as_shown(state: State) -> State:
    """The position with nobody to veto, and with a closed Castillo emptied so that no sum can tell of it."""
    known = state.copy()
    known.vetoes = ((),) * state.players
    if castillo_closed(state):
        known.board[CASTILLO] = (0,) * len(state.province)
    return known


def _worth(state: State) -> Points:
    return total(state, [tuple(state.scores), *pays_now(state, closed=castillo_closed(state)).values()])


def _gain(known: State, worth: Points, seat: Seat, moves: list[Move]) -> list[int]:
    after = known.copy()
    for move in moves:
        if move.startswith(_NOT_FORESEEN) or move not in after.asked.get(seat, ()):
            break
        play(after, seat, move)
    if castillo_closed(known) and any(e["type"] == "score" and e["place"] == CASTILLO for e in after.events):
        after.scores = known.scores
    return [new - old for new, old in zip(_worth(after), worth, strict=True)]


def _is_final(state: State, seat: Seat, move: Move) -> bool:
    after = state.copy()
    play(after, seat, move)
    actors: list[Actor] = []
    while CHANCE not in after.asked and (forced := forced_move(after)):
        actors.append(forced[0])
        play(after, *forced)
    return is_final(seat, move, actors, after)
