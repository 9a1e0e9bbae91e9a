"""Message delivery after the commit. Each recipient has a FIFO queue, so a blocked one delays no other."""

import asyncio
import logging
from collections import deque
from collections.abc import AsyncIterator, Awaitable, Callable, Coroutine, Iterable, Iterator
from contextlib import AsyncExitStack, asynccontextmanager, contextmanager, suppress
from dataclasses import dataclass, field
from itertools import islice

import msgspec
from msgspec.structs import replace

from bot.messaging.markup import append_footer
from bot.messaging.messages import Message, PermanentDeliveryError, Platform, Reply
from bot.messaging.outbox_entries import Address, OutboxEntry
from bot.messaging.write_retry import WriteRetryQueue
from bot.models.records import DeliveryFault
from bot.runtime.rate_limits import RateLimiter
from bot.runtime.tasks import BackgroundTasks, get_retry_delay, log, log_error
from bot.store import writes
from bot.store.database import Write
from bot.store.queries import Store
from renders.registry import Picture

CLOSED_DM_RETRY_DELAY = 6 * 3600
SUSPENDED_RETRY_DELAY = 3600
MAX_SUSPENDED_ENTRIES = 20
RENDER_THREAD_COUNT = 2
"""More threads would contend for the GIL, and each retains its own memory."""
MENTION_ORDER_TIMEOUT = 2


class RetryableReply:
    """A `Reply` has no nonce. If its outcome is unknown, `RetryReply` repeats it by `reply_token`."""

    reply_token: str | None


RetryReply = Callable[[str, Message, Picture | None], Awaitable[int | None]]
"""Repeats a `Reply` idempotently. Raises `PermanentDeliveryError` if it was never made or has expired."""


@dataclass(eq=False)
class _DeliveryJob:
    entry: OutboxEntry
    reply: Reply | None
    is_response: bool
    render_lock: asyncio.Lock
    """Shared by the entries of one commit, so that the response's picture is rendered first."""
    predecessors: tuple[asyncio.Event, ...] = ()
    """The `finished` of each earlier job of its commit that has a fallback."""
    finished: asyncio.Event = field(default_factory=asyncio.Event)


@dataclass
class _RecipientQueue:
    jobs: deque[_DeliveryJob] = field(default_factory=deque)
    is_draining: bool = False
    slot_timeout: asyncio.Timeout | None = None
    failure_count: int = 0
    retry_timer: asyncio.TimerHandle | None = None
    is_suspended: bool = False


DeliveryCallback = Callable[[OutboxEntry, PermanentDeliveryError | None], Awaitable[None]]
"""Called with the error when an entry is undeliverable, or with None when a suspended one is delivered."""


