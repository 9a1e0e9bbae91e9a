"""Text descriptions of a view, for screen readers."""

from collections.abc import Iterator

from engine.core.events import Seat
from engine.core.formatting import format_count
from engine.core.hexes import sort_hexes
from engine.core.sides import Side
from engine.games.mission import status
from engine.games.mission.events import describe_route
from engine.games.mission.runners import Condition
from engine.games.mission.terrain import Terrain
from engine.games.mission.view import View

_CONDITION_LABELS = frozendict(
    {Condition.OUT: "loses a turn", Condition.SKULL: "has lost a turn", Condition.JAILED: "in jail"}
)


def describe_view(view: View) -> str:
    return "\n".join((describe_runners(view), *_describe_board(view)))


def describe_runners(view: View) -> str:
    lines = [f"{status.get_status(view).heading}. {view.outcome or ''}".strip()]
    for side in Side:
        runners = "; ".join(f"{seat.title()} {', '.join(_describe_runner(view, seat))}" for seat in view.get_team(side))
        lines.append(
            f"{side.title()} (flag {view.board.get_flag_hex(side)}, base {view.board.get_base_hex(side)}, "
            f"jail {' '.join(view.board.get_jail_cells(side))}): {runners}."
        )
    if view.origin:
        moves_text = f" ({view.available_moves} left)" * view.is_own_turn
        lines.append(
            f"You are {view.viewer.title()}. One move{moves_text} reaches "
            f"{' '.join(view.list_destinations(view.origin))}."
        )
        if plan := view.own_runner.plan:
            lines.append(f"Your plan{' is on hold' * bool(plan.hold_reason)}: {describe_route(plan.route, plan.end)}.")
    return "\n".join(filter(None, (*lines, view.limit_text)))


def describe_sighting_age(view: View, seat: Seat) -> str:
    turn_count = view.turn - view.last_seen[seat].turn
    return f"{format_count(turn_count, 'turn')} ago" if turn_count else "this turn"


def _describe_runner(view: View, seat: Seat) -> Iterator[str]:
    runner = view.runners[seat]
    if not runner.is_free:
        yield _CONDITION_LABELS[runner.condition]
    if runner.at:
        yield f"on {runner.at}"
    elif seat in view.last_seen:
        yield f"last seen on {view.last_seen[seat].at} {describe_sighting_age(view, seat)}"
    elif runner.is_free:
        yield "unseen"
    if runner.carrying:
        yield "has the flag"
    if runner.cuffed and runner.condition is not Condition.JAILED:
        yield "in handcuffs"


def _describe_board(view: View) -> Iterator[str]:
    board = view.board
    middle_column = [location for location in board.terrain if 2 * int(location[1:]) == board.width + 1]
    middle_zone_texts = [
        f"{side.title()} also has {hexes[0]} to {hexes[-1]}. "
        for side in Side
        if (hexes := [location for location in middle_column if board.zones[location] is side])
    ]
    yield (
        f"Rows run from a to {sort_hexes(board.terrain)[-1][0]} and columns from 1 to {board.width}; "
        f"Red's zone is columns 1 to {board.width // 2}, and Blue's is the last {board.width // 2}. "
        f"{''.join(middle_zone_texts)}Even columns sit half a hex lower, so c3 touches b3, d3, b2, c2, b4 and c4."
    )
    for terrain in (Terrain.FOREST, Terrain.ROCK, Terrain.MOUNTAIN, Terrain.RIVER):
        if hexes := [location for location, hex_terrain in board.terrain.items() if hex_terrain is terrain]:
            yield f"{terrain.label.title()}: {' '.join(hexes)}."
