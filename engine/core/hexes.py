"""Pointy-topped hexes named like `c4`. Even rows sit half a hex towards the later letters."""

from collections.abc import Callable, Iterable
from functools import cache, lru_cache
from string import ascii_lowercase as LETTERS  # noqa: N812

Hex = str
Path = tuple[Hex, ...]

HEX_PATTERN = r"[a-z][1-9][0-9]?"
MAX_COLUMNS = len(LETTERS)


def format_hex(column: int, row: int) -> Hex:
    """Columns count from 0 and rows from 1."""
    return f"{LETTERS[column]}{row}"


@cache
def get_coordinates(location: Hex) -> tuple[int, int]:
    return LETTERS.index(location[0]), int(location[1:])


def sort_hexes(hexes: Iterable[Hex]) -> list[Hex]:
    return sorted(hexes, key=get_coordinates)


@cache
def get_centre(location: Hex) -> tuple[int, int]:
    """Return (x in half hex widths, row)."""
    column, row = get_coordinates(location)
    return 2 * column + (row % 2 == 0), row


@lru_cache(maxsize=1 << 16)
def get_distance(first: Hex, second: Hex) -> int:
    (first_x, first_y), (second_x, second_y) = get_centre(first), get_centre(second)
    return get_offset_distance(first_x - second_x, first_y - second_y)


def get_offset_distance(delta_x: int, delta_y: int) -> int:
    """Return the hex distance for a difference of `get_centre` values."""
    return abs(delta_y) + max(0, (abs(delta_x) - abs(delta_y)) // 2)


@cache
def get_hexes_within(location: Hex, radius: int) -> tuple[Hex, ...]:
    """The other hexes at most `radius` away, in coordinate order. Some may be off a given map."""
    column, row = get_coordinates(location)
    candidates = (
        format_hex(other_column, other_row)
        for other_column in range(max(0, column - radius), min(MAX_COLUMNS, column + radius + 1))
        for other_row in range(max(1, row - radius), row + radius + 1)
    )
    return tuple(other for other in candidates if 0 < get_distance(location, other) <= radius)


def get_neighbours(location: Hex) -> tuple[Hex, ...]:
    return get_hexes_within(location, 1)


def find_shortest_paths(origins: Iterable[Hex], can_enter: Callable[[Hex], bool]) -> dict[Hex, Path]:
    """Return a shortest path from `origins` to each reachable hex, in breadth-first order."""
    paths: dict[Hex, Path] = {origin: (origin,) for origin in origins}
    queue = list(paths)
    for current in queue:
        for neighbour in get_neighbours(current):
            if neighbour not in paths and can_enter(neighbour):
                paths[neighbour] = (*paths[current], neighbour)
                queue.append(neighbour)
    return paths
