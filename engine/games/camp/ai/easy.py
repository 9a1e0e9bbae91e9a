"""The easy AI: it moves greedily towards its targets, uses no powers and ignores threats."""

from collections.abc import Iterator, Mapping, Sequence

from engine.core.events import EventPayload
from engine.core.hexes import Hex, get_distance, get_neighbours
from engine.core.randomness import RandomStream
from engine.games.camp.ai import replies
from engine.games.camp.notation import format_order
from engine.games.camp.orders import Move
from engine.games.camp.rules import moving, tagging
from engine.games.camp.rules.paths import Pathfinder
from engine.games.camp.view import Piece, View
from engine.summer.distances import compute_costs_to, compute_costs_to_home

CHASE_RANGE = 5


def choose_order(view: View, payloads: Sequence[EventPayload], stream: RandomStream) -> str:
    match view.question:
        case "setup":
            return "ready"
        case "tag":
            return replies.choose_tag(max(view.offers, key=lambda offer: view.pieces[offer.raider].carrying), stream)
        case "guess":
            return replies.choose_guess(view, stream)
        case "dodge":
            home_costs = compute_costs_to_home(view.board, view.side)
            return f"dodge {min(tagging.list_escape_hexes(view), key=home_costs.__getitem__)}"
    if view.move:
        return replies.finish_move(view, stream)
    moves = (
        _choose_move_towards(view, piece, goal_costs, stream) for piece, goal_costs in _generate_tasks(view, stream)
    )
    return next((format_order(move) for move in moves if move), "end")


def _generate_tasks(view: View, stream: RandomStream) -> Iterator[tuple[Piece, Mapping[Hex, int]]]:
    """Yield (piece, path cost to its goal from each hex), in descending priority."""
    board, side = view.board, view.side
    own, enemy = view.side_summaries[side], view.side_summaries[side.enemy]
    assert own.flag_home
    assert enemy.jail
    campers = [piece for piece in view.list_pieces(side) if piece.role and not (piece.prisoner or piece.walking)]
    yield from ((piece, compute_costs_to_home(board, side)) for piece in campers if piece.carrying)

    flag_costs = compute_costs_to(board, own.flag_home)
    campers = sorted((piece for piece in campers if not piece.carrying), key=lambda piece: flag_costs[piece.at])
    defenders = [piece for piece in campers if board.get_owner(piece.at) is side]
    raiders = [piece for piece in view.list_pieces(side.enemy) if piece.up and board.get_owner(piece.at) is side]
    for raider in sorted(raiders, key=lambda piece: not piece.carrying):
        intercept_costs = compute_costs_to(
            board,
            *(
                location
                for location in get_neighbours(raider.at)
                if view.is_vacant(location) and board.get_owner(location) is side
            ),
        )
        yield from (
            (defender, intercept_costs)
            for defender in defenders
            if raider.carrying or get_distance(defender.at, raider.at) <= CHASE_RANGE
        )
    for marker in view.markers.values():
        if marker.dropped and marker.side is side:
            yield from ((piece, compute_costs_to(board, marker.at)) for piece in defenders[:1])

    targets = [marker.at for marker in view.markers.values() if marker.side is not side and marker.holds != "tent"]
    targets += [enemy.jail] * bool(own.jailed)
    is_jail_guarded = any(
        piece.up and get_distance(piece.at, enemy.jail) <= CHASE_RANGE for piece in view.list_pieces(side.enemy)
    )
    guards = [] if len(campers) == 1 and own.jailed and not is_jail_guarded else campers[:1]
    blocks = campers[len(guards) :] + [piece for piece in view.list_pieces(side) if piece.decoy][:1]
    yield from ((piece, compute_costs_to(board, *targets)) for piece in stream.shuffle_items(blocks))
    yield from ((piece, flag_costs) for piece in guards if flag_costs[piece.at] > 2)


def _choose_move_towards(view: View, piece: Piece, goal_costs: Mapping[Hex, int], stream: RandomStream) -> Move | None:
    if moving.find_move_violation(view, piece):
        return None
    is_urgent = goal_costs[piece.at] <= CHASE_RANGE or view.board.get_owner(piece.at) is not view.side
    run = bool(piece.role) and not piece.up and is_urgent
    paths = Pathfinder(view, piece, run=run).find_destinations()
    destination = min(stream.shuffle_items(paths), key=goal_costs.__getitem__, default=piece.at)
    return Move(paths[destination], run=run) if goal_costs[destination] < goal_costs[piece.at] else None
