"""`el-grande export` and `import`."""

import json

import pytest
from sqlalchemy import delete, update

from app.rooms import exporting
from app.storage.tables import MOVES
from tests.records.samples import Script, encoded, script
from tests.support.games import position_asking
from tests.support.server import Server


@pytest.fixture
def command(tmp_path):
    """Runs el-grande in the test's folder, on the database of that name."""

    def run(*arguments, database="matches.db"):
        unstarted = Server(f"sqlite:///{tmp_path / database}", tmp_path)
        done = unstarted.cli(*arguments, cwd=tmp_path)
        unstarted.close()
        assert "Traceback" not in done.stderr
        return done

    return run


def resigned(database, played=40):
    return script(2).seat_everyone().play(played).note(0, "resign").store(database)


def test_all_that_have_ended_move_to_another_database_under_their_ids(command, database, tmp_path):
    ended = sorted([resigned(database), script(8).seat_everyone().play().store(database)])
    script(2).seat_everyone().play(40).store(database)
    assert command("export", "--to", "new/folder").returncode == 0
    assert sorted(file.stem for file in (tmp_path / "new/folder").iterdir()) == ended
    files = [f"new/folder/{match_id}.json" for match_id in ended]
    done = command("import", "new/folder", *files, database="other.db")
    assert done.stdout.splitlines() == 2 * [
        f"{file}: {match_id}" for file, match_id in zip(files, ended, strict=True)
    ]
    assert done.returncode == 0


def test_a_fault_in_one_match_stops_no_other(command, database, tmp_path):
    sound, spoilt, cut = (resigned(database) for _ in range(3))
    live = Script(*position_asking("retrieve")).seat_everyone().play()
    seat, options = next(iter(live.match.state.asked.items()))
    live_id = live.note(seat, options[0]).store(database)
    with database.engine.begin() as connection:
        connection.execute(
            update(MOVES).where(MOVES.c.match_id == spoilt, MOVES.c.seq == 20).values(move="x")
        )
        connection.execute(delete(MOVES).where(MOVES.c.match_id == cut, MOVES.c.seq > 20))

    done = command("export", spoilt, "../up", cut, sound, live_id, "--to", "out")
    faults = dict(line.split(": ", 1) for line in done.stderr.splitlines())
    assert faults[spoilt].startswith("does not replay at entry 20")
    assert faults[cut].startswith("does not replay to its stored end")
    assert faults["../up"] == "there is no such match"
    assert (done.returncode, done.stdout) == (1, "2 written to out, 3 left out\n")
    assert {file.stem for file in (tmp_path / "out").iterdir()} == {sound, live_id}
    assert json.loads((tmp_path / f"out/{live_id}.json").read_bytes())["moves"][-1]["move"] == "retrieve ?"


def test_a_bad_file_stops_no_other(command, tmp_path):
    (tmp_path / "cut.json").write_bytes(encoded()[:500])
    (tmp_path / "good.json").write_bytes(encoded())
    done = command("import", "cut.json", "missing.json", "good.json")
    cut, missing, good = done.stdout.splitlines()
    assert cut.startswith("cut.json: the file is cut off")
    assert missing.startswith("missing.json: cannot be read")
    assert good.removeprefix("good.json: ").isalnum()
    assert done.returncode == 1


def test_a_folder_that_cannot_be_made_is_named(command, tmp_path):
    (tmp_path / "file").touch()
    done = command("export", "--to", "file")
    assert (done.returncode, "cannot write to file" in done.stderr) == (1, True)


def test_an_export_of_nothing_says_where_it_looked(command, tmp_path):
    done = command("export", "--to", "out", database="mistyped.db")
    assert (done.returncode, done.stderr) == (0, f"No match has ended in {tmp_path / 'mistyped.db'}\n")


def test_an_export_reads_page_after_page(database, monkeypatch):
    monkeypatch.setattr(exporting, "_PAGE", 2)
    ids = [resigned(database, 5) for _ in range(5)]
    assert list(exporting.ended_ids(database)) == sorted(ids)
