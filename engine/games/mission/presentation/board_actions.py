"""Board actions: a tap on the start of a route, then a tap on its destination."""

from collections.abc import Iterator

from engine.core.board_actions import BoardAction
from engine.core.hexes import Hex, Path
from engine.games.mission import validation
from engine.games.mission.routes import find_routes, format_route_order, get_tag_labels
from engine.games.mission.view import View


def list_board_actions(view: View) -> list[BoardAction]:
    if not view.origin:
        return []
    # A route from the runner replaces a plan, and a route from the plan's last hex extends it.
    route_prefixes: dict[Hex, Path] = {view.origin: ()}
    plan = view.own_runner.plan
    if plan and plan.route and not view.is_own_turn and not validation.find_route_violation(view, plan.route):
        route_prefixes[plan.route[-1]] = plan.route
    return [action for start, prefix in route_prefixes.items() for action in _build_actions(view, start, prefix)]


def _build_actions(view: View, start: Hex, route_prefix: Path) -> Iterator[BoardAction]:
    assert view.origin
    tag_labels = get_tag_labels(view)
    for destination, route in find_routes(view, route_prefix).items():
        label = tag_labels.get(destination, "Move here") if view.is_own_turn else "Plan this"
        has_moves_left = len(route) < view.available_moves
        is_seen = any(
            enemy_hex not in route and not set(route).isdisjoint(view.board.reach[enemy_hex])
            for enemy_hex in tag_labels
        )
        for end in (False, True) if has_moves_left else (False,):
            warnings = (
                is_seen and "Will be seen",
                not has_moves_left and "Ends your turn",
                "Cannot be undone",
            )
            yield BoardAction(
                format_route_order(view, route, end=end),
                (start, destination),
                label + " and end turn" * end,
                path=(view.origin, *route),
                cost=str(len(route)),
                warnings=tuple(warning for warning in warnings if warning and view.is_own_turn),
            )
