"""A review is worked out once, in the background, and stored."""

import asyncio
from types import SimpleNamespace

from sqlalchemy import update

from app.engine.record import replay
from app.rooms import errands, reviewer
from app.rooms.hall import Hall
from app.rooms.reviewer import Reviewer
from app.storage import reviews
from app.storage.database import Database
from app.storage.schema import migrate
from app.storage.tables import REVIEWS
from tests.records.samples import encoded, import_bytes, upload
from tests.support.games import game
from tests.support.waiting import eventually

PLAYED = 40  # three whole turns


def finished(server, match_id):
    def ask():
        review = server.http.get(f"/api/matches/{match_id}/review").json()
        return review["status"] != "running" and review

    return eventually(ask, 120)


def test_a_review_survives_a_kill_and_is_then_kept(own_server):
    server = own_server()
    match_id = upload(server, encoded(played=PLAYED))
    path = f"/api/matches/{match_id}/review"
    assert server.http.get(path).json() == {"status": "none"}
    assert server.http.post(path).json() == {"status": "running", "done": 0, "total": 0}
    server.kill()
    assert server.query(reviews.read, match_id)["status"] == "running"

    review = finished(server.start(), match_id)
    assert review == server.query(reviews.read, match_id) == server.http.post(path).json()
    assert len(review["lead"]) > 2
    turns = [(seat, turn) for seat, costly in enumerate(review["turns"]) for turn in costly]
    assert turns
    for seat, turn in turns:  # raises unless the better turn is legal there
        replay(game(2).options, [*game(2).moves[: turn["at"]], *((seat, move) for move in turn["better"])])


def test_a_live_match_is_not_reviewed(server):
    path = f"/api/matches/{server.table().id}/review"
    assert server.http.post(path).json()["code"] == server.http.get(path).json()["code"] == "not_over"


class Gate:
    """Stands in for the bots' pool: three jobs, each of which waits to be let through."""

    def __init__(self):
        self.calls, self.passes, self.fails = [], asyncio.Semaphore(0), False

    async def run(self, job, *_):
        self.calls.append(job.__name__)
        if job.__name__ == "judge":
            await self.passes.acquire()
            if self.fails:
                raise ArithmeticError
        return {"jobs": [1, 2, 3], "judge": None, "summary": {"lead": []}}[job.__name__]

    def let_through(self, jobs):
        for _ in range(jobs):
            self.passes.release()


def with_two_processes(database_url, monkeypatch, scenario):
    """Two halls with a reviewer each, which share the database and nothing else."""
    monkeypatch.setattr(reviewer, "REPORT_SECONDS", 0.02)
    database = Database(database_url)
    migrate(database)
    match_id = import_bytes(database, encoded(played=PLAYED))

    async def run():
        gate, halls, reviewers = Gate(), [Hall(database), Hall(database)], [Reviewer(), Reviewer()]
        rooms = [await hall.room(match_id) for hall in halls]

        def ask(process, start=False):
            hall = SimpleNamespace(database=database, pool=gate)
            return reviewers[process].progress(hall, rooms[process], (lambda: None) if start else None)

        async def until(**wanted):
            while not (await ask(1)).items() >= wanted.items():
                pass

        await asyncio.wait_for(scenario(gate, ask, until, database), 60)
        for hall in halls:
            await hall.close()

    asyncio.run(run())
    database.close()


def test_a_crowd_in_two_processes_starts_one_review_and_sees_its_progress(database_url, monkeypatch):
    async def scenario(gate, ask, until, _):
        await asyncio.gather(*(ask(n % 2, start=True) for n in range(8)))
        gate.let_through(2)
        await until(status="running", done=2, total=3)
        gate.let_through(1)
        await until(status="done", lead=[])
        await ask(0, start=True)
        assert gate.calls == ["jobs", "judge", "judge", "judge", "summary"]

    with_two_processes(database_url, monkeypatch, scenario)


def test_another_process_takes_over_when_the_lease_runs_out(database_url, monkeypatch):
    async def scenario(gate, ask, until, database):
        await ask(0, start=True)
        await until(total=3)
        await errands.stop_all()
        lapsed = {"status": "running", "done": 0, "total": 3, "worker": "gone", "until": 1_700_000_000_000}
        with database.engine.begin() as connection:
            connection.execute(update(REVIEWS).values(review=lapsed))
        gate.let_through(3)
        await until(status="done")
        assert gate.calls.count("jobs") == 2

    with_two_processes(database_url, monkeypatch, scenario)


def test_a_failed_review_is_tried_again_only_when_asked(sqlite_url, monkeypatch):
    async def scenario(gate, ask, until, _):
        gate.fails = True
        gate.let_through(4)
        await ask(0, start=True)
        await until(status="failed")
        gate.fails = False
        assert await ask(0) == {"status": "failed"}
        await ask(1, start=True)
        await until(status="done")

    with_two_processes(sqlite_url, monkeypatch, scenario)
