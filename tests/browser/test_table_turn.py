"""A turn at the table: what it explains, asks and takes back, and what it leaves alone."""

from playwright.sync_api import expect

from app.engine.board import BORDERS, REGIONS
from tests.browser.player import CALM, Player, fresh_turn, moves_of, places, seat_link, sit
from tests.support.games import position_asking, position_where
from tests.support.table import bearer


def test_legal_places_are_lit_and_the_others_say_why_not(visit, server, axe):
    table, player = sit(visit, server, fresh_turn())
    king, before = table.mover.view["king"], moves_of(table)
    lit = player.page.locator(".plaque.lit").evaluate_all("all => all.map(each => each.dataset.place)")
    assert sorted(lit) == sorted(places(table))

    gains = table.mover.ask(type="preview", prompt=table.mover.prompt["id"])["gains"]
    move, gain = next((move, gain) for move, gain in gains.items() if move.startswith("place"))
    plaque = player.page.locator(f'[data-place="{move.split()[1]}"]')
    expect(plaque.locator(".gain")).to_contain_text(str(max(map(abs, gain))))
    plaque.hover()
    player.says("Change in points")

    player.page.click(f'[data-place="{king}"]', force=True)
    player.says("Nothing may enter or leave the King")
    far = next(region for region in REGIONS if region != king and region not in BORDERS[king])
    player.page.click(f'[data-place="{far}"]', force=True)
    player.says("does not border")
    assert moves_of(table) == before
    axe(player.page)
    player.page.get_by_role("tab", name="Cards").click()
    expect(player.page.locator("#panel-cards")).to_contain_text("Regions to come")
    axe(player.page)


def test_undo_goes_back_to_the_start_of_the_turn(visit, server):
    table, player = sit(visit, server, position_asking("recruit"))
    before, log = moves_of(table), player.page.inner_text("#panel-log")
    player.touch(".commands .primary")
    assert moves_of(table)[-1] == table.mover.prompt["options"][-1]  # the most, in one click
    player.touch(".action-card.lit >> nth=0")
    player.play("place castillo")
    for _ in range(3):
        player.command("undo")
    assert (moves_of(table), player.prompt) == (before, "recruit")
    assert player.page.inner_text("#panel-log") == log
    assert not player.has('[data-command="undo"]')


def test_what_loses_something_is_asked_first(visit, server):
    table, player = sit(visit, server, fresh_turn())
    player.choose("end")
    player.says("You can still place Caballeros and use the special action")
    player.command("cancel")
    player.play("place castillo")
    player.choose("special")
    player.says("You give up the 4 placements")
    player.page.keyboard.press("Escape")
    assert moves_of(table)[-1] == "place castillo"


def test_a_power_card_is_confirmed_and_a_tip_comes_once(visit, server, axe):
    table, player = sit(visit, server, position_asking("power"), "phone")
    before, move = moves_of(table), table.mover.prompt["options"][0]
    expect(player.page.locator(".tip")).to_contain_text("Each power card")
    player.choose(move)
    player.says("cannot be taken back")
    assert moves_of(table) == before
    axe(player.page)
    player.command("confirm")
    assert moves_of(table) == [*before, move]

    again = server.table(server.seed(*position_asking("power")))
    player.page.goto(seat_link(again, again.mover.you["seat"]))
    player.says("Play a power card")
    assert not player.has(".tip")


def test_scrolling_or_pinching_the_map_plays_nothing(visit, server):
    table, player = sit(visit, server, fresh_turn(5), "phone")
    page, before = player.page, moves_of(table)
    box = page.locator('[data-place="castillo"]').bounding_box()
    x, y = box["x"] + 20, box["y"] + 20
    screen = page.context.new_cdp_session(page)

    def swipe(*fingers):
        for step in range(6):
            points = [{"x": x + dx * (1 + step), "y": y + dy * step, "id": dx} for dx, dy in fingers]
            kind = "touchMove" if step else "touchStart"
            screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
        screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

    swipe((0, -20))
    page.wait_for_function("() => scrollY > 0")
    swipe((0, 0), (8, -10))
    player.settle()
    assert moves_of(table) == before


