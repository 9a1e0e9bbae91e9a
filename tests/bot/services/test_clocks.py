import re
from datetime import UTC, datetime

import pytest

from tests.support.camp_positions import NO_CONTACT_SCENARIO, TAG_SCENARIO
from tests.support.discord_harness import DAY, HOUR


def due(message):
    return int(re.search(r"Due <t:(\d+):R>", message.text)[1])


def get_utc_timestamp(*date_parts):
    return datetime(*date_parts, tzinfo=UTC).timestamp()


@pytest.mark.parametrize(
    ("pace", "seconds"), [(None, DAY), ("live", 300), ("Relaxed", 3 * DAY), ("36h", 36 * HOUR), ("1d 12h", 36 * HOUR)]
)
async def test_time_control_sets_deadline(harness, ann, bob, pace, seconds):
    await harness.start_game(ann, bob, scenario=NO_CONTACT_SCENARIO, **({"pace": pace} if pace else {}))
    assert due(ann.last_dm) == harness.now + seconds
    assert f"Blue is due <t:{due(ann.last_dm)}:R>" in harness.posts[-1]


async def test_untimed_game_has_no_timeout(harness, ann, bob):
    await harness.start_game(ann, bob, scenario=NO_CONTACT_SCENARIO, pace="untimed")
    await harness.restart_bot(downtime=90 * DAY)
    await harness.advance_time(DAY)
    assert "<t:" not in ann.last_dm
    assert (await harness.load_match()).awaited_seats == ["blue"]


async def test_unused_time_is_banked_up_to_a_cap(harness, ann, bob):
    await harness.start_game(ann, bob, scenario=NO_CONTACT_SCENARIO)
    await harness.advance_time(14 * HOUR)
    for banked in (10 * HOUR, DAY, DAY):
        await ann.send_dm("end")
        await bob.send_dm("end")
        assert due(ann.last_dm) == harness.now + DAY + banked


async def test_inactive_player_gets_reminder_default_orders_vacancy_then_forfeit(harness, ann, bob):
    await harness.start_game(ann, bob, pace="1h")
    await ann.send_dm("ready")
    await harness.advance_time(45 * 60)
    assert "A reminder" in bob.last_dm
    assert "A reminder" not in ann.last_dm

    await harness.advance_time(15 * 60)
    assert "I played a safe order for you" in bob.last_dm
    assert "Turn 1" in ann.last_dm

    await ann.send_dm("end")
    await harness.advance_time(HOUR)
    assert "Take the seat" in harness.posts[-1].labels
    assert "Your seat is on offer" in bob.last_dm

    await ann.send_dm("end")
    await harness.advance_time(HOUR)
    assert "Blue wins: Red missed too many deadlines" in harness.posts[-1]


async def test_game_abandoned_by_both_players_ends(harness, ann, bob):
    await harness.start_game(ann, bob, pace="live")
    await harness.advance_time(HOUR)
    assert (await harness.load_game()).stage == "finished"


async def test_a_substitute_takes_over_with_the_seats_history(harness, ann, bob):
    await harness.start_game(ann, bob, scenario=NO_CONTACT_SCENARIO, pace="live")
    await ann.send_dm("end")
    await harness.advance_time(300)
    await ann.send_dm("end")
    await harness.advance_time(300)
    offer, cat = harness.posts[-1], harness.create_user("cat")
    assert "already has a seat" in await ann.tap_label("Take the seat", offer)
    assert "Only the game's players" in await cat.tap_label("Let the computer play it", offer)
    await cat.tap_label("Take the seat", offer)
    assert "Red's camp: Captain a14; Shadow k13" in cat.dms[0]
    assert "Blue's camp" not in cat.dms[0]
    assert "has gone to cat" in bob.last_dm


async def test_returning_player_cancels_vacancy(harness, ann, bob):
    await harness.start_game(ann, bob, scenario=NO_CONTACT_SCENARIO, pace="live")
    for _ in range(2):
        await ann.send_dm("end")
        await harness.advance_time(300)
    offer = harness.posts[-1]
    assert "Welcome back" in await bob.send_dm("board")
    assert "no longer on offer" in await harness.create_user("cat").tap_label("Take the seat", offer)


