"""A Mission plan runs after a secret delay, so that its speed does not show that nothing put it on hold."""

from tests.bot.secrecy.test_twins import sent_beyond
from tests.bot.services.test_consent import replay_record
from tests.support.discord_harness import DAY, HOUR, open_harness


async def get_awaited(harness):
    return (await harness.load_match()).awaited_seats


async def test_plan_runs_within_tenth_of_turn_duration_and_survives_restart(harness):
    people = await harness.start_team_game(2, rules="mission")
    await people["b1"].send_dm("plan go e22 end")
    await people["r1"].send_dm("end")
    assert "will run by itself" in people["b1"].last_dm
    assert people["b1"].last_dm.is_silent
    await harness.advance_time(0.019 * DAY)
    await harness.restart_bot(downtime=DAY)
    assert await get_awaited(harness) == ["b1"]
    await harness.advance_time(0.082 * DAY)
    assert await get_awaited(harness) == ["r2"]
    await people["b1"].send_dm("concede")
    await people["b2"].send_dm("concede")
    assert await replay_record(people["b1"]) == "red"


async def test_partial_plan_notifies_its_player_once_it_has_run(harness):
    people = await harness.start_team_game(2, rules="mission")
    step = (view := (await harness.load_match()).get_view("b1")).list_destinations(view.origin)[0]
    await people["b1"].send_dm(f"plan {step}")
    await people["r1"].send_dm("end")
    await harness.advance_time(0.1 * DAY)
    assert f"You are on {step} with 4 moves left" in people["b1"].last_dm
    assert not people["b1"].last_dm.is_silent


async def test_cleared_plan_does_not_run(harness):
    people = await harness.start_team_game(2, rules="mission")
    await people["b1"].send_dm("plan end")
    await people["r1"].send_dm("end")
    await people["b1"].send_dm("plan clear")
    await harness.advance_time(0.5 * DAY)
    assert await get_awaited(harness) == ["b1"]


async def test_plan_runs_immediately_against_ai(harness, ann, bob):
    post = await ann.run_command("game new", rules="mission")
    await bob.tap_label("Join Blue", post)
    await ann.tap_label("Join Blue", post)
    await ann.tap_label("Add easy computer", post)
    people = {(await harness.load_game()).find_seat(person.id): person for person in (ann, bob)}
    await people["b2"].send_dm("plan end")
    await people["b1"].send_dm("end")
    assert await get_awaited(harness) == ["b1"]
    assert "Round 2" in people["b1"].last_dm


async def test_planned_turn_is_indistinguishable_from_manual_turn(tmp_path):
    async def capture_output(name, delay=None):
        async with open_harness(tmp_path / f"{name}.db") as harness:
            people = await harness.start_team_game(2, rules="mission", pace="10h")
            harness.fail_channel(people["b1"].user.dm_channel, 403, 50007)
            await people["b1"].run_command("order", text="board" if delay else "plan end")
            await people["r1"].send_dm("end")
            clock = (await harness.load_game()).seats["b1"].clock
            planned_delay = clock.prepared_order_at and clock.prepared_order_at - clock.since
            await harness.advance_time(delay or planned_delay)
            await people["b1"].run_command("order", text="end" if delay else "board")
            assert await get_awaited(harness) == ["r2"]
            sent, _ = sent_beyond(harness, [people["b1"], people["b2"]])
            del sent["answers"]
            return planned_delay, sent

    delay, planned = await capture_output("planned")
    assert 0.2 * HOUR <= delay <= HOUR
    assert (await capture_output("by hand", delay))[1] == planned
