import itertools
import socket
from types import SimpleNamespace

import pytest
from limits import parse
from websockets.exceptions import ConnectionClosed

from app.cli.serve import _allow_many_sockets
from app.rooms.refusal import Refusal
from app.storage.tables import MOVES
from app.web import limits
from tests.faults.churn import open_and_leave
from tests.faults.readers import stall
from tests.faults.watching import METRICS_TOKEN, assert_stored, close_code, figure
from tests.support.table import Client
from tests.support.waiting import eventually

NUMBERS = itertools.count(1)


@pytest.fixture
def address():
    return {"X-Forwarded-For": f"192.0.2.{next(NUMBERS)}"}


def asking_from(host, jobs=0):
    hall = SimpleNamespace(pool=SimpleNamespace(jobs=jobs))
    return SimpleNamespace(client=SimpleNamespace(host=host), state=SimpleNamespace(hall=hall))


@pytest.mark.parametrize("chunked", [False, True])
@pytest.mark.parametrize(("path", "size"), [("/api/matches", 65_000), ("/api/records", 2_200_000)])
def test_a_body_that_is_too_large(server, path, size, chunked):
    body = b"{" + b" " * size + b"}"
    response = server.http.post(
        path, content=iter([body]) if chunked else body, headers={"Content-Type": "application/json"}
    )
    assert (response.status_code, response.json()["code"]) == (413, "too_large")


def test_a_frame_that_is_too_large_closes_only_its_socket(server):
    table = server.table()
    loud = Client(server.url, table.id)
    loud.send(type="chat", text="x" * limits.FRAME_BYTES)
    assert close_code(loud) == 1009
    table.play(moves=1)


def test_the_longest_chat_line_fits_a_frame(server):
    ana, family = server.table().players[0], "\u200d".join("\U0001f468\U0001f469\U0001f467\U0001f466")
    ana.socket.send(f'{{"type":"chat","text":"{family * 500}"}}')
    assert ana.next("chat")["lines"][0]["text"] == family * 500


def test_a_flood_of_messages(guarded, address):
    flooder = Client(guarded.url, guarded.create(), headers=address)
    with pytest.raises(ConnectionClosed):
        while True:
            flooder.send(type="ping")
    assert close_code(flooder) == 4429
    assert sum('"pong"' in frame for frame in flooder.frames) >= limits.MESSAGE_BURST
    assert "rate_limited" in flooder.frames[-1]


@pytest.mark.parametrize(("rate", "body"), [("rooms", {}), ("bots", {"bots": ["easy"]})])
def test_too_many_new_rooms_or_bots_from_one_address(guarded, address, rate, body):
    for _ in range(parse(limits.RATES[rate]).amount):
        assert guarded.http.post("/api/matches", json=body, headers=address).status_code == 201
    refused = guarded.http.post("/api/matches", json=body, headers=address)
    assert (refused.status_code, refused.json()["code"]) == (429, "rate_limited")
    assert 0 < int(refused.headers["retry-after"]) <= 600
    assert guarded.create(**body)


def test_too_many_sockets_from_one_address(guarded, address):
    match_id, held = guarded.create(), []
    handshake = (
        f"GET /api/matches/{match_id}/socket HTTP/1.1\r\nHost: localhost\r\nUpgrade: websocket\r\n"
        f"Connection: Upgrade\r\nSec-WebSocket-Key: {'A' * 22}==\r\nSec-WebSocket-Version: 13\r\n"
        f"X-Forwarded-For: {address['X-Forwarded-For']}\r\n\r\n"
    )
    _allow_many_sockets()
    try:
        for _ in range(limits.CONNECTIONS):
            held.append(socket.create_connection(("127.0.0.1", guarded.port)))
            held[-1].sendall(handshake.encode())
        eventually(lambda: figure(guarded, "connections") >= limits.CONNECTIONS, 60)
        one_more = Client(guarded.url, match_id, headers=address, snapshot=False)
        assert one_more.receive()["code"] == "too_many_connections"
        assert close_code(one_more) == 4429
        Client(guarded.url, match_id).close()
    finally:
        for connection in held:
            connection.close()
    eventually(lambda: figure(guarded, "connections") < limits.CONNECTIONS / 2)
    Client(guarded.url, match_id, headers=address).close()


def test_an_ipv6_network_is_one_client():
    hosts = ["2001:db8::1", "2001:db8::2", "2001:db8:0:1::1", "::ffff:192.0.2.1", "192.0.2.1"]
    first, second, other, mapped, plain = (limits.address_of(asking_from(host)) for host in hosts)
    assert first == second != other and mapped == plain


def test_no_new_bot_work_while_too_much_is_waiting():
    lifted = limits.Limits(enabled=False)
    lifted.count_bot_work(asking_from("192.0.2.1", limits.WAITING_BOT_JOBS - 1), "bots")
    with pytest.raises(Refusal, match="bots_busy"):
        lifted.count_bot_work(asking_from("192.0.2.1", limits.WAITING_BOT_JOBS), "bots")


def test_a_spectator_who_stops_reading_holds_up_nobody_and_is_let_go(server):
    table = server.table()
    stalled = stall(table)
    table.play(moves=10)
    assert_stored(server, table.id, table.opened)
    assert close_code(stalled) == 1013


def test_a_broken_match_harms_no_other(guarded):
    sound, broken = guarded.table(), guarded.table(guarded.seed())
    last = MOVES.insert().values(
        match_id=broken.id, seq=broken.mover.seq + 1, move="?", source="player", at=0
    )
    guarded.query(lambda connection: connection.execute(last))
    assert broken.mover.move(broken.mover.prompt["options"][0])["code"] == "match_broken"
    sound.play(moves=5)
    guarded.clear_tables()


def test_rooms_that_are_left_leave_memory(own_server):
    server = own_server(metrics_token=METRICS_TOKEN)
    open_and_leave(server, 50)
    assert figure(server, "rooms") == figure(server, "connections") == 0