async def test_pass_and_missing_end_do_not_count_as_misses(harness, ann, bob):
    await harness.start_game(ann, bob, scenario=NO_CONTACT_SCENARIO, pace="live")
    await ann.send_dm("stay b2; stay c5")
    await harness.advance_time(300)
    await bob.send_dm("end")
    assert [seat_record.miss_count for seat_record in (await harness.load_game()).seats.values()] == [0, 0]
    assert "Turn 3" in ann.last_dm


async def test_interrupt_timeout_defaults_to_tagging_raider(harness, ann, bob):
    await harness.start_game(ann, bob, scenario=TAG_SCENARIO, pace="live")
    await ann.send_dm("e7 e8; guess duck")
    await harness.advance_time(300)
    assert "Blue named Duck" in harness.posts[-1]


async def test_reminders_can_be_turned_off(harness, ann, bob):
    assert "Reminders: off" in await ann.run_dm_command("settings", reminders=False)
    await harness.start_game(ann, bob, scenario=NO_CONTACT_SCENARIO, pace="1h")
    await harness.advance_time(HOUR - 1)
    assert "A reminder" not in ann.last_dm


async def test_quiet_hours_silence_notifications_and_stop_clock(harness, ann, bob):
    assert "America\\/New\\_York" in await bob.run_command("settings", timezone="new york", quiet_hours="6pm to 2am")
    await harness.start_game(ann, bob, scenario=NO_CONTACT_SCENARIO)
    await ann.send_dm("end")
    assert bob.last_dm.is_silent
    # It is 19:00 in New York: seven quiet hours remain tonight, and eight come tomorrow.
    assert due(bob.last_dm) == harness.now + DAY + 15 * HOUR


async def test_quiet_hours_do_not_apply_to_live_game(harness, ann, bob):
    await bob.run_command("settings", quiet_hours="23:00-07:00")
    await harness.start_game(ann, bob, scenario=NO_CONTACT_SCENARIO, pace="live")
    await ann.send_dm("end")
    assert not bob.last_dm.is_silent
    assert due(bob.last_dm) == harness.now + 300


async def test_invalid_settings_are_not_saved(ann):
    assert "Did you mean `Europe/Berlin`?" in await ann.run_command("settings", timezone="Europe/Berln")
    assert "up to 10 hours" in await ann.run_command("settings", timezone="Asia/Tokyo", quiet_hours="08:00-07:00")
    assert "Time zone: UTC" in await ann.send_dm("settings")


async def test_fixed_deadline_keeps_time_of_day_across_dst(harness, ann, bob):
    await harness.restart_bot(downtime=get_utc_timestamp(2026, 3, 28) - harness.now)
    await harness.start_game(ann, bob, pace="20:00 Europe/Berlin")
    assert due(ann.last_dm) == due(bob.last_dm) == get_utc_timestamp(2026, 3, 28, 19)
    await ann.send_dm("ready")
    await harness.advance_time(19 * HOUR)
    assert "Turn 1" in ann.last_dm
    assert due(ann.last_dm) == get_utc_timestamp(2026, 3, 29, 18)


async def test_players_agree_to_pause_and_either_resumes(harness, ann, bob):
    await harness.start_game(ann, bob, scenario=NO_CONTACT_SCENARIO, pace="1h")
    await ann.send_dm("pause")
    await bob.tap_label("Refuse")
    assert "does not agree" in ann.last_dm
    await ann.send_dm("pause")
    await bob.tap_label("Agree")
    assert "paused" in await ann.send_dm("end")

    await harness.restart_bot(downtime=DAY)
    await harness.advance_time(3 * HOUR)
    await bob.tap_label("Resume")
    assert due(ann.last_dm) == harness.now + HOUR


