"""The replay of a match that has ended."""

import json
import re

import pytest
from playwright.sync_api import expect

from app.engine.record import replay
from tests.records.samples import document, encoded, upload
from tests.support.games import game

NAMES = ["Ana", "<i>Ben</i>"]
MOVES = game(2).moves


@pytest.fixture
def address(server):
    return f"{server.url}/m/{upload(server, encoded(names=NAMES))}/replay"


def shows(page, played):
    """The board, the scores and the address are those after so many moves."""
    expect(page.locator("main")).to_have_attribute("data-seq", str(played))
    expect(page).to_have_url(re.compile(rf"\?move={played}$"))
    for seat, score in enumerate(replay(game(2).options, MOVES[:played]).scores):
        expect(page.locator(f'[data-seat="{seat}"] .score b')).to_have_text(str(score))


def first_after(played, holds):
    return next(at for at in range(played + 1, len(MOVES) + 1) if holds(replay(game(2).options, MOVES[:at])))


def test_keys_step_by_move_turn_round_and_scoring(visit, address, axe):
    page = visit(f"{address}?move=13")
    shows(page, 13)
    page.get_by_role("tab", name="Points").click()
    turn = MOVES.index((MOVES[13][0], "end")) + 1
    second_round = first_after(turn, lambda state: state.round == 2)
    scoring = first_after(second_round, lambda state: any(state.scores))
    for keys, played in [
        (["ArrowRight"], 14),
        (["Shift+ArrowRight"], turn),
        (["PageDown"], second_round),
        (["4", "ArrowRight"], scoring),
        (["1", "ArrowLeft"], scoring - 1),
        (["End"], len(MOVES)),
        (["Home"], 4),
    ]:
        for key in keys:
            page.keyboard.press(key)
        shows(page, played)
    page.get_by_role("slider").fill("60")
    expect(page).not_to_have_url(re.compile("=4$"))
    played = int(page.get_attribute("main", "data-seq"))
    page.reload()
    shows(page, played)
    expect(page.locator(".graph li bdi")).to_have_text(NAMES)
    expect(page.locator(".replay-points tfoot").first.locator("td")).to_have_text(["70", "58"])
    axe(page)
    page.get_by_role("tab", name="Log").click()
    page.keyboard.press("End")
    expect(page.locator("#panel-log .finish-line")).to_be_in_viewport()


def test_autoplay_runs_until_paused_and_stops_at_the_end(visit, address):
    page = visit(f"{address}?move=20", reduced_motion="reduce")
    shows(page, 20)
    page.clock.install()
    page.clock.pause_at("2100-01-01")
    page.keyboard.press("Space")
    page.clock.run_for(2000)
    page.get_by_role("button", name="Pause").click()
    page.clock.run_for(5000)
    shows(page, 23)
    page.get_by_label("Step by").select_option("round")
    page.get_by_role("button", name="Play", exact=True).click()
    page.clock.run_for(30_000)
    shows(page, len(MOVES))
    expect(page.locator('[data-step="play"]')).to_be_visible()


def test_the_secrets_are_shown(visit, address):
    played = MOVES.index((1, "disc galicia")) + 1
    page = visit(f"{address}?move={played}")
    expect(page.locator(".replay-caption")).to_contain_text("Galicia")
    expect(page.locator('[data-place="galicia"] .disc')).to_be_visible()
    expect(page.locator('[data-place="castillo"] .piece')).to_have_count(2)
    hand = replay(game(2).options, MOVES[:played]).hands[0]
    expect(page.locator(".replay-hand .marked")).to_have_text(list(map(str, hand)))


