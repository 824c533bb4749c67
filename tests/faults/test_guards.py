import json
import re

import pytest
from sqlalchemy import text
from websockets.exceptions import InvalidStatus

from tests.faults import admin
from tests.faults.outages import locked_file
from tests.faults.watching import METRICS_TOKEN, close_code
from tests.support.server import ADMIN_PASSWORD
from tests.support.table import Client, bearer

FOREIGN = ["https://elsewhere.test", "null", "http://127.0.0.1:1", "http://127.0.0.1:{port}.elsewhere.test"]


def sit(server, match_id, headers=None):
    """Returns the answer, and the header with which the browser comes back."""
    response = server.http.post(f"/api/matches/{match_id}/seats", json={"name": "Ana"}, headers=headers)
    return response, {"Cookie": response.headers["set-cookie"].partition(";")[0]}


@pytest.mark.parametrize("origin", FOREIGN)
def test_another_site_cannot_use_the_cookie(server, origin):
    match_id = server.create()
    _, cookie = sit(server, match_id)
    foreign, own = cookie | {"Origin": origin.format(port=server.port)}, cookie | {"Origin": server.url}
    with pytest.raises(InvalidStatus, match="403"):
        Client(server.url, match_id, headers=foreign)
    seat = f"/api/matches/{match_id}/seats/0"
    assert server.http.delete(seat, headers=foreign).json()["code"] == "cross_site"
    assert server.http.post("/admin/sign-in", headers=foreign).json()["code"] == "cross_site"
    browser = Client(server.url, match_id, headers=own)
    assert browser.you["seat"] == 0
    assert server.http.delete(seat, headers=own).status_code == 204
    assert close_code(browser) == 4401


@pytest.mark.parametrize("path", ["/", "/rules", "/m/{id}", "/m/{id}/replay", "/upload", "/admin", "/m/none"])
def test_pages_have_a_strict_policy_and_only_the_front_pages_are_indexed(server, path):
    page = server.http.get(path.format(id=server.table().id), headers={"Accept": "text/html"})
    policy = page.headers["content-security-policy"]
    assert "default-src 'self';" in policy and "frame-ancestors 'none'" in policy and "unsafe" not in policy
    assert "<html" in page.text
    assert not re.search(r"<script(?![^>]*(src=|application/json))|<style|\s(style|on\w+)=", page.text)
    assert (page.headers.get("x-robots-tag") == "noindex") == (path not in ("/", "/rules"))


@pytest.mark.parametrize("scheme", ["http", "https"])
def test_the_cookie_is_secure_exactly_over_https(server, scheme):
    response, _ = sit(server, server.create(), {"X-Forwarded-Proto": scheme})
    flags = set(response.headers["set-cookie"].split("; "))
    assert flags >= {"HttpOnly", "SameSite=lax", f"Max-Age={400 * 86_400}"}
    assert ("Secure" in flags) == (scheme == "https")


def test_forwarded_headers_count_only_from_a_trusted_proxy(server, own_server):
    forwarded = {"X-Forwarded-For": "192.0.2.1", "X-Forwarded-Proto": "https", "X-Forwarded-Host": "a.test"}
    for each, trusts in ((server, True), (own_server(trusted_proxies="192.0.2.200"), False)):
        assert ("Secure" in sit(each, each.create(), forwarded)[0].headers["set-cookie"]) == trusts
        assert (
            each.http.post("/api/matches", headers=forwarded | {"Origin": "https://a.test"}).is_success
            == trusts
        )
        each.http.post("/admin/sign-in", data={"password": ADMIN_PASSWORD}, headers=forwarded)
        audit = each.http.get("/admin/audit", headers=admin.sign_in(each.http, each.url))
        assert ("192.0.2.1" in audit.text) == trusts


def test_metrics_are_not_public(server, guarded):
    for headers in ({}, bearer("wrong"), {"Authorization": "Bearer"}):
        assert guarded.http.get("/metrics", headers=headers).status_code == 404
        assert server.http.get("/metrics", headers=headers).status_code == 404
    assert "el_grande_rooms" in guarded.http.get("/metrics", headers=bearer(METRICS_TOKEN)).text


def test_the_log_is_json_and_like_the_database_and_exports_holds_no_credential(own_server, tmp_path):
    server = own_server()
    match_id, key = server.create(), "the key to Ben's seat, long"
    response, cookie = sit(server, match_id)
    token, session = server.join(match_id, "Ben", key=key), admin.sign_in(server.http, server.url)
    claim = {"url": f"/api/matches/{match_id}/claim", "json": {"token": token}}
    Client(server.url, match_id, token).close()
    with locked_file(server.database_url):
        assert server.http.post(**claim).status_code == 503
    shown = server.http.get(f"/api/matches/{match_id}/download", headers=cookie).text
    shown += server.http.get(f"/admin/matches/{match_id}", headers=session).text
    server.query(lambda connection: connection.execute(text("ALTER TABLE seat_keys RENAME digest TO gone")))
    assert server.http.post(**claim, headers=cookie).status_code >= 500
    server.stop()

    lines = [json.loads(line) for line in server.output.splitlines() if line.startswith("{")]
    assert any("database unavailable" in line["message"] for line in lines)
    assert all(line.keys() >= {"time", "level", "logger", "pid", "message"} for line in lines)
    kept = shown + "".join(file.read_text("latin-1") for file in tmp_path.iterdir())
    cookies = [header["Cookie"].partition("=")[2] for header in (cookie, session)]
    for secret in (token, key, response.json()["token"], ADMIN_PASSWORD, *cookies):
        assert secret not in kept


def test_a_failed_start_does_not_print_the_databases_password(own_server, postgres):
    server = own_server(postgres.url("no_such_database").replace("tests@", "tests:hunter2@"), wait=False)
    assert server.process.wait(60) == 1
    assert "cannot open the database" in server.output and "hunter2" not in server.output
