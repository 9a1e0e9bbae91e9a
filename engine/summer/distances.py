"""Movement costs for the AI."""

from collections import defaultdict
from collections.abc import Mapping
from functools import lru_cache

from engine.core.hexes import Hex, get_neighbours
from engine.core.sides import Side
from engine.summer.board import AnyBoard

UNREACHABLE_COST = 99
CONGESTION_COST = 12


@lru_cache(maxsize=1024)
def compute_costs_to(board: AnyBoard, *goals: Hex, congested: frozenset[Hex] = frozenset()) -> Mapping[Hex, int]:
    """Return the MP from each hex to the nearest of `goals`, at most `UNREACHABLE_COST`.

    Each hex in `congested` costs `CONGESTION_COST`.
    """
    costs = dict.fromkeys(board.terrain, UNREACHABLE_COST)
    buckets = defaultdict(list, {0: list(goals)})
    for cost in range(UNREACHABLE_COST):
        for location in buckets.pop(cost, ()):
            if costs[location] == UNREACHABLE_COST:
                costs[location] = cost
                entry_cost = CONGESTION_COST if location in congested else board.terrain[location].cost or 1
                buckets[cost + entry_cost] += (
                    neighbour for neighbour in get_neighbours(location) if neighbour in board.passable_hexes
                )
    return costs


@lru_cache(maxsize=32)
def compute_costs_to_home(board: AnyBoard, side: Side) -> Mapping[Hex, int]:
    return compute_costs_to(
        board, *(location for location in board.list_side_hexes(side) if location in board.passable_hexes)
    )
