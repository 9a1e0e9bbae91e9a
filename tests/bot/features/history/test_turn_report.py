"""A round's summary on the board, and the whole round behind its button."""

import json
import re

import pytest

from bot.messaging.render_requests import RenderRequest
from renders.core.picture import Picture
from tests.bot.secrecy.test_twins import sent_beyond
from tests.compatibility.deployment import restore_deployment
from tests.support.discord_harness import open_harness

RELEASED_JUNGLE_GAME_ID = 4


def list_quoted_lines(message):
    return [line for line in message.text.splitlines() if line.startswith("> ")]


async def start_first_round(harness):
    users = await harness.start_team_game(2, rules="jungle", pace="1h")
    for user in users.values():
        await user.send_dm("ready")
    return users


async def play_round(users, **orders):
    for seat, user in users.items():
        assert "❌" not in await user.send_dm(orders.get(seat, "hold!"))


@pytest.fixture
async def users(harness):
    return await start_first_round(harness)


async def test_round_takes_one_choice_each_and_sends_one_message_that_leads_with_the_summary(users):
    assert "Whole round" not in users["b1"].last_dm.labels
    await users["b1"].tap_label("Guard")
    await users["b2"].tap_label("Move to 2 · Thunder Falls")
    await users["r1"].tap_label("Hold")
    dm_count = len(users["b1"].dms)
    await users["r2"].tap_label("Hold")
    assert len(users["b1"].dms) == dm_count + 1
    lines = list_quoted_lines(users["b1"].last_dm)
    assert ("How round 1 went" in lines[0], "🎲 Guard" in lines[1], len(lines) <= 8) == (True, True, True)
    assert not any("B2" in line for line in lines)
    assert "Tobias (B2)" in await users["b1"].tap_label("Whole round")


async def test_locked_order_can_be_changed_and_given_a_line(harness, users):
    await users["b1"].tap_label("Guard")
    await users["b1"].tap_label("Change…")
    await users["b1"].tap_label("Conceal Movement")
    await users["b1"].tap_label("Role-play…")
    assert "Locked in" in await users["b1"].submit_form("Not a sound.")
    await play_round({seat: users[seat] for seat in ("b2", "r1", "r2")})
    assert any("Not a sound." in post for post in harness.posts)


async def test_summaries_stay_until_the_player_acts(harness, users):
    await users["b1"].send_dm("hold!")
    for _ in range(2):
        await play_round({seat: users[seat] for seat in ("b2", "r1", "r2")})
    await harness.advance_time((await harness.load_game()).seats["b1"].clock.deadline + 1 - harness.now)
    assert re.findall(r"How round (\d)", users["b1"].last_dm.text) == ["1", "2"]
    assert "How round 1 went" not in users["b2"].last_dm


async def test_report_steps_between_rounds_and_includes_the_last_of_a_finished_game(harness, ann, bob):
    await harness.start_game(ann, bob, rules="jungle", scenario={"options": {"team_size": 1, "turn_limit": 2}})
    for order in ("ready", "hold!", "hold!"):
        await ann.send_dm(order)
        await bob.send_dm(order)
    page = await ann.tap_label("Whole round")
    assert ("How round 2 went" in page, "How round 1 went" in page) == (True, False)
    page = await ann.tap_label("◀ Earlier", page)
    assert ("How round 1 went" in page, page.labels) == (True, ["Later ▶", "Back"])


async def test_invalid_report_request_names_its_cause(users):
    assert "No turn has finished" in await users["b1"].send_dm("report")
    await play_round(users)
    for text, expected in [("report 2", "latest is `report 1`"), ("report 1 9", "no page 9"), ("report x", "report 5")]:
        assert expected in await users["b1"].send_dm(text)


async def test_summary_and_report_do_not_leak_secret_actions(tmp_path):
    outputs = []
    for index, orders in enumerate([{"b1": 'move 2; search "Hush"; lock', "b2": "spot!"}, {}]):
        async with open_harness(tmp_path / f"{index}.db") as harness:
            users = await start_first_round(harness)
            await play_round(users, **orders)
            assert "How round 1 went" in await users["r1"].tap_label("Whole round")
            for probe in ("report 1 2", "report 2", "board"):
                await users["r1"].send_dm(probe)
            outputs.append(sent_beyond(harness, [users["b1"], users["b2"]]))
    assert outputs[0] == outputs[1]


async def test_released_game_keeps_its_stored_news_and_has_reports(harness, monkeypatch):
    monkeypatch.setattr(RenderRequest, RenderRequest.render_picture.__name__, lambda _: Picture(b"PNG", "A board"))
    users = await restore_deployment(harness)
    [(data,)] = await harness.env.bot.store.fetch_rows("SELECT data FROM games WHERE id = ?", RELEASED_JUNGLE_GAME_ID)
    seat_records = [record for record in json.loads(data)["chairs"].values() if {"user", "news"} <= record.keys()]
    assert seat_records
    for record in seat_records:
        [user] = [user for user in users.values() if user.id == record["user"]["id"]]
        board = await user.send_dm(f"#{RELEASED_JUNGLE_GAME_ID} board")
        assert list_quoted_lines(board) == [f"> {text}" for text in record["news"]]
    assert "How round" in await user.send_dm(f"#{RELEASED_JUNGLE_GAME_ID} report")
