"""Generated requests, frames and records: each gets an answer, and none is the server's fault."""

import json
import re
import subprocess
import sys
from collections import Counter
from pathlib import Path

from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from tests.faults.watching import assert_stored
from tests.support.games import FILES

TEXT = st.text(st.characters(exclude_categories=()), max_size=30)  # lone surrogates too
WORDS = st.sampled_from(["move", "undo", "place toledo", "power 7", "disc ?", "end", "chance", "red", "easy"])
ATOMS = st.none() | st.booleans() | st.integers() | st.integers(-1, 6) | st.floats() | TEXT | WORDS
VALUES = st.recursive(ATOMS, lambda inner: st.lists(inner) | st.dictionaries(TEXT, inner), max_leaves=5)
NESTED = st.sampled_from(["[" * 7000, '{"type":"ping","x":' + "[" * 7000 + "]" * 7000 + "}", "9" * 9000])


def seeded(examples):
    quiet = list(HealthCheck)
    return settings(
        max_examples=examples, derandomize=True, deadline=None, database=None, suppress_health_check=quiet
    )


def _quiet_table(server):
    """A client's pings draw on the global `random`, which Hypothesis would object to."""
    table = server.table()
    *table.players, table.spectator = (table.connect(seat, ping_interval=None) for seat in (0, 1, None))
    return table


def fuzz_frames(server, examples):
    answers, tables = Counter(), [_quiet_table(server)]

    @seeded(examples)
    @given(st.data())
    def send_one(data):
        table = tables[-1]
        sender = data.draw(st.sampled_from(range(3)))
        sender = [table.mover, table.players[0], table.spectator][sender]
        prompt, undo = table.mover.prompt, table.mover.you["undo"]
        option = prompt["options"][data.draw(st.integers(0, 99)) % len(prompt["options"])]
        frame = {"prompt": prompt["id"], "move": option, "id": undo, "text": "Hola", "name": "Eli"}
        frame["type"] = data.draw(st.sampled_from(["move", "move", "undo", "preview", "hint", "chat"]))
        frame |= data.draw(st.dictionaries(st.sampled_from(sorted(frame)), VALUES, max_size=2))
        noise = data.draw(st.none() | st.none() | st.text() | st.binary() | NESTED | VALUES.map(json.dumps))
        sender.socket.send(json.dumps(frame) if noise is None else noise)
        sender.send(type="ping")
        while (message := sender.receive())["type"] != "pong":
            answers[message.get("code", message["type"])] += 1
        table.sync()
        if sender.view["status"] != "playing":
            tables.append(_quiet_table(server))

    send_one()
    assert "server_fault" not in answers and '"exception"' not in server.output
    for table in tables:
        assert_stored(server, table.id, table.opened)
    return dict(answers)


@st.composite
def damaged_records(draw):
    record = json.loads(draw(st.sampled_from(FILES[:8])).read_bytes())
    seat = {"name": "Ana", "colour": "red", "bot": None, "resigned": False}
    record["seats"] = [seat | {"colour": c} for c in ("red", "blue", "green", "yellow", "purple")]
    del record["seats"][record["options"]["players"] :]
    if draw(st.booleans()):
        record["moves"] = record["moves"][: draw(st.integers(0, 14))]
        record["scores"] = [0] * record["options"]["players"]
        record["result"] = {
            "status": draw(st.sampled_from(["abandoned", "finished"])),
            "winners": [],
            "resigned": [],
        }
    record["dummy_colour"] = None
    for _ in range(draw(st.integers(0, 2))):
        parent, key = record, draw(st.sampled_from(sorted(record)))
        while isinstance(inner := parent[key], dict | list) and inner and draw(st.integers(0, 3)):
            parent, key = (
                inner,
                draw(st.sampled_from(range(len(inner)) if isinstance(inner, list) else sorted(inner))),
            )
        if draw(st.integers(0, 3)):
            parent[key] = draw(VALUES)
        else:
            del parent[key]
    return json.dumps(record).encode()


def fuzz_records(server, examples):
    answers = Counter()

    @seeded(examples)
    @given(st.integers(0, 9).flatmap(lambda n: damaged_records() if n < 9 else st.binary() | NESTED))
    def upload_one(record):
        answer = server.http.post(
            "/api/records", content=record, headers={"Content-Type": "application/json"}
        )
        assert answer.status_code in (200, 201, 422), answer.text
        answers[answer.json().get("code", "stored")] += 1
        if answer.status_code == 201:
            for path in ("/m/{id}", "/api/matches/{id}/replay", "/api/matches/{id}/download"):
                assert server.http.get(path.format(**answer.json())).status_code == 200

    upload_one()
    assert '"exception"' not in server.output
    return dict(answers)


def fuzz_api(server, examples, folder, phases="coverage,fuzzing"):
    """Schemathesis, mostly on matches that exist and as one who holds a seat in them."""
    waiting, playing, ended = server.create(players=5), server.table(), server.table()
    seated = server.http.post(f"/api/matches/{waiting}/seats", json={"name": "Ana"})
    cookie = {"Cookie": seated.headers["set-cookie"].partition(";")[0]}
    for table in (playing, ended):
        server.http.post(f"/api/matches/{table.id}/claim", json={"token": table.tokens[0]}, headers=cookie)
        table.play(moves=10)
    ended.post("resign", 1)
    ids = [waiting, playing.id, ended.id]
    (folder / "schemathesis.toml").write_text(
        f"[dictionaries.matches]\nvalues = {json.dumps(ids)}\n"
        '[parameters]\n"path.match_id" = { dictionary = "matches", probability = 0.8 }\n'
    )
    checks = "not_a_server_error,status_code_conformance,content_type_conformance,response_schema_conformance"
    command = [Path(sys.executable).with_name("schemathesis"), "run", f"{server.url}/openapi.json"]
    command += [
        "-c",
        checks,
        "--phases",
        phases,
        "-n",
        str(examples),
        "-H",
        f"Cookie: {cookie['Cookie']}",
        "--seed",
        "1",
    ]
    command += ["--suppress-health-check", "all", "--warnings", "off", "--no-color"]
    run = subprocess.run(
        command, cwd=folder, env=server.environment | {"NO_PROXY": "*"}, capture_output=True, text=True
    )
    assert run.returncode == 0, run.stdout + run.stderr
    assert '"exception"' not in server.output
    return {"cases": int(re.search(r"(\d+) generated", run.stdout)[1])}
