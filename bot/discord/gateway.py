"""A client that starts a new gateway session when the current one cannot be resumed."""

import asyncio

import discord

from bot.runtime.tasks import log

RESUME_TIMEOUT = 45.0
MIN_IDENTIFY_INTERVAL = 87.0
"""In seconds. It keeps a reconnection loop under Discord's limit of 1,000 new sessions a day."""


class ReconnectingClient(discord.Client):
    """`connect` alone retries a failing resume address for ever, and never returns to the default address."""

    _connect_timeout: asyncio.Timeout | None = None
    _session_start_time = 0.0

    async def maintain_connection(self) -> None:
        while True:
            self._session_start_time = self.loop.time()
            try:
                async with asyncio.timeout(MIN_IDENTIFY_INTERVAL) as self._connect_timeout:
                    return await self.connect()
            except TimeoutError:
                log.warning("The gateway connection timed out; starting a new session")
            finally:
                self._connect_timeout = None
            if self.ws:
                await self.ws.close()

    def cancel_connect_timeout(self) -> None:
        if self._connect_timeout and not self._connect_timeout.expired():
            self._connect_timeout.reschedule(None)

    def start_connect_timeout(self) -> None:
        """A timeout that is already running is not extended, since every failed attempt reports a disconnection."""
        if self._connect_timeout and self._connect_timeout.when() is None:
            earliest_time = self._session_start_time + MIN_IDENTIFY_INTERVAL
            self._connect_timeout.reschedule(max(self.loop.time() + RESUME_TIMEOUT, earliest_time))
