"""From the home page to the first move."""

import re

from playwright.sync_api import expect

from tests.support.games import position_asking

STARTED = "main[data-seq]"


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def join(page, name):
    page.get_by_label("Your name").fill(name)
    button(page, "Join the match").click()


def colour(page, group, name):
    return page.get_by_role("group", name=group).get_by_label(name)


def seats_of(server, match):
    return server.http.get(f"/api/matches/{match}/record").json()["seats"]


def test_two_people_meet_by_the_copied_link_under_a_sub_path(own_server, visit):
    server = own_server(public_url="https://club.example/grande")
    ana = visit(f"{server.url}/grande/", permissions=["clipboard-read", "clipboard-write"])
    ana.get_by_role("button", name="Play with friends").click()
    colour(ana, "Your colour", "Green").check()
    colour(ana, "dummy", "Purple").check()
    join(ana, "Ana")
    expect(ana.get_by_role("heading", name="Send this link")).to_be_focused()
    expect(ana.get_by_role("img", name="QR code")).to_be_visible()
    expect(ana.get_by_text("works only on this computer")).to_be_hidden()
    button(ana, "Copy link").click()
    expect(ana.get_by_text("Copied")).to_be_visible()
    link = ana.evaluate("navigator.clipboard.readText()")
    assert link == ana.url.replace(server.url, "https://club.example")

    ben = visit(ana.url, "phone")
    expect(ben.get_by_role("listitem").first).to_contain_text(re.compile(r"Ana\s*Here now"))
    expect(colour(ben, "Your colour", "Green")).to_be_disabled()
    expect(colour(ben, "Your colour", "Purple")).to_be_disabled()
    expect(ben.get_by_role("group", name="dummy")).to_be_hidden()
    join(ben, "Ben")
    for page in (ana, ben):
        expect(page.locator(STARTED)).to_be_visible()

    # The last to join never saw the waiting room's offer.
    button(ben, "Seat link").click()
    expect(ben.get_by_role("dialog").get_by_role("textbox")).to_have_value(re.compile(f"^{link}#seat=.+"))


def test_one_click_starts_a_match_against_the_computer(server, visit):
    page = visit(server.url, "phone")
    page.get_by_role("button", name="Play the computer").dblclick()
    expect(page.locator("main[data-prompt=power]")).to_be_visible()
    page.go_back()
    expect(page.locator(".match-card")).to_have_text([re.compile("Guest.*Your turn", re.DOTALL)])


def test_the_options_reach_the_room_and_bots_fill_its_seats(server, visit):
    page = visit(server.url)
    page.get_by_text("Match options").click()
    for option in ("3", "Short: 6 rounds"):
        page.get_by_label(option, exact=True).check()
    page.get_by_label("Veto cards").uncheck()
    page.get_by_label("Open Castillo").check()
    page.get_by_role("button", name="Play with friends").click()
    expect(page.get_by_text("3 players · 6 rounds · No Veto cards · Open Castillo")).to_be_visible()

    join(page, "Ana")
    expect(page.get_by_text("works only on this computer")).to_be_visible()
    button(page, "Strong").dblclick()
    expect(page.get_by_role("heading", name="Waiting for one more")).to_be_visible()
    button(page, "Remove").click()
    expect(page.get_by_role("heading", name="Waiting for 2 more")).to_be_visible()
    button(page, "Leave seat").click()
    join(page, "Ana María")
    button(page, "Easy").click()
    expect(page.get_by_text("Computer · Easy")).to_be_visible()
    button(page, "Medium").click()
    expect(page.locator(STARTED)).to_contain_text("Ana María")


def test_a_join_whose_answer_was_lost_takes_one_seat_for_all_tabs(server, visit):
    visit.tolerate("ERR_FAILED")
    match = server.create(players=3)
    first = visit(f"{server.url}/m/{match}")
    second, third = first.context.new_page(), first.context.new_page()
    for tab in (second, third):
        tab.goto(first.url)

    def lose_the_answer(route):
        server.http.post(route.request.url, json=route.request.post_data_json).raise_for_status()
        route.abort()

    first.route("**/seats", lose_the_answer)
    join(first, "Ana")
    expect(first.get_by_text("cannot be reached")).to_be_visible()
    join(second, "Ana")
    for tab in (first, second, third):
        expect(button(tab, "Leave seat")).to_be_visible()
    assert seats_of(server, match).count(None) == 2


def test_a_refused_name_is_explained_and_kept(server, visit):
    visit.tolerate("422")
    page = visit(f"{server.url}/m/{server.create()}")
    join(page, "A" * 30)
    expect(page.locator("#join-error")).to_contain_text("24")
    expect(page.get_by_label("Your name")).to_have_value("A" * 30)


def test_plain_http_on_a_lan_copies_the_link_and_offers_nothing_that_needs_https(server, visit):
    link = f"http://lan.test:{server.port}/m/{server.create()}"
    page = visit(link)
    assert page.evaluate("!isSecureContext && !navigator.clipboard")
    join(page, "Ana")
    button(page, "Copy link").click()
    page.get_by_label("Chat message").press("ControlOrMeta+V")
    expect(page.get_by_label("Chat message")).to_have_value(link)
    expect(button(page, "Share…")).to_be_hidden()
    button(page, "Menu").click()
    expect(page.get_by_role("switch")).to_have_text(["Sound"])


def test_the_share_sheet_gets_the_room_link(server, visit):
    page = visit(f"{server.url}/m/{server.create()}")
    page.evaluate("() => { navigator.share = async (data) => { window.shared = data.url } }")
    button(page, "Share").click()
    button(page, "Share…").click()
    assert page.evaluate("window.shared") == page.url


def test_a_room_that_goes_on_from_a_position_waits_for_its_players(server, visit):
    match = server.seed(*position_asking("take"))
    server.join(match, "Ana")
    page = visit(f"{server.url}/m/{match}")
    expect(page.get_by_text("Goes on from round 1")).to_be_visible()
    join(page, "Ben")
    expect(page.locator(STARTED)).to_be_visible()
