"""The system clock steps back, while the bot runs or between two runs."""

import asyncio

import pytest

from bot.app.application import Application
from bot.messaging.messages import ComponentContext
from bot.models.time_control import DAY, HOUR
from bot.store import writes
from tests.bot.app.test_races import ANN, BOB, harness, limits  # noqa: F401

START = 1_800_000_000.0


@pytest.fixture
async def running_harness(harness):  # noqa: F811
    harness.time = START
    harness.application.handle_connect()
    await harness.start_game()
    for user in (ANN, BOB):
        await harness.wait_for_message(user.id, "Game #1 · Turn 1")
    return harness


async def restart_application(running_harness, time):
    await running_harness.application.close()
    running_harness.time = time
    running_harness.application = Application(
        running_harness.store, running_harness.platform, lambda: running_harness.time
    )
    await running_harness.application.start()
    running_harness.application.handle_connect()


async def step_clock(running_harness, time):
    running_harness.time = time


@pytest.mark.parametrize("set_clock", [step_clock, restart_application])
@pytest.mark.parametrize("step", [5, HOUR, 400 * DAY])
async def test_orders_run_and_deadline_keeps_its_duration(running_harness, set_clock, step):
    await set_clock(running_harness, START - step)
    await running_harness.application.handle_request(
        running_harness.build_request(ANN, "b2 b3", ComponentContext(1, "blue", 1))
    )
    assert await running_harness.list_orders() == ["move b2 b3"]
    clock = (await running_harness.store.get_game(1)).game.seats["blue"].clock
    assert clock.deadline == pytest.approx(running_harness.time + DAY, abs=5)
    assert await running_harness.store.list_due_game_ids(running_harness.time + DAY + 5) == [1]


async def test_step_is_applied_once(running_harness):
    for _ in range(2):
        await restart_application(running_harness, START - HOUR)
        await running_harness.application.handle_request(running_harness.build_request(ANN, "board"))
    assert (await running_harness.store.get_game(1)).game.seats["blue"].clock.deadline == running_harness.time + DAY


async def test_dm_sent_during_outage_with_step_is_read(running_harness):
    running_harness.time = START - 3 * HOUR
    running_harness.add_dm(ANN, "b2 b3")
    await restart_application(running_harness, START - HOUR)
    await running_harness.wait_for_message(ANN.id, "✅ `move b2 b3`")
    assert await running_harness.list_orders() == ["move b2 b3"]


async def test_ai_turn_started_before_step_is_played(running_harness):
    await running_harness.create_game(BOB, ai_level="easy")
    running_harness.application.handle_disconnect()
    await running_harness.application.handle_request(running_harness.build_request(BOB, "#2 end"))
    await restart_application(running_harness, START - DAY)
    await running_harness.wait_for_message(BOB.id, "Game #2 · Turn 3")
    assert (await running_harness.store.get_game(2)).game.seats["blue"].clock.since <= running_harness.time


async def test_unmeasured_step_is_corrected(running_harness):
    future = START + 400 * DAY
    await running_harness.store.fetch_rows(
        "UPDATE games SET data = json_set(data, '$.chairs.blue.asked_at', ?1, '$.chairs.blue.said_at', json_array(?1))",
        future,
    )
    await running_harness.store.commit_writes([writes.set_dm_closed_at(BOB.id, future)])
    await restart_application(running_harness, START)
    await running_harness.application.handle_request(running_harness.build_request(ANN, "b2 b3"))
    assert await running_harness.list_orders() == ["move b2 b3"]
    assert (await running_harness.store.get_game(1)).game.seats["blue"].chat_times == ()
    assert (await running_harness.store.get_profile(BOB.id)).dm_closed_at == START


async def test_idle_game_is_rescheduled(running_harness):
    await restart_application(running_harness, START - 400 * DAY)
    async with asyncio.timeout(20):
        while (await running_harness.store.get_game(1)).game.seats["blue"].clock.deadline > START:  # noqa: ASYNC110
            await asyncio.sleep(0.005)
    assert await running_harness.store.get_next_due_time(running_harness.time) == running_harness.time + 0.75 * DAY
