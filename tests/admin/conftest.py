import pytest

from tests.admin.console import Console
from tests.support.server import Server


@pytest.fixture(scope="session")
def two_processes(postgres, tmp_path_factory):
    url = postgres.new_database()
    servers = [Server(url, tmp_path_factory.mktemp("admin")).launch() for _ in range(2)]
    yield [server.ready() for server in servers]
    for server in servers:
        server.close()


@pytest.fixture(params=["sqlite", "postgres"])
def ends(request):
    """Where the admin is, and where the players are: on PostgreSQL, two processes."""
    if request.param == "sqlite":
        yield [request.getfixturevalue("server")] * 2
        return
    servers = request.getfixturevalue("two_processes")
    logged = [len(server.output) for server in servers]
    yield servers
    for server, length in zip(servers, logged, strict=True):
        server.clear_tables()
        assert '"exception"' not in server.output[length:]


@pytest.fixture
def admin(ends):
    return Console(ends[0]).sign_in()


@pytest.fixture
def site(ends):
    return ends[1]
