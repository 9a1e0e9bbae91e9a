"""At each verbosity, the posts, the card's edits and a follower's DMs do not depend on Blue's secrets."""

import pytest

from bot.presenters import spectator_messages
from bot.services import notifications
from tests.bot.secrecy.test_twins import sent_beyond
from tests.support.camp_positions import build_scenario
from tests.support.discord_harness import open_harness

TAG_SCRIPT = "blue: end | red: end | blue: e7 e8 | blue: guess jump | red: tag e8 left"
CAMP_TWINS = [
    ({"ranger": "k2"}, f"blue: run k2 h2 | blue: undo | blue: standing tag always | {TAG_SCRIPT}"),
    ({"lookout": "k2", "flag": "g3", "tents": ["d3"]}, TAG_SCRIPT),
]


async def capture_output(path, verbosity, script, secrets=None):
    """Play camp with Blue's `secrets`, or without them the jungle."""
    async with open_harness(path) as harness:
        moderator, follower = harness.create_moderator(), harness.create_user("follower")
        await moderator.run_command("mod settings", posts=verbosity)
        if secrets:
            users = {"blue": harness.create_user("ann"), "red": harness.create_user("bob")}
            scenario = build_scenario({"sprinter": "e7 up", **secrets}, {"shadow": "e9 up"})
            await harness.start_game(*users.values(), scenario=scenario)
        else:
            users = await harness.start_team_game(2, rules="jungle")
        await follower.tap_label("Follow", harness.posts[0])
        for actor, order in (line.split(": ", 1) for line in script.split(" | ")):
            for user in users.values() if actor == "all" else [users[actor]]:
                assert "❌" not in await user.send_dm(order)
        await moderator.run_command("mod pause", game="1")
        assert len(follower.dms) > 1
        return sent_beyond(harness, [user for seat, user in users.items() if seat.startswith("b")])


async def capture_camp_twins(tmp_path, verbosity):
    return [
        await capture_output(tmp_path / f"{index}.db", verbosity, script, secrets)
        for index, (secrets, script) in enumerate(CAMP_TWINS)
    ]


@pytest.mark.parametrize("verbosity", ["turns", "highlights", "results"])
async def test_camp_twin_outputs_are_identical(tmp_path, verbosity):
    first, second = await capture_camp_twins(tmp_path, verbosity)
    assert first == second


@pytest.mark.parametrize("verbosity", ["turns", "highlights", "results"])
async def test_sealed_round_and_chat_twin_outputs_are_identical(tmp_path, verbosity):
    rest = "b1: say all: good luck | r1: say all: thanks | all: lock"
    scripts = [
        f"b1: hide 1 | all: ready | b1: say wait | b2: mute opponents | b1: trap | {rest}",
        f"b1: hide 3 | all: ready | b1: search | {rest}",
    ]
    first, second = [await capture_output(tmp_path / f"{n}.db", verbosity, script) for n, script in enumerate(scripts)]
    assert first == second


async def test_a_leak_planted_in_the_card_is_caught(tmp_path, monkeypatch):
    monkeypatch.setattr(spectator_messages, "PUBLIC", "blue")
    first, second = await capture_camp_twins(tmp_path, "highlights")
    assert first != second


async def test_a_leak_planted_in_a_followers_nonce_is_caught(tmp_path, monkeypatch):
    build_entries = notifications._build_follower_entries

    def build_leaky_entries(transaction):
        transaction.game.follower_message_count += transaction.game.event_count
        return build_entries(transaction)

    monkeypatch.setattr(notifications, "_build_follower_entries", build_leaky_entries)
    first, second = await capture_camp_twins(tmp_path, "results")
    assert first != second
