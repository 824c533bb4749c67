"""Static files: never stale, never large, never a waterfall."""

import hashlib
import json
import re

import pytest

from app.resources import folder
from app.web import assets

CACHED = (assets.files, assets.version, assets.scripts, assets.compressed)


@pytest.fixture
def release(tmp_path, monkeypatch):
    """Writes files into a static folder of its own, and restarts the assets on it."""

    def restart():
        for function in CACHED:
            function.cache_clear()

    def write(files):
        for path, text in files.items():
            (tmp_path / path).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / path).write_bytes(text.encode())
        restart()

    monkeypatch.setattr(assets, "folder", lambda _: tmp_path)
    yield write
    restart()


def assets_of(page):
    return set(re.findall(r'"(static/[^"]+)"', page.text))


def test_an_edited_import_changes_the_address_of_every_script(release):
    release({"js/room.js": 'import "./lib/a.js";', "js/lib/a.js": "1"})
    before = assets.asset("js/room.js")
    release({"js/lib/a.js": "1"})
    assert assets.asset("js/room.js") == before
    release({"js/lib/a.js": "2"})
    assert assets.asset("js/room.js") != before


def test_a_page_asks_for_the_whole_module_graph_but_not_for_types(release):
    release(
        {
            "js/room.js": '/** @import { T } from "./types.js" */\nimport {\n a,\n} from "./lib/a.js";',
            "js/lib/a.js": 'export { b } from "../../vendor/b.js"; import "../room.js";',
            "vendor/b.js": 'import{c as d}from"./c.js";',
        }
    )
    assert assets.scripts("js/room.js") == ["js/room.js", "js/lib/a.js", "vendor/b.js", "vendor/c.js"]


def test_the_packed_script_is_used_only_until_a_source_changes(release):
    sources = {"js/room.js": 'import "./lib/a.js";', "js/lib/a.js": "1"}
    hashes = {path: hashlib.sha256(text.encode()).hexdigest() for path, text in sources.items()}
    release(sources | {"vendor/packed/room.js": "1", "vendor/packed/sources.json": json.dumps(hashes)})
    assert assets.scripts("js/room.js") == ["vendor/packed/room.js"]
    release({"js/lib/a.js": "2"})
    assert assets.scripts("js/room.js") == ["js/room.js", "js/lib/a.js"]


def test_addresses_in_scripts_hold_whether_packed_or_not():
    scripts = "".join(file.read_text(encoding="utf-8") for file in (folder("static") / "js").rglob("*.js"))
    assert scripts.count("import.meta.url") == len(
        re.findall(r"URL\(.\.\./\.\./[^,]+, import\.meta\.url", scripts)
    )


def test_pages_are_checked_each_time_and_their_files_never(server):
    page = server.http.get(f"/m/{server.create()}")
    assert "no-cache" in page.headers["cache-control"]
    for asset in assets_of(page):
        assert "immutable" in server.http.get(asset).raise_for_status().headers["cache-control"]


def test_another_releases_address_never_gets_this_releases_file(server):
    asset = next(asset for asset in assets_of(server.http.get("/")) if asset.endswith("base.css"))
    for address in ("static/0123456789/css/base.css", asset.replace("css/base.css", "%2e%2e/package.json")):
        answer = server.http.get(address)
        assert (answer.status_code, answer.headers["cache-control"]) == (404, "no-store")


def test_a_client_without_gzip_gets_the_plain_file(server):
    asset = next(asset for asset in assets_of(server.http.get("/")) if asset.endswith("base.css"))
    plain, packed = (server.http.get(asset, headers={"Accept-Encoding": e}) for e in ("identity", "gzip"))
    assert plain.content == packed.content
    assert packed.num_bytes_downloaded < plain.num_bytes_downloaded == len(plain.content)


def test_a_first_visit_to_a_table_is_under_200_kb(server):
    page = server.http.get(f"/m/{server.create()}", headers={"Accept-Language": "de"})
    named = assets_of(page)
    assert {asset.rpartition(".")[2] for asset in named} >= {"js", "css", "woff2"}
    answers = [page, *(server.http.get(asset).raise_for_status() for asset in named)]
    assert sum(answer.num_bytes_downloaded for answer in answers) < 200_000
