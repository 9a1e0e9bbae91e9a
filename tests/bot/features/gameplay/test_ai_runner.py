from tests.support.camp_positions import NO_CONTACT_SCENARIO


async def test_ai_turn_is_reported_in_one_message(harness, ann):
    await ann.run_command("game new", rules="camp", opponent="computer")
    assert "the computer (hard)" in ann.last_dm
    await ann.send_dm("ready")
    dm_count = len(ann.dms)
    await ann.send_dm("end")
    assert len(ann.dms) == dm_count + 2
    assert "Turn 3" in ann.last_dm
    sources = await harness.env.bot.store.fetch_rows("SELECT DISTINCT source FROM orders WHERE seat = 'red'")
    assert sources == [("computer",)]
    assert "never agrees to a draw" in await ann.send_dm("draw")


async def test_ai_resumes_after_restart(harness, ann):
    await ann.tap_label("Add easy computer", await harness.start_game(ann, scenario=NO_CONTACT_SCENARIO))
    await harness.dispatch_gateway_event("disconnect")
    await ann.send_dm("end")
    assert (await harness.load_match()).awaited_seats == ["red"]
    await harness.restart_bot()
    assert "Turn 3" in ann.last_dm


async def test_ai_takes_vacant_seat(harness, ann, bob):
    await harness.start_game(ann, bob, scenario=NO_CONTACT_SCENARIO, pace="live")
    for _ in range(2):
        await ann.send_dm("end")
        await harness.advance_time(300)
    await ann.tap_label("Let the computer play it", harness.posts[-1])
    await ann.send_dm("end")
    assert "Turn 7" in ann.last_dm
