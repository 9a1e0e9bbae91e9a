"""Moves: complete or stepwise, hidden or face-up, ordinary or rallied."""

from msgspec.structs import replace

from engine.core.errors import IllegalOrderError, raise_if_violated
from engine.core.hexes import Hex, Path, get_distance, get_neighbours
from engine.games.camp.campers import MOVES_PER_TURN, RALLY_RANGE
from engine.games.camp.events import BrokeCover, Rallied
from engine.games.camp.orders import Move
from engine.games.camp.rules import concealment, spotting, tagging
from engine.games.camp.rules.paths import Pathfinder
from engine.games.camp.state_builder import StateBuilder
from engine.games.camp.view import OpenMove, Piece, View
from engine.summer.campers import Role
from engine.summer.events import Moved
from engine.summer.orders import Hide
from engine.summer.rules import flags, jail
from engine.summer.rules.paths import DECOY_BREAK_COVER_VIOLATION


def find_move_violation(view: View, piece: Piece, *, rally: bool = False) -> str | None:
    """Return the rule that prevents `piece` from beginning a move, or None."""
    if piece.prisoner or piece.walking:
        task = "escorting a prisoner" if piece.prisoner else "walking your flag home"
        return f"Your {piece} is {task}, and goes by itself at the start of your turns."
    if rally:
        return _find_rally_violation(view, piece)
    if not view.moves_left:
        return f"You have used both of this turn's {MOVES_PER_TURN} moves. `end` ends the turn."
    if piece.moved:
        return f"Your {piece} cannot take another move this turn: the two moves go to different blocks."
    return None


def _find_rally_violation(view: View, piece: Piece) -> str | None:
    captain = view.find_face_up_camper(Role.CAPTAIN)
    if not captain:
        return "Rally needs your Captain face-up."
    if view.rallied:
        return "You have already used Rally this turn."
    if piece is captain:
        return "Rally gives the extra move to another block, not to the Captain."
    if get_distance(captain.at, piece.at) > RALLY_RANGE:
        return f"Rally reaches {RALLY_RANGE} hexes, and {piece.at} is farther than that from your Captain."
    return None


def validate_move(view: View, order: Move) -> Move:
    piece = view.require_own_piece(order.path[0])
    if not view.move:
        raise_if_violated(find_move_violation(view, piece, rally=order.rally))
    elif piece.at != view.move.path[-1] or order.rally:
        raise IllegalOrderError(format_open_move_violation(view.move))
    run = order.run and not piece.up
    if run and piece.decoy:
        raise IllegalOrderError(DECOY_BREAK_COVER_VIOLATION)
    if run and view.move:
        raise IllegalOrderError("A camper can break cover only at the start of its move.")
    pathfinder = Pathfinder(view, piece, run=run)
    path = pathfinder.find_path(order.path[1]) if len(order.path) == 2 else order.path
    pathfinder.validate_path(path)
    has_effect = len(path) > 1 or run or order.rally
    step = order.step and has_effect and not order.hide and not pathfinder.is_move_exhausted(path)
    if not (step and _can_continue(pathfinder, path)):
        raise_if_violated(pathfinder.find_destination_violation(path[-1]))
    if order.home:
        jail.validate_landings(view, path, order.home)
    if order.hide:
        concealment.validate_hide(view, order.hide, replace(piece, up=piece.up or run), path[-1])
    return replace(order, path=path, run=run, step=step)


def _can_continue(pathfinder: Pathfinder, path: Path) -> bool:
    """Return whether a move paused at the end of `path` could finish on an adjacent hex."""
    return any(
        not pathfinder.find_entry_violation(location)
        and not pathfinder.find_destination_violation(location)
        and pathfinder.get_path_cost((*path, location)) <= pathfinder.mp
        for location in get_neighbours(path[-1])
    )


def validate_stop(view: View, hide: Hide | None = None) -> None:
    if view.move:
        piece = view.pieces[view.move.path[-1]]
        raise_if_violated(Pathfinder(view, piece).find_destination_violation(piece.at))
        if hide:
            concealment.validate_hide(view, hide, piece, piece.at)
    elif hide:
        concealment.validate_last_mover_hide(view, hide)
    elif view.moves_left == MOVES_PER_TURN and not view.rallied:
        raise IllegalOrderError("No move is under way. `end` ends the turn.")


def format_open_move_violation(move: OpenMove) -> str:
    return f"The block on {move.path[-1]} is still moving. Take it farther, or `stop` it first."


def apply_move(builder: StateBuilder, order: Move) -> None:
    side, path = builder.turn.side, order.path
    view = builder.build_view(side)
    pathfinder = Pathfinder(view, view.pieces[path[0]], run=order.run)
    if pathfinder.piece.carrying:
        path = flags.truncate_carrier_path(builder, path)
    previous_path = builder.turn.move.path if builder.turn.move else _begin_move(builder, order)
    if len(path) > 1 or not (order.run or builder.turn.move):
        builder.emit_public_event(Moved(side, pathfinder.role, path))
    builder.move_block(path, "move")
    builder.update_turn(
        move=OpenMove(previous_path + path[1:], pathfinder.mp - pathfinder.get_path_cost(path)),
        deferred_order=order.hide,
    )
    if flags.resolve_flag_capture(builder, path[-1]):
        return
    if not order.step:
        finish_move(builder, order.home)
    elif len(path) > 1 and not pathfinder.find_destination_violation(path[-1]):
        tagging.offer_tags(builder, path[-1])


def _begin_move(builder: StateBuilder, order: Move) -> Path:
    side, location = builder.turn.side, order.path[0]
    if order.rally:
        builder.update_turn(rallied=True)
        builder.emit_public_event(Rallied(side, location))
    else:
        builder.update_turn(moves_used=builder.turn.moves_used + 1)
        builder.update_block(location, moved=True)
    if order.run:
        builder.turn_face_up(location)
        builder.emit_public_event(BrokeCover(side, builder.get_role(location), location))
    tagging.clear_declined_tags(builder, location)
    return (location,)


def finish_move(builder: StateBuilder, landings: tuple[Hex, ...] = ()) -> None:
    """Close the open move, then resolve the destination's effect, spotting and tags, in that order."""
    assert builder.turn.move
    path = builder.turn.move.path
    location = path[-1]
    builder.update_turn(move=None, last_mover=location)
    if location != _find_turn_origin(builder, location):
        builder.grant_bush_protection(location)
    if len(path) > 1:
        flags.inspect_marker(builder, location)
        flags.pick_up_flag(builder, location)
        if jailbreak := jail.resolve_jailbreak(builder, location, landings):
            builder.set_possible_roles(jailbreak.landed, (jailbreak.rescuer, *jailbreak.freed))
    spotting.resolve_spotting(builder)
    tagging.offer_tags(builder)


def _find_turn_origin(builder: StateBuilder, location: Hex) -> Hex:
    """Trace the block on `location` back through this turn's moves, so a Rally back does not renew protection."""
    for arrow in reversed(builder.arrows):
        if arrow.turn == builder.turn.number and arrow.kind == "move" and arrow.path[-1] == location:
            location = arrow.path[0]
    return location
