"""Line-of-sight geometry and sight ranges."""

from functools import cache, lru_cache
from typing import NamedTuple

from engine.core.hexes import MAX_COLUMNS, Hex, format_hex, get_centre, get_distance, get_offset_distance
from engine.games.scramble.campers import STATS, get_exposure
from engine.games.scramble.terrain import Board, Terrain
from engine.summer.campers import Role

MAX_SIGHT_RANGE = 8
"""Eyes 4, on Boulders and On Watch, against the least stealthy camper in a Stream."""
_CORNERS = ((0, 2), (1, 1), (1, -1), (0, -2), (-1, -1), (-1, 1))
"""Corner offsets from a hex centre, in half-hexes (x) and thirds of a row (y), so that all are integers."""
_Offset = tuple[int, int]


def get_hexes_between(first: Hex, second: Hex) -> tuple[frozenset[Hex], frozenset[Hex]]:
    """Return the hexes crossed between two centres, once for each side of any edge that the line follows."""
    (x, y), (far_x, far_y) = get_centre(first), get_centre(second)
    left, right = (
        frozenset(format_hex((x + dx) // 2, y + dy) for dx, dy in line if 0 <= x + dx < 2 * MAX_COLUMNS)
        for line in _compute_crossed_offsets(far_x - x, far_y - y)
    )
    return left, right


@cache
def _compute_crossed_offsets(across: int, down: int) -> tuple[list[_Offset], list[_Offset]]:
    """Return the offsets of the hexes crossed by a line from the origin, as (left, right)."""
    left, right = [], []
    for y in range(min(0, down), max(0, down) + 1):
        for x in range(min(0, across) - 1, max(0, across) + 2):
            if (x + y) % 2 == 0 and max(
                get_offset_distance(x, y), get_offset_distance(across - x, down - y)
            ) < get_offset_distance(across, down):
                sides = [across * (3 * y + dy) - 3 * down * (x + dx) for dx, dy in _CORNERS]
                if min(sides) < 0 < max(sides) or sides.count(0) == 2:
                    left += [(x, y)] * (min(sides) < 0)
                    right += [(x, y)] * (max(sides) > 0)
    return left, right


@lru_cache(maxsize=1 << 16)
def count_brush_between(board: Board, first: Hex, second: Hex) -> int | None:
    """Return the minimum Brush count over the unblocked lines, or None if both are blocked."""
    lines = (
        [board.terrain.get(location, Terrain.MEADOW) for location in line] for line in get_hexes_between(first, second)
    )
    return min(
        (line.count(Terrain.BRUSH) for line in lines if not any(terrain.blocks_sight for terrain in line)), default=None
    )


def has_clear_line(board: Board, first: Hex, second: Hex, max_distance: int) -> bool:
    return get_distance(first, second) <= max_distance and count_brush_between(board, first, second) is not None


class Spotter(NamedTuple):
    at: Hex
    role: Role
    watch: bool

    def get_eyes(self, board: Board) -> int:
        return STATS[self.role].eyes + (board.terrain[self.at] is Terrain.BOULDERS) + self.watch

    def get_range(self, board: Board, location: Hex, target: Role | None, *, use_ability: bool = True) -> int | None:
        """Return the sight range to `location`, or None if the line is blocked. A `target` of None is a decoy."""
        brush = count_brush_between(board, self.at, location)
        if brush is None:
            return None
        eagle_eye = use_ability and self.role is Role.LOOKOUT
        return self.get_eyes(board) + get_exposure(target) + board.terrain[location].cover - (0 if eagle_eye else brush)

    def can_see(self, board: Board, location: Hex, target: Role | None, *, use_ability: bool = True) -> bool:
        distance = get_distance(self.at, location)
        if not 1 < distance <= MAX_SIGHT_RANGE:
            return distance <= 1
        return distance <= (self.get_range(board, location, target, use_ability=use_ability) or 0)
