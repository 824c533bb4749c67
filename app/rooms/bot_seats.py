"""Plays the seats that bots hold."""

import asyncio
import secrets
from functools import partial

from app import bots
from app.engine import Move, Seat, State
from app.rooms import errands, orders
from app.rooms.pool import Pool
from app.rooms.refusal import Refusal
from app.rooms.room import Room

THINKING_SECONDS = 2.5
# The process that stored a move thinks for the bot. Any other waits this long before it takes over.
TAKEOVER_SECONDS = 5.0
# Rooms that nobody is in wait for a free worker. Beyond this many they wait in the database, not in memory.
MOST_IN_LINE = 100


async def think(pool: Pool, level: str, state: State, seat: Seat) -> list[Move]:
    return await pool.run(bots.plan, level, state, seat, secrets.randbits(63), THINKING_SECONDS)


class BotSeats:
    def __init__(self, pool: Pool, *, shared: bool) -> None:
        self._pool, self._shared = pool, shared
        self._playing: set[Room] = set()
        self._waiting: dict[Room, asyncio.TimerHandle] = {}
        self._line: dict[Room, asyncio.Event] = {}
        self._thinking = 0

    @property
    def has_backlog(self) -> bool:
        return len(self._line) + len(self._waiting) >= MOST_IN_LINE

    def hurry(self, room: Room) -> None:
        """Someone has come to look, so the room's bot waits in line no longer."""
        if turn := self._line.pop(room, None):
            turn.set()

    def is_busy(self, room: Room) -> bool:
        return room in self._playing or room in self._waiting

    def wake(self, room: Room, ours: bool) -> None:
        """A bot has to decide, after a command that this process stored or that it only read."""
        if timer := self._waiting.pop(room, None):
            timer.cancel()
        if self._shared and not ours:
            self._waiting[room] = asyncio.get_running_loop().call_later(
                TAKEOVER_SECONDS, self.wake, room, True
            )
        elif room not in self._playing:
            self._playing.add(room)
            errands.start(self._play(room))

    async def _play(self, room: Room) -> None:
        try:
            while True:
                async with room.settled() as match:
                    seat = match.bot_due()
                    if seat is None or room in self._waiting:
                        return
                    level, prompt, state = match.seating.bots[seat], match.prompts[seat], match.state.copy()
                if not room.users and self._thinking >= self._pool.workers:
                    if len(self._line) >= MOST_IN_LINE:
                        return
                    await self._line.setdefault(room, asyncio.Event()).wait()
                await self._follow_plan(room, seat, prompt, await self._think(level, state, seat))
        finally:
            self._playing.discard(room)

    async def _think(self, level: str, state: State, seat: Seat) -> list[Move]:
        self._thinking += 1
        try:
            return await think(self._pool, level, state, seat)
        finally:
            self._thinking -= 1
            if self._line and self._thinking < self._pool.workers:
                self.hurry(next(iter(self._line)))

    async def _follow_plan(self, room: Room, seat: Seat, prompt: int, plan: list[Move]) -> None:
        """Each move names its prompt, so if two processes think for one bot, only one of them moves."""
        while plan:
            try:
                entries = await room.run(partial(orders.bot_move, seat, prompt, plan[0]))
            except Refusal as refusal:
                if refusal.code == "stale_prompt":
                    return
                raise
            if [(entry.actor, entry.move) for entry in entries] != [
                (seat, move) for move in plan[: len(entries)]
            ]:
                return
            prompt, plan = entries[-1].seq, plan[len(entries) :]
