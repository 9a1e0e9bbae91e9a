import json

import pytest

from bot.services import retention
from tests.support.camp_positions import NO_CONTACT_SCENARIO
from tests.support.discord_harness import DAY, HOUR


@pytest.fixture
def zed(harness):
    return harness.create_moderator("Zebedee")


@pytest.fixture
async def user_history(harness, ann, bob, zed):
    """Zebedee has lost game 1, has moderated game 2, is playing game 3 and waits in lobby 4."""
    await zed.run_command("settings", timezone="Asia/Tokyo")
    await harness.start_game(zed, ann, scenario=NO_CONTACT_SCENARIO)
    await zed.send_dm("b2 b3; end")
    await ann.send_dm("end")
    await zed.resign_game()
    await harness.start_game(ann, bob, scenario=NO_CONTACT_SCENARIO)
    await zed.run_command("mod extend", game="2", by="1h", reason="Zebedee is ill")
    await harness.start_game(zed, bob, scenario=NO_CONTACT_SCENARIO)
    await zed.send_dm("c5 c4")
    await zed.run_command("game new", rules="jungle")


async def erase_user(user):
    question = await user.tap_label("Erase it…", await user.run_command("privacy"))
    return await user.tap_label("Yes, erase my data", question)


async def test_export_includes_orders_of_finished_games_only(zed, user_history):
    response = await zed.tap_label("Send me a copy", await zed.run_command("privacy"))
    assert response.is_ephemeral
    data = json.loads(response.files["flagpost-data.json"])
    finished, running, lobby = data["games"]
    assert (finished["result"], finished["orders"]) == ("red", ["move b2 b3", "end", "resign"])
    assert (running["stage"], lobby["stage"]) == ("running", "lobby")
    assert "c5" not in json.dumps(data)
    assert (data["settings"]["zone"], data["as_moderator"][0]["game"]) == ("Asia/Tokyo", 2)


async def test_erasure_requires_button_confirmation(harness, zed, user_history):
    assert "You give up your seat in #3 and #4" in await zed.send_dm("privacy erase confirmed")
    await zed.tap_label("No")
    assert (await harness.load_game(3)).find_seat(zed.id)


async def test_erasure_removes_user_and_preserves_games(harness, ann, bob, zed, user_history):
    before = (await ann.run_command("stats")).text
    assert "erased" in await erase_user(zed)
    assert b"Zebedee" not in b"".join(file.read_bytes() for file in harness.database_path.parent.glob("flagpost.db*"))
    assert (await ann.run_command("stats")).text == before.replace("of 2", "of 1")
    assert "🔵 a former player · 🟥 ann" in await ann.run_command("game status", game="1")
    assert "b2 → b3" in await ann.send_dm("#1 history 2")
    assert "a former player steps in" in await ann.send_dm("#2 log")
    assert (await harness.load_game(4)).stage == "cancelled"
    assert "Turn 2" in await bob.send_dm("#3 board")

    # Only the running game remembers them, since they know Blue's secrets.
    assert "seen the other side's secrets" in await harness.create_moderator().run_command(
        "mod replace", game="3", seat="red", member=zed
    )
    await bob.resign_game(3)
    stored = await harness.dump_database()
    assert str(zed.id) not in stored
    assert str(ann.id) in stored


async def test_erasure_ends_ai_game(harness, ann):
    await ann.run_command("game new", level="easy")
    await erase_user(ann)
    assert (await harness.load_game()).stage == "finished"
    assert str(ann.id) not in await harness.dump_database()


async def test_server_data_is_deleted_after_retention_period(harness, ann, zed, user_history):
    other_guild = harness.env.create_guild()
    await harness.add_to_guild(ann, other_guild).run_command(
        "game new", other_guild.create_text_channel("x"), pace="untimed", level="easy"
    )
    await harness.remove_bot()
    harness.env.backend.advance_clock(retention.SERVER_RETENTION_DAYS * DAY - 3 * HOUR)
    await harness.advance_time(2 * HOUR)
    assert await harness.load_game(1)
    await harness.advance_time(3 * HOUR)
    stored = await harness.dump_database()
    assert (str(harness.guild.id) in stored, str(other_guild.id) in stored) == (False, True)
    assert await harness.env.bot.store.fetch_rows("SELECT * FROM inbox") == []


async def test_rejoining_server_cancels_deletion(harness, user_history):
    await harness.remove_bot()
    await harness.restart_bot(downtime=2 * retention.SERVER_RETENTION_DAYS * DAY)
    await harness.advance_time(2 * HOUR)
    assert (await harness.load_game(3)).stage == "running"


async def test_erased_playing_moderator_remains_restricted(harness, zed, user_history):
    await erase_user(zed)
    assert "can never peek" in await zed.run_command("mod peek", game="3")
    assert "asked the other side" in await zed.run_command("mod end", game="3", result="blue")


async def test_processed_dms_do_not_rerun_after_erasure(harness, ann, bob):
    await harness.start_game(ann, bob, scenario=NO_CONTACT_SCENARIO)
    await ann.send_dm("resign")
    await ann.send_dm("yes")
    await erase_user(ann)
    await harness.start_game(ann, bob, scenario=NO_CONTACT_SCENARIO)
    await harness.restart_bot()
    assert (await harness.load_game(2)).stage == "running"


async def test_export_attributes_orders_to_their_sender(harness, ann, bob, zed):
    await harness.start_game(ann, bob, scenario=NO_CONTACT_SCENARIO)
    await ann.send_dm("b2 b3")
    cat = harness.create_user("cat")
    await zed.run_command("mod replace", game="1", seat="blue", member=cat)
    await cat.tap_label("Take the seat", harness.posts[-1])
    await cat.resign_game()
    exports = [
        json.loads((await player.send_dm("privacy export")).files["flagpost-data.json"]) for player in (ann, cat)
    ]
    assert [export["games"][0]["orders"] for export in exports] == [["move b2 b3"], ["resign"]]
