"""Background tasks, keyed locks, retry delays and error logging."""

import asyncio
import logging
import traceback
from collections.abc import Coroutine
from typing import Any
from weakref import WeakValueDictionary

log = logging.getLogger("flagpost")

MAX_RETRY_DELAY = 600


def log_error(description: str, error: BaseException) -> None:
    """Log the message of `error` only at DEBUG: it may contain a secret, and the host may be a player."""
    log.error(
        "%s: %s\n%s", description, type(error).__name__, "".join(traceback.format_tb(error.__traceback__)).rstrip()
    )
    log.debug("%s", description, exc_info=error)


def get_retry_delay(failure_count: int) -> float:
    return float(min(MAX_RETRY_DELAY, 2 ** min(failure_count, 10)))


async def wait_for_task(task: asyncio.Task[None] | None) -> None:
    """Unlike `await task`, this neither raises the task's exception nor passes a cancellation on to it."""
    if task and not task.done():
        await asyncio.wait([task])


class KeyedLocks:
    """One lock for each key, freed when it is no longer referenced."""

    def __init__(self) -> None:
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    def __getitem__(self, key: int) -> asyncio.Lock:
        return self._locks.setdefault(key, asyncio.Lock())


class BackgroundTasks:
    def __init__(self) -> None:
        self._running: set[asyncio.Task[None]] = set()
        self._is_stopped = False

    def start_task(self, coroutine: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        task = asyncio.create_task(coroutine)
        self._running.add(task)
        task.add_done_callback(self._handle_task_done)
        if self._is_stopped:
            task.cancel()
        return task

    def _handle_task_done(self, task: asyncio.Task[None]) -> None:
        self._running.discard(task)
        if not task.cancelled() and (error := task.exception()):
            log_error("A background task failed", error)

    async def stop(self, grace_period: float) -> None:
        """Wait up to `grace_period` seconds, then cancel. Unfinished work resumes from the database on restart."""
        loop = asyncio.get_running_loop()
        deadline = loop.time() + grace_period
        while self._running and loop.time() < deadline:
            await asyncio.wait(self._running, timeout=deadline - loop.time())
        self._is_stopped = True
        for task in self._running:
            task.cancel()
        await asyncio.gather(*self._running, return_exceptions=True)
