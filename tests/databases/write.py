"""Writes this version's sample database: `python -m tests.databases.write`. Each new schema adds its own."""

import json
import tempfile
from pathlib import Path

from app.storage.schema import revisions
from tests.support.server import Server


def write(target):
    with tempfile.TemporaryDirectory() as folder:
        server = Server(f"sqlite:///{folder}/matches.db", folder).start()
        try:
            finished, half_played = server.table(), server.table()
            finished.play()
            ana = half_played.players[0]
            ana.send(type="chat", text="¡Hasta mañana!")
            half_played.play(until=lambda: ana.view["round"] == 5 and half_played.mover.you["undo"])
            half_played.undo(half_played.mover.you["seat"])
            server.cli("backup", target, check=True)  # never replaces a sample
            notes = {
                name: {"id": table.id, "tokens": table.tokens, "record": table.record()}
                for name, table in (("finished", finished), ("half_played", half_played))
            }
        finally:
            server.close()
    target.with_suffix(".json").write_text(json.dumps(notes) + "\n", encoding="utf-8")


if __name__ == "__main__":
    write(Path(__file__).with_name(f"{revisions()[-1]}.db"))
