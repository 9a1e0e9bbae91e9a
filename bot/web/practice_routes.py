"""The routes that only the practice table has."""

import msgspec
from aiohttp import web

from bot.messaging.render_requests import build_preview_request
from bot.models.records import GameRecord
from bot.web import practice
from bot.web.responses import build_json_response, build_png_response, decode_body
from bot.web.routes import GAME_PATH
from bot.web.site import SITE_KEY

ROUTES = web.RouteTableDef()


@ROUTES.post("/api/games")
async def _create_game(request: web.Request) -> web.Response:
    setup = await decode_body(request, practice.GameSetup)
    return build_json_response({"id": await practice.create_practice_game(request.app[SITE_KEY].service, setup)})


@ROUTES.post(GAME_PATH + "/rematch")
async def _create_rematch(request: web.Request) -> web.Response:
    game = await _load_game(request)
    return build_json_response({"id": await practice.create_rematch(request.app[SITE_KEY].service, game)})


@ROUTES.delete(GAME_PATH)
async def _delete_game(request: web.Request) -> web.Response:
    await request.app[SITE_KEY].service.delete_game((await _load_game(request)).id)
    return build_json_response({})


@ROUTES.get("/preview")
async def _get_preview(request: web.Request) -> web.Response:
    setup = msgspec.convert(dict(request.query), practice.GameSetup, strict=False)
    rules, scenario = setup.get_ruleset(), await setup.build_scenario()
    render_request = build_preview_request(rules, scenario, next(iter(rules.get_seats(scenario))))
    return build_png_response((await request.app[SITE_KEY].pictures.render_picture(render_request)).png)


async def _load_game(request: web.Request) -> GameRecord:
    game_id = int(request.match_info["game"])
    if stored := await request.app[SITE_KEY].service.store.get_game(game_id):
        return stored.game
    raise web.HTTPNotFound(text=f"There is no game #{game_id}.")
