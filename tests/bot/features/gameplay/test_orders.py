from unittest.mock import patch

import pytest

from bot.discord import requests
from tests.support.camp_positions import NO_CONTACT_SCENARIO, TAG_SCENARIO, build_scenario


@pytest.fixture
async def no_contact_game(harness, ann, bob):
    await harness.start_game(ann, bob, scenario=NO_CONTACT_SCENARIO)


@pytest.fixture
async def tag_game(harness, ann, bob):
    await harness.start_game(ann, bob, scenario=TAG_SCENARIO)


async def get_piece_locations(harness, seat="blue", game=1):
    return set((await harness.load_match(game)).get_view(seat).pieces)


async def test_tap_edits_live_message_and_dm_sends_new_message(harness, ann, no_contact_game):
    board, dm_count = ann.last_dm, len(ann.dms)
    first_picture = board.files["board.png"]
    await ann.tap_label("Captain b2")
    assert board.files["board.png"] != first_picture
    await ann.tap_label("b4")
    assert len(ann.dms) == dm_count
    assert "creeps b2" in board

    await ann.send_dm("K2 → k4.")
    assert len(ann.dms) == dm_count + 1
    assert ann.last_dm.labels[0] == "End turn"


async def test_opponent_gets_no_message_until_turn_ends(harness, ann, bob, no_contact_game):
    before = len(bob.dms), len(harness.posts)
    await ann.send_dm("b2 b4; undo; k2 k4")
    assert (len(bob.dms), len(harness.posts)) == before
    assert "k4" not in (await bob.send_dm("board")).alt_text

    await ann.send_dm("end")
    assert len(harness.posts) == before[1] + 1
    for message in (bob.last_dm, harness.posts[-1]):
        assert "k2 → k3 → k4" in message
        assert "b4" not in message
    assert not bob.last_dm.is_silent


async def test_private_order_makes_one_http_request(harness, ann, no_contact_game):
    before = len(harness.requests)
    await ann.send_dm("b2 b4")
    await ann.tap_label("Undo")
    assert len(harness.requests) == before + 2


async def test_rejected_order_reports_violation_and_preserves_state(harness, ann, no_contact_game):
    before = (await harness.load_match()).state
    assert "c6 is mud: that path costs 3 MP and a hidden block has 2" in await ann.send_dm("move c5 c6 c7")
    assert "Did you mean `move b2 b4`?" in await ann.send_dm("mvoe b2 b4")
    assert "at most 20 orders" in await ann.send_dm("end;" * 21)
    assert (await harness.load_match()).state == before


async def test_batch_stops_at_first_rejected_order(harness, ann, no_contact_game):
    response = await ann.send_dm("b2 b3\nk2 k9; end")
    assert "✅ `move b2 b3`" in response
    assert "❌ `k2 k9`" in response
    assert "Not run: `end`" in response
    assert (await harness.load_match()).awaited_seats == ["blue"]


async def test_batch_stops_when_information_is_revealed(harness, ann, bob):
    await harness.start_game(ann, bob, scenario=build_scenario({"ranger": "e7"}, {"shadow": "e10"}))
    response = await ann.send_dm("e7 e8; end")
    assert "Spotted on e10" in response
    assert "Not run: `end`" in response


async def test_exposing_decoy_requires_confirmation(harness, ann, bob):
    await harness.start_game(ann, bob, scenario=build_scenario({"decoys": ["e7"]}, {"shadow": "e10 up"}))
    assert "Are you sure?" in await ann.send_dm("e7 e8; end")
    await ann.tap_label("No")
    assert "e7" in await get_piece_locations(harness)
    await ann.send_dm("e7 e8; end")
    await ann.send_dm("Yes.")
    assert not {"e7", "e8"} & await get_piece_locations(harness)
    assert (await harness.load_match()).awaited_seats == ["red"]


async def test_resign_ignores_stale_confirmation(harness, ann, bob):
    await harness.start_game(ann, bob, scenario=build_scenario({"decoys": ["e7"]}, {"shadow": "e10 up"}))
    decoy_confirmation = await ann.send_dm("e7 e8")
    resign_confirmation = await ann.send_dm("resign")
    await ann.tap_label("Yes, do it", decoy_confirmation)
    assert not (await harness.load_match()).outcome
    await ann.tap_label("Yes, do it", resign_confirmation)
    assert "Red wins: Blue resigned" in bob.last_dm
    assert "The game is over" in await bob.send_dm("end")


