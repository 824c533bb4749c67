"""Out as a record and in again: the same match, once."""

import json
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from app.engine.record import BadRecord
from app.rooms import stored
from app.rooms.exporting import exported
from app.rooms.record import file_of
from app.storage import archive
from app.storage.database import Database
from app.storage.schema import migrate
from tests.records.samples import Script, document, encoded, import_bytes, replay_bytes, script
from tests.support.games import game, position_asking

ENDINGS = {
    "played out": lambda: script(2).note(0, "join purple/red Zoë 🏰").seat_everyone().play(),
    "resigned": lambda: script(2).seat_everyone().play(90).note(1, "resign"),
    "resigned at once": lambda: script(2).seat_everyone().note(0, "resign"),
    "abandoned": lambda: script(2).seat_everyone().play(90).note(None, "abandon"),
    "never started": lambda: Script().note(0, "join blue Ana").note(None, "abandon"),
    "against bots": lambda: script(8).note(2, "bot easy").note(1, "bot easy").seat_everyone().play(),
    "a bot's twin left": lambda: (
        script(8).note(2, "bot easy").note(1, "bot easy").note(2, "leave").seat_everyone().play()
    ),
    "finished by a stand-in": lambda: script(8).seat_everyone().play(60).note(1, "resign").play(),
    "a stand-in never moved": lambda: (
        script(8).seat_everyone().play(-1).note((game(8).moves[-1][0] + 1) % 3, "resign").play()
    ),
    "everyone left": lambda: (
        script(8).seat_everyone().play(40).note(2, "resign").play(80).note(1, "resign").note(0, "resign")
    ),
}


@pytest.mark.parametrize("ending", ENDINGS)
def test_an_exported_match_imports_to_the_same_replay_and_record(database, ending):
    match = ENDINGS[ending]().match
    copy = database.call(stored.load, import_bytes(database, file_of(match), keep_id=True))
    assert match.ended
    assert replay_bytes(copy) == replay_bytes(match)
    assert json.loads(file_of(copy)) == json.loads(file_of(match))


@pytest.mark.parametrize("ending", ENDINGS)
def test_a_match_is_known_in_the_database_that_it_came_from(database, ending):
    match_id = ENDINGS[ending]().store(database)
    assert import_bytes(database, exported(database, match_id)) == match_id
    assert database.call(archive.count_ended) == 1


def test_a_record_saved_during_a_match_is_known_later_on(database):
    live = script(2).seat_everyone().play(30)
    saved = file_of(live.match)
    assert live.play(60).store(database) == import_bytes(database, saved)


def test_importing_does_not_confirm_a_guess_at_a_secret(database):
    live = Script(*position_asking("retrieve")).seat_everyone().play()
    seat, options = next(iter(live.match.state.asked.items()))
    match_id = live.note(seat, options[0]).store(database)
    masked = exported(database, match_id)
    with pytest.raises(BadRecord, match=r"'retrieve \?' by seat .\) is masked"):
        import_bytes(database, masked)
    assert import_bytes(database, masked.replace(b"retrieve ?", options[0].encode())) != match_id


def test_another_match_under_a_known_id_replaces_nothing(database):
    match_id = ENDINGS["played out"]().store(database)
    before = exported(database, match_id)
    assert import_bytes(database, encoded(3, id=match_id), keep_id=True) != match_id
    assert exported(database, match_id) == before


def test_imports_at_the_same_moment_store_one_match(database_url):
    database, barrier = Database(database_url), threading.Barrier(4)
    migrate(database)

    def race(_):
        barrier.wait()
        return import_bytes(database, encoded())

    with ThreadPoolExecutor(4) as threads:
        ids = set(threads.map(race, range(4)))
    assert len(ids) == database.call(archive.count_ended) == 1
    database.close()


def test_the_form_of_a_file_does_not_matter(database):
    plain = document()
    text = json.dumps(plain, indent=2)
    forms = [
        text.encode(),
        text.encode("utf-8-sig"),
        text.replace("\n", "\r\n").encode(),
        text.encode("utf-16"),
        json.dumps(json.loads(text, parse_int=float)).encode(),
        json.dumps(plain, sort_keys=True).encode(),
        json.dumps(plain | {"comment": "Our first match", "id": 7}).encode(),
    ]
    assert len({import_bytes(database, form) for form in forms}) == 1


def view_of(database, data):
    return database.call(stored.load, import_bytes(database, data)).view()


def test_an_unfinished_record_is_stored_as_abandoned(database):
    view = view_of(database, encoded(played=100))
    assert (view["status"], view["scores"]) == ("abandoned", document(played=100)["scores"])


@pytest.mark.parametrize(
    ("keys", "names"),
    [
        ({}, ["Player 1", "Player 2"]),
        ({"names": ["strong", "easy", "one too many"]}, ["strong", "easy"]),
        ({"seats": "Ana", "names": {"0": "Ana"}, "result": "58-70", "ended": 5}, ["Player 1", "Player 2"]),
        ({"seats": [None, {"name": "\u200b", "colour": [], "bot": {}}]}, ["Player 1", "Player 2"]),
        ({"seats": ["Ana\n\ud800", {"name": "B" * 500}], "started": "0001-01-01"}, ["Ana", "B" * 24]),
        ({"seats": [{"colour": "red"}, {"colour": "red"}], "dummy_colour": "red"}, ["Player 1", "Player 2"]),
        ({"seats": [{"name": 7, "resigned": True}, {"bot": "strong"}]}, ["Player 1", "El Cid"]),
    ],
)
def test_optional_keys_never_spoil_a_record(database, keys, names):
    view = view_of(database, encoded(**keys))
    assert [seat["name"] for seat in view["seats"]] == names
    assert len({view["dummy_colour"], *(seat["colour"] for seat in view["seats"])}) == 3
    assert (view["status"], view["winners"]) == ("finished", [1])


@pytest.mark.parametrize(
    ("number", "played", "result"),
    [
        (2, None, {"status": "finished", "winners": [0]}),
        (2, None, {"status": "abandoned"}),
        (2, None, {"resigned": [0]}),
        (2, 50, {"status": "finished", "winners": [0], "resigned": [0]}),
        (2, 50, {"status": "finished", "winners": [], "resigned": []}),
        (2, 50, {"resigned": [0, 1]}),
        (2, 50, {"resigned": [2]}),
        (8, 50, {"status": "finished", "winners": [0], "resigned": [1, 2]}),
    ],
)
def test_a_result_must_agree_with_the_moves(database, number, played, result):
    with pytest.raises(BadRecord, match="does not follow from the moves"):
        import_bytes(database, encoded(number, played, result=result))
    assert database.call(archive.count_ended) == 0
