import tomllib
from io import BytesIO

import pytest
from msgspec.structs import replace
from PIL import Image, ImageChops

from engine.core.match import Match
from engine.core.randomness import KeyedRandom
from engine.core.ruleset import Outcome
from engine.games.jungle.arena import SAMPLE_ARENA
from engine.games.jungle.pieces import Trap
from engine.games.jungle.ruleset import JUNGLE
from engine.games.jungle.state import Flag
from renders.registry import get_hit_regions, render_board
from tests.support.jungle_driver import (
    BLUE,
    RED,
    GameDriver,
    build_carried_flag,
    build_dropped_flag,
    build_red_trap,
    build_spotted_flag,
)


def render_picture(driver, viewer="b1"):
    return render_board("jungle", driver.match.get_view(viewer))


def get_bounding_boxes(driver, viewer="b1"):
    regions = get_hit_regions("jungle", driver.match.get_view(viewer))
    return {region.target: (*region.polygon[0], *region.polygon[2]) for region in regions}


def contains_box(outer, inner):
    return outer[0] <= inner[0] and outer[1] <= inner[1] and inner[2] <= outer[2] and inner[3] <= outer[3]


def build_arena(zone_count):
    arena = tomllib.loads(SAMPLE_ARENA)
    names = ["W" * 24, "Lagoa São João", "密林", "A", "B", "C", "D", "E"]
    arena["zones"] = [zone | {"name": name} for zone, name in zip(arena["zones"] * 2, names[:zone_count], strict=False)]
    arena["links"] = [[first, second] for first in range(1, zone_count + 1) for second in range(1, first)]
    return arena | {"bases": {"blue": 1, "red": zone_count}}


@pytest.mark.parametrize("zone_count", [2, 4, 5, 8])
@pytest.mark.parametrize("together", [True, False])
def test_twelve_player_picture_is_within_limits(zone_count, together):
    state = Match.start_game(
        JUNGLE, {"options": {"team_size": 6}, "arena": build_arena(zone_count)}, KeyedRandom("art")
    )[0].state.game_state
    players = {
        seat: replace(
            player,
            zone=2 if together else index % zone_count + 1,
            previous_zone=1,
            hp=player.hp - 10 * index,
            locked=True,
        )
        for index, (seat, player) in enumerate(state.players.items())
    }
    state_changes = {
        "flags": {BLUE: build_dropped_flag(2), RED: build_carried_flag("b6")},
        "traps": (Trap(BLUE, 1, 5), build_red_trap("b1")),
    }
    state = replace(
        state, round=3, players=players, obstacle_rolls=(1, 11, 21, 31, 46, 61, 76, 99)[:zone_count], **state_changes
    )
    picture = render_board("jungle", JUNGLE.build_view(state, "b1"))
    assert Image.open(BytesIO(picture.png)).width >= 1000
    assert len(picture.png) <= 120_000
    assert "R6" in picture.alt_text
    assert len(picture.alt_text) <= 1024


def test_each_visible_state_renders_differently():
    drivers = [
        GameDriver(),
        GameDriver(b2=3),
        GameDriver(blue=Flag(2)),
        GameDriver(red=build_spotted_flag(3)),
        GameDriver(red=Flag(4, ruled_out=(3,))),
        GameDriver(red=build_dropped_flag(3)),
        GameDriver(red=build_carried_flag("b2")),
        GameDriver(traps=[Trap(BLUE, 2, 3)]),
        GameDriver(traps=[build_red_trap("b2")]),
        GameDriver().update_state(round=2),
        GameDriver().update_state(scores={BLUE: 0, RED: 1}),
        GameDriver().update_state(outcome=Outcome("red", "Blue resigned")),
        *(GameDriver().update_state(obstacle_rolls=(d100, 99, 99, 99)) for d100 in (1, 11, 21, 31, 46, 61, 76, 99)),
    ]
    assert len({render_picture(driver).png for driver in drivers}) == len(drivers)


@pytest.mark.parametrize("viewer", ["b1", "public"])
def test_secrets_do_not_affect_picture_alt_text_or_hit_regions(viewer):
    twin = GameDriver(red=Flag(2)).play_round(r1=("trap", 15), r2=("relocate 1", 20))
    twin.submit_order("r3", "move 3!")
    control = GameDriver().play_round()
    assert render_picture(twin, viewer) == render_picture(control, viewer)
    assert get_bounding_boxes(twin, viewer) == get_bounding_boxes(control, viewer)


def test_player_names_do_not_affect_picture():
    assert render_picture(GameDriver().set_stats("b1", name="Somebody")) == render_picture(GameDriver())


@pytest.mark.parametrize("zones", [{}, {"b1": 1, "r2": 3, "r3": 3}], ids=["small tokens", "large tokens"])
@pytest.mark.parametrize("seat", ["b2", "r1", "r3"])
def test_token_hit_region_covers_its_health_bar_and_lies_on_top_of_its_zone(seat, zones):
    driver, injured = GameDriver(**zones), GameDriver(**zones)
    injured.match.apply_adjustment(f"{seat} hp 250")
    before, after = (Image.open(BytesIO(render_picture(each).png)).convert("RGB") for each in (driver, injured))
    left, top, right, bottom = ImageChops.difference(before, after).getbbox()
    bar_centre, boxes = ((left + right) / 2, (top + bottom) / 2) * 2, get_bounding_boxes(driver)
    assert [target for target, box in boxes.items() if contains_box(box, bar_centre)] == [str(driver[seat].zone), seat]