async def test_draw_requires_both_players(harness, ann, bob, no_contact_game):
    await ann.tap_label("More…")
    await ann.tap_label("Offer a draw")
    await bob.tap_label("Decline draw")
    assert "declines" in ann.last_dm
    await bob.send_dm("draw")
    await ann.tap_label("Accept draw")
    assert "A draw: the players agreed" in harness.posts[-1]


@pytest.mark.parametrize("raider_first", [True, False])
async def test_duel_choices_are_private_in_either_order(harness, ann, bob, tag_game, raider_first):
    await ann.send_dm("e7 e8")
    post_count = len(harness.posts)
    for user, card in [(ann, "Jump"), (bob, "Jump")][:: 1 if raider_first else -1]:
        assert len(harness.posts) == post_count
        await user.tap_label(card)
    assert "Red played Jump; Blue named Jump" in harness.posts[-1]
    assert "Take one free step" in ann.last_dm
    assert "slips away" in bob.last_dm


async def test_stale_button_preserves_state(harness, ann, bob, no_contact_game):
    stale_board = ann.last_dm
    await ann.send_dm("b2 b3")
    response = await ann.tap_label("End turn", stale_board)
    assert "nothing has changed" in response
    assert "1 move left" in response
    assert (await harness.load_match()).awaited_seats == ["blue"]


async def test_buttons_survive_a_restart(harness, ann, bob, no_contact_game):
    await harness.restart_bot()
    await ann.tap_label("End turn")
    await ann.tap_label("Yes, do it")
    assert "Turn 2" in bob.last_dm


async def test_dm_edit_is_ignored(harness, ann, no_contact_game):
    await ann.send_dm("b2 b3")
    assert "Editing a message changes nothing" in await ann.edit_last_dm("b2 b4")
    assert "b3" in await get_piece_locations(harness)


async def test_board_text_and_log_describe_own_pieces(ann, no_contact_game):
    description = await ann.send_dm("board text")
    assert "Ranger c5, hidden" in description
    assert "Mud: c6" in description
    assert "Ranger c5" in (await ann.tap_label("Back")).alt_text
    assert "Blue's camp" in await ann.send_dm("log")


async def test_long_log_is_attached_as_file(harness, ann, bob, no_contact_game):
    for _ in range(8):
        await ann.send_dm("stay b2; stay c5; end")
        await bob.send_dm("stay a14; stay k13; end")
    await ann.send_dm("stay b2; undo; " * 8)
    log = await ann.send_dm("log")
    assert "Turn 17" in log
    assert "Turn 1: Blue" in log.files["flagpost.txt"].decode()


async def test_help_and_rules_show_topics(harness, ann):
    page = await ann.run_command("rules")
    assert page.is_ephemeral
    assert "Overview" in page
    await ann.tap_label("Orders", page)
    assert "`move" in page
    assert "Clocks" in await ann.run_command("help", topic="clock")
    assert "Getting started" in await ann.send_dm("help")
    assert "not in a game" in await ann.send_dm("c4 d6")
    assert await ann.fetch_suggestions("help", "topic", "closed") == ["Closed DMs"]


class TestSeveralGames:
    @pytest.fixture(autouse=True)
    async def two_games(self, harness, ann, bob, no_contact_game):
        self.first_board = ann.last_dm
        other_guild = harness.env.create_guild()
        channel = other_guild.create_text_channel("games")
        await harness.start_game(
            harness.add_to_guild(ann, other_guild),
            harness.create_user("cat", other_guild),
            scenario=NO_CONTACT_SCENARIO,
            channel=channel,
        )

    async def test_game_number_or_reply_selects_game(self, harness, ann):
        await ann.send_dm("#2 b2 b3")
        await ann.send_dm("b2 b4", reply_to=self.first_board)
        assert "b4" in await get_piece_locations(harness, game=1)
        assert "b3" in await get_piece_locations(harness, game=2)

    async def test_ambiguous_order_is_stored_and_runs_once(self, harness, ann):
        question = await ann.send_dm("b2 b3")
        assert "Which game" in question
        assert "b2" in await get_piece_locations(harness, game=1) & await get_piece_locations(harness, game=2)
        await harness.restart_bot()
        await ann.tap_label("Game #2", question)
        await ann.send_dm("#1")
        assert "b3" in await get_piece_locations(harness, game=2)
        assert "b2" in await get_piece_locations(harness, game=1)

    @pytest.mark.parametrize("number", ["#1", "1", "Game 1."])
    async def test_game_number_runs_all_pending_orders(self, harness, ann, number):
        await ann.send_dm("b2 b3")
        assert "`b2 b3` and `k2 k3`" in await ann.send_dm("k2 k3")
        await ann.send_dm(number)
        assert {"b3", "k3"} <= await get_piece_locations(harness, game=1)

    async def test_resent_order_clears_pending_order(self, harness, ann):
        await ann.send_dm("end")
        await ann.send_dm("#1 end")
        await ann.send_dm("#2")
        assert (await harness.load_match(2)).awaited_seats == ["blue"]

    async def test_order_for_foreign_game_is_rejected(self, harness, bob):
        assert "no game #2 here" in await bob.send_dm("#2 end")


