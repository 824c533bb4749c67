"""Real faults of the database, each for the length of a `with` block."""

import sqlite3
from contextlib import closing, contextmanager

import psutil

from tests.faults.watching import process_of


@contextmanager
def locked_file(database_url):
    with closing(sqlite3.connect(database_url.removeprefix("sqlite:///"))) as connection:
        connection.execute("BEGIN IMMEDIATE")
        yield


@contextmanager
def full_disk(server):
    """No file of the server's may grow, or change beyond its first byte."""
    process = process_of(server)
    soft, hard = process.rlimit(psutil.RLIMIT_FSIZE)
    process.rlimit(psutil.RLIMIT_FSIZE, (1, hard))
    try:
        yield
    finally:
        process.rlimit(psutil.RLIMIT_FSIZE, (soft, hard))


@contextmanager
def stopped(postgres, mode):
    postgres.stop(mode)
    try:
        yield
    finally:
        postgres.start()
