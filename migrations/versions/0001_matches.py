"""Matches, their seats and their logs, and what the admin console keeps."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def _match_id(*, primary_key: bool = True) -> sa.Column[str]:
    key = sa.ForeignKey("matches.id", ondelete="CASCADE")
    return sa.Column("match_id", sa.String, key, primary_key=primary_key, nullable=False)


def upgrade() -> None:
    _matches()
    _console()


def _matches() -> None:
    filtered = ("status", "players", "bots", "search_names")
    op.create_table(
        "matches",
        sa.Column("id", sa.String, primary_key=True),
        sa.Column("created_at", sa.BigInteger, nullable=False),
        sa.Column("origin", sa.String, nullable=False),
        sa.Column("fingerprint", sa.String, index=True, unique=True),
        sa.Column("rules_version", sa.Integer, nullable=False),
        sa.Column("players", sa.Integer, nullable=False),
        sa.Column("rounds", sa.Integer, nullable=False),
        sa.Column("veto", sa.Boolean, nullable=False),
        sa.Column("castillo", sa.String, nullable=False),
        sa.Column("hints", sa.Boolean, nullable=False),
        sa.Column("status", sa.String, nullable=False),
        sa.Column("bots", sa.Integer, nullable=False),
        sa.Column("bot_due", sa.Boolean, nullable=False, index=True),
        sa.Column("start_seat", sa.Integer),
        sa.Column("started_at", sa.BigInteger),
        sa.Column("ended_at", sa.BigInteger),
        sa.Column("scores", sa.JSON, nullable=False),
        sa.Column("winners", sa.JSON, nullable=False),
        sa.Column("search_names", sa.String, nullable=False),
        sa.Column("duration", sa.BigInteger),
        sa.Column("winning_places", sa.Integer, nullable=False),
        sa.Index("ix_matches_by_date", "created_at", "id", *filtered, "duration"),
        sa.Index("ix_matches_by_length", "duration", "id", *filtered, "created_at", "origin"),
        sa.Index("ix_matches_by_outcome", "winning_places", "players", "status"),
    )
    op.create_table(
        "seats",
        _match_id(),
        sa.Column("seat", sa.Integer, primary_key=True),
        sa.Column("name", sa.String, nullable=False),
        sa.Column("colour", sa.String, nullable=False),
        sa.Column("bot", sa.String),
    )
    op.create_table(
        "seat_keys",
        _match_id(),
        sa.Column("digest", sa.String, primary_key=True, index=True),
        sa.Column("seat", sa.Integer, nullable=False),
    )
    op.create_table(
        "moves",
        _match_id(),
        sa.Column("seq", sa.Integer, primary_key=True),
        sa.Column("actor", sa.Integer),
        sa.Column("move", sa.String, nullable=False),
        sa.Column("source", sa.String, nullable=False),
        sa.Column("at", sa.BigInteger, nullable=False),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "chat",
        sa.Column("id", sa.Integer, primary_key=True),
        _match_id(primary_key=False),
        sa.Column("seat", sa.Integer),
        sa.Column("name", sa.String, nullable=False),
        sa.Column("text", sa.String, nullable=False),
        sa.Column("at", sa.BigInteger, nullable=False),
        sa.Index("ix_chat_match", "match_id", "id"),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "presence",
        _match_id(),
        sa.Column("process", sa.String, primary_key=True),
        sa.Column("seats", sa.JSON, nullable=False),
        sa.Column("watching", sa.Integer, nullable=False),
        sa.Column("expires_at", sa.BigInteger, nullable=False),
    )
    op.create_table("reviews", _match_id(), sa.Column("review", sa.JSON, nullable=False))


def _console() -> None:
    op.create_table("faults", _match_id(), sa.Column("found_at", sa.BigInteger, nullable=False))
    op.create_table(
        "admin_password",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("digest", sa.String, nullable=False),
    )
    op.create_table(
        "admin_sessions",
        sa.Column("digest", sa.String, primary_key=True),
        sa.Column("expires_at", sa.BigInteger, nullable=False),
    )
    op.create_table(
        "admin_attempts",
        sa.Column("address", sa.String, primary_key=True),
        sa.Column("attempts", sa.Integer, nullable=False),
        sa.Column("expires_at", sa.BigInteger, nullable=False),
    )
    op.create_table(
        "audit",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("at", sa.BigInteger, nullable=False),
        sa.Column("action", sa.String, nullable=False),
        sa.Column("match_id", sa.String, index=True),
        sa.Column("target", sa.Integer),
        sa.Column("address", sa.String),
    )
