from collections import Counter
from itertools import combinations

import pytest

from engine.core.hexes import get_distance
from tests.support.camp_driver import create_setup_game

SEEDS = [str(seed) for seed in range(12)]


def get_depth(location):
    row = int(location[1:])
    return 8 - row if row <= 7 else row - 7


def find_vacant_hex(driver, row):
    """A hex of Blue's with nothing on it and no marker beside it."""
    view = driver.get_view("blue")
    hexes = (f"{column}{row}" for column in "bcdefghijkl")
    return next(
        location
        for location in hexes
        if view.is_vacant(location) and all(get_distance(location, marker) > 1 for marker in view.markers)
    )


@pytest.mark.parametrize("side", ["blue", "red"])
@pytest.mark.parametrize("seed", SEEDS)
def test_generated_camp_satisfies_placement_rules(seed, side):
    view = create_setup_game("mud c3 d3 e3 f12, rocks g2 h3 g13, bushes j2 j12", seed).get_view(side)
    roles = [piece.role for piece in view.pieces.values() if piece.role]
    jail = view.side_summaries[side].jail
    assert len(set(roles)) == 3
    assert "captain" in roles
    assert [piece.decoy for piece in view.pieces.values()].count(True) == 3
    assert view.side_summaries[side].supply == 2
    assert not any(piece.up for piece in view.pieces.values())
    assert sorted(marker.holds for marker in view.markers.values()) == ["flag", "tent", "tent"]
    assert get_depth(jail) >= 5
    assert all(get_depth(location) >= 3 for location in view.markers)
    assert all(get_depth(location) >= 4 for location in view.pieces)
    assert all(get_distance(*pair) > 1 for pair in combinations(view.markers, 2))
    assert all(view.board.terrain[location] == "." and get_depth(location) < 7 for location in (jail, *view.markers))
    everything = {jail, *view.markers, *view.pieces}
    assert len(everything) == 10
    assert all(
        location in view.board.passable_hexes and (int(location[1:]) <= 7) == (side == "blue")
        for location in everything
    )


def test_flag_is_as_likely_under_one_marker_as_another():
    views = (create_setup_game(seed=str(seed), width=6, height=12).get_view("blue") for seed in range(90))
    flag_index_counts = Counter([marker.holds for marker in view.markers.values()].index("flag") for view in views)
    assert min(flag_index_counts[index] for index in range(3)) >= 18


def test_team_is_captain_and_any_two_others():
    driver = create_setup_game().play_blue("team lookout ranger")
    assert {piece.role for piece in driver.get_view("blue").pieces.values()} == {"captain", "lookout", "ranger", None}


def test_both_sides_may_pick_same_campers():
    driver = create_setup_game().play_blue("team shadow anchor").play_red("team shadow anchor")
    assert (
        driver.get_view().side_summaries["blue"].roster
        == driver.get_view().side_summaries["red"].roster
        == ("captain", "anchor", "shadow")
    )


@pytest.mark.parametrize("picks", ["ranger", "ranger ranger", "captain ranger", "ranger shadow anchor"])
def test_team_requires_exactly_two_different_picks(picks):
    assert "two different campers" in create_setup_game().assert_order_rejected(f"team {picks}")


def test_changing_team_leaves_camp_where_it_is():
    driver = create_setup_game()
    before = list(driver.get_view("blue").pieces), driver.get_view("blue").markers
    driver.play_blue("team sprinter tracker; team tracker anchor")
    assert (list(driver.get_view("blue").pieces), driver.get_view("blue").markers) == before


@pytest.mark.parametrize(("item", "row", "rule"), [("jail", 3, "5"), ("flag", 5, "3"), ("captain", 4, "4")])
def test_placement_enforces_minimum_depth(item, row, rule):
    driver = create_setup_game()
    assert f"at least {rule} hexes" in driver.assert_order_rejected(f"place {item} {find_vacant_hex(driver, row + 1)}")
    location = find_vacant_hex(driver, row)
    view = driver.play_blue(f"place {item} {location}").get_view("blue")
    landmarks = {"jail": view.side_summaries["blue"].jail, "flag": view.side_summaries["blue"].flag_home}
    assert landmarks.get(item, driver.find_piece("blue", "captain")) == location


