"""Maps, positions and options."""

import pytest

from engine.core.errors import InvalidScenarioError
from engine.games.camp.ruleset import CAMP
from engine.records.toml_format import Record
from tests.support.camp_driver import GameDriver, build_map, build_position, create_game, create_setup_game


def get_scenario_error(**parts):
    with pytest.raises(InvalidScenarioError) as error:
        GameDriver(Record("camp", **parts))
    return str(error.value)


def test_map_rows_start_at_row_one_and_ignore_spaces():
    rows = "\n. m . \n b r w\n\n...\n. . .\n"
    sides = {"blue": {"flag": "a1", "jail": "c1"}, "red": {"flag": "a4", "jail": "c4"}}
    terrain = GameDriver(Record("camp", map={"rows": rows}, position=sides)).get_view().board.terrain
    assert [terrain[location].label for location in ("a1", "b1", "a2", "b2", "c2")] == [
        "open",
        "mud",
        "bushes",
        "rocks",
        "water",
    ]


def test_midline_is_edge_between_two_equal_halves():
    terrain = create_game().get_view().board
    assert (terrain.get_owner("g7"), terrain.get_owner("g8")) == ("blue", "red")
    assert [terrain.get_depth(location) for location in ("g1", "g7", "g8", "g14")] == [7, 1, 1, 7]


@pytest.mark.parametrize("name", [None, *CAMP.map_names])
def test_builtin_map_is_valid_and_rotationally_symmetric(name):
    driver = GameDriver(Record("camp", map=name)).play_blue("ready").play_red("ready")
    rows = driver.get_view().rows
    assert driver.prompt_topics == {"blue": "turn"}
    assert rows == tuple(row[::-1] for row in reversed(rows))


def test_host_map_need_not_be_symmetric():
    assert create_setup_game("water a5 b5 c5 d5").play_blue("ready").play_red("ready").prompt_topics == {"blue": "turn"}


@pytest.mark.parametrize(
    ("map_table", "message"),
    [
        ("atlantis", "shipped maps are"),
        ({}, "rows"),
        ({"rows": 7}, "rows"),
        ({"rows": ""}, "0 rows"),
        (build_map(height=13), "even number"),
        ({"rows": "...\n.."}, "row 2"),
        ({"rows": "...\n.x."}, "'x' is not a terrain"),
        ({"rows": ("." * 27 + "\n") * 14}, "limit"),
        (build_map(height=10), "no room"),
        (build_map(width=2), "no room"),
        (build_map("rocks c14"), "home lines"),
        (build_map("water " + " ".join(f"{column}7" for column in "abcdefghijklm")), "no room"),
    ],
)
def test_unplayable_map_is_rejected_with_reason(map_table, message):
    assert message in get_scenario_error(map=map_table)


def test_position_sets_each_camper_state():
    driver = create_game("sprinter g9 up flag, anchor jailed, lookout c4 up, ranger e4, decoy f4, tent g3, supply 2")
    assert [driver[location] for location in ("g9", "c4", "e4", "f4")] == [
        "blue sprinter up flag", "blue lookout up", "blue ranger", "blue decoy",
    ]  # fmt: skip
    assert (
        driver.list_jailed("blue"),
        driver.get_marker_label("g3"),
        driver.get_view().side_summaries["blue"].supply,
    ) == (["anchor"], "tent", 2)


def test_decoys_tents_and_supply_default_to_none():
    view = create_game().get_view()
    assert (list(view.pieces), list(view.markers), view.side_summaries["red"].supply) == (
        ["a1", "m14"],
        ["b3", "b12"],
        0,
    )


def test_carried_flag_has_left_hex_where_it_belongs():
    driver = create_game("sprinter g9 up flag")
    assert (driver.get_marker_label("b12"), driver.get_view("blue").side_summaries["red"].flag_home) == (None, "b12")


def test_position_starts_at_beginning_of_either_side_turn():
    driver = create_game(turn="red")
    assert (driver.prompt_topics, driver.get_view().moves_left) == ({"red": "turn"}, 2)


def test_position_is_exempt_from_setup_distances():
    driver = create_game("flag g7, tent h7, jail i7")
    assert (driver.get_marker_label("g7"), driver.get_marker_label("h7")) == ("flag", "tent")


@pytest.mark.parametrize(
    ("blue", "message"),
    [
        ("wizard c4", "wizard"),
        ("sprinter c4 down", "write"),
        ("sprinter g9 flag", "write"),
        ("sprinter z4", "off the board"),
        ("sprinter e5", "rocks"),
        ("decoy nowhere", "not a hex"),
        ("sprinter c4, decoy c4", "already holds a block"),
        ("sprinter m14", "already holds a block"),
        ("supply -1", "supply"),
        ("flag g9", "that side's half"),
        ("tent k2", "hexes of their own"),
        ("decoy b3", "cannot stand on"),
        ("decoy k13", "cannot stand on"),
        ("sprinter b12", "cannot stand on"),
        ("sprinter b12 up", "cannot stand on"),
        ("sprinter k13 up flag", "cannot stand on"),
        ("sprinter g7 up flag", "already won"),
        ("sprinter g9 up flag, ranger h9 up flag", "one flag"),
    ],
)
def test_impossible_position_is_rejected_with_reason(blue, message):
    assert message in get_scenario_error(map=build_map("rocks e5"), position=build_position(blue))


def test_position_requires_valid_turn_and_both_camps():
    assert "blue or red" in get_scenario_error(map=build_map(), position=build_position(turn="green"))
    assert "red" in get_scenario_error(map=build_map(), position={"blue": build_position()["blue"]})
    assert "jail" in get_scenario_error(map=build_map(), position=build_position() | {"red": {"flag": "b12"}})


def test_position_requires_room_for_its_prisoners_to_land():
    blue = {"flag": "a1", "jail": "b1", "captain": "b1 up", "anchor": "jailed"}
    assert "too small" in get_scenario_error(
        map={"rows": "..\n.."}, position={"blue": blue, "red": {"flag": "a2", "jail": "b2"}}
    )


@pytest.mark.parametrize("options", [{"turn_limit": 0}, {"turn_limit": "ten"}, {"fog": True}])
def test_invalid_option_error_names_option(options):
    assert next(iter(options)) in get_scenario_error(options=options)
