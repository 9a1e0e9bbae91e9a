"""A stored order runs only from a question that names it."""

import pytest

from tests.support.camp_positions import NO_CONTACT_SCENARIO
from tests.support.discord_harness import HOUR


@pytest.fixture(autouse=True)
async def two_games(harness, ann, bob):
    for _ in range(2):
        await harness.start_game(ann, bob, scenario=NO_CONTACT_SCENARIO)


async def list_orders(harness, game=1):
    return [order.text for order in await harness.env.bot.store.list_orders(game)][1:]


async def test_board_command_does_not_run_an_ignored_order(harness, ann):
    question = await ann.send_dm("end")
    game_question = await ann.run_dm_command("board")
    assert "kept" not in game_question
    assert "Turn 1" in await ann.tap_label("Game #1", game_question)
    assert await list_orders(harness) == []
    await ann.tap_label("Game #2", question)
    assert await list_orders(harness, 2) == ["end"]


@pytest.mark.parametrize("text", ["board", "log", "good morning"])
async def test_typed_number_answers_only_the_latest_question(harness, ann, text):
    await ann.send_dm("end")
    await ann.send_dm(text)
    await ann.send_dm("1")
    assert await list_orders(harness) == []


async def test_unknown_text_is_not_stored_and_blocks_nothing(harness, ann):
    await ann.send_dm("c5 c4")
    assert "kept none of that" in await ann.send_dm("good morning")
    assert "good morning" not in await harness.dump_database()
    assert "kept `c5 c4` and `end`" in await ann.send_dm("end")
    await ann.tap_label("Game #1")
    assert await list_orders(harness) == ["move c5 c4", "end"]


async def test_earlier_question_runs_only_its_own_orders(harness, ann):
    question = await ann.send_dm("c5 c4")
    await ann.send_dm("end")
    await ann.tap_label("Game #1", question)
    assert await list_orders(harness) == ["move c5 c4"]


async def test_expired_order_is_left_out_of_a_later_question(harness, ann):
    await ann.send_dm("end")
    await harness.advance_time(2 * HOUR)
    assert "I have kept `c5 c4`." in await ann.send_dm("c5 c4")
    await ann.tap_label("Game #1")
    assert await list_orders(harness) == ["move c5 c4"]


async def test_unparsable_order_is_skipped_and_later_order_runs(harness, ann, bob):
    await harness.start_game(ann, bob, rules="jungle", team_size=1)
    await ann.send_dm("name is wrong")
    await ann.send_dm("b2 b3")
    assert "I skipped `name is wrong`: that is no order in" in await ann.tap_label("Game #1")
    assert await list_orders(harness) == ["move b2 b3"]


@pytest.mark.parametrize(("later_text", "expected_orders"), [("c5 c4", ["move c5 c4"]), ("note hello", [])])
async def test_stale_order_is_skipped_and_later_text_runs(harness, ann, bob, later_text, expected_orders):
    await ann.send_dm("#1 end")
    await ann.send_dm("b2 b3")
    await harness.advance_time(60)
    await bob.send_dm("#1 end")
    await harness.advance_time(60)
    await ann.send_dm(later_text)
    assert "I skipped `b2 b3`: you sent that before" in await ann.tap_label("Game #1")
    assert await list_orders(harness) == ["end", "end", *expected_orders]
    assert ("hello" in await ann.send_dm("#1 notes")) == (not expected_orders)


@pytest.mark.parametrize("source", ["dm", "slash command", "button"])
async def test_typed_number_after_another_response_runs_no_order(harness, ann, source):
    board = ann.last_dm
    await ann.send_dm("end")
    match source:
        case "dm":
            await ann.send_dm("games")
        case "slash command":
            await ann.run_dm_command("game list")
        case "button":
            await ann.tap_label("More…", board)
    assert "Game #1" in await ann.send_dm("#1")
    assert await list_orders(harness) == []


async def test_number_sent_by_slash_command_answers_the_question(harness, ann):
    await ann.run_command("order", text="end")
    await ann.run_command("order", text="#2")
    assert await list_orders(harness, 2) == ["end"]


async def test_stored_note_does_not_consume_a_later_order(harness, ann):
    await ann.send_dm("note watch k13; resign")
    await ann.send_dm("end")
    await ann.tap_label("Game #1")
    assert await list_orders(harness) == ["end"]
    assert (await ann.send_dm("#1 notes")).text.endswith("watch k13; resign")
