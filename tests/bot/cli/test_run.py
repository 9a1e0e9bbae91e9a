"""The real `flagpost run` process, pointed at the loopback Discord."""

import asyncio
import re
import signal
import socket
import sqlite3
import sys
from contextlib import closing

import pytest
from aiohttp import ClientSession, CookieJar

from bot.discord.permission_check import REQUIRED_PERMISSIONS
from bot.store import writes
from bot.store.queries import Store
from tests.bot.store.corruption import corrupt_root_page, skip_first_integrity_check
from tests.loopback.process import TIMEOUT_SECONDS, Bot
from tests.loopback.server import TOKEN, open_loopback


@pytest.fixture
async def discord():
    async with open_loopback() as discord:
        yield discord


@pytest.fixture
async def bot(discord, tmp_path):
    bot = Bot(discord, tmp_path)
    yield bot
    await bot.kill_process()


async def read_startup_error(bot):
    await bot.launch_process()
    assert await bot.wait_for_exit() == 2
    [line] = bot.log.splitlines()
    return line


async def test_missing_token_is_reported(bot, tmp_path):
    (tmp_path / ".env").write_text("DISCORD_TOKEN=")
    assert "DISCORD_TOKEN is not set" in await read_startup_error(bot)


async def test_rejected_token_is_reported_without_its_value(bot, tmp_path):
    (tmp_path / ".env").write_text("DISCORD_TOKEN=bad.token")
    line = await read_startup_error(bot)
    assert "Discord rejected DISCORD_TOKEN" in line
    assert "bad.token" not in line


async def test_unwritable_database_is_reported(bot, tmp_path):
    bot.database = tmp_path / ".env" / "flagpost.db"
    assert "Cannot use the database" in await read_startup_error(bot)


async def test_newer_schema_is_rejected(bot):
    with closing(sqlite3.connect(bot.database)) as connection:
        connection.execute("PRAGMA user_version = 999")
    assert "newer Flagpost" in await read_startup_error(bot)


async def create_corrupt_database(path, table):
    store = await Store.open(path)
    await store.commit_writes([writes.set_dm_channel(7, 8)])
    await store.close()
    corrupt_root_page(path, table)


async def test_corruption_in_unread_table_is_detected(bot):
    await create_corrupt_database(bot.database, "events")
    await bot.launch_process()
    assert await bot.wait_for_exit() == 2
    assert "is corrupt: table events " in bot.log.splitlines()[-1]
    assert "copy your latest backup" in bot.log.splitlines()[-1]


@pytest.mark.parametrize("table", ["uptime", "outbox", "people"])
async def test_corruption_found_while_running_stops_the_bot(bot, table):
    await create_corrupt_database(bot.database, table)
    bot.patches = [f"{skip_first_integrity_check.__module__}:{skip_first_integrity_check.__name__}"]
    await bot.launch_process()
    assert await bot.wait_for_exit() == 2
    assert f"is corrupt: table {table} " in bot.log.splitlines()[-1]
    assert "Cannot reach Discord" not in bot.log
    # A supervisor's restart must not log in again.
    bot.log = bot.stdout = ""
    assert f"is corrupt: table {table} " in await read_startup_error(bot)
    assert not bot.stdout


async def test_second_process_is_rejected(bot):
    store = await Store.open(bot.database)
    try:
        assert "Another Flagpost is already using" in await read_startup_error(bot)
    finally:
        await store.close()


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot send these signals to one child")
@pytest.mark.parametrize("stop_signal", [signal.SIGTERM, signal.SIGINT])
async def test_prints_invite_and_stops_on_signal(bot, tmp_path, stop_signal):
    (tmp_path / ".env").write_text(f'\ufeff# As Notepad saves it\r\nDISCORD_TOKEN = "{TOKEN}" \r\n', encoding="utf-8")
    await bot.start_process()
    assert await bot.stop_process(stop_signal) == 0
    assert f"permissions={REQUIRED_PERMISSIONS.value}" in bot.stdout
    assert "Traceback" not in bot.log
    assert TOKEN not in bot.stdout + bot.log
    assert not (tmp_path / "flagpost.db-wal").exists()


def append_settings(directory, **settings):
    with (directory / ".env").open("a", encoding="utf-8") as file:
        file.writelines(f"\n{name}={value}" for name, value in settings.items())


async def test_web_port_is_bound_only_if_the_public_url_is_set(bot, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as listener:
        append_settings(tmp_path, FLAGPOST_WEB_PORT=listener.getsockname()[1])
        await bot.start_process()
        assert await bot.stop_process() == 0
        append_settings(tmp_path, FLAGPOST_PUBLIC_URL="https://board.test")
        await bot.launch_process()
        assert await bot.wait_for_exit() == 2
    assert "Choose another with FLAGPOST_WEB_HOST or FLAGPOST_WEB_PORT" in bot.log.splitlines()[-1]


async def test_link_signs_in_and_is_redacted_in_the_debug_log(bot, discord, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as listener:
        port = listener.getsockname()[1]
    address = f"http://127.0.0.1:{port}"
    append_settings(tmp_path, FLAGPOST_PUBLIC_URL=address, FLAGPOST_WEB_PORT=port, FLAGPOST_LOG="DEBUG")
    await bot.start_process()
    discord.send_dm(discord.create_user(), "link")
    async with asyncio.timeout(TIMEOUT_SECONDS):
        while not discord.snapshots:  # noqa: ASYNC110
            await asyncio.sleep(0.01)
    token = re.search(r"#token=([\w-]+)", repr(discord.snapshots))[1]
    async with ClientSession(address, cookie_jar=CookieJar(unsafe=True), raise_for_status=True) as http:
        await http.post("/api/session", json={"token": token})
        assert (await (await http.get("/api/home")).json())["mode"] == "discord"
    assert await bot.stop_process() == 0
    assert "#token=REDACTED" in bot.log
    assert token not in bot.log
