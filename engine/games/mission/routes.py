"""The routes that the menus and the board actions offer."""

from engine.core.hexes import Hex, Path
from engine.games.mission.notation import Order, format_order
from engine.games.mission.view import View


def find_routes(view: View, route_prefix: Path) -> dict[Hex, Path]:
    """Map each hex within `available_moves` to a shortest route that extends `route_prefix`, nearest first."""
    assert view.origin
    return {
        location: (*route_prefix, *route)
        for location, route in view.compute_routes((view.origin, *route_prefix)[-1]).items()
        if 0 < len(route) <= view.available_moves - len(route_prefix)
    }


def format_route_order(view: View, route: Path, *, end: bool = False) -> str:
    return format_order(Order("move", route, end, is_plan=not view.is_own_turn))


def get_tag_labels(view: View) -> dict[Hex, str]:
    """Map the hex of each visible enemy to a label such as "Tag B2"."""
    return {location: f"Tag {seat.title()}" for seat, location in view.get_known_locations(view.side.enemy).items()}
