"""`/mod check`: the permissions that the bot needs, what is missing, and how to fix it."""

from collections.abc import AsyncIterator, Iterator

import discord

from bot.messaging import markup
from bot.messaging.messages import Request
from bot.models.records import DeliveryFault, GameRecord
from bot.models.time_control import DAY
from bot.services import permissions
from bot.services.game_service import GameService
from engine.core.formatting import format_list

REQUIRED_PERMISSIONS = discord.Permissions(
    view_channel=True,
    send_messages=True,
    attach_files=True,
    send_messages_in_threads=True,
    create_public_threads=True,
)
MAX_FAULT_AGE = 7 * DAY
"""How long a delivery fault is reported after its last occurrence. Limited uploads are reported until one succeeds."""


async def check_permissions(service: GameService, request: Request, guild: discord.Guild | None) -> None:
    server_id = await permissions.require_moderator(service.store, request)
    assert guild
    settings = await service.store.get_server_settings(server_id)
    games = [game for game, _ in await service.store.list_open_server_games(server_id)]
    channel_ids = dict.fromkeys([request.channel_id, *settings.channels, *(game.channel_id for game in games)])
    delivery_faults = {
        cause: fault
        for cause, fault in settings.delivery_faults.items()
        if cause == "uploads_limited" or service.now() < fault.at + MAX_FAULT_AGE
    }
    refused_posts = {game.channel_id: _describe_refused_posts(game) for game in games if game.channel_fault}
    faults = [
        await _find_channel_fault(guild, channel_id, threads=settings.threads) or refused_posts.get(channel_id)
        for channel_id in filter(None, channel_ids)
    ]
    faults += _describe_delivery_faults(delivery_faults)
    is_quarantined = "quarantined" in delivery_faults
    for game in games:
        player_faults = _find_player_faults(service, guild, game, request.user.id, is_quarantined=is_quarantined)
        faults += [fault async for fault in player_faults]
    lines = [f"- {fault}" for fault in faults if fault] or [
        "✅ I have every permission I need, and can reach everyone."
    ]
    await service.send_response(request, markup.build_list_message("**Health check**", lines))


def _describe_refused_posts(game: GameRecord) -> str:
    return (
        f"My last post in <#{game.channel_id}> was refused: {game.channel_fault}. "
        "I will try again with the next post, and every hour."
    )


def _describe_delivery_faults(faults: dict[str, DeliveryFault]) -> Iterator[str]:
    # The time of a DM's fault is left out: it would show when a team last acted in secret.
    if fault := faults.get("quarantined"):
        yield f"{fault.detail}, so I cannot start new DMs. Whoever hosts me must appeal to Discord."
    if fault := faults.get("blocked"):
        yield f"Some DMs are waiting: {fault.detail}. I will keep trying. If it lasts, tell whoever hosts me."
    if fault := faults.get("uploads_limited"):
        yield f"{fault.detail}, so my posts have no pictures or files. Only Discord can lift that."
    if fault := faults.get("rejected"):
        yield (
            f"A post in <#{fault.channel_id}> was skipped {markup.format_relative_time(fault.at)}: {fault.detail}. "
            "If this server filters messages, exempt my role from the filter."
        )


async def _find_channel_fault(guild: discord.Guild, channel_id: int, *, threads: bool) -> str | None:
    try:
        channel = guild.get_channel_or_thread(channel_id) or await guild.fetch_channel(channel_id)
    except discord.NotFound:
        advice = "Use `/mod move` for its games, and `/mod settings reset:channels` if games were to be made there."
        return f"<#{channel_id}> has been deleted. {advice}"
    except discord.Forbidden:
        return f"I cannot see <#{channel_id}>. Give me View Channel there."
    required_names = ["view_channel", "attach_files"]
    if isinstance(channel, discord.Thread) and channel.locked:
        return f"<#{channel_id}> is locked. Unlock it, or use `/mod move` in another channel."
    if isinstance(channel, discord.Thread | discord.ForumChannel):
        required_names.append("send_messages_in_threads")
    elif isinstance(channel, discord.VoiceChannel | discord.StageChannel):
        required_names += ["connect", "send_messages"]
    else:
        required_names += ["send_messages", *(["create_public_threads", "send_messages_in_threads"] if threads else [])]
    # A forum's own method denies Attach Files to whoever cannot create posts, which the bot never does.
    granted_permissions = (
        discord.abc.GuildChannel.permissions_for(channel, guild.me)
        if isinstance(channel, discord.ForumChannel)
        else channel.permissions_for(guild.me)
    )
    missing_names = [
        name.replace("_", " ").title() for name in required_names if not getattr(granted_permissions, name)
    ]
    return (
        f"In <#{channel_id}> I lack {format_list(missing_names)}. Grant that in the channel's settings."
        if missing_names
        else None
    )


async def _find_player_faults(
    service: GameService, guild: discord.Guild, game: GameRecord, moderator_id: int, *, is_quarantined: bool
) -> AsyncIterator[str]:
    advice = (
        "gets no DMs from me. They can" if is_quarantined else "has DMs closed. They can allow DMs from this server, or"
    )
    for user in game.players.values():
        player_label = f"Game #{game.id}: {markup.format_name(user)}"
        try:
            await guild.fetch_member(user.id)
        except discord.NotFound:
            yield f"{player_label} has left the server. `/mod replace` offers the seat to someone else."
            continue
        # A team's private message may be the first to fail, which an opponent must not learn.
        is_opponent = game.find_team(moderator_id) not in (None, game.find_team(user.id))
        if not is_opponent and (await service.store.get_profile(user.id)).dm_closed_at:
            yield f"{player_label} {advice} play through **My board**."
