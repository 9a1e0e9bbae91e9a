"""Two games that differ only in Blue's secrets send Red and the channel the same bytes."""

import hashlib

import pytest
from msgspec.structs import replace

from bot.messaging.outbox_entries import compute_nonce
from bot.presenters import player_messages
from engine.games.camp import visibility
from tests.support.camp_positions import build_scenario
from tests.support.discord_harness import DAY, open_harness

PROBES = ["board", "board text", "log", "help", "undo", "sniff c5", "c5 c6", "dodge e7", "tag e8 jump by a1"]
INVALID_ORDERS = ["?", "c5", "k2", "e9", "back"]
HISTORY_COMMANDS = ["history 1", "history now", "history now blue", "history everything", "privacy export"]


def sent_beyond(harness, insiders):
    """Return every request except DMs to `insiders`, and the hashes of their attachments."""
    backend, private_channel_ids = harness.env.backend, {str(user.user.dm_channel.id) for user in insiders}
    payloads, pictures = {}, {}
    # A response's address and nonce derive from the request id, which the simulator counts across all users.
    response_nonces = {
        compute_nonce("answer", message) for messages in backend.messages.values() for message in messages
    }
    for request in harness.requests:
        if isinstance(request.json, dict) and request.json.get("nonce") in response_nonces:
            request.json["nonce"] = "an answer"
        route = "answers" if "/interactions/" in request.path else request.path.split("/")[2]
        if route not in private_channel_ids and request.json:
            payloads.setdefault(route, []).append((request.method, request.json))
    for channel, messages in backend.messages.items():
        for message in messages.values() if str(channel) not in private_channel_ids else ():
            files = [hashlib.sha256(backend.cdn.get(file["url"])).hexdigest() for file in message.attachments]
            pictures.setdefault((channel, message.is_ephemeral), []).extend(files)
    assert sum(map(len, pictures.values())) > 2
    return payloads, pictures


async def capture_outsider_output(path, scenario, script, closed_dms=False):
    async with open_harness(path) as harness:
        ann, bob, cat, moderator = (
            harness.create_user("ann"),
            harness.create_user("bob"),
            harness.create_user("cat"),
            harness.create_moderator(),
        )
        if closed_dms:
            harness.fail_channel(bob.user.dm_channel, 403, 50007)
        await harness.start_game(ann, bob, scenario=scenario)
        for line in [*script, "probe"]:
            actor, _, text = line.partition(": ")
            if actor == "blue":
                assert "❌" not in await ann.send_dm(text)
            elif actor == "red":
                await bob.run_command("order", text=text)
            elif actor == "computer":
                await moderator.run_command("mod replace", game="1", seat="red")
            elif actor == "wait":
                await harness.advance_time(DAY)
            else:
                for probe in PROBES + INVALID_ORDERS + HISTORY_COMMANDS:
                    await bob.run_command("order", text=probe)
                await cat.run_command("game status")
                await cat.run_command("game history", game="1")
                await cat.run_command("game list")
                await moderator.run_command("mod list")
        return sent_beyond(harness, [ann])


def build_blue_scenario(**secrets):
    return build_scenario({"supply": 2, **secrets}, {"shadow": "e9 up"})


MOVES = ["blue: c5 c4", "probe", "blue: end", "red: end"]
HIDER = build_blue_scenario(ranger="k2 up")
PAIR = build_blue_scenario(ranger="k2", decoys=["k4"])
RAIDER = build_blue_scenario(sprinter="e7 up")
DEFENDER = build_scenario({"anchor": "e5 up"}, {"shadow": "e6 up"})

# Values: the two scenarios and the two scripts.
SECRETS = {
    "team and camp": (
        ({}, {}),
        (
            ["blue: team lookout ranger", "blue: reroll", "blue: reroll", "blue: ready"],
            ["blue: team shadow anchor", "blue: ready"],
        ),
    ),
    "team, once the game is on": (
        ({}, {}),
        tuple(
            [f"blue: team {team}", "blue: ready", "red: ready", "blue: end"]
            for team in ("lookout ranger", "shadow anchor")
        ),
    ),
    "which block is a decoy": (
        (build_blue_scenario(ranger="c5", decoys=["k2"]), build_blue_scenario(lookout="k2", decoys=["c5"])),
        (MOVES, MOVES),
    ),
    "where the flag is": (
        (build_blue_scenario(ranger="c5"), build_blue_scenario(ranger="c5", flag="g3", tents=["d3"])),
        (MOVES, MOVES),
    ),
    "who took the second hex of a split": (
        (HIDER, HIDER),
        (["blue: stay k2 split k3; end"], ["blue: stay k2 split k3 swap; end"]),
    ),
    "whether the shell game was real": ((PAIR, PAIR), (["blue: shell k2 k4; end"], ["blue: shell k4 k2 fake; end"])),
    "what was undone": (
        (PAIR, PAIR),
        (["blue: run k2 h2", "probe", "blue: undo", "blue: end"], ["probe", "blue: end"]),
    ),
    "a sealed guess, and whether there is one": (
        (RAIDER, RAIDER),
        (["blue: e7 e8", "blue: guess jump", "red: board", "red: pass"], ["blue: e7 e8", "red: board", "red: pass"]),
    ),
    "a sealed card": (
        (DEFENDER, DEFENDER),
        tuple([f"blue: stay e5; tag e6 {card}"] for card in ("jump", "left")),
    ),
    "what the computer cannot see": (
        (
            build_scenario({"ranger": "c2", "decoys": ["k2"]}),
            build_scenario({"lookout": "k2", "decoys": ["c2"], "flag": "g3", "tents": ["d3"]}),
        ),
        (["computer", "blue: end"],) * 2,
    ),
    "standing orders": (
        (PAIR, PAIR),
        (["blue: standing tag always", "blue: standing card duck", "blue: end"], ["blue: end"]),
    ),
    "a turn that ran out of time": (
        (build_blue_scenario(ranger="c5"), build_blue_scenario(decoys=["c5"])),
        (["blue: c5 c4", "wait"],) * 2,
    ),
}


