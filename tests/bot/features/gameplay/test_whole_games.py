"""From `/game new` to a win, through a duel, a jailbreak and a restart."""

from pathlib import Path

import pytest

from bot.services import seats
from engine.core.hexes import get_distance
from engine.core.randomness import KeyedRandom
from engine.records.toml_format import parse_record
from engine.summer.campers import Role
from tests.support.random_games import list_offered_orders

SMALL_MAP_SCENARIO = {"map": {"rows": "\n".join(["......."] * 12)}}


async def submit_by_dm(user, order):
    response = await user.send_dm(order)
    assert "❌" not in response, response


async def submit_by_tap(user, order):
    response = await user.tap_order(order)
    assert "❌" not in response, response


@pytest.mark.parametrize("submit_order", [submit_by_dm, submit_by_tap])
async def test_camp_game_runs_to_completion(harness, ann, bob, submit_order):
    async def load_view(user):
        return (await harness.load_match()).get_view("blue" if user is ann else "red")

    async def list_orders(user, prefix):
        return [
            order
            for order in list_offered_orders((await harness.load_match()).rules, await load_view(user))
            if order.startswith(prefix)
        ]

    async def arrange_camp(user, jail, flag, tents, campers, decoys):
        def list_locations(view):
            markers = sorted(view.markers.values(), key=lambda marker: marker.holds)
            blocks = sorted(view.pieces.values(), key=lambda piece: list(Role).index(piece.role) if piece.role else 9)
            return [*view.jails, *(item.at for item in (*markers, *blocks))]

        expected_locations = [jail, flag, *tents, *campers, *decoys]
        kinds = ["jail", "flag", "tent", "tent", 1, 2, 3, "decoy", "decoy", "decoy"]
        for attempt in range(60):
            placements = list(zip(kinds, list_locations(await load_view(user)), strict=True))
            misplaced = [
                (kind, location)
                for kind, location in placements
                if (kind, location) not in zip(kinds, expected_locations, strict=True)
            ]
            if not misplaced:
                return
            legal_orders = await list_orders(user, "place")
            direct_orders = [
                f"place {location} {destination}"
                for kind, location in misplaced
                for expected_kind, destination in zip(kinds, expected_locations, strict=True)
                if expected_kind == kind
            ]
            clearing_orders = [
                order
                for order in legal_orders
                if order.split()[1] in dict(misplaced).values() and order.split()[2] not in expected_locations
            ]
            await submit_order(
                user,
                next((order for order in direct_orders if order in legal_orders), None)
                or clearing_orders[attempt * 7 % len(clearing_orders)],
            )
        raise AssertionError("the camp could not be arranged")

    async def move_towards(role, goal):
        """Blue moves one camper as near as it can, and both sides end their turns."""
        piece = next(
            piece for piece in (await load_view(ann)).pieces.values() if piece.role is role and piece.side == "blue"
        )
        moves = await list_orders(ann, f"{'move' if piece.up else 'run'} {piece.at} ")
        await submit_order(ann, min(moves, key=lambda order: get_distance(order.split()[-1], goal)))
        for user in (ann, bob):
            if not (await harness.load_match()).outcome:
                await submit_order(user, "end")

    await harness.start_game(ann, bob, scenario=SMALL_MAP_SCENARIO)
    await submit_order(ann, "reroll")
    await submit_order(ann, "team sprinter ranger")
    await submit_order(bob, "team lookout anchor")
    await arrange_camp(ann, "b2", "a4", ["c4", "f4"], ["a1", "d3", "c3"], ["b1", "a2", "a3"])
    await arrange_camp(bob, "b11", "g9", ["e9", "e11"], ["d10", "f12", "g12"], ["c12", "d12", "e12"])
    await submit_order(bob, "ready")
    assert "Turn 1" not in harness.posts[-1]
    await submit_order(ann, "ready")

    await submit_order(ann, "run d3 d7")
    await submit_order(ann, "end")
    await submit_order(bob, "run d10 d8")
    await submit_order(bob, "tag d7 jump by d8")
    assert "is being tagged" in ann.last_dm
    await harness.restart_bot()
    await submit_order(ann, "guess duck")
    assert "Red played Jump; Blue named Duck" in harness.posts[-1]
    await submit_order(bob, "end")
    await move_towards(Role.RANGER, "b6")
    assert "locked in Red's jail" in harness.posts[-2]
    await submit_order(ann, "end")
    await submit_order(bob, "move b10 d8")
    await submit_order(bob, "end")
    await submit_order(ann, "end")
    await submit_order(bob, "move d8 e10")
    await submit_order(bob, "end")
    for _ in range(2):
        await move_towards(Role.RANGER, "b11")
    assert any("Jailbreak! Blue's Ranger frees the Sprinter" in post for post in harness.posts)

    await submit_order(ann, "end")
    await submit_order(bob, "move e10 b10")
    await submit_order(bob, "end")
    for _ in range(8):
        if not (await harness.load_match()).outcome:
            carrying = any(piece.carrying for piece in (await load_view(ann)).pieces.values())
            await move_towards(Role.SPRINTER, "g6" if carrying else "g9")

    for message in (harness.posts[-2], ann.last_dm, bob.last_dm):
        assert "Blue wins: Juniper the Sprinter brought the flag home" in message
        assert message.files["board.png"].startswith(b"\x89PNG")
    event_icons = [line.partition("** ")[2][0] for line in harness.posts[-1].text.splitlines() if line.startswith("> ")]
    assert [icon for icon in event_icons if icon in "🃏🔓🚩"] == ["🃏", "🔓", "🚩"]


async def test_scramble_game_runs_to_completion(harness, ann, bob, monkeypatch):
    record = parse_record((Path(__file__).parents[3] / "engine/golden/scramble.toml").read_text("utf-8"))
    # The record's RNG has no join request ids mixed in.
    monkeypatch.setattr(seats, "replace", lambda rng, **_: KeyedRandom(record.seed))
    await harness.start_game(ann, bob, rules="scramble", scenario=record.scenario)
    for number, line in enumerate(record.orders):
        seat, order = line.split(": ")
        user = ann if seat == "blue" else bob
        await submit_by_dm(user, order)
        if "Are you sure?" in user.last_dm:
            await submit_by_dm(user, "yes")
        if number == len(record.orders) // 2:
            await harness.restart_bot()
            assert "Back" in (await ann.send_dm("why c4")).labels
    assert "Red wins" in harness.posts[-1]
