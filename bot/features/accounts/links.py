"""Signing in to the web board: single-use links, and the sessions that they become."""

import secrets

from bot.messaging.messages import Message, Request
from bot.models.time_control import DAY
from bot.services.game_service import GameService
from bot.store import web_sessions
from engine.core.errors import RequestError

LINK_LIFETIME_MINUTES = 10
SESSION_LIFETIME_DAYS = 30


async def send_link(service: GameService, request: Request, arguments: list[str]) -> None:
    if not service.web_url:
        raise RequestError("Whoever runs me has not turned the web board on. Everything can be played here.")
    token = secrets.token_urlsafe()
    game_id = request.component_context.game_id if request.component_context else request.game_id
    address = f"{service.web_url}/#token={token}" + (f"&game={game_id}" if game_id else "")
    # Angle brackets suppress the link preview.
    text = (
        f"🗺️ Open your board: <{address}>\n"
        f"-# It works once, within {LINK_LIFETIME_MINUTES} minutes, and shows your secrets, so do not share it. "
        "`link revoke` signs every browser out."
    )
    link_write = web_sessions.insert_link(token, request.user.id, service.now() + LINK_LIFETIME_MINUTES * 60)
    # A silent response to a tap does not replace the board.
    await service.send_unstored_response(request, Message(text, silent=bool(request.reply)), [link_write])


async def revoke_sessions(service: GameService, request: Request, arguments: list[str]) -> None:
    message = Message("✅ Every browser is signed out, and your unused links no longer work.")
    await service.send_response(request, message, [web_sessions.delete_user_sessions(request.user.id)])


async def redeem_link(service: GameService, link_token: str) -> str | None:
    """Return the token of a new session, or None if `link_token` is unknown, used, expired or revoked."""
    store, now, session_token = service.store, service.now(), secrets.token_urlsafe()
    if not await web_sessions.find_user_id(store, link_token, now, is_link=True):
        return None
    expires_at = now + SESSION_LIFETIME_DAYS * DAY
    await store.commit_writes([web_sessions.redeem_link(link_token, session_token, now, expires_at)])
    return session_token if await web_sessions.find_user_id(store, session_token, now) else None
