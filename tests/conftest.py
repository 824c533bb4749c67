import os

import pytest
from hypothesis import HealthCheck, settings

from tests.support import postgres as clusters
from tests.support.server import Server

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """In CI a skipped test is a failed one."""
    report = yield
    if report.skipped and os.environ.get("EL_GRANDE_TEST_ALL"):
        report.outcome, report.longrepr = (
            "failed",
            f"skipped, but EL_GRANDE_TEST_ALL is set: {report.longrepr}",
        )
    return report


@pytest.fixture(scope="session")
def shared_server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("server")
    server = Server(f"sqlite:///{folder / 'matches.db'}", folder)
    yield server.start()
    server.close()


@pytest.fixture
def server(shared_server):
    """Shared between tests, so never stop it. A test fails if it makes the server log an exception."""
    logged = len(shared_server.output)
    yield shared_server
    shared_server.clear_tables()
    assert '"exception"' not in shared_server.output[logged:]


@pytest.fixture
def sqlite_url(tmp_path):
    return f"sqlite:///{tmp_path / 'matches.db'}"


@pytest.fixture
def own_server(tmp_path, sqlite_url):
    """Starts servers for one test: `own_server(database_url=None, *arguments, **settings)`."""
    servers = []

    def start(database_url=None, *arguments, wait=True, **settings):
        servers.append(Server(database_url or sqlite_url, tmp_path, *arguments, **settings).launch())
        return servers[-1].ready() if wait else servers[-1]

    yield start
    for server in servers:
        server.close()


@pytest.fixture(scope="session")
def postgres():
    if clusters.find_programs() is None:
        pytest.skip(clusters.ADVICE)
    cluster = clusters.Postgres()
    yield cluster
    cluster.close()


@pytest.fixture(params=["sqlite", "postgres"])
def database_url(request, sqlite_url):
    """An empty database of each kind."""
    return sqlite_url if request.param == "sqlite" else request.getfixturevalue("postgres").new_database()
