"""`make check-wheel`: a built wheel, installed on its own, serves a whole match from another folder.

It runs the commands of the Dockerfile. Give it a source, such as `git+file:///…`, to build from that
instead of this checkout.
"""

import json
import os
import random
import re
import socket
import subprocess
import sys
import tempfile
import venv
from contextlib import contextmanager
from pathlib import Path

import httpx
from websockets.sync.client import connect

ROOT = Path(__file__).parent.parent
# Whatever could lead the installed program back to this checkout or to a real database.
INHERITED = {
    name: value for name, value in os.environ.items() if not name.startswith(("EL_GRANDE", "PYTHONPATH"))
}


def install(source, scratch):
    venv.create(scratch / "venv", with_pip=True)
    pip = [scratch / "venv/bin/python", "-m", "pip", "--quiet", "--disable-pip-version-check"]
    subprocess.run([*pip, "wheel", "--no-deps", "--wheel-dir", scratch, source], check=True, env=INHERITED)
    (wheel,) = scratch.glob("*.whl")
    subprocess.run([*pip, "install", f"{wheel}[postgres]"], check=True, env=INHERITED)
    return scratch / "venv/bin/el-grande"


@contextmanager
def serving(command, scratch):
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    env = INHERITED | {"EL_GRANDE_DATABASE_URL": f"sqlite:///{scratch}/el-grande.db"}
    arguments = [command, "serve", "--host", "127.0.0.1", "--port", str(port)]
    with subprocess.Popen(arguments, cwd=scratch, env=env, stdout=subprocess.DEVNULL) as server:
        try:
            # The transport retries a refused connection, which waits for the server to listen.
            transport = httpx.HTTPTransport(retries=7)
            with httpx.Client(base_url=f"http://127.0.0.1:{port}", transport=transport, timeout=30) as client:
                client.get("healthz").raise_for_status()
                yield client
        finally:
            server.terminate()


def fetch_pages(client, paths):
    """Each page, and every script, stylesheet, font and picture that it names."""
    pages = "".join(client.get(path, follow_redirects=True).raise_for_status().text for path in paths)
    assets = set(re.findall(r'"(static/[^"]+)"', pages))
    assert any("lit-html" in asset for asset in assets)
    for asset in assets:
        client.get(asset).raise_for_status()
    return len(assets)


def play_against_bot(client):
    """The strongest bot, so that its weights are shown to be in the wheel."""
    match = client.post("api/matches", json={"rounds": 6, "bots": ["strong"]}).raise_for_status().json()["id"]
    token = client.post(f"api/matches/{match}/seats", json={"name": "Ana"}).raise_for_status().json()["token"]
    address = client.base_url.copy_with(scheme="ws").join(f"/api/matches/{match}/socket")
    choose = random.Random(1).choice
    with connect(str(address), additional_headers={"Authorization": f"Bearer {token}"}, proxy=None) as seat:
        while True:
            message = json.loads(seat.recv(timeout=60))
            assert message["type"] != "rejected", message
            if any(event["type"] == "finish" for event in message.get("events", [])):
                return match
            if prompt := (message.get("you") or {}).get("prompt"):
                seat.send(
                    json.dumps({"type": "move", "prompt": prompt["id"], "move": choose(prompt["options"])})
                )


def main(source=ROOT):
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        command = install(source, scratch)
        with serving(command, scratch) as client:
            match = play_against_bot(client)
            assets = fetch_pages(client, ["", "rules", f"m/{match}", "admin"])
            (scratch / "match.json").write_bytes(client.get(f"api/matches/{match}/record").content)
        subprocess.run([command, "verify", "match.json"], cwd=scratch, check=True, env=INHERITED)
    print(f"The wheel served a whole match and {assets} static files.")


if __name__ == "__main__":
    main(*sys.argv[1:])
