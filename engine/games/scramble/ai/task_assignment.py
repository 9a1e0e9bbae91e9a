"""Assignment of a movement goal to each block."""

from collections.abc import Mapping

from engine.core.hexes import Hex, get_distance, get_hexes_within
from engine.games.scramble.orders import Escort, Order, Pickup
from engine.games.scramble.rules import moving
from engine.games.scramble.view import View
from engine.summer.distances import UNREACHABLE_COST, compute_costs_to, compute_costs_to_home

CHASE_RANGE = 7

CostMap = Mapping[Hex, int]
"""The remaining cost in MP from each hex to a goal."""


def assign_goals(view: View, guard_count: int) -> dict[Hex, CostMap]:
    """Map the hex of each available block to its goal, in descending priority."""
    board, side = view.board, view.side
    own, enemy = view.side_summaries[side], view.side_summaries[side.enemy]
    assert own.flag_home
    assert enemy.jail
    available = [piece for piece in view.list_pieces(side) if piece.role and not (piece.prisoner or piece.walking)]
    goals = {piece.at: compute_costs_to_home(board, side) for piece in available if piece.carrying}

    def assign_nearest(count: int, destination: Hex, limit: int = UNREACHABLE_COST) -> None:
        goal = compute_costs_to(board, destination)
        nearest = sorted(
            (piece.at for piece in available if piece.at not in goals and goal[piece.at] <= limit), key=goal.__getitem__
        )
        goals.update(dict.fromkeys(nearest[:count], goal))

    for piece in view.list_pieces(side.enemy):
        if piece.carrying:
            assign_nearest(3, piece.at, 2 * CHASE_RANGE)
    for marker in view.markers.values():
        if marker.dropped or (marker.exposed and marker.at in view.pieces):
            assign_nearest(1, marker.at, CHASE_RANGE)
    intruders = [
        piece for piece in view.list_pieces(side.enemy) if board.get_owner(piece.at) is side and not piece.decoy
    ]
    flag_costs = compute_costs_to(board, own.flag_home)
    for piece in sorted(
        (piece for piece in available if piece.at not in goals), key=lambda piece: flag_costs[piece.at]
    )[:guard_count]:
        intruder = min(
            intruders,
            key=lambda candidate: flag_costs[candidate.at] + get_distance(candidate.at, piece.at),
            default=None,
        )
        goals[piece.at] = (
            compute_costs_to(board, intruder.at) if intruder else _compute_guard_costs(view, own.flag_home)
        )
    if own.jailed:
        assign_nearest(1, enemy.jail)
    flag_candidates = [
        marker.at for marker in view.markers.values() if marker.side is not side and marker.holds != "tent"
    ]
    raid_costs = compute_costs_to(board, *flag_candidates or [enemy.jail])
    raiders = [
        piece
        for piece in (*available, *(piece for piece in view.list_pieces(side) if piece.decoy))
        if piece.at not in goals
    ]
    return goals | {piece.at: raid_costs for piece in sorted(raiders, key=lambda piece: raid_costs[piece.at])}


def _compute_guard_costs(view: View, flag: Hex) -> CostMap:
    """Return the costs to the hexes within 2 of `flag` that are nearer the centre line."""
    board = view.board
    guard_hexes = (
        location
        for location in get_hexes_within(flag, 2)
        if location in board.passable_hexes
        and board.get_owner(location) is view.side
        and board.get_depth(location) < board.get_depth(flag)
    )
    return compute_costs_to(board, *guard_hexes)


def find_priority_order(view: View) -> Order | None:
    """Return a legal `Pickup`, else a legal `Escort`, else None."""
    own = view.list_pieces(view.side)
    pickups = (Pickup(piece.at) for piece in own if not moving.find_pickup_violation(view, piece))
    escorts = (Escort(piece.at) for piece in own if not moving.find_escort_violation(view, piece))
    return next(pickups, None) or next(escorts, None)
