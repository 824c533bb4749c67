import sqlite3
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

from tests.admin.console import Console
from tests.support.server import Server


def test_a_backup_taken_during_play_is_restored_and_played_on(own_server, tmp_path):
    server, copy = own_server(), tmp_path / "copy.db"
    table = server.table(players=5)
    table.play(moves=20)
    before = table.record()["moves"]
    with ThreadPoolExecutor(1) as thread:
        backup = thread.submit(server.cli, "backup", copy)
        while not backup.done():  # moves keep coming for as long as it runs
            server.table().play(until=backup.done)
    assert backup.result().returncode == 0, backup.result().stderr
    assert [path.name for path in tmp_path.glob("*copy*")] == ["copy.db"]
    with closing(sqlite3.connect(copy)) as restored:
        assert restored.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
    server.close()

    table.server = own_server(f"sqlite:///{copy}")
    assert table.record()["moves"] == before
    table.play()
    assert table.players[0].view["status"] == "finished"
    table.close()
    check = Console(table.server).sign_in().post("/check").text
    assert "Every log replays to what is stored." in check


def test_a_postgresql_dump_is_restored_and_played_on(two_processes, postgres, own_server, tmp_path):
    table, dump, restored = two_processes[0].table(), tmp_path / "matches.dump", postgres.new_database()
    table.play(moves=10)
    table.close()
    for program, *arguments in (
        ("pg_dump", "--format=custom", f"--file={dump}", table.server.database_url),
        ("pg_restore", "--no-owner", f"--dbname={restored}", dump),
    ):
        subprocess.run([(postgres.programs / "initdb").resolve().with_name(program), *arguments], check=True)
    before, table.server = table.record(), own_server(restored)
    assert table.record() == before
    table.play(moves=10)
    assert len(table.record()["moves"]) >= len(before["moves"]) + 10
    table.close()


def test_a_backup_destroys_nothing(server, tmp_path):
    live, file = Path(server.database_url.removeprefix("sqlite:///")), tmp_path / "notes"
    file.write_text("keep me")
    for arguments, reason in [
        ([file], "add --force"),
        ([live, "--force"], "is the database itself"),
        ([tmp_path / "missing" / "copy.db"], "cannot write"),
    ]:
        refused = server.cli("backup", *arguments)
        assert (refused.returncode, reason in refused.stderr) == (1, True), refused.stderr
    assert file.read_text() == "keep me"
    assert server.cli("backup", file, "--force").returncode == 0
    assert file.read_bytes().startswith(b"SQLite format 3")
    assert list(tmp_path.iterdir()) == [file]


def test_there_is_no_backup_of_what_is_not_a_sqlite_database(tmp_path):
    (tmp_path / "text.db").write_text("not a database " * 100)
    for url, reason in [
        (f"sqlite:///{tmp_path}/none.db", "there is no database"),
        (f"sqlite:///{tmp_path}/text.db", "no backup was made"),
        ("postgresql://admin:secret@127.0.0.1/matches", "pg_dump"),  # refused without connecting
    ]:
        refused = Server(url, tmp_path).cli("backup", tmp_path / "copy.db")
        assert (refused.returncode, reason in refused.stderr, "secret" in refused.stderr) == (1, True, False)
    assert [path.name for path in tmp_path.iterdir()] == ["text.db"]
