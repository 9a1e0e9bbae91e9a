"""The routes that sign a browser in and out. The practice table has none."""

from aiohttp import web
from msgspec import Struct

from bot.features.accounts import links
from bot.models.time_control import DAY
from bot.store import web_sessions
from bot.web.access import find_user_id, get_cookie_name, get_session_token
from bot.web.responses import build_json_response, decode_body
from bot.web.site import SITE_KEY, Site

ROUTES = web.RouteTableDef()


class SessionBody(Struct, frozen=True):
    token: str


@ROUTES.post("/api/session")
async def _create_session(request: web.Request) -> web.Response:
    site = request.app[SITE_KEY]
    session_token = await links.redeem_link(site.service, (await decode_body(request, SessionBody)).token)
    if not session_token:
        raise web.HTTPUnauthorized(text="That link is used, expired or revoked. Send `link` to the bot for a new one.")
    await _delete_current_session(request)
    return _build_cookie_response(site, session_token, links.SESSION_LIFETIME_DAYS * DAY)


@ROUTES.delete("/api/session")
async def _delete_session(request: web.Request) -> web.Response:
    await _delete_current_session(request)
    return _build_cookie_response(request.app[SITE_KEY], "", 0)


async def _delete_current_session(request: web.Request) -> None:
    if await find_user_id(request):
        store = request.app[SITE_KEY].service.store
        await store.commit_writes([web_sessions.delete_session(get_session_token(request))])


def _build_cookie_response(site: Site, token: str, max_age: int) -> web.Response:
    response = build_json_response({})
    response.set_cookie(
        get_cookie_name(site), token, max_age=max_age, httponly=True, samesite="Strict", secure=site.is_https
    )
    return response
