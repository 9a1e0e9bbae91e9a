"""Links to the web board for Discord games."""

import re

from playwright.async_api import expect

from bot.web.server import run_board_server
from tests.bot.web.board_harness import ANN, BOB, open_board_harness


async def test_link_signs_in_once_and_revocation_removes_the_board(page, tmp_path, unused_tcp_port):
    address = f"http://127.0.0.1:{unused_tcp_port}"
    async with (
        open_board_harness(tmp_path / "flagpost.db") as harness,
        run_board_server(harness.application, address, "127.0.0.1", unused_tcp_port),
    ):

        async def request_link():
            return re.search("<(http.*?)>", await harness.send_dm(ANN, "link", game_id=1))[1]

        await harness.start_game(ANN, BOB)
        link = await request_link()
        await page.goto(link)
        await expect(page.locator(".canvas img")).to_have_attribute("src", re.compile("/blue/"))
        assert page.url == f"{address}/#1/blue"

        await page.get_by_role("link", name="All games").tap()
        await expect(page.get_by_role("link", name="#1 Summer Camp")).to_contain_text("bob")
        assert await page.get_by_role("button").all_inner_texts() == ["Sign out"]
        await page.get_by_role("button", name="Sign out").tap()
        await expect(page.get_by_text("To open your boards")).to_be_visible()

        await page.goto(link)
        await expect(page.get_by_text("That link did not sign you in")).to_be_visible()
        assert page.url == f"{address}/"

        await page.goto(await request_link())
        await page.get_by_role("button", name="Log").tap()
        await expect(page.get_by_role("dialog")).to_be_visible()
        await harness.send_dm(ANN, "link revoke")
        # Any change to the game ends the long poll.
        await harness.send_dm(BOB, "ready")
        await expect(page.get_by_text("To open your boards")).to_be_visible()
        await expect(page.get_by_role("dialog")).to_be_hidden()
