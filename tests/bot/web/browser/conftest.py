import shutil
from random import Random
from types import SimpleNamespace

import pytest
from aiohttp import ClientSession
from playwright.async_api import async_playwright, expect

from bot.services import game_creation
from bot.web import practice
from tests.bot.web.browser.board_page import PHONE_VIEWPORT, BoardPage
from tests.bot.web.page_client import TIMEOUT, run_practice_server

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
OFFLINE_ARGUMENTS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
]


@pytest.fixture(autouse=True)
def pin_random_seed(monkeypatch):
    monkeypatch.setattr(game_creation, "generate_seed", lambda: "browser")
    monkeypatch.setattr(practice, "secrets", SimpleNamespace(randbits=Random(0).getrandbits))


@pytest.fixture
async def page():
    if not CHROMIUM:
        pytest.skip("there is no chromium on PATH")
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=CHROMIUM, args=OFFLINE_ARGUMENTS)
        page = await browser.new_page(viewport=PHONE_VIEWPORT, has_touch=True, is_mobile=True)
        expect.set_options(timeout=TIMEOUT * 1000)
        page_errors = []
        page.on("pageerror", lambda error: page_errors.append(error))
        page.on("console", lambda line: "Content Security Policy" in line.text and page_errors.append(line.text))
        yield page
        await browser.close()
        assert not page_errors


@pytest.fixture
async def board(page, tmp_path):
    async with run_practice_server(tmp_path / "practice.db") as address, ClientSession(address) as http:
        yield BoardPage(page, http, address)
