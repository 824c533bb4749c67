"""Every kind of prompt is answered by touching the thing itself, on a laptop and on a phone."""

import json

import pytest
from playwright.sync_api import expect

from app.engine import play
from app.engine.record import replay
from tests.browser.player import CALM, Player, seat_link, sit
from tests.support.games import position_asking, position_where

SMALL_TARGETS = """() => [...document.querySelectorAll('#room :is(button, a)')]
    .filter(target => target.checkVisibility())
    .filter(target => Math.min(target.offsetWidth, target.offsetHeight) < 44)
    .map(target => target.outerHTML)"""
OVERFLOW = """() => { const page = document.documentElement;
    return [page.scrollWidth - page.clientWidth, page.scrollHeight - page.clientHeight] }"""


def offering(kind, words, players=2, where=lambda state: True):
    """A position with a real choice, in which an option has these words."""

    def holds(state):
        options = next(iter(state.asked.values()))
        return (
            state.step.kind == kind and len(options) > 1 and any(words in o for o in options) and where(state)
        )

    return position_where(holds, players), words


def cases():
    for kind in (
        "power",
        "recruit",
        "recall",
        "take",
        "score",
        "king",
        "grande",
        "evict",
        "retrieve",
        "disc",
    ):
        yield position_asking(kind), kind
    yield offering("turn", "place castillo")
    yield offering("turn", "special")
    yield offering("turn", "end")
    yield offering("tile", "tile 4")
    yield offering("move", "move dummy")
    yield offering("move", "done")
    yield offering("move", "move 3", players=5, where=lambda state: state.round > 6)
    yield offering("move", "place", where=lambda state: state.card == "place_2_anywhere")
    yield offering("move", "place", where=lambda state: state.card == "place_2_or_move_own")
    yield offering("remove", "remove", players=4)
    yield offering("withdraw", " court", players=3)
    yield offering("withdraw", " toledo")
    yield offering("veto", "allow")
    yield offering("veto", "veto 2", players=4)


@pytest.mark.parametrize(("size", "locale"), [("desktop", "en-GB"), ("phone", "de-DE")])
def test_every_kind_of_prompt(visit, server, size, locale):
    page = visit("about:blank", size, locale=locale, **CALM)
    for position, words in cases():
        table = server.table(server.seed(*position, hints=True))
        mover = table.mover
        seat, prompt = mover.you["seat"], mover.prompt
        move = next(option for option in reversed(prompt["options"]) if words in option)
        page.goto(seat_link(table, seat))
        player = Player(page)
        assert player.prompt == prompt["kind"]
        assert "table." not in page.inner_text("main")  # the key of a missing text
        sideways, downwards = page.evaluate(OVERFLOW)
        assert sideways == 0, move
        assert (page.evaluate(SMALL_TARGETS) == []) if size == "phone" else (downwards == 0), move

        player.play(move)

        expected = replay(*position)
        expected.events.clear()
        play(expected, seat, move)
        update = mover.next("update")
        assert update["events"][: len(expected.events)] == plain(expected.events), move
        assert mover.prompt != prompt
        if move.startswith("disc") and mover.you["disc"]:
            assert mover.you["disc"] == move.split()[1]
        if move.startswith("retrieve"):
            assert int(move.split()[1]) in mover.you["hand"]
        table.close()


def test_a_crowded_board_fits_every_screen(visit, server, axe):
    position, _ = offering("move", "move 3", players=5, where=lambda state: state.round > 6)
    _, player = sit(visit, server, position, locale="de-DE")
    for width, height in ((3840, 2160), (1366, 650), (1024, 768), (768, 1024), (640, 360), (360, 640)):
        player.page.set_viewport_size({"width": width, "height": height})
        sideways, downwards = player.page.evaluate(OVERFLOW)
        assert sideways == 0, width
        assert downwards == 0 or width < 1024, width
        assert player.page.evaluate(SMALL_TARGETS) == [], width
        expect(player.page.locator('[data-move="done"]')).to_be_in_viewport(ratio=1)
    axe(player.page)


def plain(events):
    return json.loads(json.dumps(events))
