import pytest

from tests.support.camp_positions import NO_CONTACT_SCENARIO
from tests.support.discord_harness import DAY


async def test_lobby_seats_creator_and_starts_when_full(harness, ann, bob):
    post = await ann.run_command("game new", rules="camp")
    assert not post.is_ephemeral
    assert "🔵 ann · 🟥 *open*" in post
    assert "You have a seat" in ann.last_dm
    assert not bob.dms

    await bob.tap_label("Join", post)
    assert post.labels == ["My board", "Follow"]
    for player in (ann, bob):
        assert "Setup" in player.last_dm
        assert "Ready" in player.last_dm.labels
    assert (await harness.load_game()).rng.seed_hash in harness.posts[-1]


async def test_second_join_is_rejected(harness, ann):
    post = await ann.run_command("game new")
    response = await ann.tap_label("Join", post)
    assert response.is_ephemeral
    assert "already have a seat" in response
    assert (await harness.load_game()).stage == "lobby"


async def test_lobby_closes_when_last_player_leaves(ann):
    post = await ann.run_command("game new")
    await ann.tap_label("Leave", post)
    assert "closed" in post
    assert not post.labels


async def test_cancel_requires_creator_or_moderator(harness, ann, bob, moderator):
    post = await ann.run_command("game new")
    assert "Only ann" in await bob.tap_label("Cancel", post)
    await moderator.tap_label("Cancel", post)
    assert (await harness.load_game()).stage == "cancelled"


async def test_challenge_mentions_user_and_reserves_seat(harness, ann, bob):
    post = await ann.run_command("game new", challenge=bob)
    assert post.mention_ids == [bob.id]
    assert not bob.dms
    assert "kept" in await harness.create_user("cat").tap_label("Join", post)
    await bob.tap_label("Join", post)
    assert (await harness.load_game()).find_seat(bob.id) == "red"


async def test_closed_dms_post_instructions_in_channel(harness, ann):
    harness.fail_channel(ann.user.dm_channel, 403, 50007)
    await ann.run_command("game new")
    assert harness.posts[-1].mention_ids == [ann.id]
    assert "allow direct messages" in harness.posts[-1]


async def test_invalid_options_create_no_game(harness, ann):
    for options, cause in [
        ({"map": "moon"}, "the shipped maps are"),
        ({"pace": "soonish"}, "A pace is live, daily"),
        ({"pace": "5"}, "Add the unit"),
        ({"team_size": 3}, "`team_size` is 1"),
        ({"challenge": ann}, "one other person"),
    ]:
        response = await ann.run_command("game new", **options)
        assert response.is_ephemeral
        assert cause in response
    assert "in a server" in await ann.run_dm_command("game new")
    assert "None are open" in await ann.run_command("game list")


async def test_unfilled_lobby_expires(harness, ann, bob):
    post = await ann.run_command("game new")
    await harness.advance_time(3 * DAY)
    assert "never filled" in harness.posts[-1]
    assert ("closed" in post, post.labels) == (True, [])


async def test_game_created_in_thread_posts_there(harness, ann, bob):
    thread = harness.create_thread("our game")
    await harness.start_game(ann, bob, scenario=NO_CONTACT_SCENARIO, channel=thread)
    await ann.send_dm("end")
    assert "Turn 2" in harness.list_messages(thread)[-1]
    assert not harness.posts


async def test_display_names_are_escaped(harness, bob):
    markup_user = harness.create_user("sly", global_name="**@everyone** [x](https://a.b) <@1>")
    post = await harness.start_game(markup_user, bob, scenario=NO_CONTACT_SCENARIO)
    for message in (post, harness.posts[-1], bob.last_dm):
        assert "\\*\\*@\u200beveryone\\*\\* \\[x\\](https\\:\\/\\/a.b) \\<@\u200b1\\>" in message
        assert not message.mention_ids


