"""The final report, its game record, and rematches."""

import asyncio
import hashlib
import re
import tomllib
from io import BytesIO
from unittest.mock import patch

import pytest
from PIL import Image
from typer.testing import CliRunner

from bot.cli import app
from bot.features.gameplay import timeouts
from bot.features.history import final_report
from engine.core.events import PUBLIC
from engine.games.mission.events import FlagReturned, FlagTaken, Tagged
from engine.records.toml_format import parse_record
from engine.records.turns import Turn
from engine.registry import RULESETS
from tests.support.camp_positions import NO_CONTACT_SCENARIO, build_scenario
from tests.support.discord_harness import HOUR


def replay(tmp_path, record, *options):
    (tmp_path / "record.toml").write_bytes(record)
    return CliRunner().invoke(app, ["replay", str(tmp_path / "record.toml"), *options])


@pytest.mark.parametrize("rules", RULESETS)
async def test_final_report_has_animation_and_verifiable_record(harness, moderator, tmp_path, rules):
    users = (await harness.start_team_game(RULESETS[rules].team_sizes[0], rules=rules)).values()
    [seed_commitment] = re.findall(r"hash is `\w+`, with mix `\w+`", "".join(post.text for post in harness.posts))
    await harness.play_until(lambda status: status.turn == 3, users)
    assert not any("`club`" in post for post in harness.posts)
    await moderator.run_command("mod end", game="1", result="red")

    report = harness.posts[-1]
    assert "Red wins" in report
    assert hashlib.sha256(re.search(r"seed was `(\w+)`", report.text)[1].encode()).hexdigest() in seed_commitment
    assert Image.open(BytesIO(report.files["replay.gif"])).n_frames >= 3
    replay_result = replay(
        tmp_path, report.files["game-1.toml"], "--as", PUBLIC, "--animation", str(tmp_path / "replay.gif")
    )
    *event_lines, dice_line, result_line = replay_result.stdout.splitlines()
    assert (replay_result.exit_code, result_line) == (0, "result: red")
    assert dice_line.endswith(seed_commitment.replace("`", ""))
    stored_texts = [text for text, _ in await harness.env.bot.store.list_event_texts(1, PUBLIC)]
    assert [line for line in event_lines if "🛡️ A mod" not in line] == [
        line for line in stored_texts if "steps in to" not in line
    ]
    assert Image.open(tmp_path / "replay.gif").n_frames >= 3


@pytest.fixture
async def moderated_record(harness, ann, bob, moderator):
    """The record of a jungle event with a timeout, a peek, a ruling, a rollback and a forfeit."""
    await harness.start_game(ann, bob, rules="jungle", team_size=1, pace="1h")
    await harness.play_until(lambda status: status.turn == 3, [ann, bob])
    await moderator.run_command("mod peek", game="1", seat="b1")
    await moderator.tap_label("Roll back", await moderator.run_command("mod rollback", game="1", turn=2))
    await moderator.run_command("mod adjust", game="1", change="b1 hp 5")
    await moderator.run_command("mod extend", game="1", by="1m")
    while not (await harness.load_match()).outcome:
        await ann.send_dm("lock")
        await harness.advance_time(2 * HOUR)
    return harness.posts[-1].files["game-1.toml"]


async def test_record_includes_moderator_actions_and_timeouts(moderated_record, tmp_path):
    orders = tomllib.loads(moderated_record.decode())["orders"]
    expected_actions = ["peek at b1", "rollback 2", "adjust b1 hp 5", "extend everyone by 1 minute"]
    assert [order for order in orders if order.startswith("moderator")] == [
        f"moderator: {action}" for action in expected_actions
    ]
    assert ("referee: timeout r1" in orders, orders[-1]) == (True, "r1: forfeit")
    assert not re.search(rb"\b(ann|bob)\b", moderated_record)
    replay_result = replay(tmp_path, moderated_record)
    assert replay_result.exit_code == 0
    assert "A moderator steps in: rollback 2" in replay_result.stdout
    assert "Blue wins: Red missed too many deadlines" in replay_result.stdout