def test_a_record_goes_up_comes_down_and_is_played_on(visit, server, axe, tmp_path):
    visit.tolerate("status of 422")
    page, record = visit(server.url, "phone", locale="de"), tmp_path / "record.json"
    for data in (encoded(1)[:700], encoded(1)):
        record.write_bytes(data)
        page.set_input_files("#record", record)
        with page.expect_navigation():
            page.click('form[action="upload"] button')
        if len(data) == 700:
            expect(page.get_by_role("alert")).to_contain_text("bricht in Zeile 1")
            axe(page)
    page.get_by_label("Schrittweite").select_option("turn")
    page.get_by_role("button", name="Weiter", exact=True).tap()
    expect(page.locator('[data-seat="4"]')).to_contain_text("Spieler 5")
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    played = int(page.get_attribute("main", "data-seq"))
    axe(page)

    page.get_by_role("button", name="Menü").tap()
    with page.expect_download() as download:
        page.get_by_role("link", name="Partie herunterladen").tap()
    assert json.loads(download.value.path().read_bytes())["moves"] == document(1)["moves"]
    page.get_by_role("button", name="Von hier weiterspielen").tap()
    page.get_by_role("button", name="Für Spieler 3 übernehmen").tap()
    page.wait_for_url(re.compile(r"/m/\w+$"))
    room = server.http.get(f"/api/matches/{page.url.rpartition('/')[2]}/record").json()
    assert room["moves"][:played] == document(1)["moves"][:played]
    assert [seat["bot"] for seat in room["seats"]] == ["medium", "medium", None, "medium", "medium"]
    assert room["seats"][2]["colour"] == "green"
    expect(page.locator(".seats .power-strip")).to_be_attached()


def test_a_room_played_on_with_free_seats_is_joined_and_starts_there(visit, server, address):
    page = visit(f"{address}?move=100")
    page.get_by_role("button", name="Play on from here").click()
    page.get_by_role("button", name="Open a room with free seats").click()
    page.get_by_label("Your name").fill("Cleo")
    page.get_by_role("button", name="Join the match").click()
    expect(page.locator(".waiting-seats")).to_contain_text("Cleo")
    server.join(page.url.rpartition("/")[2], "Dario")
    scores = replay(game(2).options, MOVES[:100]).scores
    expect(page.locator('[data-seat="0"] .score b')).to_have_text(str(scores[0]))
    expect(page.locator(".sea")).to_be_visible()


def test_a_phone_reaches_the_points_through_the_menu(visit, address):
    page = visit(address, "phone")
    page.get_by_role("button", name="Menu").tap()
    page.get_by_role("button", name="Points").tap()
    expect(page.locator(".graph")).to_be_in_viewport(ratio=1)


def test_the_review_shows_a_better_turn_on_the_board(visit, server, axe):
    match_id = upload(server, encoded(played=40))
    page = visit(f"{server.url}/m/{match_id}")
    page.get_by_role("link", name="Review").click()
    expect(page.get_by_role("progressbar")).to_be_visible()
    page.locator(".costly").first.press("Enter", timeout=120_000)
    turns = server.http.get(f"/api/matches/{match_id}/review").json()["turns"]
    shows(page, next(costly[0]["at"] for costly in turns if costly))
    expect(page.locator(".hint-note")).to_contain_text("Better turn: an estimated")
    expect(page.locator(".map .route-steps").first).to_be_visible()
    expect(page.get_by_role("img", name="Estimated lead")).to_be_attached()
    axe(page)
    page.get_by_role("button", name="As played").click()
    expect(page.locator(".hint-note")).to_contain_text("Played: an estimated")
    expect(page.locator(".costly").first).to_have_attribute("aria-pressed", "true")
    page.get_by_role("button", name="Better turn").click()
    expect(page.locator(".hint-note")).to_contain_text("Better turn: an estimated")
    page.keyboard.press("ArrowRight")
    expect(page.locator(".compare")).to_have_count(0)
    expect(page.locator(".hint-note")).to_have_count(0)


def test_a_match_without_moves_says_so(visit, server):
    page = visit(f"{server.url}/m/{server.create()}/replay")
    expect(page.locator("main")).to_contain_text("nothing to replay")
