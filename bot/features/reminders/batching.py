"""Sending a user's reminders that are due together as one message.

A failed DM becomes a public mention, so the games of a batch, and the game that sends it, depend only on public
reminder times. A sealed round is therefore included whether or not the user has chosen.
"""

import asyncio
from contextlib import AsyncExitStack
from math import inf

from bot.models.records import GameRecord
from bot.presenters import game_overview
from bot.runtime.tasks import log_error
from bot.services import clocks
from bot.services.game_service import GameService
from bot.store.database import TransientWriteError

BATCH_WINDOW_FRACTION = 1 / 12
"""The fraction of its turn duration by which a reminder is sent early, to join one that is due."""


class ReminderBatcher:
    def __init__(self, service: GameService) -> None:
        self._service, self._lock = service, asyncio.Lock()

    async def send_batches(self, game_id: int) -> None:
        """Call before the deadlines of `game_id` are processed, which sends any reminder that is in no batch."""
        if not (stored := await self._service.store.get_game(game_id)):
            return
        for user in stored.game.players.values():
            if _get_reminder_time(stored.game, user.id) <= self._service.now():
                try:
                    async with self._lock:
                        await self._send_batch(user.id)
                except TransientWriteError:
                    raise
                except Exception as error:
                    # A fault in another of the user's games must not stall `game_id`.
                    log_error(f"The reminders of game {game_id} could not be batched", error)

    async def _send_batch(self, user_id: int) -> None:
        service, now = self._service, self._service.now()
        games = [game for game, _ in await service.store.list_open_user_games(user_id)]
        game_ids = [game.id for game in games if _is_in_window(game, user_id, now)]
        if len(game_ids) < 2 or not (await service.store.get_profile(user_id)).preferences.reminders:
            return
        async with AsyncExitStack() as stack:
            transactions = [await stack.enter_async_context(service.open_transaction(game_id)) for game_id in game_ids]
            # Opening a transaction credits downtime, which postpones the stored reminder times.
            batch = [transaction for transaction in transactions if _is_in_window(transaction.game, user_id, now)]
            if len(batch) < 2 or all(_get_reminder_time(transaction.game, user_id) > now for transaction in batch):
                return
            for transaction in batch:
                clocks.clear_reminder(transaction.game, transaction.game.get_seat(user_id))
            # The last transaction commits first, so an interruption can repeat a reminder but cannot lose one.
            sender = batch[-1]
            entries = game_overview.sort_entries(game_overview.build_entry(snapshot, user_id) for snapshot in batch)
            sender.direct_messages.append((user_id, game_overview.build_reminder_message(entries, sender.game.id)))


def _get_reminder_time(game: GameRecord, user_id: int) -> float:
    seat = game.find_seat(user_id)
    return (clocks.find_reminder_time(game, seat) if seat and not game.paused else None) or inf


def _is_in_window(game: GameRecord, user_id: int, now: float) -> bool:
    return _get_reminder_time(game, user_id) <= now + (game.time_control.turn_duration or 0) * BATCH_WINDOW_FRACTION
