"""A match written down: reading a record, and replaying it against the rules."""

import json
import reprlib
from collections.abc import Iterable
from dataclasses import dataclass, fields, replace
from typing import Any, TypeAlias

from app.engine.notation import CHANCE, Actor, Move, Seat
from app.engine.options import Options
from app.engine.referee import IllegalMove, new_match, play
from app.engine.state import State

FORMAT = 1
# Five players write about 16 kB; indented and in UTF-16, ten times that.
MAX_RECORD_BYTES = 2_000_000

Played: TypeAlias = tuple[Actor, Move]

_LISTED = 12  # options, in the message for an illegal move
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
            "unknown_format",
            "format {found} is unknown: this version reads format 1, as a number",
            found=found,
        )
    for key, kind in (("options", dict), ("moves", list), ("scores", list)):
        if not isinstance(document.get(key), kind):
            raise BadRecord("missing_key", '"{key}" is missing or of the wrong type', key=key)
    if any(type(score) is not int for score in document["scores"]):
        raise BadRecord(
            "bad_scores", '"scores" must be whole numbers, not {found}', found=_quoted(document["scores"])
        )
    moves = [_read_move(number, entry) for number, entry in enumerate(document["moves"], 1)]
    return Record(_read_options(document["options"]), moves, document["scores"], document)


def replay(options: Options, moves: Iterable[Played]) -> State:
    state = new_match(options)
    for number, (by, move) in enumerate(moves, 1):
        try:
            play(state, by, move)
        except IllegalMove as error:
            raise _refused(state, number, by, move, str(error)) from None
    return state


def verify(record: Record) -> State:
    state = replay(record.options, record.moves)
    if state.scores != record.scores:
        message = "wrong score: the record says {stated}, its moves give {actual}"
        raise BadRecord("wrong_score", message, stated=_quoted(record.scores), actual=state.scores)
    resignations(record, state)
    return state


def resignations(record: Record, state: State) -> list[Seat]:
    """Who resigned, by the record's `result`. That must agree with `state`, where the moves lead."""
    result = record.document.get("result")
    if not isinstance(result, dict):
        return []
    resigned, winners = (_seats(result, key, state.players) for key in ("resigned", "winners"))
    duel = state.players == 2
    if duel and not state.over and resigned is None and winners:
        resigned = [1 - winners[0]]
    if state.over:
        statuses, won = ["finished"], state.leaders
    elif duel and resigned:
        statuses, won = ["finished"], [1 - resigned[0]]
    else:
        statuses, won = ["abandoned", "playing", "waiting"], []
    # In a duel a resignation is the end: no move follows it, and no second one.
    too_many = duel and len(resigned or ()) > (0 if state.over else 1)
    if result.get("status") not in (None, *statuses) or winners not in (None, won) or too_many:
        raise _wrong_result(result)
    return resigned or []


def _seats(result: dict[str, Any], key: str, players: int) -> list[Seat] | None:
    seats = result.get(key)
    if seats is None:
        return None
    if not isinstance(seats, list) or any(type(seat) is not int or not 0 <= seat < players for seat in seats):
        raise _wrong_result(result)
    return sorted(set(seats))


def _wrong_result(result: object) -> BadRecord:
    return BadRecord(
        "wrong_result", "the result {found} does not follow from the moves", found=_quoted(result)
    )


def _refused(state: State, number: int, by: Actor, move: Move, why: str) -> BadRecord:
    where = {"number": number, "move": _quoted(move), "by": by if by == CHANCE else f"seat {by}"}
    if move in ("disc ?", "retrieve ?"):
        message = "move {number} ({move} by {by}) is masked: the match was still being played"
        return BadRecord("masked_move", message, **where)
    code = "illegal_move" if by in state.asked else "move_after_end" if state.over else "move_out_of_turn"
    options = list(dict.fromkeys(state.asked.get(by, ())))
    details = {
        "why": why,
        "actor": json.dumps(by),
        "asked": ", ".join(map(json.dumps, state.asked)),
        "options": ", ".join(options if len(options) <= _LISTED else [*options[:_LISTED], "…"]),
    }
    return BadRecord(code, "move {number} ({move} by {by}) is illegal: {why}", **where, **details)


def _parse(data: bytes) -> object:
    if len(data) > MAX_RECORD_BYTES:
        raise BadRecord("too_large", "the file is too large: a record has at most {limit} MB", limit=2)
    try:
        return json.loads(data, parse_float=_number)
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


def _number(text: str) -> int | float:
    """In JSON 12.0 is 12, and some tools write it so."""
    number = float(text)
    return int(number) if number.is_integer() else number


def _read_options(given: dict[str, Any]) -> Options:
    options = Options()
    for name in (field.name for field in fields(Options) if field.name in given):
        try:
            options = replace(options, **{name: given[name]})
        except ValueError as error:
            found = _quoted(given[name])
            raise BadRecord("bad_options", "bad options: {why}", why=error, key=name, found=found) from None
    return options


def _read_move(number: int, entry: object) -> Played:
    if isinstance(entry, dict) and isinstance(move := entry.get("move"), str):
        by = entry.get("by")
        if by == CHANCE:
            return CHANCE, move
        if type(by) is int and 0 <= by < 5:
            return by, move
    message = 'move {number} needs "by" (a seat or "chance") and a "move" in words, but is {found}'
    raise BadRecord("bad_move", message, number=number, found=_quoted(entry))


def _quoted(value: object) -> str:
    """A stranger's text, safe for one line of a terminal."""
    return _SHORT.repr(value)
