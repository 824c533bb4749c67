"""The admin, as far as these tests need one."""

import re

from tests.support.server import ADMIN_PASSWORD


def sign_in(http, url):
    """Returns the header that holds the session."""
    response = http.post(f"{url}/admin/sign-in", data={"password": ADMIN_PASSWORD})
    assert response.status_code == 303
    return {"Cookie": response.headers["set-cookie"].partition(";")[0]}


def act(server, session, path):
    page = server.http.get("/admin", headers=session).text
    form = {"csrf": re.search(r'name="csrf" value="(\w+)"', page)[1]}
    response = server.http.post(f"/admin/{path}", data=form, headers=session)
    assert response.status_code in (200, 303), response.text
    return response


def relink(server, session, match_id, seat):
    return re.search(r"#seat=([\w-]+)", act(server, session, f"matches/{match_id}/seats/{seat}/link").text)[1]
