"""The nine terrains, and the shipped maps."""

from functools import cached_property, lru_cache

from engine.core.hexes import Hex
from engine.core.maps import MapRows
from engine.summer.board import BaseBoard, Ground, create_map_catalog

DEFAULT_MAP = "brook"


class Terrain(Ground):
    MEADOW = ".", "meadow"
    TRAIL = "t", "trail"
    BRIDGE = "g", "bridge"
    FIELD = "d", "field"
    BRUSH = "b", "brush"
    FOREST = "f", "forest"
    BOULDERS = "o", "boulders"
    STREAM = "s", "stream"
    POND = "p", "pond"

    @property
    def cost(self) -> int:
        return _COSTS.get(self, 1)

    @property
    def cover(self) -> int:
        """The Exposure modifier for a block on this terrain."""
        return _COVER.get(self, 0)

    @property
    def blocks_sight(self) -> bool:
        return self in (Terrain.FOREST, Terrain.BOULDERS)


_COSTS = {
    Terrain.FIELD: 2, Terrain.BRUSH: 2, Terrain.FOREST: 3, Terrain.BOULDERS: 3, Terrain.STREAM: 3, Terrain.POND: 0,
}  # fmt: skip
_COVER = {Terrain.FIELD: -1, Terrain.BRUSH: -1, Terrain.FOREST: -2, Terrain.BOULDERS: -2, Terrain.STREAM: 1}


class Board(BaseBoard[Terrain]):
    min_depths = frozendict({"jail": 4, "camp marker": 2, "block": 3})
    min_passable_neighbours = 6

    @cached_property
    def costs(self) -> dict[Hex, int]:
        return {location: terrain.cost for location, terrain in self.terrain.items()}

    @cached_property
    def trailblazer_costs(self) -> dict[Hex, int]:
        return {location: min(cost, 2) for location, cost in self.costs.items()}


@lru_cache(maxsize=64)
def get_board(rows: MapRows) -> Board:
    return Board(rows, Terrain)


MAP_CATALOG = create_map_catalog(__package__, Terrain)
