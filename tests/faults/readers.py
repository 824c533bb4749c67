"""A spectator who stops reading."""

import socket

from app.web.outbox import MOST_QUEUED

LINE = "\N{CROWN}" * 500


def stall(table):
    """Returns a spectator who reads nothing, after a player has said more than fits its buffers."""
    narrow = socket.socket()
    narrow.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
    narrow.setsockopt(socket.IPPROTO_TCP, socket.TCP_MAXSEG, 1000)  # keeps the server's buffer small too
    narrow.connect(("127.0.0.1", table.server.port))
    stalled = table.connect(sock=narrow, max_queue=1, ping_interval=None)
    table.opened.remove(stalled)
    speaker = table.players[0]
    for _ in range(2 * MOST_QUEUED):
        speaker.send(type="chat", text=LINE)
        speaker.next("chat")
    return stalled
