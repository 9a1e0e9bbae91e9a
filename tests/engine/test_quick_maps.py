"""The geometry that shortens games on each `quick` map."""

import pytest

from engine.core.events import PUBLIC
from engine.core.hexes import get_coordinates
from engine.core.maps import QUICK_MAP
from engine.core.match import Match
from engine.core.randomness import KeyedRandom
from engine.core.sides import Side
from engine.games.mission.runners import MOVES_PER_TURN
from engine.games.mission.terrain import compute_routes
from engine.registry import RULESETS
from engine.summer.rules.setup import find_terrain_violation, list_placements


def start_match(rules, **scenario):
    return Match.start_game(RULESETS[rules], scenario, KeyedRandom("quick"))[0]


def get_quick_board(rules):
    return start_match(rules, map=QUICK_MAP).get_view(PUBLIC).board


@pytest.mark.parametrize("rules", ["camp", "scramble", "mission"])
def test_map_names_start_with_default_then_quick(rules):
    first_name, second_name, *_ = RULESETS[rules].map_names
    assert start_match(rules, map=first_name).get_view(PUBLIC).rows == start_match(rules).get_view(PUBLIC).rows
    assert second_name == QUICK_MAP


@pytest.mark.parametrize(("rules", "expected_depth"), [("camp", 3), ("scramble", 2)])
@pytest.mark.parametrize("side", Side)
def test_markers_are_restricted_to_minimum_depth(rules, expected_depth, side):
    board = get_quick_board(rules)
    jail_hexes, marker_hexes = (
        {location for location in board.terrain if not find_terrain_violation(board, side, kind, location)}
        for kind in ("jail", "camp marker")
    )
    assert len(jail_hexes) == 1
    assert {board.get_depth(location) for location in marker_hexes - jail_hexes} == {expected_depth}


@pytest.mark.parametrize("rules", ["camp", "scramble"])
@pytest.mark.parametrize("side", Side)
def test_generated_setup_leaves_a_legal_destination_for_the_flag(rules, side):
    view = start_match(rules, map=QUICK_MAP).get_view(side)
    assert list_placements(view, view.side_summaries[side].flag_home)


def test_mission_map_is_rotationally_symmetric():
    board = get_quick_board("mission")
    terrain_by_coordinates = {get_coordinates(location): terrain for location, terrain in board.terrain.items()}
    assert terrain_by_coordinates == {
        (board.height - 1 + column % 2 - row, board.width + 1 - column): terrain
        for (row, column), terrain in terrain_by_coordinates.items()
    }


@pytest.mark.parametrize("side", Side)
def test_mission_flag_is_one_turn_from_other_flag_and_two_from_enemy_base(side):
    board = get_quick_board("mission")
    flag_move_count, base_move_count = (
        len(compute_routes(board, origin, frozenset())[board.get_flag_hex(side)])
        for origin in (board.get_flag_hex(side.enemy), board.get_base_hex(side.enemy))
    )
    assert flag_move_count <= MOVES_PER_TURN < base_move_count <= 2 * MOVES_PER_TURN
