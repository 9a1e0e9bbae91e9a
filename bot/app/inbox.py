"""Requests, processed in send order: for each user, and for each game across its players.

A request runs at once unless its sender has a backlog: DMs missed in an outage, requests over the rate limit, or a
request that must wait for another player's backlog.
"""

import asyncio
from collections import defaultdict
from collections.abc import Awaitable, Callable, Collection
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from math import inf

from bot.app import router
from bot.app.backlog import Backlog, Backlogs, OutOfOrderError, QueuedRequest
from bot.app.executor import RequestExecutor
from bot.messaging.messages import Message, PermanentDeliveryError, Platform, Request
from bot.messaging.outbox import Outbox
from bot.messaging.outbox_entries import Address, OutboxEntry, compute_nonce
from bot.runtime.rate_limits import RateLimiter, RateLimits
from bot.runtime.tasks import BackgroundTasks, KeyedLocks, get_retry_delay, log, wait_for_task
from bot.services.game_service import GameService
from bot.store import writes
from bot.store.database import TransientWriteError, Write

type RequestHandler = Callable[[GameService, Request], Awaitable[None]]

CLOCK_SKEW = 300
"""How much further back to look for missed DMs, in case the platform's clock disagrees with ours."""
HISTORY_PAGE_SIZE = 100
"""A platform may stop reading a history once it has this many DMs, at the end of a millisecond."""
MAX_IN_FLIGHT = 100
"""One user's in-flight requests plus queued outbox entries."""
READ_TIMEOUT = 60
"""For one page of a history. It is also the longest delay between two attempts."""
HISTORY_TIMEOUT = 600
"""How long games wait for an unreadable history. A queued tap must be answered within its token's 15 minutes."""

_THROTTLED_TEXT = (
    "🐢 That is faster than I can answer. I will read every message, in order, so there is no need to repeat any."
)
_RATE_LIMITED_TEXT = "🐢 That is faster than I can answer, so nothing has changed. Please try again in a moment."
_STALLED_TEXT = "⏳ I am still reading what was sent while I was away. Yours is next, so there is no need to repeat it."
_UNREADABLE_TEXT = (
    "⚠️ I was away for a while, and cannot read the messages from that time. If you sent one that I have not "
    "answered, please send it again."
)


@dataclass
class _UserState:
    rate_limiter: RateLimiter
    in_flight_count: int = 0


