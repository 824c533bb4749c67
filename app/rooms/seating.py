"""Who sits where, in which colour."""

from dataclasses import dataclass, replace
from typing import Any, Final, Literal, TypeAlias, get_args

from app.engine import Seat

Colour: TypeAlias = Literal["red", "blue", "green", "yellow", "purple", "grey"]

COLOURS: Final[tuple[str, ...]] = get_args(Colour)
BOT_NAMES: Final = {"easy": "Sancho", "medium": "Dulcinea", "strong": "El Cid"}
STAND_IN: Final = "medium"  # takes the seat of a player who resigns


@dataclass(frozen=True, slots=True)
class Player:
    name: str
    colour: str | None = None  # a bot makes do with one that no person wants
    bot: str | None = None
    resigned: bool = False


class Seating:
    def __init__(self, players: int) -> None:
        self.players: list[Player | None] = [None] * players
        self.bots: dict[Seat, str] = {}  # their levels; every move looks here
        self.dummy_colour: str | None = None  # if one was chosen
        self.vacated = [0] * players  # the seq at which each seat's keys were last revoked
        self.last_joined = 0  # the seq at which a person last sat down

    @property
    def empty(self) -> list[Seat]:
        return [seat for seat, player in enumerate(self.players) if player is None]

    @property
    def people(self) -> list[Seat]:
        return [seat for seat, player in enumerate(self.players) if player and not player.bot]

    @property
    def resigned(self) -> list[Seat]:
        return [seat for seat, player in enumerate(self.players) if player and player.resigned]

    @property
    def free_colours(self) -> list[str]:
        chosen = {player.colour for player in self.players if player} | {self.dummy_colour}
        return [colour for colour in COLOURS if colour not in chosen]

    def seat(self, seat: Seat, player: Player | None) -> None:
        self.players[seat] = player
        self.bots = {at: sitter.bot for at, sitter in enumerate(self.players) if sitter and sitter.bot}

    def seat_bot(self, seat: Seat, level: str, name: str | None = None) -> Player:
        names = {player.name for player in self.players if player}
        candidates = (BOT_NAMES[level], *(f"{BOT_NAMES[level]} {number}" for number in range(2, 6)))
        self.seat(seat, bot := Player(name or next(c for c in candidates if c not in names), bot=level))
        return bot

    def resign(self, seat: Seat) -> str | None:
        """Returns the bot that plays on, if there is anyone left to play with."""
        player = self.players[seat]
        assert player
        plays_on = len(self.players) > 2 and self.people != [seat]
        self.seat(seat, player := replace(player, resigned=True, bot=STAND_IN if plays_on else None))
        return player.bot

    def view(self) -> dict[str, Any]:
        free = self.free_colours
        dummy_colour = (self.dummy_colour or free.pop()) if len(self.players) == 2 else None
        if self.empty and free:  # bots leave the first colour to whoever comes next
            free.append(free.pop(0))
        seats = [
            player
            and {
                "name": player.name,
                "colour": player.colour or free.pop(0),
                "bot": player.bot,
                "resigned": player.resigned,
            }
            for player in self.players
        ]
        return {"seats": seats, "dummy_colour": dummy_colour}
