import re
from datetime import datetime
from zoneinfo import ZoneInfo

import pytest
from playwright.sync_api import expect

from tests.admin.console import run_sql
from tests.faults import nginx
from tests.records.samples import encoded, upload
from tests.support.games import game
from tests.support.server import ADMIN_PASSWORD

ZONE = "Asia/Tokyo"


@pytest.fixture(params=["stripped", "passed on"])
def proxied(request, server, own_server, tmp_path):
    """A server, and its address under a sub-path of a TLS proxy."""
    if not nginx.is_installed():
        pytest.skip(nginx.ADVICE)
    proxy, strip = nginx.Nginx(tmp_path), request.param == "stripped"
    address = f"{proxy.url}/games/spain"
    behind = server if strip else own_server(public_url=address)
    proxy.start(nginx.location("/games/spain", behind, strip=strip))
    yield behind, address
    proxy.close()


def sign_in(page, password=ADMIN_PASSWORD):
    page.locator("[type=password]").fill(password)
    with page.expect_navigation():
        page.keyboard.press("Enter")


def confirm(page, deed):
    page.get_by_role("button", name=deed).first.click()
    with page.expect_navigation():
        page.get_by_role("dialog").get_by_role("button", name=deed).click()


def test_the_admin_looks_after_a_match_behind_a_proxy(visit, proxied, tmp_path):
    server, address = proxied
    match_id = server.create()
    server.join(match_id, "Zoë Proxy")
    table = server.table(match_id)
    table.players[0].send(type="chat", text="A rude line")

    page = visit(f"{address}/admin/matches?players=2", ignore_https_errors=True, timezone_id=ZONE)
    sign_in(page)
    [cookie] = page.context.cookies()
    assert (cookie["path"], cookie["secure"]) == ("/games/spain/admin", True)
    page.get_by_role("searchbox").fill("zoe pro")
    page.get_by_label("Created from").fill("2020-01-01")
    page.get_by_role("button", name="Show matches").click()
    query = "name=zoe+pro&players=2&sort=newest&since=2020-01-01&zone=Asia%2FTokyo"
    page.wait_for_url(f"{address}/admin/matches?{query}")
    with page.expect_download() as download:
        page.get_by_role("link", name="Export CSV").click()
    assert match_id in download.value.path().read_text(encoding="utf-8")

    page.get_by_role("link", name="Zoë Proxy").click()
    time = page.locator(".log time").first
    stored = datetime.fromisoformat(time.get_attribute("datetime"))
    expect(time).to_contain_text(f"{stored.astimezone(ZoneInfo(ZONE)):%d/%m/%Y, %H:%M:%S}")
    page.get_by_role("button", name="Delete match").click()
    page.get_by_role("button", name="Cancel").click()
    confirm(page, "Remove")
    expect(page.get_by_text("No messages yet.")).to_be_visible()

    confirm(page, "New link")
    link = page.locator(".link-box input").input_value()
    token = re.fullmatch(rf"{address}/m/{match_id}#seat=(.+)", link)[1]
    expect(page.locator(".qr svg")).to_be_visible()
    page.reload()  # which must not issue another
    assert server.http.post(f"/api/matches/{match_id}/claim", json={"token": token}).json() == {"seat": 0}

    confirm(page, "Abandon match")
    expect(page.locator("h1")).to_contain_text("Abandoned")
    confirm(page, "Delete match")
    expect(page.locator("tr", has_text=match_id)).to_have_count(4)
    page.get_by_role("button", name="Sign out").click()
    expect(page.locator("[type=password]")).to_be_visible()
    assert (page.url, page.context.cookies()) == (f"{address}/admin", [])
    assert token not in (tmp_path / "access.log").read_text()


def test_an_import_is_marked_and_found_by_its_room_link(visit, server):
    match_id = upload(server, encoded(names=["Imported Ida", "Ben"]))
    page = visit(f"{server.url}/admin/matches?name=imported+ida")
    sign_in(page)
    expect(page.locator("td").nth(1)).to_have_text("Finished imported")
    expect(page.locator("td").last).to_be_empty()
    page.get_by_role("searchbox").fill(f"{server.url}/m/{match_id}/replay?move=9")
    page.keyboard.press("Enter")
    expect(page.locator("h1")).to_contain_text(match_id)
    expect(page.get_by_role("button", name="New link")).to_have_count(0)
    page.get_by_role("link", name="end", exact=True).first.click()
    played = [move for _, move in game(2).moves].index("end") + 1
    expect(page.locator("main")).to_have_attribute("data-seq", str(played))


@pytest.mark.parametrize(("size", "locale"), [("desktop", "en-GB"), ("phone", "de-DE")])
def test_every_page_is_accessible_translated_and_fits(visit, server, axe, size, locale):
    match_id = server.create(players=3)
    server.join(match_id, "W" * 24)
    table, resigned, broken = server.table(match_id), server.table(), server.table()
    table.players[0].send(type="chat", text="x" * 500)
    table.spectator.send(type="chat", text="A tip")
    for ended in (resigned, broken):
        ended.post("resign", 0)
    run_sql(server, "UPDATE moves SET move = 'fly' WHERE match_id = :id AND seq = 5", id=broken.id)
    page = visit(f"{server.url}/admin", size, locale=locale)

    def check(selector):
        page.wait_for_selector(selector)
        axe(page)
        assert page.evaluate("document.documentElement.scrollWidth") == page.viewport_size["width"]
        assert not re.search(r"\badmin\.\w|\{\w+\}", page.locator("body").inner_text())

    visit.tolerate("403")
    sign_in(page, "wrong")
    check("[role=alert]")
    sign_in(page)
    page.locator(".headline button").click()
    check("main:has(.verdict.bad):has(progress):not(:has([data-go-on]))")
    for path in ("", "/matches", "/audit", f"/matches/{broken.id}", f"/matches/{match_id}"):
        page.goto(f"{server.url}/admin{path}")
        check("h1")
    page.locator("[data-post*=spectators]").click()
    check("dialog[open]")
    page.locator("#deed").click()
    page.wait_for_selector("text=A tip")
    page.locator("[data-post$=link]").first.click()
    page.locator("#deed").click()
    check(".qr svg")
