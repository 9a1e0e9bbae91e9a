import re
from pathlib import Path

import pytest

from engine.ai.levels import choose_order
from engine.core.randomness import KeyedRandom
from engine.records.toml_format import parse_record
from tests.support.discord_harness import DAY, HOUR, open_harness
from tests.support.scramble_driver import build_map, build_position


@pytest.fixture
async def jungle_players(harness):
    """Round 1 of the jungle, two a side."""
    users = await harness.start_team_game(2, rules="jungle", pace="1h")
    for user in users.values():
        await user.send_dm("ready")
    return users


async def test_players_choose_teams_and_ai_fills_remaining_seats(harness, ann, bob):
    post = await ann.run_command("game new", rules="mission")
    await bob.tap_label("Join Blue", post)
    await ann.tap_label("Join Blue", post)
    assert "That team is full" in await harness.create_user("cat").tap_label("Join Blue", post)
    await bob.tap_label("Add easy computer", post)
    game = await harness.load_game()
    assert set(game.players) == {"b1", "b2"}
    assert [seat_record.ai_level for seat_record in game.seats.values()].count("easy") == 2
    assert (await harness.load_match()).awaited_seats == ["b1"]


async def test_chat_reaches_only_the_team_and_is_never_an_order(harness, jungle_players):
    before = (await harness.load_match()).state, len(jungle_players["r1"].dms), len(harness.posts)
    assert "Passed on to B2" in await jungle_players["b1"].send_dm("Say: resign; yes\n@everyone **now**")
    assert "**B1** player0: resign; yes @\u200beveryone \\*\\*now\\*\\*" in jungle_players["b2"].last_dm
    assert ((await harness.load_match()).state, len(jungle_players["r1"].dms), len(harness.posts)) == before
    assert "resign" not in await jungle_players["b2"].send_dm("log")


async def test_chat_can_be_muted_and_is_rate_limited(harness, jungle_players):
    await jungle_players["b2"].send_dm("mute")
    dm_count = len(jungle_players["b2"].dms)
    for _ in range(8):
        await jungle_players["b1"].send_dm("say hello")
    assert "8 lines in a minute" in await jungle_players["b1"].send_dm("say hello")
    assert len(jungle_players["b2"].dms) == dm_count
    await jungle_players["b2"].send_dm("unmute")
    await harness.advance_time(60)
    await jungle_players["b1"].send_dm("say hello")
    assert "hello" in jungle_players["b2"].last_dm


async def test_order_is_acknowledged_and_channel_gets_only_sealed_count(harness, jungle_players):
    dm_count = len(jungle_players["b2"].dms)
    assert "Your order:** `move 2`" in await jungle_players["b1"].send_dm('move 2 "After me; quickly!"')
    assert "move 2" in jungle_players["b2"].last_dm
    assert len(jungle_players["b2"].dms) == dm_count
    await jungle_players["b1"].tap_label("Lock in")
    count_message = harness.posts[-1]
    assert "1 of 4 orders are locked in" in count_message
    await jungle_players["r1"].send_dm("spot!")
    assert "2 of 4 orders are locked in" in count_message
    assert harness.posts[-1].id == count_message.id

    for seat in ("b2", "r2"):
        await jungle_players[seat].send_dm("lock")
    assert any("After me; quickly!" in post for post in harness.posts)
    assert all("Round 2" in user.last_dm for user in jungle_players.values())


async def test_resigning_gives_up_one_seat_and_conceding_takes_the_team(harness, jungle_players):
    await jungle_players["b1"].send_dm("resign")
    await jungle_players["b1"].tap_label("Yes, do it")
    assert (await harness.load_game()).seats["b1"].ai_level
    assert any("Take the seat" in post.labels for post in harness.posts)

    await jungle_players["r1"].send_dm("concede")
    assert not (await harness.load_match()).outcome
    assert "concede" not in jungle_players["b2"].last_dm
    await jungle_players["r2"].tap_label("Agree")
    assert "Blue wins: Red conceded" in harness.posts[-1]


