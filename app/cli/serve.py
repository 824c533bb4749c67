"""`el-grande serve`: migrate the database, say where to go, and serve."""

import gc
import socket
from contextlib import suppress
from typing import Annotated

import typer

from app.cli.admin import admin_notice
from app.cli.logs import log_config
from app.cli.startup import fail, open_database, read_settings

_EVERY_ADDRESS = ("0.0.0.0", "::")


def serve(
    host: Annotated[str, typer.Option(help="0.0.0.0 lets others on your network in.")] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes any free port.")] = 8000,
    workers: Annotated[int, typer.Option(min=1, help="More than one needs PostgreSQL.")] = 1,
) -> None:
    """Serve matches."""
    gc.disable()  # all that is made while starting stays; the application turns it on again
    import uvicorn
    from uvicorn.supervisors import Multiprocess

    from app.web.limits import FRAME_BYTES

    settings = read_settings()
    database = open_database(settings)
    if workers > 1 and not database.shared:
        fail("--workers needs PostgreSQL: set EL_GRANDE_DATABASE_URL to postgresql://…")
    _allow_many_sockets()
    listener = _listen(host, port)

    for line in _addresses(host, listener.getsockname()[1], settings.public_url):
        typer.echo(line)
    typer.echo(f"Matches are stored in {database.location}")
    typer.echo(admin_notice(settings, database))
    database.close()

    config = uvicorn.Config(
        "app.web.app:create_server",
        factory=True,
        workers=workers,
        lifespan="on",
        ws="websockets-sansio",
        ws_max_size=FRAME_BYTES,
        ws_per_message_deflate=False,  # it would double a connection's memory
        proxy_headers=False,  # the application reads them
        server_header=False,
        access_log=False,  # a room link is a key to watching
        log_config=log_config(),
        timeout_keep_alive=75,  # longer than a proxy's, so that we never close what it is about to use
        timeout_graceful_shutdown=3,
    )
    with suppress(KeyboardInterrupt):
        if workers > 1:
            gc.enable()
            Multiprocess(config, sockets=[listener]).run()
        else:
            uvicorn.Server(config).run([listener])


def _listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family, backlog=2048)
    except OSError as error:
        fail(f"cannot listen on {host} port {port}: {error.strerror}. Try another with --port.")
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    if hasattr(socket, "TCP_USER_TIMEOUT"):  # or a peer that never reads would keep its connection for ever
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, 30_000)
    return listener


def _allow_many_sockets() -> None:
    """The usual soft limit of 1,024 open files would end at 300 rooms."""
    with suppress(ImportError, ValueError, OSError):
        import resource

        hard = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
        resource.setrlimit(resource.RLIMIT_NOFILE, (hard, hard))


def _addresses(host: str, port: int, public_url: str | None) -> list[str]:
    own = "127.0.0.1" if host == "0.0.0.0" else "::1" if host == "::" else host
    lines = [f"El Grande is at http://{f'[{own}]' if ':' in own else own}:{port}/"]
    if host in _EVERY_ADDRESS and (lan := _lan_address()):
        lines.append(f"On your network: http://{lan}:{port}/")
    if public_url:
        lines.append(f"Share links start with {public_url}/")
    return lines


def _lan_address() -> str | None:
    """This machine's first private address that is not the loopback."""
    import ipaddress

    import ifaddr

    addresses = [ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips if isinstance(ip.ip, str)]
    usable = [a for a in map(ipaddress.ip_address, addresses) if not (a.is_loopback or a.is_link_local)]
    # Home networks are nearly always 192.168.x.x; Docker and VPNs take the other private ranges.
    return str(min(usable, key=lambda a: not str(a).startswith("192.168."))) if usable else None
