import json
import os
import subprocess
import sys

import pytest
import typer
from typer.testing import CliRunner

from app.bots import series
from app.bots.arena import Outcome
from app.cli.arena import arena
from app.engine.record import read_record, verify

cli = typer.Typer(rich_markup_mode=None)
cli.command()(arena)


def run(*arguments):
    return CliRunner().invoke(cli, list(map(str, arguments)))


def records_in(folder):
    return {file.name: file.read_bytes() for file in sorted(folder.iterdir())}


def test_prints_a_row_for_each_bot_and_no_progress_into_a_pipe():
    result = run("easy", "random", "--games", 1, "--rounds", 6)
    summary, heading, easy, random = result.output.splitlines()
    assert summary.startswith("1 match of 6 rounds, seed 1")
    assert heading.split()[:2] == ["bot", "wins"]
    assert easy.split()[:5] == ["easy", "100.0%", "20.7%", "to", "100.0%"]
    assert random.split()[:2] == ["random", "0.0%"]


def test_records_verify_and_the_bots_change_seats(tmp_path):
    options = ("--rounds", 6, "--no-veto", "--castillo", "open")
    assert (
        run("easy", "random", "random", "--games", 3, "--records", tmp_path / "new", *options).exit_code == 0
    )
    files = records_in(tmp_path / "new").values()
    assert all(verify(read_record(file)).over for file in files)
    documents = list(map(json.loads, files))
    assert sorted(document["names"].index("easy") for document in documents) == [0, 1, 2]
    assert documents[0]["options"] == {"players": 3, "rounds": 6, "veto": False, "castillo": "open"}


def test_a_seed_gives_the_same_matches_on_any_number_of_cores(tmp_path, monkeypatch):
    for name, cores, seed in (("one", 1, 5), ("two", 2, 5), ("other", 1, 6)):
        monkeypatch.setattr(series, "cores", lambda cores=cores: cores)
        run("easy", "random", "--games", 3, "--seed", seed, "--rounds", 6, "--records", tmp_path / name)
    one, two, other = (list(records_in(tmp_path / name).values()) for name in ("one", "two", "other"))
    assert one == two
    assert len({*one, *other}) == 6


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        ("random", "2 to 5 bots"),
        ("random " * 6, "2 to 5 bots"),
        ("random best", "no bot called 'best'; choose from random, easy, medium, strong"),
        ("random random --games 0", "--games"),
        ("random random --rounds 7", "rounds must be 9 or 6"),
        ("random random --castillo ajar", "castillo must be"),
    ],
)
def test_bad_input_is_refused_plainly(arguments, complaint):
    result = run(*arguments.split())
    assert result.exit_code == 2
    assert complaint in result.output


def test_says_when_it_cannot_write_the_records(tmp_path):
    (tmp_path / "file").touch()
    result = run("random", "random", "--records", tmp_path / "file" / "records")
    assert result.exit_code == 1
    assert "Cannot write the records" in result.output


@pytest.mark.skipif(not hasattr(os, "openpty"), reason="needs a pseudo-terminal")
def test_shows_progress_on_a_terminal():
    screen, terminal = os.openpty()
    command = [sys.executable, "-c", "from app.cli import main; main()", "arena", "random", "random"]
    subprocess.run(
        command, stdout=subprocess.DEVNULL, stderr=terminal, env=os.environ | {"TERM": "xterm"}, check=True
    )
    shown = os.read(screen, 1 << 16)
    for end in (screen, terminal):
        os.close(end)
    assert b"Playing" in shown


def test_a_shared_win_is_split_and_the_margin_is_over_the_best_rival():
    standing = series.Standing()
    for scores in ([50, 50, 10], [40, 10, 46]):
        standing.add(Outcome(0, [0, 1, 2], scores, [0] * 3, [0] * 3, []), seat=0)
    assert (standing.wins, standing.margins) == (0.5, [0, -6])
    assert standing.margin() == (-3, pytest.approx(5.88))


def test_the_interval_is_wilsons():
    standing = series.Standing(wins=81, margins=[0] * 100)
    assert standing.win_interval() == pytest.approx((0.7222, 0.8749), abs=1e-4)
