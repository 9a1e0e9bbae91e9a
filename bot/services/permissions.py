"""Server permission checks. The platform's command permissions can be overridden, so they are not trusted."""

from bot.messaging.messages import Request
from bot.models.records import ServerSettings
from bot.store.queries import Store
from engine.core.errors import RequestError
from engine.core.formatting import format_list


def _has_moderator_rights(settings: ServerSettings, request: Request) -> bool:
    return request.can_manage_server or settings.moderator_role in request.role_ids


async def is_moderator(store: Store, request: Request) -> bool:
    return request.server_id is not None and _has_moderator_rights(
        await store.get_server_settings(request.server_id), request
    )


async def require_moderator(store: Store, request: Request) -> int:
    """Return the id of the server that the requester moderates."""
    if request.server_id is None or not await is_moderator(store, request):
        raise RequestError("That is for moderators: those with Manage Server, or the role chosen in `/mod settings`.")
    return request.server_id


def require_game_channel(settings: ServerSettings, request: Request, parent_channel_id: int | None) -> None:
    if settings.channels and not {request.channel_id, parent_channel_id} & set(settings.channels):
        channel_mentions = [f"<#{channel_id}>" for channel_id in settings.channels]
        raise RequestError(f"Games on this server are made in {format_list(channel_mentions, 'or')}.")


def require_starter_role(settings: ServerSettings, request: Request) -> None:
    if (
        settings.starter_role
        and settings.starter_role not in request.role_ids
        and not _has_moderator_rights(settings, request)
    ):
        raise RequestError(f"On this server, games are started by members with the <@&{settings.starter_role}> role.")
