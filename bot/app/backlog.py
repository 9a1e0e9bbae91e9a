"""Requests that cannot run yet, and the order in which they must. Request ids increase with send time."""

import asyncio
from collections.abc import Awaitable, Callable, Collection
from dataclasses import dataclass, field
from math import inf

from bot.messaging.messages import Request


class OutOfOrderError(Exception):
    """A player of `game_id` may have an earlier request that has not run. Nothing has been changed."""

    def __init__(self, game_id: int, player_ids: Collection[int]) -> None:
        self.game_id, self.player_ids = game_id, player_ids


@dataclass
class QueuedRequest:
    request: Request
    action: Callable[[], Awaitable[None]]
    deferral: OutOfOrderError | None = None
    """Why the last attempt failed. Before an attempt, the request may be for any of its sender's games."""
    follows_pending_order: bool = False
    """It may answer "Which game?", so a later request that overtook it could change which order it runs."""


@dataclass
class Backlog:
    """One user's queued requests, and the unread part of their DM history."""

    queue: dict[int, QueuedRequest] = field(default_factory=dict)
    cursor: float | None = None
    """Where the current pass over the history continues."""
    next_cursor: float | None = None
    """Where another pass must start, for DMs that the current pass may miss."""
    last_read: Request | None = None
    is_unreadable: bool = False
    """The last read of the history failed."""
    is_throttled: bool = False
    """The user exceeded their rate limit. Such a backlog blocks nothing, or a flood would stop its sender's clock."""
    is_started: bool = False
    is_reading: bool = False

    @property
    def has_unread(self) -> bool:
        return self.cursor is not None or self.next_cursor is not None

    @property
    def is_empty(self) -> bool:
        return not self.queue and not self.has_unread

    def mark_unread(self, since: float) -> None:
        self.next_cursor = since if self.next_cursor is None else min(since, self.next_cursor)

    def has_unread_before(self, request_id: float) -> bool:
        return self.has_unread and not (self.last_read and request_id <= self.last_read.id)

    def has_earlier_request(self, game_id: int, request_id: float) -> bool:
        return self.has_unread_before(request_id) or any(
            queued_id < request_id and (not queued.deferral or queued.deferral.game_id == game_id)
            for queued_id, queued in self.queue.items()
        )


class Backlogs(dict[int, Backlog]):
    """By user id. A request waits only for lower request ids, so waits cannot form a cycle."""

    def __init__(self) -> None:
        super().__init__()
        self._changed = asyncio.Event()

    def notify_waiters(self) -> None:
        self._changed.set()
        self._changed = asyncio.Event()

    async def wait_until(self, predicate: Callable[[], object]) -> None:
        while not predicate():
            await self._changed.wait()

    def find_blockers(self, game_id: int, player_ids: Collection[int], request_id: float = inf) -> list[int]:
        """The `player_ids` who may have a request for `game_id` with an id below `request_id`."""
        return [
            user_id
            for user_id in player_ids
            if (backlog := self.get(user_id))
            and not backlog.is_throttled
            and backlog.has_earlier_request(game_id, request_id)
        ]

    def is_stalled(self, player_ids: Collection[int]) -> bool:
        return any(self[user_id].is_unreadable for user_id in player_ids if user_id in self)

    def find_runnable(self, user_id: int) -> QueuedRequest | None:
        """The user's first request, unless it must wait. One stalled by an unreadable history is skipped."""
        backlog = self[user_id]
        for request_id, queued in sorted(backlog.queue.items()):
            # A tap may be for none of the user's games. If it is for one, it is deferred like any other request.
            if backlog.has_unread_before(request_id) and not (backlog.is_unreadable and queued.request.reply):
                continue
            deferral = queued.deferral
            if not deferral or not self.find_blockers(deferral.game_id, deferral.player_ids, request_id):
                return queued
            if queued.follows_pending_order or not self.is_stalled(deferral.player_ids):
                break
        return None
