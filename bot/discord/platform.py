"""Sending to Discord and reading from it."""

from datetime import UTC, datetime
from typing import cast

import discord

from bot.app.inbox import HISTORY_PAGE_SIZE
from bot.discord.components import build_payload
from bot.discord.errors import classify_error, translate_errors
from bot.discord.picture_cache import get_picture_cache
from bot.discord.requests import build_dm_request
from bot.messaging.messages import Message, PermanentDeliveryError, Request
from bot.runtime.rate_limits import Rate, RateLimits
from renders.registry import Picture

RATE_LIMITS = RateLimits(requests=Rate(40, burst=8), catch_up=Rate(20, burst=4), per_user=Rate(2, burst=60))
"""Discord allows 50 requests a second, and bans an address that is refused often. discord.py waits only once it is."""

_UNKNOWN_MEMBER_CODE = 10007


class DiscordPlatform:
    def __init__(self, client: discord.Client) -> None:
        self._client, self._picture_cache = client, get_picture_cache(client)

    async def open_dm(self, user_id: int) -> int:
        # `create_dm` would return a stale channel from discord.py's cache.
        with translate_errors():
            return int((await self._client.http.start_private_message(user_id))["id"])

    async def add_thread_member(self, thread_id: int, user_id: int) -> None:
        with translate_errors():
            await self._client.http.add_user_to_thread(thread_id, user_id)

    async def rename_thread(self, thread_id: int, name: str) -> None:
        with translate_errors():
            await self._client.http.edit_channel(thread_id, name=name)

    async def send_message(self, channel_id: int, message: Message, picture: Picture | None, nonce: str) -> int:
        # Archived threads and DMs are not in the cache, so channels are addressed by id alone.
        channel = self._client.get_partial_messageable(channel_id)
        with translate_errors():
            response = await channel.send(**build_payload(message, picture), nonce=nonce)
        self._picture_cache.record_upload(response, picture)
        return response.id

    async def edit_message(self, channel_id: int, message_id: int, message: Message, picture: Picture | None) -> None:
        channel = self._client.get_partial_messageable(channel_id)
        with translate_errors():
            await self._picture_cache.edit_message(
                channel.get_partial_message(message_id).edit, message_id, message, picture
            )

    async def retry_reply(self, token: str, message: Message, picture: Picture | None) -> int | None:
        """An interaction's token reaches its answer for 15 minutes, provided that it was acknowledged."""
        assert self._client.application_id
        webhook = discord.Webhook.partial(self._client.application_id, token, client=self._client)
        try:
            response = await webhook.edit_message(
                cast("int", "@original"), **build_payload(message, picture, editing=True)
            )
        except discord.HTTPException as error:
            if error.status >= 500 or error.status == 429:
                raise
            raise classify_error(error) or PermanentDeliveryError("rejected", f"HTTP status {error.status}") from error
        self._picture_cache.record_upload(response, picture)
        if message.public and response.flags.ephemeral:
            raise PermanentDeliveryError("rejected", "the original response is an ephemeral deferral")
        return None if response.flags.ephemeral else response.id

    async def has_left_server(self, server_id: int, user_id: int) -> bool:
        guild = self._client.get_guild(server_id)
        try:
            return guild is not None and not await guild.fetch_member(user_id)
        except discord.HTTPException as error:
            return error.code == _UNKNOWN_MEMBER_CODE

    async def fetch_dm_history(self, channel_id: int, since: float) -> list[Request]:
        history = self._client.get_partial_messageable(channel_id).history(
            after=datetime.fromtimestamp(since, UTC), limit=None, oldest_first=True
        )
        page: list[Request] = []
        # The DMs are still there while requests are blocked, so the caller must retry.
        with translate_errors(transient_cause="blocked"):
            async for message in history:
                sent_at = message.created_at.timestamp()
                if len(page) >= HISTORY_PAGE_SIZE and sent_at > page[-1].sent_at:
                    break
                if is_user_message(message):
                    page.append(build_dm_request(message, sent_at))
        return page


def is_user_message(message: discord.Message) -> bool:
    return not message.author.bot and not message.is_system()
