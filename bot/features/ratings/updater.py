"""The background task that applies results to the stored ratings."""

import asyncio
from functools import partial

from msgspec import DecodeError
from msgspec.json import decode, encode

from bot.features.ratings.calculation import PlayerStats, apply_result
from bot.runtime.tasks import BackgroundTasks, log_error
from bot.store import leaderboards
from bot.store.cooperative import map_cooperatively
from bot.store.leaderboards import Leaderboard, RatingRow
from bot.store.queries import Store

BATCH_SIZE = 50
"""Results per transaction, which bounds how long an order can wait for one."""


class RatingUpdater:
    def __init__(self, store: Store, tasks: BackgroundTasks) -> None:
        self._store, self._tasks = store, tasks
        self._task: asyncio.Task[None] | None = None
        self._is_scheduled = False

    def schedule_update(self) -> None:
        self._is_scheduled = True
        if not self._task or self._task.done():
            self._task = self._tasks.start_task(self._run_updates())

    async def _run_updates(self) -> None:
        while self._is_scheduled:
            self._is_scheduled = False
            await update_ratings(self._store)


async def update_ratings(store: Store) -> None:
    """Apply every pending result. Leaderboards alternate by batch, so that one recalculation blocks no other."""
    failed_ids: set[int] = set()
    while pending := [
        leaderboard
        for leaderboard in await leaderboards.list_pending_leaderboards(store)
        if leaderboard.id not in failed_ids
    ]:
        for leaderboard in pending:
            try:
                await apply_batch(store, leaderboard)
            except DecodeError as error:
                log_error(f"Cannot update the {leaderboard.rules} ratings of server {leaderboard.server_id}", error)
                failed_ids.add(leaderboard.id)


async def apply_batch(store: Store, leaderboard: Leaderboard) -> None:
    results = await leaderboards.get_next_results(store, leaderboard, BATCH_SIZE)
    user_ids = {participant.user.id for result in results.values() for participant in result.participants}
    stored_ratings = await leaderboards.get_ratings(store, leaderboard, user_ids)
    stats_by_user = {user_id: decode(data, type=PlayerStats) for user_id, data in stored_ratings.items()}
    await map_cooperatively(partial(apply_result, stats_by_user), results.values())
    rows = [
        RatingRow(user_id, stats.rating, stats.rated_count, encode(stats).decode())
        for user_id, stats in stats_by_user.items()
    ]
    last_result_id = max(results, default=leaderboard.last_result_id)
    await store.commit_writes(leaderboards.build_batch_writes(leaderboard, rows, last_result_id))
