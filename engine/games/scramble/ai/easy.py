"""Easy AI: greedy moves towards each goal, random cards and no risk evaluation."""

from collections.abc import Iterator, Sequence

from engine.core.events import EventPayload
from engine.core.randomness import RandomStream
from engine.games.scramble import status
from engine.games.scramble.ai.task_assignment import CHASE_RANGE, assign_goals, find_priority_order
from engine.games.scramble.campers import TEAM_SIZE
from engine.games.scramble.notation import format_order
from engine.games.scramble.orders import Move, Order, Tag
from engine.games.scramble.rules import activations
from engine.games.scramble.rules.paths import Pathfinder
from engine.games.scramble.rules.tagging import TagPlanner
from engine.games.scramble.view import View
from engine.summer.orders import End


def choose_order(view: View, payloads: Sequence[EventPayload], stream: RandomStream) -> str:
    if view.question != "turn":
        return status.choose_default_order(view, stream)
    return format_order(find_priority_order(view) or next(_generate_orders(view, stream), End()))


def _generate_orders(view: View, stream: RandomStream) -> Iterator[Order]:
    for location, goal in assign_goals(
        view, guard_count=int(len(view.side_summaries[view.side].jailed) < TEAM_SIZE - 1)
    ).items():
        piece = view.pieces[location]
        if activations.find_move_violation(view, piece):
            continue
        yield from (Tag(path) for path in TagPlanner(view, piece).list_paths() if view.pieces[path[-1]].up)
        run = bool(piece.role) and not piece.up and goal[location] <= CHASE_RANGE
        paths = Pathfinder(view, piece, run=run).find_destinations()
        destination = min(stream.shuffle_items(paths), key=goal.__getitem__, default=location)
        if goal[destination] < goal[location]:
            yield Move(paths[destination], run)
