"""The `replay` command: what it shows, when it is offered, and that it discloses no secret."""

import asyncio
from io import BytesIO
from unittest.mock import patch

import pytest
from PIL import Image

from bot.features.history import stored_turns, turn_replay
from bot.models.snapshot import GameSnapshot
from engine.core.events import EVERYTHING
from tests.support.camp_positions import NO_CONTACT_SCENARIO, build_scenario
from tests.support.discord_harness import open_harness

BUTTON_LABEL = "Replay their turn"


def get_alt_text(message):
    [attachment] = message.stored.attachments
    return attachment["description"]


def build_open_scenario(blue, red=None):
    """A position that camp and scramble both accept."""
    scenario = build_scenario(blue, red or {"anchor": "k13"})
    return scenario | {"map": {"rows": scenario["map"]["rows"].replace("m", ".")}}


async def start_game(harness, rules, scenario=None):
    """Return the users by seat."""
    if rules in ("mission", "jungle"):
        return await harness.start_team_game(2, rules=rules)
    users = {"blue": harness.create_user("ann"), "red": harness.create_user("bob")}
    await harness.start_game(*users.values(), rules=rules, scenario=scenario)
    return users


async def run_script(users, script):
    for actor, order in (line.split(": ") for line in script.split(" | ")):
        for user in users.values() if actor == "all" else [users[actor]]:
            response = await user.send_dm(order)
            assert "❌" not in response, response


async def test_button_replays_the_last_turn_and_leads_back(harness):
    users = await start_game(harness, "camp", build_open_scenario({"ranger": "c5"}))
    assert BUTTON_LABEL not in users["blue"].last_dm.labels
    assert "no turn to replay" in await users["blue"].send_dm("replay")
    await run_script(users, "blue: c5 c4; end | red: k13 k12; end | blue: c4 c2; end")
    assert BUTTON_LABEL not in users["blue"].last_dm.labels

    replay = await users["red"].tap_label(BUTTON_LABEL)
    assert get_alt_text(replay) == "An animation of the board. A hidden Blue block creeps from c4 to c2."
    assert Image.open(BytesIO(replay.files["turn.gif"])).n_frames == 5
    board = await users["red"].tap_label("Back", replay)
    assert ("Turn 4" in board, list(board.files)) == (True, ["board.png"])
    assert BUTTON_LABEL not in (await users["red"].send_dm("k12 k11")).labels
    assert "from k13 to k12" in get_alt_text(await users["blue"].send_dm("replay"))


async def test_replay_is_the_same_after_own_orders_and_a_restart(harness):
    users = await start_game(harness, "camp", build_open_scenario({"ranger": "c5"}))
    await run_script(users, "blue: c5 c4; end")
    expected = (await users["red"].send_dm("replay")).files["turn.gif"]
    await run_script(users, "red: k13 k12")
    await harness.restart_bot()
    service = harness.env.bot.app.service
    assert await turn_replay.build_turn_replay(service, 1, "red") == expected
    assert await turn_replay.build_turn_replay(service, 1, "blue") is None
    snapshot = GameSnapshot(await service.store.get_game(1), {}, 0)
    assert [await turn_replay.has_turn_replay(service.store, snapshot, seat) for seat in users] == [False, True]


async def test_replay_during_an_interrupt_shows_the_turn_so_far(harness):
    users = await start_game(harness, "camp", build_scenario({"sprinter": "e7 up"}, {"shadow": "e9 up"}))
    await run_script(users, "blue: e7 e8")
    assert "Sprinter runs from e7 to e8" in get_alt_text(await users["red"].send_dm("replay"))


async def test_replay_shows_the_last_turn_of_a_finished_game(harness):
    users = await start_game(harness, "camp", build_open_scenario({"ranger": "c5"}))
    await run_script(users, "blue: c5 c4")
    await users["blue"].resign_game()
    assert "from c5 to c4" in get_alt_text(await users["red"].send_dm("replay"))


async def test_head_start_and_first_turn_are_separate(harness):
    users = await start_game(harness, "scramble")
    await harness.play_until(lambda status: "Blue to play" in status.heading, users.values())
    assert " Red " in get_alt_text(await users["blue"].send_dm("replay"))
    await harness.play_until(lambda status: status.turn == 2, users.values())
    red_alt_text = get_alt_text(await users["red"].send_dm("replay"))
    assert "Turn 1 · Blue to play" in red_alt_text
    assert "Red block creeps" not in red_alt_text


async def test_team_replay_covers_every_turn_since_the_seats_own(harness):
    users = await start_game(harness, "mission")
    await run_script(users, "r1: end | b1: go e22; end | r2: end")
    assert get_alt_text(await users["r2"].send_dm("replay")).endswith("Nothing happened that you could see.")
    assert "B1 moves" in get_alt_text(await users["b2"].send_dm("replay"))
    await run_script(users, "b2: end | r1: end | b1: end | r2: end")
    assert "B1 moves" not in get_alt_text(await users["b2"].send_dm("replay"))