async def capture_twin_outputs(tmp_path, secret, **options):
    scenarios, scripts = SECRETS[secret]
    return [await capture_outsider_output(tmp_path / f"{n}.db", scenarios[n], scripts[n], **options) for n in (0, 1)]


@pytest.mark.parametrize("secret", SECRETS)
async def test_twin_outputs_are_identical(tmp_path, secret):
    first, second = await capture_twin_outputs(tmp_path, secret)
    assert first == second


async def test_twin_outputs_are_identical_with_dms_closed(tmp_path):
    first, second = await capture_twin_outputs(tmp_path, "which block is a decoy", closed_dms=True)
    assert first == second


async def test_a_leak_planted_in_the_view_is_caught(tmp_path, monkeypatch):
    original_function = visibility._build_piece

    def build_leaky_piece(state, location, viewer):
        return replace(original_function(state, location, viewer), leaf=state.blocks[location].role is None)

    monkeypatch.setattr(visibility, "_build_piece", build_leaky_piece)
    first, second = await capture_twin_outputs(tmp_path, "which block is a decoy")
    assert first[1] != second[1]


async def test_a_leak_planted_in_a_button_is_caught(tmp_path, monkeypatch):
    original_function = player_messages.build_component_context

    def build_leaky_context(transaction, seat):
        return replace(
            original_function(transaction, seat), prompt=sum(transaction.match.state.prompt_numbers.values())
        )

    monkeypatch.setattr(player_messages, "build_component_context", build_leaky_context)
    first, second = await capture_twin_outputs(tmp_path, "what was undone")
    assert first[0] != second[0]


# Values: the rule set, and Blue's two scripts. Everyone else does the same in both.
TEAM_SECRETS = {
    "where the flag is hidden": (
        "jungle",
        "b1: hide 1 | all: ready | all: lock",
        "b1: hide 3 | all: ready | all: lock",
    ),
    "pending orders and team chat": (
        "jungle",
        "all: ready | b1: move 2 | b2: say go on | b1: withdraw | b2: spot",
        "all: ready | b1: trap",
    ),
    "a secret action": ("jungle", "all: ready | b1: trap | all: lock", "all: ready | b1: search | all: lock"),
    "runners in the fog": (
        "mission",
        "r1: end | b1: go e22; end | r2: end",
        "b2: plan go b20 | b2: plan clear | r1: end | b1: end | r2: end",
    ),
}


@pytest.mark.parametrize("secret", TEAM_SECRETS)
async def test_team_twin_outputs_are_identical(tmp_path, secret):
    rules, *scripts = TEAM_SECRETS[secret]
    outputs = []
    for index, script in enumerate(scripts):
        async with open_harness(tmp_path / f"{index}.db") as harness:
            users = await harness.start_team_game(2, rules=rules)
            for actor, order in (line.split(": ") for line in script.split(" | ")):
                for user in users.values() if actor == "all" else [users[actor]]:
                    assert "❌" not in await user.send_dm(order)
            for probe in ("board", "board text", "log", "tag b1", "tackle b1", "?", *HISTORY_COMMANDS):
                await users["r1"].send_dm(probe)
            await users["r2"].run_command("game status")
            outputs.append(sent_beyond(harness, [users["b1"], users["b2"]]))
    assert outputs[0] == outputs[1]


async def test_the_log_does_not_count_a_teams_secret_orders(tmp_path, caplog):
    caplog.set_level("INFO", "flagpost")
    logs = []
    for index, orders in enumerate([["trap"], ["move 2", "withdraw", "spot"]]):
        caplog.clear()
        async with open_harness(tmp_path / f"{index}.db") as harness:
            users = await harness.start_team_game(2, rules="jungle")
            harness.fail_channel(users["b2"].user.dm_channel, 403, 50007)
            await users["b2"].run_command("order", text="ready")
            for seat in ("b1", "r1", "r2"):
                await users[seat].send_dm("ready")
            for order in orders:
                assert "❌" not in await users["b1"].send_dm(order)
        logs.append(list(caplog.messages))
    assert logs[0] == logs[1] != []


async def test_scramble_twin_outputs_are_identical(tmp_path):
    outputs = []
    for index, (hand, team) in enumerate([([1, 1, 2], "ranger"), ([4, 3, 3], "shadow")]):
        async with open_harness(tmp_path / f"{index}.db") as harness:
            ann, bob = harness.create_user("ann"), harness.create_user("bob")
            scenario = build_scenario({team: "c5", "hand": hand}, {"anchor": "k13", "hand": [0, 2, 4]})
            scenario["map"] = {"rows": scenario["map"]["rows"].replace("m", ".")}
            await harness.start_game(ann, bob, rules="scramble", scenario=scenario)
            assert "❌" not in await ann.send_dm("run c5 c7; end")
            for probe in (
                "board text",
                "log",
                "why c7",
                "show k13",
                "sniff c7",
                "?",
                "c7",
                "k13",
                "back",
                *HISTORY_COMMANDS,
            ):
                await bob.send_dm(probe)
            outputs.append(sent_beyond(harness, [ann]))
    assert outputs[0] == outputs[1]
