"""Converting Discord's messages and interactions to `Request`s."""

import asyncio
import re

import discord

from bot.discord.components import build_modal, build_payload
from bot.discord.errors import translate_errors
from bot.discord.picture_cache import get_picture_cache
from bot.messaging.messages import Message, Request
from bot.messaging.outbox import RetryableReply
from bot.models.records import User
from bot.runtime.tasks import log
from renders.registry import Picture

DEFER_DELAY = 0.7
"""In seconds. An interaction times out after 3, and users notice a delay of 1."""

_GAME_HEADING_PATTERN = re.compile(r"(?:###|-#) [^#\n]*Game #(\d+)")


def get_current_time() -> float:
    return discord.utils.utcnow().timestamp()


def convert_user(user: discord.User | discord.Member) -> User:
    return User(user.id, user.display_name)


def build_dm_request(message: discord.Message, sent_at: float) -> Request:
    referenced_message = message.reference.resolved if message.reference else None
    heading = (
        isinstance(referenced_message, discord.Message)
        and referenced_message.author.bot
        and _GAME_HEADING_PATTERN.match(referenced_message.content)
    )
    game_id = int(heading[1]) if heading else None
    return Request(
        id=message.id, user=convert_user(message.author), sent_at=sent_at, text=message.content, game_id=game_id
    )


def build_interaction_request(interaction: discord.Interaction) -> Request:
    """Return a request whose `reply` is unset."""
    member = interaction.user if isinstance(interaction.user, discord.Member) else None
    # A user installation delivers commands from servers where the bot is absent and cannot post.
    is_bot_absent = interaction.is_user_integration() and not interaction.is_guild_integration()
    return Request(
        id=interaction.id,
        user=convert_user(interaction.user),
        sent_at=get_current_time(),
        server_id=None if is_bot_absent else interaction.guild_id,
        channel_id=interaction.channel_id,
        can_manage_server=bool(
            member and (interaction.permissions.manage_guild or interaction.permissions.administrator)
        ),
        role_ids=frozenset(role.id for role in member.roles) if member else frozenset(),
    )


class Responder(RetryableReply):
    """Responds to one interaction, and defers it if there is no response within DEFER_DELAY."""

    def __init__(self, interaction: discord.Interaction) -> None:
        self._interaction, self._picture_cache = interaction, get_picture_cache(interaction.client)
        # A group DM has no `guild_id` either, so only the context shows that nobody else can read the channel.
        self._is_shared = not interaction.context.dm_channel
        self._is_on_public_message = bool(
            self._is_shared and interaction.message and not interaction.message.flags.ephemeral
        )
        # Once such a tap is deferred, its token reaches the message that everyone sees.
        self.reply_token = None if self._is_on_public_message else interaction.token
        self._lock = asyncio.Lock()
        self._defer_task = asyncio.create_task(self._defer_after_delay())

    async def _defer_after_delay(self) -> None:
        await asyncio.sleep(DEFER_DELAY)
        async with self._lock:
            try:
                await self._interaction.response.defer(ephemeral=self._is_shared)
            except Exception as error:
                log.warning("Could not defer an interaction (%s)", type(error).__name__)

    async def __call__(self, message: Message, picture: Picture | None) -> int | None:
        async with self._lock:
            self._defer_task.cancel()
            with translate_errors():
                message_id = await self._send_response(message, picture)
        return None if self._is_shared and not message.public else message_id

    async def _send_response(self, message: Message, picture: Picture | None) -> int | None:
        interaction, source_message = self._interaction, self._interaction.message
        is_deferred = interaction.response.is_done()
        is_public = message.public and interaction.guild_id is not None
        if message.form and not is_deferred and interaction.type is not discord.InteractionType.modal_submit:
            await interaction.response.send_modal(build_modal(message.form, message.context))
            return None
        # A private answer must never replace a message that others can see.
        if source_message and (is_public or not self._is_on_public_message) and not message.silent:
            edit = interaction.edit_original_response if is_deferred else interaction.response.edit_message
            await self._picture_cache.edit_message(edit, source_message.id, message, picture)
            return source_message.id
        is_ephemeral = self._is_shared and not is_public
        if not is_deferred:
            callback = await interaction.response.send_message(
                **build_payload(message, picture), ephemeral=is_ephemeral
            )
            self._picture_cache.record_upload(callback, picture)
            return callback.message_id
        response: discord.Message
        if not source_message and not is_public:
            response = await interaction.edit_original_response(**build_payload(message, picture, editing=True))
        else:
            if not source_message:
                # The first follow-up would inherit the deferral's privacy.
                await interaction.edit_original_response(content="Posted.")
            response = await interaction.followup.send(
                **build_payload(message, picture), ephemeral=is_ephemeral, wait=True
            )
        self._picture_cache.record_upload(response, picture)
        return response.id
