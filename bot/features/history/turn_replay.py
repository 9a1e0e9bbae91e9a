"""The animation of what happened between a seat's turns, from that seat's stored views and events only."""

import asyncio
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from bot.features.history import stored_turns
from bot.messaging.messages import Attachment, Message, Request, Response
from bot.models.records import GameRecord
from bot.models.snapshot import GameSnapshot
from bot.presenters import player_messages
from bot.services.game_service import GameService
from bot.services.transaction import GameTransaction
from bot.store.queries import Store
from engine.core.errors import RequestError
from engine.core.events import Seat
from engine.records.turns import Turn
from renders.animation.gif import render_animation
from renders.animation.storyboard import describe_frames, list_replay_frames

_CURRENT_SNAPSHOT_NUMBER = -1
_MAX_ROUNDS = 2
"""Bounds the replay of a seat that has lost its turns."""
_RENDER_EXECUTOR = ThreadPoolExecutor(1, "replays")
"""A thread shares the image cache, unlike a process, and a single one bounds memory."""


async def has_turn_replay(store: Store, snapshot: GameSnapshot, seat: Seat) -> bool:
    return bool(_select_turns(await _load_recent_turns(store, snapshot, seat), seat))


async def build_turn_replay(service: GameService, game_id: int, seat: Seat) -> bytes | None:
    """Return a GIF, or None if there is nothing to replay. Takes no game lock."""
    snapshot = await _load_snapshot(service, game_id)
    attachment = snapshot and await _build_attachment(service.store, snapshot, seat)
    return attachment.content if attachment else None


async def prepare_replay(
    service: GameService, request: Request, game_id: int
) -> Callable[[GameTransaction], Awaitable[Response]]:
    """Render the sender's replay before the game is locked, and return the handler that sends it."""
    snapshot = await _load_snapshot(service, game_id)
    seat = snapshot.game.find_seat(request.user.id) if snapshot else None
    attachment = await _build_attachment(service.store, snapshot, seat) if snapshot and seat else None

    async def send_replay(transaction: GameTransaction) -> Response:
        # The seat may have been reassigned during the rendering.
        if not seat or seat != transaction.game.find_seat(request.user.id):
            raise RequestError(f"You have no seat in game #{game_id}.")
        message = (
            Message("**Replay**, as you saw it", attachments=(attachment,))
            if attachment
            else Message("There is no turn to replay yet.")
        )
        return Response(player_messages.build_info_message(transaction, seat, message))

    return send_replay


async def _load_snapshot(service: GameService, game_id: int) -> GameSnapshot | None:
    stored = await service.store.get_game(game_id)
    return GameSnapshot(stored, {}, service.now()) if stored else None


async def _load_recent_turns(store: Store, snapshot: GameSnapshot, seat: Seat) -> list[Turn]:
    """The last turn is not replayed, and provides only the final view."""
    if not (match := snapshot.started_match):
        return []
    turns = await stored_turns.load_turns(store, snapshot.game, seat, _MAX_ROUNDS * len(match.seats) + 1)
    is_interrupt = turns and turns[-1].seat not in (seat, None) and seat in match.awaited_seats
    return [*turns, Turn(seat, "Now", _CURRENT_SNAPSHOT_NUMBER)] if match.outcome or is_interrupt else turns


def _select_turns(turns: list[Turn], seat: Seat) -> slice | None:
    """Select the latest simultaneous round, or else the latest consecutive turns of other seats."""
    stop = len(turns) - 1
    while stop > 0 and turns[stop - 1].seat == seat:
        stop -= 1
    start = stop - 1
    while start > 0 and turns[start].seat and turns[start - 1].seat not in (seat, None):
        start -= 1
    return slice(start, stop) if stop > 0 else None


async def _build_attachment(store: Store, snapshot: GameSnapshot, seat: Seat) -> Attachment | None:
    turns = await _load_recent_turns(store, snapshot, seat)
    if not (selection := _select_turns(turns, seat)):
        return None
    turn_states = await store.get_turn_states(snapshot.game.id, turns[0].snapshot_number or 1)
    return await asyncio.get_running_loop().run_in_executor(
        _RENDER_EXECUTOR,
        _render_replay,
        snapshot.game,
        seat,
        turns,
        selection,
        turn_states,
        snapshot.match.get_view(seat),
    )


def _render_replay(
    game: GameRecord, seat: Seat, turns: list[Turn], selection: slice, turn_states: dict[int, str], current_view: Any
) -> Attachment:
    views = stored_turns.decode_views(game, turn_states, seat) | {_CURRENT_SNAPSHOT_NUMBER: current_view}
    frames = list_replay_frames(game.rules, turns, views, selection)
    return Attachment("turn.gif", render_animation(game.rules, frames), describe_frames(frames))
