"""A player's own settings."""

from msgspec.structs import replace

from bot.messaging import markup
from bot.messaging.messages import Message, Request
from bot.models import time_control, time_zones
from bot.services.game_service import GameService
from bot.store import writes
from engine.core.formatting import escape_markdown


async def show_settings(service: GameService, request: Request, arguments: list[str]) -> None:
    await update_settings(service, request)


async def update_settings(
    service: GameService,
    request: Request,
    zone: str | None = None,
    quiet: str | None = None,
    reminders: bool | None = None,
) -> None:
    current = (await service.store.get_profile(request.user.id)).preferences
    updated = replace(
        current,
        zone=time_zones.parse_zone(zone) if zone else current.zone,
        quiet=time_control.parse_quiet_hours(quiet) if quiet else current.quiet,
        reminders=current.reminders if reminders is None else reminders,
    )
    text = markup.join_lines(
        "**Your settings**",
        f"- Time zone: {escape_markdown(time_zones.format_zone(updated.zone))}",
        f"- Quiet hours: {f'{updated.quiet[0]:%H:%M} to {updated.quiet[1]:%H:%M}' if updated.quiet else 'none'}",
        f"- Reminders: {'on' if updated.reminders else 'off'}",
        "-# Change them with `/settings`. A clock that is already running keeps its deadline.",
    )
    await service.send_response(
        request,
        Message(text),
        [writes.save_preferences(request.user.id, updated)] if updated != current else [],
    )
