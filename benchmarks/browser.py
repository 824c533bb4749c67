"""In Chromium, at a phone's size and without a GPU: a first visit, clicks, animations and a replay."""

from collections.abc import Callable
from statistics import median

from playwright.sync_api import Browser, CDPSession, Page, sync_playwright

from app.engine import State
from app.web.assets import packing_is_current
from benchmarks.measuring import percentile, report, scratch_server
from tests.browser.chromium import ADVICE, FLAGS, find_chromium
from tests.browser.player import Player, seat_link
from tests.support.games import FILES, game, position_where
from tests.support.server import Server

_NETWORKS = ((9, 165), (1.6, 150))  # Mbit/s and ms a round trip: a good 4G cell, and a poor one
_SLOWDOWN = 4
_FRAME_MS = 1000 / 60

# A task that is queued in an animation frame runs once that frame has been painted.
_PROBES = """
const painted = () => new Promise(done => requestAnimationFrame(() => {
  const { port1, port2 } = new MessageChannel();
  port1.onmessage = () => done(performance.now());
  port2.postMessage(0);
}));
const shown = holds => new Promise(done => new MutationObserver((_, observer) => {
  if (holds()) observer.disconnect(), done(painted());
}).observe(document, { subtree: true, childList: true, attributes: true }));
const seq = () => document.querySelector("main").dataset.seq;

window.playable = shown(() => document.querySelector("main[data-seq] .lit"));
for (const type of ["click", "keydown"]) addEventListener(type, ({ timeStamp }) => {
  const before = seq();
  window.answer = shown(() => seq() !== before).then(time => time - timeStamp);
}, true);
// The browser's own time from a click to the next frame on the screen. It reports none under 16 ms.
window.clicks = [];
new PerformanceObserver(list => clicks.push(...list.getEntriesByName("click").map(click => click.duration)))
  .observe({ type: "event", durationThreshold: 16 });
window.framesOf = async (selector, longest) => {
  await shown(() => document.querySelector(selector));
  const times = [];
  do times.push(await new Promise(requestAnimationFrame));
  while (document.querySelector(selector) && times.at(-1) < times[0] + longest);
  return times.slice(1).map((time, n) => time - times[n]);
};
"""


def _phone(browser: Browser, slowdown: int) -> tuple[Page, CDPSession]:
    """With nothing cached. Closing the page closes its context."""
    page = browser.new_page(viewport={"width": 360, "height": 640}, has_touch=True, is_mobile=True)
    page.add_init_script(f"{{{_PROBES}}}")
    session = page.context.new_cdp_session(page)
    session.send("Emulation.setCPUThrottlingRate", {"rate": slowdown})
    return page, session


def _seat_at(server: Server, holds: Callable[[State], bool]) -> str:
    table = server.table(server.seed(*position_where(holds, players=5)))
    return seat_link(table, table.mover.you["seat"])


def _late_turn(server: Server) -> str:
    return _seat_at(
        server,
        lambda state: (
            state.round > 6
            and state.step.kind == "turn"
            and min(state.placements, state.court[state.seat]) > 3
        ),
    )


def _first_visit(browser: Browser, link: str, megabits: float, latency: int) -> tuple[float, list[int], int]:
    page, session = _phone(browser, 1)
    files, frames, rate = [], [], megabits * 125_000
    session.send("Network.enable")
    network = {"offline": False, "latency": latency, "downloadThroughput": rate, "uploadThroughput": 94_000}
    session.send("Network.emulateNetworkConditions", network)
    session.on("Network.loadingFinished", lambda event: files.append(event["encodedDataLength"]))
    session.on(
        "Network.webSocketFrameReceived", lambda e: frames.append(e["response"]["payloadData"].encode())
    )
    page.goto(link, wait_until="commit")
    playable = page.evaluate("playable")
    page.wait_for_load_state("networkidle")
    page.close()
    return playable / 1000, files, sum(map(len, frames))


def _visits(browser: Browser, link: str) -> None:
    for megabits, latency in _NETWORKS:
        visits = [_first_visit(browser, link, megabits, latency) for _ in range(3)]
        what = f"first visit by a seat link, {megabits} Mbit/s and {latency} ms: playable"
        report(what, f"{median(seconds for seconds, _, _ in visits):.2f} s")
    _, files, socket = visits[-1]
    report(
        "  its files, compressed, with fonts and headers",
        f"{sum(files) / 1e3:.0f} kB in {len(files)} requests",
    )
    report("  its socket, five players late in a match", f"{socket / 1e3:.0f} kB")


