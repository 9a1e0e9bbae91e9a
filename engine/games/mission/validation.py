"""Order validation. It reads only a view, so errors cannot reveal secrets."""

from itertools import pairwise

from engine.core.errors import AmbiguousOrderError, IllegalOrderError, raise_if_violated
from engine.core.formatting import format_count
from engine.core.hexes import Hex, Path, get_distance
from engine.games.mission import status
from engine.games.mission.notation import Order
from engine.games.mission.runners import MOVES_PER_TURN
from engine.games.mission.terrain import Terrain
from engine.games.mission.view import View

_END_ORDER = Order("move", end=True)


def validate_order(view: View, order: Order) -> Order:
    if not view.is_own_turn and not order.is_plan:
        return _validate_out_of_turn_order(view, order)
    plan = view.own_runner.plan
    if not view.origin:
        raise IllegalOrderError(f"You have no turn to plan yet. {status.describe_absence(view)}")
    if order.verb in ("show", "keep", "clear") and plan:
        if order.verb != "keep":
            return order
        order = Order("move", plan.route, plan.end, is_plan=not view.is_own_turn)
    elif order.is_plan and view.is_own_turn:
        raise IllegalOrderError("It is your turn now, so give your moves without `plan`.")
    elif not order.hexes and not order.end:
        raise IllegalOrderError("You have no plan. Leave one like `plan h5 h8 end`.")
    route = _require_route(view, view.origin, order)
    raise_if_violated(find_route_violation(view, route))
    return Order("move", route, order.end or (order.is_plan and len(route) == MOVES_PER_TURN), order.is_plan)


def _validate_out_of_turn_order(view: View, order: Order) -> Order:
    """Accept only a lone `end`, which completes a plan or follows the turn's fifth move in the same message."""
    if order == _END_ORDER and view.own_runner.plan:
        return validate_order(view, Order("move", view.own_runner.plan.route, end=True, is_plan=True))
    if order == _END_ORDER and not view.own_runner.moves_left:
        return order
    hint = "To leave a route in advance, start it with `plan`." if view.origin else status.describe_absence(view)
    raise IllegalOrderError(f"It is {view.active_seat.title()}'s turn. {hint}")


def _require_route(view: View, origin: Hex, order: Order) -> Path:
    if order.verb == "move":
        # Accept `from to` notation, in which the first hex is the origin.
        return order.hexes[1:] if len(order.hexes) > 1 and order.hexes[0] == origin else order.hexes
    goal = (
        _require_tag_target(view, order.hexes[0])
        if order.verb == "tag"
        else _require_destination(view, origin, order.hexes[0])
    )
    raise_if_violated(_find_destination_violation(view, origin, goal))
    route = view.compute_routes(origin).get(goal)
    if not route:
        raise IllegalOrderError(f"There is no way from {origin} to {goal}.")
    if order.verb == "tag" and len(route) > view.available_moves:
        raise IllegalOrderError(f"{goal} is {len(route)} moves away, and you have {view.available_moves}.")
    return route[: view.available_moves]


def _require_destination(view: View, origin: Hex, target: str) -> Hex:
    """Resolve `target` to a hex. Raise AmbiguousOrderError if it names both a visible runner and another hex."""
    enemies = view.get_known_locations(view.side.enemy)
    if target in enemies and target not in view.board.passable_hexes:
        return enemies[target]
    runner_location = (view.get_known_locations(view.side) | enemies).get(target)
    route = view.compute_routes(origin).get(target)
    if not route or runner_location in (None, target) or target == view.viewer or target in enemies.values():
        return target
    suggestion = f"`go {runner_location}`" if target in enemies else f"go to a hex next to {runner_location}"
    raise AmbiguousOrderError(
        f"{target} is both a runner and a hex. For the runner, {suggestion}; "
        f"for the hex, `{' '.join(route[: view.available_moves])}`."
    )


def _require_tag_target(view: View, target: str) -> Hex:
    enemies = view.get_known_locations(view.side.enemy)
    matches = [location for seat, location in enemies.items() if target in (seat, location)]
    if len(matches) > 1:
        raise AmbiguousOrderError(
            f"{target} is both a runner and a hex with a runner on it. Say `go {matches[0]}` or `go {matches[1]}`."
        )
    if not matches and target in view.get_team(view.side.enemy):
        raise IllegalOrderError(f"{target.title()} is not in your team's sight.")
    if not matches and target in view.get_team(view.side):
        raise IllegalOrderError(f"{target.title()} is on your own team.")
    if not matches:
        raise IllegalOrderError(f"Your team sees no enemy on {target}.")
    return matches[0]


def find_route_violation(view: View, route: Path) -> str | None:
    assert view.origin
    if len(route) > view.available_moves:
        return f"That is {format_count(len(route), 'move')}, and you have {view.available_moves}."
    violations = (
        _find_destination_violation(view, *move) or _find_distance_violation(view, *move)
        for move in pairwise((view.origin, *route))
    )
    return next(filter(None, violations), None)


def _find_destination_violation(view: View, origin: Hex, destination: Hex) -> str | None:
    if destination == origin:
        return f"You would already be on {destination}. To stay there, say `end`."
    if teammate := view.teammates.get(destination):
        return f"{teammate.title()} is on {destination}, and a hex holds one runner."
    return view.board.find_entry_violation(destination)


def _find_distance_violation(view: View, origin: Hex, destination: Hex) -> str | None:
    if destination in view.board.reach[origin]:
        return None
    terrain, distance = view.board.terrain[destination], get_distance(origin, destination)
    if distance <= terrain.max_move_distance:
        cause = "the ground between them is slow or closed"
    elif terrain.max_move_distance == 1:
        cause = f"a {terrain.label} hex can only be entered from next to it"
    else:
        terrain_text = f" onto {terrain.label}" * (terrain.max_move_distance < Terrain.FIELD.max_move_distance)
        cause = f"it is {distance} hexes, and a move{terrain_text} covers {terrain.max_move_distance} at most"
    route = view.compute_routes(origin).get(destination)
    hint = f" It takes {len(route)} moves, and `go {destination}` finds the way." if route else ""
    return f"{origin} to {destination} is not one move: {cause}.{hint}"


def find_warning(view: View, order: Order) -> str | None:
    return find_blocking_warning(view, order.hexes, order.end) if view.is_own_turn and not order.is_plan else None


def find_blocking_warning(view: View, route: Path, end: bool) -> str | None:
    carrier, flag = view.find_carrier(view.side), view.board.get_flag_hex(view.side)
    ends_on_own_flag = (end or len(route) == view.available_moves) and (view.origin, *route)[-1] == flag
    if ends_on_own_flag and carrier and carrier != view.viewer:
        return f"Ending your turn on {flag} keeps {carrier.title()} from bringing the flag there."
    return None
