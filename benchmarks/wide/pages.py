"""What a browser loads, apart from the console."""

from functools import cache

from app.web.assets import asset
from app.web.pages import LONGEST_LINK
from benchmarks.wide.site import Site
from benchmarks.wide.timing import row

_PLAIN = ("/", "/rules", "/upload", "/robots.txt", "/preview.png", "/openapi.json", "/healthz")


def run(sites: list[Site]) -> None:
    for path in _PLAIN:
        row(f"GET {path}", sites, lambda site, path=path: site.ask("GET", path))
    row("GET /metrics", sites, lambda site: site.ask("GET", "/metrics", "for the benchmark"))
    row("GET /static/…, the table's styles", sites, lambda site: site.ask("GET", asset("css/table*.css")))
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
    row("GET / with a browser's matches, again", sites, home, cache(Site.browser))
    for page in ("", "/replay"):
        for state, match in (("not in memory", Site.long_match), ("in memory", cache(Site.long_match))):
            row(
                f"GET /m/ID{page}, a long match {state}",
                sites,
                lambda site, match, page=page: site.ask("GET", f"/m/{match.id}{page}"),
                match,
                runs=4,
            )
