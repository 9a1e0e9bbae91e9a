from tests.support.camp_positions import TAG_SCENARIO


async def test_standing_orders_are_offered_with_prompt_and_set_by_menu(harness, ann, bob):
    await harness.start_game(ann, bob, scenario=TAG_SCENARIO)
    await ann.send_dm("e7 e8")
    await bob.tap_label("Standing orders")
    await bob.tap_text("standing card duck")
    assert "The card I tag with: Duck" in bob.last_dm
    await bob.tap_label("Always tag")
    assert "Red played Duck" in await ann.tap_label("Jump")


async def test_standing_orders_resolve_tag_without_prompting(harness, ann, bob):
    await harness.start_game(ann, bob, scenario=TAG_SCENARIO)
    await bob.send_dm("standing tag always; standing card left")
    await ann.send_dm("standing guess left; standing escape home")
    rings, posts = len(bob.dms), len(harness.posts)
    answer = await ann.send_dm("e7 e8")
    assert "slips away" in answer
    assert "dodges e8 → e7" in answer
    assert (await harness.load_match()).awaited_seats == ["blue"]
    assert (len(bob.dms), len(harness.posts)) == (rings, posts + 1)
    assert "slips away" in bob.last_dm


async def test_tag_never_declines_interrupt_and_remaining_orders_run(harness, ann, bob):
    await harness.start_game(ann, bob, scenario=TAG_SCENARIO)
    await bob.send_dm("standing tag never")
    await ann.send_dm("e7 e8; end")
    assert "Turn 2" in bob.last_dm


async def test_invalid_standing_order_lists_valid_usages(harness, ann, bob):
    await harness.start_game(ann, bob, scenario=TAG_SCENARIO)
    assert "`standing tag ask/always/never`" in await ann.send_dm("standing tag maybe")