async def test_replay_detects_modified_record(moderated_record, tmp_path):
    other_hash = hashlib.sha256(b"other").hexdigest().encode()
    changes = {
        "does not match seed_hash": moderated_record.replace(b'"club"', b'"other"'),
        "the seed gives": re.sub(rb"[0-9a-f]{64}", other_hash, moderated_record.replace(b'"club"', b'"other"')),
        "for the start, not none": re.sub(rb'\n0 = ".*"', b"", moderated_record),
        "not 101/100": re.sub(rb"\d+/100", b"101/100", moderated_record, count=1),
        "the result 'blue', not 'red'": moderated_record.replace(b'result = "blue"', b'result = "red"'),
    }
    for expected_error, record in changes.items():
        replay_result = replay(tmp_path, record)
        assert replay_result.exit_code
        assert expected_error in replay_result.stderr
        assert "dice:" not in replay_result.stdout


async def test_animation_rendering_blocks_no_other_game(harness, ann, bob):
    cat, dan = harness.create_user("cat"), harness.create_user("dan")
    await harness.start_game(ann, bob, scenario=NO_CONTACT_SCENARIO)
    await harness.start_game(cat, dan, scenario=NO_CONTACT_SCENARIO)
    with patch.object(final_report.WorkerPool, "run_function", lambda *_: asyncio.sleep(60, b"GIF89a")):
        await ann.resign_game()
        await cat.send_dm("end")
        assert "Game #2 · Turn 2" in harness.posts[-1]
        await harness.advance_time(60)
    assert "The reveal" in harness.posts[-1]


async def test_interrupted_final_report_is_posted_once(harness, ann, bob):
    await harness.start_game(ann, bob, scenario=NO_CONTACT_SCENARIO)
    with patch.object(final_report.FinalReporter, "post_report", lambda *_: asyncio.sleep(0)):
        await ann.resign_game()
    await harness.restart_bot()
    await harness.advance_time(3 * timeouts.FINAL_REPORT_RETRY_DELAY)
    assert sum("The reveal" in post for post in harness.posts) == 1


async def test_rematch_swaps_sides(harness, ann, bob):
    await harness.start_game(ann, bob, scenario=NO_CONTACT_SCENARIO, pace="36h")
    await ann.resign_game()
    report, cat, dm_count = harness.posts[-1], harness.create_user("cat"), len(bob.dms)
    assert "for those who finished" in await cat.tap_label("Rematch", report)
    assert (await ann.tap_label("Rematch", report)).is_ephemeral
    await ann.tap_label("Rematch", report)
    lobby = harness.posts[-1]
    assert (lobby.mention_ids, len(bob.dms)) == ([bob.id], dm_count)
    assert "kept for whoever was challenged" in await cat.tap_label("Join", lobby)
    await bob.tap_label("Rematch", report)
    old, new = await harness.load_game(1), await harness.load_game(2)
    assert (new.find_seat(ann.id), new.find_seat(bob.id), new.stage) == ("red", "blue", "running")
    assert (new.scenario, new.time_control) == (old.scenario, old.time_control)
    assert "The game is on" in lobby
    assert "The reveal" in report
    assert await harness.env.bot.store.get_last_game_id() == 2


async def test_ai_rematch_starts_immediately(harness, ann):
    await ann.run_command("game new", level="easy")
    await ann.resign_game()
    await ann.tap_label("Rematch", harness.posts[-1])
    game = await harness.load_game(2)
    assert (game.stage, game.seats["blue"].ai_level, game.find_seat(ann.id)) == ("running", "easy", "red")


