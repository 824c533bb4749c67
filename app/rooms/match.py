"""A match as its log makes it. The same code follows live play, another process and a stored log."""

import secrets
from collections.abc import Iterable, Iterator
from dataclasses import asdict
from functools import cache
from operator import attrgetter
from typing import Any

from app.engine import CHANCE, Actor, Move, Options, Seat, State, new_match, play
from app.engine.view import Onlooker, View
from app.rooms.chronicle import Chronicle, encode
from app.rooms.seating import Player, Seating
from app.rooms.undo import Command, Standing, UndoStack, is_final
from app.storage.log import Entry
from app.storage.tables import now

# An entry's source: a seat's choice, what follows from a command, or else admin or copied.
CHOSEN = ("player", "bot")
CONSEQUENCES = ("chance", "forced")
# Entries that are not moves of the game, by their first word.
NOTES = frozenset({"join", "bot", "dummy", "leave", "relink", "resign", "abandon", "hint", "rematch"})


_ACTOR = attrgetter("actor")
_standing = cache(Standing)  # there are a few thousand in all, so every room can share them


def forced_move(state: State) -> tuple[Seat, Move] | None:
    """A decision with one option is played for the seat, but a person always confirms the turn."""
    for by, options in state.asked.items():
        if len(options) == 1 and by != CHANCE and options[0] != "end":
            return by, options[0]
    return None


def commands_in(entries: Iterable[Entry]) -> Iterator[list[Entry]]:
    command: list[Entry] = []
    for entry in entries:
        if command and entry.source not in CONSEQUENCES:
            yield command
            command = []
        command.append(entry)
    if command:
        yield command


