"""Matches from an independent implementation of the same rules."""

import json
import subprocess

import pytest

from app.engine.record import read_record, verify
from tests.support.games import FILES
from tests.support.server import COMMAND


@pytest.mark.parametrize("file", FILES, ids=lambda file: file.stem)
def test_a_reference_match_replays_to_its_scores(file):
    assert verify(read_record(file.read_bytes())).over


def run_verify(*files):
    result = subprocess.run([COMMAND, "verify", *files], capture_output=True, text=True, check=False)
    assert not result.stderr
    return result.returncode, result.stdout.splitlines()


def test_verify_passes_all_73():
    status, lines = run_verify(*FILES)
    assert (status, len(lines)) == (0, 73)
    assert all(line.startswith(f"{file}: ok") for file, line in zip(FILES, lines, strict=True))


def test_verify_says_of_each_file_what_is_wrong_with_it(tmp_path):
    good = json.loads(FILES[6].read_bytes())
    opening = good["moves"][:10]
    cases = {
        "ok (unfinished": good | {"moves": opening, "scores": [0, 0]},
        "move 11 ('power 13' by seat 1) is illegal": good
        | {"moves": [*opening, {"by": 1, "move": "power 13"}]},
        "move 21 ('disc ?' by seat 0) is masked": good
        | {"moves": [*good["moves"][:20], {"by": 0, "move": "disc ?"}]},
        "wrong score": good | {"scores": [43, 99]},
    }
    files = [tmp_path / f"{number}.json" for number in range(len(cases) + 1)]
    for file, document in zip(files, cases.values(), strict=False):
        file.write_text(json.dumps(document))

    status, lines = run_verify(*files)

    assert status == 1
    for file, verdict, line in zip(files, [*cases, "cannot be read"], lines, strict=True):
        assert line.startswith(f"{file}: {verdict}")
