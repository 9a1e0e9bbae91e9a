"""Absences, notes and batched reminders show the other side and the channel no secret."""

import pytest

from bot.features.reminders import batching
from tests.bot.secrecy.test_twins import sent_beyond
from tests.support.camp_positions import NO_CONTACT_SCENARIO
from tests.support.discord_harness import HOUR, open_harness


async def observe_two_games(path, script, *, closed_dms):
    """Return what Blue and the channel get from two sealed games. R2 plays by slash command."""
    async with open_harness(path) as harness:
        users = await harness.start_team_game(2, rules="jungle", pace="1h")
        await harness.start_game(*users.values(), rules="jungle", team_size=2, pace="1h")
        for game_id in (1, 2):
            for user in users.values():
                await user.send_dm(f"#{game_id} ready")
        if closed_dms:
            harness.fail_channel(users["r2"].user.dm_channel, 403, 50007)
        for line in script.split(" | "):
            seat, _, text = line.partition(": ")
            if seat == "wait":
                await harness.advance_time(float(text) * HOUR)
            else:
                user = users[seat]
                assert "❌" not in await (user.run_command("order", text=text) if seat == "r2" else user.send_dm(text))
        payloads, _ = sent_beyond(harness, [users["r1"], users["r2"]])
        del payloads["answers"]
        return payloads, sum(users["r2"].id in post.mention_ids for post in harness.posts)


@pytest.mark.parametrize("closed_dms", [False, True])
async def test_absence_does_not_show_who_has_chosen(tmp_path, closed_dms):
    script = "wait: 0.5 | r2: away 3h | b1: games | wait: 1 | r2: away off | b1: #1 board | wait: 1.4"
    chosen, waiting = [
        await observe_two_games(tmp_path / f"{seat}.db", f"{seat}: #1 lock | {script}", closed_dms=closed_dms)
        for seat in ("r2", "r1")
    ]
    assert chosen == waiting
    assert "is away" in repr(chosen)


async def observe_batches(tmp_path, game_ids):
    return [
        await observe_two_games(
            tmp_path / f"{seat}.db",
            " | ".join([*(f"{seat}: #{game_id} lock" for game_id in game_ids), "wait: 1.9"]),
            closed_dms=True,
        )
        for seat in ("r2", "r1")
    ]


@pytest.mark.parametrize("game_ids", [[1], [2], [1, 2]])
async def test_batched_reminder_with_closed_dms_does_not_show_who_has_chosen(tmp_path, game_ids):
    chosen, waiting = await observe_batches(tmp_path, game_ids)
    assert chosen == waiting
    assert (chosen[1], "running out in 2 games" in repr(chosen)) == (1, True)


async def test_twins_differ_if_a_batch_omits_a_round_in_which_the_user_has_chosen(tmp_path, monkeypatch):
    is_in_window = batching._is_in_window
    monkeypatch.setattr(
        batching,
        "_is_in_window",
        lambda game, user_id, now: game.is_waiting_for(game.get_seat(user_id)) and is_in_window(game, user_id, now),
    )
    chosen, waiting = await observe_batches(tmp_path, [1])
    assert chosen[1] != waiting[1]


async def test_notes_reach_no_opponent_peek_record_or_reveal(tmp_path):
    async def observe_game(name, text):
        async with open_harness(tmp_path / f"{name}.db") as harness:
            ann, bob, moderator = harness.create_user("ann"), harness.create_user("bob"), harness.create_moderator()
            await harness.start_game(ann, bob, scenario=NO_CONTACT_SCENARIO)
            await ann.send_dm(text)
            await ann.send_dm("c5 c4; end")
            assert "❌" not in await moderator.run_command("mod peek", game="1")
            await bob.resign_game()
            for command in ("notes", "log", "record", "history now everything", "privacy export"):
                await bob.send_dm(command)
            assert ("xyzzy" in await ann.send_dm("notes")) == text.startswith("note")
            return sent_beyond(harness, [ann])

    assert await observe_game("with", "note xyzzy") == await observe_game("without", "legend")