async def test_draw_requires_every_human_player_and_no_ai(harness, jungle_players):
    await jungle_players["b1"].send_dm("resign")
    await jungle_players["b1"].send_dm("yes")
    for seat in ("b2", "r1", "r2"):
        assert not (await harness.load_match()).outcome
        await jungle_players[seat].send_dm("draw")
    assert "A draw" in harness.posts[-1]


async def test_character_from_form_is_reused_in_next_game(harness, ann, moderator):
    await ann.run_command("game new", rules="jungle", team_size=1, opponent="computer")
    await ann.tap_label("Make my own…")
    assert "Inês" in await ann.submit_form("Inês", "1", "5 6 7", "8 4 5")
    await moderator.run_command("mod end", game="1")
    await ann.run_command("game new", rules="jungle", team_size=1, opponent="computer")
    assert "Game #2" in ann.last_dm
    assert "Inês" in ann.last_dm


async def test_a_moderators_adjustment_is_a_logged_order(harness, moderator, jungle_players):
    assert "❌" in await moderator.run_command("mod adjust", game="1", change="b1 hat")
    await moderator.run_command("mod adjust", game="1", change="red points +2", reason="fine writing")
    assert (await harness.load_match()).get_view("public").scores["red"] == 2
    assert "fine writing" in harness.posts[-1]
    assert "adjust `red points +2`" in await moderator.run_command("mod log")


async def test_twelve_players_rounds_fit_discords_limits_and_lose_no_line(harness):
    users = await harness.start_team_game(6, rules="jungle")
    for user in users.values():
        await user.send_dm("ready")
    for seat, user in users.items():
        assert "❌" not in await user.send_dm(f'conceal "{seat} {"creeps under the leaves " * 5}"; lock')
    assert "Round 2" in users["r6"].last_dm
    page = await users["r6"].tap_label("Whole round")
    report_pages = [page.text]
    while "Read on" in page.labels:
        page = await users["r6"].tap_label("Read on", page)
        report_pages.append(page.text)
    for viewer, messages in (("public", harness.posts), ("r6", report_pages)):
        event_texts = [text for text, _ in await harness.env.bot.store.list_event_texts(1, viewer)]
        report = event_texts[next(index for index, line in enumerate(event_texts) if "How round 1 went" in line) :]
        assert len("".join(report)) > 2000
        assert [line for line in report if not any(line in message for message in messages)] == []
    assert not any("flagpost.txt" in message.files for message in (*harness.posts, *users["r6"].dms))


async def test_game_with_absent_player_finishes(harness):
    users = await harness.start_team_game(3, rules="jungle", pace="1h")
    active_users = {seat: user for seat, user in users.items() if seat != "r3"}
    for step in range(200):
        match = await harness.load_match()
        if match.outcome:
            break
        if seat := next((seat for seat in match.awaited_seats if seat in active_users), None):
            order = choose_order(
                match.rules, "easy", match.get_view(seat), [], KeyedRandom("players").create_stream(step)
            )
            assert "❌" not in await active_users[seat].send_dm(order)
        else:
            await harness.advance_time(HOUR)
    assert "Game over" in harness.posts[-2]
    assert (await harness.load_game()).seats["r3"].ai_level
    assert "has gone to the computer" in users["r3"].last_dm


async def test_a_mission_with_a_jailing_and_a_rescue_runs_to_a_win(harness):
    users = await harness.start_team_game(2, rules="mission")
    for line in parse_record((Path(__file__).parents[2] / "engine/mission/rescue.toml").read_text("utf-8")).orders:
        seat, order = line.split(": ")
        assert "❌" not in await users[seat].send_dm(order)
    channel_text = "\n".join(post.text for post in harness.posts)
    assert re.search(r"R1 was tagged in handcuffs.*R2 frees R1.*Red wins", channel_text, re.DOTALL)


