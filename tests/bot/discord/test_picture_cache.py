"""An edit uploads a picture only if the message does not already have it."""

import pytest

from bot.discord.platform import DiscordPlatform
from bot.messaging.messages import Message
from bot.messaging.render_requests import RenderRequest, build_render_request
from engine.registry import RULESETS
from renders.registry import render_board


@pytest.fixture
async def users(harness):
    return await harness.start_team_game(2, rules="mission")


def count_uploads(harness, user):
    return len(harness.list_upload_sizes(user.user.dm_channel))


async def render_expected_files(harness, seat):
    return {"board.png": render_board("mission", (await harness.load_match()).get_view(seat)).png}


@pytest.mark.parametrize("rules", RULESETS)
async def test_text_pages_upload_nothing(harness, ann, rules):
    opponents = [harness.create_user(f"player{index}") for index in range(len(RULESETS[rules].get_seats({})) - 1)]
    await harness.start_game(ann, *opponents, rules=rules)
    board = await ann.send_dm("board")
    files, alt_text, upload_count = board.files, board.alt_text, count_uploads(harness, ann)
    for label in ("More…", "Log", "Back", "More…", "Legend", "Back"):
        board = await ann.tap_label(label, board)
        assert (board.files, board.alt_text, count_uploads(harness, ann)) == (files, alt_text, upload_count)


async def test_changed_picture_replaces_the_previous_one(harness, users):
    user = users["r1"]
    upload_count = count_uploads(harness, user)
    board = await user.tap_label("o2")
    assert board.files == await render_expected_files(harness, "r1")
    assert (len(board.stored.attachments), count_uploads(harness, user)) == (1, upload_count + 1)


async def test_page_with_a_file_uploads_only_that_file(harness, ann, bob):
    await harness.start_game(ann, bob)
    await ann.resign_game()
    board = await ann.send_dm("board")
    board = await ann.tap_label("More…", board)
    files, upload_count = board.files, count_uploads(harness, ann)
    board = await ann.tap_label("Record", board)
    assert board.files.keys() == {"board.png", "game-1.toml"}
    assert (await ann.tap_label("Back", board)).files == files
    assert count_uploads(harness, ann) == upload_count + 1


async def test_live_edit_uploads_only_a_changed_picture(harness, users):
    teammate, render_request = users["r2"], build_render_request(await harness.load_match(), "r2")
    upload_count = count_uploads(harness, teammate)
    await DiscordPlatform(harness.env.bot).edit_message(
        teammate.user.dm_channel.id,
        teammate.last_dm.id,
        Message("Edited", render_request=render_request),
        render_request.render_picture(),
    )
    assert (teammate.last_dm.text, teammate.last_dm.files) == ("Edited", await render_expected_files(harness, "r2"))
    assert count_uploads(harness, teammate) == upload_count
    await users["r1"].send_dm("o2")
    assert teammate.last_dm.files == await render_expected_files(harness, "r2")
    assert count_uploads(harness, teammate) == upload_count + 1


async def test_picture_is_uploaded_once_after_a_restart(harness, users):
    user = users["r1"]
    upload_count = count_uploads(harness, user)
    await harness.restart_bot()
    for label in ("More…", "Back"):
        assert (await user.tap_label(label)).files == await render_expected_files(harness, "r1")
    assert count_uploads(harness, user) == upload_count + 1


async def test_picture_is_uploaded_after_a_failed_edit(harness, users):
    user = users["r1"]
    upload_count = count_uploads(harness, user)
    harness.fail_route("POST", "/interactions/*", 403, 400001, times=1)
    assert not (await user.tap_label("More…")).files
    assert (await user.tap_label("Back")).files == await render_expected_files(harness, "r1")
    assert count_uploads(harness, user) == upload_count + 1


async def test_outdated_picture_is_removed_if_rendering_fails(users, monkeypatch, caplog):
    monkeypatch.setattr(RenderRequest, "render_picture", lambda _: 1 / 0)
    assert not (await users["r1"].tap_label("o2")).files
    caplog.clear()