class Outbox:
    def __init__(
        self,
        store: Store,
        platform: Platform,
        tasks: BackgroundTasks,
        now: Callable[[], float],
        on_delivery_result: DeliveryCallback,
        on_final_report: Callable[[OutboxEntry, int], Coroutine[None, None, None]],
        rate_limiter: RateLimiter,
        retry_reply: RetryReply | None,
    ) -> None:
        self._store, self._platform, self._tasks, self._now = store, platform, tasks, now
        self._on_delivery_result, self._rate_limiter, self._retry_reply = on_delivery_result, rate_limiter, retry_reply
        self._on_final_report = on_final_report
        self._queues: dict[Address, _RecipientQueue] = {}
        self._delivery_lock, self._render_semaphore = asyncio.Lock(), asyncio.Semaphore(RENDER_THREAD_COUNT)
        self._write_queue = WriteRetryQueue(store, tasks)

    async def load_stored_entries(self) -> None:
        for entry_json in await self._store.list_outbox_entries():
            try:
                self.enqueue_entry(msgspec.json.decode(entry_json, type=OutboxEntry))
            except msgspec.DecodeError as error:
                log_error("A stored message could not be read", error)
        for queue in self._queues.values():
            queue.is_suspended = True

    async def commit_and_send(
        self,
        changes: Iterable[Write],
        entries: list[OutboxEntry],
        response: OutboxEntry | None = None,
        reply: Reply | None = None,
    ) -> None:
        """Commit `changes` and the entries in one transaction, then enqueue the entries."""
        if response and response.nonce and isinstance(reply, RetryableReply):
            response = replace(response, reply_token=reply.reply_token)
        entries = [response, *entries] if response else entries
        if all_writes := [*changes, *_build_inserts(entries)]:
            await self._store.commit_writes(all_writes)
        render_lock = asyncio.Lock()
        predecessors: tuple[asyncio.Event, ...] = ()
        for entry in entries:
            job = _DeliveryJob(
                entry, reply if entry is response else None, entry is response, render_lock, predecessors
            )
            predecessors += (job.finished,) if entry.fallback else ()
            self._enqueue_job(job)

    def enqueue_entry(self, entry: OutboxEntry, reply: Reply | None = None) -> None:
        """Send without storing."""
        self._enqueue_job(_DeliveryJob(entry, reply, bool(reply), asyncio.Lock()))

    def cancel_entries(self, predicate: Callable[[OutboxEntry], bool]) -> list[OutboxEntry]:
        """Cancel and return the queued entries that match `predicate`. The caller deletes them from the database."""
        jobs = [
            job
            for queue in self._queues.values()
            for job in queue.jobs
            if job.entry.nonce and not job.reply and predicate(job.entry)
        ]
        cancelled_entries = [job.entry for job in jobs]
        for job in jobs:
            # Replaced rather than removed, because `_drain_queue` may hold the job. This entry is never sent.
            job.entry = OutboxEntry(job.entry.recipient, Message(""))
        return cancelled_entries

    def count_queued(self, user_id: int) -> int:
        queue = self._queues.get(Address("user", user_id))
        return len(queue.jobs) if queue else 0

    def _enqueue_job(self, job: _DeliveryJob) -> None:
        queue = self._queues.setdefault(job.entry.recipient, _RecipientQueue())
        queue.jobs.append(job)
        if job.is_response and queue.slot_timeout and not queue.slot_timeout.expired():
            queue.slot_timeout.reschedule(0)
        self._start_draining(job.entry.recipient)

    def _start_draining(self, recipient: Address) -> None:
        queue = self._queues[recipient]
        if queue.retry_timer:
            queue.retry_timer.cancel()
        if not queue.is_draining:
            queue.is_draining = True
            self._tasks.start_task(self._drain_queue(recipient, queue))

    async def _drain_queue(self, recipient: Address, queue: _RecipientQueue) -> None:
        try:
            while queue.jobs:
                if not await self._deliver_next(queue):
                    queue.retry_timer = asyncio.get_running_loop().call_later(
                        SUSPENDED_RETRY_DELAY, self._start_draining, recipient
                    )
                    return
                queue.failure_count = 0
            del self._queues[recipient]
        except Exception as error:
            queue.failure_count += 1
            delay = get_retry_delay(queue.failure_count)
            log.warning(
                "Could not write to %s %d (%s); trying again in %d s",
                recipient.kind,
                recipient.id,
                type(error).__name__,
                delay,
            )
            log.debug("Delivery failed", exc_info=error)
            queue.retry_timer = asyncio.get_running_loop().call_later(delay, self._start_draining, recipient)
        finally:
            queue.is_draining = False

    async def _deliver_next(self, queue: _RecipientQueue) -> bool:
        """Return False if the recipient is unreachable and `queue` has been suspended."""
        entry = queue.jobs[0].entry
        delivery_writes, fallbacks = _build_deletes([entry]), []
        try:
            delivery_writes += await self._deliver_job(queue)
        except PermanentDeliveryError as error:
            # How often a player is written to would show their team's secret orders, and the host may be playing.
            level = logging.INFO if entry.recipient.kind == "channel" else logging.DEBUG
            log.log(level, "Cannot write to %s %d: %s", entry.recipient.kind, entry.recipient.id, error)
            await self._record_fault(entry, error)
            if error.cause != "rejected" and not entry.is_optional:
                if entry.recipient.kind == "channel":
                    await self._suspend_channel(queue, error)
                    return False
                if error.cause == "blocked":
                    return await self._suspend_dms(queue)
                await self._report_result(entry, error)
            fallbacks = [entry.fallback] if entry.fallback else []
        else:
            if queue.is_suspended and entry.recipient.kind == "channel":
                await self._report_result(entry, None)
        await self._write_queue.submit_writes(*delivery_writes, *_build_inserts(fallbacks))
        job = queue.jobs[0]
        if fallbacks:
            await _wait_for_predecessors(job)
        queue.jobs.popleft()
        for fallback in fallbacks:
            self.enqueue_entry(fallback)
        job.finished.set()
        return True

    async def _report_result(self, entry: OutboxEntry, delivery_error: PermanentDeliveryError | None) -> None:
        try:
            await self._on_delivery_result(entry, delivery_error)
        except Exception as error:
            # Other games' entries are queued behind this one.
            log_error(f"Game {entry.message.context.game_id} could not handle a delivery result", error)

    async def _record_fault(self, entry: OutboxEntry, error: PermanentDeliveryError) -> None:
        """Store, for `/mod check`, faults that neither `channel_fault` nor `dm_closed_at` records."""
        is_post = entry.recipient.kind == "channel"
        causes = ("rejected", "uploads_limited") if is_post else ("blocked", "quarantined")
        if error.cause in causes and not entry.is_optional:
            record = DeliveryFault(str(error), self._now(), entry.recipient.id if is_post else None)
            await self._write_queue.submit_writes(
                writes.set_delivery_fault(entry.message.context.game_id, error.cause, record)
            )

    async def _suspend_channel(self, queue: _RecipientQueue, error: PermanentDeliveryError) -> None:
        for entry in {job.entry.message.context.game_id: job.entry for job in queue.jobs}.values():
            await self._report_result(entry, error)
        await self._suspend_queue(queue, 0 if error.cause == "gone" else MAX_SUSPENDED_ENTRIES)

    async def _suspend_dms(self, queue: _RecipientQueue) -> bool:
        """Return True if an interaction response was moved to the front: it needs no DM, and expires soon."""
        mentions = []
        for job in queue.jobs:
            if job.entry.fallback and not job.entry.message.public:
                mentions.append(job.entry.fallback)
                job.entry = replace(job.entry, fallback=None)
        await self.commit_and_send([], mentions)
        if not any(job.reply for job in queue.jobs):
            await self._suspend_queue(queue, MAX_SUSPENDED_ENTRIES)
        if response_job := next((job for job in queue.jobs if job.reply), None):
            queue.jobs.remove(response_job)
            queue.jobs.appendleft(response_job)
        return bool(response_job)

    async def _suspend_queue(self, queue: _RecipientQueue, max_count: int) -> None:
        queue.is_suspended = True
        excess_count = len(queue.jobs) - max_count
        await self._write_queue.submit_writes(*_build_deletes(queue.jobs.popleft().entry for _ in range(excess_count)))

    async def _deliver_job(self, queue: _RecipientQueue) -> list[Write]:
        job = queue.jobs[0]
        entry, reply, job.reply = job.entry, job.reply, None
        async with self._acquire_delivery_slot(queue):
            if _is_superseded(queue):
                return []
            picture = await self._render_picture(job)
            if not reply:
                await self._rate_limiter.acquire_slot()
        try:
            return await self._send_entry(queue, entry, reply, picture)
        except PermanentDeliveryError as error:
            if error.cause != "uploads_limited":
                raise
            await self._record_fault(entry, error)
        return await self._send_entry(queue, _remove_files(entry), reply, None)

    async def _send_entry(
        self, queue: _RecipientQueue, entry: OutboxEntry, reply: Reply | None, picture: Picture | None
    ) -> list[Write]:
        """Return the writes that record the delivery."""
        message, recipient, game_id = entry.message, entry.recipient, entry.message.context.game_id
        has_replied, message_id = False, None
        if reply:
            with _suppress_reply_faults(Exception):
                has_replied, message_id = True, await reply(message, picture)
        if entry.reply_token and self._retry_reply and not has_replied:
            with _suppress_reply_faults(PermanentDeliveryError):
                has_replied, message_id = True, await self._retry_reply(entry.reply_token, message, picture)
        changes = []
        if entry.nonce and not has_replied:
            if recipient.kind == "channel":
                message_id = await self._send_to_channel(recipient.id, entry, picture)
                if message_id and (picture or message.attachments):
                    changes.append(writes.clear_delivery_fault(game_id, "uploads_limited"))
            elif message.public and entry.fallback:
                raise PermanentDeliveryError("rejected", "the interaction cannot be answered")
            else:
                message_id = await self._send_dm(entry, picture)
                if message_id and queue.is_suspended:
                    changes.append(writes.clear_delivery_fault(game_id, "blocked"))
        if message_id and message.is_final_report:
            self._tasks.start_task(self._on_final_report(entry, message_id))
        if message_id and entry.live_mode == "becomes":
            changes.append(writes.set_live_message(*entry.live_message_key, message_id))
        elif message_id and entry.fallback and entry.fallback.live_mode == "becomes":
            changes.append(writes.set_live_message(*entry.fallback.live_message_key, message_id))
        return changes

    @asynccontextmanager
    async def _acquire_delivery_slot(self, queue: _RecipientQueue) -> AsyncIterator[None]:
        """Serialise rendering and rate limiting across queues. A queue that holds a response skips the lock."""
        async with AsyncExitStack() as stack:
            if not any(job.is_response for job in queue.jobs):
                with suppress(TimeoutError):
                    async with asyncio.timeout(None) as queue.slot_timeout:
                        await stack.enter_async_context(self._delivery_lock)
                queue.slot_timeout = None
            yield

    async def _render_picture(self, job: _DeliveryJob) -> Picture | None:
        if not (render_request := job.entry.message.render_request):
            return None
        try:
            async with job.render_lock, self._render_semaphore:
                return await asyncio.to_thread(render_request.render_picture)
        except Exception as error:
            # The message is still usable without its picture.
            log_error("A picture could not be drawn", error)
            return None

    async def _send_to_channel(self, channel_id: int, entry: OutboxEntry, picture: Picture | None) -> int | None:
        assert entry.nonce
        if entry.member_seat:
            stored = await self._store.get_game(entry.message.context.game_id)
            if stored and (user := stored.game.players.get(entry.member_seat)):
                await self._platform.add_thread_member(channel_id, user.id)
        elif entry.renames_thread:
            await self._platform.rename_thread(channel_id, entry.message.text)
        elif entry.live_mode != "edits":
            return await self._platform.send_message(channel_id, entry.message, picture, entry.nonce)
        elif live_message_id := await self._store.get_live_message_id(*entry.live_message_key):
            await self._platform.edit_message(channel_id, live_message_id, entry.message, picture)
        return None

    async def _send_dm(self, entry: OutboxEntry, picture: Picture | None) -> int | None:
        user_id = entry.recipient.id
        profile = await self._store.get_profile(user_id)
        if profile.dm_closed_at and self._now() < profile.dm_closed_at + CLOSED_DM_RETRY_DELAY:
            raise PermanentDeliveryError("closed", "DMs were closed a short while ago")
        try:
            message_id = await self._send_to_dm_channel(profile.dm_channel_id, entry, picture)
        except PermanentDeliveryError as error:
            if error.cause in ("closed", "gone", "quarantined"):
                await self._write_queue.submit_writes(writes.set_dm_closed_at(user_id, self._now()))
            raise
        if message_id and profile.dm_closed_at:
            await self._write_queue.submit_writes(writes.set_dm_closed_at(user_id, None))
        if message_id and (profile.dm_closed_at or not profile.dm_channel_id):
            await self._write_queue.submit_writes(
                writes.clear_delivery_fault(entry.message.context.game_id, "quarantined")
            )
        return message_id

    async def _send_to_dm_channel(
        self, stored_channel_id: int | None, entry: OutboxEntry, picture: Picture | None
    ) -> int | None:
        """Open the DM if `stored_channel_id` is None or stale, as it is after a move to another application."""
        if stored_channel_id:
            try:
                return await self._send_to_channel(stored_channel_id, entry, picture)
            except PermanentDeliveryError as error:
                if not error.is_unknown_channel:
                    raise
        await self._rate_limiter.acquire_slot()
        channel_id = await self._platform.open_dm(entry.recipient.id)
        await self._write_queue.submit_writes(writes.set_dm_channel(entry.recipient.id, channel_id))
        return await self._send_to_channel(channel_id, entry, picture)

    def stop(self) -> None:
        self._write_queue.stop()
        for queue in self._queues.values():
            if queue.retry_timer:
                queue.retry_timer.cancel()


