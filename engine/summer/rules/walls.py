"""The house rule against walls: raiders cannot displace a block, so a closed wall would protect a flag indefinitely.

It reads only public positions, and treats all markers alike and all blocks alike, so it reveals no secret.
"""

from heapq import heappop, heappush

from engine.core.events import PUBLIC
from engine.core.hexes import Hex, Path, get_distance, get_neighbours, sort_hexes
from engine.summer.events import WallOpened
from engine.summer.state_builder import AnyStateBuilder
from engine.summer.view import AnyView


def open_walls(builder: AnyStateBuilder) -> bool:
    """Clear an exit route from each of the mover's markers and from the enemy carrier. True if one was obstructed."""
    if builder.rules_version < 2:
        return False
    side, view = builder.turn.side, builder.build_view(PUBLIC)
    origins = [location for location, marker in view.markers.items() if marker.side is side]
    origins += [piece.at for piece in view.list_pieces(side.enemy) if piece.carrying]
    reserved: set[Hex] = set()
    for origin in origins:
        reserved.update(_find_exit_route(view, origin, reserved))
    obstacles = {builder.camps[side].jail, *(piece.at for piece in view.list_pieces(side))} & (reserved - {*origins})
    for location in sort_hexes(obstacles):
        _move_obstacle(builder, location, reserved)
    return bool(obstacles)


def _find_exit_route(view: AnyView, origin: Hex, reserved: set[Hex]) -> Path:
    """The route to the other half that avoids the mover's jail if it can, then crosses the fewest of its blocks.

    Blocks on `reserved` hexes will move anyway, and do not count. The route is empty if other markers close every
    route: raiders can remove those, starting with the outermost.
    """
    side, board = view.mover, view.board
    blocks, jail = {piece.at for piece in view.list_pieces(side)} - reserved, view.side_summaries[side].jail
    visited = {origin}
    queue: list[tuple[int, int, int, Path]] = [(0, 0, 0, (origin,))]
    while queue:
        jail_count, block_count, length, route = heappop(queue)
        if board.get_owner(route[-1]) is not side:
            return route
        for location in get_neighbours(route[-1]):
            if location not in visited and location in board.passable_hexes and location not in view.markers:
                visited.add(location)
                heappush(
                    queue,
                    (
                        jail_count + (location == jail),
                        block_count + (location in blocks),
                        length + 1,
                        (*route, location),
                    ),
                )
    return ()


def _move_obstacle(builder: AnyStateBuilder, origin: Hex, reserved: set[Hex]) -> None:
    """Move the block or jail on `origin` to the nearest vacant hex of the same half that is not `reserved`."""
    side, view = builder.turn.side, builder.build_view(PUBLIC)
    side_hexes = builder.board.list_side_hexes(builder.board.get_owner(origin))
    candidates = (location for location in side_hexes if view.is_vacant(location) and location not in reserved)
    destination = min(
        candidates,
        key=lambda location: (location not in builder.board.connected_hexes, get_distance(origin, location)),
        default=None,
    )
    if not destination:
        return
    is_jail = origin == builder.camps[side].jail
    builder.emit_public_event(WallOpened(side, "jail" if is_jail else "block", (origin, destination)))
    if is_jail:
        builder.update_camp(side, jail=destination)
    else:
        builder.move_block((origin, destination), "move")
