import pytest
from aiohttp import ClientSession

from tests.bot.web.page_client import run_practice_server


@pytest.fixture
async def http(tmp_path):
    async with run_practice_server(tmp_path / "practice.db") as address, ClientSession(address) as session:
        yield session
