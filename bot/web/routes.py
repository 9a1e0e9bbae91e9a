"""The routes of both modes: static files, the home page, and one seat's board, orders and history."""

import asyncio
from contextlib import suppress
from importlib.resources import files
from pathlib import PurePath

from aiohttp import web
from msgspec import Struct

from bot.app.web_orders import WebOrder, submit_web_order
from bot.store import web_boards
from bot.web import boards, commands, history, summaries
from bot.web.access import require_seat, require_user_id
from bot.web.responses import build_json_response, build_png_response, decode_body
from bot.web.site import SITE_KEY
from engine.core.menus import format_form_order
from engine.registry import RULESETS

MAX_FINISHED_GAMES = 30
POLL_TIMEOUT = 25
GAME_PATH = r"/api/games/{game:[0-9]{1,9}}"

_SEAT_PATH = GAME_PATH + "/seats/{seat}"
_STATIC_FILES = {file.name: file for file in files(__package__).joinpath("static").iterdir()}
_STATIC_FILES["fredoka.ttf"] = files("font_fredoka_one").joinpath("files/FredokaOne-Regular.ttf")
# Not `mimetypes`: some Windows registries map .js to text/plain, which browsers refuse to execute.
_CONTENT_TYPES = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
    ".ttf": "font/ttf",
}
ROUTES = web.RouteTableDef()


class OrderBody(Struct, frozen=True):
    text: str
    prompt: int | None = None
    values: tuple[str, ...] | None = None
    """The field values of a submitted form, whose verb is `text`."""


@ROUTES.get("/")
@ROUTES.get("/static/{name}")
async def _get_static_file(request: web.Request) -> web.Response:
    name = request.match_info.get("name", "index.html")
    if name not in _STATIC_FILES:
        raise web.HTTPNotFound
    return web.Response(body=_STATIC_FILES[name].read_bytes(), content_type=_CONTENT_TYPES[PurePath(name).suffix])


@ROUTES.get("/api/home")
async def _get_home(request: web.Request) -> web.Response:
    site, user_id = request.app[SITE_KEY], await require_user_id(request)
    games = await web_boards.list_started_games(site.service.store, user_id, MAX_FINISHED_GAMES)
    return build_json_response(
        {
            "mode": "practice" if site.is_practice else "discord",
            "rulesets": [*map(summaries.serialize_ruleset, RULESETS.values())],
            "games": [summaries.serialize_game(game, user_id) for game in games],
        }
    )


@ROUTES.get(_SEAT_PATH)
async def _get_board(request: web.Request) -> web.Response:
    """A commit that leaves this seat's board unchanged neither ends a long poll nor moves its deadline."""
    site, loop = request.app[SITE_KEY], asyncio.get_running_loop()
    deadline, has_timed_out = loop.time() + POLL_TIMEOUT, False
    while True:
        changed = site.service.game_changes.get_event(int(request.match_info["game"]))
        board = await boards.build_board(await require_seat(request))
        if has_timed_out or board["version"] != request.query.get("after"):
            return build_json_response(board)
        with suppress(TimeoutError):
            async with asyncio.timeout_at(deadline) as timeout:
                site.poll_timeouts.add(timeout)
                try:
                    await changed.wait()
                finally:
                    site.poll_timeouts.remove(timeout)
        has_timed_out = timeout.expired()


@ROUTES.post(_SEAT_PATH + "/orders")
async def _submit_order(request: web.Request) -> web.Response:
    body, access = await decode_body(request, OrderBody), await require_seat(request)
    text = body.text if body.values is None else format_form_order(body.text, body.values)
    order = WebOrder(access.snapshot.game.id, access.seat, access.player, text, body.prompt)
    notes, message = await commands.answer_command(access, text) or await submit_web_order(
        access.site.application, order
    )
    access = await require_seat(request)
    return build_json_response(
        {
            "board": await boards.build_board(access, notes),
            "dialog": message and await boards.build_dialog(access, message),
        }
    )


@ROUTES.get(_SEAT_PATH + "/picture")
async def _get_picture(request: web.Request) -> web.Response:
    """Return the seat's picture with that `digest` or, once it has left the cache, the current one."""
    access = await require_seat(request)
    pictures, game_id = access.site.pictures, access.snapshot.game.id
    picture = pictures.find_picture(game_id, access.seat, request.query.get("digest", ""))
    picture = picture or await pictures.get_picture(game_id, access.seat, boards.build_board_render_request(access))
    return build_png_response(picture.png)


@ROUTES.get(_SEAT_PATH + "/replay")
async def _get_replay(request: web.Request) -> web.Response:
    access = await require_seat(request)
    if gif := await access.site.pictures.get_replay(access.site.service, access.snapshot, access.seat):
        return web.Response(body=gif, content_type="image/gif")
    raise web.HTTPNotFound(text="There is no turn to replay yet.")


@ROUTES.get(_SEAT_PATH + "/history")
async def _get_history(request: web.Request) -> web.Response:
    access = await require_seat(request)
    viewer = history.select_viewer(access, request.query.get("viewer"))
    return build_json_response(await history.build_history(access, viewer))


@ROUTES.get(_SEAT_PATH + "/history/{turn:now|[0-9]{1,6}}")
async def _get_history_picture(request: web.Request) -> web.Response:
    access = await require_seat(request)
    viewer = history.select_viewer(access, request.query.get("viewer"))
    render_request = await history.build_step_render_request(access, viewer, request.match_info["turn"])
    return build_png_response((await access.site.pictures.render_picture(render_request)).png)
