"""Guidance and input tolerance for new players."""

import pytest

from engine.registry import RULESETS
from tests.support.camp_positions import NO_CONTACT_SCENARIO, build_scenario
from tests.support.scramble_driver import build_map


@pytest.mark.parametrize("rules", RULESETS.values(), ids=RULESETS)
async def test_lobby_and_first_board_show_objective_and_rules_button(harness, ann, rules):
    lobby = await ann.run_command("game new", rules=rules.name)
    assert rules.objective in lobby
    await ann.tap_label("Add easy computer", lobby)
    assert rules.objective in ann.last_dm
    assert f"{rules.title} · Overview" in await ann.tap_label("How to play")
    assert f"{rules.title} · Orders" in await ann.send_dm("help")


@pytest.mark.parametrize("text", ["What do I do?", "?", "hi", "🙂"])
async def test_greeting_shows_objective_after_first_round(harness, ann, bob, text):
    await harness.start_game(ann, bob, scenario=NO_CONTACT_SCENARIO)
    await ann.send_dm("end")
    await bob.send_dm("end")
    assert "🎯" not in ann.last_dm
    before = (await harness.load_match()).state
    response = await ann.send_dm(text)
    assert "🎯" in response
    assert "nothing has changed" in response
    assert "How to play" in response.labels
    assert (await harness.load_match()).state == before


async def test_aliases_run_commands_and_lone_hex_selects_piece(harness, ann, bob):
    await harness.start_game(ann, bob, scenario=NO_CONTACT_SCENARIO)
    assert "Captain on b2, hidden" in await ann.send_dm("b2")
    assert "Move Captain b2" in (await ann.send_dm("back")).labels
    assert "❌" in await ann.send_dm("b2; end")
    assert "Overview" in await ann.send_dm("How do I play?")
    assert "Are you sure?" in await ann.send_dm("quit")


async def test_result_is_announced_once(harness, ann, bob):
    await harness.start_game(ann, bob, scenario=NO_CONTACT_SCENARIO)
    await ann.resign_game()
    assert bob.last_dm.text.count("Red wins") == 1
    assert "`help`" not in bob.last_dm


async def test_runner_moves_are_merged_into_one_line(harness):
    users = await harness.start_team_game(2, rules="mission")
    await users["r1"].tap_label("Run for their flag (11 moves)")
    for message in (users["r1"].last_dm, users["r2"].last_dm, await users["r2"].send_dm("log")):
        [line] = [line for line in message.text.splitlines() if "👣" in line]
        assert line.count("→") == 5


async def test_jungle_suggests_next_order_as_button(harness):
    users = await harness.start_team_game(1, rules="jungle")
    for user in users.values():
        await user.tap_label("Ready")
    assert "and Spot it there" in users["b1"].last_dm
    assert "Your order:** `spot`" in await users["b1"].tap_label("Spot Flag (70%, DC 16)")


@pytest.mark.parametrize("rules", ["camp", "scramble"])
async def test_typed_hex_moves_selected_piece(harness, ann, bob, rules):
    await harness.start_game(ann, bob, rules=rules, scenario=build_scenario() | {"map": build_map(height=14)})
    assert "❌" in await ann.send_dm("b3")
    await ann.tap_label("Captain b2")
    assert "✅ `move b2 b3`" in await ann.send_dm("B3.")
    assert "Turn 2" in await ann.send_dm("end turn")


async def test_typed_hex_is_rejected_after_deselection(harness, ann, bob):
    await harness.start_game(ann, bob, scenario=NO_CONTACT_SCENARIO)
    before = (await harness.load_match()).state
    await ann.tap_label("Captain b2")
    await ann.tap_label("Back")
    assert "❌" in await ann.send_dm("b3")
    assert (await harness.load_match()).state == before
