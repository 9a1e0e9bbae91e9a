"""Orders and chat on the web board of a Discord game, and what they send to the DMs."""

import asyncio

import pytest

from bot.presenters import player_messages
from bot.store import writes
from bot.store.database import TransientWriteError
from tests.bot.web.board_harness import ANN, BOB, CAT, DAN, open_board_harness
from tests.bot.web.page_client import list_choice_texts
from tests.support.camp_positions import NO_CONTACT_SCENARIO


@pytest.fixture
async def board_harness(tmp_path):
    async with open_board_harness(tmp_path / "flagpost.db") as harness:
        yield harness


@pytest.fixture
async def browser(board_harness):
    """Ann's, in a game in which she is Blue and is to play."""
    await board_harness.start_game(ANN, BOB, scenario=NO_CONTACT_SCENARIO)
    return await board_harness.sign_in(ANN)


async def test_dm_is_updated_once_at_the_end_of_the_turn(board_harness, browser):
    deliveries = board_harness.platform.deliveries
    deliveries.clear()
    for text in ("c5 c4", "undo", "more", "log", "nonsense", "c5 c6", "k2 k3"):
        await browser.submit_text("blue", text)
    await board_harness.wait_for_delivery(ANN, BOB)
    assert not deliveries
    await browser.submit_text("blue", "end")
    await board_harness.wait_for_delivery(ANN, BOB)
    [(ann_method, ann_message)], [(bob_method, bob_message)] = deliveries[ANN.id], deliveries[BOB.id]
    assert (ann_method, "Waiting for Red" in ann_message.text) == ("edit", True)
    assert (bob_method, "Your turn" in bob_message.text) == ("send", True)


async def test_dm_order_ends_the_long_poll_and_makes_earlier_taps_stale(board_harness, browser):
    board = await browser.fetch_board("blue")
    assert "link" not in list_choice_texts(board)
    poll = asyncio.ensure_future(browser.fetch_board("blue", after=board["version"]))
    await board_harness.wait_for_poll()
    await board_harness.send_dm(ANN, "c5 c4")
    assert "c4" in (await poll)["newsHtml"][-1]
    assert "from earlier" in (await browser.submit_order("blue", "end", board["prompt"]))["board"]["notesHtml"][0]


async def test_order_is_answered_while_dms_are_failing(board_harness, browser, monkeypatch):
    async def fail_delivery(*arguments):
        raise TimeoutError

    monkeypatch.setattr(board_harness.platform, "edit_message", fail_delivery)
    await browser.submit_text("blue", "end")
    assert "too long" in (await browser.submit_text("blue", "x" * 3000))["notesHtml"][0]
    assert board_harness.application.service.outbox.count_queued(ANN.id) == 1


async def test_order_that_cannot_be_committed_is_reported(board_harness, browser, monkeypatch):
    commit_writes, version = board_harness.store.commit_writes, (await browser.fetch_board("blue"))["version"]

    async def fail_once(changes):
        monkeypatch.setattr(board_harness.store, "commit_writes", commit_writes)
        raise TransientWriteError

    monkeypatch.setattr(board_harness.store, "commit_writes", fail_once)
    board = await browser.submit_text("blue", "end")
    assert ("nothing has changed" in board["notesHtml"][0], board["version"]) == (True, version)


async def test_order_is_refused_while_earlier_dms_cannot_be_read(board_harness, browser):
    board_harness.application.handle_disconnect()
    board = await browser.submit_text("blue", "end")
    assert ("reconnecting" in board["notesHtml"][0], "Your turn" in board["questionHtml"]) == (True, True)


@pytest.mark.parametrize("text", ["link", "privacy erase confirmed", "#2 resign"])
async def test_only_the_seats_commands_run(board_harness, browser, text):
    await board_harness.start_game(ANN, CAT)
    database_dump = await board_harness.dump_database()
    assert "❌" in (await browser.submit_text("blue", text))["notesHtml"][0]
    assert await board_harness.dump_database() == database_dump


async def test_other_players_refusal_is_shown(board_harness, browser):
    await browser.submit_text("blue", "pause")
    await board_harness.send_dm(BOB, "refuse")
    assert "does not agree" in (await browser.fetch_board("blue"))["notesHtml"][0]


async def test_news_that_is_too_long_for_the_dm_is_shown_whole(board_harness, browser, monkeypatch):
    monkeypatch.setattr(player_messages, "_MAX_BODY_LENGTH", 100)
    await browser.submit_text("blue", "c5 c4; end")
    assert (await board_harness.store.get_game(1)).game.seats["red"].recent_events == ()
    assert "c4" in str((await (await board_harness.sign_in(BOB)).fetch_board("red"))["newsHtml"])


@pytest.fixture
async def teammates(board_harness):
    await board_harness.start_game(ANN, BOB, CAT, DAN, rules="jungle", scenario={"options": {"team_size": 2}})
    players = (await board_harness.store.get_game(1)).game.players
    return players["b1"], players["b2"]


async def test_team_chat_is_shown_until_the_player_acts_and_is_erased_with_its_author(board_harness, teammates):
    author, reader = teammates
    browser = await board_harness.sign_in(reader)
    await board_harness.send_dm(author, "say <b>north</b>")
    [note] = (await browser.submit_text("b2", "log"))["notesHtml"]
    assert "&lt;b&gt;north" in note
    assert "north" not in str((await browser.submit_text("b2", "ready"))["notesHtml"])
    await board_harness.send_dm(author, "say south")
    await board_harness.erase_user(author)
    assert "south" not in str(await browser.fetch_board("b2"))


async def test_team_chat_is_shown_to_a_player_whose_dms_are_closed(board_harness, teammates):
    author_browser, reader_browser = [await board_harness.sign_in(user) for user in teammates]
    await board_harness.store.commit_writes([writes.set_dm_closed_at(teammates[1].id, board_harness.now)])
    await author_browser.submit_text("b1", "say north")
    assert "north" in (await reader_browser.fetch_board("b2"))["newsHtml"][-1]


async def test_notes_are_one_tap_from_the_board_and_shared_with_the_dm(board_harness, browser):
    await board_harness.send_dm(ANN, "note from the phone")
    await browser.submit_text("blue", "note from the <b>desk")
    board = await browser.fetch_board("blue")
    assert "notes" in list_choice_texts(board)
    html = (await browser.submit_order("blue", "notes", board["prompt"]))["dialog"]["html"]
    assert ("from the phone" in html, "from the &lt;b&gt;desk" in html) == (True, True)


async def test_table_talk_is_shown_on_the_opponents_board(board_harness, browser):
    opponent_browser = await board_harness.sign_in(BOB)
    await browser.submit_text("blue", "say <b>good luck</b>")
    assert "&lt;b&gt;good luck" in (await opponent_browser.fetch_board("red"))["notesHtml"][-1]
