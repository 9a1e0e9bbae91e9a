"""A Scramble turn played with buttons alone."""

import pytest

from tests.support.scramble_driver import build_map, build_position

SEVEN_BLOCKS = "captain a1, sprinter c1, anchor e3, tracker g3, ranger i3, decoy l3 m1"


@pytest.fixture
async def blue(harness):
    users = [harness.create_user(name) for name in ("ann", "bob")]
    scenario = {"map": build_map(), "position": build_position(SEVEN_BLOCKS)}
    await harness.start_game(*users, rules="scramble", scenario=scenario)
    game = await harness.load_game()
    return {game.find_seat(user.id): user for user in users}["blue"]


async def test_seven_moves_and_end_turn_take_nine_taps(harness, blue):
    for label in ("Captain a1", "b2", "c3", "e5", "g5", "i5", "l5", "m3", "End turn"):
        assert label in [control.get("label") for control in blue.last_dm.controls]
        await blue.tap_label(label)
    view = (await harness.load_match()).get_view("blue")
    assert view.mover == "red"
    assert {piece.at for piece in view.list_pieces(view.side)} == {"b2", "c3", "e5", "g5", "i5", "l5", "m3"}


async def test_pad_disables_unreachable_cells_and_keeps_the_bot_buttons(blue):
    await blue.tap_label("Forward a3")
    message = blue.last_dm
    assert [len(row["components"]) for row in message.stored.components] == [5] * 5
    assert {"Undo", "How to play", "More…", "End turn"} <= set(message.labels)
    assert all(bool(control.get("disabled")) == (control["label"] == "·") for control in message.controls)
    assert "·" in message.labels
    await blue.tap_label("Undo")
    assert "Forward a3" in blue.last_dm.labels
