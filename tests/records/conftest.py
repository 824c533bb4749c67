import pytest

from app.storage.database import Database
from app.storage.schema import migrate


@pytest.fixture
def database(sqlite_url):
    database = Database(sqlite_url)
    migrate(database)
    yield database
    database.close()
