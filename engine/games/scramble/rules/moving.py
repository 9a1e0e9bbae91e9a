"""Moves, flag pickups and escorts."""

from msgspec.structs import replace

from engine.core.errors import AmbiguousOrderError, IllegalOrderError, raise_if_violated
from engine.core.formatting import format_list
from engine.core.hexes import Hex, get_distance, get_neighbours
from engine.games.scramble.campers import ESCORT_HEXES, STATS
from engine.games.scramble.events import FlagFound, RevealedCamperMoved
from engine.games.scramble.orders import Move, Pickup
from engine.games.scramble.rules import activations, concealment
from engine.games.scramble.rules.paths import Pathfinder
from engine.games.scramble.state_builder import StateBuilder
from engine.games.scramble.view import Piece, View
from engine.summer.campers import Role
from engine.summer.events import Moved
from engine.summer.rules import escorts, flags, jail
from engine.summer.rules.paths import DECOY_BREAK_COVER_VIOLATION


def validate_move(view: View, order: Move) -> Move:
    piece = view.require_own_piece(order.path[0])
    raise_if_violated(activations.find_move_violation(view, piece))
    run = order.run and not piece.up
    if run and piece.decoy:
        raise IllegalOrderError(DECOY_BREAK_COVER_VIOLATION)
    pathfinder = Pathfinder(view, piece, run=run, use_ability=bool(order.ability))
    if order.ability and order.ability is not pathfinder.role:
        raise IllegalOrderError(f"{STATS[order.ability].ability} is for a revealed {order.ability.title()}.")
    path = pathfinder.find_path(order.path[1]) if len(order.path) == 2 else order.path
    pathfinder.validate_path(path)
    raise_if_violated(pathfinder.find_destination_violation(path[-1]))
    if order.home:
        jail.validate_landings(view, path, order.home)
    if order.pickup:
        raise_if_violated(_find_flag_violation(view, piece, path[-1], pathfinder.mp - pathfinder.get_path_cost(path)))
    if order.hide:
        hex_count = len(path) - 1 + (pathfinder.open_activation.hexes if pathfinder.open_activation else 0)
        concealment.validate_planned_hide(view, order.hide, replace(piece, up=piece.up or run), path[-1], hex_count)
    ability_reduces_cost = pathfinder.get_path_cost(path) < Pathfinder(view, piece, run=run).get_path_cost(path)
    return replace(order, path=path, run=run, ability=order.ability if ability_reduces_cost else None)


def apply_move(builder: StateBuilder, order: Move) -> None:
    side, path = builder.turn.side, order.path
    view = builder.build_view(side)
    pathfinder = Pathfinder(view, view.pieces[path[0]], run=order.run, use_ability=bool(order.ability))
    if len(path) == 1 and not pathfinder.role:
        # A hidden block that stays emits no event.
        builder.update_block(path[0], moved=True)
        return
    if pathfinder.piece.carrying:
        path = flags.truncate_carrier_path(builder, path)
    activations.begin_activation(builder, pathfinder)
    if order.ability:
        builder.identify_camper(path[0], by_ability=True)
    if len(path) > 1 or not builder.activation.hexes:
        builder.emit_public_event(
            RevealedCamperMoved(side, builder.get_public_role(path[0]), path)
            if pathfinder.role
            else Moved(side, None, path)
        )
    activations.advance_piece(builder, path, pathfinder.get_path_cost(path))
    location = path[-1]
    if flags.resolve_flag_capture(builder, location):
        return
    _resolve_marker(builder, location)
    if jailbreak := jail.resolve_jailbreak(builder, location, order.home):
        for landing in jailbreak.landed:
            builder.update_block(landing, is_remembered_camper=True)
    if order.pickup and location in (camp.flag for camp in builder.camps.values()):
        _take_flag(builder, location, location)
    activations.finish_action(builder)
    if order.hide:
        concealment.apply_hide_if_legal(builder, order.hide)


