"""Cached distance and visibility tables for the AI."""

from functools import lru_cache

from engine.core.hexes import Hex
from engine.games.mission.terrain import Board

UNREACHABLE_COST = 99


@lru_cache(maxsize=1024)
def compute_move_counts(board: Board, goals: tuple[Hex, ...]) -> dict[Hex, int]:
    """Map each passable hex to its move count to the nearest goal. Reach is directed, so this searches backwards."""
    move_counts = dict.fromkeys(goals, 0)
    queue = list(goals)
    for destination in queue:
        for origin in compute_vantage_points(board)[destination]:
            if origin not in move_counts:
                move_counts[origin] = move_counts[destination] + 1
                queue.append(origin)
    return {location: move_counts.get(location, UNREACHABLE_COST) for location in board.passable_hexes}


@lru_cache(maxsize=8)
def compute_vantage_points(board: Board) -> dict[Hex, list[Hex]]:
    """Map each hex to the passable hexes from which it is visible."""
    vantage_points: dict[Hex, list[Hex]] = {location: [] for location in board.terrain}
    for origin in board.terrain:
        for destination in board.reach[origin] if origin in board.passable_hexes else ():
            vantage_points[destination].append(origin)
    return vantage_points
