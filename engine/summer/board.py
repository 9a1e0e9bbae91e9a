"""The board: its terrain and its two halves."""

from collections.abc import Mapping
from functools import cached_property
from typing import ClassVar, Generic, TypeVar

from engine.core.errors import InvalidScenarioError
from engine.core.hexes import Hex, find_shortest_paths, format_hex, get_coordinates, get_neighbours
from engine.core.maps import BaseTerrain, MapCatalog, MapRows
from engine.core.sides import Side


class Ground(BaseTerrain):
    @property
    def is_open(self) -> bool:
        return self.value == "."

    @property
    def cost(self) -> int:
        """The MP to enter it, or 0 if nobody can."""
        raise NotImplementedError


G_co = TypeVar("G_co", bound=Ground, covariant=True)


class BaseBoard(Generic[G_co]):
    min_depths: ClassVar[Mapping[str, int]]
    """The minimum starting distance from the midline, by kind: jail, camp marker or block."""
    preferred_marker_depth: ClassVar[int] = 0
    """The depth of generated markers if space allows, because most players accept the generated camp."""
    min_passable_neighbours: ClassVar[int]
    """The passable neighbours that a jail or a camp marker needs."""

    def __init__(self, rows: MapRows, terrain_type: type[G_co]) -> None:
        self.width, self.height = len(rows[0]), len(rows)
        self.terrain: dict[Hex, G_co] = {
            format_hex(column, row): terrain_type(rows[row - 1][column])
            for column in range(self.width)
            for row in range(1, self.height + 1)
        }
        self.passable_hexes = frozenset(location for location, terrain in self.terrain.items() if terrain.cost)

    def get_owner(self, location: Hex) -> Side:
        return Side.BLUE if get_coordinates(location)[1] <= self.height // 2 else Side.RED

    def get_depth(self, location: Hex) -> int:
        """Hexes from the midline; the row touching it is 1."""
        row_offset = get_coordinates(location)[1] - self.height // 2
        return row_offset if row_offset > 0 else 1 - row_offset

    def is_on_home_line(self, location: Hex) -> bool:
        return self.get_depth(location) == self.height // 2

    def list_side_hexes(self, side: Side) -> list[Hex]:
        return [location for location in self.terrain if self.get_owner(location) is side]

    def list_terrain_hexes(self, *terrains: Ground) -> list[Hex]:
        return [location for location, terrain in self.terrain.items() if terrain in terrains]

    def find_passability_violation(self, location: Hex) -> str | None:
        if location not in self.terrain:
            return f"{location} is off the board, which runs from a1 to {format_hex(self.width - 1, self.height)}."
        return (
            None
            if location in self.passable_hexes
            else f"{location} is {self.terrain[location].label}, which nobody can enter."
        )

    def is_enclosable(self, location: Hex) -> bool:
        """Whether a side's campers could block every route to `location`."""
        return (
            sum(neighbour in self.passable_hexes for neighbour in get_neighbours(location))
            < self.min_passable_neighbours
            or location not in self.connected_hexes
        )

    @cached_property
    def connected_hexes(self) -> frozenset[Hex]:
        """The hexes with a route across the midline."""
        midline_hexes = {location for location in self.passable_hexes if self.get_depth(location) == 1}
        crossings = [
            location
            for location in midline_hexes
            if len(set(map(self.get_owner, find_shortest_paths([location], midline_hexes.__contains__)))) == 2
        ]
        return frozenset(find_shortest_paths(crossings, self.passable_hexes.__contains__))


AnyBoard = BaseBoard[Ground]


def create_map_catalog(package: str, terrain_type: type[Ground]) -> MapCatalog:
    return MapCatalog(package, {terrain.value: terrain.label for terrain in terrain_type}, _require_even_row_count)


def _require_even_row_count(rows: MapRows) -> None:
    if len(rows) % 2:
        raise InvalidScenarioError(f"map: it has {len(rows)} rows, and two equal halves need an even number")
