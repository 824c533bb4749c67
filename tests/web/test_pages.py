"""The pages as a crawler, a chat app or a proxy meets them."""

import html
import re
from urllib.parse import urljoin

import pytest
import segno

from app.engine.cards import CARDS
from app.web.language import translate
from tests.support.table import bearer

BROWSER = {"Accept": "text/html"}
HOSTILE = '"><b>Zoë & مريم'


def preview_of(page):
    found = re.findall(r'<meta property="og:([\w:]+)" content="([^"]*)">', page.text)
    return {name: html.unescape(content) for name, content in found}


def language_shown(page):
    return re.search(r'<html lang="(\w+)">', page.text)[1]


@pytest.mark.parametrize(
    ("accepted", "shown"),
    [
        ("de-AT,de;q=0.9,en;q=0.8", "de"),
        ("en-US,de", "en"),
        ("fr, en;q=0.4, DE;q=0.7", "de"),
        ("de;q=0", "en"),
        ("fr,den", "en"),
        (";;q=x,,", "en"),
    ],
)
def test_the_browser_chooses_the_language(server, accepted, shown):
    assert language_shown(server.http.get("/", headers={"Accept-Language": accepted})) == shown


def test_a_switched_language_wins_over_the_browsers(server):
    cookie = server.http.put("/language/en").headers["set-cookie"].split(";")[0]
    assert language_shown(server.http.get("/", headers={"Accept-Language": "de", "Cookie": cookie})) == "en"
    assert server.http.put("/language/xx").status_code == 404


@pytest.mark.parametrize("path", ["", "rules", "m/no-such-match", "a/b/c/", "a%2Fb"])
def test_the_base_leads_home_under_a_sub_path_that_the_server_never_sees(server, path):
    base = re.search(r'<base href="([^"]+)">', server.http.get(f"/{path}", headers=BROWSER).text)[1]
    assert urljoin(f"https://club.example/games/grande/{path}", base) == "https://club.example/games/grande/"


def test_no_page_names_an_absolute_path_or_has_inline_code(server):
    for path in ("/", "/rules", f"/m/{server.create()}", "/m/no-such-match"):
        page = server.http.get(path, headers=BROWSER).text
        assert "static/" in page
        assert not re.findall(r'(?:href|src|action)="(?:/|http)|<script(?![^>]* src=)|<style|\sstyle=', page)


def test_a_link_preview_gets_a_card_and_takes_no_seat(server):
    match = server.create()
    server.join(match, HOSTILE)
    page = server.http.get(f"/m/{match}")
    card = preview_of(page)
    assert card["title"] == f"{HOSTILE} invites you to El Grande"
    assert "A seat is free" in card["description"]
    assert "<b>" not in page.text
    assert card["image"] == f"{server.url}/preview.png"
    assert server.http.get(card["image"]).content.startswith(b"\x89PNG")
    assert server.http.head(f"/m/{match}").status_code == 200
    assert "set-cookie" not in page.headers
    assert server.http.get(f"/api/matches/{match}/record").json()["seats"][1] is None


def test_a_room_tells_crawlers_not_to_index_it(server):
    room = server.http.get(f"/m/{server.create()}")
    assert "noindex" in room.headers["x-robots-tag"]
    assert '<meta name="robots" content="noindex' in room.text
    # A crawler that is kept out would never read that.
    assert "Disallow: /m" not in server.http.get("/robots.txt").raise_for_status().text
    assert "noindex" not in server.http.get("/").text


def test_the_home_page_lists_only_this_seats_matches(server):
    mine, other = server.table(), server.table()
    seat = mine.mover.you["seat"]
    on_turn, waiting = (server.http.get("/", headers=bearer(mine.tokens[s])).text for s in (seat, 1 - seat))
    assert f"m/{mine.id}" in on_turn
    assert "Your turn" in on_turn
    assert f"m/{mine.id}" in waiting
    assert "Your turn" not in waiting
    assert other.id not in on_turn
    assert mine.id not in server.http.get("/").text


@pytest.mark.parametrize("language", ["en", "de"])
def test_the_rules_show_every_card_and_the_decks_origin(server, language):
    page = html.unescape(server.http.get("/rules", headers={"Accept-Language": language}).text)
    for card in CARDS:
        assert translate(language, f"card.{card}.name") in page
        assert translate(language, f"card.{card}.text") in page
    assert "1995" in page
    assert not re.findall(r"rules\.\w+\.?\w*|\{\w+\}", page.partition("<body>")[2])


def test_the_qr_code_draws_the_dark_modules_of_the_link(server):
    link = "https://club.example/m/abc#seat=secret"
    code = server.http.post("/qr", json={"link": link}).json()
    drawn = [[0] * code["size"] for _ in range(code["size"])]
    for x, y, end in re.findall(r"M(\d+) (\d+)\.5H(\d+)", code["path"]):
        drawn[int(y)][int(x) : int(end)] = [1] * (int(end) - int(x))
    assert drawn == [list(row) for row in segno.make_qr(link).matrix]


@pytest.mark.parametrize("link", ["", "no link", "https://" + "a" * 500, 7])
def test_the_qr_code_is_for_links_only(server, link):
    assert server.http.post("/qr", json={"link": link}).status_code == 422
