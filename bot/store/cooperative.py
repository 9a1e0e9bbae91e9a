"""Long loops that share the event loop."""

import asyncio
from collections.abc import Callable, Iterable


async def map_cooperatively[T, R](function: Callable[[T], R], items: Iterable[T]) -> list[R]:
    """Yield to the event loop after each item. A thread would hold the GIL for 5 ms at a time instead."""
    results = []
    for item in items:
        results.append(function(item))
        await asyncio.sleep(0)
    return results
