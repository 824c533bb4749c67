"""Real Chromium. A test fails on any error in a page's console, which includes breaches of the CSP."""

import re

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect, sync_playwright

from tests.browser.chromium import ADVICE, FLAGS, find_chromium

# Only a failing test waits this long; the default of 5 seconds fails on a busy machine.
expect.set_options(timeout=20_000)

SIZES = {"desktop": (1366, 768), "phone": (360, 640)}


# Not for the whole session: while Playwright runs, its event loop keeps other tests from starting theirs.
@pytest.fixture(scope="module")
def browser():
    path = find_chromium()
    if path is None:
        pytest.skip(ADVICE)
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=path, args=FLAGS)
        yield chromium
        chromium.close()


class Visitors:
    """Each call opens a page in a browser context of its own: another person, with other cookies."""

    def __init__(self, browser):
        self.browser = browser
        self.contexts = []
        self.errors = []
        self.tolerated = []

    def __call__(self, url, size="desktop", **options):
        width, height = SIZES.get(size, size)
        defaults = {"locale": "en-GB", "has_touch": size == "phone", "is_mobile": size == "phone"}
        context = self.browser.new_context(viewport={"width": width, "height": height}, **defaults | options)
        self.contexts.append(context)
        context.on("console", self.note)
        context.on("weberror", lambda failure: self.errors.append(failure.error.stack or str(failure.error)))
        page = context.new_page()
        page.goto(url)
        return page

    def note(self, message):
        if message.type == "error":
            self.errors.append(f"{message.text} ({message.location['url']})")

    def tolerate(self, pattern):
        """Allow the console errors that a test provokes, such as a refused request."""
        self.tolerated.append(re.compile(pattern))

    def unexpected(self):
        return [error for error in self.errors if not any(known.search(error) for known in self.tolerated)]


@pytest.fixture
def visit(browser):
    visitors = Visitors(browser)
    yield visitors
    errors = visitors.unexpected()
    for context in visitors.contexts:
        context.close()
    assert not errors


@pytest.fixture(scope="session")
def axe():
    checker = Axe()

    def check(page):
        # Its own preloading of stylesheets ignores <base> and the CSP, and only serves experimental rules.
        results = checker.run(page, options={"resultTypes": ["violations"], "preload": False})
        assert not results.violations_count, results.generate_report()

    return check