class TestClosedDMs:
    @pytest.fixture(autouse=True)
    async def closed_dm_game(self, harness, ann, bob):
        harness.fail_channel(bob.user.dm_channel, 403, 50007)
        await harness.start_game(ann, bob, scenario=NO_CONTACT_SCENARIO)

    async def test_game_is_playable_through_ephemeral_board(self, harness, ann, bob):
        await ann.send_dm("k2 k4; end")
        mention_post = harness.posts[-1] if harness.posts[-1].mention_ids else harness.posts[-2]
        assert mention_post.mention_ids == [bob.id]
        board = await bob.tap_label("My board", mention_post)
        assert board.is_ephemeral
        assert "k2 → k3 → k4" in board
        await bob.tap_order("move k13 k11", board)
        assert (await bob.run_command("order", text="end")).is_ephemeral
        assert "k13 → " in ann.last_dm
        assert not [post for post in harness.posts if "Shadow" in post or "moves left" in post]

    async def test_closed_dm_is_attempted_once(self, harness, ann, bob):
        for _ in range(3):
            await ann.send_dm("end")
            await bob.run_command("order", text="end")
        assert sum(f"/{bob.user.dm_channel.id}/" in request.path for request in harness.requests) == 1

    async def test_incoming_dm_reenables_delivery(self, harness, ann, bob):
        harness.clear_failures()
        await bob.send_dm("board")
        await ann.send_dm("end")
        assert "Your turn" in bob.last_dm

    async def test_spectator_gets_public_board(self, harness):
        board = await harness.create_user("cat").tap_label("My board", harness.posts[-1])
        assert board.is_ephemeral
        assert "Ranger" not in board.alt_text


async def test_transient_failure_is_retried_with_same_nonce(harness, ann, bob, no_contact_game):
    harness.fail_channel(bob.user.dm_channel, 503)
    dm_count = len(bob.dms)
    with harness.use_virtual_retry_delays():
        await ann.send_dm("end")
    assert "Turn 2" in harness.posts[-1]
    assert len(bob.dms) == dm_count
    harness.clear_failures()
    await harness.restart_bot()
    assert "Your turn" in bob.last_dm
    nonces = [
        request.json["nonce"]
        for request in harness.requests
        if f"/{bob.user.dm_channel.id}/" in request.path and request.json
    ]
    assert nonces[-1] == nonces[-2]


async def test_log_shows_secrets_only_after_game_ends(ann, bob, no_contact_game):
    assert "Red's camp" not in await ann.send_dm("log")
    await bob.send_dm("resign")
    await bob.send_dm("yes")
    assert "Red's camp: Captain a14; Shadow k13" in await ann.send_dm("log")


async def test_deferred_response_stays_ephemeral(harness, ann, bob):
    with patch.object(requests, "DEFER_DELAY", 0):
        lobby = await harness.start_game(ann, bob, scenario=NO_CONTACT_SCENARIO)
        assert not lobby.is_ephemeral
        assert "The game is on" in lobby

        board = ann.last_dm
        await ann.tap_label("End turn")
        await ann.tap_label("Yes, do it")
        assert ann.last_result.deferred
        assert "Turn 2" in board

        for response in (await bob.tap_label("My board", harness.posts[-1]), await bob.run_command("board")):
            assert response.is_ephemeral
            assert "Your turn" in response
    assert not any("Your turn" in post for post in harness.posts)
