import pytest

from bot.features.gameplay import orders
from bot.store import writes
from tests.support.camp_positions import NO_CONTACT_SCENARIO
from tests.support.discord_harness import DAY, HOUR, open_harness


@pytest.fixture
async def running_game(harness, ann, bob):
    await harness.start_game(ann, bob, scenario=NO_CONTACT_SCENARIO)


async def test_deleted_channel_is_reported_once_and_game_can_move(harness, ann, bob, moderator, running_game):
    other_channel = harness.guild.create_text_channel("other")
    harness.delete_channel(harness.channel)
    await ann.send_dm("end")
    await bob.send_dm("end")
    for player in (ann, bob):
        assert sum("has lost its channel" in dm for dm in player.dms) == 1
    assert "cannot post there" in await moderator.run_command("mod list", other_channel)
    assert "has been deleted" in await moderator.run_command("mod check", other_channel)

    await moderator.run_command("mod move", other_channel, game="1")
    await ann.send_dm("end")
    assert "Turn 4" in harness.list_messages(other_channel)[-1]


async def test_suspended_posts_are_delivered_in_order(harness, ann, bob, moderator, running_game):
    harness.fail_channel(harness.channel, 403, 50013)
    await ann.send_dm("end")
    assert any("I lack a permission there" in dm for dm in ann.dms)
    harness.clear_failures()
    await bob.send_dm("end")
    assert "Turn 2" in harness.posts[-2]
    assert "Turn 3" in harness.posts[-1]
    assert "cannot post" not in await moderator.run_command("mod list")


async def test_closed_channel_notifies_every_game_and_is_retried(harness, ann, bob, moderator, running_game):
    cat = harness.create_user("cat")
    await harness.start_game(cat, harness.create_user("dan"), scenario=NO_CONTACT_SCENARIO)
    harness.fail_channel(harness.channel, 403, 50013)
    for player in (ann, cat):
        await player.send_dm("end")
        assert any("has lost its channel" in dm for dm in player.dms)
    await harness.restart_bot()
    harness.clear_failures()
    await harness.advance_time(HOUR)
    assert "Game #2 · Turn 2" in harness.posts[-1]
    assert "cannot post" not in await moderator.run_command("mod list")


async def test_failed_edit_in_archived_thread_blocks_no_post(harness):
    users = await harness.start_team_game(2, rules="jungle")
    harness.fail_channel(harness.channel, 400, 50083, method="PATCH")
    for order in ("ready", "lock"):
        for user in users.values():
            await user.send_dm(order)
    assert "Round 2" in harness.posts[-1]


@pytest.mark.parametrize("has_left", [True, False])
async def test_seat_is_offered_only_if_player_left_server(harness, ann, bob, running_game, has_left):
    if has_left:
        harness.guild.remove_member(bob.member)
    harness.fail_channel(bob.user.dm_channel, 403, 50278)
    await ann.send_dm("end")
    assert any("Take the seat" in post.labels for post in harness.posts) == has_left


async def test_bot_removal_pauses_games_until_rejoin(harness, ann, bob, running_game):
    await harness.remove_bot()
    assert "removed from this game's server" in ann.last_dm
    await ann.send_dm("resume")
    await harness.advance_time(2 * DAY)
    assert (await harness.load_match()).awaited_seats == ["blue"]
    await harness.restart_bot()
    assert "I am back" in ann.last_dm


async def test_internal_error_responds_rolls_back_and_logs_no_secret(tmp_path, monkeypatch, caplog):
    def raise_secret_error(transaction):
        raise KeyError(transaction.match.get_view("blue").side_summaries["blue"].flag_home)

    async with open_harness(tmp_path / "flagpost.db") as harness:
        ann = harness.create_user("ann")
        await harness.start_game(ann, harness.create_user("bob"), scenario=NO_CONTACT_SCENARIO)
        monkeypatch.setattr(orders.standing_orders, "apply_standing_orders", raise_secret_error)
        assert "nothing has changed" in await ann.send_dm("b2 b3")
        assert "b2" in (await harness.load_match()).get_view("blue").pieces
    assert "KeyError" in caplog.text
    assert "'d3'" not in caplog.text


BLOCKING_ERRORS = [(400, 40004, "40004"), (403, 40333, "Cloudflare"), (403, 0, "HTTP 403")]
HEALTHY_TEXT = "every permission I need"


@pytest.mark.parametrize(("status", "code", "expected"), BLOCKING_ERRORS)
async def test_blocked_post_is_reported_and_retried(harness, ann, bob, moderator, running_game, status, code, expected):
    harness.fail_channel(harness.channel, status, code)
    await ann.send_dm("end")
    assert expected in await moderator.run_command("mod check")
    harness.clear_failures()
    await bob.send_dm("end")
    assert "Turn 2" in harness.posts[-2]
    assert "Turn 3" in harness.posts[-1]
    assert HEALTHY_TEXT in await moderator.run_command("mod check")


@pytest.mark.parametrize(("status", "code", "expected"), BLOCKING_ERRORS)
async def test_blocked_dm_is_reported_and_retried(harness, ann, bob, moderator, running_game, status, code, expected):
    harness.fail_channel(bob.user.dm_channel, status, code, method="POST")
    await ann.send_dm("end")
    report = await moderator.run_command("mod check")
    assert expected in report
    assert "DMs closed" not in report
    assert "Turn 2" in await bob.tap_label("My board", harness.posts[-1])
    assert [post.mention_ids for post in harness.posts if post.mention_ids] == [[bob.id]]

    await harness.restart_bot()
    assert "Turn 2" not in bob.last_dm
    harness.clear_failures()
    await harness.advance_time(HOUR)
    assert "Turn 2" in bob.last_dm
    assert HEALTHY_TEXT in await moderator.run_command("mod check")


