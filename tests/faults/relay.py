"""A TCP relay in front of PostgreSQL that can fail at the worst moment."""

import socket
import threading
from contextlib import suppress


class Relay:
    def __init__(self, port):
        self._target = ("127.0.0.1", port)
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.port = self._listener.getsockname()[1]
        self._sockets, self._trap = [], None
        self.away = False  # no connection gets through
        threading.Thread(target=self._accept, daemon=True).start()

    def lose(self, *markers, delivered=True, stay_away=False):
        """Cut the connection that sends these texts in turn, so that the last of them gets no answer."""
        self._trap = (markers, delivered, stay_away)

    @property
    def sprung(self):
        return self._trap is None

    def close(self):
        self._cut([self._listener, *self._sockets])

    def _accept(self):
        with suppress(OSError):
            while True:
                near, _ = self._listener.accept()
                if self.away:
                    near.close()
                    continue
                far = socket.create_connection(self._target)
                self._sockets += [near, far]
                doomed = threading.Event()
                for pump in (self._questions, self._answers):
                    threading.Thread(target=pump, args=(near, far, doomed), daemon=True).start()

    def _questions(self, near, far, doomed):
        seen = 0
        with suppress(OSError):
            while data := near.recv(65536):
                if self._trap and self._trap[0][seen] in data:
                    markers, delivered, stay_away = self._trap
                    seen += 1
                    if seen == len(markers):
                        self._trap, self.away = None, stay_away
                        if not delivered:
                            break
                        doomed.set()
                far.sendall(data)
        self._fail(near, far)

    def _answers(self, near, far, doomed):
        with suppress(OSError):
            while (data := far.recv(65536)) and not doomed.is_set():
                near.sendall(data)
        self._fail(near, far)

    def _fail(self, near, far):
        self._cut(self._sockets if self.away else [near, far])

    def _cut(self, sockets):
        for each in list(sockets):
            with suppress(OSError):
                each.shutdown(socket.SHUT_RDWR)
            each.close()
