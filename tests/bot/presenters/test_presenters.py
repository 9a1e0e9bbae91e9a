"""Presenters only read."""

import pytest
from msgspec.json import encode

from bot.models.snapshot import GameSnapshot
from bot.presenters import channel_messages, player_messages, spectator_messages
from engine.registry import RULESETS
from tests.bot.conftest import ann, harness  # noqa: F401


@pytest.mark.parametrize("rules", RULESETS)
async def test_presenters_leave_the_game_unchanged(harness, ann, rules):  # noqa: F811
    await ann.run_command("game new", rules=rules, level="easy")
    snapshot = GameSnapshot(await harness.env.bot.store.get_game(1), {}, harness.now)
    game, seat = snapshot.game, snapshot.game.find_seat(ann.id)
    expected = encode(game), snapshot.match.encode_state()

    for page in ("", "more", "standing"):
        frame = player_messages.build_board_frame(snapshot, seat, page, ["A note."])
        assert "A note." in frame.build_message(game.seats[seat].recent_events).text
    assert channel_messages.build_update_messages(snapshot, ["An event."])[-1].render_request
    assert "The game is on" in spectator_messages.build_status_card(snapshot).text
    assert (encode(game), snapshot.match.encode_state()) == expected
