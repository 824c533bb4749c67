"""A real nginx with TLS on the loopback, configured by the block in docs/hosting.md."""

import os
import re
import shutil
import socket
import ssl
import subprocess
import time
from contextlib import suppress
from pathlib import Path

import httpx

from tests.support.table import Client
from tests.support.waiting import eventually, free_port

ADVICE = "needs nginx and openssl: `apt install nginx openssl` or `brew install nginx`"
PROGRAM = shutil.which("nginx", path=f"{os.environ['PATH']}{os.pathsep}/usr/sbin")

_HOSTING = Path(__file__).parents[2] / "docs" / "hosting.md"
_CERTIFICATE = (
    "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -keyout key.pem -out cert.pem "
    "-subj /CN=tests -addext subjectAltName=IP:127.0.0.1"
)


def is_installed():
    return bool(PROGRAM and shutil.which("openssl"))


def location(path, server, *, strip=True, idle_seconds=60):
    block = re.search(r"```nginx\n(.*?)```", _HOSTING.read_text(), re.DOTALL)[1]
    block = block.replace("location / {", f"location {path}/ {{ proxy_read_timeout {idle_seconds}s;")
    return block.replace("http://127.0.0.1:8000/", server.url + "/" * strip)


class Nginx:
    def __init__(self, folder):
        self.folder, self.port = folder, free_port()
        self.url = f"https://127.0.0.1:{self.port}"
        subprocess.run(_CERTIFICATE.split(), cwd=folder, check=True, capture_output=True)
        self.tls = ssl.create_default_context(cafile=folder / "cert.pem")

    def start(self, *locations):
        spools = " ".join(
            f"{kind}_temp_path {kind};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        )
        (self.folder / "nginx.conf").write_text(
            f"""daemon off; master_process off; pid nginx.pid; events {{}}
            http {{ access_log access.log; {spools}
              server {{ listen 127.0.0.1:{self.port} ssl;
                ssl_certificate cert.pem; ssl_certificate_key key.pem;
                {"".join(locations)} }} }}"""
        )
        self.process = subprocess.Popen([PROGRAM, "-p", self.folder, "-c", "nginx.conf", "-e", "stderr"])
        eventually(self._is_listening)
        return self

    def browser(self):
        """It keeps cookies by their path and their Secure flag, and names its origin."""
        return httpx.Client(verify=self.tls, trust_env=False, timeout=30, headers={"Origin": self.url})

    def close(self):
        self.process.terminate()
        self.process.wait()

    def _is_listening(self):
        assert self.process.poll() is None
        with suppress(ConnectionError), socket.create_connection(("127.0.0.1", self.port)):
            return True
        return False


def sit_idle(nginx, path, table, seconds, *, ping_interval=None):
    """A player says nothing for so long, then moves on the same socket."""
    token = table.tokens[table.mover.you["seat"]]
    player = Client(nginx.url + path, table.id, token, ssl=nginx.tls, ping_interval=ping_interval)
    table.opened.append(player)
    until = time.monotonic() + seconds
    with suppress(TimeoutError):
        while True:
            player.receive(until - time.monotonic())
    assert player.move(player.prompt["options"][0])["type"] == "update"
