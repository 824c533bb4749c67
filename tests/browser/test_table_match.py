"""Whole matches, from the join form to the result."""

from random import Random

from playwright.sync_api import expect

from tests.browser.player import CALM, Player, Typist, play_on, seat_link
from tests.support.table import eager


def join(page, name):
    page.get_by_label("Your name").fill(name)
    page.keyboard.press("Enter")


def final_scores(page):
    return sorted(int(score) for score in page.locator(".standings b").all_inner_texts())


def test_two_play_a_match_by_clicks_through_a_restart_while_a_third_watches(visit, own_server, axe):
    visit.tolerate("WebSocket connection .* failed")
    server = own_server()
    match_id = server.create()
    pages = [visit(f"{server.url}/m/{match_id}", **CALM) for _ in range(3)]
    join(pages[0], "Ana")
    expect(pages[1].get_by_text("Ana").first).to_be_visible()
    join(pages[1], "Ben")
    for page in pages[:2]:
        expect(page.locator(".owner.you")).to_be_visible()
    ana, ben, watcher = map(Player, pages)
    rng = Random(1)

    play_on([ana, ben], rng, until=lambda: int(ana.page.inner_text(".round-track .now")) >= 5)
    server.stop()
    for page in pages:
        expect(page.get_by_role("alert")).to_contain_text("Connection lost")
    server.start()
    for page in pages:
        expect(page.locator('[data-connection="open"]')).to_be_attached(timeout=20_000)
    play_on([ana, ben], rng, until=lambda: ana.has(".result"))

    scores = server.http.get(f"/api/matches/{match_id}/record").json()["scores"]
    for page in pages:
        expect(page.locator(".result")).to_be_visible()
        assert final_scores(page) == sorted(scores)
    for breakdown in watcher.page.locator(".result tbody").all():
        rows = [row.split("\t")[1:] for row in breakdown.inner_text().strip().splitlines()]
        totals = [sum(int(cell) for cell in column if cell.isdigit()) for column in zip(*rows, strict=True)]
        assert sorted(totals) == sorted(scores)
    log = watcher.page.inner_text("#panel-log")
    assert "Round 9" in log
    assert not any(slip in log for slip in ("log.", "undefined", "null", "{"))
    axe(watcher.page)


def test_a_match_by_keyboard_alone(visit, server):
    table = server.table(server.create(rounds=6))
    page = visit(seat_link(table, 0), **CALM)
    typist, rival, rng = Typist(page), table.players[1], Random(2)
    while rival.view["status"] == "playing":
        typist.settle(rival.seq)
        if typist.prompt:
            typist.step(rng)
            seq = typist.seq
            while rival.seq < seq:
                rival.receive()
        else:
            rival.move(eager(rival.prompt["options"], rng))
    expect(page.locator(".result")).to_be_visible()
    assert final_scores(page) == sorted(rival.view["scores"])
    expect(page.locator("main > [role=log]")).to_contain_text("win")