def _resolve_marker(builder: StateBuilder, location: Hex) -> None:
    owner = builder.turn.side.enemy
    camp = builder.camps[owner]
    is_flag_found = location == camp.flag and not camp.flag_known
    if is_flag_found or location in camp.tents:
        builder.identify_camper(location)
        flags.inspect_marker(builder, location)
    if is_flag_found:
        builder.emit_public_event(FlagFound(owner, location))


def _find_flag_violation(view: View, piece: Piece, location: Hex, mp: int) -> str | None:
    marker = view.markers.get(location)
    if not marker or marker.holds == "tent" or (marker.side is piece.side and not marker.dropped):
        return f"There is no flag to pick up on {location}."
    if mp < 1:
        return f"Picking up a flag costs 1 MP, and none is left on {location}. It can be done next turn."
    return None


def get_pickup_hex(view: View, piece: Piece) -> Hex:
    """The piece's own hex, except that a Long Arms catch leaves the Anchor adjacent to the flag and unable to move."""
    if view.rules_version >= 2 and piece.role is Role.ANCHOR and piece.prisoner:
        for location in get_neighbours(piece.at):
            marker = view.markers.get(location)
            if marker and marker.dropped and marker.side is piece.side and location not in view.pieces:
                return location
    return piece.at


def find_pickup_violation(view: View, piece: Piece) -> str | None:
    location = get_pickup_hex(view, piece)
    if view.activation and view.activation.at == piece.at:
        return _find_flag_violation(view, piece, location, view.activation.mp)
    return _find_flag_violation(view, piece, location, 1) or activations.find_activation_violation(view, piece)


def validate_pickup(view: View, order: Pickup) -> Pickup:
    on_markers = [piece for piece in view.list_pieces(view.side) if get_pickup_hex(view, piece) in view.markers]
    eligible = [piece for piece in on_markers if not find_pickup_violation(view, piece)]
    if not order.at and len(eligible) > 1:
        raise AmbiguousOrderError(
            f"Which flag? Say {format_list([f'`pickup {piece.at}`' for piece in eligible], 'or')}."
        )
    piece = view.require_own_piece(order.at) if order.at else next(iter(eligible or on_markers), None)
    if not piece:
        raise IllegalOrderError("None of your campers is standing on a flag.")
    raise_if_violated(find_pickup_violation(view, piece))
    return Pickup(piece.at)


def apply_pickup(builder: StateBuilder, location: Hex) -> None:
    view = builder.build_view(builder.turn.side)
    starts_activation = not (view.activation and view.activation.at == location)
    if starts_activation:
        activations.begin_activation(builder, Pathfinder(view, view.pieces[location]))
    _take_flag(builder, location, get_pickup_hex(view, view.pieces[location]))
    activations.finish_action(builder, can_continue=starts_activation and builder.blocks[location].carrying)


def _take_flag(builder: StateBuilder, location: Hex, flag: Hex) -> None:
    builder.identify_camper(location)
    if flag == location:
        flags.pick_up_flag(builder, location)
    else:
        flags.recover_flag(builder, location, flag)
    builder.update_activation(mp=builder.activation.mp - 1)


def find_escort_violation(view: View, piece: Piece) -> str | None:
    if not (piece.prisoner or piece.walking):
        return f"Your {piece} has no prisoner to escort, nor your flag to walk home."
    return (
        f"Your {piece} has had its activation, and walks on next turn."
        if piece.moved
        else activations.find_activation_violation(view, piece)
    )


def apply_escort(builder: StateBuilder, location: Hex) -> None:
    view = builder.build_view(builder.turn.side)
    activations.begin_activation(builder, Pathfinder(view, view.pieces[location]))
    destination = escorts.advance_escort(builder, location, ESCORT_HEXES)
    builder.update_activation(at=destination, mp=0, hexes=get_distance(location, destination))
    activations.finish_action(builder)
