"""The parts of Discord's protocol that SimCord does not model, with the bot in this process."""

import asyncio
from contextlib import asynccontextmanager, suppress

import pytest
from discord.gateway import DiscordWebSocket
from discord.http import Route
from yarl import URL

from bot.discord import client, gateway, requests, session
from bot.messaging.outbox import Outbox
from bot.messaging.render_requests import RenderRequest
from bot.runtime.rate_limits import NO_LIMITS
from bot.store.queries import Store
from renders.registry import Picture
from tests.loopback import payloads, server
from tests.loopback.payloads import Channel
from tests.loopback.process import TIMEOUT_SECONDS


@pytest.fixture
async def discord(monkeypatch):
    async with server.open_loopback() as discord:
        address = URL.build(scheme="http", host="127.0.0.1", port=discord.port)
        monkeypatch.setattr(Route, "BASE", str(address))
        monkeypatch.setattr(DiscordWebSocket, "DEFAULT_GATEWAY", address / "gateway")
        monkeypatch.setattr(client, "RATE_LIMITS", NO_LIMITS)
        monkeypatch.setattr(RenderRequest, "render_picture", lambda _: Picture(b"picture", "A board"))
        # Whether an interaction is deferred or expires must not depend on the load of this machine.
        monkeypatch.setattr(requests, "DEFER_DELAY", TIMEOUT_SECONDS)
        monkeypatch.setattr(server, "INTERACTION_TIMEOUT", TIMEOUT_SECONDS)
        yield discord


@pytest.fixture
def channel(discord):
    return discord.create_channel()


@pytest.fixture
def run_bot(discord, channel, tmp_path):
    @asynccontextmanager
    async def run_client():
        store = await Store.open(tmp_path / "flagpost.db")
        task = asyncio.create_task(session.run_client(store, server.TOKEN, lambda _: None))
        try:
            await wait_until(discord.gateway.connected.is_set)
            yield store
        finally:
            task.cancel()
            with suppress(asyncio.CancelledError):
                await task
            await store.close()
            discord.gateway.drop_connection(resumable=False)

    return run_client


async def wait_until(get_result):
    async with asyncio.timeout(TIMEOUT_SECONDS):
        while not (result := get_result()):  # noqa: ASYNC110
            await asyncio.sleep(0.01)
    return result


async def wait_for_post(discord, channel, text):
    def find_post():
        return next(
            (item.post for item in discord.snapshots if item.post.channel == channel and text in item.post.text), None
        )

    return await wait_until(find_post)


async def wait_for_answer(discord, interaction):
    return await wait_until(
        lambda: next((item.post for item in discord.snapshots if item.interaction == interaction.id), None)
    )


def get_custom_id(post, label):
    return next(
        item["custom_id"] for row in post.components for item in row["components"] if item.get("label") == label
    )


async def join_game(discord, lobby):
    """Returns the new player and their first board."""
    user = discord.create_user()
    discord.send_tap(user, lobby, get_custom_id(lobby, "Join"))
    return user, await wait_for_post(discord, Channel.for_user(user), "Setup")


async def start_game(discord, channel):
    lobby = await wait_for_answer(discord, discord.send_slash_command(discord.create_user(), channel, "game new"))
    return await join_game(discord, lobby)


async def test_failed_resume_starts_a_new_session_and_reads_missed_dms(discord, channel, run_bot, monkeypatch):
    discord.gateway.resume_address = f"ws://127.0.0.1:{discord.port}/failing"
    async with run_bot():
        user, _ = await start_game(discord, channel)
        monkeypatch.setattr(gateway, "RESUME_TIMEOUT", 0.2)
        monkeypatch.setattr(gateway, "MIN_IDENTIFY_INTERVAL", 0.5)
        discord.gateway.drop_connection(resumable=True)
        discord.send_dm(user, "settings")
        await wait_for_post(discord, Channel.for_user(user), "Your settings")
        assert discord.gateway.session > 1
        assert discord.gateway.resume_count == 0
        assert any(path == "/failing" for _, path, _ in discord.requests)


async def test_connecting_and_resuming_both_cancel_the_timeout(discord, run_bot, monkeypatch):
    bots = []
    monkeypatch.setattr(session, "FlagpostClient", lambda store: bots.append(client.FlagpostClient(store)) or bots[-1])
    async with run_bot():
        await wait_until(lambda: bots[0]._connect_timeout.when() is None)
        discord.gateway.drop_connection(resumable=True)
        await wait_until(lambda: discord.gateway.resume_count and bots[0]._connect_timeout.when() is None)
        assert discord.gateway.session == 1


def test_a_new_session_begins_within_90_seconds_and_under_the_daily_limit():
    assert max(gateway.RESUME_TIMEOUT, gateway.MIN_IDENTIFY_INTERVAL) < 90
    assert 86400 / gateway.MIN_IDENTIFY_INTERVAL < 1000


