"""Menus for a view. Named destinations take one tap, one move takes two, and any other hex in range takes three."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from math import ceil

from engine.core.formatting import format_count
from engine.core.hexes import Hex, Path, sort_hexes
from engine.core.menus import (
    END_TURN_PAGE,
    Choice,
    Form,
    FormField,
    Menu,
    MenuRow,
    Picker,
    build_button_rows,
    build_end_turn_choice,
    build_end_turn_menu,
    build_picker_rows,
)
from engine.games.mission import status, validation
from engine.games.mission.events import describe_route
from engine.games.mission.notation import ROUTE_KEYWORD
from engine.games.mission.routes import find_routes, format_route_order, get_tag_labels
from engine.games.mission.view import View

PLAN_PAGE = "plan"
_MAX_PAGE_ROWS = 4
_BUTTONS_PER_ROW = 5
_PICKER_CHOICES_PER_ROW = 25
_STAY_CHOICE = Choice("Plan to stay put", "plan end")
_RUN_PLAN_CHOICE = Choice("Run my plan", "plan keep", emoji="📝")
_ROUTE_FORM_MENU = Menu(
    "Type one hex for each move, like `h5 h8 g10`. Add `end` to finish your turn there.",
    form=Form("Your route", ROUTE_KEYWORD, (FormField("One hex for each move, like: h5 h8 g10 end"),)),
    is_subpage=True,
)


def build_menu(view: View, page: str) -> Menu:
    if not view.origin:
        absence_text = f" {status.describe_absence(view)}" if view.is_seated and not view.outcome else ""
        return Menu(status.describe_wait(view) + absence_text)
    routes = _find_offered_routes(view)
    if destinations := _paginate_destinations(routes).get(page):
        return _build_destination_menu(view, routes, destinations)
    if not view.is_own_turn:
        has_plan_menu = page == PLAN_PAGE or view.own_runner.plan
        return _build_plan_menu(view, routes) if has_plan_menu else _build_idle_menu(view, routes)
    if page == END_TURN_PAGE:
        return build_end_turn_menu(format_count(view.available_moves, "move"))
    return _ROUTE_FORM_MENU if page == ROUTE_KEYWORD else _build_turn_menu(view, view.origin, routes)


def find_move_origin(view: View, page: str) -> Hex | None:
    """Return the hex from which `page` offers single moves, or None if it offers none."""
    if view.is_own_turn or not view.origin:
        return view.origin
    if plan := view.own_runner.plan:
        return None if plan.end else (view.origin, *plan.route)[-1]
    return view.origin if page == PLAN_PAGE else None


def _get_route_prefix(view: View) -> Path:
    """Return the planned moves that a choice extends."""
    plan = view.own_runner.plan
    return plan.route if plan and not view.is_own_turn else ()


def _find_offered_routes(view: View) -> dict[Hex, Path]:
    route_prefix = _get_route_prefix(view)
    can_extend = find_move_origin(view, PLAN_PAGE) and not validation.find_route_violation(view, route_prefix)
    return find_routes(view, route_prefix) if can_extend else {}


def _paginate_destinations(routes: dict[Hex, Path]) -> dict[str, list[Hex]]:
    """Map page names such as "rows a f" to destinations. A map row is never split between pages."""
    pages: list[list[Hex]] = []
    for _, group in groupby(sort_hexes(routes), key=lambda location: location[0]):
        row = list(group)
        if not pages or len(pages[-1]) + len(row) > _MAX_PAGE_ROWS * _PICKER_CHOICES_PER_ROW:
            pages.append([])
        pages[-1] += row
    return {f"rows {page[0][0]} {page[-1][0]}": page for page in pages}


def _format_row_range(destinations: Sequence[Hex]) -> str:
    first_row, last_row = destinations[0][0], destinations[-1][0]
    return f"row {first_row}" if first_row == last_row else f"rows {first_row}–{last_row}"


def _build_destination_menu(view: View, routes: dict[Hex, Path], destinations: list[Hex]) -> Menu:
    text = (
        f"Where to? These are the hexes that you can reach in {_format_row_range(destinations)}. "
        "You take the fewest moves, and stop if an enemy comes into sight."
    )
    rows = build_picker_rows(_get_route_title(view), _build_route_choices(view, routes, destinations))
    return Menu(text, rows, is_subpage=True)


def _get_route_title(view: View) -> str:
    return "Go to" if view.is_own_turn else "Plan to"


def _build_turn_menu(view: View, origin: Hex, routes: dict[Hex, Path]) -> Menu:
    handcuffs_text = " You are in handcuffs, so a tag means jail." * view.own_runner.cuffed
    plan = view.own_runner.plan
    if not plan:
        plan_text = ""
    elif plan.hold_reason:
        plan_text = f"**Your plan** was: {describe_route(plan.route, plan.end)}. It is on hold: {plan.hold_reason}\n"
    else:
        plan_text = (
            f"**Your plan** will run by itself shortly: {describe_route(plan.route, plan.end)}. "
            "You may also play now.\n"
        )
    text = (
        f"**Your turn.** You are on {origin} with {format_count(view.available_moves, 'move')} left.{handcuffs_text} "
        f"{status.describe_objective(view)}\n{plan_text}Where to? Moves cannot be undone."
    )
    # Ending a turn is irreversible, so it is confirmed unless the runner is on the goal hex.
    is_on_goal = origin == view.board.get_flag_hex(view.side if view.own_runner.carrying else view.side.enemy)
    can_run_plan = plan and plan.route and not validation.find_route_violation(view, plan.route)
    named_choices = [
        *_build_tag_choices(view, routes),
        *([_RUN_PLAN_CHOICE] if can_run_plan else []),
        *_build_landmark_choices(view, origin, routes),
    ]
    other_choices = [
        Choice("Type a route…", ROUTE_KEYWORD, opens=True, target=origin),
        build_end_turn_choice(needs_confirmation=not is_on_goal, is_primary=is_on_goal),
    ]
    return Menu(text, _build_rows(view, routes, named_choices, other_choices))


def _build_idle_menu(view: View, routes: dict[Hex, Path]) -> Menu:
    text = f"{status.describe_wait(view)} {status.describe_objective(view)} You may leave a route for your next turn."
    plan_choice = Choice("Plan a route", PLAN_PAGE, opens=True, emoji="📝", target=view.origin)
    return Menu(text, build_button_rows(plan_choice, *_build_page_choices(view, routes), _STAY_CHOICE))


def _build_plan_menu(view: View, routes: dict[Hex, Path]) -> Menu:
    plan, origin, route = view.own_runner.plan, find_move_origin(view, PLAN_PAGE), _get_route_prefix(view)
    violation = validation.find_route_violation(view, route)
    if not plan:
        text = f"Where to, from {origin}? You can also type a route after `plan`."
    elif hold_reason := violation or plan.hold_reason:
        text = f"**Your plan:** {describe_route(route, plan.end)}. It is on hold: {hold_reason}"
    else:
        suffix = "" if plan.end else ", then the rest of the turn is yours"
        text = (
            f"**Your plan:** {describe_route(route, plan.end)}{suffix}. "
            "You will be asked first if anything that matters changes."
        )
    choices = [] if plan else [_STAY_CHOICE]
    if plan and not violation and plan.hold_reason:
        choices.append(Choice("Keep it", "plan keep", style="lead"))
    if plan and not violation and not plan.end:
        choices.append(Choice("Then end my turn", format_route_order(view, route, end=True), style="lead"))
    if plan:
        choices.append(Choice("Clear plan", "plan clear"))
    named_choices = list(_build_landmark_choices(view, origin, routes)) if origin and routes else []
    rows = _build_rows(view, routes, named_choices, choices)
    return Menu(f"{status.describe_wait(view)} {text}", rows, is_subpage=not plan)


def _build_rows(
    view: View, routes: dict[Hex, Path], named_choices: list[Choice], other_choices: list[Choice]
) -> tuple[MenuRow, ...]:
    """Return the first layout that fits. The last has no single moves, which the destination pages also list."""
    nearest_hexes = [location for location, route in routes.items() if len(route) == len(_get_route_prefix(view)) + 1]
    title = "One move to" if view.is_own_turn else "Add a move"
    picker_rows = build_picker_rows(title, _build_route_choices(view, routes, nearest_hexes))
    page_choices = _build_page_choices(view, routes)
    trailing_choices = [*(page_choices if len(nearest_hexes) < len(routes) else ()), *other_choices]
    layouts = (
        (*build_button_rows(*named_choices), *picker_rows, *build_button_rows(*trailing_choices)),
        (*build_button_rows(*named_choices, *trailing_choices), *picker_rows),
        build_button_rows(*named_choices, *page_choices, *other_choices),
    )
    return next(layout for layout in layouts if sum(map(_count_rows, layout)) <= _MAX_PAGE_ROWS)


def _count_rows(group: MenuRow) -> int:
    return ceil(len(group.choices) / (_PICKER_CHOICES_PER_ROW if isinstance(group, Picker) else _BUTTONS_PER_ROW))


def _build_page_choices(view: View, routes: dict[Hex, Path]) -> list[Choice]:
    origin = find_move_origin(view, PLAN_PAGE)
    return [
        Choice(f"{_get_route_title(view)} {_format_row_range(destinations)}…", page, opens=True, target=origin)
        for page, destinations in _paginate_destinations(routes).items()
    ]


def _build_route_choices(view: View, routes: dict[Hex, Path], destinations: list[Hex]) -> list[Choice]:
    tag_labels = get_tag_labels(view)
    return [
        Choice(
            location,
            format_route_order(view, routes[location]),
            note=f"{tag_labels.get(location) or view.board.describe_hex(location)} · "
            + format_count(len(routes[location]), "move")
            + ", ends your turn" * (len(routes[location]) == view.available_moves),
            target=location,
        )
        for location in destinations
    ]


def _build_tag_choices(view: View, routes: dict[Hex, Path]) -> Iterator[Choice]:
    for location, label in get_tag_labels(view).items():
        if route := routes.get(location):
            # A runner's label can also be the name of a hex.
            verb = "go" if location in view.runners else "tag"
            yield Choice(
                f"{label} ({format_count(len(route), 'move')})",
                f"{verb} {location}",
                emoji="💥",
                style="danger",
                target=location,
            )


def _build_landmark_choices(view: View, origin: Hex, routes_in_range: dict[Hex, Path]) -> Iterator[Choice]:
    board, side, routes, route_prefix = view.board, view.side, view.compute_routes(origin), _get_route_prefix(view)
    goals = [("their flag", "🚩", board.get_flag_hex(side.enemy)), ("our flag", "🏠", board.get_flag_hex(side))]
    if view.own_runner.carrying:
        goals.reverse()
    if view.list_prisoners(side):
        rescue_hexes = board.list_rescue_hexes(side.enemy)
        goals += [("their jail", "🗝️", location) for location in routes if location in rescue_hexes][:1]
    offered_orders = set()
    for name, emoji, goal in goals:
        route = routes.get(goal, ())
        truncated_route = (*route_prefix, *route)[: view.available_moves]
        text = (
            f"go {goal}" if view.is_own_turn and goal not in view.runners else format_route_order(view, truncated_route)
        )
        if route and text not in offered_orders and (view.is_own_turn or len(truncated_route) > len(route_prefix) + 1):
            offered_orders.add(text)
            label = f"Run for {name} ({format_count(len(route), 'move')})"
            yield Choice(label, text, emoji=emoji, target=goal if goal in routes_in_range else None)