async def test_team_rematch_accepts_new_players(harness, moderator):
    users = await harness.start_team_game(2, rules="mission")
    await moderator.run_command("mod end", game="1", result="draw")
    await users["b2"].tap_label("Rematch", harness.posts[-1])
    lobby, cat = harness.posts[-1], harness.create_user("cat")
    await users["r1"].tap_label("Join", lobby)
    await users["r2"].tap_label("Leave", lobby)
    await cat.tap_label("Join", lobby)
    await users["b2"].tap_label("Add computer", lobby)
    game = await harness.load_game(2)
    assert [game.find_seat(user.id) for user in (users["b2"], users["r1"], cat)] == ["r2", "b1", "b2"]
    assert game.seats["r1"].ai_level


async def test_final_report_survives_deleted_channel(harness, ann, bob, moderator, tmp_path):
    await harness.start_game(ann, bob, scenario=NO_CONTACT_SCENARIO)
    assert "once the game is over" in await ann.send_dm("record")
    harness.delete_channel(harness.channel)
    await ann.resign_game()
    assert replay(tmp_path, (await bob.send_dm("record")).files["game-1.toml"]).exit_code == 0
    channel = harness.guild.create_text_channel("other")
    await moderator.run_command("mod move", channel, game="1")
    assert "The reveal" in harness.list_messages(channel)[-1]


async def test_record_includes_uploaded_files(harness, ann, tmp_path):
    uploads = {
        key: upload.parse_file(next(iter(upload.sample_files.values())))
        for key, upload in RULESETS["jungle"].upload_types.items()
    }
    await harness.start_game(ann, rules="jungle", level="easy", team_size=1, scenario=uploads)
    await ann.resign_game()
    record = harness.posts[-1].files["game-1.toml"]
    assert parse_record(record.decode()).scenario.keys() == {"options", "arena", "roster"}
    assert replay(tmp_path, record).exit_code == 0


async def test_seed_hash_is_posted_before_the_opponent_joins(harness, ann, bob):
    lobby = await ann.run_command("game new")
    seed_hash = (await harness.load_game()).rng.seed_hash
    assert seed_hash in lobby
    assert seed_hash in ann.last_dm
    await bob.tap_label("Join", lobby)
    assert (await harness.load_game()).rng.seed_hash == seed_hash


def test_key_events_have_turn_labels_and_no_repeats():
    turns = [
        Turn("r1", f"Round {number}", number, [FlagTaken("r1"), Tagged("r1", "b1"), FlagReturned("r1")])
        for number in range(1, 9)
    ]
    turns[1].payloads.append(Tagged("b2", "r2"))
    assert final_report.list_key_events(turns) == [
        "**Round 2** 💥 R2 tags B2!",
        *(f"**Round 8** {payload.get_text()}" for payload in turns[-1].payloads),
    ]


async def test_key_event_has_the_number_of_its_turn(harness, ann, bob):
    await harness.start_game(ann, bob, scenario=build_scenario({"sprinter": "e5 up"}, {"shadow": "e9"}))
    for user, order in ((ann, "end"), (bob, "end"), (ann, "e5 e7")):
        assert "❌" not in await user.send_dm(order)
    await ann.resign_game()
    assert "> **Turn 3** 👁️ Spotted on e9" in harness.posts[-1]


async def test_final_board_links_to_the_channel_then_to_the_report(harness, ann, bob):
    await harness.start_game(ann, bob, scenario=NO_CONTACT_SCENARIO)
    with patch.object(final_report.WorkerPool, "run_function", lambda *_: asyncio.sleep(60, b"GIF89a")):
        await ann.resign_game()
        assert f"The reveal: <#{harness.channel.id}>" in bob.last_dm
        dm_count = len(bob.dms)
        await harness.advance_time(60)
    url = f"https://discord.com/channels/{harness.guild.id}/{harness.channel.id}/{harness.posts[-1].id}"
    assert (url in ann.last_dm, url in bob.last_dm, len(bob.dms)) == (True, True, dm_count)
    assert url in await bob.send_dm("board")
