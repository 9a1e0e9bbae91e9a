"""Blocks cross-origin requests, embedding, DNS rebinding and floods, and turns errors into responses."""

import re

import msgspec
from aiohttp import web
from aiohttp.typedefs import Handler, Middleware
from cachetools import LRUCache

from bot.runtime.rate_limits import Rate, RateLimiter
from bot.runtime.tasks import log_error
from bot.web.access import find_user_id
from bot.web.site import SITE_KEY
from engine.core.errors import InvalidScenarioError, UserError

CLIENT_RATE = Rate(10, burst=150)
MAX_TRACKED_CLIENTS = 10_000

_LOOPBACK_PATTERN = re.compile(r"(127\.0\.0\.1|localhost)(:\d{1,5})?")
_SECURITY_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; font-src 'self'; "
        "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    ),
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
    "Server": "Flagpost",
}


@web.middleware
async def require_same_origin(request: web.Request, handler: Handler) -> web.StreamResponse:
    # After DNS rebinding to 127.0.0.1, the Host header still holds the other site's name.
    host, public_url = request.headers.get("Host", ""), request.app[SITE_KEY].public_url
    is_own_host = host == public_url.partition("://")[2] if public_url else _LOOPBACK_PATTERN.fullmatch(host)
    if not is_own_host or request.headers.get("Origin") not in (None, public_url or f"http://{host}"):
        raise web.HTTPForbidden(
            text=f"Flagpost answers only its own page, at {public_url or 'the address that it printed'}."
        )
    # Cross-origin JSON requires a CORS preflight, even in a browser that omits Origin.
    if request.method == "POST" and request.content_type != "application/json":
        raise web.HTTPUnsupportedMediaType(text="Send JSON.")
    return await handler(request)


def create_rate_limiter() -> Middleware:
    """Limit each signed-in user and, separately, each other address, so that a flood locks no player out."""
    limiters: LRUCache[int | str, RateLimiter] = LRUCache(MAX_TRACKED_CLIENTS)

    @web.middleware
    async def limit_rate(request: web.Request, handler: Handler) -> web.StreamResponse:
        # The last entry is the one that the reverse proxy added.
        address = request.headers.get("X-Forwarded-For", request.remote or "").rpartition(",")[2][-64:]
        if not limiters.setdefault(await find_user_id(request) or address, RateLimiter(CLIENT_RATE)).try_acquire():
            raise web.HTTPTooManyRequests(text="That is too fast. Try again in a moment.", headers={"Retry-After": "1"})
        return await handler(request)

    return limit_rate


@web.middleware
async def translate_errors(request: web.Request, handler: Handler) -> web.StreamResponse:
    try:
        return await handler(request)
    except (UserError, InvalidScenarioError) as error:
        raise web.HTTPBadRequest(text=str(error)) from error
    except (msgspec.DecodeError, UnicodeError) as error:
        raise web.HTTPBadRequest(text=f"That is not the JSON that I expected: {error}") from error
    except web.HTTPException, ConnectionError:
        raise
    except Exception as error:
        # aiohttp would log the error's message, which may contain a secret.
        log_error("A web request failed", error)
        raise web.HTTPInternalServerError(text="Something went wrong on my side. Please try again.") from None


async def add_headers(request: web.Request, response: web.StreamResponse) -> None:
    response.headers.update(_SECURITY_HEADERS)
    if request.app[SITE_KEY].is_https:
        response.headers["Strict-Transport-Security"] = "max-age=31536000"
