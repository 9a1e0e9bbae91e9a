import pytest

from tests.support.camp_positions import NO_CONTACT_SCENARIO, build_scenario


@pytest.fixture
async def board_images(harness, ann, bob):
    """Ann's picture as each of three turns began."""
    await harness.start_game(ann, bob, scenario=NO_CONTACT_SCENARIO)
    pictures = [ann.last_dm.files["board.png"]]
    for user, orders in ((ann, "c5 c4; end"), (bob, "k13 k12; end")):
        await user.send_dm(orders)
        pictures.append(ann.last_dm.files["board.png"])
    return pictures


async def test_history_shows_own_past_boards(ann, board_images):
    await ann.tap_label("More…")
    page = await ann.tap_label("History")
    assert (page.files["board.png"], "c5 → c4" in page, "k13" in page) == (board_images[1], True, False)
    assert (await ann.tap_label("◀ Earlier")).files["board.png"] == board_images[0]
    assert ann.last_dm.labels == ["Later ▶", "⏭", "Back"]
    assert (await ann.send_dm("History turn 3.")).files["board.png"] == board_images[2]
    assert "Turn 3" in await ann.send_dm("history 999")
    assert "goes to turn 5" in await ann.send_dm("history yesterday")
    assert "End turn" in (await ann.tap_label("Back", await ann.send_dm("history"))).labels


async def test_other_viewers_require_finished_game(harness, ann, bob, board_images):
    cat = harness.create_user("cat")
    for viewer in ("blue", "everything"):
        assert "only at what you saw yourself" in await bob.send_dm(f"history 1 {viewer}")
        assert "only at what you saw yourself" in await cat.run_command("order", text=f"history {viewer}", game="1")
    assert "As the channel saw it" in await cat.run_command("game history", game="1")

    await ann.resign_game()
    page = await cat.tap_label("Step through", harness.posts[-1])
    assert page.is_ephemeral
    assert "Red's camp: Captain a14; Shadow k13" in page
    assert (await cat.tap_label("As Blue saw it", page)).files["board.png"] == board_images[0]
    assert await cat.fetch_suggestions("game history", "game") == ["1"]
    assert "Every secret" in await bob.tap_label("Reveal the secrets")


async def test_history_is_hidden_from_other_servers(harness, ann, board_images):
    await ann.resign_game()
    other_guild = harness.env.create_guild()
    other_user = harness.create_user("eve", other_guild)
    assert "no game #1 here" in await other_user.run_command(
        "game history", other_guild.create_text_channel("x"), game="1"
    )


async def test_history_omits_rolled_back_events(ann, moderator, board_images):
    await moderator.tap_label("Roll back", await moderator.run_command("mod rollback", game="1", turn=1))
    await ann.send_dm("c5 c6; end")
    page = await ann.send_dm("history 2")
    assert ("c5 → c6" in page, "c5 → c4" in page) == (True, False)


async def test_log_starts_with_clues(harness, ann, bob):
    await harness.start_game(ann, bob, scenario=build_scenario({"tracker": "g9 up"}))
    await ann.send_dm("sniff g11")
    await ann.send_dm("end")
    assert "**What you have learned**\n🤫 On turn 1, g11 holds the flag." in await ann.send_dm("log")
    assert "learned" not in await bob.send_dm("log")
