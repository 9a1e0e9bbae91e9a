"""The shared image cache. It is bounded in bytes, because a background is a thousand times larger than a label."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from threading import Lock

from cachetools import LRUCache, cached
from PIL import Image

from renders.core.sprites import Sprite

MAX_CACHE_BYTES = 48_000_000
"""Approximately the size of the backgrounds, pieces and text of all built-in maps."""
_ENTRY_OVERHEAD_BYTES = 1_500


def _estimate_bytes(entry: Image.Image | Sprite) -> int:
    image = entry.image if isinstance(entry, Sprite) else entry
    return _ENTRY_OVERHEAD_BYTES + image.width * image.height * (4 if image.mode.startswith("RGB") else 1)


IMAGE_CACHE: LRUCache[object, Image.Image | Sprite] = LRUCache(MAX_CACHE_BYTES, _estimate_bytes)
_LOCK = Lock()
_BACKGROUND_EXECUTOR = ThreadPoolExecutor(1, "backgrounds")


def cache_sprite[**Params, Result: Image.Image | Sprite](render: Callable[Params, Result]) -> Callable[Params, Result]:
    """Cache the results of `render`. They are shared, so callers must not modify them."""
    return cached(IMAGE_CACHE, lambda *args, **kwargs: (render, args, *kwargs.items()), _LOCK)(render)


def cache_background[**Params](render: Callable[Params, Image.Image]) -> Callable[Params, Image.Image]:
    """Like `cache_sprite`, but `render` runs on one worker thread, so it must not request another background.

    Each call allocates tens of megabytes, which every calling thread's allocator would otherwise retain.
    """

    def render_in_executor(*args: Params.args, **kwargs: Params.kwargs) -> Image.Image:
        return _BACKGROUND_EXECUTOR.submit(render, *args, **kwargs).result()

    return cache_sprite(render_in_executor)
