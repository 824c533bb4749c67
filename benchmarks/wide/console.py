"""The admin's pages and actions."""

import itertools
import re
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from functools import cache, partial
from urllib.parse import urlencode

from app.storage import chat
from app.storage.admin import search
from app.web.admin.filters import Filter
from benchmarks.measuring import report
from benchmarks.wide.routes import in_memory
from benchmarks.wide.site import Site, Stored, answered
from benchmarks.wide.timing import columns, cost, figure, row
from tests.admin.console import Console


def _lists(site: Site) -> Iterator[str]:
    """Each filter by date and by length, on its first page and its middle one, which is the dearest."""
    today = datetime.now(UTC).date()
    days = {"since": today - timedelta(days=340), "until": today}
    filters: list[dict[str, object]] = [{}, {**days}, {"players": 2}, {"bots": "with"}, {"bots": "without"}]
    filters += [{"status": status} for status in ("finished", "playing", "waiting", "broken")]
    filters += [{"name": name} for name in ("a", "müller", "ana12", "nobody at all")]
    filters += [{"name": "e", "status": "finished", "players": 2, "bots": "without", **days}]
    for chosen in filters:
        last = site.server.query(search.page, Filter.model_validate(chosen).search(), 1).last
        for sort, page in itertools.product(("newest", "longest"), {1, max(1, last // 2)}):
            yield "/matches?" + urlencode(chosen | {"sort": sort, "page": page})


def check_a_while(console: Console, csrf: str, after: str = "") -> str:
    """Returns where the check goes on, or nothing at its end."""
    page = answered(console.request("POST", "/check", data={"csrf": csrf, "after": after})).text
    onward = re.search(r'name="after" value="(\w+)"', page)
    return onward[1] if onward else ""


def _check_all(console: Console, csrf: str) -> None:
    after = check_a_while(console, csrf)
    while after:
        after = check_a_while(console, csrf, after)


def run(sites: list[Site]) -> None:
    csrf = {site: site.console.csrf for site in sites}

    def post(path: str, site: Site, match: Stored) -> None:
        answered(site.console.request("POST", f"/matches/{match.id}/{path}", data={"csrf": csrf[site]}))

    def signed_in(site: Site) -> tuple[Console, dict[str, str]]:
        console = Console(site.server).sign_in()
        return console, {"csrf": console.csrf}

    def a_line(site: Site) -> tuple[str, Stored]:
        return f"chat/{site.server.query(chat.latest, chatty(site).id)[0]['id']}/remove", chatty(site)

    row("POST /admin/sign-in", sites, lambda site: Console(site.server).sign_in())
    row(
        "POST /admin/sign-out",
        sites,
        lambda _, c: answered(c[0].request("POST", "/sign-out", data=c[1])),
        signed_in,
    )
    for path in ("", "/audit", "/matches"):
        row(f"GET /admin{path}", sites, lambda site, path=path: site.console.page(path))
    lists = [
        sorted(min(cost(site.server, site.console.page, path) for _ in range(2)) for path in _lists(site))
        for site in sites
    ]
    report("GET /admin/matches?…, the median filter", columns(figure(*c[len(c) // 2]) for c in lists))
    report("GET /admin/matches?…, the slowest filter", columns(figure(*costs[-1]) for costs in lists))
    row("GET /admin/matches.csv", sites, lambda site: site.console.page("/matches.csv"), runs=3)
    chatty = cache(partial(in_memory, chat=True))
    row("GET /admin/matches/ID, a long match", sites, lambda s, m: s.console.page(f"/matches/{m.id}"), chatty)
    row("POST …/spectators", sites, partial(post, "spectators"), chatty, runs=3)
    row("POST …/seats/0/link", sites, partial(post, "seats/0/link"), chatty)
    row("POST …/chat/LINE/remove", sites, lambda site, line: post(line[0], site, line[1]), a_line)
    for deed in ("abandon", "delete"):
        row(f"POST …/{deed}", sites, partial(post, deed), partial(in_memory, chat=True), runs=3)
    checks = []
    for site in sites:
        console = Console(site.archive.start()).sign_in()
        checks.append(figure(*cost(site.archive, _check_all, console, console.csrf)))
        site.archive.stop()
    report("POST /admin/check, to the end", columns(checks))
