"""The admin's browser, without the browser."""

import html
import re

import httpx
from sqlalchemy import text

from tests.support.server import ADMIN_PASSWORD

COOKIE = "el_grande_admin"


class Console:
    def __init__(self, server, cookie=None, **headers):
        self.server, self.cookie, self.headers = server, cookie, headers

    def on(self, server):
        """The same browser, sent to another process."""
        return Console(server, self.cookie, **self.headers)

    def request(self, method, path, **keywords):
        headers = self.headers | ({"Cookie": f"{COOKIE}={self.cookie}"} if self.cookie else {})
        return self.server.http.request(method, f"/admin{path}", headers=headers, **keywords)

    def attempt(self, password=ADMIN_PASSWORD, **fields):
        response = self.request("POST", "/sign-in", data={"password": password, **fields})
        if "set-cookie" in response.headers:
            self.cookie = re.match(f"{COOKIE}=([^;]+)", response.headers["set-cookie"])[1]
        return response

    def sign_in(self, password=ADMIN_PASSWORD):
        assert self.attempt(password).status_code == httpx.codes.SEE_OTHER
        return self

    @property
    def signed_in(self):
        return self.request("GET", "/audit").status_code == httpx.codes.OK

    def page(self, path="", **query):
        response = self.request("GET", path, params=query or None)
        assert response.status_code == httpx.codes.OK, response.text
        return response.text

    @property
    def csrf(self):
        return re.search(r'name="csrf" value="(\w+)"', self.page("/audit"))[1]

    def post(self, path, **fields):
        return self.request("POST", path, data={"csrf": self.csrf, **fields})

    def figures(self):
        return dict(re.findall(r'data-figure="(\w+)">([^<]*)', self.page()))

    def listed(self, **query):
        return re.findall(r'class="lineup" href="admin/matches/(\w+)"', self.page("/matches", **query))

    def log(self, match_id):
        """The cells of each entry: seq, move, seat, source and time."""
        return rows(self.page(f"/matches/{match_id}"), "log")

    def audit(self, match_id):
        """What was done to this match, oldest first."""
        return [row[0] for row in reversed(rows(self.page("/audit"), "rows audit")) if row[1] == match_id]


def rows(page, table):
    body = page.partition(f'<table class="{table}">')[2].partition("<tbody>")[2].partition("</tbody>")[0]
    return [
        [words(cell) for cell in re.findall(r"<t[dh][^>]*>(.*?)</t[dh]>", row, re.DOTALL)]
        for row in body.split("</tr>")[:-1]
    ]


def words(markup):
    return " ".join(html.unescape(re.sub(r"<[^>]+>", "", markup)).split())


def run_sql(server, statement, **parameters):
    def run(connection):
        result = connection.execute(text(statement), parameters)
        return result.all() if result.returns_rows else None

    return server.query(run)
