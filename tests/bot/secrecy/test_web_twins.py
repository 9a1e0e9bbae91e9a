"""Two games that differ only in Blue's secrets serve Red's browser the same bytes."""

import asyncio
import json

import pytest

from bot.web import boards
from renders.core.picture import HitRegion
from tests.bot.secrecy.test_twins import SECRETS, TEAM_SECRETS, build_blue_scenario
from tests.bot.web.board_harness import ANN, BOB, CAT, DAN, open_board_harness
from tests.support.camp_positions import build_scenario

PROBES = [
    "board text",
    "legend",
    "log",
    "history now",
    "history now blue",
    "record",
    "reveal",
    "undo",
    "c5",
    "more",
    "back",
]
CAMP_SECRETS = [
    secret for secret, (_, scripts) in SECRETS.items() if not {"computer", "wait"} & {*scripts[0], *scripts[1]}
]


async def capture_responses(browser, seat):
    """Return the status, headers and body of every route that `seat` can request."""
    responses, seat_path = [], f"{browser.path}/seats/{seat}"

    async def capture_response(path, body=None):
        response = await browser.http.request("POST" if body else "GET", path, json=body)
        headers = [header for header in response.raw_headers if header[0] != b"Date"]
        responses.append((path, response.status, headers, await response.read()))
        return responses[-1][-1]

    board = json.loads(await capture_response(seat_path))
    history = json.loads(await capture_response(f"{seat_path}/history"))
    for path in (
        "/api/home",
        board["picture"]["src"],
        *(step["picture"]["src"] for step in history["steps"]),
        f"{seat_path}/replay",
        f"{seat_path}/history?viewer=everything",
        f"{seat_path}/history/now?viewer=everything",
        f"{browser.path}/seats/blue",
    ):
        await capture_response(path)
    for text in PROBES:
        await capture_response(f"{seat_path}/orders", {"text": text})
    return responses


async def capture_output(path, rules, scenario, script, seat):
    """Return the board versions that `seat` is shown after each line of `script`, and then all its responses."""
    async with open_board_harness(path) as harness:
        users = (ANN, BOB) if seat == "red" else (ANN, BOB, CAT, DAN)
        await harness.start_game(*users, rules=rules, scenario=scenario)
        players = (await harness.store.get_game(1)).game.players
        browsers = {name: await harness.sign_in(user) for name, user in players.items()}
        versions = [(await browsers[seat].fetch_board(seat))["version"]]
        for actor, text in (line.split(": ") for line in script if line != "probe"):
            for name in players if actor == "all" else [actor]:
                assert "❌" not in str((await browsers[name].submit_text(name, text))["notesHtml"])
            if (version := (await browsers[seat].fetch_board(seat))["version"]) != versions[-1]:
                versions.append(version)
        responses = await capture_responses(browsers[seat], seat)
        await harness.wait_for_delivery(players[seat])
        dms = [
            delivery for delivery in harness.platform.deliveries[players[seat].id] if "#token=" not in delivery[1].text
        ]
        return versions, responses, dms


async def capture_camp_twins(tmp_path, secret):
    scenarios, scripts = SECRETS[secret]
    return [await capture_output(tmp_path / f"{n}.db", "camp", scenarios[n], scripts[n], "red") for n in (0, 1)]


@pytest.mark.parametrize("secret", CAMP_SECRETS)
async def test_camp_twins_are_identical(tmp_path, secret):
    first, second = await capture_camp_twins(tmp_path, secret)
    assert first == second


@pytest.mark.parametrize("secret", TEAM_SECRETS)
async def test_team_twins_are_identical(tmp_path, secret):
    rules, *scripts = TEAM_SECRETS[secret]
    first, second = [
        await capture_output(tmp_path / f"{index}.db", rules, {"options": {"team_size": 2}}, script.split(" | "), "r1")
        for index, script in enumerate(scripts)
    ]
    assert first == second


async def test_scramble_twins_are_identical(tmp_path):
    outputs = []
    for index, (hand, camper) in enumerate([([1, 1, 2], "ranger"), ([4, 3, 3], "shadow")]):
        scenario = build_scenario({camper: "c5", "hand": hand}, {"anchor": "k13", "hand": [0, 2, 4]})
        scenario["map"] = {"rows": scenario["map"]["rows"].replace("m", ".")}
        script = ["blue: run c5 c7; end"]
        outputs.append(await capture_output(tmp_path / f"{index}.db", "scramble", scenario, script, "red"))
    assert outputs[0] == outputs[1]


async def test_secret_orders_do_not_end_a_long_poll(tmp_path):
    async with open_board_harness(tmp_path / "flagpost.db") as harness:
        await harness.start_game(ANN, BOB, scenario=build_blue_scenario(ranger="c5"))
        browser = await harness.sign_in(BOB)
        version = (await browser.fetch_board("red"))["version"]
        poll = asyncio.ensure_future(browser.fetch_board("red", after=version))
        await harness.wait_for_poll()
        [deadline] = [timeout.when() for timeout in harness.site.poll_timeouts]
        for text in ("c5 c4", "undo", "standing tag always", "more"):
            await harness.send_dm(ANN, text)
            await harness.wait_for_poll()
        assert [timeout.when() for timeout in harness.site.poll_timeouts] == [deadline]
        await harness.send_dm(ANN, "end")
        assert "Your turn" in (await poll)["questionHtml"]


async def test_leak_planted_in_the_hit_regions_is_caught(tmp_path, monkeypatch):
    build_board = boards.build_board

    async def build_leaky_board(access, *arguments):
        blocks = access.snapshot.match.state.game_state.blocks
        regions = [HitRegion(str(location), ()) for location, block in blocks.items() if block.role]
        monkeypatch.setattr(boards, "get_hit_regions", lambda *_: regions)
        return await build_board(access, *arguments)

    monkeypatch.setattr(boards, "build_board", build_leaky_board)
    first, second = await capture_camp_twins(tmp_path, "which block is a decoy")
    assert first[1] != second[1]


async def test_leak_planted_in_the_version_is_caught(tmp_path, monkeypatch):
    serialize_game = boards.serialize_game
    monkeypatch.setattr(
        boards, "serialize_game", lambda game, user_id: serialize_game(game, user_id) | {"events": game.event_count}
    )
    first, second = await capture_camp_twins(tmp_path, "what was undone")
    assert first[0] != second[0]
