"""Each page and dialog around the table, in both languages and at both sizes, with awkward names."""

import pytest
from playwright.sync_api import expect

NAMES = ("W" * 24, "<b>مريم</b> Zoë 👩‍👩‍👧")
SMALL_TARGETS = """(scope) => [...scope.querySelectorAll("a, button, input, summary")]
  .filter((control) => control.checkVisibility())
  .map((control) => control.closest("label") ?? control)
  .filter((target) => Math.min(target.offsetWidth, target.offsetHeight) < 44)
  .map((target) => target.outerHTML)"""
SIDEWAYS = """(width) => [document.documentElement, ...document.querySelectorAll(".waiting-room, dialog")]
  .filter((box) => box.scrollWidth > Math.min(box.clientWidth, width))
  .map((box) => box.cloneNode().outerHTML)"""

pytestmark = pytest.mark.parametrize(("size", "locale"), [("desktop", "en-GB"), ("phone", "de-DE")])


@pytest.fixture
def inspect(axe):
    def check(page, scope="body"):
        expect(page.locator(scope)).to_be_visible()
        assert page.evaluate(SIDEWAYS, page.viewport_size["width"]) == []
        assert page.locator(scope).evaluate(SMALL_TARGETS) == []
        axe(page)

    return check


def test_the_way_into_a_match(server, visit, inspect, size, locale):
    match = server.create(players=5)
    server.join(match, NAMES[0])
    page = visit(f"{server.url}/m/{match}", size, locale=locale)
    inspect(page, ".waiting-room")

    page.locator("[name=name]").fill(NAMES[1])
    page.keyboard.press("Enter")
    page.locator(".local-warning summary").click()
    page.locator(".chat-form input").fill(NAMES[1])
    page.keyboard.press("Enter")
    expect(page.locator(".chat-line bdi")).to_have_text([NAMES[1], NAMES[1]])
    expect(page.locator(".waiting-seats bdi")).to_have_text(NAMES)
    page.locator("nav > [popovertarget]").click()
    inspect(page)

    page.locator("#room-menu > button").first.click()
    inspect(page, "dialog")

    page.goto(server.url)
    page.locator("summary").click()
    expect(page.locator(".match-card bdi")).to_have_text(NAMES)
    inspect(page)


def test_the_rules_and_a_dead_link(server, visit, inspect, size, locale):
    visit.tolerate("404")
    page = visit(f"{server.url}/rules", size, locale=locale)
    inspect(page)
    page.locator("main nav a").last.click()
    expect(page.locator("#origin")).to_be_in_viewport()

    page.goto(f"{server.url}/m/no-such-match")
    inspect(page, ".dead-end")
    page.locator("[data-language]").click()
    expect(page.locator("html")).to_have_attribute("lang", "en" if locale == "de-DE" else "de")
