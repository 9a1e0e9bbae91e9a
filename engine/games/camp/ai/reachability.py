"""Reachability of hexes."""

from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache

from engine.core.hexes import Hex, get_hexes_within, get_neighbours
from engine.games.camp.rules.paths import Pathfinder
from engine.games.camp.terrain import Board, Terrain
from engine.games.camp.view import Piece, View
from engine.summer.distances import compute_costs_to


@lru_cache(maxsize=1024)
def compute_tag_zone(board: Board, location: Hex, mp: int, reach: int) -> frozenset[Hex]:
    """Return the hexes that a camper on `location` can tag after spending up to `mp`, ignoring other blocks."""
    origins = (other_location for other_location, cost in compute_costs_to(board, location).items() if cost <= mp)
    return frozenset(target for other_location in origins for target in get_hexes_within(other_location, reach))


class Reachability:
    """Computes destinations from many origins at once, using the movement rules of `Pathfinder`."""

    def __init__(self, view: View, piece: Piece, *, run: bool) -> None:
        self.pathfinder = pathfinder = Pathfinder(view, piece, run=run)
        landmarks = {*view.markers, *view.jails}
        guarded = {location for enemy in view.list_pieces(piece.side.enemy) for location in get_neighbours(enemy.at)}
        self._enterable_hexes = view.board.passable_hexes - {
            location for location in landmarks.union(view.pieces) if pathfinder.find_entry_violation(location)
        }
        self._stop_hexes = {location for location in landmarks | guarded if pathfinder.find_stop_reason(location)}
        self._transit_only_hexes = {
            location for location in landmarks if pathfinder.find_destination_violation(location)
        }
        self._slow_hexes = {
            location
            for location in view.board.list_terrain_hexes(Terrain.MUD)
            if pathfinder.get_path_cost((piece.at, location)) > 1
        }

    def compute_destinations(self, origins: Iterable[Hex]) -> set[Hex]:
        """Return the hexes on which one move from any of `origins` can end, including a zero-length move."""
        frontiers = {0: set(origins)}
        """The hexes from which the move can continue, keyed by MP spent."""
        reached = set(frontiers[0])
        for _ in range(self.pathfinder.max_hexes):
            next_frontiers: dict[int, set[Hex]] = defaultdict(set)
            for spent_mp, frontier in frontiers.items():
                neighbours = {*get_neighbours(location) for location in frontier} & self._enterable_hexes
                for total, hexes in (
                    (spent_mp + 1, neighbours - self._slow_hexes),
                    (spent_mp + 2, neighbours & self._slow_hexes),
                ):
                    if hexes and total <= self.pathfinder.mp:
                        reached |= hexes
                        if total < self.pathfinder.mp:
                            next_frontiers[total] |= hexes - self._stop_hexes
            frontiers = next_frontiers
        return reached - self._transit_only_hexes
