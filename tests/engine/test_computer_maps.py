"""Properties of the built-in maps, on which the AI is benchmarked."""

from itertools import combinations

import pytest

from engine.core.hexes import get_distance
from engine.games.camp.terrain import DEFAULT_MAP, MAP_CATALOG, Terrain, get_board

every_map = pytest.mark.parametrize("name", MAP_CATALOG.builtin_maps)


def test_four_distinct_maps_are_built_in():
    assert len(set(map(MAP_CATALOG.load_rows, MAP_CATALOG.builtin_maps))) == 4
    assert DEFAULT_MAP == "meadow"


@every_map
def test_map_fits_phone_screen(name):
    board = get_board(MAP_CATALOG.load_rows(name))
    assert board.width <= 13
    assert board.height <= 16


@every_map
def test_map_is_rotationally_symmetric(name):
    rows = MAP_CATALOG.load_rows(name)
    assert rows == tuple(row[::-1] for row in reversed(rows))


@every_map
def test_bushes_are_three_or_more_apart(name):
    bushes = [
        location
        for location, terrain in get_board(MAP_CATALOG.load_rows(name)).terrain.items()
        if terrain is Terrain.BUSHES
    ]
    assert [pair for pair in combinations(bushes, 2) if get_distance(*pair) < 3] == []


@every_map
def test_home_lines_are_passable_and_map_is_connected(name):
    board = get_board(MAP_CATALOG.load_rows(name))
    assert set(filter(board.is_on_home_line, board.terrain)) <= board.passable_hexes == board.connected_hexes
