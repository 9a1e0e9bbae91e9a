"""Running a service until a signal or an error stops it."""

import asyncio
import logging
import re
import signal
from collections.abc import Awaitable, Callable
from contextlib import suppress
from pathlib import Path

from bot.cli.settings import exit_with_error
from bot.runtime.tasks import BackgroundTasks, log
from bot.store.database import UnusableDatabaseError
from bot.store.queries import Store

INTEGRITY_CHECK_TIMEOUT = 0.5
"""Seconds that start-up waits for the integrity check, which then continues in the background."""


class _RedactingFormatter(logging.Formatter):
    """At DEBUG, discord.py logs every message, including a link to the web board."""

    def format(self, record: logging.LogRecord) -> str:
        return re.sub(r"#token=[\w-]+", "#token=REDACTED", super().format(record))


def run_service(service: Callable[[Store], Awaitable[None]], database: Path, log_level: str) -> None:
    """SIGTERM, Ctrl-C and a corrupt database cancel the service, which then shuts down."""

    async def run_after_check(store: Store, integrity_check: asyncio.Task[None]) -> None:
        await asyncio.wait([integrity_check], timeout=INTEGRITY_CHECK_TIMEOUT)
        await store.raise_if_corrupt()
        await service(store)

    async def run_until_stopped() -> None:
        stop_event = asyncio.Event()
        for stop_signal in (signal.SIGINT, signal.SIGTERM):
            # Windows has no such handlers; there, asyncio itself turns Ctrl-C into a cancellation.
            with suppress(NotImplementedError):
                asyncio.get_running_loop().add_signal_handler(stop_signal, stop_event.set)
        store = await Store.open(database)
        monitors = BackgroundTasks()
        service_task = asyncio.create_task(run_after_check(store, monitors.start_task(store.check_integrity())))
        for task in (service_task, monitors.start_task(store.wait_for_corruption())):
            task.add_done_callback(lambda _: stop_event.set())
        try:
            await stop_event.wait()
        finally:
            service_task.cancel()
            await asyncio.gather(service_task, monitors.stop(grace_period=0), return_exceptions=True)
            await store.close()
        await store.raise_if_corrupt()
        service_task.result()

    log_handler = logging.StreamHandler()
    log_handler.setFormatter(_RedactingFormatter("%(asctime)s %(levelname)s %(name)s: %(message)s"))
    logging.basicConfig(level=log_level, handlers=[log_handler])
    if log_level == "INFO":
        logging.getLogger("discord").setLevel(logging.WARNING)
    try:
        asyncio.run(run_until_stopped())
    except UnusableDatabaseError as error:
        exit_with_error(str(error))
    except asyncio.CancelledError, KeyboardInterrupt:
        log.info("Stopped")
