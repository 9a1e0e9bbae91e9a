"""A single event loop timer, set for the earliest row of the `timers` table."""

import asyncio
from collections.abc import Awaitable, Callable

from bot.runtime.tasks import BackgroundTasks, get_retry_delay, log_error
from bot.store.queries import Store

HEARTBEAT_INTERVAL = 15 * 60
"""The longest sleep, and so the most by which a crash's downtime is overestimated."""


class Scheduler:
    """Each due game runs in its own task, so a blocked game delays no other."""

    def __init__(
        self,
        store: Store,
        tasks: BackgroundTasks,
        now: Callable[[], float],
        process_game: Callable[[int], Awaitable[bool]],
        run_heartbeat: Callable[[], Awaitable[None]],
    ) -> None:
        self._store, self._tasks, self._now = store, tasks, now
        self._process_game, self._run_heartbeat = process_game, run_heartbeat
        self._is_running = False
        self._timer: asyncio.TimerHandle | None = None
        self._failure_count = 0
        self._active_games: dict[int, bool] = {}
        """Games being processed, by id, and whether each has become due again meanwhile."""
        self._backoffs: dict[int, tuple[int, float]] = {}
        """The failure count and the event loop time of the next attempt, by game id."""

    def start(self) -> None:
        self._is_running = True
        self._set_timer_within(0)

    def stop(self) -> None:
        self._is_running = False
        self._cancel_timer()

    def schedule_at(self, game_id: int, due: float) -> None:
        """Process `game_id` at the Unix time `due`, which must already be stored in `timers`."""
        if (delay := due - self._now()) > 0:
            self._set_timer_within(delay)
        else:
            self._dispatch_game(game_id)

    def _set_timer_within(self, delay: float) -> None:
        """Delays are measured on the event loop's monotonic clock, since the system clock may step."""
        loop = asyncio.get_running_loop()
        if self._is_running and (not self._timer or loop.time() + delay < self._timer.when()):
            self._cancel_timer()
            self._timer = loop.call_later(max(0, delay), self._handle_timer)

    def _cancel_timer(self) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = None

    def _handle_timer(self) -> None:
        self._timer = None
        self._set_timer_within(HEARTBEAT_INTERVAL)
        self._tasks.start_task(self._poll_timers())

    async def _poll_timers(self) -> None:
        try:
            await self._run_heartbeat()
            now = self._now()
            for game_id in await self._store.list_due_game_ids(now):
                self._dispatch_game(game_id)
            if due := await self._store.get_next_due_time(now):
                self._set_timer_within(due - self._now())
            self._failure_count = 0
        except Exception as error:
            log_error("Polling the timers failed", error)
            self._failure_count += 1
            self._set_timer_within(get_retry_delay(self._failure_count))

    def _dispatch_game(self, game_id: int) -> None:
        _, retry_at = self._backoffs.get(game_id, (0, 0))
        if (delay := retry_at - asyncio.get_running_loop().time()) > 0:
            self._set_timer_within(delay)
        elif self._is_running:
            if game_id not in self._active_games:
                self._tasks.start_task(self._run_game_task(game_id))
            self._active_games[game_id] = True

    async def _run_game_task(self, game_id: int) -> None:
        self._active_games[game_id] = False
        try:
            is_done = await self._process_game(game_id)
        except Exception as error:
            log_error(f"Game {game_id} could not be processed", error)
            is_done = False
        failure_count, _ = self._backoffs.pop(game_id, (0, 0))
        if not is_done:
            self._backoffs[game_id] = (
                failure_count + 1,
                asyncio.get_running_loop().time() + get_retry_delay(failure_count + 1),
            )
        if self._active_games.pop(game_id) or not is_done:
            self._dispatch_game(game_id)
