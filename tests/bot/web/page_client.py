"""An HTTP client for the web API."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any

from aiohttp import ClientSession

from bot.store.queries import Store
from bot.web.server import run_server

Json = dict[str, Any]
TIMEOUT = 30


@asynccontextmanager
async def run_practice_server(database: Path, port: int = 0) -> AsyncIterator[str]:
    store = await Store.open(database)
    try:
        async with run_server(store, port) as address:
            yield address
    finally:
        await store.close()


class PageClient:
    def __init__(self, http: ClientSession, game_id: int = 1) -> None:
        self.http, self.game_id, self.path = http, game_id, f"/api/games/{game_id}"

    @classmethod
    async def create_game(cls, http: ClientSession, rules: str = "camp", **setup: Any) -> PageClient:
        response = await http.post("/api/games", json={"rules": rules, **setup}, raise_for_status=True)
        return cls(http, (await response.json())["id"])

    async def fetch_json(self, path: str, **query: str) -> Json:
        return await (await self.http.get(path, params=query, raise_for_status=True)).json()

    async def fetch_file(self, src: str) -> bytes:
        return await (await self.http.get(src, raise_for_status=True)).read()

    async def fetch_board(self, seat: str, **query: str) -> Json:
        return await self.fetch_json(f"{self.path}/seats/{seat}", **query)

    async def wait_for_question(self, seat: str, expected_text: str) -> Json:
        """Long-poll, and return the first board whose question contains `expected_text`."""
        async with asyncio.timeout(TIMEOUT):
            board = await self.fetch_board(seat)
            while expected_text not in board["questionHtml"]:
                board = await self.fetch_board(seat, after=board["version"])
        return board

    async def submit_order(self, seat: str, text: str, prompt: int | None = None, **fields: Any) -> Json:
        """Return the board and the dialog."""
        body = {"text": text, "prompt": prompt, **fields}
        response = await self.http.post(f"{self.path}/seats/{seat}/orders", json=body, raise_for_status=True)
        return await response.json()

    async def submit_text(self, seat: str, text: str) -> Json:
        """Return the board."""
        return (await self.submit_order(seat, text))["board"]


def list_choice_texts(board: Json) -> list[str]:
    return [choice["text"] for row in board["rows"] for choice in row["choices"]]
