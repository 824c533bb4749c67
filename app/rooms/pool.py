"""Bots think in a few processes of their own, so that the event loop never waits for one."""

import asyncio
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from functools import partial
from typing import ParamSpec, TypeVar

P = ParamSpec("P")
T = TypeVar("T")

_MOST_WORKERS = 8
_ATTEMPTS = 3


class Pool:
    def __init__(self, workers: int | None = None) -> None:
        self.workers = workers or min(_MOST_WORKERS, os.cpu_count() or 1)
        self.jobs = 0  # waiting or running
        self._executor: ProcessPoolExecutor | None = None

    async def run(self, job: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        """A job whose worker dies is run again."""
        self.jobs += 1
        try:
            for _ in range(_ATTEMPTS):
                executor = self._executor = self._executor or self._start()
                try:
                    # Submitting may start a process, which takes too long for the event loop.
                    return await asyncio.wrap_future(
                        await asyncio.to_thread(executor.submit, partial(job, *args, **kwargs))
                    )
                except BrokenExecutor:
                    if self._executor is executor:
                        self._executor = None
            raise BrokenExecutor("the bots' workers keep dying")
        finally:
            self.jobs -= 1

    def close(self) -> None:
        """Drops whatever is being thought: a bot that is due thinks again after a restart."""
        if self._executor:
            workers = list(self._executor._processes.values())  # no public way to these before Python 3.14
            self._executor.shutdown(wait=False, cancel_futures=True)
            for worker in workers:
                worker.kill()

    def _start(self) -> ProcessPoolExecutor:
        return ProcessPoolExecutor(self.workers, multiprocessing.get_context("spawn"), _prepare_worker)


def _prepare_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the server
    if hasattr(os, "nice"):
        os.nice(15)  # people's moves come first
    threading.Thread(target=_end_with_server, daemon=True).start()


def _end_with_server() -> None:
    server = multiprocessing.parent_process()
    assert server
    server.join()
    os._exit(0)