async def _wait_for_predecessors(job: _DeliveryJob) -> None:
    """Keep fallback mentions in seat order: which DM fails first can depend on its recipient's private traffic."""
    with suppress(TimeoutError):
        async with asyncio.timeout(MENTION_ORDER_TIMEOUT):
            for finished in job.predecessors:
                await finished.wait()


def _build_inserts(entries: Iterable[OutboxEntry]) -> list[Write]:
    return [writes.insert_outbox_entry(entry.nonce, entry) for entry in entries if entry.nonce]


def _build_deletes(entries: Iterable[OutboxEntry]) -> list[Write]:
    return [writes.delete_outbox_entry(entry.nonce) for entry in entries if entry.nonce]


def _is_superseded(queue: _RecipientQueue) -> bool:
    """Whether the next entry is an edit that the following entry overwrites."""
    keys = [(job.entry.live_mode, job.entry.live_message_key) for job in islice(queue.jobs, 2)]
    return keys == [("edits", keys[0][1])] * 2


def _remove_files(entry: OutboxEntry) -> OutboxEntry:
    """`render_request` stays, because an edit without one may keep the previous picture."""
    text = append_footer(entry.message.text, "A picture or file is missing: Discord is limiting uploads here.")
    return replace(entry, message=replace(entry.message, text=text, attachments=()))


@contextmanager
def _suppress_reply_faults(error_type: type[Exception]) -> Iterator[None]:
    """Suppress `error_type`, except for a refused upload, after which the caller retries without the files."""
    try:
        yield
    except error_type as error:
        if isinstance(error, PermanentDeliveryError) and error.cause == "uploads_limited":
            raise
        log.warning("Could not answer in place (%s)", type(error.__cause__ or error).__name__)
        log.debug("Reply failed", exc_info=error)