def _times(what: str, times: list[float], slowdown: int) -> None:
    report(f"{what}, CPU slowed {slowdown}x", f"median {median(times):.0f} ms, worst {max(times):.0f} ms")


def _frames(what: str, frames: list[float], slowdown: int) -> None:
    late = sum(frame > 1.5 * _FRAME_MS for frame in frames)
    report(
        f"frames of {what}, CPU slowed {slowdown}x",
        f"{len(frames) / sum(frames) * 1e3:.0f} a second, 95th percentile {percentile(frames, 0.95):.0f} ms,"
        f" worst {max(frames):.0f} ms ({late} of {len(frames)} late)",
    )


def _seated(browser: Browser, link: str, slowdown: int) -> Player:
    page, _ = _phone(browser, slowdown)
    page.goto(link, wait_until="networkidle")
    return Player(page)


def _film(page: Page, selector: str, longest_ms: int) -> None:
    page.evaluate("given => { window.film = framesOf(...given) }", [selector, longest_ms])


def _tap(page: Page, selector: str) -> None:
    """By position, since Playwright's own checks of a target would load the page while it is timed."""
    target = page.locator(selector).first
    target.scroll_into_view_if_needed()
    box = target.bounding_box()
    page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)


def _placing(browser: Browser, link: str, slowdown: int) -> None:
    page, answers, frames = _seated(browser, link, slowdown).page, [], []
    for _ in range(5):
        _film(page, ".flyer", 1000)
        _tap(page, "[data-place].lit")
        frames += page.evaluate("film")
        answers.append(page.evaluate("answer"))
        _tap(page, '[data-command="undo"]')
        answers.append(page.evaluate("answer"))
        page.wait_for_timeout(600)  # or the next tap would count as a double one
    clicks = page.evaluate("clicks")
    _times("tap to the first painted response", clicks + [16] * (len(answers) - len(clicks)), slowdown)
    _times("tap to the stored move, painted", answers, slowdown)
    _frames("a glide", frames, slowdown)
    page.close()


def _scoring(browser: Browser, server: Server) -> None:
    def last_disc(state: State) -> bool:
        return state.step.kind == "disc" and not state.card and len(state.asked) == 1 and state.round == 6

    player = _seated(browser, _seat_at(server, last_disc), _SLOWDOWN)
    _film(player.page, ".plaque.scored", 5000)
    player.page.locator("[data-place].lit").first.tap()
    if player.has('[data-command="confirm"]'):
        _tap(player.page, '[data-command="confirm"]')
    _frames("a scoring", player.page.evaluate("film"), _SLOWDOWN)
    player.page.close()


def _seeking(browser: Browser, server: Server) -> None:
    longest = max(range(len(FILES)), key=lambda number: len(game(number + 1).moves))
    match_id = server.http.post("/api/records", content=FILES[longest].read_bytes()).json()["id"]
    page = _seated(browser, f"{server.url}/m/{match_id}/replay?move=100", 1).page

    def press(key: str) -> float:
        page.keyboard.press(key)
        return page.evaluate("answer")

    _times("replay: one move on", [press("ArrowRight") for _ in range(8)], 1)
    _times("replay: one round on or back", [press(key) for key in ["PageDown"] * 4 + ["PageUp"] * 4], 1)
    _times("replay: from one end to the other", [press(key) for key in ["End", "Home"] * 3], 1)
    page.close()


def run() -> None:
    if not (chromium := find_chromium()):
        print(ADVICE)
        return
    stale = "not packed: run `uv sync --reinstall-package el-grande` first"
    report("scripts", "packed, as installed" if packing_is_current() else stale)
    with scratch_server() as server, sync_playwright() as playwright:
        server.start()
        browser = playwright.chromium.launch(executable_path=chromium, args=FLAGS)
        link = _late_turn(server)
        _visits(browser, link)
        for slowdown in (1, _SLOWDOWN):
            _placing(browser, link, slowdown)
        _scoring(browser, server)
        _seeking(browser, server)
        browser.close()
