"""Registering the slash commands."""

import discord
from discord import app_commands
from discord.http import Route

_ENTRY_POINT_TYPE = 4


def create_command_tree(client: discord.Client) -> app_commands.CommandTree:
    """Its commands exist only where the bot can post: in servers that installed it, and in its own DMs."""
    return app_commands.CommandTree(
        client,
        allowed_installs=app_commands.AppInstallationType(guild=True, user=False),
        allowed_contexts=app_commands.AppCommandContext(guild=True, dm_channel=True, private_channel=False),
    )


async def register_commands(tree: app_commands.CommandTree) -> None:
    """`tree.sync` omits the entry point command of an application with Activities, and Discord then refuses it all."""
    http, application_id = tree.client.http, tree.client.application_id
    assert application_id
    route = Route("GET", "/applications/{application_id}/commands", application_id=application_id)
    registered = await http.request(route, params={"with_localizations": "true"})
    entry_points = [command for command in registered if command["type"] == _ENTRY_POINT_TYPE]
    own_commands = [command.to_dict(tree) for command in tree.get_commands()]
    await http.bulk_upsert_global_commands(application_id, own_commands + entry_points)
