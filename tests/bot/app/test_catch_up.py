"""DMs missed in an outage run in the order sent, across a game's players."""

import pytest

from bot.app.inbox import HISTORY_TIMEOUT, READ_TIMEOUT
from tests.support.camp_positions import NO_CONTACT_SCENARIO
from tests.support.discord_harness import HOUR


async def list_orders(harness, game=1):
    return [f"{order.seat}: {order.text}" for order in await harness.env.bot.store.list_orders(game) if order.seat]


def build_offline_sender(*messages):
    return lambda: [user.send_offline_dm(text) for user, text in messages]


async def test_interleaved_dms_run_in_send_order(harness, ann, bob):
    await harness.start_game(ann, bob, scenario=NO_CONTACT_SCENARIO)
    messages = [(bob, "draw"), (ann, "draw decline"), (ann, "draw"), (bob, "draw decline")] * 2
    await harness.restart_bot(downtime=HOUR, during_outage=build_offline_sender(*messages))
    assert await list_orders(harness) == ["red: draw", "blue: draw decline", "blue: draw", "red: draw decline"] * 2


async def test_sealed_order_change_before_last_lock_applies(harness):
    players = await harness.start_team_game(2, rules="jungle")
    await harness.play_until(lambda status: status.turn == 1, players.values())
    blue, red = players["b1"], players["r1"]
    for seat in ("b2", "r2", "b1"):
        await players[seat].send_dm("hold!")
    await harness.restart_bot(
        downtime=HOUR, during_outage=build_offline_sender((blue, "board"), (blue, "spot!"), (red, "hold!"))
    )
    assert (await list_orders(harness))[-2:] == ["b1: spot lock", "r1: hold lock"]
    assert (await harness.load_match()).get_status("public").turn == 2


@pytest.mark.parametrize("restarts", [False, True])
async def test_live_dm_waits_for_other_players_history(harness, ann, bob, restarts):
    await harness.start_game(ann, bob, scenario=NO_CONTACT_SCENARIO)
    harness.fail_channel(ann.user.dm_channel, 503, method="GET")
    with harness.use_virtual_retry_delays():
        await harness.restart_bot(downtime=HOUR, during_outage=build_offline_sender((ann, "draw")))
        assert "no need to repeat" in await bob.send_dm("draw decline")
        await harness.advance_time(400)
        assert await list_orders(harness) == []
        harness.clear_failures()
        await (harness.restart_bot(downtime=60) if restarts else harness.advance_time(READ_TIMEOUT))
    assert await list_orders(harness) == ["blue: draw", "red: draw decline"]


async def test_unreadable_history_blocks_only_own_games_until_timeout(harness, ann, bob):
    cat = harness.create_user("cat")
    await harness.start_game(ann, bob, scenario=NO_CONTACT_SCENARIO)
    await harness.start_game(bob, cat, scenario=NO_CONTACT_SCENARIO)
    harness.fail_channel(ann.user.dm_channel, 503, method="GET")
    with harness.use_virtual_retry_delays():
        await harness.restart_bot(downtime=HOUR, during_outage=build_offline_sender((bob, "#1 draw"), (bob, "#2 draw")))
        await cat.send_dm("draw decline")
        assert "Time zone" in await ann.run_command("settings")
        await ann.send_dm("b2 b3")
        assert await list_orders(harness, 2) == ["blue: draw", "red: draw decline"]
        assert await list_orders(harness, 1) == []
        await harness.advance_time(HISTORY_TIMEOUT + READ_TIMEOUT)
    assert await list_orders(harness, 1) == ["red: draw", "blue: move b2 b3"]
    assert any("please send it again" in dm for dm in ann.dms)
