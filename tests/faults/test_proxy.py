import re

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from tests.faults import nginx as nginxes
from tests.faults.nginx import Nginx, location, sit_idle
from tests.support.games import FILES
from tests.support.server import ADMIN_PASSWORD, Server
from tests.support.table import Client

pytestmark = pytest.mark.skipif(not nginxes.is_installed(), reason=nginxes.ADVICE)

SUB_PATH = "/games/grande"


@pytest.fixture(scope="module")
def sites(shared_server, tmp_path_factory):
    """By name: a proxy, and the address under which it serves El Grande."""
    first, second = (Nginx(tmp_path_factory.mktemp("nginx")) for _ in range(2))
    database = f"sqlite:///{first.folder / 'matches.db'}"
    told = Server(database, first.folder, public_url=first.url + SUB_PATH).start()
    first.start(
        location("", shared_server),
        location("/untold", shared_server),
        location("/hasty", shared_server, idle_seconds=1),
        location(SUB_PATH, told, strip=False),
    )
    second.start(location(SUB_PATH, told))
    yield {
        "root": (first, first.url),
        "stripped, no public URL": (first, f"{first.url}/untold"),
        "passed on": (first, first.url + SUB_PATH),
        "stripped": (second, second.url + SUB_PATH),
    }
    for each in (first, second, told):
        each.close()


@pytest.fixture(params=["root", "stripped, no public URL", "passed on", "stripped"])
def site(request, sites):
    nginx, url = sites[request.param]
    with nginx.browser() as browser:
        yield nginx, url, browser


def assert_all_links_hold(browser, url, page):
    assert page.status_code == 200
    base = page.url.join(re.search(r'<base href="(.*?)"', page.text)[1])
    assert base == f"{url}/"
    links = {base.join(link) for link in re.findall(r'<(?:link|script)[^>]* (?:href|src)="(.*?)"', page.text)}
    for link in sorted(links, key=str)[::5]:
        assert str(link).startswith(f"{url}/")
        assert browser.get(link).status_code == 200


def test_a_browser_joins_and_plays(site):
    nginx, url, browser = site
    match_id = browser.post(f"{url}/api/matches", json={"bots": ["easy"]}).json()["id"]
    seated = browser.post(f"{url}/api/matches/{match_id}/seats", json={"name": "Ana"})
    assert "Secure" in seated.headers["set-cookie"]
    assert_all_links_hold(browser, url, browser.get(f"{url}/m/{match_id}"))
    home = browser.get(f"{url}/")
    assert match_id in home.text and "x-robots-tag" not in home.headers

    cookie = {"Cookie": home.request.headers["cookie"]}
    with pytest.raises(InvalidStatus, match="403"):
        Client(url, match_id, headers=cookie | {"Origin": nginx.url.replace("https", "http")}, ssl=nginx.tls)
    ana = Client(url, match_id, headers=cookie | {"Origin": nginx.url}, ssl=nginx.tls)
    ana.until(lambda: ana.prompt)
    assert ana.move(ana.prompt["options"][0])["type"] == "update"
    ana.close()
    requested = (nginx.folder / "access.log").read_text()
    assert match_id in requested and seated.json()["token"] not in requested


def test_the_admin_signs_in_and_is_known_by_the_address_that_the_proxy_saw(site):
    _, url, browser = site
    form, forged = {"password": ADMIN_PASSWORD, "next": "admin/audit"}, {"X-Forwarded-For": "192.0.2.77"}
    page = browser.post(f"{url}/admin/sign-in", data=form, headers=forged, follow_redirects=True)
    assert page.url == f"{url}/admin/audit"
    assert "Secure" in page.history[0].headers["set-cookie"]
    assert "127.0.0.1" in page.text and "192.0.2.77" not in page.text
    assert_all_links_hold(browser, url, page)


def test_a_large_record_is_uploaded_and_replayed(site):
    _, url, browser = site
    padded = FILES[1].read_bytes() + b" " * 1_500_000
    page = browser.post(f"{url}/upload", files={"file": padded}, follow_redirects=True)
    assert page.url.path.endswith("/replay")
    assert_all_links_hold(browser, url, page)


def test_pings_carry_a_socket_past_the_idle_timeout(sites, server):
    """The soak does this with 60 seconds, and with the server's own pings."""
    nginx, _ = sites["root"]
    with pytest.raises(ConnectionClosed):
        sit_idle(nginx, "/hasty", server.table(), 10)
    sit_idle(nginx, "/hasty", server.table(), 1.5, ping_interval=0.1)
