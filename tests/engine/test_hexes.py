import pytest

from engine.core.hexes import (
    find_shortest_paths,
    format_hex,
    get_coordinates,
    get_distance,
    get_hexes_within,
    get_neighbours,
    sort_hexes,
)


@pytest.mark.parametrize(
    ("location", "expected"), [("c3", "b3 d3 b2 c2 b4 c4"), ("c4", "b4 d4 c3 d3 c5 d5"), ("a1", "b1 a2")]
)
def test_even_rows_are_offset_towards_later_columns(location, expected):
    assert set(get_neighbours(location)) == set(expected.split())


def test_format_hex_inverts_get_coordinates():
    assert (format_hex(2, 10), get_coordinates("c10")) == ("c10", (2, 10))


def test_hexes_sort_by_column_then_row():
    assert sort_hexes(["c10", "d1", "c9"]) == ["c9", "c10", "d1"]


@pytest.mark.parametrize("origin", ["a1", "e5", "f8"])
def test_distance_equals_shortest_path_length(origin):
    board = {format_hex(column, row) for column in range(12) for row in range(1, 13)}
    for location, path in find_shortest_paths([origin], board.__contains__).items():
        assert get_distance(origin, location) == get_distance(location, origin) == len(path) - 1


def test_ring_size_grows_by_six():
    assert [len(get_hexes_within("h8", radius)) for radius in range(5)] == [0, 6, 18, 36, 60]


def test_shortest_paths_respect_can_enter():
    assert find_shortest_paths(["a1"], {"b1", "c1", "e1"}.__contains__) == {
        "a1": ("a1",),
        "b1": ("a1", "b1"),
        "c1": ("a1", "b1", "c1"),
    }
