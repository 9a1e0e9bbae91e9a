"""The entry point for adapters: requests, and connection state changes."""

import asyncio
from collections.abc import Callable, Collection
from contextlib import suppress
from functools import partial
from itertools import count

from bot.app import router
from bot.app.backlog import OutOfOrderError
from bot.app.inbox import CLOCK_SKEW, Inbox, RequestHandler
from bot.features.following.handlers import drop_unreachable_follower
from bot.features.gameplay import timeouts
from bot.features.gameplay.ai_runner import AiRunner
from bot.features.history.final_report import FinalReporter
from bot.features.lobby import expiry
from bot.features.ratings.updater import RatingUpdater
from bot.features.recovery import handlers, restore
from bot.features.reminders.batching import ReminderBatcher
from bot.messaging.messages import Attachment, PermanentDeliveryError, Platform, Request
from bot.messaging.outbox import Outbox, RetryReply
from bot.messaging.outbox_entries import OutboxEntry
from bot.models.time_control import DAY, HOUR
from bot.runtime.rate_limits import NO_LIMITS, RateLimiter, RateLimits
from bot.runtime.scheduler import HEARTBEAT_INTERVAL, Scheduler
from bot.runtime.tasks import BackgroundTasks, get_retry_delay, log, log_error
from bot.services import retention
from bot.services.game_service import GameNotFoundError, GameService
from bot.store import clock_steps, writes
from bot.store.database import TransientWriteError, Write
from bot.store.queries import Store
from bot.store.restore import PENDING, detect_restore, get_history_cutoff, set_history_cutoff

MIN_OUTAGE_DURATION = 30
MIN_CLOCK_STEP = 30
"""A smaller backward step of the system clock does not move deadlines."""
CLOCK_STEP_LOOKBACK = DAY
"""How far back to read DMs if the clock stepped back during an outage, whose start is then unknown."""
SHUTDOWN_TIMEOUT = 5
MAX_CONCURRENT_GAMES = 2
"""Due games processed concurrently. The limit keeps a burst of deadlines from starving requests."""


