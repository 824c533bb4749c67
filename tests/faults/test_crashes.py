import json
import signal

from app.engine import Options
from app.rooms import stored
from app.rooms.bot_seats import MOST_IN_LINE
from app.rooms.match import Match
from app.storage import log
from tests.faults.kills import TABLES, end_under_load, survive_kills
from tests.faults.outages import locked_file
from tests.faults.watching import METRICS_TOKEN, entries_of, figure, is_gone, process_of, workers_of
from tests.support.games import position_where
from tests.support.waiting import eventually


def test_all_that_was_seen_outlives_a_kill_under_load(own_server):
    assert survive_kills(own_server(), 2)["entries seen"] > 0


def test_a_half_set_disc_outlives_a_kill_and_nothing_is_left_running(own_server):
    server = own_server()
    server.create(bots=["easy", "easy"])
    table = server.table(server.seed(*position_where(lambda s: s.step.kind == "disc" and len(s.asked) == 2)))
    table.move(table.players[0].prompt["options"][0], seat=0)
    yous = [player.you for player in table.players]
    assert yous[0]["disc"] and yous[1]["prompt"]
    eventually(lambda: workers_of(server))
    children = process_of(server).children(recursive=True)

    server.kill()

    eventually(lambda: all(map(is_gone, children)))
    server.start()
    table.close()
    assert [player.you for player in table.players] == yous
    shown = table.move(yous[1]["prompt"]["options"][0], seat=1)["events"]
    assert next(event for event in shown if event["type"] == "discs")["regions"][0] == yous[0]["disc"]


def test_sigterm_under_load_closes_each_socket_and_leaves_nothing_behind(own_server):
    server = own_server()
    tables = [server.table(**options) for options in TABLES]
    tables[-1].play(moves=2)
    children = process_of(server).children(recursive=True)
    assert workers_of(server)

    codes = end_under_load(server, tables, server.stop, 50)

    assert 1012 in codes  # the others may be reset, having sent a move that was never read
    assert server.process.returncode in (0, -signal.SIGTERM)
    eventually(lambda: all(map(is_gone, children)))
    assert "Warning" not in server.output
    assert not [
        line for line in server.output.splitlines() if line[0] == "{" and json.loads(line)["level"] != "info"
    ]


def test_due_draws_are_played_on_loading_even_if_the_first_try_fails(server):
    match_id = server.seed()
    server.query(_seat_two_without_the_draws, match_id)
    with locked_file(server.database_url):
        assert server.http.get(f"/api/matches/{match_id}/record").status_code == 503
    assert server.http.get(f"/api/matches/{match_id}/record").json()["moves"]


def _seat_two_without_the_draws(connection, match_id):
    match = stored.load(connection, match_id)
    entries = match.enter(0, "join red Ana", "player") + match.enter(1, "join blue Ben", "player")
    log.append(connection, [(match_id, entries[:2])])


def test_a_bot_moves_although_its_worker_is_killed(own_server):
    server = own_server()
    table = server.table(bots=["easy"])
    table.play(moves=2)
    for _ in range(2):
        (worker,) = workers_of(server)
        worker.suspend()
        table.play(until=lambda: not table.players[0].prompt)
        worker.kill()
        table.play(moves=1)
    children = process_of(server).children()
    server.stop()
    eventually(lambda: all(map(is_gone, children)))
    assert '"exception"' not in server.output and "leaked" not in server.output


def test_a_restart_with_many_bots_due_serves_people_first(own_server):
    server = own_server(metrics_token=METRICS_TOKEN)
    server.stop()
    match_ids = server.query(_store_bot_matches, 4 * MOST_IN_LINE)
    stood_at = len(entries_of(server, match_ids[0]))

    server.start()

    eventually(lambda: figure(server, "rooms") >= MOST_IN_LINE)
    eventually(lambda: len(entries_of(server, match_ids[0])) > stood_at)
    assert figure(server, "bot_jobs") <= 2
    server.table(bots=["easy"]).play(moves=3)
    assert figure(server, "rooms") < 3 * MOST_IN_LINE


def _store_bot_matches(connection, count):
    matches = [Match(stored.new_id(), Options()) for _ in range(count)]
    for match in matches:
        entries = match.enter(0, "bot medium", "player") + match.enter(1, "bot medium", "player")
        stored.store_new(connection, match, entries, "room")
    return [match.id for match in matches]