async def test_agreed_pause_expires(harness, ann, bob):
    await harness.start_game(ann, bob, scenario=NO_CONTACT_SCENARIO)
    await ann.send_dm("pause")
    await bob.send_dm("pause")
    await harness.restart_bot(downtime=15 * DAY)
    assert "on again" in ann.last_dm
    assert due(ann.last_dm) == harness.now + DAY


async def test_downtime_is_credited_to_clocks(harness, ann, bob):
    await harness.start_game(ann, bob, scenario=NO_CONTACT_SCENARIO, pace="1h")
    await harness.advance_time(20 * 60)
    await harness.restart_bot(downtime=2 * DAY)
    assert due(await ann.send_dm("board")) == harness.now + 40 * 60
    await harness.advance_time(40 * 60)
    assert "Turn 2" in bob.last_dm


async def test_no_timeout_while_gateway_is_disconnected(harness, ann, bob):
    await harness.start_game(ann, bob, scenario=NO_CONTACT_SCENARIO, pace="live")
    await harness.dispatch_gateway_event("disconnect")
    await harness.advance_time(HOUR)
    await harness.dispatch_gateway_event("resumed")
    assert due(await ann.send_dm("board")) == harness.now + 300


async def test_order_sent_during_downtime_is_processed_once(harness, ann, bob):
    await harness.start_game(ann, bob, scenario=NO_CONTACT_SCENARIO)
    await ann.send_dm("b2 b3")
    await harness.restart_bot(
        downtime=60, during_outage=lambda: [ann.send_offline_dm(order) for order in ("undo", "k2 k4", "end")]
    )
    assert "k2 → k3 → k4" in bob.last_dm
    assert "b3" not in bob.last_dm
    answers = len(ann.dms)
    await harness.restart_bot(downtime=60)
    assert len(ann.dms) == answers


async def test_order_sent_before_its_prompt_is_not_executed(harness, ann, bob):
    await harness.start_game(ann, bob, scenario=NO_CONTACT_SCENARIO)
    await harness.restart_bot(
        downtime=HOUR, during_outage=lambda: [ann.send_offline_dm("end"), bob.send_offline_dm("end")]
    )
    assert "before this question was asked" in bob.last_dm
    assert (await harness.load_match()).awaited_seats == ["red"]


async def test_a_deadline_and_newer_dms_wait_for_the_catch_up(harness, ann, bob):
    await harness.start_game(ann, bob, scenario=NO_CONTACT_SCENARIO, pace="live")
    harness.fail_channel(ann.user.dm_channel, 503, method="GET")
    with harness.use_virtual_retry_delays():
        await harness.restart_bot(downtime=HOUR, during_outage=lambda: ann.send_offline_dm("b2 b3"))
        await ann.send_dm("b3 b4")
        await harness.advance_time(400)
        assert (await harness.load_match()).awaited_seats == ["blue"]
        harness.clear_failures()
        await harness.advance_time(200)
    assert any("✅ `move b2 b3`" in dm for dm in ann.dms)
    assert any("cannot take another move" in dm for dm in ann.dms)


async def test_order_is_not_applied_to_turn_that_sender_has_not_seen(harness, ann, bob):
    await harness.start_game(ann, bob)
    await bob.send_dm("ready")
    await harness.restart_bot(
        downtime=HOUR, during_outage=lambda: [ann.send_offline_dm("ready"), ann.send_offline_dm("end")]
    )
    assert "before this question was asked" in ann.last_dm
    assert (await harness.load_match()).awaited_seats == ["blue"]


async def test_host_suspension_credits_downtime_and_fetches_missed_dms(harness, ann, bob):
    await harness.start_game(ann, bob, scenario=NO_CONTACT_SCENARIO)
    harness.suspend_host(2 * DAY, during_outage=lambda: ann.send_offline_dm("b2 b3"))
    await harness.advance_time(1)
    assert "✅ `move b2 b3`" in ann.last_dm
    assert due(ann.last_dm) == pytest.approx(harness.now + DAY, abs=2)
