"""Hiding again and Split, out of every enemy's sight, and the Shell Game."""

from engine.core.errors import raise_if_violated
from engine.core.hexes import Hex, get_distance, get_neighbours
from engine.games.camp.events import Hid
from engine.games.camp.state_builder import StateBuilder
from engine.games.camp.view import Piece, View
from engine.summer.orders import Hide, Shell
from engine.summer.rules import hiding


def find_hide_violation(view: View, piece: Piece, location: Hex) -> str | None:
    """Return the violated rule, or None. Evaluated before spotting, so a rejection cannot identify a decoy."""
    if violation := hiding.find_shared_hide_violation(view, piece, location):
        return violation
    if spotters := [
        enemy for enemy in view.list_pieces(piece.side.enemy) if get_distance(enemy.at, location) <= enemy.sight
    ]:
        advice = "" if any(enemy.up for enemy in spotters) else " Move first; if only decoys are there, `hide` after."
        return f"Nobody can hide on {location}: the enemy {spotters[0]} can spot it.{advice}"
    return None


def find_split_violation(view: View, piece: Piece, location: Hex, target: Hex) -> str | None:
    if violation := hiding.find_split_space_violation(view, piece, location, target):
        return violation
    return (
        f"Split needs a hex that no enemy can spot, and {target} is in sight."
        if target in view.enemy_visible_hexes
        else None
    )


def find_hideable_piece(view: View) -> Piece | None:
    """Return the last piece moved, if it may hide now."""
    piece = view.pieces[view.last_mover] if view.last_mover else None
    return piece if piece and not find_hide_violation(view, piece, piece.at) else None


def list_split_hexes(view: View) -> list[Hex]:
    piece = find_hideable_piece(view)
    return (
        [location for location in get_neighbours(piece.at) if not find_split_violation(view, piece, piece.at, location)]
        if piece
        else []
    )


def validate_hide(view: View, order: Hide, piece: Piece, location: Hex) -> None:
    raise_if_violated(find_hide_violation(view, piece, location))
    if order.split:
        raise_if_violated(find_split_violation(view, piece, location, order.split))


def validate_last_mover_hide(view: View, order: Hide) -> None:
    piece = hiding.require_last_mover(view)
    validate_hide(view, order, piece, piece.at)


def apply_hide(builder: StateBuilder, order: Hide) -> None:
    side, location = builder.turn.side, builder.turn.last_mover
    assert location
    role = builder.get_role(location)
    builder.emit_public_event(Hid(side, role, location, order.split))
    hiding.apply_hide(builder, location, order)
    builder.set_possible_roles((location, order.split or location), (role,))
    if order.split:
        builder.grant_bush_protection(order.split)


def apply_shell(builder: StateBuilder, order: Shell) -> None:
    hiding.apply_shell(builder, order)
    hexes = (order.first_hex, order.second_hex)
    builder.set_possible_roles(hexes, [role for location in hexes for role in builder.blocks[location].possible_roles])