class Application:
    def __init__(
        self,
        store: Store,
        platform: Platform,
        now: Callable[[], float],
        limits: RateLimits = NO_LIMITS,
        retry_reply: RetryReply | None = None,
    ) -> None:
        self._store, self._platform, self._system_clock = store, platform, now
        self._tasks, request_limiter = BackgroundTasks(), RateLimiter(limits.requests)
        self._outbox = Outbox(
            store,
            platform,
            self._tasks,
            self._read_clock,
            self._handle_delivery_result,
            self._link_final_report,
            request_limiter,
            retry_reply,
        )
        self._scheduler = Scheduler(store, self._tasks, self._read_clock, self._process_due_game, self._run_heartbeat)
        self._rating_updater = RatingUpdater(store, self._tasks)
        self.service = GameService(
            store,
            self._outbox,
            self._read_clock,
            self._scheduler.schedule_at,
            self._rating_updater.schedule_update,
            self._require_in_order,
        )
        self._inbox = Inbox(self.service, platform, self._outbox, self._tasks, limits, request_limiter)
        self._ai_runner = AiRunner(self.service)
        self._final_reporter = FinalReporter(self.service)
        self._reminder_batcher = ReminderBatcher(self.service)
        self._game_semaphore = asyncio.Semaphore(MAX_CONCURRENT_GAMES)
        self._alive_at: float | None = None
        self._is_connected = False
        self._last_cleanup_at = 0.0
        self._last_clock_reading = 0.0
        self._corrections: list[Write] = []
        """Writes that correct a clock step, committed with the next `alive_at`."""

    @property
    def is_connected(self) -> bool:
        return self._is_connected

    async def start(self) -> None:
        await detect_restore(self._store, restore.choose_gap(restore.MIN_GAME_ID_GAP))
        self._inbox.history_cutoff = await get_history_cutoff(self._store)
        self._alive_at, self.service.downtime = await self._store.get_uptime()
        self._last_clock_reading = self._alive_at or 0
        await self._outbox.load_stored_entries()

    def handle_connect(self, *, missed_messages: bool = True) -> None:
        """Add the outage to `downtime` and, if `missed_messages`, read the DMs sent during it."""
        now = self._read_clock()
        since = self._alive_at or now
        if not self._is_connected and now - since >= MIN_OUTAGE_DURATION:
            self.service.downtime += now - since
        # Nothing may expire before the platform has said which servers the bot is on.
        self._is_connected, self._alive_at, self._last_cleanup_at = True, now, now
        self._inbox.handle_reconnect(partial(self._record_outage, since if missed_messages else None))

    def handle_disconnect(self) -> None:
        """Stop the scheduler, so that no deadline expires while requests cannot arrive."""
        if self._is_connected:
            self._alive_at, self._is_connected = self._alive_at if self._was_suspended() else self._read_clock(), False
            self._scheduler.stop()

    async def close(self) -> None:
        self.handle_disconnect()
        await self._tasks.stop(SHUTDOWN_TIMEOUT)
        self._outbox.stop()
        self._ai_runner.stop_workers()
        self._final_reporter.stop_workers()
        if self._alive_at:
            # If this write fails, the next start only overestimates the downtime slightly.
            with suppress(TransientWriteError):
                await self._commit_uptime()

    async def handle_request(self, request: Request) -> None:
        """Route a DM, a component interaction or a slash command order."""
        await self.run_handler(request, router.route_request)

    async def run_handler(self, request: Request, handler: RequestHandler) -> None:
        """Run `handler` after the sender's earlier requests. `request` gets a response even on failure."""
        # A tracked task, so that `close` waits for it.
        await self._tasks.start_task(self._inbox.submit_request(request, handler))

    async def build_game_animation(self, game_id: int) -> list[Attachment]:
        """It shows every secret, so `game_id` must be finished."""
        return await self._final_reporter.build_animation(game_id)

    async def _handle_delivery_result(self, entry: OutboxEntry, error: PermanentDeliveryError | None) -> None:
        await drop_unreachable_follower(self.service, entry, error)
        await handlers.handle_delivery_result(self.service, self._platform, entry, error)

    async def _link_final_report(self, entry: OutboxEntry, message_id: int) -> None:
        await self._final_reporter.link_report(entry, message_id)

    async def _record_outage(self, disconnected_since: float | None) -> dict[int, float]:
        now = self._read_clock()
        unread_writes = (
            [writes.mark_player_histories_unread(disconnected_since - CLOCK_SKEW)] if disconnected_since else []
        )
        for failure_count in count(1):
            try:
                if self._inbox.history_cutoff == PENDING:
                    await restore.reset_open_games(self.service)
                    self._corrections, unread_writes = [set_history_cutoff(now)], []
                await self._commit_uptime(*unread_writes, *clock_steps.clamp_times(now))
                self._inbox.history_cutoff = await get_history_cutoff(self._store)
                unread_times = await self._store.get_unread_times()
                break
            except Exception as error:
                log_error("Could not record the outage", error)
                await asyncio.sleep(get_retry_delay(failure_count))
        if self._is_connected:
            self._scheduler.start()
        return unread_times

    async def _commit_uptime(self, *extra_writes: Write) -> None:
        corrections = [*self._corrections]
        await self._store.commit_writes(
            [*corrections, *extra_writes, writes.set_uptime(self._alive_at, self.service.downtime)]
        )
        self._corrections = [write for write in self._corrections if write not in corrections]

    def _read_clock(self) -> float:
        """Every reading of the system clock, so that a backward step is handled before any stored time is compared."""
        now = self._system_clock()
        step, self._last_clock_reading = self._last_clock_reading - now, now
        if step >= MIN_CLOCK_STEP:
            self._handle_clock_step(step, now)
        return now

    def _handle_clock_step(self, step: float, now: float) -> None:
        log.warning("The system clock has stepped back by at least %d s; correcting the stored times", step)
        self.service.downtime -= step
        self._alive_at, self._last_cleanup_at = self._alive_at and self._alive_at - step, now
        self._corrections += clock_steps.shift_times(step, now)
        if self._is_connected:
            self._inbox.handle_reconnect(partial(self._record_outage, None))
        # A clock that was further ahead may have expired the ids of DMs that were answered within the lookback.
        elif step + CLOCK_STEP_LOOKBACK < retention.INBOX_RETENTION_DAYS * DAY:
            self._corrections.append(writes.mark_player_histories_unread(now - CLOCK_STEP_LOOKBACK))

    def _require_in_order(self, game_id: int, player_ids: Collection[int], request_id: float) -> None:
        self._inbox.require_in_order(game_id, player_ids, request_id)

    def _was_suspended(self) -> bool:
        """Whether the whole machine has been suspended since the last heartbeat."""
        return (
            self._alive_at is not None
            and self._read_clock() > self._alive_at + HEARTBEAT_INTERVAL + 4 * MIN_OUTAGE_DURATION
        )

    async def _run_heartbeat(self) -> None:
        self._inbox.drop_idle_users()
        self._rating_updater.schedule_update()
        if self._is_connected and self._was_suspended():
            self.handle_disconnect()
            self.handle_connect()
        elif self._is_connected and self._read_clock() >= (self._alive_at or 0) + MIN_OUTAGE_DURATION:
            self._alive_at = self._read_clock()
            await self._commit_uptime()
        if self._is_connected and self._read_clock() >= self._last_cleanup_at + HOUR:
            self._last_cleanup_at = self._read_clock()
            self._tasks.start_task(retention.delete_expired_data(self.service))

    async def _process_due_game(self, game_id: int) -> bool:
        """Return False, with nothing processed, while disconnected or while the database is unwritable."""
        # A practice game can be deleted while the computer is choosing its order.
        with suppress(GameNotFoundError):
            while True:
                with suppress(OutOfOrderError):
                    return await self._try_process_game(game_id)
        return True

    async def _try_process_game(self, game_id: int) -> bool:
        async with self._game_semaphore:
            player_ids = await self._store.list_player_ids(game_id)
        await self._inbox.wait_for_requests(game_id, player_ids)
        async with self._game_semaphore:
            if not self._is_connected or self._inbox.is_recovering:
                return False
            await self._reminder_batcher.send_batches(game_id)
            async with self.service.open_transaction(game_id) as transaction:
                self.service.require_in_order(transaction.game)
                if transaction.game.stage == "lobby":
                    await expiry.process_lobby_timer(self._store, transaction)
                else:
                    timeouts.process_deadlines(transaction)
                if self.service.is_single_user:
                    # There is no channel: the page requests the animation on demand.
                    transaction.game.final_report_at = None
        if transaction.game.final_report_at:
            self._tasks.start_task(self._final_reporter.post_report(game_id))
        ai_seats = [
            (seat, seat_record.ai_level)
            for seat, seat_record in transaction.game.seats.items()
            if seat_record.ai_level and seat_record.clock
        ]
        if ai_seats and not transaction.game.paused:
            await self._ai_runner.play_order(game_id, *ai_seats[0], transaction.match)
        return True
