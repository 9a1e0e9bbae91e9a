import json

import pytest

from bot.features.following import handlers
from tests.support.camp_positions import NO_CONTACT_SCENARIO, TAG_SCENARIO


@pytest.fixture
def cat(harness):
    return harness.create_user("cat")


@pytest.fixture
async def card(harness, ann, bob):
    return await harness.start_game(ann, bob, scenario=TAG_SCENARIO)


async def test_follower_gets_highlights_and_the_result_across_a_restart(harness, ann, bob, cat, card):
    assert (await cat.tap_label("Follow", card)).is_ephemeral
    assert "already follow" in await cat.tap_label("Follow", card)
    await harness.restart_bot()
    await ann.send_dm("k2 k3; end")
    await bob.send_dm("end")
    assert len(cat.dms) == 1
    await ann.send_dm("e7 e8")
    await ann.send_dm("guess jump")
    await bob.send_dm("tag e8 left")
    assert ("🃏" in cat.last_dm, "→" in cat.last_dm, len(cat.dms)) == (True, False, 2)
    await ann.resign_game()
    assert ("🏁 Red wins" in cat.last_dm, cat.last_dm.labels, len(cat.dms)) == (True, [], 3)
    assert str(cat.id) not in repr(await harness.load_game())


async def test_stop_button_ends_the_dms_and_keeps_its_message(ann, cat, card):
    await cat.tap_label("Follow", card)
    greeting = cat.last_dm
    assert "no longer follow game #1" in await cat.tap_label("Stop following", greeting)
    assert "not following that game" in await cat.tap_label("Stop following", greeting)
    await ann.resign_game()
    assert ("I will send you" in cat.dms[0], len(cat.dms)) == (True, 3)


async def test_typed_unfollow_asks_which_of_several_games(harness, ann, bob, cat, card):
    for message in (card, await harness.start_game(ann, bob, scenario=NO_CONTACT_SCENARIO)):
        await cat.tap_label("Follow", message)
    assert "game #2" in await cat.tap_label("#2", await cat.send_dm("unfollow"))
    assert "not following that game" in await cat.send_dm("unfollow soon")
    assert "no longer follow game #1" in await cat.send_dm("unfollow")
    assert "not following any game" in await cat.send_dm("unfollow")


async def test_limits_are_enforced(harness, ann, bob, cat, card, monkeypatch):
    monkeypatch.setattr(handlers, "MAX_FOLLOWERS_PER_GAME", 1)
    monkeypatch.setattr(handlers, "MAX_FOLLOWED_GAMES", 1)
    await cat.tap_label("Follow", card)
    assert "1 followers, which is the limit" in await harness.create_user("dan").tap_label("Follow", card)
    other_card = await harness.start_game(ann, bob, scenario=NO_CONTACT_SCENARIO)
    assert "1 games, which is the limit" in await cat.tap_label("Follow", other_card)


async def test_player_cannot_follow_and_substitute_stops_following(harness, ann, cat, moderator, card):
    assert "You are playing" in await ann.tap_label("Follow", card)
    await cat.tap_label("Follow", card)
    await moderator.run_command("mod replace", game="1", seat="red", member=cat)
    await cat.tap_label("Take the seat", harness.posts[-1])
    assert (await harness.load_game()).follower_ids == ()


async def test_follower_with_closed_dms_is_dropped_unmentioned_and_can_retry(harness, cat, card):
    harness.fail_channel(cat.user.dm_channel, 403, 50007)
    post_count = len(harness.posts)
    assert "your DMs are closed" in await cat.tap_label("Follow", card)
    assert ((await harness.load_game()).follower_ids, len(harness.posts)) == ((), post_count)
    harness.clear_failures()
    await cat.tap_label("Follow", card)
    assert "I will send you" in cat.last_dm


async def test_export_and_erasure_cover_following(harness, cat, card):
    await cat.tap_label("Follow", card)
    export = await cat.run_command("privacy")
    export = await cat.tap_label("Send me a copy", export)
    assert json.loads(export.files["flagpost-data.json"])["followed_games"] == [1]
    await cat.tap_label("Yes, erase my data", await cat.tap_label("Erase it…", await cat.run_command("privacy")))
    assert str(cat.id) not in await harness.dump_database()
