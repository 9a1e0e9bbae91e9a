"""The Discord client, which forwards gateway events to `Application`."""

import sys
from dataclasses import replace
from typing import Any, cast

import discord
from discord import app_commands

from bot.app import router
from bot.app.application import Application
from bot.discord import commands, moderator_commands, requests
from bot.discord.components import parse_component_data
from bot.discord.gateway import ReconnectingClient
from bot.discord.interactions import handle_interaction
from bot.discord.permission_check import REQUIRED_PERMISSIONS
from bot.discord.platform import RATE_LIMITS, DiscordPlatform, is_user_message
from bot.discord.registration import create_command_tree, register_commands
from bot.features.recovery import handlers
from bot.messaging.messages import Message
from bot.runtime.tasks import log, log_error
from bot.store.queries import Store


class FlagpostClient(ReconnectingClient):
    def __init__(self, store: Store) -> None:
        super().__init__(
            intents=discord.Intents(guilds=True, dm_messages=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
        )
        self.store = store
        platform = DiscordPlatform(self)
        self.app = Application(store, platform, requests.get_current_time, RATE_LIMITS, platform.retry_reply)
        self.tree = create_command_tree(self)
        self.tree.error(self._handle_command_error)
        for command in (*commands.build_commands(self.app), moderator_commands.ModeratorCommands(self.app)):
            self.tree.add_command(command)

    @property
    def invite_url(self) -> str:
        assert self.application_id
        return discord.utils.oauth_url(self.application_id, permissions=REQUIRED_PERMISSIONS)

    async def setup_hook(self) -> None:
        await self.app.start()
        try:
            await register_commands(self.tree)
        except discord.HTTPException as error:
            # Running games need only DMs and buttons, and the previously registered commands remain.
            log.warning("Could not register the slash commands: %s", error)

    async def on_connect(self) -> None:
        self.cancel_connect_timeout()
        self.app.handle_connect()

    async def on_resumed(self) -> None:
        self.cancel_connect_timeout()
        self.app.handle_connect(missed_messages=False)

    async def on_disconnect(self) -> None:
        self.start_connect_timeout()
        self.app.handle_disconnect()

    async def on_ready(self) -> None:
        log.info("Ready as %s, on %d servers", self.user, len(self.guilds))
        await handlers.reconcile_servers(self.app.service, {guild.id for guild in self.guilds})

    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await handlers.handle_server_removal(self.app.service, guild.id)

    async def on_guild_join(self, guild: discord.Guild) -> None:
        await handlers.handle_server_join(self.app.service, guild.id)

    async def on_message(self, message: discord.Message) -> None:
        if not message.guild and is_user_message(message):
            await self.app.handle_request(requests.build_dm_request(message, requests.get_current_time()))

    async def on_raw_message_edit(self, event: discord.RawMessageUpdateEvent) -> None:
        message = event.message
        # A link's preview arrives as an edit too, but with no time of editing.
        if not event.guild_id and is_user_message(message) and message.edited_at:
            notice = Message("✏️ Editing a message changes nothing. Send a new one, or `undo` first.")
            edit_request = replace(
                requests.build_dm_request(message, requests.get_current_time()),
                id=discord.utils.time_snowflake(message.edited_at),
            )
            await self.app.run_handler(edit_request, lambda service, request: service.send_response(request, notice))

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        is_tap = interaction.type in (discord.InteractionType.component, discord.InteractionType.modal_submit)
        if is_tap and (tap := parse_component_data(cast("dict[str, Any]", interaction.data))):
            await handle_interaction(self.app, interaction, router.route_request, component_context=tap[0], text=tap[1])

    async def _handle_command_error(
        self, interaction: discord.Interaction, error: app_commands.AppCommandError
    ) -> None:
        if not isinstance(error, app_commands.TransformerError):
            log_error("A command failed", error)
        if interaction.type is discord.InteractionType.application_command and not interaction.response.is_done():
            error_message = Message(
                "❌ I could not read that command's options, so nothing has changed. Check them and retry."
            )
            await handle_interaction(
                self.app, interaction, lambda service, request: service.send_response(request, error_message)
            )

    async def on_error(self, event: str, /, *args: Any, **kwargs: Any) -> None:
        if error := sys.exception():
            log_error(f"Handling {event} failed", error)
