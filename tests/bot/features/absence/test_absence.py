import pytest

from tests.support.camp_positions import NO_CONTACT_SCENARIO
from tests.support.discord_harness import DAY, HOUR


@pytest.fixture
async def running_game(harness, ann, bob):
    await harness.start_game(ann, bob, scenario=NO_CONTACT_SCENARIO)


async def get_remaining_hours(harness, seat="blue", game_id=1):
    game = await harness.load_game(game_id)
    return round(((game.shared_deadline or game.seats[seat].clock.deadline) - harness.now) / HOUR, 2)


async def test_absence_stops_every_clock_and_tells_opponents(harness, ann, bob, running_game):
    await harness.start_game(ann, bob, scenario=NO_CONTACT_SCENARIO, pace="2d")
    await harness.advance_time(10 * HOUR)
    dm_count = len(ann.dms)
    assert "in #1 and #2" in await ann.send_dm("Away for 3 days.")
    assert len(ann.dms) == dm_count + 1
    until = int((await harness.load_game()).seats["blue"].away_until)
    assert until == pytest.approx(harness.now + 3 * DAY, abs=1)
    for message in (*bob.dms[-2:], *harness.posts[-2:]):
        assert f"is away, with their clock stopped, until <t:{until}:f>" in message
    await harness.restart_bot()
    await harness.advance_time(3 * DAY)
    assert [await get_remaining_hours(harness, game_id=game_id) for game_id in (1, 2)] == [14, 38]
    assert not any("reminder" in message for message in ann.dms)
    await harness.advance_time(14 * HOUR + 5)
    assert (await harness.load_game()).seats["blue"].miss_count == 1


@pytest.mark.parametrize("scenario", [NO_CONTACT_SCENARIO, None], ids=["own clock", "shared clock"])
async def test_repeated_absences_never_refill_a_clock(harness, ann, bob, scenario):
    await harness.start_game(ann, bob, scenario=scenario)
    await harness.advance_time(23 * HOUR)
    await ann.run_dm_command("settings", quiet_hours="23:00-07:00")
    for duration in ("3d", "5h", "1.5d"):
        await ann.send_dm("away 7d")
        response = await ann.send_dm(f"away {duration}")
        await harness.advance_time(2 * HOUR)
        assert "Welcome back" in await ann.tap_label("I am back", response)
        assert await get_remaining_hours(harness) == 1
    assert "is back" in bob.last_dm
    assert "not away" in await ann.send_dm("away off")
    assert "13 days 18 hours left" in await ann.send_dm("away")


async def test_opponents_clock_runs_and_new_clocks_start_after_the_absence(harness, ann, bob, running_game):
    await bob.send_dm("away 3d")
    assert await get_remaining_hours(harness) == 24
    await ann.send_dm("end")
    assert await get_remaining_hours(harness, "red") == 96
    await harness.start_game(bob, ann, scenario=NO_CONTACT_SCENARIO)
    assert await get_remaining_hours(harness, game_id=2) == 96
    assert "Blue is away until" in ann.last_dm


async def test_turn_played_while_away_banks_only_the_remaining_time(harness, ann, running_game):
    await harness.advance_time(23 * HOUR)
    await ann.send_dm("away 3d")
    await ann.send_dm("end")
    assert (await harness.load_game()).seats["blue"].time_bank == pytest.approx(HOUR, abs=2)


async def test_absence_during_a_pause_adds_no_time(harness, ann, moderator, running_game):
    await moderator.run_command("mod pause", game="1")
    await ann.send_dm("away 3d")
    await harness.advance_time(DAY)
    await moderator.run_command("mod resume", game="1")
    assert await get_remaining_hours(harness) == 72
    await ann.send_dm("away off")
    assert await get_remaining_hours(harness) == 24


async def test_allowance_is_limited_and_renews_after_90_days(harness, ann, bob, moderator):
    await harness.start_game(ann, bob, scenario=NO_CONTACT_SCENARIO, pace="untimed")
    assert "2 in any 90" in await moderator.run_command("mod settings", away_days=2)
    assert "That is 2 days, which is all" in await ann.send_dm("away 3d")
    await harness.restart_bot(downtime=89 * DAY)
    assert "no time away left" in await ann.send_dm("away 1d")
    await harness.restart_bot(downtime=4 * DAY)
    assert "leaves you 1 day" in await ann.send_dm("away 1d")


async def test_each_server_applies_its_own_allowance(harness, ann, bob, moderator, running_game):
    guild = harness.env.create_guild()
    users = [harness.add_to_guild(user, guild) for user in (ann, bob)]
    await harness.start_game(*users, scenario=NO_CONTACT_SCENARIO, channel=guild.create_text_channel("other"))
    await moderator.run_command("mod settings", away_days=0)
    assert "Your clocks keep running in #1" in await ann.send_dm("away 3d")
    assert [await get_remaining_hours(harness, game_id=game_id) for game_id in (1, 2)] == [24, 96]


@pytest.mark.parametrize(("text", "expected"), [("away 3", "Add the unit"), ("away soon", "could not read")])
async def test_invalid_duration_stops_no_clock(harness, ann, running_game, text, expected):
    assert expected in await ann.send_dm(text)
    assert await get_remaining_hours(harness) == 24
