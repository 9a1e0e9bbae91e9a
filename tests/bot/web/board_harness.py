"""The web board for Discord games, on an application whose platform records its DMs and whose clock is set by hand."""

import asyncio
import re
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from contextlib import AsyncExitStack, asynccontextmanager
from itertools import count
from unittest.mock import patch

from aiohttp import ClientSession, DummyCookieJar

from bot.app.application import Application
from bot.messaging.messages import ComponentContext, Request
from bot.models.records import TimeControl, User
from bot.runtime import workers
from bot.services import game_creation
from bot.store.queries import Store
from bot.web import server
from bot.web.practice import NullPlatform
from bot.web.site import Site
from engine.registry import RULESETS
from tests.bot.web.page_client import TIMEOUT, PageClient

HOST = "board.test"
"""Only ever a header's value: every connection is to the loopback interface."""
COOKIE_NAME = "__Host-flagpost"
ANN, BOB, CAT, DAN = (User(user_id, name) for user_id, name in enumerate(["ann", "bob", "cat", "dan"], 101))


class RecordingPlatform(NullPlatform):
    def __init__(self):
        self.deliveries = defaultdict(list)
        """Each ("send" or "edit", message), by channel or user id."""

    async def send_message(self, channel_id, message, picture, nonce):
        self.deliveries[channel_id].append(("send", message))
        return len(self.deliveries[channel_id])

    async def edit_message(self, channel_id, message_id, message, picture):
        self.deliveries[channel_id].append(("edit", message))


class BoardHarness:
    def __init__(self, store, cleanup):
        self.store, self._cleanup = store, cleanup
        self.now, self._request_ids = 1_800_000_000.0, count(1)
        self.platform = RecordingPlatform()
        self.application = Application(store, self.platform, lambda: self.now)
        self.port, self.site = None, Site(self.application, f"https://{HOST}")

    async def start_game(self, *players, rules="camp", scenario=None):
        """Seat `players` in the rule set's order of seats."""
        scenario = scenario or {}
        config = game_creation.GameConfig(
            rules=RULESETS[rules],
            scenario=scenario,
            time_control=TimeControl(None),
            server_id=1,
            channel_id=2,
            creator=players[0],
            players=players,
            entropy=0,
            reserved_seats=dict(zip(RULESETS[rules].get_seats(scenario), players, strict=True)),
        )
        await game_creation.create_game(self.application.service, config)
        async with asyncio.timeout(TIMEOUT):
            while await self.store.fetch_rows("SELECT 1 FROM outbox"):  # noqa: ASYNC110
                await asyncio.sleep(0.002)

    async def wait_for_delivery(self, *users):
        async with asyncio.timeout(TIMEOUT):
            while any(self.application.service.outbox.count_queued(user.id) for user in users):  # noqa: ASYNC110
                await asyncio.sleep(0.002)

    async def wait_for_poll(self):
        """Wait until a long poll has found its board unchanged."""
        async with asyncio.timeout(TIMEOUT):
            while not self.site.poll_timeouts:  # noqa: ASYNC110
                await asyncio.sleep(0.002)

    async def send_dm(self, user, text, **fields):
        """Return the text of the last message that `user` has then received."""
        await self.application.handle_request(
            Request(id=next(self._request_ids), user=user, sent_at=self.now, text=text, **fields)
        )
        await self.wait_for_delivery(user)
        return self.platform.deliveries[user.id][-1][1].text

    async def erase_user(self, user):
        await self.send_dm(user, "privacy erase confirmed", component_context=ComponentContext())

    async def request_link_token(self, user):
        return re.search(rf"<https://{HOST}/#token=([\w-]+)>", await self.send_dm(user, "link"))[1]

    def create_browser(self):
        http = ClientSession(f"http://127.0.0.1:{self.port}", headers={"Host": HOST}, cookie_jar=DummyCookieJar())
        self._cleanup.push_async_callback(http.close)
        return PageClient(http)

    async def open_link(self, token, browser=None):
        """Return the browser, which has a cookie only if `token` was accepted."""
        browser = browser or self.create_browser()
        response = await browser.http.post("/api/session", json={"token": token})
        if response.cookies:
            browser.http.headers["Cookie"] = f"{COOKIE_NAME}={response.cookies[COOKIE_NAME].value}"
        return browser

    async def sign_in(self, user):
        return await self.open_link(await self.request_link_token(user))

    async def dump_database(self):
        tables = await self.store.fetch_rows("SELECT name FROM sqlite_schema WHERE type = 'table'")
        return repr([await self.store.fetch_rows(f"SELECT * FROM {table}") for (table,) in tables])


@asynccontextmanager
async def open_board_harness(path):
    async with AsyncExitStack() as cleanup:
        cleanup.enter_context(patch.object(game_creation, "generate_seed", lambda: "club"))
        cleanup.enter_context(patch.object(workers, "create_pool", ThreadPoolExecutor))
        store = await Store.open(path)
        cleanup.push_async_callback(store.close)
        harness = BoardHarness(store, cleanup)
        cleanup.push_async_callback(harness.application.close)
        await harness.application.start()
        harness.application.handle_connect(missed_messages=False)
        with patch.object(server, "Site", return_value=harness.site):
            harness.port = await cleanup.enter_async_context(
                server.run_board_server(harness.application, harness.site.public_url, "127.0.0.1", 0)
            )
        yield harness
