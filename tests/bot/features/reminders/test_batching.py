import pytest

from tests.support.camp_positions import NO_CONTACT_SCENARIO
from tests.support.discord_harness import HOUR


@pytest.fixture(autouse=True)
async def four_games(harness, ann, bob):
    """Their reminders are due after 18, 18, 19 and 22 hours. The clock then reads 4 hours."""
    for delay in (0, 0, HOUR, 3 * HOUR):
        await harness.advance_time(delay)
        await harness.start_game(ann, bob, scenario=NO_CONTACT_SCENARIO)


async def test_reminders_due_together_are_one_message(harness, ann):
    dm_count = len(ann.dms)
    await harness.advance_time(19 * HOUR)
    batch, single = ann.dms[dm_count:]
    assert ("running out in 3 games" in batch, batch.is_silent) == (True, False)
    assert batch.labels == ["Game #1", "Game #2", "Game #3"]
    assert ("A reminder" in single, "Game #4" in single) == (True, True)
    assert "Game #1 · Turn 1" in await ann.tap_label("Game #1", batch)


async def test_downtime_postpones_the_batch(harness, ann):
    dm_count = len(ann.dms)
    await harness.restart_bot(downtime=15 * HOUR)
    await harness.advance_time(13 * HOUR)
    assert len(ann.dms) == dm_count
    await harness.advance_time(1.5 * HOUR)
    assert [message.labels for message in ann.dms[dm_count:]] == [["Game #1", "Game #2", "Game #3"]]


async def test_no_batch_is_sent_with_reminders_off(harness, ann):
    await ann.run_command("settings", reminders=False)
    dm_count = len(ann.dms)
    await harness.advance_time(19 * HOUR)
    assert len(ann.dms) == dm_count


async def test_batch_for_closed_dms_is_one_mention_that_leads_to_the_other_games(harness, ann):
    harness.fail_channel(ann.user.dm_channel, 403, 50007)
    await harness.advance_time(16 * HOUR)
    [mention] = [post for post in harness.posts if ann.id in post.mention_ids]
    board = await ann.tap_order("end", await ann.tap_label("My board", mention), game_id=3)
    next_board = await ann.tap_label("Next game", board)
    assert ("Game #1" in next_board, next_board.is_ephemeral) == (True, True)
