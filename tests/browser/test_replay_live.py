"""Looking back while a match is on."""

import re

from playwright.sync_api import expect

from tests.browser.player import CALM
from tests.support.games import position_asking, position_where


def test_a_player_looks_back_hears_of_the_turn_and_returns(visit, server, axe):
    table = server.table(server.seed(*position_asking("take")))
    waiting = 1 - table.players.index(table.mover)
    page = visit(f"{server.url}/m/{table.id}#seat={table.tokens[waiting]}", **CALM)
    page.get_by_role("button", name="Look back").press("Enter")
    page.locator(".replay-bar").wait_for()
    page.keyboard.press("Home")
    expect(page).to_have_url(re.compile(r"\?move=4$"))
    expect(page.locator('[data-place="castillo"] .closed')).to_be_visible()
    expect(page.locator(".replay-hand")).to_have_count(0)
    expect(page.locator(".present")).not_to_contain_text("Your turn")

    table.play(until=lambda: table.players[waiting].prompt)
    expect(page.locator(".present")).to_contain_text("Your turn")
    expect(page.locator(".replay-caption")).to_contain_text(f"move 4 of {len(table.record()['moves'])}")
    axe(page)

    page.keyboard.press("Escape")
    expect(page.locator("main")).to_have_attribute("data-prompt", table.players[waiting].prompt["kind"])
    expect(page).to_have_url(f"{server.url}/m/{table.id}")
    page.go_forward()
    expect(page.locator(".replay-caption")).to_contain_text("move 4 of")
    page.go_back()
    expect(page.locator(".question")).to_be_focused()


def test_a_link_to_a_live_position_keeps_the_disc_secret_until_the_end(visit, server):
    options, moves = position_where(lambda s: s.step.kind == "disc" and len(s.asked) == 2 and s.seat < 0)
    table = server.table(server.seed(options, moves))
    table.move("disc valencia", 0)
    link = f"{server.url}/m/{table.id}/replay?move={len(moves) + 1}"
    page = visit(link, "phone")
    expect(page.locator(".replay-caption p")).to_contain_text("Ana")
    expect(page.locator(".replay-caption p")).not_to_contain_text("Valencia")
    expect(page.locator(".plaque .disc")).to_have_count(0)

    table.post("resign", 1)
    expect(page.locator(".present")).to_contain_text("It has ended")
    page.locator(".present").tap()
    expect(page.locator(".result")).to_be_visible()
    page.goto(f"{server.url}/m/{table.id}?move={len(moves) + 1}")
    expect(page).to_have_url(link)
    expect(page.locator('[data-place="valencia"] .disc')).to_be_visible()
