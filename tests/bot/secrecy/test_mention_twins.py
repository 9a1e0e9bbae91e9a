"""What a team asks or chooses in private changes nothing that others get, mentions for closed DMs included."""

import pytest

from tests.bot.secrecy.test_twins import sent_beyond
from tests.support.discord_harness import HOUR, open_harness
from tests.support.scramble_driver import build_map, build_position


async def observe_team_game(path, rules, script, *, closed_dms):
    """Return what Blue and the channel get. With `closed_dms`, R2 plays by slash command."""
    async with open_harness(path) as harness:
        people, moderator = await harness.start_team_game(2, rules=rules, pace="1h"), harness.create_moderator()
        if closed_dms:
            harness.fail_channel(people["r2"].user.dm_channel, 403, 50007)
        for line in script.split(" | "):
            who, _, order = line.partition(": ")
            if who == "nudge":
                await moderator.run_command("mod nudge", game="1")
            elif who == "wait":
                await harness.advance_time(float(order) * HOUR)
            for seat in people if who == "all" else people.keys() & {who}:
                person = people[seat]
                assert "❌" not in await (
                    person.run_command("order", text=order) if seat == "r2" else person.send_dm(order)
                )
        mention_count = sum(people["r2"].id in post.mention_ids for post in harness.posts)
        sent, pictures = sent_beyond(harness, [people["r1"], people["r2"]])
        del sent["answers"]
        return sent, {key: files for key, files in pictures.items() if not key[1]}, mention_count


@pytest.mark.parametrize("closed_dms", [False, True])
@pytest.mark.parametrize("private", ["r1: concede", "r1: concede | r2: refuse", "r2: concede | r1: refuse"])
async def test_request_to_concede_is_invisible(tmp_path, private, closed_dms):
    rest = "b1: pause | b2: agree | r1: agree 1 | r2: agree 1 | b1: resume"
    with_request = await observe_team_game(tmp_path / "a.db", "mission", f"{private} | {rest}", closed_dms=closed_dms)
    assert with_request == await observe_team_game(tmp_path / "b.db", "mission", rest, closed_dms=closed_dms)


@pytest.mark.parametrize("reminder", ["nudge", "wait: 1.9"])
async def test_sealed_round_reminder_mentions_a_player_whether_or_not_they_have_chosen(tmp_path, reminder):
    chosen, waiting, unreminded = [
        await observe_team_game(tmp_path / f"{index}.db", "jungle", f"all: ready | {script}", closed_dms=True)
        for index, script in enumerate([f"r2: lock | {reminder}", f"r1: lock | {reminder}", "r1: lock"])
    ]
    assert chosen == waiting
    assert waiting[-1] == unreminded[-1] + 1


async def test_mention_does_not_show_that_a_standing_order_chose_a_card(tmp_path):
    async def list_mentions(answer):
        async with open_harness(tmp_path / f"{answer}.db") as harness:
            ann, bob = harness.create_user("ann"), harness.create_user("bob")
            harness.fail_channel(bob.user.dm_channel, 403, 50007)
            scenario = {"map": build_map(), "position": build_position("captain f5 up", "shadow g5 up")}
            await harness.start_game(ann, bob, rules="scramble", scenario=scenario)
            await bob.run_command("order", text=f"standing card {answer}")
            await ann.send_dm("tag f5 g5")
            return [post.text for post in harness.posts if bob.id in post.mention_ids]

    assert await list_mentions("ask") == await list_mentions("highest") != []


async def test_order_of_reminder_mentions_does_not_show_who_has_chosen(tmp_path):
    async def list_mentioned_seats(locked_seat):
        async with open_harness(tmp_path / f"{locked_seat}.db") as harness:
            users = await harness.start_team_game(2, rules="jungle", pace="1h")
            for user in users.values():
                await user.send_dm("ready")
            for seat in ("r1", "r2"):
                harness.fail_channel(users[seat].user.dm_channel, 403, 50007)
            await users[locked_seat].run_command("order", text="lock")
            await harness.advance_time(1.9 * HOUR)
            return [seat for post in harness.posts for seat, user in users.items() if user.id in post.mention_ids]

    assert await list_mentioned_seats("r1") == await list_mentioned_seats("r2") == ["r1", "r2"]
