"""Decoding request bodies and building responses."""

import msgspec
from aiohttp import web


async def decode_body[T](request: web.Request, body_type: type[T]) -> T:
    return msgspec.json.decode(await request.read(), type=body_type)


def build_json_response(body: object) -> web.Response:
    return web.Response(body=msgspec.json.encode(body), content_type="application/json")


def build_png_response(png: bytes) -> web.Response:
    return web.Response(body=png, content_type="image/png")
