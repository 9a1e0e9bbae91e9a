"""Drives the web board by touch, and the other seats over HTTP."""

import asyncio
import math
import re
import time
from contextlib import asynccontextmanager

from playwright.async_api import expect

PHONE_VIEWPORT = {"width": 390, "height": 664}
DOUBLE_TAP_INTERVAL = 0.45
DOUBLE_TAP_DISTANCE = 60


class BoardPage:
    def __init__(self, page, http, address):
        self.page, self.http, self.address = page, http, address
        self.game_id = self.seat = None
        self.sent_orders = []
        self._last_tap_point, self._last_tap_time = (0, 0), 0
        page.on("request", self._record_order)

    def _record_order(self, request):
        if request.url.endswith("/orders"):
            self.sent_orders.append(request.post_data_json["text"])

    async def open_game(self, rules, seat, *, ready_seats=(), **setup):
        response = await self.http.post("/api/games", json={"rules": rules, **setup}, raise_for_status=True)
        self.game_id, self.seat = (await response.json())["id"], seat
        for ready_seat in ready_seats:
            await self.post_order(ready_seat, "ready")
        await self.page.goto(f"{self.address}#{self.game_id}/{seat}")
        return await self.wait_for_board()

    async def fetch_board(self, seat=None):
        response = await self.http.get(f"/api/games/{self.game_id}/seats/{seat or self.seat}", raise_for_status=True)
        return await response.json()

    async def post_order(self, seat, text):
        path = f"/api/games/{self.game_id}/seats/{seat}/orders"
        await self.http.post(path, json={"text": text, "prompt": None}, raise_for_status=True)

    async def wait_for_board(self):
        """Return the server's current board once the page shows it."""
        board = await self.fetch_board()
        await self.page.wait_for_selector(f'.game[data-version="{board["version"]}"]:not(.busy)')
        return board

    def find_location(self, location):
        return self.page.locator(f'[data-location="{location}"]')

    def find_button(self, name):
        """`name` is a regular expression."""
        return self.page.get_by_role("button", name=re.compile(name))

    async def get_centre(self, locator):
        await locator.scroll_into_view_if_needed()
        box = await locator.bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    async def tap_element(self, locator):
        """Waits where needed, so that two intended taps are not read as a double tap."""
        point = await self.get_centre(locator)
        if math.dist(point, self._last_tap_point) < DOUBLE_TAP_DISTANCE:
            await asyncio.sleep(self._last_tap_time + DOUBLE_TAP_INTERVAL - time.monotonic())
        await self.page.touchscreen.tap(*point)
        self._last_tap_point, self._last_tap_time = point, time.monotonic()

    async def tap_location(self, location):
        await self.tap_element(self.find_location(location))

    async def tap_button(self, name):
        await self.tap_element(self.find_button(name).first)

    @asynccontextmanager
    async def expect_order(self):
        async with self.page.expect_response("**/orders"):
            yield
        await self.page.wait_for_selector(".game:not(.busy)")

    async def submit_button(self, name):
        async with self.expect_order():
            await self.tap_button(name)

    async def submit_action(self, action):
        order_count = len(self.sent_orders)
        async with self.expect_order():
            for location in action["targets"]:
                await self.tap_location(location)
            if await self.page.locator(".game:not(.busy) .selection header").count():
                await self.tap_button(f"^{re.escape(action['label'])}")
        assert self.sent_orders[order_count:] == [action["order"]]

    async def type_order(self, text):
        if not await self.page.get_by_label("Type an order").is_visible():
            await self.tap_button("^Type$")
        await self.page.get_by_label("Type an order").fill(text)
        await self.page.keyboard.press("Enter")

    @asynccontextmanager
    async def hold_orders(self):
        """Delays every order's request until the block ends."""
        await self.page.evaluate(
            """() => {
                const originalFetch = fetch;
                const released = new Promise((resolve) => (window.releaseOrders = resolve));
                window.fetch = async (url, options) => {
                    if (url.endsWith("/orders")) await released;
                    return originalFetch(url, options);
                };
            }"""
        )
        yield
        await self.page.evaluate("releaseOrders()")

    async def assert_fits_viewport(self):
        """The picture, the question, the newest news and every control are in view, and the page cannot scroll."""
        clipped_elements = await self.page.evaluate(
            """() => [...document.querySelectorAll(
                    ".canvas, .question, .news > .news-item, .controls > .button, .toolbar .tool:not([hidden])"
                )].filter((element) => {
                    const box = element.getBoundingClientRect();
                    const parent = element.parentElement.getBoundingClientRect();
                    return box.top < Math.max(0, parent.top) - 1 || box.left < -1 || box.right > innerWidth + 1
                        || box.bottom > Math.min(innerHeight, parent.bottom) + 1;
                }).map((element) => element.outerHTML.slice(0, 100))"""
        )
        assert not clipped_elements
        page_size = "({width: document.documentElement.scrollWidth, height: document.documentElement.scrollHeight})"
        assert await self.page.evaluate(page_size) == PHONE_VIEWPORT

    async def expect_question(self, text):
        await expect(self.page.locator(".question")).to_contain_text(text)