async def test_pending_chat_does_not_absorb_following_pending_order(harness, jungle_players):
    await jungle_players["b1"].run_command("game new", opponent="computer")
    await jungle_players["b1"].send_dm("say follow me")
    await jungle_players["b1"].send_dm("move 2")
    assert "Your order:** `move 2`" in await jungle_players["b1"].send_dm("#1")
    assert any(dm.text.endswith("follow me") for dm in jungle_players["b2"].dms)


async def test_role_play_text_is_escaped_in_acknowledgement(jungle_players):
    response = await jungle_players["b1"].send_dm('move 2 "a ` **b** @everyone"')
    [line] = [line for line in response.text.splitlines() if line.startswith("✅")]
    assert line.count("`") == 2
    assert "@everyone" not in line


def parse_deadline(message):
    regex_match = re.search(r"[Dd]ue <t:(\d+):R>", message.text)
    return regex_match and int(regex_match[1])


async def test_a_player_who_has_locked_in_still_sees_the_deadline(jungle_players):
    deadline = parse_deadline(jungle_players["b1"].last_dm)
    for seat in ("b1", "b2", "r1"):
        assert parse_deadline(await jungle_players[seat].send_dm("spot!")) == deadline > 0


@pytest.mark.parametrize("first", ["r1", "r2"])
async def test_extension_for_one_seat_does_not_reveal_whether_it_has_locked_in(jungle_players, moderator, first):
    deadline = parse_deadline(await jungle_players["b1"].send_dm("lock"))
    await jungle_players[first].send_dm("lock")
    await moderator.run_command("mod extend", game="1", by="1h", seat="r1")
    assert parse_deadline(await jungle_players["b1"].send_dm("board")) == deadline + HOUR


@pytest.mark.parametrize("first", ["r1", "r2"])
async def test_a_substitute_restarts_the_rounds_clock_whether_or_not_the_seat_has_locked_in(
    harness, jungle_players, moderator, first
):
    await jungle_players["b1"].send_dm("lock")
    await jungle_players[first].send_dm("lock")
    await harness.advance_time(1.5 * HOUR)
    cat = harness.create_user("cat")
    await moderator.run_command("mod replace", game="1", seat="r1", member=cat)
    await cat.tap_label("Take the seat", harness.posts[-1])
    assert (
        parse_deadline(await jungle_players["b1"].send_dm("board")) == parse_deadline(cat.last_dm) == harness.now + HOUR
    )


async def test_the_deadline_after_a_pause_does_not_show_whose_quiet_hours_count(tmp_path):
    async def measure_remaining_time(first):
        async with open_harness(tmp_path / f"{first}.db") as harness:
            users, moderator = await harness.start_team_game(2, rules="jungle"), harness.create_moderator()
            await users["r1"].run_command("settings", quiet_hours="22:00-06:00")
            for user in users.values():
                await user.send_dm("ready")
            await users[first].send_dm("lock")
            await harness.advance_time(50 * HOUR)
            await moderator.run_command("mod pause", game="1")
            await moderator.run_command("mod resume", game="1")
            return parse_deadline(harness.posts[-1]) - harness.now

    assert await measure_remaining_time("r1") == await measure_remaining_time("r2") > DAY


async def test_the_deadline_of_a_scramble_does_not_show_who_has_chosen(tmp_path):
    async def measure_remaining_time(card_choice):
        async with open_harness(tmp_path / f"{card_choice}.db") as harness:
            ann, bob = harness.create_user("ann"), harness.create_user("bob")
            scenario = {"map": build_map(), "position": build_position("captain f5 up", "shadow g5 up")}
            await harness.start_game(ann, bob, rules="scramble", scenario=scenario)
            await bob.send_dm(f"standing card {card_choice}")
            await harness.advance_time(HOUR)
            await ann.send_dm("tag f5 g5")
            assert (await harness.load_match()).get_status("public").is_simultaneous
            return parse_deadline(harness.posts[-1]) - harness.now, parse_deadline(ann.last_dm) - harness.now

    assert await measure_remaining_time("ask") == await measure_remaining_time("highest") == (DAY, DAY)
