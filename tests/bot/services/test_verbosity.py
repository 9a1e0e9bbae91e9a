"""What the channel gets at each verbosity, the status card, and thread names."""

import pytest

from bot.features.history import final_report
from tests.support.camp_positions import NO_CONTACT_SCENARIO, TAG_SCENARIO
from tests.support.discord_harness import DAY

LEVELS = ["turns", "highlights", "results"]


@pytest.fixture(autouse=True)
def stub_animation(monkeypatch):
    monkeypatch.setattr(final_report, "render_animation", lambda *_: b"GIF")


@pytest.mark.parametrize(
    ("verbosity", "expected"),
    [("turns", [True, True, True]), ("highlights", [False, True, True]), ("results", [False, False, False])],
)
async def test_moves_tags_and_endings_are_posted_by_level(harness, ann, bob, moderator, verbosity, expected):
    await moderator.run_command("mod settings", posts=verbosity)
    card = await harness.start_game(ann, bob, scenario=TAG_SCENARIO)
    await ann.send_dm("k2 k3; end")
    assert ("Turn 2" in card, bool(card.files)) == (True, verbosity == "highlights")
    for user, order in [(bob, "end"), (ann, "e7 e8"), (ann, "guess jump"), (bob, "tag e8 left")]:
        await user.send_dm(order)
    await ann.resign_game()
    _, *updates, report = harness.posts
    assert [any(text in post for post in updates) for text in ("k2 → k3", "🃏", "🏁")] == expected
    assert "The reveal" in report
    assert ("🏁 **Red wins" in card, str(report.id) in card, card.labels) == (True, True, ["My board"])


@pytest.mark.parametrize("verbosity", LEVELS)
async def test_commitment_mentions_offers_and_peeks_are_posted_at_every_level(harness, ann, bob, moderator, verbosity):
    await moderator.run_command("mod settings", posts=verbosity)
    harness.fail_channel(bob.user.dm_channel, 403, 50007)
    card = await harness.start_game(ann, bob, scenario=NO_CONTACT_SCENARIO)
    rng = (await harness.load_game()).rng
    assert rng.seed_hash in card
    assert any(rng.seed_hash in post and rng.mix_hash in post for post in harness.posts[1:])
    post_count = len(harness.posts)
    await ann.send_dm("end")
    assert any(bob.id in post.mention_ids for post in harness.posts[post_count:])
    await moderator.run_command("mod peek", game="1")
    assert any("steps in to peek" in post for post in harness.posts)
    await harness.advance_time(2 * DAY)
    await ann.send_dm("end")
    await harness.advance_time(1.5 * DAY)
    assert any("Take the seat" in post.labels for post in harness.posts)
    assert any("Time is up" in post for post in harness.posts) == (verbosity == "turns")


async def test_games_against_the_computer_have_their_own_setting(harness, ann, bob, moderator):
    await ann.run_command("game new", opponent="computer")
    await ann.tap_label("Add easy computer", await ann.run_command("game new"))
    await harness.start_game(ann, bob)
    assert "computer post: highlights" in await moderator.run_command("mod settings", computer_posts="highlights")
    await ann.run_command("game new", opponent="computer")
    actual = [(await harness.load_game(game_id)).verbosity for game_id in range(1, 5)]
    assert actual == ["results", "results", "turns", "highlights"]


@pytest.mark.parametrize("verbosity", ["turns", "results"])
async def test_sealed_count_and_card_are_edited_separately(harness, moderator, verbosity):
    await moderator.run_command("mod settings", posts=verbosity)
    users = await harness.start_team_game(2, rules="jungle")
    for user in users.values():
        await user.send_dm("ready")
    for seat in ("b1", "r1"):
        await users[seat].send_dm("lock")
    card, *posts = harness.posts
    assert ("🚩" in card, "2 of 4" in card) == (True, True)
    expected = ["-# Game #1 · 📨 2 of 4 orders are locked in."] if verbosity == "turns" else []
    assert [post.text for post in posts if "📨" in post] == expected


async def test_card_moves_with_its_game(harness, ann, bob, moderator):
    old_card = await harness.start_game(ann, bob, scenario=NO_CONTACT_SCENARIO)
    channel = harness.guild.create_text_channel("other")
    await moderator.run_command("mod move", channel, game="1")
    await ann.send_dm("end")
    [card] = [post for post in harness.list_messages(channel) if "### 🚩" in post]
    assert ("Turn 2" in card, f"Moved to <#{channel.id}>" in old_card) == (True, True)


async def test_thread_is_named_for_its_players_and_card_stays_in_the_parent(harness, ann, bob, moderator):
    await moderator.run_command("mod settings", threads=True)
    card = await harness.start_game(ann, scenario=NO_CONTACT_SCENARIO)
    assert [thread.name for thread in harness.channel.threads] == ["ann v ? · Summer Camp #1"]
    await bob.tap_label("Join", card)
    await ann.send_dm("end")
    [thread] = harness.channel.threads
    assert thread.name == "ann v bob · Summer Camp #1"
    assert [post.id for post in harness.posts if "Turn 2" in post] == [card.id]
    assert f"<#{thread.id}>" in card


async def test_long_thread_name_is_truncated(harness, moderator):
    await moderator.run_command("mod settings", threads=True)
    await harness.start_game(*(harness.create_user(letter * 32) for letter in "abcd"), rules="mission", team_size=2)
    [thread] = harness.channel.threads
    assert (len(thread.name), "… · " in thread.name, thread.name[-2:]) == (100, True, "#1")


async def test_refused_rename_delays_no_post(harness, ann, bob, moderator):
    await moderator.run_command("mod settings", threads=True)
    harness.fail_route("PATCH", "/channels/*", 403, 50013)
    await harness.start_game(ann, bob, scenario=NO_CONTACT_SCENARIO)
    await ann.send_dm("end")
    [thread] = harness.channel.threads
    assert ("ann v ?" in thread.name, "Turn 2" in harness.list_messages(thread)[-1]) == (True, True)
