"""The terrain types, the board and the built-in maps."""

from functools import lru_cache

from engine.core.maps import MapRows
from engine.summer.board import BaseBoard, Ground, create_map_catalog

DEFAULT_MAP = "meadow"


class Terrain(Ground):
    OPEN = ".", "open"
    MUD = "m", "mud"
    BUSHES = "b", "bushes"
    ROCKS = "r", "rocks"
    WATER = "w", "water"

    @property
    def cost(self) -> int:
        return {Terrain.MUD: 2, Terrain.ROCKS: 0, Terrain.WATER: 0}.get(self, 1)


class Board(BaseBoard[Terrain]):
    min_depths = frozendict({"jail": 5, "camp marker": 3, "block": 4})
    preferred_marker_depth = 5
    min_passable_neighbours = 4


@lru_cache(maxsize=64)
def get_board(rows: MapRows) -> Board:
    return Board(rows, Terrain)


MAP_CATALOG = create_map_catalog(__package__, Terrain)
