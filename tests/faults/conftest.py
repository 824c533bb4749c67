from contextlib import ExitStack

import pytest

from tests.faults.watching import METRICS_TOKEN
from tests.support.server import Server


@pytest.fixture(scope="session")
def shared_cluster(postgres, tmp_path_factory):
    url, folder = postgres.new_database(), tmp_path_factory.mktemp("cluster")
    with ExitStack() as stack:
        servers = [Server(url, folder, metrics_token=METRICS_TOKEN) for _ in range(2)]
        for server in servers:
            stack.callback(server.launch().close)
        yield [server.ready() for server in servers]


@pytest.fixture
def cluster(shared_cluster):
    """Two processes on one PostgreSQL database. Shared between tests, so never stop them."""
    logged = [len(server.output) for server in shared_cluster]
    yield shared_cluster
    for server, before in zip(shared_cluster, logged, strict=True):
        server.clear_tables()
        assert '"exception"' not in server.output[before:]


@pytest.fixture(params=["one process", "two processes"])
def pair(request):
    """Where two rivals send their requests."""
    if request.param == "one process":
        return [request.getfixturevalue("server")] * 2
    return request.getfixturevalue("cluster")


@pytest.fixture(scope="session")
def guarded(tmp_path_factory):
    """With the limits on. It trusts the loopback, so each test names itself with `X-Forwarded-For`."""
    folder = tmp_path_factory.mktemp("guarded")
    server = Server(
        f"sqlite:///{folder / 'matches.db'}", folder, rate_limits=None, metrics_token=METRICS_TOKEN
    )
    yield server.start()
    server.close()