async def test_history_is_read_after_block_ends(harness, ann, running_game):
    harness.fail_channel(ann.user.dm_channel, 403, 40333)
    with harness.use_virtual_retry_delays():
        await harness.restart_bot(downtime=HOUR, during_outage=lambda: ann.send_offline_dm("end"))
        harness.clear_failures()
        await harness.advance_time(HOUR)
    assert (await harness.load_match()).awaited_seats == ["red"]


async def test_upload_limit_sends_text_and_is_reported_until_success(harness, ann, bob, moderator, running_game):
    harness.fail_channel(harness.channel, 403, 400001, times=1)
    await ann.send_dm("end")
    assert "Turn 2" in harness.posts[-1]
    assert harness.posts[-1].labels == ["My board", "Follow"]
    assert not harness.posts[-1].files

    await moderator.run_command("mod say", game="1", text="no file")
    await moderator.run_command("mod settings", default_pace="live")
    await harness.restart_bot(downtime=30 * DAY)
    assert "limited this server's uploads" in await moderator.run_command("mod check")
    await bob.send_dm("end")
    assert harness.posts[-1].files
    assert HEALTHY_TEXT in await moderator.run_command("mod check")


async def test_upload_limit_preserves_command_response(harness, ann, running_game):
    harness.fail_route("POST", "/interactions/*", 403, 400001, times=1)
    response = await ann.run_command("board")
    assert response.is_ephemeral
    assert "Turn 1" in response
    assert not response.files


async def test_automod_rejection_is_skipped_and_reported_for_a_week(harness, ann, bob, moderator, running_game):
    harness.fail_channel(harness.channel, 400, 200000, times=1)
    await ann.send_dm("end")
    await bob.send_dm("end")
    assert not any("Turn 2" in post for post in harness.posts)
    assert "Turn 3" in harness.posts[-1]
    assert "AutoMod blocked it" in await moderator.run_command("mod check")
    await harness.restart_bot(downtime=8 * DAY)
    assert HEALTHY_TEXT in await moderator.run_command("mod check")


async def test_quarantine_closes_new_dms_and_is_reported(harness, ann, bob, moderator):
    harness.fail_route("POST", "/users/@me/channels", 400, 20026)
    await harness.start_game(ann, bob, scenario=NO_CONTACT_SCENARIO)
    assert {user for post in harness.posts for user in post.mention_ids} == {ann.id, bob.id}
    assert sum(request.path == "/users/@me/channels" for request in harness.requests) == 2
    report = await moderator.run_command("mod check")
    assert "must appeal to Discord" in report
    assert "allow DMs" not in report

    harness.clear_failures()
    for player in (ann, bob):
        assert "Turn 1" in await player.send_dm("board")
    assert HEALTHY_TEXT in await moderator.run_command("mod check")


@pytest.mark.parametrize(("status", "code"), [(404, 10003), (403, 50001)])
async def test_stale_dm_channel_is_reopened_and_message_resent(harness, ann, bob, running_game, status, code):
    stale_channel = harness.guild.create_text_channel("stale")
    await harness.env.bot.store.commit_writes([writes.set_dm_channel(bob.id, stale_channel.id)])
    harness.fail_channel(stale_channel, status, code)
    await ann.send_dm("end")
    assert "Turn 2" in bob.last_dm
    assert (await harness.env.bot.store.get_profile(bob.id)).dm_channel_id == bob.user.dm_channel.id
    assert not any(post.mention_ids for post in harness.posts)


async def test_dm_channel_is_reopened_once_without_cache(harness, ann, bob, running_game):
    harness.fail_channel(bob.user.dm_channel, 403, 50001)
    request_count = len(harness.requests)
    await ann.send_dm("end")
    paths = [request.path for request in harness.requests[request_count:]]
    assert paths.count("/users/@me/channels") == 1
    assert paths.count(f"/channels/{bob.user.dm_channel.id}/messages") == 2
    assert [post.mention_ids for post in harness.posts if post.mention_ids] == [[bob.id]]


@pytest.mark.parametrize(
    ("channel_type", "permission", "expected"),
    [
        ("voice", "connect", "I lack Connect."),
        ("stage", "connect", "I lack Connect."),
        ("forum", "send_messages_in_threads", "I lack Send Messages In Threads."),
        ("news", "create_public_threads", "I lack Create Public Threads."),
    ],
)
async def test_check_requires_the_permissions_of_the_channel_type(
    harness, moderator, channel_type, permission, expected
):
    channel = harness.create_channel(channel_type)
    await moderator.run_command("mod settings", allow_channel=channel, threads=True)
    assert HEALTHY_TEXT in await moderator.run_command("mod check")
    harness.deny_bot_permissions(channel, **{permission: True})
    assert expected in await moderator.run_command("mod check")


async def test_check_does_not_require_the_permission_to_create_forum_posts(harness, moderator):
    forum = harness.create_channel("forum")
    await moderator.run_command("mod settings", allow_channel=forum)
    harness.deny_bot_permissions(forum, send_messages=True)
    assert HEALTHY_TEXT in await moderator.run_command("mod check")
