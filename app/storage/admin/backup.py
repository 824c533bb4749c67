"""A consistent copy of a SQLite database that is in use."""

import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path


def copy(source: Path, target: Path) -> None:
    """`target` appears whole or not at all. The source is read in one transaction, which holds up no move."""
    with tempfile.TemporaryDirectory(dir=target.parent, prefix=".el-grande-") as folder:
        partial = Path(folder) / "copy.db"
        partial.touch(0o600)  # it holds every chat line and every secret of a live match
        with closing(sqlite3.connect(source)) as original, closing(sqlite3.connect(partial)) as duplicate:
            original.backup(duplicate)
            duplicate.execute("PRAGMA journal_mode=DELETE")  # one file, which opens on a read-only disk too
        partial.replace(target)
