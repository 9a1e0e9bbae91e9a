"""Starts and stops the web server, for the practice table or for Discord games."""

import os
import time
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager

from aiohttp import web

from bot.app.application import Application
from bot.app.errors import PortUnavailableError
from bot.features.lobby.uploads import MAX_UPLOAD_BYTES
from bot.runtime.tasks import log
from bot.store.queries import Store
from bot.web import middleware, practice_routes, routes, session_routes
from bot.web.practice import NullPlatform
from bot.web.site import SITE_KEY, Site

PRACTICE_HOST = "127.0.0.1"
SHUTDOWN_TIMEOUT = 1
MAX_REQUEST_BYTES = 16 * 1024
MAX_PRACTICE_REQUEST_BYTES = 4 * MAX_UPLOAD_BYTES
"""Enough for a map and a roster in base64."""


@asynccontextmanager
async def run_server(store: Store, port: int) -> AsyncIterator[str]:
    """Serve the practice table, and yield its URL. A `port` of 0 selects a free port."""
    application = Application(store, NullPlatform(), time.time)
    application.service.is_single_user = True
    app = _create_web_app(Site(application, None), practice_routes.ROUTES, MAX_PRACTICE_REQUEST_BYTES)
    try:
        await application.start()
        application.handle_connect(missed_messages=False)
        async with _listen(app, PRACTICE_HOST, port, "--port") as bound_port:
            yield f"http://{PRACTICE_HOST}:{bound_port}/"
    finally:
        await application.close()


@asynccontextmanager
async def run_board_server(application: Application, public_url: str, host: str, port: int) -> AsyncIterator[int]:
    """Serve the games of `application`, which must have been started, and yield the bound port."""
    app = _create_web_app(Site(application, public_url), session_routes.ROUTES, MAX_REQUEST_BYTES)
    app.middlewares.append(middleware.create_rate_limiter())
    async with _listen(app, host, port, "FLAGPOST_WEB_HOST or FLAGPOST_WEB_PORT") as bound_port:
        application.service.web_url = public_url
        log.info("The web board is at %s, and listens on %s port %d", public_url, host, bound_port)
        yield bound_port


def _create_web_app(site: Site, mode_routes: web.RouteTableDef, max_request_bytes: int) -> web.Application:
    app = web.Application(
        middlewares=[middleware.require_same_origin, middleware.translate_errors], client_max_size=max_request_bytes
    )
    app[SITE_KEY] = site
    app.on_response_prepare.append(middleware.add_headers)
    app.add_routes([*routes.ROUTES, *mode_routes])
    return app


@asynccontextmanager
async def _listen(app: web.Application, host: str, port: int, setting_name: str) -> AsyncIterator[int]:
    """Yield the bound port."""
    runner = web.AppRunner(app, access_log=None, shutdown_timeout=SHUTDOWN_TIMEOUT)
    async with AsyncExitStack() as cleanup:
        await runner.setup()
        cleanup.push_async_callback(runner.cleanup)
        cleanup.callback(app[SITE_KEY].release_polls)
        try:
            await web.TCPSite(runner, host, port).start()
        except OSError as error:
            reason = os.strerror(error.errno) if error.errno and error.errno > 0 else error
            raise PortUnavailableError(
                f"Cannot listen on {host} port {port}: {reason}. Choose another with {setting_name}."
            ) from error
        yield runner.addresses[0][1]
