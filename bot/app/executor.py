"""Running one request, so that it gets a response even on failure."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from itertools import count

from bot.app import pending_orders
from bot.app.backlog import OutOfOrderError
from bot.messaging.messages import Message, Request
from bot.runtime.tasks import BackgroundTasks, get_retry_delay, log, log_error, wait_for_task
from bot.services.game_service import GameService
from bot.store import writes
from bot.store.database import TransientWriteError
from engine.core.errors import UserError

MAX_RECOVERY_DELAY = 10

_INTERNAL_ERROR_TEXT = "⚠️ Something went wrong on my side, and nothing has changed. Please try again."
_WRITE_DELAYED_TEXT = "⏳ I cannot save anything just now. I have your message, and will act on it as soon as I can."


class RequestExecutor:
    def __init__(self, service: GameService, tasks: BackgroundTasks) -> None:
        self._service, self._store, self._tasks = service, service.store, tasks
        self._recovery_task: asyncio.Task[None] | None = None

    @property
    def is_recovering(self) -> bool:
        return bool(self._recovery_task and not self._recovery_task.done())

    async def wait_until_writable(self) -> None:
        await wait_for_task(self._recovery_task)

    async def run_request(self, request: Request, action: Callable[[], Awaitable[None]]) -> None:
        """Raises only `OutOfOrderError`, in which case `request` is unanswered and must be run again."""
        for attempt in count():
            with suppress(TransientWriteError):
                await self._run_action(request, action)
                return
            if not self.is_recovering:
                self._recovery_task = self._tasks.start_task(self._recover_database())
            if request.reply:
                await self._send_unstored_notice(request, _INTERNAL_ERROR_TEXT)
                return
            # A rejection cannot be stored either, so a later history read would still run the DM.
            if not attempt:
                await self._send_unstored_notice(request, _WRITE_DELAYED_TEXT)
            await self.wait_until_writable()

    async def _run_action(self, request: Request, action: Callable[[], Awaitable[None]]) -> None:
        try:
            try:
                if request.reply or not await self._store.is_request_processed(request.id):
                    await pending_orders.record_interaction(self._store, request)
                    await action()
            except UserError as user_error:
                await self._service.send_response(request, Message(f"❌ {user_error}"))
        except TransientWriteError, OutOfOrderError:
            raise
        except Exception as error:
            log_error("A request failed", error)
            await self._send_error_response(request)

    async def _send_error_response(self, request: Request) -> None:
        try:
            await self._service.send_response(request, _build_notice(request, _INTERNAL_ERROR_TEXT))
        except TransientWriteError:
            raise
        except Exception:
            # The response could not be stored.
            await self._send_unstored_notice(request, _INTERNAL_ERROR_TEXT)

    async def _send_unstored_notice(self, request: Request, text: str) -> None:
        """Enqueue `text` for the sender of `request`, without a database write."""
        await self._service.deliver_unstored(request, _build_notice(request, text))

    async def _recover_database(self) -> None:
        """Wait until the database can be written, then add the outage to `downtime`, which extends every deadline."""
        failed_at = self._service.now()
        log.error("The database cannot be written. Is its disk full, or is another program holding it?")
        for failure_count in count():
            await asyncio.sleep(min(MAX_RECOVERY_DELAY, get_retry_delay(failure_count)))
            outage_duration = max(0, self._service.now() - failed_at)
            with suppress(TransientWriteError):
                await self._store.commit_writes([writes.set_downtime(self._service.downtime + outage_duration)])
                self._service.downtime += outage_duration
                log.info("The database can be written again")
                return


def _build_notice(request: Request, text: str) -> Message:
    """A silent response to an interaction does not replace the board message."""
    return Message(text, silent=bool(request.reply))
