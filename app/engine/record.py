"""A match written down: reading a record, and replaying it against the rules."""

import json
import reprlib
from collections.abc import Iterable
from dataclasses import dataclass, fields
from typing import Any, TypeAlias

from app.engine.notation import CHANCE, Actor, Move
from app.engine.options import Options
from app.engine.referee import IllegalMove, new_match, play
from app.engine.state import State

FORMAT = 1
# Five players write about 16 kB; indented and in UTF-16, ten times that.
MAX_RECORD_BYTES = 2_000_000

Played: TypeAlias = tuple[Actor, Move]

_SHORT = reprlib.Repr()
_SHORT.maxstring = 60


class BadRecord(ValueError):
    """`code` and `params` let a page say it in the reader's language."""

    def __init__(self, code: str, message: str, **params: object) -> None:
        super().__init__(message.format(**params))
        self.code, self.params = code, params


@dataclass(frozen=True, slots=True)
class Record:
    options: Options
    moves: list[Played]
    scores: list[int]
    document: dict[str, Any]  # all of it, for the optional keys


def read_record(data: bytes) -> Record:
    document = _parse(data)
    if not isinstance(document, dict) or "format" not in document:
        raise BadRecord("not_a_record", 'not an El Grande record: it has no "format"')
    if document["format"] != FORMAT or document["format"] is True:
        found = _quoted(document["format"])
        raise BadRecord(
            "unknown_format", "format {found} is unknown: this version reads format 1", found=found
        )
    for key, kind in (("options", dict), ("moves", list), ("scores", list)):
        if not isinstance(document.get(key), kind):
            raise BadRecord("missing_key", '"{key}" is missing or of the wrong type', key=key)
    if any(type(score) is not int for score in document["scores"]):
        raise BadRecord("missing_key", '"{key}" is missing or of the wrong type', key="scores")
    moves = [_read_move(number, entry) for number, entry in enumerate(document["moves"], 1)]
    return Record(_read_options(document["options"]), moves, document["scores"], document)


def replay(options: Options, moves: Iterable[Played]) -> State:
    state = new_match(options)
    for number, (by, move) in enumerate(moves, 1):
        try:
            play(state, by, move)
        except IllegalMove as error:
            where = {"number": number, "move": _quoted(move), "by": by if by == CHANCE else f"seat {by}"}
            if move in ("disc ?", "retrieve ?"):
                message = "move {number} ({move} by {by}) is masked: the match was still being played"
                raise BadRecord("masked_move", message, **where) from None
            message = "move {number} ({move} by {by}) is illegal: {why}"
            raise BadRecord("illegal_move", message, why=str(error), **where) from None
    return state


def verify(record: Record) -> State:
    state = replay(record.options, record.moves)
    if state.scores != record.scores:
        message = "wrong score: the record says {stated}, its moves give {actual}"
        raise BadRecord("wrong_score", message, stated=_quoted(record.scores), actual=state.scores)
    return state


def _parse(data: bytes) -> object:
    if len(data) > MAX_RECORD_BYTES:
        raise BadRecord("too_large", "the file is too large: a record has at most {limit} MB", limit=2)
    try:
        return json.loads(data)
    except json.JSONDecodeError as error:
        if not error.doc.strip():
            raise BadRecord("empty", "the file is empty") from None
        where = {"line": error.lineno, "column": error.colno}
        if error.doc.lstrip().startswith("{") and error.doc.count("{") > error.doc.count("}"):
            raise BadRecord(
                "cut_off", "the file is cut off at line {line}, column {column}", **where
            ) from None
        raise BadRecord("not_json", "not valid JSON at line {line}, column {column}", **where) from None
    except UnicodeDecodeError:
        raise BadRecord(
            "not_text", "the file is not text in UTF-8, UTF-16 or UTF-32, or is cut off"
        ) from None
    except RecursionError:
        raise BadRecord("too_deep", "the file is nested too deeply to be a record") from None
    except ValueError:
        raise BadRecord("huge_number", "the file holds a number too long to be in a record") from None


def _read_options(given: dict[str, Any]) -> Options:
    try:
        return Options(**{field.name: given[field.name] for field in fields(Options) if field.name in given})
    except ValueError as error:
        raise BadRecord("bad_options", "bad options: {why}", why=str(error)) from None


def _read_move(number: int, entry: object) -> Played:
    if isinstance(entry, dict) and isinstance(move := entry.get("move"), str):
        by = entry.get("by")
        if by == CHANCE:
            return CHANCE, move
        if type(by) is int and 0 <= by < 5:
            return by, move
    message = 'move {number} needs "by" (a seat or "chance") and a "move" in words'
    raise BadRecord("bad_move", message, number=number)


def _quoted(value: object) -> str:
    """A stranger's text, safe for one line of a terminal."""
    return _SHORT.repr(value)
