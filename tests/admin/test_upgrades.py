import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import inspect
from sqlmodel import SQLModel

from app.engine.record import read_record, verify
from app.storage.database import Database
from app.storage.schema import migrate, revisions
from tests.admin.console import Console, run_sql
from tests.support.server import Server

SAMPLES = Path(__file__).parents[1] / "databases"


def schema_of(connection):
    inspector = inspect(connection)
    return {
        table: [
            sorted((c["name"], str(c["type"]), c["nullable"]) for c in inspector.get_columns(table)),
            inspector.get_pk_constraint(table)["constrained_columns"],
            inspector.get_foreign_keys(table),
            inspector.get_indexes(table),
            inspector.get_table_options(table),
        ]
        for table in inspector.get_table_names()
        if table != "alembic_version"
    }


def test_the_migrations_give_exactly_the_declared_tables(database_url):
    database = Database(database_url)
    migrate(database)
    with database.engine.begin() as connection:
        assert compare_metadata(MigrationContext.configure(connection), SQLModel.metadata) == []
        migrated = schema_of(connection)  # Alembic's comparison leaves out primary keys and options
        SQLModel.metadata.drop_all(connection)
        SQLModel.metadata.create_all(connection)
        assert migrated == schema_of(connection)
    assert migrated.keys() == SQLModel.metadata.tables.keys()
    database.close()


@pytest.mark.parametrize("revision", revisions())
def test_a_database_of_each_schema_migrates_replays_and_plays_on(own_server, tmp_path, revision):
    notes = json.loads((SAMPLES / f"{revision}.json").read_bytes())
    server = own_server(f"sqlite:///{shutil.copy(SAMPLES / f'{revision}.db', tmp_path)}")
    assert run_sql(server, "SELECT * FROM alembic_version") == [(revisions()[-1],)]
    admin, tables = Console(server).sign_in(), {}
    for name, sample in notes.items():
        tables[name] = table = server.table(sample["id"])
        table.tokens = sample["tokens"]
        assert [table.record()[key] for key in ("moves", "scores")] == [
            sample["record"][key] for key in ("moves", "scores")
        ]
    assert admin.listed(status="playing", name="ana") == [tables["half_played"].id]
    tables["half_played"].play()
    assert tables["half_played"].players[0].chat[0]["text"] == "¡Hasta mañana!"
    for table in tables.values():
        assert verify(read_record(json.dumps(table.record()).encode())).over
        assert "The log replays to the stored scores." in admin.page(f"/matches/{table.id}")


@pytest.mark.parametrize("journal", ["DELETE", "WAL"])
def test_a_newer_sqlite_database_is_refused_and_not_a_byte_changes(tmp_path, journal):
    file = Path(shutil.copy(SAMPLES / f"{revisions()[-1]}.db", tmp_path))
    with closing(sqlite3.connect(file, isolation_level=None)) as newer:
        newer.execute(f"PRAGMA journal_mode={journal}")
        newer.execute("UPDATE alembic_version SET version_num = '9999'")
    before = file.read_bytes()
    for command in (["serve", "--port", "0"], ["admin-password"]):
        refused = Server(f"sqlite:///{file}", tmp_path).cli(*command, timeout=60)
        assert (refused.returncode, "written by a newer version" in refused.stderr) == (1, True)
        assert "Traceback" not in refused.stderr
    assert file.read_bytes() == before


def test_a_newer_postgresql_database_is_refused_and_unchanged(postgres, tmp_path):
    server = Server(postgres.new_database(), tmp_path)
    run_sql(server, "CREATE TABLE alembic_version AS SELECT '9999' AS version_num")
    refused = server.cli("serve", "--port", "0", timeout=60)
    assert (refused.returncode, "written by a newer version" in refused.stderr) == (1, True)
    assert server.query(lambda connection: inspect(connection).get_table_names()) == ["alembic_version"]
    assert run_sql(server, "SELECT * FROM alembic_version") == [("9999",)]
