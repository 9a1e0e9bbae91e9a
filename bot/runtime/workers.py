"""Worker processes for CPU-bound work."""

import asyncio
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Executor, ProcessPoolExecutor
from typing import Any


def _initialize_worker() -> None:
    # Ctrl-C reaches the whole process group; the bot stops its workers itself.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(10)
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    """A bot that is killed cannot stop its workers."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)


def create_pool(size: int) -> Executor:
    return ProcessPoolExecutor(size, multiprocessing.get_context("spawn"), _initialize_worker)


class WorkerPool:
    """A process pool that starts on first use."""

    def __init__(self, size: int) -> None:
        self._size = size
        self._pool: Executor | None = None

    async def run_function[T](self, function: Callable[..., T], *arguments: Any) -> T:
        self._pool = self._pool or create_pool(self._size)
        try:
            return await asyncio.wrap_future(self._pool.submit(function, *arguments))
        except BrokenExecutor:
            self.stop()
            raise

    def stop(self) -> None:
        if self._pool:
            self._pool.shutdown(wait=False, cancel_futures=True)
        self._pool = None