def test_placement_accepts_item_by_hex():
    driver = create_setup_game()
    tent = next(location for location, marker in driver.get_view("blue").markers.items() if marker.holds == "tent")
    to = find_vacant_hex(driver, 5)
    driver.play_blue(f"place {tent} {to}")
    assert (driver.get_marker_label(tent), driver.get_marker_label(to)) == (None, "tent")


def test_markers_may_not_touch():
    driver = create_setup_game()
    view = driver.get_view("blue")
    tent = next(location for location, marker in view.markers.items() if marker.holds == "tent")
    beside = next(
        f"{column}{row}"
        for column in "bcdefghijkl"
        for row in "2345"
        if get_distance(f"{column}{row}", tent) == 1 and view.is_vacant(column + row)
    )
    assert "next to each other" in driver.assert_order_rejected(f"place flag {beside}")


def test_placement_rejects_occupied_hex():
    driver = create_setup_game()
    assert "taken" in driver.assert_order_rejected(
        f"place captain {driver.get_view('blue').side_summaries['blue'].jail}"
    )


@pytest.mark.parametrize("item", ["jail", "flag"])
@pytest.mark.parametrize(
    ("location", "message"),
    [("g1", "home line"), ("c2", "open ground"), ("e2", "rocks"), ("g12", "enemy's half"), ("a3", "shut in")],
)
def test_jails_and_markers_need_open_reachable_ground_off_home_line(item, location, message):
    assert message in create_setup_game("mud c2, rocks e2").assert_order_rejected(f"place {item} {location}")


def test_flag_cannot_be_put_where_no_route_leads():
    driver = create_setup_game("water a2 b2 c2 d2 e2 f2 f3 f4 f5 a6 b6 c6 d6 e6 f6")
    assert "way to the midline" in driver.assert_order_rejected("place flag c4")


def test_placement_requires_own_item():
    driver = create_setup_game().play_blue("team lookout ranger")
    assert "not on your team" in driver.assert_order_rejected("place anchor c2")
    assert "Nothing of yours" in driver.assert_order_rejected(f"place {driver.find_piece('red', 'captain')} c2")


def test_reroll_generates_new_camp_for_same_team():
    driver = create_setup_game().play_blue("team lookout ranger")
    camps = {tuple(driver.play_blue("reroll").get_view("blue").pieces) for _ in range(6)}
    assert len(camps) == 6
    assert driver.get_view("blue").side_summaries["blue"].roster == ("captain", "lookout", "ranger")


def test_neither_half_is_shown_until_both_are_ready():
    driver = create_setup_game().play_red("ready")
    assert {piece.side for piece in driver.get_view("red").pieces.values()} == {"red"}
    assert driver.get_view("blue").side_summaries["red"].jail is None
    assert (driver.get_view("public").pieces, driver.get_view("public").markers, driver.list_event_texts("public")) == (
        {},
        {},
        [],
    )


def test_positions_are_public_and_contents_hidden_after_setup():
    view = create_setup_game().play_red("ready").play_blue("ready").get_view("public")
    assert [piece.label for piece in view.pieces.values()] == ["hidden block"] * 12
    assert [marker.label for marker in view.markers.values()] == ["camp marker"] * 6
    assert len(view.jails) == 2


@pytest.mark.parametrize("seats", [("blue", "red"), ("red", "blue")])
def test_blue_starts_whoever_was_ready_first(seats):
    driver = create_setup_game()
    assert driver.prompt_topics == {"blue": "setup", "red": "setup"}
    assert driver.submit_orders(seats[0], "ready").submit_orders(seats[1], "ready").prompt_topics == {"blue": "turn"}


def test_ready_is_final():
    driver = create_setup_game().play_blue("ready")
    assert "both camps are ready" in driver.assert_order_rejected("reroll")
    assert "setup is over" in driver.play_red("ready").assert_order_rejected("team lookout ranger")


def test_moves_are_rejected_during_setup():
    assert "`ready`" in create_setup_game().assert_order_rejected("end")


def test_generated_camp_places_markers_far_from_midline():
    for seed in "abcde":
        view = create_setup_game(seed=seed).get_view()
        assert {view.board.get_depth(location) for location in view.markers} <= {5, 6}
