import re
from concurrent.futures import ThreadPoolExecutor

import pytest
from fastapi.routing import iter_route_contexts

from app.settings import Settings
from app.web.admin.door import ATTEMPTS
from app.web.app import create_app
from tests.admin.console import Console, run_sql
from tests.support.server import ADMIN_PASSWORD

OPEN = {("GET", "/admin"), ("HEAD", "/admin"), ("POST", "/admin/sign-in")}


def admin_routes(table):
    """Each method and path below /admin in the application's route table, aimed at a real match."""
    routes = iter_route_contexts(create_app(Settings()).routes)
    found = {(method, r.path) for r in routes if r.path.startswith("/admin") for method in r.methods}
    assert found > OPEN | {("GET", "/admin/matches.csv"), ("POST", "/admin/matches/{match_id}/delete")}
    return [
        (method, path.removeprefix("/admin").format(match_id=table.id, seat=0, line=1))
        for method, path in sorted(found - OPEN)
    ]


@pytest.mark.parametrize("cookie", [None, "made-up", "signed out", "expired"])
def test_every_admin_route_is_closed_unless_signed_in(server, cookie):
    table, visitor = server.table(), Console(server).sign_in()
    csrf = visitor.csrf
    if cookie == "signed out":
        visitor.post("/sign-out")
    elif cookie == "expired":
        run_sql(server, "UPDATE admin_sessions SET expires_at = expires_at - 12 * 3600 * 1000")
    else:
        visitor.cookie = cookie
    for method, path in admin_routes(table):
        response = visitor.request(method, path, data={"csrf": csrf} if method == "POST" else None)
        if method == "GET":
            assert (response.status_code, response.text) == (303, ""), path
            assert re.fullmatch(r"(\.\./)+admin\?next=.*", response.headers["location"])
        else:
            assert (response.status_code, response.json()["code"]) == (403, "admin_signed_out"), path
    front = visitor.page()
    assert 'type="password"' in front
    assert "data-figure" not in front
    assert table.players[0].view["status"] == "playing"


def test_every_deed_needs_the_token_of_its_own_session_and_our_origin(server):
    table, admin, other = server.table(), Console(server).sign_in(), Console(server).sign_in()
    elsewhere = Console(server, admin.cookie, Origin="https://elsewhere.example")
    for method, path in admin_routes(table):
        if method == "POST":
            for fields in ({}, {"csrf": "ü"}, {"csrf": other.csrf}):
                assert admin.request(method, path, data=fields).json()["code"] == "admin_stale_form"
            assert elsewhere.post(path).json()["code"] == "cross_site"
    assert admin.audit(table.id) == []
    assert admin.signed_in


def test_signing_in_and_out_holds_in_every_process(admin, site):
    assert admin.on(site).signed_in
    assert "Max-Age=0" in admin.on(site).post("/sign-out").headers["set-cookie"]
    assert not admin.signed_in


def test_the_cookie_expires_is_hidden_from_scripts_and_is_not_stored(server):
    admin = Console(server)
    flags = admin.attempt().headers["set-cookie"].split("; ")[1:]
    assert sorted(flags) == ["HttpOnly", "Max-Age=43200", "SameSite=lax"]
    assert admin.cookie not in str(run_sql(server, "SELECT * FROM admin_sessions"))
    assert admin.request("GET", "").headers["cache-control"] == "no-store"
    assert "Secure" in Console(server, **{"X-Forwarded-Proto": "https"}).attempt().headers["set-cookie"]


@pytest.mark.parametrize("password", ["", "wrong", ADMIN_PASSWORD + " ", ADMIN_PASSWORD[:-1], "ü\0" * 999])
def test_a_wrong_password_opens_nothing(server, password):
    visitor = Console(server, **{"X-Forwarded-For": "192.0.2.1"})
    response = visitor.attempt(password)
    assert (response.status_code, visitor.cookie) == (403, None)
    assert "That is not the password" in response.text


def test_attempts_are_limited_across_processes_even_when_sent_at_once(ends):
    guessers = [Console(ends[n % 2], **{"X-Forwarded-For": "192.0.2.2"}) for n in range(ATTEMPTS + 4)]
    with ThreadPoolExecutor(4) as threads:
        answers = list(threads.map(lambda guesser: guesser.attempt("guess").status_code, guessers))
    assert sorted(answers) == [403] * ATTEMPTS + [429] * 4
    refused = guessers[0].attempt()
    assert (refused.status_code, guessers[0].cookie) == (429, None)
    assert 0 < int(refused.headers["retry-after"]) <= 600
    assert Console(ends[0]).sign_in().signed_in  # another address
    run_sql(ends[0], "UPDATE admin_attempts SET expires_at = expires_at - 600000")
    assert guessers[1].sign_in().signed_in


@pytest.mark.parametrize(
    ("wanted", "reached"),
    [
        ("admin/matches?name=a", "../admin/matches?name=a"),
        ("//elsewhere.example", "../admin"),
        ("", "../admin"),
    ],
)
def test_signing_in_leads_on_only_within_the_console(server, wanted, reached):
    assert Console(server).attempt(next=wanted).headers["location"] == reached