def test_an_update_leaves_typing_and_a_scrolled_log_alone_and_shows_what_changed(visit, server):
    table = server.table(server.seed(*fresh_turn()))
    seat = table.mover.you["seat"]
    player = Player(visit(seat_link(table, 1 - seat), **CALM))
    page, log = player.page, player.page.locator("#panel-log")
    place = next(place for place in places(table) if not player.has(f'[data-place="{place}"] .change'))
    page.wait_for_function("() => document.querySelector('#panel-log').scrollTop > 0")
    log.hover()
    page.mouse.wheel(0, -100_000)
    page.wait_for_function("() => document.querySelector('#panel-log').scrollTop === 0")
    player.settle(table.move(f"place {place}")["seq"])
    expect(page.locator("main > [role=log]")).to_contain_text("sends 1")
    page.evaluate("() => new Promise(requestAnimationFrame)")
    assert log.evaluate("log => log.scrollTop") == 0

    page.get_by_role("tab", name="Chat").click()
    field = page.locator("#panel-chat input").last
    field.fill("Half a sen")
    player.settle(table.move(f"place {place}")["seq"])
    expect(field).to_be_focused()
    expect(field).to_have_value("Half a sen")

    page.reload()
    expect(page.locator(f'[data-place="{place}"] [data-owner="{seat}"] .change')).to_have_text("+2")
    expect(log).to_contain_text("Since your last decision")


def test_a_scoring_unfolds_without_blocking_and_can_be_skipped(visit, server):
    position = position_where(
        lambda state: (
            state.step.kind == "disc" and not state.card and len(state.asked) == 1 and state.round < 9
        )
    )
    table, player = sit(visit, server, position, reduced_motion="no-preference")
    page = player.page
    player.play("disc toledo")
    expect(page.locator(".plaque.scored")).to_have_attribute("data-place", "castillo")
    expect(page.locator(".plaque.scored")).not_to_have_attribute("data-place", "castillo")
    player.says("power card")
    player.command("skip-scoring")
    expect(page.locator(".plaque.scored")).to_have_count(0)
    shown = page.locator('[data-seat="0"] .score b').inner_text()
    assert int(shown) == table.record()["scores"][0]


def test_the_log_keeps_the_winner_until_the_last_scoring_has_unfolded(visit, server):
    position = position_where(
        lambda state: (
            state.step.kind == "disc" and not state.card and len(state.asked) == 1 and state.round == 9
        )
    )
    _, player = sit(visit, server, position, reduced_motion="no-preference")
    player.page.evaluate("() => { window.setTimeout = () => 0 }")  # the first place stays on show
    player.play("disc toledo")
    expect(player.page.locator("#panel-log .line").last).to_contain_text("Castillo is scored")
    player.command("skip-scoring")
    expect(player.page.locator("#panel-log .finish-line")).to_be_visible()


def test_a_hint_is_drawn_and_stays_while_it_is_followed(visit, server):
    table, player = sit(visit, server, fresh_turn())
    page = player.page
    player.command("hint")
    expect(page.locator(".route-steps").first).to_be_visible(timeout=30_000)
    steps = page.locator(".hint-note li").all_inner_texts()
    assert "End turn" in steps[-1]
    first = page.locator(".route-steps").filter(has=page.get_by_text("1", exact=True))
    if first.count():
        player.play(f"place {first.get_attribute('data-at')}")
    else:
        player.touch(".hinted")
    assert moves_of(table)[-1].startswith(("place", "special"))
    expect(page.locator(".hint-note li").last).to_contain_text("End turn")


def test_on_a_phone_a_hint_leaves_the_cards_in_reach_and_can_be_closed(visit, server):
    position = position_where(lambda state: state.step.kind == "take" and state.seat == state.order[0])
    _, player = sit(visit, server, position, "phone")
    page = player.page
    player.command("hint")
    expect(page.locator(".hint-note")).to_be_visible(timeout=30_000)
    edge = "(part) => document.querySelector(part).getBoundingClientRect()"
    page.wait_for_function(f"() => ({edge})('.offer').bottom <= ({edge})('.dock').top + 1")
    player.command("no-hint")
    expect(page.locator(".hint-note, .hinted")).to_have_count(0)


def test_a_bots_moves_come_one_at_a_time(visit, server):
    options, moves = position_where(
        lambda state: state.step.kind == "turn" and state.order[:2] == (0, 1) and state.seat == 0
    )
    match_id = server.seed(options, moves)
    token = server.join(match_id, "Ana")
    server.http.post(f"/api/matches/{match_id}/bots", json={"level": "easy"}, headers=bearer(token))
    player = Player(visit(f"{server.url}/m/{match_id}#seat={token}", **CALM))
    expect(player.page.locator('[data-seat="1"]')).to_contain_text("computer")
    player.page.evaluate("() => { window.realFrames = requestAnimationFrame }")
    player.page.clock.install(time=0)
    player.page.clock.pause_at(1)
    player.page.evaluate(
        "() => { window.requestAnimationFrame = realFrames }"
    )  # only the pacing stands still
    player.page.locator('[data-move="end"]').dispatch_event("click")
    player.page.locator('[data-command="confirm"]').dispatch_event("click")
    expect(player.page.locator('[data-command="skip"]')).to_be_visible(timeout=30_000)
    held = player.seq
    player.page.clock.run_for(700)
    expect(player.page.locator("main")).not_to_have_attribute("data-seq", str(held))
