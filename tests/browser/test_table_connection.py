"""The table notices a lost connection, says so, and catches up without a reload."""

import json
from itertools import pairwise

import pytest
from playwright.sync_api import expect

from tests.browser.player import CALM, Player, moves_of, seat_link
from tests.support.games import position_asking


class Line:
    """The network between a page and the server."""

    def __init__(self, page):
        self.passes = True
        self.version = None
        self.sockets = []
        self.delayed = None  # a list while the server's frames are held back
        page.route_web_socket("**/socket", self.connect)

    def connect(self, socket):
        self.sockets.append(socket)
        server = socket.connect_to_server()
        socket.on_message(lambda text: self.passes and server.send(text))
        server.on_message(lambda text: self.passes and self.deliver(text))

    def deliver(self, text):
        if self.version and '"snapshot"' in text:
            text, self.version = json.dumps(json.loads(text) | {"version": self.version}), None
        if self.delayed is None:
            self.sockets[-1].send(text)
        else:
            self.delayed.append(text)

    def release(self):
        while self.delayed:
            self.sockets[-1].send(self.delayed.pop(0))
        self.delayed = None


@pytest.fixture
def seated(visit, server):
    table = server.table(server.seed(*position_asking("take")))
    page = visit("about:blank", **CALM)
    line = Line(page)
    page.clock.install()
    page.goto(seat_link(table, table.mover.you["seat"]))
    player = Player(page)
    page.evaluate("() => { window.sameVisit = true }")
    return table, player, line


def banner(player):
    return expect(player.page.locator(".connection"))


def test_a_half_open_socket_is_noticed_and_the_table_catches_up(seated):
    table, player, line = seated
    line.passes = False
    seq = table.move(table.mover.prompt["options"][0])["seq"]
    player.page.clock.run_for(7000)
    banner(player).to_contain_text("Connection lost")
    assert player.seq < seq

    line.passes = True
    player.page.clock.run_for(10_000)
    player.settle(seq)
    banner(player).to_have_text("")
    assert player.prompt == "turn"
    assert player.page.evaluate("() => window.sameVisit")


def test_a_move_made_on_a_dead_line_is_not_played_later_and_the_bar_says_so(seated):
    table, player, line = seated
    before = moves_of(table)
    line.passes = False
    player.page.click(".action-card.lit")
    expect(player.page.locator(".action-card.chosen")).to_be_visible()
    player.page.clock.run_for(4100)
    banner(player).to_contain_text("Connection lost")

    line.passes = True
    player.page.evaluate("() => dispatchEvent(new Event('online'))")
    banner(player).to_have_text("")
    player.settle()
    assert (moves_of(table), player.prompt) == (before, "take")
    player.says("That move was not played")
    player.touch(".action-card.lit")
    assert player.prompt == "turn"


def test_a_page_from_the_back_buttons_cache_catches_up(seated):
    table, player, _ = seated
    transition = "type => dispatchEvent(new PageTransitionEvent(type, {persisted: true}))"
    player.page.evaluate(transition, "pagehide")
    seq = table.move(table.mover.prompt["options"][0])["seq"]
    player.page.evaluate(transition, "pageshow")
    player.settle(seq)
    assert player.page.evaluate("() => window.sameVisit")


def test_retries_back_off_with_jitter(visit, server):
    table = server.table()
    page = visit("about:blank", **CALM)
    page.clock.install()
    # A network on which every socket fails at once.
    page.add_init_script("""window.attempts = [];
        window.WebSocket = class {
            constructor() { attempts.push(Date.now()); setTimeout(() => this.onclose({code: 1006})) }
            close() {}
        }""")
    page.goto(f"{server.url}/m/{table.id}")
    expect(page.locator(".connection")).to_contain_text("Connection lost")
    page.clock.run_for(120_000)
    gaps = [later - earlier for earlier, later in pairwise(page.evaluate("() => attempts"))]
    assert min(gaps[:3]) < 2000
    assert all(4000 <= gap < 9000 for gap in gaps[-8:])
    assert max(gaps[-8:]) - min(gaps[-8:]) > 300


def test_an_upgraded_server_reloads_the_page(seated):
    _, player, line = seated
    line.version = "the next release"
    with player.page.expect_event("load"):
        line.sockets[-1].close(code=1012)
    player.settle()
    assert player.page.evaluate("() => window.sameVisit") is None


def test_two_tabs_on_one_seat_agree(seated):
    table, player, line = seated
    other = player.page.context.new_page()
    other.goto(player.page.url)
    second, before = Player(other), moves_of(table)
    # The first tab does not hear of the second's move before it makes its own.
    line.delayed = []
    second.touch(".action-card.lit >> nth=0")
    player.page.click(".action-card.lit >> nth=1")
    line.release()
    player.settle(second.seq)
    assert len(moves_of(table)) == len(before) + 1
    assert player.page.inner_text(".offer") == other.inner_text(".offer")
    assert player.question.locator("h2").inner_text() == second.question.locator("h2").inner_text()
