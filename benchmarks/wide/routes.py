"""The HTTP operations on a match."""

from collections.abc import Callable
from functools import partial

from benchmarks.wide.site import Site, Stored
from benchmarks.wide.timing import row


def in_memory(site: Site, **kind: object) -> Stored:
    match = site.long_match(**kind)
    site.ask("HEAD", f"/m/{match.id}")
    return match


def _waiting(site: Site) -> Stored:
    match_id = site.server.create(players=5)
    return Stored(match_id, [site.server.join(match_id, "Ana")], 0)


def request(method: str, path: str, **body: object) -> Callable[[Site, Stored], object]:
    """By the first seat."""
    return lambda site, match: site.ask(method, match.api + path, match.tokens[0], json=body or None)


def run(sites: list[Site]) -> None:
    row("POST /api/matches", sites, lambda site: site.server.create(players=5))
    row("POST …/seats", sites, request("POST", "/seats", name="Ben", key="k" * 22), _waiting)
    row("POST …/bots", sites, request("POST", "/bots", level="easy"), _waiting)
    row("DELETE …/seats/0", sites, request("DELETE", "/seats/0"), _waiting)
    row("POST …/seat-links", sites, request("POST", "/seat-links"), _waiting)
    row(
        "POST …/claim",
        sites,
        lambda site, match: site.ask("POST", f"{match.api}/claim", json={"token": match.tokens[0]}),
        _waiting,
    )
    row("GET …/record, a long match", sites, request("GET", "/record"), in_memory, runs=4)
    row("POST …/resign, a long match", sites, request("POST", "/resign"), in_memory, runs=4)
    ended = partial(in_memory, ended=True)
    row("POST …/rematch, a long match", sites, request("POST", "/rematch"), ended, runs=4)
