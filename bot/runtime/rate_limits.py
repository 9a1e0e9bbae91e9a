"""Rate limiting."""

import asyncio
from math import inf
from typing import NamedTuple


class Rate(NamedTuple):
    per_second: float = inf
    burst: int = 1
    """The number of requests allowed at once after an idle period."""


class RateLimits(NamedTuple):
    """A platform's rate limits. The defaults are unlimited."""

    requests: Rate = Rate()
    """Outgoing requests, excluding interaction responses."""
    catch_up: Rate = Rate()
    """The share of `requests` available for fetching missed DMs."""
    per_user: Rate = Rate()


NO_LIMITS = RateLimits()


class RateLimiter:
    def __init__(self, rate: Rate) -> None:
        self._interval, self._burst = 1 / rate.per_second, rate.burst
        self._reserved_until = 0.0

    def _get_delay(self) -> float:
        return self._reserved_until - asyncio.get_running_loop().time() - (self._burst - 1) * self._interval

    def _reserve_slot(self) -> None:
        self._reserved_until = max(self._reserved_until, asyncio.get_running_loop().time()) + self._interval

    @property
    def is_idle(self) -> bool:
        return self._reserved_until <= asyncio.get_running_loop().time()

    def try_acquire(self) -> bool:
        """Reserve a slot and return True if one is available now."""
        if is_acquired := self._get_delay() <= 0:
            self._reserve_slot()
        return is_acquired

    async def acquire_slot(self) -> None:
        """Reserve the next slot and sleep until it starts."""
        delay = self._get_delay()
        self._reserve_slot()
        if delay > 0:
            await asyncio.sleep(delay)
