"""The current bot, started on the released database and on the messages that the release posted."""

import json
import sqlite3
from contextlib import closing

import pytest

from bot.features.history import final_report
from bot.messaging.outbox_entries import compute_nonce
from bot.messaging.render_requests import RenderRequest
from renders.core.picture import Picture
from tests.compatibility.comparison import find_lost_values
from tests.compatibility.deployment import create_database, restore_deployment
from tests.compatibility.release import load_fixture
from tests.support.discord_harness import HOUR

RUNNING_GAME_IDS = (1, 2, 3, 4)
PAUSED_GAME_ID, LOBBY_ID, FINISHED_GAME_ID = 5, 6, 9


@pytest.fixture(scope="module")
def released_database(tmp_path_factory):
    path = tmp_path_factory.mktemp("released") / "flagpost.db"
    create_database(path)
    with closing(sqlite3.connect(path)) as connection:
        yield connection


@pytest.fixture
def stub_rendering(monkeypatch):
    """Rendering dominates the run time, and the delivery test covers it."""
    monkeypatch.setattr(RenderRequest, RenderRequest.render_picture.__name__, lambda _: Picture(b"PNG", "A board"))
    monkeypatch.setattr(final_report, final_report.render_animation.__name__, lambda *_: b"GIF")


@pytest.fixture
async def users(harness, stub_rendering):
    return await restore_deployment(harness)


async def query_database(harness, sql, *parameters):
    return await harness.env.bot.store.fetch_rows(sql, *parameters)


async def press_released_button(harness, user, game_id, text):
    """Use the control that sends `text`, on the last message of the release that has it."""
    for posted in reversed(load_fixture("discord.json.xz")["messages"]):
        controls = [control for row in posted["components"] for control in row["components"]]
        values = {option["value"] for control in controls for option in control.get("options", ())}
        texts = values | {control["custom_id"].split(":", 5)[-1] for control in controls}
        if controls[0]["custom_id"].startswith(f"fp:{game_id}:") and text in texts:
            for message in (*user.dms, *harness.posts):
                if message.id == posted["id"]:
                    # An edit by the current bot must not replace the released controls before they are used.
                    message.stored.components = posted["components"]
                    return await user.tap_text(text, message)
    raise AssertionError(f"the fixture has no control that sends {text!r} in game {game_id}")


async def test_queued_messages_are_delivered_once_and_in_order(harness, released_database):
    entries = [json.loads(entry) for (entry,) in released_database.execute("SELECT letter FROM outbox ORDER BY id")]
    released_ids = {posted["id"] for posted in load_fixture("discord.json.xz")["messages"]}
    users = await restore_deployment(harness)
    messages_by_recipient = {harness.channel.id: harness.posts} | {user.id: user.dms for user in users.values()}
    for recipient_id in {entry["to"]["id"] for entry in entries}:
        queued = [entry["message"] for entry in entries if entry["to"]["id"] == recipient_id]
        delivered = [message for message in messages_by_recipient[recipient_id] if message.id not in released_ids]
        assert [message.text for message in delivered] == [message["text"] for message in queued]
        for actual, expected in zip(delivered, queued, strict=True):
            assert len(actual.files) == ("scene" in expected) + len(expected.get("documents", ()))
            assert len(actual.stored.components) == len(expected.get("rows", ()))
    sent_nonces = [request.json["nonce"] for request in harness.requests if "nonce" in (request.json or {})]
    assert sorted(sent_nonces) == sorted(entry["nonce"] for entry in entries)
    assert await query_database(harness, "SELECT id FROM outbox") == []


async def test_nonce_sequence_continues_from_the_stored_count(harness, users, released_database):
    [(game,)] = released_database.execute("SELECT data FROM games WHERE id = 1")
    game, channel_id = json.loads(game), harness.channel.id
    await harness.create_moderator("admin").run_command("mod say", game="1", text="A second bell.")
    sent_nonces = [request.json["nonce"] for request in harness.requests if "nonce" in (request.json or {})]
    assert sent_nonces[-1] == compute_nonce(game["dice"]["seed"], 1, channel_id, game["letters"][str(channel_id)] + 1)


async def test_deadlines_expire_on_time_after_the_downtime_is_credited(harness, stub_rendering, released_database):
    await restore_deployment(harness, downtime=HOUR)
    [(last_order_id,)] = released_database.execute("SELECT max(id) FROM orders")

    async def has_timed_out(game_id):
        sql = "SELECT 1 FROM orders WHERE game_id = ? AND id > ? AND source = 'timeout'"
        return bool(await query_database(harness, sql, game_id, last_order_id))

    for game_id in RUNNING_GAME_IDS:
        sql = "SELECT min(value ->> '$.clock.deadline') FROM games, json_each(data, '$.chairs') WHERE games.id = ?"
        [(deadline,)] = released_database.execute(sql, [game_id])
        await harness.advance_time(deadline + HOUR - 2 - harness.now)
        assert not await has_timed_out(game_id)
        await harness.advance_time(4)
        assert await has_timed_out(game_id)


async def test_released_order_buttons_give_their_orders(harness, users):
    for game_id, text in [(1, "undo"), (2, "end"), (3, "move l8"), (4, "spot")]:
        await press_released_button(harness, users["ann"], game_id, text)
        sql = "SELECT text FROM orders WHERE game_id = ? AND source = 'player' ORDER BY id DESC LIMIT 1"
        assert await query_database(harness, sql, game_id) == [(text,)]


async def test_released_consent_lobby_and_rematch_buttons_work(harness, users):
    await press_released_button(harness, users["bob"], 1, "agree 1")
    assert (await harness.load_game(1)).paused
    await press_released_button(harness, users["dan"], LOBBY_ID, "join")
    assert (await harness.load_game(LOBBY_ID)).stage == "running"
    [(game_count,)] = await query_database(harness, "SELECT count(*) FROM games")
    await press_released_button(harness, users["cat"], FINISHED_GAME_ID, "rematch")
    assert (await harness.load_game(FINISHED_GAME_ID)).rematch_id == game_count + 1


async def test_every_running_game_can_be_played_to_its_end(harness, users):
    await harness.create_moderator("admin").run_command("mod resume", game=str(PAUSED_GAME_ID))
    for game_id in (*RUNNING_GAME_IDS, PAUSED_GAME_ID):
        await harness.play_until(lambda status: status.outcome, users.values(), game_id)
        assert (await harness.load_game(game_id)).stage == "finished"


async def test_released_game_still_posts_every_turn(harness, users):
    await harness.create_moderator("admin").run_command("mod settings", posts="results", computer_posts="results")
    post_count, turn = len(harness.posts), (await harness.load_match(2)).get_status("public").turn
    await press_released_button(harness, users["ann"], 2, "end")
    assert any(f"Turn {turn + 1}" in post for post in harness.posts[post_count:])


async def test_privacy_export_keeps_its_keys_and_values(users):
    for name, expected in load_fixture("privacy_exports.json.xz").items():
        response = await users[name].send_dm("privacy export")
        assert find_lost_values(expected, json.loads(response.files["flagpost-data.json"])) == []
