"""`games`, `next` and the Next game button."""

from tests.support.camp_positions import NO_CONTACT_SCENARIO
from tests.support.discord_harness import DAY, HOUR


async def test_five_waiting_games_are_each_one_tap_from_the_last(harness, ann):
    for name, pace in {"bob": "3d", "cat": "1d", "dan": "untimed", "eve": "2d", "fay": "12h"}.items():
        await harness.start_game(ann, harness.create_user(name), scenario=NO_CONTACT_SCENARIO, pace=pace)
    overview = await ann.send_dm("games")
    assert "5 waiting for you" in overview
    assert overview.labels == [f"Game #{game_id}" for game_id in (5, 2, 4, 1, 3)]
    message, label = overview, overview.labels[0]
    for game_id in (5, 2, 4, 1, 3):
        board = await ann.tap_label(label, message)
        assert (f"Game #{game_id} " in board, "Your turn" in board, "board.png" in board.files) == (True, True, True)
        assert "Next game" not in board.labels
        message, label = await ann.tap_order("end", board, game_id), "Next game"
    assert "Next game" not in message.labels
    assert "none waiting for you" in await ann.send_dm("next")


async def test_next_game_leaves_the_previous_board_in_place(harness, ann, bob):
    for _ in range(2):
        await harness.start_game(ann, bob, scenario=NO_CONTACT_SCENARIO)
    first_board = await ann.send_dm("#1 end")
    second_board = await ann.tap_label("Next game", first_board)
    assert ("Game #1" in first_board, "Game #2" in second_board) == (True, True)


async def test_last_player_of_a_sealed_round_is_offered_another_game(harness, ann, bob):
    await harness.start_game(ann, bob, rules="jungle", team_size=1, pace="1h")
    await harness.start_game(ann, bob, scenario=NO_CONTACT_SCENARIO)
    for order in ("ready", "lock"):
        for user in (bob, ann):
            board = await user.send_dm(f"#1 {order}")
    assert "Game #2" in await ann.tap_label("Next game", board)


async def test_list_and_question_show_opponent_turn_and_deadline(harness, ann, bob, moderator):
    for _ in range(3):
        await harness.start_game(ann, bob, scenario=NO_CONTACT_SCENARIO)
    deadline = harness.now + DAY
    await harness.advance_time(HOUR)
    await ann.send_dm("#1 end")
    await moderator.run_command("mod pause", game="2")
    await ann.run_command("game new")
    _, *lines = (await ann.send_dm("games")).text.splitlines()
    assert ["#3" in lines[0], "bob" in lines[0], "Lobby" in lines[7]] == [True] * 3
    assert lines[1:6:2] == [f"-# Turn 1 · due <t:{deadline}:R>", "-# Turn 2 · nothing to do", "-# Turn 1 · paused"]
    assert (await ann.send_dm("end")).text.splitlines()[1:7] == lines[:6]
    assert "Game #3" in await ann.send_dm("next")


async def test_twenty_games_fit_one_message(harness, ann):
    opponent = harness.create_user("x_" * 16)
    for _ in range(20):
        await harness.start_game(ann, opponent, scenario=NO_CONTACT_SCENARIO)
    for text in ("games", "end"):
        message = await ann.send_dm(text)
        assert (len(message.labels), message.files, "#20" in message) == (20, {}, True)