async def test_jungle_replay_covers_the_last_round(harness):
    users = await start_game(harness, "jungle")
    await run_script(users, "all: ready")
    assert "no turn to replay" in await users["r1"].send_dm("replay")
    await run_script(users, "b1: move 2 | all: lock")
    assert "B1 hacks a path to Thunder Falls." in get_alt_text(await users["r1"].tap_label(BUTTON_LABEL))
    await run_script(users, "all: lock")
    assert "hacks a path" not in get_alt_text(await users["r1"].tap_label(BUTTON_LABEL))


async def test_undone_and_rolled_back_moves_are_omitted(harness, moderator):
    users = await start_game(harness, "camp", build_open_scenario({"ranger": "c5"}))
    await run_script(users, "blue: c5 c6; end")
    await moderator.tap_label("Roll back", await moderator.run_command("mod rollback", game="1", turn=1))
    await run_script(users, "blue: run c5 d5 | blue: undo | blue: c5 c4; end")
    for viewer in ("blue", "red", EVERYTHING):
        turns = await stored_turns.load_turns(harness.env.bot.store, await harness.load_game(), viewer)
        assert [payload.get_text() for payload in turns[0].payloads] == ["👣 A hidden Blue block creeps c5 → c4."]


async def test_rendering_holds_no_game_lock(harness, moderator):
    users = await start_game(harness, "camp", NO_CONTACT_SCENARIO)
    with patch.object(turn_replay, "_build_attachment", lambda *_: asyncio.sleep(60)):
        await users["red"].send_dm("replay")
        await users["blue"].send_dm("end")
        assert "Turn 2" in harness.posts[-1]
        await harness.advance_time(60)
    assert "no turn to replay" in users["red"].last_dm


async def test_replay_needs_a_seat(harness):
    users = await start_game(harness, "camp", NO_CONTACT_SCENARIO)
    await run_script(users, "blue: end")
    response = await harness.create_user("cat").run_command("order", text="#1 replay")
    assert ("You have no seat" in response, response.files) == (True, {})


async def test_replay_asks_which_game(harness, ann, bob):
    for opponent in (bob, harness.create_user("cat")):
        await harness.start_game(opponent, ann, scenario=NO_CONTACT_SCENARIO)
    await bob.send_dm("end")
    question = await ann.send_dm("replay")
    assert "turn.gif" in (await ann.tap_label(question.labels[0])).files


# Values: the rule set, the seat that replays, and each twin's scenario and script.
SECRETS = {
    "camp: which block is a decoy, an undone move and a fake Shell Game": (
        "camp",
        "red",
        (build_open_scenario({"ranger": "k2", "decoys": ["k4"]}), "blue: shell k2 k4; k2 j2; end"),
        (build_open_scenario({"lookout": "k4", "decoys": ["k2"]}), "blue: k4 j4; undo; shell k2 k4 fake; k2 j2; end"),
    ),
    "camp: who took the second hex of a Split": (
        "camp",
        "red",
        (build_open_scenario({"ranger": "k2 up", "supply": 2}), "blue: stay k2 split k3; end"),
        (build_open_scenario({"ranger": "k2 up", "supply": 2}), "blue: stay k2 split k3 swap; end"),
    ),
    "scramble: an unidentified camper and a hand": (
        "scramble",
        "red",
        *(
            (
                build_open_scenario({role: "c5", "hand": hand}, {"anchor": "k13", "hand": [0, 2, 4]}),
                "blue: run c5 c7; end",
            )
            for role, hand in (("ranger", [1, 1, 2]), ("shadow", [4, 3, 3]))
        ),
    ),
    "mission: moves and plans in the fog": (
        "mission",
        "r1",
        (None, "r1: end | b1: go e22; end | r2: end | b2: end"),
        (None, "b2: plan go b20 | b2: plan clear | r1: end | b1: end | r2: end | b2: end"),
    ),
    "jungle: the flag's zone and a secret action": (
        "jungle",
        "r1",
        (None, "b1: hide 1 | all: ready | b1: trap | b2: move 2 | all: lock"),
        (None, "b1: hide 3 | all: ready | b1: search | b2: move 2 | all: lock"),
    ),
}


async def capture_twin_replays(tmp_path, secret):
    rules, seat, *twins = SECRETS[secret]
    replays = []
    for index, (scenario, script) in enumerate(twins):
        async with open_harness(tmp_path / f"{index}.db") as harness:
            users = await start_game(harness, rules, scenario)
            await run_script(users, script)
            replay = await users[seat].tap_label(BUTTON_LABEL)
            replays.append((replay.text, replay.controls, get_alt_text(replay), replay.files["turn.gif"]))
    return replays


@pytest.mark.parametrize("secret", SECRETS)
async def test_twin_replays_are_identical(tmp_path, secret):
    first, second = await capture_twin_replays(tmp_path, secret)
    assert first == second


@pytest.mark.parametrize(
    ("function_name", "secret"),
    [
        ("load_turns", "mission: moves and plans in the fog"),
        ("decode_views", "scramble: an unidentified camper and a hand"),
    ],
)
async def test_planted_leak_is_caught(tmp_path, monkeypatch, function_name, secret):
    function = getattr(stored_turns, function_name)
    monkeypatch.setattr(
        stored_turns, function_name, lambda first, second, _, *rest: function(first, second, EVERYTHING, *rest)
    )
    first, second = await capture_twin_replays(tmp_path, secret)
    assert first[-1] != second[-1]
