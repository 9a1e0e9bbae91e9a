"""The battlefield: terrain, zones, landmarks, and how far one move goes.

A hex is named by its row's letter and its column's number, and even columns sit half a hex lower. That is
`engine.core.hexes` seen on its side, so the same geometry serves.
"""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from string import ascii_lowercase

from engine.core.errors import InvalidScenarioError
from engine.core.formatting import format_count, format_list
from engine.core.hexes import (
    Hex,
    Path,
    find_shortest_paths,
    format_hex,
    get_centre,
    get_coordinates,
    get_neighbours,
    sort_hexes,
)
from engine.core.maps import BaseTerrain, MapCatalog, MapRows
from engine.core.sides import Side
from engine.games.mission.runners import TEAM_SIZES

DEFAULT_MAP = "fords"
NO_HEX = "x"


class Terrain(BaseTerrain):
    FIELD = ".", "field"
    FOREST = "f", "forest"
    ROCK = "r", "rock"
    MOUNTAIN = "m", "mountain"
    RIVER = "w", "river"
    FLAG = "*", "flag"
    BASE = "b", "base"
    JAIL = "j", "jail"

    @property
    def max_move_distance(self) -> int:
        """The maximum length, in hexes, of a move that enters this terrain."""
        return _MAX_MOVE_DISTANCES.get(self, 3)


_MAX_MOVE_DISTANCES = frozendict(
    {Terrain.FOREST: 2, Terrain.ROCK: 2, Terrain.MOUNTAIN: 1, Terrain.RIVER: 1, Terrain.JAIL: 0}
)


class Board:
    def __init__(self, rows: MapRows) -> None:
        self.width, self.height = len(rows[0]), len(rows)
        self.terrain: dict[Hex, Terrain] = {
            format_hex(row, column): Terrain(character)
            for row, characters in enumerate(rows)
            for column, character in enumerate(characters, 1)
            if character != NO_HEX
        }
        self.passable_hexes = frozenset(
            location for location, terrain in self.terrain.items() if terrain.max_move_distance
        )
        self.zones = self._compute_zones()
        self.reach = {location: self._compute_reach(location) for location in self.terrain}
        """The hexes one move away, which are also the hexes in sight."""
        self.landmarks = {
            (terrain, side): [
                location
                for location, hex_terrain in self.terrain.items()
                if hex_terrain is terrain and self.zones[location] is side
            ]
            for terrain in (Terrain.FLAG, Terrain.BASE, Terrain.JAIL)
            for side in Side
        }

    def _compute_zones(self) -> dict[Hex, Side | None]:
        """Red has the left and Blue the right. A middle column is Blue's above its centre and Red's below."""
        middle = (self.width + 1) / 2
        heights = [get_centre(location)[0] for location in self.terrain if get_coordinates(location)[1] == middle] or [
            0
        ]
        centre_height = (min(heights) + max(heights)) / 2
        offsets = {
            location: get_coordinates(location)[1] - middle or centre_height - get_centre(location)[0]
            for location in self.terrain
        }
        return {
            location: Side.BLUE if offset > 0 else Side.RED if offset else None for location, offset in offsets.items()
        }

    def _compute_reach(self, origin: Hex) -> tuple[Hex, ...]:
        reached: set[Hex] = set()
        for length in (1, 2, 3):
            frontier = {origin}
            for _ in range(length):
                frontier = {
                    neighbour
                    for location in frontier
                    for neighbour in get_neighbours(location)
                    if neighbour in self.terrain and self.terrain[neighbour].max_move_distance >= length
                }
                reached |= frontier
        return tuple(sort_hexes(reached - {origin}))

    def get_flag_hex(self, side: Side) -> Hex:
        return self.landmarks[Terrain.FLAG, side][0]

    def get_base_hex(self, side: Side) -> Hex:
        return self.landmarks[Terrain.BASE, side][0]

    def get_jail_cells(self, captor: Side) -> list[Hex]:
        return self.landmarks[Terrain.JAIL, captor]

    def list_rescue_hexes(self, captor: Side) -> list[Hex]:
        """Return the hexes from which the prisoners held by `captor` can be freed."""
        return sort_hexes(
            {
                location
                for cell in self.get_jail_cells(captor)
                for location in get_neighbours(cell)
                if location in self.passable_hexes
            }
        )

    def compute_visible_hexes(self, origins: Iterable[Hex]) -> set[Hex]:
        return {location for origin in origins for location in (origin, *self.reach[origin])}

    def list_spawn_hexes(self, side: Side) -> list[Hex]:
        """Return the base and every hex connected to it, nearest first. Ties break symmetrically for the two sides."""
        paths = find_shortest_paths([self.get_base_hex(side)], self.passable_hexes.__contains__)
        direction = 1 if side is Side.RED else -1
        return sorted(
            paths,
            key=lambda location: (
                len(paths[location]),
                -direction * get_centre(location)[1],
                direction * get_centre(location)[0],
            ),
        )

    def find_entry_violation(self, location: Hex) -> str | None:
        if location not in self.terrain:
            return (
                f"{location} is not on the map. "
                f"A hex is a row letter and a column number, like {self.get_flag_hex(Side.RED)}."
            )
        return (
            None
            if location in self.passable_hexes
            else f"{location} is a jail cell. Stand next to it to free a teammate."
        )

    def describe_hex(self, location: Hex) -> str:
        terrain, side = self.terrain[location], self.zones[location]
        return f"{side.title()}'s {terrain.label}" if side and (terrain, side) in self.landmarks else terrain.label


