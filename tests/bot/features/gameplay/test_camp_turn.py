async def test_plain_turn_takes_two_lists_and_one_button(harness, ann, bob):
    await harness.start_game(ann, bob)
    for user in (ann, bob):
        await user.send_dm("ready")
    for _ in range(2):
        options = ann.last_dm.controls[0]["options"]
        await ann.tap_label(next(option["label"] for option in options if "→" in option["label"]))
    await ann.tap_label("End turn")
    assert (await harness.load_match(1)).awaited_seats == ["red"]