@pytest.mark.parametrize("is_deferred", [False, True])
@pytest.mark.parametrize("private_type", [payloads.DM, payloads.GROUP_DM])
async def test_private_channel_receives_only_ephemeral_responses(
    discord, channel, run_bot, monkeypatch, private_type, is_deferred
):
    conversation = Channel(discord.create_user(), private_type=private_type)
    async with run_bot():
        user, _ = await start_game(discord, channel)
        if is_deferred:
            defer_every_interaction(monkeypatch)
        board = await wait_for_answer(discord, discord.send_slash_command(user, conversation, "board"))
        assert "Setup" in board.text
        await wait_for_answer(discord, discord.send_tap(user, board, get_custom_id(board, "Ready")))
        await wait_for_answer(discord, discord.send_slash_command(user, conversation, "privacy"))

        public_post = discord.add_public_post(conversation)
        await wait_for_answer(discord, discord.send_tap(user, public_post, "fp:1::0:0:board"))
        in_bot_dm = await wait_for_answer(discord, discord.send_slash_command(user, Channel.for_user(user), "board"))
    assert [item.post.ephemeral_user_id for item in discord.snapshots if item.post.channel == conversation] == [
        user
    ] * 4
    assert in_bot_dm.ephemeral_user_id is None


def defer_every_interaction(monkeypatch):
    send_response = requests.Responder.__call__

    async def answer_after_deferral(responder, *arguments):
        await asyncio.wait([responder._defer_task])
        return await send_response(responder, *arguments)

    monkeypatch.setattr(requests, "DEFER_DELAY", 0)
    monkeypatch.setattr(requests.Responder, "__call__", answer_after_deferral)


async def test_commands_are_registered_for_servers_and_the_bots_dm_only(discord, run_bot):
    async with run_bot():
        contexts = {command["name"]: command["contexts"] for command in discord.commands}
    assert contexts.pop("mod") == [payloads.SERVER_CONTEXT]
    assert {tuple(context) for context in contexts.values()} == {(payloads.SERVER_CONTEXT, payloads.BOT_DM_CONTEXT)}
    assert {tuple(command["integration_types"]) for command in discord.commands} == {(0,)}


async def test_a_user_installation_makes_no_game_in_a_server_without_the_bot(discord, run_bot):
    user, foreign_channel = discord.create_user(), Channel(discord.create_user(), server=discord.create_user())
    async with run_bot() as store:
        response = await wait_for_answer(discord, discord.send_slash_command(user, foreign_channel, "game new"))
        assert await store.get_last_game_id() == 0
    assert "a server that has added me" in response.text
    assert response.ephemeral_user_id == user


async def test_registration_keeps_the_entry_point_command_and_removes_obsolete_ones(discord, run_bot):
    entry_point = {"id": "7", "type": payloads.ENTRY_POINT, "name": "launch", "description": "Launch", "handler": 2}
    discord.commands = [entry_point, {"id": "8", "type": 1, "name": "obsolete", "description": "Obsolete"}]
    async with run_bot():
        commands = {command["name"]: command for command in discord.commands}
    assert commands["launch"] == entry_point
    assert "board" in commands
    assert "obsolete" not in commands


@pytest.mark.parametrize("failure", ["expired", "follow-up refused"])
async def test_a_lobby_that_cannot_be_the_answer_is_posted_in_the_channel(
    discord, channel, run_bot, monkeypatch, failure
):
    creator = discord.create_user()
    async with run_bot():
        with monkeypatch.context() as patches:
            if failure == "expired":
                patches.setattr(server, "INTERACTION_TIMEOUT", 0)
            else:
                defer_every_interaction(patches)
                discord.select_error = lambda request: (
                    (404, 10015) if request.method == "POST" and request.path.startswith("/webhooks") else None
                )
            discord.send_slash_command(creator, channel, "game new")
            [lobby] = await wait_until(lambda: get_public_lobbies(discord))
        assert lobby.channel == channel
        await join_game(discord, lobby)
    assert get_public_lobbies(discord) == [lobby]


async def test_a_lobby_is_posted_after_a_restart_that_preceded_its_answer(discord, channel, run_bot, monkeypatch):
    undelivered = []
    with monkeypatch.context() as patches:
        patches.setattr(Outbox, "_enqueue_job", lambda _, job: undelivered.append(job))
        async with run_bot():
            discord.send_slash_command(discord.create_user(), channel, "game new")
            await wait_until(lambda: undelivered)
    async with run_bot():
        [lobby] = await wait_until(lambda: get_public_lobbies(discord))
        await join_game(discord, lobby)


def get_public_lobbies(discord):
    return [
        item.post
        for item in discord.snapshots
        if "Who will play?" in item.post.text and not item.post.ephemeral_user_id
    ]
