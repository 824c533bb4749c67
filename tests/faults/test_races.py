"""Rivals on one process, and on two: exactly one takes effect, and every screen agrees."""

import random
from concurrent.futures import ThreadPoolExecutor

from tests.faults.watching import assert_stored, entries_of
from tests.support.games import position_asking
from tests.support.table import Client, bearer


def at_once(work, *arguments):
    with ThreadPoolExecutor(8) as threads:
        return list(threads.map(work, *arguments))


def join_at_once(pair, match_id, bodies):
    def join(server, body):
        return server.http.post(f"/api/matches/{match_id}/seats", json=body)

    return at_once(join, pair * len(bodies), bodies)


def settle(client):
    """Read until the server has answered all that this socket sent. Returns the codes of its rejections."""
    client.send(type="ping")
    codes = []
    while (message := client.next("rejected", "pong"))["type"] == "rejected":
        codes.append(message["code"])
    return codes


def test_two_tabs_that_each_click_twice_move_once(pair):
    table = pair[0].table()
    tabs = [[table.connect(seat, server) for server in pair] for seat in range(2)]
    for _ in range(15):
        both = next(both for both in tabs if both[0].prompt)
        prompt, seq = both[0].prompt, both[0].seq
        for tab, option in [(both[0], 0), (both[1], -1)] * 2:
            tab.send(type="move", prompt=prompt["id"], move=prompt["options"][option])
        assert settle(both[0]) + settle(both[1]) == ["stale_prompt"] * 3
        entries = entries_of(pair[0], table.id)
        assert [entry.source for entry in entries[seq:]].count("player") == 1
        table.sync(len(entries))
    assert_stored(pair[0], table.id, table.opened)


def test_a_move_and_an_undo_at_once_and_a_late_move_after_it(pair):
    table = pair[0].table(pair[0].seed(*position_asking("take")))
    seat = table.mover.you["seat"]
    table.move(table.mover.prompt["options"][0])
    first, second = (table.connect(seat, server) for server in pair)
    late = {"type": "move", "prompt": first.prompt["id"], "move": first.prompt["options"][0]}
    first.send(type="undo", id=first.you["undo"])
    second.send(**late)
    assert settle(first) + settle(second) in (["stale_prompt"], ["cannot_undo"])
    second.send(**late)
    assert settle(second) == ["stale_prompt"]
    table.sync(len(entries_of(pair[0], table.id)))
    assert_stored(pair[0], table.id, table.opened)


def test_one_gets_the_last_seat(pair):
    match_id = pair[0].create()
    pair[0].join(match_id, "Ana")
    answers = join_at_once(pair, match_id, [{"name": "Ben"}] * 8)
    assert sorted(answer.json().get("code", "") for answer in answers) == ["", *["match_full"] * 7]


def test_one_gets_a_colour(pair):
    answers = join_at_once(pair, pair[0].create(players=5), [{"name": "Ben", "colour": "green"}] * 8)
    assert sorted(answer.json().get("code", "") for answer in answers) == ["", *["colour_taken"] * 7]


def test_a_join_repeated_at_once_takes_one_seat(pair):
    match_id = pair[0].create(players=5)
    answers = join_at_once(pair, match_id, [{"name": "Ana", "key": "k" * 22}] * 8)
    assert {(answer.status_code, answer.text) for answer in answers} == {(201, answers[0].text)}
    assert len(entries_of(pair[0], match_id)) == 1


def test_after_a_storm_of_joins_links_and_leaves_only_those_seated_hold_a_seat(pair):
    match_id, path = pair[0].create(players=5), "/api/matches/{}/{}".format

    def come_and_go(number):
        chance, tokens = random.Random(number), []
        for _ in range(5):
            seated = chance.choice(pair).http.post(path(match_id, "seats"), json={"name": f"P{number}"})
            if seated.status_code == 201:
                headers = bearer(seated.json()["token"])
                with ThreadPoolExecutor(1) as aside:
                    link = aside.submit(pair[0].http.post, path(match_id, "seat-links"), headers=headers)
                    own_seat = path(match_id, f"seats/{seated.json()['seat']}")
                    while (left := pair[1].http.delete(own_seat, headers=headers)).status_code == 503:
                        pass
                assert left.status_code == 204
                tokens += [seated.json()["token"], link.result().json().get("token")]
        return tokens

    given_up = {token for tokens in at_once(come_and_go, range(4)) for token in tokens if token}
    table = pair[0].table(match_id)
    assert len(table.tokens) == 5 and given_up
    for token in given_up:
        table.opened.append(Client(pair[1].url, match_id, token))
        assert table.opened[-1].you is None
    assert_stored(pair[0], match_id, table.opened)
