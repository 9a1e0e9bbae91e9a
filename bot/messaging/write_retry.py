"""Retried writes that record completed side effects, such as a delivery."""

import asyncio

from bot.runtime.tasks import BackgroundTasks, log
from bot.store.database import Write
from bot.store.queries import Store

RETRY_DELAY = 2


class WriteRetryQueue:
    """A failed commit cannot undo the side effect, so writes stay queued, in order, until one succeeds."""

    def __init__(self, store: Store, tasks: BackgroundTasks) -> None:
        self._store, self._tasks = store, tasks
        self._pending_writes: list[Write] = []
        self._lock = asyncio.Lock()
        self._retry_timer: asyncio.TimerHandle | None = None

    async def submit_writes(self, *writes: Write) -> None:
        if writes:
            self._pending_writes += writes
            await self._flush_writes()

    async def _flush_writes(self) -> None:
        async with self._lock:
            if self._retry_timer or not (write_count := len(self._pending_writes)):
                return
            try:
                await self._store.commit_writes(self._pending_writes[:write_count])
                del self._pending_writes[:write_count]
            except Exception as error:
                log.warning("Could not record a delivery (%s)", type(error).__name__)
                self._retry_timer = asyncio.get_running_loop().call_later(RETRY_DELAY, self._retry_flush)

    def _retry_flush(self) -> None:
        self._retry_timer = None
        self._tasks.start_task(self._flush_writes())

    def stop(self) -> None:
        if self._retry_timer:
            self._retry_timer.cancel()
