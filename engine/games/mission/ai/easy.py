"""The easy AI: tags a nearby enemy, and otherwise takes the shortest route to its goal."""

from collections.abc import Sequence

from engine.core.events import EventPayload
from engine.core.hexes import Hex
from engine.core.randomness import RandomStream
from engine.games.mission.notation import Order, format_order
from engine.games.mission.view import View


def choose_order(view: View, _: Sequence[EventPayload], stream: RandomStream) -> str:
    if not view.is_own_turn or not view.origin:
        return "plan end"
    routes = view.compute_routes(view.origin)
    max_tag_moves = 1 if view.own_runner.carrying else min(2, view.available_moves)
    for location in view.get_known_locations(view.side.enemy).values():
        if location in routes and len(routes[location]) <= max_tag_moves:
            return format_order(Order("move", routes[location]))
    goals = _list_goals(view)
    route = next((route for location, route in routes.items() if location in goals), ())
    if len(route) > view.available_moves:
        # Shorten the route and add a random move, so that games differ.
        route = route[: max(0, view.available_moves - 1 - stream.draw_below(3))]
        route += (stream.choose_item(view.list_destinations((view.origin, *route)[-1]) or [view.origin]),)
    return format_order(Order("move", route, end=True))


def _list_goals(view: View) -> Sequence[Hex]:
    board, side = view.board, view.side
    if view.own_runner.carrying:
        return [board.get_flag_hex(side)]
    if view.list_prisoners(side):
        return board.list_rescue_hexes(side.enemy)
    if view.find_carrier(side):
        return board.reach[board.get_flag_hex(side)]
    flag = board.get_flag_hex(side.enemy)
    return board.reach[flag] if flag in view.teammates else [flag]