class Inbox:
    def __init__(
        self,
        service: GameService,
        platform: Platform,
        outbox: Outbox,
        tasks: BackgroundTasks,
        limits: RateLimits,
        request_limiter: RateLimiter,
    ) -> None:
        self._service, self._store, self._platform = service, service.store, platform
        self._outbox, self._tasks = outbox, tasks
        self._request_limiter, self._catch_up_limiter = request_limiter, RateLimiter(limits.catch_up)
        self._executor = RequestExecutor(service, tasks)
        self._user_locks = KeyedLocks()
        self._user_states = defaultdict[int, _UserState](lambda: _UserState(RateLimiter(limits.per_user)))
        self._backlogs = Backlogs()
        self._reconnect_task: asyncio.Task[None] | None = None
        self.history_cutoff = 0.0
        """No DM sent before this time is read from a history."""

    def handle_reconnect(self, fetch_unread_times: Callable[[], Awaitable[dict[int, float]]]) -> None:
        """Block all requests until `fetch_unread_times` returns the start of each unread DM history."""

        async def mark_unread_histories(previous: asyncio.Task[None] | None) -> None:
            await wait_for_task(previous)
            unread_times = await fetch_unread_times()
            for user_id, since in unread_times.items():
                self._backlogs.setdefault(user_id, Backlog()).mark_unread(since)
            self._tasks.start_task(self._start_backlogs(unread_times))

        self._reconnect_task = self._tasks.start_task(mark_unread_histories(self._reconnect_task))

    def drop_idle_users(self) -> None:
        for user_id, user_state in list(self._user_states.items()):
            if not user_state.in_flight_count and user_state.rate_limiter.is_idle:
                del self._user_states[user_id]

    async def submit_request(self, request: Request, handler: RequestHandler) -> None:
        user_id, queued = request.user.id, QueuedRequest(request, partial(handler, self._service, request))
        user_state = self._user_states[user_id]
        if self._is_overloaded(user_id) or not user_state.rate_limiter.try_acquire():
            if request.reply:
                await request.reply(Message(_RATE_LIMITED_TEXT, silent=True), None)
            else:
                self._throttle_backlog(self._enqueue_request(queued), request)
            return
        user_state.in_flight_count += 1
        try:
            async with self._user_locks[user_id]:
                await self._wait_for_reconnect()
                backlog = self._backlogs.get(user_id)
                if (not backlog or (backlog.is_throttled and request.reply)) and await self._try_request(queued):
                    return
                backlog = self._enqueue_request(queued)
            if request.reply and not backlog.is_throttled:
                await self._backlogs.wait_until(lambda: request.id not in backlog.queue)
        finally:
            user_state.in_flight_count -= 1

    def require_in_order(self, game_id: int, player_ids: Collection[int], request_id: float = inf) -> None:
        """Raise `OutOfOrderError` if any of `player_ids` may have a request for `game_id` before `request_id`."""
        if self._is_reconnecting or self._backlogs.find_blockers(game_id, player_ids, request_id):
            raise OutOfOrderError(game_id, player_ids)

    async def wait_for_requests(self, game_id: int, player_ids: Collection[int]) -> None:
        """Wait until every request from `player_ids` for `game_id` has run, except in throttled backlogs."""
        await self._wait_for_reconnect()
        await self._executor.wait_until_writable()
        await self._start_backlogs(self._backlogs.find_blockers(game_id, player_ids))
        await self._backlogs.wait_until(lambda: not self._backlogs.find_blockers(game_id, player_ids))
        for user_id in player_ids:
            async with self._user_locks[user_id]:
                pass

    @property
    def is_recovering(self) -> bool:
        return self._executor.is_recovering

    @property
    def _is_reconnecting(self) -> bool:
        return bool(self._reconnect_task and not self._reconnect_task.done())

    async def _wait_for_reconnect(self) -> None:
        while self._is_reconnecting:
            await wait_for_task(self._reconnect_task)

    def _is_overloaded(self, user_id: int) -> bool:
        return self._user_states[user_id].in_flight_count + self._outbox.count_queued(user_id) >= MAX_IN_FLIGHT

    async def _try_request(self, queued: QueuedRequest) -> bool:
        """Return False if `queued` must wait for earlier requests, which are then started ahead of other backlogs."""
        try:
            await self._executor.run_request(queued.request, queued.action)
        except OutOfOrderError as deferral:
            queued.follows_pending_order = bool(await self._store.list_pending_orders(queued.request.user.id))
            queued.deferral = deferral
            await self._wait_for_reconnect()
            for player_id in deferral.player_ids:
                self._start_backlog(player_id)
            return False
        return True

    def _throttle_backlog(self, backlog: Backlog, request: Request) -> None:
        if not backlog.is_throttled:
            backlog.is_throttled = True
            self._send_notice(request.user.id, _THROTTLED_TEXT, request.id)
            self._backlogs.notify_waiters()

    def _send_notice(self, user_id: int, text: str, key: int) -> None:
        self._outbox.enqueue_entry(
            OutboxEntry(Address("user", user_id), Message(text), compute_nonce(text, user_id, key))
        )

    def _enqueue_request(self, queued: QueuedRequest) -> Backlog:
        request, user_id = queued.request, queued.request.user.id
        since = request.sent_at - CLOCK_SKEW
        if user_id not in self._backlogs:
            self._backlogs[user_id] = Backlog()
            # After a restart, queued DMs are read from the history.
            self._tasks.start_task(self._try_commit(writes.mark_history_unread(user_id, since)))
        backlog = self._backlogs[user_id]
        if request.reply or len(backlog.queue) < MAX_IN_FLIGHT:
            backlog.queue.setdefault(request.id, queued)
        else:
            backlog.mark_unread(since)
        if self._backlogs.is_stalled(queued.deferral.player_ids if queued.deferral else [user_id]):
            self._send_notice(user_id, _STALLED_TEXT, request.id)
        self._start_backlog(user_id)
        return backlog

    async def _try_commit(self, write: Write) -> None:
        with suppress(TransientWriteError):
            await self._store.commit_writes([write])

    async def _start_backlogs(self, user_ids: Collection[int]) -> None:
        for user_id in user_ids:
            if (backlog := self._backlogs.get(user_id)) and backlog.has_unread and not backlog.is_reading:
                await self._catch_up_limiter.acquire_slot()
                self._start_backlog(user_id)

    def _start_backlog(self, user_id: int) -> None:
        if not (backlog := self._backlogs.get(user_id)):
            return
        if not backlog.is_started:
            backlog.is_started = True
            self._tasks.start_task(self._run_backlog(user_id, backlog))
        if backlog.has_unread and not backlog.is_reading:
            backlog.is_reading = True
            self._tasks.start_task(self._read_history(user_id, backlog))
        self._backlogs.notify_waiters()

    async def _run_backlog(self, user_id: int, backlog: Backlog) -> None:
        while True:
            await self._backlogs.wait_until(lambda: backlog.is_empty or self._backlogs.find_runnable(user_id))
            if queued := self._backlogs.find_runnable(user_id):
                await self._run_queued(backlog, queued)
            await self._wait_for_reconnect()
            if backlog.is_empty:
                break
        del self._backlogs[user_id]
        # If this write fails, it costs only another read of their history.
        await self._try_commit(writes.mark_history_read(user_id))

    async def _run_queued(self, backlog: Backlog, queued: QueuedRequest) -> None:
        request, user_id = queued.request, queued.request.user.id
        if not request.reply and not queued.deferral:
            if self._is_overloaded(user_id) or not self._user_states[user_id].rate_limiter.try_acquire():
                self._throttle_backlog(backlog, request)
                await self._user_states[user_id].rate_limiter.acquire_slot()
            while self._is_overloaded(user_id):  # noqa: ASYNC110
                await asyncio.sleep(1)
        async with self._user_locks[user_id]:
            # An earlier request may have been queued during the waits above.
            if self._backlogs.find_runnable(user_id) is not queued:
                return
            if await self._try_request(queued):
                del backlog.queue[request.id]
        self._backlogs.notify_waiters()

    async def _read_history(self, user_id: int, backlog: Backlog) -> None:
        loop = asyncio.get_running_loop()
        failure_count, failed_at = 0, inf
        while backlog.has_unread:
            await self._backlogs.wait_until(
                lambda: (
                    sum(not backlog.has_unread_before(request_id) for request_id in backlog.queue) < HISTORY_PAGE_SIZE
                )
            )
            try:
                await self._read_page(user_id, backlog)
                failure_count, failed_at = 0, inf
            except PermanentDeliveryError:
                backlog.cursor = None
            except Exception as error:
                log.warning("Could not read the DMs of user %d (%s)", user_id, type(error).__name__)
                failure_count, failed_at = failure_count + 1, min(failed_at, loop.time())
                if loop.time() >= failed_at + HISTORY_TIMEOUT:
                    backlog.cursor = backlog.next_cursor = None
                    self._send_notice(user_id, _UNREADABLE_TEXT, int(self._service.now()))
            backlog.is_unreadable = bool(failure_count) and backlog.has_unread
            self._backlogs.notify_waiters()
            if backlog.is_unreadable:
                await asyncio.sleep(min(READ_TIMEOUT, get_retry_delay(failure_count)))
                await self._catch_up_limiter.acquire_slot()
        backlog.is_reading = False

    async def _read_page(self, user_id: int, backlog: Backlog) -> None:
        if backlog.cursor is None:
            last_read_at = backlog.last_read.sent_at - 1 if backlog.last_read else 0
            backlog.cursor = max(backlog.next_cursor or 0, last_read_at, self.history_cutoff)
            backlog.next_cursor = None
        channel_id = (await self._store.get_profile(user_id)).dm_channel_id or await self._platform.open_dm(user_id)
        await self._request_limiter.acquire_slot()
        async with asyncio.timeout(READ_TIMEOUT):
            page = await self._platform.fetch_dm_history(channel_id, backlog.cursor)
        for request in page:
            if not await self._store.is_request_processed(request.id):
                action = partial(router.route_request, self._service, request)
                backlog.queue.setdefault(request.id, QueuedRequest(request, action))
        if page:
            backlog.last_read = page[-1]
        backlog.cursor = page[-1].sent_at + 0.0005 if len(page) >= HISTORY_PAGE_SIZE else None
