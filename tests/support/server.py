"""A real `el-grande serve` in a process of its own."""

import os
import re
import subprocess
import sys
from pathlib import Path

import httpx

from app.engine import Options
from app.rooms import stored
from app.rooms.match import Match
from app.storage.database import Database
from tests.support.table import Table
from tests.support.waiting import eventually

COMMAND = str(Path(sys.executable).with_name("el-grande"))
ADMIN_PASSWORD = "a password for tests"


class Server:
    def __init__(self, database_url, folder, *arguments, **settings):
        """Settings are named without their prefix, as in `rate_limits="true"`; None leaves one unset."""
        settings = {"rate_limits": "false", "admin_password": ADMIN_PASSWORD, "bot_workers": "1"} | settings
        self.environment = {
            name: value for name, value in os.environ.items() if not name.startswith("EL_GRANDE_")
        }
        for name, value in (settings | {"database_url": database_url}).items():
            if value is not None:
                self.environment[f"EL_GRANDE_{name.upper()}"] = value
        self.database_url, self.arguments, self.port = database_url, arguments, 0
        self.output_file = Path(folder) / f"server-{id(self)}.log"
        self.process = None
        self.tables = []
        self.http = httpx.Client(
            timeout=30, trust_env=False, event_hooks={"response": [self._forget_cookies]}
        )

    def _forget_cookies(self, _):
        self.http.cookies.clear()

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}"

    @property
    def output(self):
        return self.output_file.read_text()

    def launch(self):
        with self.output_file.open("w") as output:
            command = [COMMAND, "serve", "--port", str(self.port), *self.arguments]
            self.process = subprocess.Popen(command, env=self.environment, stdout=output, stderr=output)
        return self

    def ready(self):
        def printed_address():
            assert self.process.poll() is None, self.output
            return re.search(r"http://127\.0\.0\.1:(\d+)/", self.output)

        self.port = int(eventually(printed_address, 60)[1])
        self.http.base_url = self.url
        try:
            self.http.get("/healthz").raise_for_status()
        except httpx.HTTPError as error:
            raise AssertionError(self.output) from error
        return self

    def start(self):
        """Again on the same port and database, after `stop` or `kill`."""
        return self.launch().ready()

    def stop(self):
        self.process.terminate()
        return self.process.wait(20)

    def kill(self):
        self.process.kill()
        self.process.wait()

    def close(self):
        self.clear_tables()
        self.http.close()
        if self.process:
            self.stop()

    def clear_tables(self):
        while self.tables:
            self.tables.pop().close()

    def cli(self, *arguments, **keywords):
        """Another `el-grande` command on this server's database."""
        command = [COMMAND, *map(str, arguments)]
        return subprocess.run(command, env=self.environment, capture_output=True, text=True, **keywords)

    def query(self, query, *arguments):
        """Run `query(connection, *arguments)` on this server's database."""
        database = Database(self.database_url)
        try:
            return database.call(query, *arguments)
        finally:
            database.close()

    def create(self, **options):
        response = self.http.post("/api/matches", json=options)
        assert response.status_code == 201, response.text
        return response.json()["id"]

    def seed(self, options=None, moves=(), hints=False):
        """A room with empty seats that goes on from the position after `moves`. Returns its id."""
        match = Match(stored.new_id(), options or Options(), hints=hints)
        entries = [
            e for by, move in moves for e in match.enter(None if by == "chance" else by, move, "copied")
        ]
        self.query(stored.store_new, match, entries, "play_on")
        return match.id

    def join(self, match_id, name, **more):
        """Returns the seat's token. In a browser, /m/<id>#seat=<token> opens that seat."""
        response = self.http.post(f"/api/matches/{match_id}/seats", json={"name": name, **more})
        assert response.status_code == 201, response.text
        return response.json()["token"]

    def table(self, match_id=None, **options):
        """Fills the empty seats of a room, or of a new one with these options."""
        self.tables.append(Table(self, match_id or self.create(**options)))
        return self.tables[-1]
