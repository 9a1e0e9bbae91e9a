"""Neither summer game lets a side close every route to a marker, or out from a carrier."""

import pytest

from engine.core.hexes import find_shortest_paths
from engine.records.toml_format import Record
from engine.summer.events import WallOpened
from tests.support import camp_driver as camp
from tests.support import scramble_driver as scramble

BROOK_WALL = "flag b2, jail c2, captain a2, anchor b1, lookout b3, tracker c1, shadow c3"
WALLS = {
    "jail in the wall": ("scramble", "brook", BROOK_WALL),
    "corner": ("scramble", "brook", "flag b2, captain b3, anchor c3, lookout c2, tracker c1"),
    "camp corner": ("camp", "meadow", "flag a2, jail e2, captain a3, anchor b2, lookout b1"),
    "camp jail in the wall": ("camp", "meadow", "flag b2, jail c2, tent k3, captain a3, anchor c3, lookout c1"),
    "jail in the only gap": ("camp", camp.build_map("rocks a3 b3 d3 e3 f3 g3 h3 i3 j3 k3 l3 m3"), "flag f2, jail c3"),
}


def start_game(rules, board, blue, red="", rules_version=2):
    module = {"camp": camp, "scramble": scramble}[rules]
    return module.GameDriver(
        Record(rules, rules_version=rules_version, map=board, position=module.build_position(blue, red))
    )


def count_opened_walls(driver, viewer):
    return sum(isinstance(event.payload, WallOpened) for event in driver.events if event.is_visible_to(viewer))


def has_exit_route(driver, origin):
    view = driver.get_view()
    return any(view.board.get_owner(location) == "red" for location in find_shortest_paths([origin], view.is_vacant))


@pytest.mark.parametrize("wall", WALLS.values(), ids=WALLS)
@pytest.mark.parametrize(("rules_version", "move_count"), [(1, 0), (2, 1)])
def test_one_wall_piece_is_moved_at_end_of_turn(wall, rules_version, move_count):
    driver = start_game(*wall, rules_version=rules_version)
    flag = driver.get_view().side_summaries["blue"].flag_home
    assert not has_exit_route(driver, flag)
    driver.play_blue("end").advance_round().advance_round()
    assert has_exit_route(driver, flag) == bool(move_count)
    assert count_opened_walls(driver, "public") == move_count


def test_raider_can_carry_flag_out_of_walled_camp():
    driver = start_game("scramble", "brook", BROOK_WALL, "sprinter c2 up").play_blue("end")
    driver.play_red("c2 b2 pickup; end")
    while driver.result == "in progress" and driver.get_view().turn < 20:
        driver.play_blue("end")
        view, carrier = driver.get_view(), driver.find_piece("red", "sprinter")
        route = next(
            path
            for location, path in find_shortest_paths([carrier], view.is_vacant).items()
            if view.board.get_owner(location) == "red"
        )
        driver.play_red(f"{carrier} {route[1]}")
        if driver.result == "in progress":
            driver.play_red("end")
    assert driver.result == "red"


def test_rebuilt_wall_is_opened_again():
    driver = start_game(*WALLS["corner"])
    before = set(driver.get_view().pieces)
    after = set(driver.play_blue("end").play_red("end").get_view().pieces)
    [gap], [block] = before - after, after - before
    assert not has_exit_route(driver.play_blue(f"{block} {gap}"), "b2")
    assert has_exit_route(driver.play_blue("end"), "b2")


@pytest.mark.parametrize("module", [camp, scramble])
def test_carrier_cannot_be_enclosed(module):
    driver = module.create_game("captain l1 up, anchor l2 up", "sprinter m1 up flag")
    assert count_opened_walls(driver.play_blue("end"), "everything") == 0
    driver = module.create_game("captain l1 up, anchor l2 up, lookout m2 up", "sprinter m1 up flag")
    assert not has_exit_route(driver, "m1")
    assert has_exit_route(driver.play_blue("end"), "m1")


@pytest.mark.parametrize(
    "twins",
    [
        ("flag a2, tent g2, captain a3, anchor b2, decoy b1", "flag g2, tent a2, captain a3, anchor b2, decoy b1"),
        ("flag a2, captain a3, anchor b2, decoy b1", "flag a2, decoy a3, captain b2, anchor b1"),
    ],
    ids=["flag or tent", "camper or decoy"],
)
def test_opening_wall_reveals_no_secret(twins):
    first, second = (start_game("camp", "meadow", blue).play_blue("end") for blue in twins)
    assert count_opened_walls(first, "red") > 0
    for viewer in ("red", "public"):
        assert (first.get_event_text(viewer), first.get_view(viewer)) == (
            second.get_event_text(viewer),
            second.get_view(viewer),
        )
