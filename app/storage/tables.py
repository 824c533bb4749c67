"""The stored form of a match: its options and its log. All times are milliseconds since 1970, UTC."""

import time
from typing import Any

from sqlalchemy import JSON, BigInteger, Index, Table
from sqlmodel import Field, SQLModel


def now() -> int:
    return time.time_ns() // 1_000_000


def match_key(*, primary_key: bool = True) -> Any:
    """Whatever belongs to a match is deleted with it."""
    return Field(foreign_key="matches.id", ondelete="CASCADE", primary_key=primary_key)


_FILTERED = ("status", "players", "bots", "search_names")


class MatchRow(SQLModel, table=True):
    __tablename__ = "matches"
    # Each holds all that a list filters by or the dashboard counts, so that neither reads the table.
    __table_args__ = (
        Index("ix_matches_by_date", "created_at", "id", *_FILTERED, "duration"),
        Index("ix_matches_by_length", "duration", "id", *_FILTERED, "created_at", "origin"),
        Index("ix_matches_by_outcome", "winning_places", "players", "status"),
    )

    id: str = Field(primary_key=True)
    created_at: int = Field(sa_type=BigInteger)
    origin: str  # room, rematch, play_on or import
    fingerprint: str | None = Field(default=None, index=True, unique=True)  # of an imported record
    rules_version: int
    players: int
    rounds: int
    veto: bool
    castillo: str
    hints: bool

    # The rest follows from the log. It is kept here, like the seats, for lists and searches.
    status: str
    bots: int
    bot_due: bool = Field(index=True)
    start_seat: int | None
    started_at: int | None = Field(sa_type=BigInteger)
    ended_at: int | None = Field(sa_type=BigInteger)
    scores: list[int] = Field(sa_type=JSON)  # final once the match has ended
    winners: list[int] = Field(sa_type=JSON)
    search_names: str = ""
    duration: int | None = Field(default=None, sa_type=BigInteger)
    winning_places: int = 0  # bit n is set if the nth seat after the start seat won


class SeatRow(SQLModel, table=True):
    __tablename__ = "seats"

    match_id: str = match_key()
    seat: int = Field(primary_key=True)
    name: str
    colour: str
    bot: str | None


class KeyRow(SQLModel, table=True):
    """The hash of a token or of a browser's cookie that holds a seat."""

    __tablename__ = "seat_keys"

    match_id: str = match_key()
    digest: str = Field(primary_key=True, index=True)
    seat: int


class MoveRow(SQLModel, table=True):
    """One entry of the log, which only grows. Its key settles every race."""

    __tablename__ = "moves"
    __table_args__ = ({"sqlite_with_rowid": False},)

    match_id: str = match_key()
    seq: int = Field(primary_key=True)
    actor: int | None  # a seat; null for chance and for the admin
    move: str
    source: str
    at: int = Field(sa_type=BigInteger)


class ChatRow(SQLModel, table=True):
    __tablename__ = "chat"
    __table_args__ = (Index("ix_chat_match", "match_id", "id"), {"sqlite_autoincrement": True})

    id: int | None = Field(default=None, primary_key=True)
    match_id: str = match_key(primary_key=False)
    seat: int | None
    name: str
    text: str
    at: int = Field(sa_type=BigInteger)


class PresenceRow(SQLModel, table=True):
    """Who one process sees in a room. Used only where several share the database."""

    __tablename__ = "presence"

    match_id: str = match_key()
    process: str = Field(primary_key=True)
    seats: list[int] = Field(sa_type=JSON)
    watching: int
    expires_at: int = Field(sa_type=BigInteger)


class ReviewRow(SQLModel, table=True):
    __tablename__ = "reviews"

    match_id: str = match_key()
    review: dict[str, Any] = Field(sa_type=JSON)


class FaultRow(SQLModel, table=True):
    """A match that was found not to replay to what is stored."""

    __tablename__ = "faults"

    match_id: str = match_key()
    found_at: int = Field(sa_type=BigInteger)


class PasswordRow(SQLModel, table=True):
    """The admin's. There is one row at most."""

    __tablename__ = "admin_password"

    id: int = Field(primary_key=True)
    digest: str


class SessionRow(SQLModel, table=True):
    __tablename__ = "admin_sessions"

    digest: str = Field(primary_key=True)
    expires_at: int = Field(sa_type=BigInteger)


class AttemptsRow(SQLModel, table=True):
    """The passwords that one address has tried lately."""

    __tablename__ = "admin_attempts"

    address: str = Field(primary_key=True)
    attempts: int
    expires_at: int = Field(sa_type=BigInteger)


class AuditRow(SQLModel, table=True):
    """What the admin did. It outlives the match, so it holds no name and no chat."""

    __tablename__ = "audit"

    id: int | None = Field(default=None, primary_key=True)
    at: int = Field(sa_type=BigInteger)
    action: str
    match_id: str | None = Field(index=True)
    target: int | None  # a seat, or a chat line's id
    address: str | None  # null for the command line


def table_of(model: type[SQLModel]) -> Table:
    return SQLModel.metadata.tables[str(model.__tablename__)]


MATCHES = table_of(MatchRow)
SEATS = table_of(SeatRow)
KEYS = table_of(KeyRow)
MOVES = table_of(MoveRow)
CHAT = table_of(ChatRow)
PRESENCE = table_of(PresenceRow)
REVIEWS = table_of(ReviewRow)
FAULTS = table_of(FaultRow)
PASSWORD = table_of(PasswordRow)
SESSIONS = table_of(SessionRow)
ATTEMPTS = table_of(AttemptsRow)
AUDIT = table_of(AuditRow)
