"""An event text stays on the live board until the player has acted after it."""

from bot.presenters import player_messages
from tests.support.camp_positions import NO_CONTACT_SCENARIO, TAG_SCENARIO


def list_quoted_lines(message):
    return [line for line in message.text.splitlines() if line.startswith("> ")]


async def test_round_report_survives_next_ai_orders(harness, ann):
    await ann.run_command("game new", rules="jungle", team_size=2, level="easy")
    await ann.send_dm("ready")
    await ann.send_dm("spot!")
    assert (await harness.load_match()).awaited_seats == ["b1"]
    text = "\n".join(message.text for message in ann.dms)
    assert "How round 1 went" in text
    assert "🎲 Spot Flag" in text


async def test_round_report_is_replaced_by_the_next_once_read(harness, ann, bob):
    await harness.start_game(ann, bob, rules="jungle", team_size=1)
    for order in ("ready", "lock"):
        await ann.send_dm(order)
        await bob.send_dm(order)
    assert "How round 1 went" in await ann.send_dm("move 2")
    assert "How round 1 went" in await ann.send_dm("lock")
    await bob.send_dm("lock")
    assert "How round 2 went" in ann.last_dm
    assert "How round 1 went" not in ann.last_dm


async def test_opponents_turn_stays_on_every_page_until_own_turn_ends(harness, ann, bob):
    await harness.start_game(ann, bob, scenario=NO_CONTACT_SCENARIO)
    await ann.send_dm("c5 c4; end")
    assert "c5 → c4" in await bob.tap_text("show k13")
    assert "c5 → c4" in await bob.tap_text("move k13 k12")
    board = await bob.send_dm("m14 m13")
    assert ("c5 → c4" in board, "k13 → k12" in board, "m14 → m13" in board) == (True, False, True)
    assert "c5 → c4" not in await bob.send_dm("end")


async def test_duel_result_stays_for_the_player_who_resolved_it(harness, ann, bob):
    await harness.start_game(ann, bob, scenario=TAG_SCENARIO)
    await ann.send_dm("e7 e8; guess left")
    await ann.send_dm("guess left")
    [result] = [line for line in list_quoted_lines(await bob.send_dm("tag e8 jump")) if "played Jump" in line]
    await ann.send_dm("end")
    assert "Turn 2" in bob.last_dm
    assert result in bob.last_dm


async def test_teammates_order_keeps_the_open_page(harness):
    people = await harness.start_team_game(2, rules="jungle")
    for person in people.values():
        await person.send_dm("ready")
    labels = (await people["b2"].tap_label("More…")).labels
    await people["b1"].send_dm("move 2")
    assert people["b2"].last_dm.labels == labels
    assert "move 2" in await people["b2"].tap_label("Back")


async def test_edit_never_truncates_unread_events(harness, ann, bob, monkeypatch):
    await harness.start_game(ann, bob, scenario=TAG_SCENARIO)
    await bob.send_dm("standing tag always; standing card left")
    await ann.send_dm("standing guess left; standing escape home")
    monkeypatch.setattr(player_messages, "_MAX_BODY_LENGTH", 500)
    await ann.send_dm("e7 e8")
    assert any("e7 → e8" in message for message in bob.dms)
    assert any("slips away" in message for message in bob.dms)
    assert bob.last_dm.is_silent
