"""Erasure removes a player's own words and their undelivered or editable posts."""

from tests.bot.features.accounts.test_privacy import erase_user
from tests.bot.services.test_consent import replay_record
from tests.support.camp_positions import NO_CONTACT_SCENARIO
from tests.support.discord_harness import DAY, HOUR


async def test_erasure_redacts_names_and_lines_and_record_replays(harness, ann, bob, moderator):
    await harness.start_game(ann, bob, rules="jungle", team_size=1)
    await ann.send_dm('name "Quillon O*Hara"; ready')
    await moderator.run_command("mod end", game="1")
    await harness.start_game(ann, bob, rules="jungle", team_size=1)
    await ann.send_dm("#2 ready")
    await bob.send_dm('#2 name "Bystander"; ready')
    await ann.send_dm('#2 move 2 "xyzzy, *loudly*"; lock')
    await bob.send_dm('#2 hold "plugh"; lock')
    await ann.send_dm('#2 trap "xyzzy in secret"')
    assert "✅" in await moderator.run_command("mod adjust", game="2", change="quillon hp -5")
    assert "xyzzy" in await harness.dump_database()

    await erase_user(ann)
    await bob.resign_game(2)
    stored = (await harness.dump_database()).lower()
    assert [word for word in ("quillon", "xyzzy") if word in stored] == []
    log = await bob.send_dm("#2 log")
    log_text = log.files.get("flagpost.txt", log.text.encode()).decode()
    assert all(text in log_text for text in ("Former Player (B1)", "(erased)", "Bystander (R1)", "plugh"))
    assert await replay_record(bob, 2) == "blue"


async def test_erasure_replaces_suspended_posts(harness, bob):
    zed = harness.create_user("Zebedee")
    await harness.start_game(zed, bob, scenario=NO_CONTACT_SCENARIO)
    harness.fail_channel(harness.channel, 403, 50013)
    await zed.send_dm("c5 c4; end")
    await bob.resign_game()
    post_count = len(harness.posts)
    await erase_user(zed)
    assert "Zebedee" not in await harness.dump_database()
    harness.clear_failures()
    await harness.advance_time(2 * HOUR)
    delivered = "\n".join(post.text for post in harness.posts[post_count:])
    assert ("Zebedee" in delivered, "The reveal" in delivered, "a former player" in delivered) == (False, True, True)


async def test_erasure_edits_the_post_of_a_cancelled_lobby(harness):
    zed = harness.create_user("Zebedee")
    lobby = await zed.run_command("game new")
    await erase_user(zed)
    assert ("This lobby has closed" in lobby, "Zebedee" in lobby, lobby.labels) == (True, False, [])


async def test_erasure_edits_a_lobby_outside_the_games_thread(harness, ann, moderator):
    zed = harness.create_user("Zebedee")
    await moderator.run_command("mod settings", threads=True)
    lobby = await ann.run_command("game new", rules="mission")
    await zed.tap_label("Join", lobby)
    await erase_user(zed)
    assert ("ann" in lobby, "Zebedee" in lobby) == (True, False)


async def test_expired_lobby_loses_its_buttons(harness, ann):
    lobby = await ann.run_command("game new")
    await harness.advance_time(3 * DAY)
    assert lobby.labels == []


async def test_erasure_keeps_an_identical_line_and_removes_an_isolated_name(harness, ann, bob):
    await harness.start_game(ann, bob, rules="jungle", team_size=1)
    await ann.send_dm("name שלום")
    for order in ("ready", 'guard "Forward!"; lock'):
        for user in (ann, bob):
            await user.send_dm(order)
    assert any("\u2068שלום\u2069 (B1)" in post for post in harness.posts)

    await erase_user(ann)
    assert "שלום" not in await harness.dump_database()
    texts = [text for text, _ in await harness.env.bot.store.list_event_texts(1, "public") if "💬" in text]
    assert [("(B1)" in text, "Forward!" in text) for text in sorted(texts, key=lambda text: "(R1)" in text)] == [
        (True, False),
        (False, True),
    ]


async def test_erasure_deletes_chat_from_teammates_board_news(harness):
    users = await harness.start_team_game(3, rules="jungle")
    harness.fail_channel(users["b2"].user.dm_channel, 403, 50007)
    for text in ("first", "xyzzy"):
        await users["b1"].send_dm(f"say {text}")
    await users["b3"].send_dm("say plugh")
    assert "xyzzy" in await users["b2"].run_command("board")
    await erase_user(users["b1"])
    assert "xyzzy" not in await harness.dump_database()
    assert "plugh" in await users["b2"].run_command("board")