class Match:
    def __init__(self, match_id: str, options: Options, *, hints: bool = False) -> None:
        self.id, self.options, self.hints = match_id, options, hints
        self.seq = 0
        self.state = new_match(options)
        self.seating = Seating(options.players)
        self.status = "waiting"
        self.winners: list[Seat] = []
        self.rematch: str | None = None
        self.started_at: int | None = None
        self.ended_at: int | None = None
        self.moves: list[Standing] = []
        self.prompts: dict[Seat, int] = {}  # the id of each open prompt
        self.undos = UndoStack()
        self.chronicle = Chronicle()
        self.news = b"[]"  # the last command's events
        self._heading: View | None = None
        self._onlooker = Onlooker()

    @property
    def ended(self) -> bool:
        return self.ended_at is not None

    @property
    def hints_allowed(self) -> bool:
        players = [
            player for player in self.seating.players if player and (player.resigned or not player.bot)
        ]
        return self.hints or (len(players) == 1 and not self.seating.empty)

    def bot_due(self) -> Seat | None:
        for seat in self.seating.bots:
            if seat in self.prompts:
                return seat
        return None

    def undo_id(self, seat: Seat) -> int | None:
        command = self.undos.last_of(seat)
        return command.id if command and seat not in self.seating.bots else None

    def view(self) -> View:
        if self._heading is None:
            self._heading = {
                "status": self.status,
                "options": asdict(self.options),
                "hints": self.hints_allowed,
                **self.seating.view(),
                "winners": self.winners,
                "rematch": self.rematch,
            }
        view = self._heading | self._onlooker.view(self.state, open_castillo=self.ended)
        if not self.prompts:
            view["asked"] = None
        return view

    def you(self, seat: Seat) -> dict[str, Any]:
        """What only this seat may know."""
        state, prompt = self.state, None
        if state.step and seat in self.prompts and seat not in self.seating.bots:
            prompt = {"id": self.prompts[seat], "kind": state.step.kind, "options": state.asked[seat]}
        hand, disc = state.hands[seat], state.discs[seat]
        return {"seat": seat, "hand": hand, "disc": disc, "undo": self.undo_id(seat), "prompt": prompt}

    def enter(self, actor: Seat | None, move: str, source: str) -> list[Entry]:
        """Apply a new command with the draws and forced moves that follow. Returns the entries to store."""
        return self.apply(self._with_consequences(Entry(self.seq + 1, actor, move, source, now())))

    def due(self, at: int) -> Entry | None:
        """The entry that the server makes next, unless it is for a seat to decide."""
        if self.status != "playing":
            return None
        if draws := self.state.asked.get(CHANCE):
            return Entry(self.seq + 1, None, secrets.choice(draws), "chance", at)
        forced = forced_move(self.state)
        return forced and Entry(self.seq + 1, *forced, "forced", at)

    def _with_consequences(self, first: Entry) -> Iterator[Entry]:
        yield first
        while entry := self.due(first.at):  # each is worked out only once the one before is applied
            yield entry

    def apply(self, command: Iterable[Entry]) -> list[Entry]:
        """Follow the entries of one command."""
        entries: list[Entry] = []
        moves_before, mover = len(self.moves), None
        for entry in command:
            if entry.seq != self.seq + 1:
                raise ValueError(f"entry {self.seq + 1} is missing")
            self.seq = entry.seq
            entries.append(entry)
            verb, _, rest = entry.move.partition(" ")
            if verb in NOTES:
                self._note(entry, verb, rest)
            elif verb == "undo":
                self._undo(entry)
            else:
                if entry.source in CHOSEN and (mover := entry.actor) is not None:
                    self.undos.prepare(mover, entry.move, self.state)
                self._play(entry)
        self._close(entries, mover, len(self.moves) - moves_before)
        return entries

    def _close(self, entries: list[Entry], mover: Seat | None, moves_added: int) -> None:
        move, state = entries[0].move, self.state
        if mover is not None and not is_final(mover, move, map(_ACTOR, entries), state):
            is_disc, page = move.startswith("disc "), self.chronicle.next_page
            self.undos.push(Command(self.seq, mover, is_disc, moves_added, page))
        elif moves_added > 0:
            self.undos.clear()
        self.news = encode(state.events) if moves_added < 0 else self.chronicle.add(state.events)
        state.events = []
        if self.status == "playing":
            # A seat that has not moved is still being asked the same thing.
            self.prompts = {seat: self.prompts.get(seat, self.seq) for seat in state.asked if seat != CHANCE}

    def _play(self, entry: Entry) -> None:
        by: Actor = CHANCE if entry.actor is None else entry.actor
        play(self.state, by, entry.move)
        bot = by in self.seating.bots or entry.source == "bot"
        self.moves.append(_standing(by, entry.move, bot))
        if by != CHANCE:
            self.prompts.pop(by, None)
        if self.state.step is None:
            self._end("finished", self.state.leaders, entry.at)

    def _undo(self, entry: Entry) -> None:
        assert entry.actor is not None
        command, self.state = self.undos.take_back(entry.actor, self.moves)
        self.prompts.pop(entry.actor, None)
        at, count = self.chronicle.strike(command.page)
        self.state.events = [{"type": "undo", "seat": entry.actor, "at": at, "count": count}]

    def _note(self, entry: Entry, verb: str, rest: str) -> None:
        seating, events, seat = self.seating, self.state.events, entry.actor
        self._heading = None
        if verb == "dummy":
            seating.dummy_colour = rest
        elif verb == "rematch":
            self.rematch = rest
        elif verb == "abandon":
            events.append({"type": "abandon"})
            self._end("abandoned", [], entry.at)
        elif seat is None:
            raise ValueError(f"entry {entry.seq} needs a seat")
        elif verb in ("join", "bot"):
            self._sit(seat, verb, rest, entry.at)
        elif verb == "resign":
            self._resign(seat, entry.at)
        elif verb == "leave":
            player, seating.vacated[seat] = seating.players[seat], entry.seq
            seating.seat(seat, None)
            events.append({"type": "leave", "seat": seat, "name": player and player.name})
        else:
            events.append({"type": verb, "seat": seat})
            if verb == "relink":
                seating.vacated[seat] = entry.seq

    def _sit(self, seat: Seat, verb: str, rest: str, at: int) -> None:
        if verb == "bot":
            player = self.seating.seat_bot(seat, *rest.split(" ", 1))
        else:
            colour, _, name = rest.partition(" ")
            colour, _, dummy_colour = colour.partition("/")  # the first to sit may choose the dummy's too
            self.seating.seat(seat, player := Player(name, colour))
            self.seating.dummy_colour = dummy_colour or self.seating.dummy_colour
            self.seating.last_joined = self.seq
        self.state.events.append({"type": "join", "seat": seat, "name": player.name})
        if self.status == "waiting" and not self.seating.empty:
            self.status, self.started_at = "playing", at

    def _resign(self, seat: Seat, at: int) -> None:
        stand_in = self.seating.resign(seat)
        self.state.events.append({"type": "resign", "seat": seat, "bot": stand_in})
        if self.options.players == 2:
            self._end("finished", [1 - seat], at)
            self.state.events.append({"type": "finish", "winners": self.winners})
        elif stand_in is None:
            self._end("abandoned", [], at)
            self.state.events.append({"type": "abandon"})

    def _end(self, status: str, winners: list[Seat], at: int) -> None:
        self.status, self.winners, self.ended_at = status, winners, at
        self.prompts = {}
        self.undos.clear()
        self._heading = None