async def test_games_are_visible_only_on_their_server(harness, ann, bob):
    await harness.start_game(ann, bob, scenario=NO_CONTACT_SCENARIO)
    assert "**#1** Summer Camp · 🔵 ann · 🟥 bob" in await bob.run_command("game list")
    assert "Turn 1" in await harness.create_user("cat").run_command("game status")

    other_guild = harness.env.create_guild()
    channel, other_user = other_guild.create_text_channel("games"), harness.create_user("dan", other_guild)
    assert "None are open" in await other_user.run_command("game list", channel)
    assert "no game #1 here" in await other_user.run_command("game status", channel, game="1")


async def test_variants_are_suggested_displayed_and_stored(harness, ann):
    assert await ann.fetch_suggestions("game new", "variants", "4 decoys, ca", rules="scramble") == [
        "4 decoys, camp runner"
    ]
    assert "which has none" in await ann.run_command("game new", variants="camp runner")
    assert "decoys 4 · camp runner" in await ann.run_command(
        "game new", rules="scramble", variants="4 Decoys, camp-runner"
    )
    assert (await harness.load_game()).scenario["options"] == {
        "decoys": 4,
        "camp_runner": True,
        "turn_limit": 60,
        "tie_break": True,
    }


async def test_allowed_forum_includes_its_posts(harness, ann, bob, moderator):
    forum = harness.create_channel("forum")
    await moderator.run_command("mod settings", allow_channel=forum, threads=True)
    assert f"made in <#{forum.id}>" in await ann.run_command("game new")
    forum_post = harness.create_thread("our game", parent=forum)
    await harness.start_game(ann, bob, scenario=NO_CONTACT_SCENARIO, channel=forum_post)
    assert "Turn 1" in harness.list_messages(forum_post)[-1]
    assert "Channels: any" in await moderator.run_command("mod settings", remove_channel=forum)


async def test_voice_channel_game_has_no_thread(harness, ann, bob, moderator):
    voice = harness.create_channel("voice")
    await moderator.run_command("mod settings", allow_channel=voice, threads=True)
    await harness.start_game(ann, bob, scenario=NO_CONTACT_SCENARIO, channel=voice)
    assert "Turn 1" in harness.list_messages(voice)[-1]


@pytest.mark.parametrize(("is_news", "expected_type"), [(True, 10), (False, 11)])
async def test_thread_type_matches_parent_channel(harness, ann, moderator, is_news, expected_type):
    await moderator.run_command("mod settings", threads=True)
    # SimCord cannot create a thread of type 10, so only the request is checked.
    harness.fail_route("POST", "/channels/*/threads", 403, 50013)
    assert (
        "Join"
        in (await ann.run_command("game new", harness.create_channel("news") if is_news else harness.channel)).labels
    )
    assert [request.json["type"] for request in harness.requests if request.path.endswith("/threads")] == [
        expected_type
    ]


async def test_players_and_substitutes_are_added_to_thread(harness, ann, bob, moderator):
    await moderator.run_command("mod settings", threads=True)
    await harness.start_game(ann, bob, scenario=NO_CONTACT_SCENARIO)
    [thread] = harness.channel.threads
    assert harness.get_thread_member_ids(thread.id) == {ann.id, bob.id}

    cat = harness.create_user("cat")
    await moderator.run_command("mod replace", game="1", seat="red", member=cat)
    await cat.tap_label("Take the seat", harness.list_messages(thread)[-1])
    await ann.send_dm("end")
    assert harness.get_thread_member_ids(thread.id) == {ann.id, bob.id, cat.id}
    assert sum("/thread-members/" in request.path for request in harness.requests) == 3


async def test_thread_member_failure_delays_no_post(harness, ann, bob, moderator):
    await moderator.run_command("mod settings", threads=True)
    harness.fail_route("PUT", "/channels/*/thread-members/*", 403, 50001)
    await harness.start_game(ann, bob, scenario=NO_CONTACT_SCENARIO)
    await ann.send_dm("end")
    [thread] = harness.channel.threads
    assert "Turn 2" in harness.list_messages(thread)[-1]
    assert not any("lost its channel" in dm for dm in ann.dms)
