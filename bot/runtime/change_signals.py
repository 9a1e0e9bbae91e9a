"""Waiting for the next change to a keyed resource."""

import asyncio
from weakref import WeakValueDictionary


class ChangeSignals:
    def __init__(self) -> None:
        self._events: WeakValueDictionary[int, asyncio.Event] = WeakValueDictionary()

    def get_event(self, key: int) -> asyncio.Event:
        """Return an event that the next change to `key` sets. Get it before reading, so that no change is missed."""
        return self._events.setdefault(key, asyncio.Event())

    def notify_waiters(self, key: int) -> None:
        if event := self._events.pop(key, None):
            event.set()
