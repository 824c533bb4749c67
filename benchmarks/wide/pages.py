"""What a browser loads, apart from the console."""

import re
from functools import cache, partial

from app.web.pages import LONGEST_LINK
from benchmarks.wide.site import METRICS_TOKEN, Site
from benchmarks.wide.timing import row
from tests.support.waiting import eventually

_PLAIN = ("/", "/rules", "/upload", "/robots.txt", "/preview.png", "/openapi.json", "/healthz")


def _metrics(site: Site) -> str:
    return site.ask("GET", "/metrics", METRICS_TOKEN).text


def _styles(site: Site) -> str:
    return re.search(r'"(static/[^"]+css)"', site.ask("GET", "/").text)[1]


def _no_room_in_memory(site: Site) -> bool:
    return bool(re.search(r"^el_grande_rooms\S* 0", _metrics(site), re.MULTILINE))


def run(sites: list[Site]) -> None:
    for path in _PLAIN:
        row(f"GET {path}", sites, lambda site, path=path: site.ask("GET", path))
    row("GET /metrics", sites, _metrics)
    row("GET /static/…, a stylesheet", sites, lambda site, path: site.ask("GET", path), _styles)
    row("PUT /language/de", sites, lambda site: site.ask("PUT", "/language/de"))
    for length in (80, LONGEST_LINK):
        link = {"link": "https://example.org/".ljust(length, "x")}
        row(
            f"POST /qr, {length} characters",
            sites,
            lambda site, link=link: site.ask("POST", "/qr", json=link),
        )

    def home(site: Site, browser: str) -> None:
        site.ask("GET", "/", browser)

    row("GET / with a browser's matches, none in memory", sites, home, Site.browser, runs=3)
    browsers = {site: site.browser() for site in sites}
    for site, browser in browsers.items():
        home(site, browser)
    row("GET / with a browser's matches, again at once", sites, home, browsers.get)
    for site in sites:
        eventually(partial(_no_room_in_memory, site))
    row("GET / with a browser's matches, again later", sites, home, browsers.get, runs=1)
    for page in ("", "/replay"):
        for state, match in (("not in memory", Site.long_match), ("in memory", cache(Site.long_match))):
            row(
                f"GET /m/ID{page}, a long match {state}",
                sites,
                lambda site, match, page=page: site.ask("GET", f"/m/{match.id}{page}"),
                match,
                runs=4,
            )
