"""Around a match that is on: the seat link, chat, the turn's signals, resigning and the rematch."""

import re

from playwright.sync_api import expect

STARTED = "main[data-seq]"
RESTING_TITLE = "Ana \N{EN DASH} Ben · El Grande"
# Counts the notes that are played and the notifications that are shown, in a window that is not in front.
LISTEN = """() => {
  window.signals = { notes: 0, notices: [] };
  OscillatorNode.prototype.start = () => signals.notes++;
  OscillatorNode.prototype.stop = () => {};
  window.Notification = class {
    static permission = "granted";
    static requestPermission = async () => "granted";
    constructor(title, { body }) { signals.notices.push(body); }
    close() {}
  };
  document.hasFocus = () => false;
}"""


def sit(visit, table, seat):
    page = visit(f"{table.server.url}/m/{table.id}#seat={table.tokens[seat]}")
    expect(page.locator(STARTED)).to_be_visible()
    return page


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def choose(page, item):
    button(page, "Menu").click()
    page.locator("#room-menu").get_by_text(item).click()


def say(page, text):
    page.get_by_label("Chat message").fill(text)
    page.get_by_label("Chat message").press("Enter")


def test_a_seat_link_opens_the_seat_elsewhere_and_is_in_no_request_line(server, visit):
    table = server.table()
    laptop = sit(visit, table, table.mover.you["seat"])
    assert "#" not in laptop.url
    addresses = []
    laptop.on("request", lambda request: addresses.append(request.url))
    choose(laptop, "Private seat link")
    expect(laptop.get_by_role("img", name="QR code")).to_be_visible()
    link = laptop.get_by_role("dialog").get_by_role("textbox").input_value()

    phone = visit(laptop.url, "phone")
    expect(laptop.get_by_text("1 watching").first).to_be_visible()
    phone.on("request", lambda request: addresses.append(request.url))
    phone.goto(link)
    expect(phone.locator("main[data-prompt=power]")).to_be_visible()
    assert addresses
    assert not [address for address in addresses if link.partition("#seat=")[2] in address]


def test_a_wrong_seat_link_says_so_and_leaves_you_watching(server, visit):
    visit.tolerate("403")
    page = visit(f"{server.url}/m/{server.table().id}#seat=wrong")
    expect(page.locator(".room-toast")).to_contain_text("link")
    expect(page.locator(STARTED)).to_have_attribute("data-prompt", "")


def test_chat_stays_text_and_an_update_disturbs_neither_typing_nor_reading(server, visit):
    table = server.table()
    ben, ana = table.players[1], sit(visit, table, 0)
    ana.get_by_role("tab", name="Chat").click()
    say(ana, "<img src=x> ¡olé! 🏰 שלום")
    expect(ana.locator(".chat-line")).to_contain_text(["<img src=x> ¡olé! 🏰 שלום"])
    expect(ana.get_by_label("Chat message")).to_have_value("")

    for _ in range(3):
        ben.send(type="chat", text="W" * 500)
    expect(ana.locator(".chat-line")).to_have_count(4)
    expect(ana.locator(".chat-line").last).to_be_in_viewport()
    lines = ana.get_by_role("log", name="Chat")
    assert lines.evaluate("box => box.scrollWidth <= box.clientWidth")
    lines.evaluate("box => new Promise((done) => { box.onscroll = done; box.scrollTo(0, 0) })")
    ana.get_by_label("Chat message").fill("half a thou")
    table.play(moves=1)
    ben.send(type="chat", text="still there?")
    expect(ana.locator(".chat-line")).to_have_count(5)
    expect(ana.get_by_label("Chat message")).to_have_value("half a thou")
    expect(ana.get_by_label("Chat message")).to_be_focused()
    assert lines.evaluate("box => box.scrollTop") == 0


def test_a_refused_chat_line_goes_back_into_the_field(server, visit):
    page = sit(visit, server.table(), 0)
    page.get_by_role("tab", name="Chat").click()
    say(page, "\u200b")
    expect(page.locator(".room-toast")).to_be_visible()
    expect(page.get_by_label("Chat message")).to_have_value("\u200b")


def test_your_turn_shows_in_the_tab_and_sounds_until_muted(server, visit):
    table = server.table()
    me = table.players[1 - table.mover.you["seat"]]
    page = sit(visit, table, me.you["seat"])
    page.evaluate(LISTEN)
    expect(page).to_have_title(RESTING_TITLE)
    choose(page, "Notifications")
    expect(page.get_by_role("switch", name="Notifications")).to_be_checked()

    table.play(until=lambda: me.prompt)
    expect(page).to_have_title(re.compile("^● Your turn"))
    expect(page.locator("link[rel=icon]")).to_have_attribute("href", re.compile("icon-turn"))
    heard = page.evaluate("signals")
    assert heard["notes"] > 0
    assert heard["notices"][-1].startswith("Your turn")

    page.get_by_role("switch", name="Sound").click()
    table.play(until=lambda: not me.prompt)
    expect(page).to_have_title(RESTING_TITLE)
    table.play(until=lambda: me.prompt)
    expect(page).to_have_title(re.compile("^● Your turn"))
    assert page.evaluate("signals.notes") == heard["notes"]
    assert len(page.evaluate("signals.notices")) > len(heard["notices"])


def test_resigning_asks_first_and_a_rematch_carries_everyone_along(server, visit):
    table = server.table()
    ana, ben, spectator = sit(visit, table, 0), sit(visit, table, 1), visit(f"{server.url}/m/{table.id}")
    choose(ana, "Resign")
    button(ana, "Cancel").click()
    assert "result" not in table.record()
    choose(ana, "Resign")
    ana.get_by_role("dialog").get_by_role("button", name="Resign").click()

    button(ben, "Rematch").click()
    expect(ben).not_to_have_url(re.compile(table.id))
    assert table.record()["result"]["winners"] == [1]
    for page in (ana, spectator):
        expect(page).to_have_url(ben.url)
    for page in (ana, ben):
        button(page, "Menu").click()
        expect(button(page, "Resign")).to_be_visible()

    ana.goto(server.url)
    expect(ana.locator(".match-card")).to_contain_text(["Round 1", "Finished"])
    ana.locator(".match-card").last.click()
    expect(ana.get_by_role("link", name="Go to the rematch")).to_be_visible()


def test_a_tab_from_an_older_release_loads_itself_again(server, visit):
    link = f"{server.url}/m/{server.table().id}"
    page = visit(link)
    version = page.locator("#room").get_attribute("data-version")
    loads = []
    page.on("request", lambda request: request.is_navigation_request() and loads.append(request))
    page.add_init_script("""if (!sessionStorage.older) new MutationObserver(() => {
      const room = document.getElementById("room");
      if (room) room.dataset.version = sessionStorage.older = "older";
    }).observe(document, { childList: true, subtree: true })""")
    page.goto(link, wait_until="commit")
    expect(page.locator(f'#room[data-version="{version}"] {STARTED}')).to_be_visible()
    assert len(loads) == 2


def test_the_label_of_a_seat_that_a_bot_took_over_is_not_cut_off(server, visit):
    table = server.table(players=3)
    page = sit(visit, table, 2)
    table.post("resign", 2)
    label = page.locator('[data-seat="2"] .owner-name')
    expect(label).to_contain_text("resigned")
    assert label.evaluate("label => label.scrollWidth <= label.clientWidth")
