"""`verify` on a folder, as `export` writes one."""

import shutil
import subprocess

from tests.support.games import FILES
from tests.support.server import COMMAND


def verify(*paths):
    done = subprocess.run([COMMAND, "verify", *paths], capture_output=True, text=True)
    return done.returncode, [line.partition(" (")[0] for line in done.stdout.splitlines()]


def test_a_folder_stands_for_its_records(tmp_path):
    copies = [shutil.copy(file, tmp_path) for file in FILES[:2]]
    (tmp_path / "notes.txt").write_text("not a record")
    assert verify(tmp_path, FILES[2]) == (0, [f"{file}: ok" for file in [*copies, FILES[2]]])


def test_a_folder_without_records_does_not_pass(tmp_path):
    status, (line,) = verify(tmp_path)
    assert status == 1
    assert line.startswith(f"{tmp_path}: cannot be read")
