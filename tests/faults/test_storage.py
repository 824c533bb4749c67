"""The hall and its writer in this process, on both databases."""

import asyncio
from contextlib import closing, suppress
from functools import partial

import pytest

from app.engine import Options
from app.rooms import doors, orders, steward
from app.rooms.hall import Hall
from app.storage import database as databases
from app.storage import keys, log, matches
from app.storage.database import Database, Unavailable
from app.storage.log import Entry
from app.storage.schema import migrate
from app.storage.tables import MATCHES, now
from tests.faults.outages import locked_file

JOIN = [Entry(1, 0, "join red Ana", "player", 5)]


def in_hall(url, scenario):
    async def main():
        with closing(Database(url)) as database:
            migrate(database)
            hall = Hall(database)
            try:
                await scenario(hall)
            finally:
                await hall.close()

    asyncio.run(main())


async def sit(hall, room, name):
    _, token = await doors.join(
        room, hall.database, name, colour=None, dummy_colour=None, key=None, browser=name
    )
    return token


def test_one_rooms_fault_fails_no_other_in_its_batch(database_url):
    def explode(_):
        raise ZeroDivisionError

    async def scenario(hall):
        ids = sound, taken, faulty, last = [await hall.create(Options()) for _ in range(4)]
        await hall.writer.store(taken, [JOIN[0]._replace(move="join red Ben")])
        second = JOIN[0]._replace(seq=2)
        outcomes = await asyncio.gather(
            hall.writer.store(sound, JOIN),
            hall.writer.store(taken, [*JOIN, second]),
            hall.writer.store(faulty, JOIN, [explode]),
            hall.writer.store(last, JOIN),
            return_exceptions=True,
        )
        assert outcomes[:2] + outcomes[3:] == [True, False, True]
        assert isinstance(outcomes[2], ZeroDivisionError)
        assert await hall.database.run(log.heads, ids) == {sound: 1, taken: 1, faulty: 0, last: 1}

    in_hall(database_url, scenario)


def test_the_same_entry_from_a_rival_in_the_same_millisecond_is_not_ours(database_url):
    async def scenario(hall):
        match_id = await hall.create(Options())
        await hall.database.run(log.append, [(match_id, JOIN)])
        assert await hall.writer.store(match_id, JOIN) is False

    in_hall(database_url, scenario)


def test_writes_that_wait_for_a_locked_file_hold_up_no_read(sqlite_url, monkeypatch):
    monkeypatch.setattr(databases, "SQLITE_BUSY_SECONDS", 20)

    async def scenario(hall):
        match_id = await hall.create(Options())
        with locked_file(sqlite_url):
            writes = [asyncio.create_task(hall.create(Options())) for _ in range(60)]
            await asyncio.sleep(0)
            assert await asyncio.wait_for(hall.database.run(log.entries_after, match_id), 10) == []
            assert not any(write.done() for write in writes)
        assert len(set(await asyncio.gather(*writes))) == 60

    in_hall(sqlite_url, scenario)


def test_writes_in_line_for_a_locked_file_are_refused_together(sqlite_url):
    async def scenario(hall):
        with locked_file(sqlite_url):
            writes = asyncio.gather(*(hall.create(Options()) for _ in range(100)), return_exceptions=True)
            assert all(isinstance(outcome, Unavailable) for outcome in await asyncio.wait_for(writes, 20))

    in_hall(sqlite_url, scenario)


def test_a_dropped_room_that_someone_still_holds_gets_no_twin(sqlite_url, monkeypatch):
    monkeypatch.setattr(steward, "IDLE_SECONDS", -1)

    async def scenario(hall):
        held = await hall.room(await hall.create(Options()))
        await hall.create(Options())
        await steward.Steward(hall).tidy()
        assert not hall.rooms
        visited = await hall.room(held.id)
        await sit(hall, held, "Ana")
        assert visited.view["seats"][0]["name"] == "Ana"
        assert list(hall.held) == [held.id]

    in_hall(sqlite_url, scenario)


def test_a_seat_link_made_while_the_seat_is_given_up_does_not_outlive_it(database_url, monkeypatch):
    monkeypatch.setattr(databases, "SQLITE_BUSY_SECONDS", 0.1)

    async def scenario(hall):
        room, loop, grant = (
            await hall.room(await hall.create(Options())),
            asyncio.get_running_loop(),
            keys.grant,
        )
        token = await sit(hall, room, "Ana")
        leave = partial(orders.leave, await room.identify(token), 0)

        def leave_then_grant(*arguments):
            with suppress(Unavailable):
                asyncio.run_coroutine_threadsafe(room.run(leave), loop).result()
            grant(*arguments)

        with monkeypatch.context() as patch:
            patch.setattr(keys, "grant", leave_then_grant)
            await doors.claim(room, hall.database, token, "the link")
        if room.view["seats"][0]:
            await room.run(leave)
        await sit(hall, room, "Ben")
        assert (await room.identify("the link")).seat is None

    in_hall(database_url, scenario)


@pytest.mark.parametrize(("days", "expired"), [(steward.UNSTARTED_DAYS - 1, False), (4000, True)])
def test_only_rooms_that_never_started_expire(database_url, days, expired):
    async def scenario(hall):
        rooms = waiting, playing, ended = [await hall.room(await hall.create(Options())) for _ in range(3)]
        for room, names in ((waiting, ["Ana"]), (playing, ["Ana", "Ben"]), (ended, ["Ana", "Ben"])):
            for name in names:
                await sit(hall, room, name)
        await ended.run(partial(orders.resign, await ended.identify("Ana")))
        aged = MATCHES.update().values(created_at=now() - days * 86_400_000)
        await hall.database.run(lambda connection: connection.execute(aged))

        await steward.Steward(hall).expire()

        kept = [await hall.database.run(matches.load, room.id) is not None for room in rooms]
        assert kept == [not expired, True, True]

    in_hall(database_url, scenario)
