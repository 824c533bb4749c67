"""A phone shows a part of the table at a time: what a decision needs must be in that part."""

from playwright.sync_api import expect

from tests.browser.player import CALM, Player, fresh_turn, seat_link, sit
from tests.support.games import position_asking

IN_SIGHT = """selector => [...document.querySelectorAll(selector)].every(each => {
    const { top, bottom } = each.getBoundingClientRect();
    return top >= 0 && bottom <= document.querySelector('.dock').getBoundingClientRect().top })"""


def sees(player, selector):
    assert player.has(selector)
    player.page.wait_for_function(IN_SIGHT, arg=selector)


def test_the_action_cards_are_one_touch_away_while_bidding(visit, server):
    _, player = sit(visit, server, position_asking("power"), "phone")
    player.page.evaluate("() => document.fonts.ready")
    assert not player.page.evaluate(IN_SIGHT, ".action-card")
    player.page.get_by_role("button", name="Action cards").tap()
    sees(player, ".action-card")
    player.page.get_by_role("button", name="Action cards").tap()
    sees(player, ".owner")


def test_a_card_is_taken_with_the_whole_board_in_sight(visit, server):
    _, player = sit(visit, server, position_asking("take"), "phone")
    player.command("no-tips")
    player.page.reload()
    player.says("Take an action card")
    sees(player, ".action-card, .plaque")


def test_a_new_chat_line_shows_over_the_board_and_leads_to_the_chat(visit, server):
    table = server.table(server.seed(*fresh_turn()))
    table.players[1].send(type="chat", text="Good luck")
    table.players[0].next("chat")
    page = Player(visit(seat_link(table, 0), "phone", **CALM)).page
    expect(page.locator(".chat-line")).to_have_count(1)
    expect(page.locator(".toast-shelf")).not_to_contain_text("Good luck")

    table.players[1].send(type="chat", text="Not <b>Toledo</b>")
    expect(page.locator(".room-toast")).to_contain_text("Ben: Not <b>Toledo</b>")
    page.locator(".room-toast").get_by_role("button", name="Chat").tap()
    expect(page.get_by_label("Chat message")).to_be_in_viewport()
