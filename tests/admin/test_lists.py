"""The list, the export and the dashboard, each against a plain reading of every stored row."""

import csv
import io
import itertools
import re
import statistics
from collections import Counter
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from sqlalchemy import select

from app.storage.admin import search
from app.storage.database import Database
from app.storage.schema import migrate
from app.storage.tables import MATCHES, SEATS
from app.web.admin.spreadsheet import as_text
from benchmarks.fill import fill
from tests.admin.console import Console, rows
from tests.support.server import Server
from tests.support.waiting import eventually

STORED = 620  # more than one batch of the export
DAY = (datetime.now(UTC) - timedelta(days=100)).date()


@pytest.fixture(scope="module", params=["sqlite", "postgres"])
def filled(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp("filled")
    shared = request.param == "postgres"
    url = request.getfixturevalue("postgres").new_database() if shared else f"sqlite:///{folder}/filled.db"
    database = Database(url)
    migrate(database)
    logged = fill(database, STORED, with_logs=12)
    matches, seats = database.call(lambda c: [c.execute(select(table)).all() for table in (MATCHES, SEATS)])
    database.close()
    names = {match.id: [seat.name for seat in seats if seat.match_id == match.id] for match in matches}
    server = Server(url, folder).start()
    yield Console(server).sign_in(), matches, names, logged
    server.close()


def day_of(match, zone="UTC"):
    return datetime.fromtimestamp(match.created_at / 1000, ZoneInfo(zone)).date()


FILTERS = [
    ({}, lambda match, names: True),
    ({"status": "playing", "name": ""}, lambda match, names: match.status == "playing"),
    ({"players": 3, "bots": "with"}, lambda match, names: match.players == 3 and match.bots),
    ({"bots": "without", "until": DAY}, lambda match, names: not match.bots and day_of(match) <= DAY),
    ({"name": "ÜLLE"}, lambda match, names: any("Müller" in name for name in names)),
    ({"name": " jose  garcia "}, lambda match, names: "José García" in names),
    ({"name": "ОЛЬ"}, lambda match, names: any(name.lower().startswith("оль") for name in names)),
    ({"name": "%"}, lambda match, names: False),
    ({"name": "_'\0"}, lambda match, names: False),
]


@pytest.mark.parametrize(("chosen", "fits"), FILTERS, ids=[repr(chosen) for chosen, _ in FILTERS])
def test_the_pages_hold_exactly_the_matches_that_fit_in_each_order(filled, chosen, fits):
    admin, matches, names, _ = filled
    fitting = [match for match in matches if fits(match, names[match.id])]
    pages = range(1, max(1, -(-len(fitting) // search.PAGE_SIZE)) + 1)
    for sort in ("newest", "oldest", "longest", "shortest"):
        expected = sorted(fitting, key=lambda match: (match.created_at, match.id), reverse=sort == "newest")
        if sort in ("longest", "shortest"):
            expected.sort(key=lambda m: ((m.ended_at or 0) - ((m.ended_at and m.started_at) or 0), m.id))
            expected = sorted(expected[:: -1 if sort == "longest" else 1], key=lambda m: not m.ended_at)
        listed = [admin.listed(**chosen, sort=sort, page=page) for page in pages]
        assert list(itertools.chain(*listed)) == [match.id for match in expected]
    assert admin.listed(**chosen, sort=sort, page=10**30) == listed[-1]


def test_days_begin_in_the_readers_zone(filled):
    admin, matches, _, _ = filled
    zone = "Pacific/Kiritimati"
    match = next(match for match in matches if day_of(match, zone) != day_of(match))
    days = dict.fromkeys(("since", "until"), day_of(match, zone))
    assert match.id in admin.listed(**days, zone=zone)
    assert match.id not in admin.listed(**days)
    assert "Days in UTC" in admin.page("/matches", **days, zone="../nowhere")


@pytest.mark.parametrize("query", ["status=won", "players=6", "page=0", "since=soon", "until=9999-12-31"])
def test_a_bad_filter_is_named(filled, query):
    response = filled[0].request("GET", f"/matches?{query}")
    assert response.status_code == 422
    assert query.partition("=")[0] in response.json()["message"]


def test_the_export_has_every_match_that_fits(filled):
    admin, matches, names, _ = filled

    def exported(**query):
        return list(csv.DictReader(io.StringIO(admin.page("/matches.csv", **query).removeprefix("\ufeff"))))

    by_date = sorted(matches, key=lambda match: (match.created_at, match.id))
    assert [line["id"] for line in exported()] == [match.id for match in reversed(by_date)]
    finished = [match for match in by_date if match.status == "finished"]
    for line, match in zip(exported(status="finished", sort="oldest"), finished, strict=True):
        seats = range(match.players)
        assert {line[f"name_{seat}"] for seat in seats} == set(names[match.id])
        assert [int(line[f"score_{seat}"]) for seat in seats] == match.scores
        assert [seat for seat in seats if line[f"won_{seat}"] == "1"] == match.winners


@pytest.mark.parametrize(
    "name", ["=1+1", "+1", "-1", "@SUM(A1)", "\uff1d1", "007", "1/2", "TRUE", "May 5", "'a"]
)
def test_a_name_that_a_spreadsheet_would_work_out_stays_text(name):
    assert as_text(name) == f"'{name}"


def test_an_ordinary_name_is_left_alone_and_no_formula_follows_a_semicolon():
    assert [as_text(name) for name in ("Ana", "Mary", "El Cid 2", "李明", "a;=1")] == [
        *("Ana", "Mary", "El Cid 2", "李明"),
        "a;'=1",
    ]


def test_odd_names_stay_text_in_the_list_and_the_export(admin, site):
    match_id = site.create(players=5)
    # The last three are as long in bytes as a name can be.
    piled = ["".join(chr(0x20000 + n * k) + "\U0001d165" * 11 for n in range(24)) for k in (1, 2, 3)]
    for name in ['=cmd|"x",<b>', "<img src=x>", *piled]:
        site.join(match_id, name)
    assert admin.listed(name='"x",<B')[0] == match_id
    assert "<img src=x>" not in admin.page("/matches") + admin.page(f"/matches/{match_id}")
    assert '"\'=cmd|""x"",<b>"' in admin.page("/matches.csv", name="cmd")


def test_the_dashboard_counts_what_is_stored(filled):
    admin, matches, _, _ = filled
    finished = [match for match in matches if match.status == "finished"]
    started = [match for match in matches if match.started_at]
    hours, minutes = divmod(statistics.median_high(m.ended_at - m.started_at for m in finished) // 60_000, 60)
    assert admin.figures() == {
        "rooms": "0",
        "connections": "0",
        "matches": str(STORED),
        "finished": f"{len(finished) / len(started):.0%}",
        "length": f"{hours} h {minutes} min".removeprefix("0 h "),
    }
    page, days = admin.page(), Counter(str(day_of(match)) for match in matches)
    bars = re.findall(r"<title>([\d-]+): (\d+)</title>", page)
    assert len(bars) == 30
    assert bars == [(day, str(days[day])) for day, _ in bars]
    for players, row in enumerate(rows(page, "wins"), 2):
        won = [match for match in finished if match.players == players]
        shares = [
            sum(((m.start_seat + place) % players in m.winners) / len(m.winners) for m in won) / len(won)
            for place in range(players)
        ]
        assert row == [f"{players} ({len(won)})", *(f"{share:.0%}" for share in shares)]
    assert players == 5


def test_the_fillers_logs_replay(filled):
    admin, _, _, logged = filled
    assert len(logged) == 12
    assert all("The log replays" in admin.page(f"/matches/{match_id}") for match_id in logged)


def test_live_rooms_and_connections_are_those_of_all_processes(admin, site):
    def live():
        return [admin.figures()[name] for name in ("rooms", "connections")]

    first, second = site.table(), site.table()
    for seat in (0, 0, 1, None):
        first.connect(seat)
    first.connect(None, admin.server)
    second.connect(0)
    eventually(lambda: live() == ["2", "6"])
    first.close()
    eventually(lambda: live() == ["1", "1"])
