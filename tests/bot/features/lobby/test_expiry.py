from tests.support.discord_harness import HOUR


async def test_challenge_reminds_its_target_once_and_tells_both_when_it_lapses(harness, ann, bob):
    lobby = await ann.run_command("game new", challenge=bob)
    await harness.advance_time(55 * HOUR)
    await harness.restart_bot()
    await harness.advance_time(HOUR)
    _, reminder = harness.posts
    assert (reminder.mention_ids, reminder.text.endswith(f"/{lobby.id}")) == ([bob.id], True)
    assert "has not answered the challenge" in ann.last_dm
    await harness.advance_time(17 * HOUR)
    assert ("has lapsed" in harness.posts[-1], harness.posts[-1].mention_ids) == (True, [bob.id])
    assert "did not answer the challenge" in ann.last_dm
    assert not bob.dms


async def test_closing_lobby_tells_members_who_have_reminders_on(harness, ann, bob):
    await bob.run_command("settings", reminders=False)
    await harness.start_game(ann, bob, rules="mission", team_size=2, pace="live")
    await harness.advance_time(1.6 * HOUR)
    assert ["The lobby closes" in user.last_dm for user in (ann, bob)] == [True, False]
    await harness.advance_time(0.5 * HOUR)
    assert all("has closed" in user.last_dm for user in (ann, bob))


async def test_challenge_can_be_accepted_after_its_reminder(harness, ann, bob):
    lobby = await ann.run_command("game new", challenge=bob, pace="untimed")
    await harness.advance_time(55 * HOUR)
    await bob.tap_label("Join", lobby)
    await harness.advance_time(20 * HOUR)
    assert (await harness.load_game()).stage == "running"
