"""AI setup orders.

The AI is stateless, so each order improves the first suboptimal placement without worsening an earlier one.
"""

from collections.abc import Callable, Iterator

from engine.core.hexes import Hex, get_coordinates, get_distance
from engine.core.randomness import RandomStream
from engine.summer.orders import Place, Ready
from engine.summer.rules import setup
from engine.summer.view import AnyView

MARKER_CLUSTER_RADIUS = 3
"""One defender can guard all markers within this distance of the jail."""


def choose_setup_order(view: AnyView, stream: RandomStream) -> Place | Ready:
    for location, get_penalty in _iter_placement_penalties(view):
        if get_penalty(location):
            best = min(stream.shuffle_items(setup.list_placements(view, location)), key=get_penalty, default=location)
            if get_penalty(best) < get_penalty(location):
                return Place(location, best)
    return Ready()


def _iter_placement_penalties(view: AnyView) -> Iterator[tuple[Hex, Callable[[Hex], int]]]:
    """Yield each block, jail and marker with its penalty function. Decoys and tents get no special treatment."""
    board, jail = view.board, view.side_summaries[view.side].jail
    assert jail
    back_depth = board.height // 2 - 1

    def get_off_centre_penalty(location: Hex) -> int:
        return max(0, abs(get_coordinates(location)[0] - board.width // 2) - board.width // 3)

    yield from (
        (
            location,
            lambda location: board.get_depth(location) - board.min_depths["block"] + get_off_centre_penalty(location),
        )
        for location in view.pieces
    )
    yield jail, lambda location: back_depth - board.get_depth(location) + get_off_centre_penalty(location)
    for marker in view.markers:
        yield (
            marker,
            lambda location: (
                2 * (back_depth - board.get_depth(location))
                + max(0, get_distance(location, jail) - MARKER_CLUSTER_RADIUS)
            ),
        )
