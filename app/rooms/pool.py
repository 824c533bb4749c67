"""Bots think in a few processes of their own, so that the event loop never waits for one."""

import asyncio
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from functools import partial
from multiprocessing.process import BaseProcess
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
                    executor.shutdown(wait=False)
                    if self._executor is executor:
                        self._executor = None
            raise BrokenExecutor("the bots' workers keep dying")
        finally:
            self.jobs -= 1

    def close(self) -> None:
        """Drops whatever is being thought: a bot that is due thinks again after a restart."""
        if self._executor:
            for worker in list(self._executor._processes.values()):  # no public way before Python 3.14
                worker.kill()
            self._executor.shutdown()  # waits, so that its semaphores are not reported as leaked
            self._executor = None

    def _start(self) -> ProcessPoolExecutor:
        return ProcessPoolExecutor(self.workers, multiprocessing.get_context("spawn"), _prepare_worker)


def _prepare_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the server
    if hasattr(os, "nice"):
        os.nice(15)  # people's moves come first
    end_with_parent()


def end_with_parent() -> None:
    """In a process started by `multiprocessing`: a parent that is killed cannot tell us to stop."""

    def watch(parent: BaseProcess) -> None:
        parent.join()
        signal.raise_signal(signal.SIGTERM)

    if parent := multiprocessing.parent_process():
        threading.Thread(target=watch, args=[parent], daemon=True).start()
