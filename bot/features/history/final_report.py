"""The post-game report: key events, the animation, the record and the seed."""

import asyncio
from collections.abc import Sequence

from bot.features.history import handlers, stored_turns
from bot.messaging import markup
from bot.messaging.messages import Attachment, ComponentContext, Message
from bot.messaging.outbox_entries import Address, OutboxEntry, compute_nonce
from bot.models.snapshot import GameSnapshot, StoredGame
from bot.presenters import channel_messages, player_messages
from bot.runtime.tasks import log_error
from bot.runtime.workers import WorkerPool
from bot.services.game_service import GameService
from bot.services.transaction import GameTransaction
from engine.core.events import EVERYTHING, PUBLIC
from engine.core.menus import Choice, build_button_rows
from engine.records.turns import Turn
from renders.animation.gif import render_animation
from renders.animation.storyboard import list_summary_frames

MAX_KEY_EVENTS = 6
REMATCH_CHOICE = Choice("Rematch", "rematch", emoji="🔁", style="lead")


class FinalReporter:
    """Renders one report at a time, in a worker process that stops when none is pending."""

    def __init__(self, service: GameService) -> None:
        self._service = service
        self._worker_pool = WorkerPool(1)
        self._lock = asyncio.Lock()
        self._pending_game_ids: set[int] = set()

    async def post_report(self, game_id: int) -> None:
        if game_id in self._pending_game_ids:
            return
        self._pending_game_ids.add(game_id)
        try:
            async with self._lock:
                await self._commit_report(game_id)
        finally:
            self._pending_game_ids.remove(game_id)
            if not self._pending_game_ids:
                self.stop_workers()

    async def _commit_report(self, game_id: int) -> None:
        store, animation = self._service.store, await self.build_animation(game_id)
        async with self._service.open_transaction(game_id) as transaction:
            if not transaction.game.final_report_at:
                return
            key_events = list_key_events(await stored_turns.load_turns(store, transaction.game, PUBLIC))
            files = (*animation, await handlers.build_record_file(store, transaction))
            transaction.channel_messages.append(_build_report_message(transaction, key_events, files))
            transaction.game.final_report_at = None

    async def build_animation(self, game_id: int) -> list[Attachment]:
        store = self._service.store
        stored = await store.get_game(game_id)
        if not stored or not stored.match_json:
            return []
        turns = await stored_turns.load_turns(store, stored.game, EVERYTHING)
        turn_states = await store.get_turn_states(game_id)
        try:
            gif = await self._worker_pool.run_function(_render_animation, stored, turns, turn_states)
        except Exception as error:
            log_error(f"Game {game_id} could not be animated", error)
            return []
        return [Attachment("replay.gif", gif, f"Game {game_id}, turn by turn, with every secret shown.")]

    async def link_report(self, entry: OutboxEntry, message_id: int) -> None:
        """Link the status card and each player's final board to the report, posted from `entry` as `message_id`."""
        async with self._service.open_transaction(entry.message.context.game_id) as transaction:
            game = transaction.game
            if not game.final_report_link:
                return
            game.final_report_link = f"https://discord.com/channels/{game.server_id}/{entry.recipient.id}/{message_id}"
            transaction.lobby_live_mode = "edits" if game.has_status_card else None
        edits = [
            OutboxEntry(
                Address("user", user.id),
                player_messages.build_board_frame(transaction, seat, "", ()).build_message(
                    game.seats[seat].recent_events
                ),
                compute_nonce("report link", message_id, user.id),
                live_mode="edits",
            )
            for seat, user in game.players.items()
        ]
        await self._service.outbox.commit_and_send([], edits)

    def stop_workers(self) -> None:
        self._worker_pool.stop()


def _render_animation(stored: StoredGame, turns: list[Turn], turn_states: dict[int, str]) -> bytes:
    game, final_view = stored.game, GameSnapshot(stored, {}, 0).match.get_view(EVERYTHING)
    views = stored_turns.decode_views(game, turn_states, EVERYTHING)
    return render_animation(game.rules, list_summary_frames(game.rules, turns, views, final_view))


def list_key_events(turns: Sequence[Turn]) -> list[str]:
    """Return the MAX_KEY_EVENTS most important events in chronological order.

    Later events win ties, and of events with the same text only the last is a candidate.
    """
    events = [(turn.label, payload) for turn in turns for payload in turn.payloads if payload.get_importance()]
    last_indexes = {payload.get_text(): index for index, (_, payload) in enumerate(events)}
    ranked_indexes = sorted(last_indexes.values(), key=lambda index: (events[index][1].get_importance(), index))
    key_events = (events[index] for index in sorted(ranked_indexes[-MAX_KEY_EVENTS:]))
    return [f"**{label}** {payload.get_text()}" for label, payload in key_events]


def _build_report_message(
    transaction: GameTransaction, key_events: Sequence[str], files: tuple[Attachment, ...]
) -> Message:
    game = transaction.game
    text = markup.join_lines(
        f"### 🎬 Game #{game.id} · The reveal",
        f"**{transaction.match.outcome}**",
        *markup.take_last_lines(markup.quote_lines(key_events), markup.MAX_MESSAGE_LENGTH // 2),
        f"-# {channel_messages.format_lineup(game)} · {'rated: see `/leaderboard`' if game.rated else 'unrated'}",
        f"-# {handlers.format_seed(game)}",
    )
    return Message(
        text,
        build_button_rows(REMATCH_CHOICE, Choice("Step through", "history 1", emoji="🔎")),
        ComponentContext(game.id),
        None,
        files,
        is_final_report=True,
    )
