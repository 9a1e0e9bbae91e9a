"""Rendering off the event loop, with a cache: a browser requests each picture just after the board that names it."""

import asyncio
import hashlib
from io import BytesIO

from cachetools import LRUCache
from msgspec.json import encode
from PIL import Image

from bot.features.history.turn_replay import build_turn_replay
from bot.messaging.outbox import RENDER_THREAD_COUNT
from bot.messaging.render_requests import RenderRequest
from bot.models.snapshot import GameSnapshot
from bot.runtime.tasks import KeyedLocks
from bot.services.game_service import GameService
from engine.core.events import Seat
from renders.registry import Picture

PICTURE_CACHE_SIZE = 64
REPLAY_CACHE_SIZE = 8


def compute_digest(value: object) -> str:
    return hashlib.blake2b(encode(value), digest_size=12).hexdigest()


def get_size(picture: Picture) -> tuple[int, int]:
    return Image.open(BytesIO(picture.png)).size


class PictureCache:
    def __init__(self) -> None:
        self._pictures: LRUCache[tuple[int, Seat, str], Picture] = LRUCache(PICTURE_CACHE_SIZE)
        self._replays: LRUCache[tuple[int, Seat, str], bytes | None] = LRUCache(REPLAY_CACHE_SIZE)
        self._replay_locks = KeyedLocks()
        self._render_semaphore = asyncio.Semaphore(RENDER_THREAD_COUNT)

    async def render_picture(self, render_request: RenderRequest) -> Picture:
        """Render without caching."""
        async with self._render_semaphore:
            return await asyncio.to_thread(render_request.render_picture)

    def find_picture(self, game_id: int, seat: Seat, digest: str) -> Picture | None:
        return self._pictures.get((game_id, seat, digest))

    async def get_picture(self, game_id: int, seat: Seat, render_request: RenderRequest) -> Picture:
        digest = compute_digest(render_request)
        picture = self.find_picture(game_id, seat, digest) or await self.render_picture(render_request)
        self._pictures[game_id, seat, digest] = picture
        return picture

    async def get_replay(self, service: GameService, snapshot: GameSnapshot, seat: Seat) -> bytes | None:
        """Concurrent requests from one player render the GIF once."""
        game = snapshot.game
        key = game.id, seat, compute_digest((snapshot.match.get_view(seat), game.rng.rollbacks))
        async with self._replay_locks[game.players[seat].id]:
            if key not in self._replays:
                self._replays[key] = await build_turn_replay(service, game.id, seat)
            return self._replays[key]
