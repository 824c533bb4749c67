"""Clicks in quick succession: none is lost without a word, and a double click is never two answers."""

import time

from playwright.sync_api import expect

from tests.browser.player import fresh_turn, moves_of, places, sit
from tests.support.games import position_asking

CASTILLO = '[data-place="castillo"]'


def burst(player, selector, clicks):
    """Clicks a fifth of a second apart, each after the server's answer, when the next question is open."""
    box = player.page.locator(selector).bounding_box()
    mouse, now = player.page.context.new_cdp_session(player.page), time.time()
    for count in range(1, clicks + 1):
        click = {"x": box["x"] + 20, "y": box["y"] + 20, "button": "left", "clickCount": count}
        for kind in ("mousePressed", "mouseReleased"):
            mouse.send("Input.dispatchMouseEvent", {"type": kind, "timestamp": now + count / 5, **click})
        player.settle()


def test_a_double_click_and_a_held_key_answer_once(visit, server):
    table, player = sit(visit, server, fresh_turn())
    before = moves_of(table)
    burst(player, CASTILLO, 2)
    player.says("A double click counts once")
    assert moves_of(table) == [*before, "place castillo"]
    for _ in range(3):
        player.page.keyboard.down("Enter")
        player.settle()
    assert moves_of(table) == [*before, "place castillo", "place castillo"]


def test_three_quick_clicks_place_three_or_undo_three(visit, server):
    table, player = sit(visit, server, fresh_turn())
    before = moves_of(table)
    burst(player, CASTILLO, 3)
    assert moves_of(table) == before + ["place castillo"] * 3
    expect(player.page.locator(".dropped")).to_have_text("+3")
    burst(player, '[data-command="undo"]', 3)
    assert moves_of(table) == before


def test_quick_clicks_stop_with_the_placements(visit, server):
    table, player = sit(visit, server, fresh_turn())
    before, view = moves_of(table), table.mover.view
    burst(player, CASTILLO, 7)
    assert moves_of(table) == before + ["place castillo"] * min(5, view["court"][view["turn"]])
    player.says("Use the special action, or end your turn")


def test_three_quick_clicks_on_anything_else_answer_once(visit, server):
    table, player = sit(visit, server, position_asking("recruit"))
    before = moves_of(table)
    burst(player, ".commands .primary", 3)
    assert moves_of(table) == [*before, table.mover.prompt["options"][-1]]


def test_placements_made_before_the_server_has_answered_are_all_played(visit, server):
    table, player = sit(visit, server, fresh_turn())
    before, chosen = moves_of(table), places(table)[:3]
    player.page.evaluate(
        "all => all.forEach(place => document.querySelector(`[data-place=${place}]`).click())", chosen
    )
    player.settle()
    assert moves_of(table) == before + [f"place {place}" for place in chosen]