@lru_cache(maxsize=32)
def get_board(rows: MapRows) -> Board:
    return Board(rows)


@lru_cache(maxsize=64)
def compute_routes(board: Board, origin: Hex, occupied_hexes: frozenset[Hex]) -> Mapping[Hex, Path]:
    """Map each reachable hex, nearest first, to a shortest route that never lands on `occupied_hexes`."""
    routes: dict[Hex, Path] = {origin: ()}
    queue = [origin]
    for location in queue:
        for destination in board.reach[location]:
            if destination not in routes and destination not in occupied_hexes:
                routes[destination] = (*routes[location], destination)
                queue.append(destination)
    return routes


def _validate_map(rows: MapRows) -> None:
    board = get_board(rows)
    for location, side in board.zones.items():
        if not side and board.terrain[location] in (Terrain.FLAG, Terrain.BASE, Terrain.JAIL):
            raise InvalidScenarioError(
                f"map row {location[0]}: the {board.describe_hex(location)} on {location} is in neither zone"
            )
    for side in Side:
        _validate_landmarks(board, side)
    for side in Side:
        base, reachable_hexes = board.get_base_hex(side), board.list_spawn_hexes(side)
        if len(reachable_hexes) < 2 * max(TEAM_SIZES):
            raise InvalidScenarioError(f"map row {base[0]}: there is no room for the runners round the base on {base}")
        goals = {board.get_flag_hex(owner): [board.get_flag_hex(owner)] for owner in Side}
        goals[board.get_jail_cells(side.enemy)[0]] = board.list_rescue_hexes(side.enemy)
        for location, origins in goals.items():
            if set(origins).isdisjoint(reachable_hexes):
                raise InvalidScenarioError(
                    f"map row {location[0]}: no route leads from {base} to {board.describe_hex(location)} on {location}"
                )


def _validate_landmarks(board: Board, side: Side) -> None:
    zone_text = f"{side.title()}'s zone (the {'left' if side is Side.RED else 'right'} half)"
    for terrain in (Terrain.FLAG, Terrain.BASE):
        if len(locations := board.landmarks[terrain, side]) != 1:
            error_prefix = f"map row {locations[-1][0]}" if locations else "map"
            raise InvalidScenarioError(
                f"{error_prefix}: {zone_text} needs one {terrain.label} ('{terrain}'), "
                f"and has {format_list(locations) or 'none'}"
            )
    # Jailing a team's last runner ends the game, so that runner needs no cell.
    if (cell_count := len(board.get_jail_cells(side))) < (min_cell_count := max(TEAM_SIZES) - 1):
        raise InvalidScenarioError(
            f"map: {zone_text} needs {format_count(min_cell_count, 'jail cell')} ('{Terrain.JAIL}') "
            f"or more, and has {cell_count}"
        )


MAP_CATALOG = MapCatalog(
    __package__,
    {**{terrain.value: terrain.label for terrain in Terrain}, NO_HEX: "no hex"},
    _validate_map,
    format_row_label=lambda number: ascii_lowercase[number - 1],
)
