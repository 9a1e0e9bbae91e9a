"""The path of every change: lock the game, load it, run the handler, commit once, then send."""

from collections.abc import AsyncIterator, Awaitable, Callable, Collection, Iterable
from contextlib import asynccontextmanager
from math import inf

import msgspec
from msgspec.structs import replace

from bot.messaging.messages import Message, Request, Response
from bot.messaging.outbox import Outbox
from bot.messaging.outbox_entries import Address, OutboxEntry, compute_nonce
from bot.models.records import GameRecord
from bot.models.snapshot import StoredGame
from bot.runtime.change_signals import ChangeSignals
from bot.runtime.tasks import KeyedLocks
from bot.services import clock_steps, clocks, notifications, web_notifications
from bot.services.transaction import GameTransaction
from bot.store import web_boards, writes
from bot.store.database import Write
from bot.store.queries import Store
from engine.core.errors import RequestError

MAX_GAME_ID = 10**9

type TransactionHandler = Callable[[GameTransaction], Awaitable[Response]]


class GameNotFoundError(RequestError):
    pass


class GameService:
    def __init__(
        self,
        store: Store,
        outbox: Outbox,
        now: Callable[[], float],
        schedule_at: Callable[[int, float], None],
        schedule_rating_update: Callable[[], None],
        require_in_order: Callable[[int, Collection[int], float], None],
    ) -> None:
        self.store, self.now = store, now
        self.downtime = 0.0
        """The bot's total downtime in seconds, minus the system clock's backward steps."""
        self.outbox, self._schedule_at, self._require_in_order = outbox, schedule_at, require_in_order
        self._schedule_rating_update = schedule_rating_update
        self.is_single_user = False
        """Whether one person plays every seat, on the web board. No messages are then sent."""
        self.web_url: str | None = None
        """The origin of the web board for Discord games, if it is on."""
        self.game_changes = ChangeSignals()
        """By game id. Secret changes signal too, so a waiter must compare what its own viewer sees."""
        self._locks = KeyedLocks()
        self._last_game_id = 0

    @asynccontextmanager
    async def open_transaction(self, game_id: int) -> AsyncIterator[GameTransaction]:
        """Open a transaction that answers no request. An exception leaves the game as it was."""
        async with self._locks[game_id]:
            transaction = await self._begin_transaction(await self._load_game(game_id, None), None)
            yield transaction
            await self._commit_transaction(transaction, None)

    async def run_handler(self, game_id: int, request: Request, handler: TransactionHandler) -> None:
        """Run `handler` in a transaction, and commit its changes together with its response to `request`."""
        async with self._locks[game_id]:
            stored = await self._load_game(game_id, request)
            self.require_in_order(stored.game, request.id)
            transaction = await self._begin_transaction(stored, request)
            await self._commit_transaction(transaction, await handler(transaction))

    async def insert_game(self, game: GameRecord, request: Request | None, handler: TransactionHandler) -> None:
        """Assign `game` its id, and run `handler` in the transaction that first stores it."""
        last_stored_id = await self.store.get_last_game_id()
        game.id = self._last_game_id = max(self._last_game_id, last_stored_id) + 1
        game.downtime = self.downtime
        async with self._locks[game.id]:
            transaction = await self._begin_transaction(StoredGame(game, None), request)
            transaction.initial_record_json = b""
            response = await handler(transaction)
            await self._commit_transaction(transaction, response if request else None)

    async def delete_game(self, game_id: int) -> None:
        async with self._locks[game_id]:
            await self.store.commit_writes([web_boards.delete_game(game_id)])
        self.game_changes.notify_waiters(game_id)

    async def _load_game(self, game_id: int, request: Request | None) -> StoredGame:
        stored = await self.store.get_game(game_id) if 0 < game_id < MAX_GAME_ID else None
        # Games are numbered across all servers, but a server sees only its own.
        if not stored or (request and not _can_access(stored.game, request)):
            raise GameNotFoundError(f"There is no game #{game_id} here. `/game list` shows what there is.")
        return stored

    def require_in_order(self, game: GameRecord, request_id: float = inf) -> None:
        """Raise `OutOfOrderError` if a player may have a request for `game`, with a lower id, that has not run."""
        self._require_in_order(game.id, [user.id for user in game.players.values()], request_id)

    async def send_response(self, request: Request, message: Message, changes: Iterable[Write] = ()) -> None:
        """Respond to a request that needs no game transaction."""
        await self._commit_with_response(request, message, list(changes), [])

    async def send_unstored_response(self, request: Request, message: Message, changes: list[Write]) -> None:
        """Like `send_response`, for a `message` with a credential: it is never written to the database."""
        await self.store.commit_writes([*_build_receipt_writes(request), *changes])
        await self.deliver_unstored(request, message)

    async def deliver_unstored(self, request: Request, message: Message) -> None:
        """Send `message` to the sender of `request`, without a database write."""
        if request.is_web and request.reply:
            await request.reply(message, None)
            return
        nonce = None if request.reply else compute_nonce(message.text, request.id)
        self.outbox.enqueue_entry(OutboxEntry(Address("user", request.user.id), message, nonce), request.reply)

    async def _begin_transaction(self, stored: StoredGame, request: Request | None) -> GameTransaction:
        user_ids = [user.id for user in stored.game.players.values()] + ([request.user.id] if request else [])
        user_ids += stored.game.follower_ids
        transaction = GameTransaction(
            stored, await self.store.get_profiles(user_ids), self.now(), request, is_single_user=self.is_single_user
        )
        clock_steps.correct_times(transaction.game, transaction.now, self.downtime)
        clocks.credit_downtime(transaction, self.downtime)
        return transaction

    async def _commit_transaction(self, transaction: GameTransaction, response: Response | None) -> None:
        game = transaction.game
        clocks.update_clocks(transaction)
        game.proposals = {
            key: proposal for key, proposal in game.proposals.items() if transaction.turn <= proposal.turn + 1
        }
        if response and transaction.request and transaction.request.is_web:
            message, entries = None, web_notifications.build_entries(transaction, response)
        else:
            message, entries = notifications.build_notifications(transaction, response)
        if self.web_url:
            message = message and web_notifications.add_open_board_button(message)
            entries = [
                replace(entry, message=web_notifications.add_open_board_button(entry.message)) for entry in entries
            ]
        changes, due_at = transaction.pending_writes, clocks.get_next_due_time(game)
        if changes or msgspec.json.encode(game) != transaction.initial_record_json:
            match = transaction.started_match
            changes = writes.save_game(game, match.encode_state() if match else None, due_at) + changes
        has_web_board = self.web_url or self.is_single_user
        note_writes = web_notifications.build_note_writes(transaction, response) if has_web_board else []
        await self._commit_with_response(
            transaction.request, message, changes + note_writes, [] if self.is_single_user else entries
        )
        self.game_changes.notify_waiters(game.id)
        if changes and due_at is not None:
            self._schedule_at(game.id, due_at)
        if changes and game.stage == "finished":
            self._schedule_rating_update()

    async def _commit_with_response(
        self, request: Request | None, message: Message | None, changes: list[Write], entries: list[OutboxEntry]
    ) -> None:
        if not request or not message:
            await self.outbox.commit_and_send(changes, entries)
            return
        if request.is_web:
            await self.outbox.commit_and_send(changes, entries)
            await self.deliver_unstored(request, message)
            return
        user_id, changes = request.user.id, [*_build_receipt_writes(request), *changes]
        # A board that follows a change must reach its player even if the interaction response fails.
        is_board = bool(message.context.seat)
        is_durable = not request.reply or (is_board and bool(changes))
        response_nonce = compute_nonce("answer", request.id) if is_durable else None
        response_entry = OutboxEntry(
            Address("user", user_id), message, response_nonce, "becomes" if is_board and is_durable else None
        )
        if message.public and changes and request.channel_id and not request.component_context:
            # Nobody could join a new lobby whose interaction had expired.
            channel_entry = OutboxEntry(
                Address("channel", request.channel_id), message, compute_nonce("post", request.id), "becomes"
            )
            response_entry = OutboxEntry(
                response_entry.recipient, message, compute_nonce("answer", request.id), fallback=channel_entry
            )
        await self.outbox.commit_and_send(changes, entries, response_entry, request.reply)


def _build_receipt_writes(request: Request) -> list[Write]:
    """Record that a typed DM was processed, and that its sender's DMs are open."""
    if request.reply:
        return []
    return [
        writes.mark_request_processed(request.id, request.user.id, request.sent_at),
        writes.set_dm_closed_at(request.user.id, None),
    ]


def _can_access(game: GameRecord, request: Request) -> bool:
    return (
        request.server_id == game.server_id
        or request.user.id in game.participants
        or bool(game.find_seat(request.user.id))
    )
