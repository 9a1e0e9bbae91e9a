"""Hiding again, Split, the Shell Game and Sniff Out."""

from collections.abc import Callable
from itertools import combinations
from typing import Literal

from engine.core.errors import IllegalOrderError, raise_if_violated
from engine.core.hexes import Hex, get_distance, sort_hexes
from engine.summer.campers import SHELL_RANGE, Role
from engine.summer.events import ShellChosen, ShellGamePlayed, Sniffed, SniffResolved, SplitChosen
from engine.summer.orders import Hide, Shell
from engine.summer.state_builder import AnyStateBuilder
from engine.summer.view import AnyView, Arrow, BasePiece, BaseView, Marker, P_co


def find_shared_hide_violation(view: AnyView, piece: BasePiece, location: Hex) -> str | None:
    if not piece.up:
        return "That block is already hidden."
    if piece.carrying or piece.walking or piece.prisoner:
        return f"A camper cannot hide while {'escorting a prisoner' if piece.prisoner else 'holding a flag'}."
    if landmark := view.describe_landmark(location):
        return f"A camper cannot hide on a marker or jail, and {location} is {landmark}."
    return None


def find_split_space_violation(view: AnyView, piece: BasePiece, origin: Hex, target: Hex) -> str | None:
    if not view.side_summaries[piece.side].supply:
        return "Split needs a spare decoy, and your supply is empty."
    if violation := view.board.find_passability_violation(target):
        return violation
    if get_distance(origin, target) != 1:
        return f"Split uses a hex next to the camper, and {target} does not touch {origin}."
    if (target in view.pieces and target != piece.at) or view.describe_landmark(target):
        return f"Split needs an empty hex, and {target} is taken."
    return None


def require_last_mover(view: BaseView[P_co]) -> P_co:
    if not view.last_mover:
        raise IllegalOrderError("A camper hides at the end of its own move. To hide where it stands: `stay c4 hide`.")
    return view.pieces[view.last_mover]


def apply_hide(builder: AnyStateBuilder, location: Hex, order: Hide) -> None:
    side = builder.turn.side
    builder.update_block(location, up=False)
    builder.update_turn(last_mover=None)
    if not order.split:
        return
    builder.blocks[order.split] = builder.create_block(side, moved=True)
    builder.update_camp(side, supply=builder.camps[side].supply - 1)
    builder.arrows += (Arrow(side, builder.turn.number, "split", (location, order.split)),)
    if order.swap:
        _swap_blocks(builder, location, order.split)
    builder.emit_private_event(
        side, SplitChosen(order.split, location) if order.swap else SplitChosen(location, order.split)
    )


def find_shell_violation(view: AnyView, first: BasePiece, second: BasePiece) -> str | None:
    if view.shelled:
        return "You have already played the Shell Game this turn."
    if first is second or first.up or second.up:
        return "The Shell Game takes two different hidden blocks of yours."
    if get_distance(first.at, second.at) > SHELL_RANGE:
        return f"The Shell Game needs blocks within {SHELL_RANGE} hexes of each other."
    return None


def list_shell_pairs(view: BaseView[P_co], find_violation: Callable[[P_co, P_co], object]) -> list[tuple[P_co, P_co]]:
    return [pair for pair in combinations(view.list_pieces(view.side), 2) if not find_violation(*pair)]


def validate_shell(view: AnyView, order: Shell) -> Shell:
    # Sorted, so that the argument order discloses nothing to the enemy.
    first, second = sort_hexes((order.first_hex, order.second_hex))
    raise_if_violated(find_shell_violation(view, view.require_own_piece(first), view.require_own_piece(second)))
    return Shell(first, second, order.is_fake)


def apply_shell(builder: AnyStateBuilder, order: Shell) -> None:
    side = builder.turn.side
    for location in (order.first_hex, order.second_hex):
        builder.update_block(location, sniffed=False)
    if not order.is_fake:
        _swap_blocks(builder, order.first_hex, order.second_hex)
    builder.update_turn(shelled=True, last_mover=None)
    builder.arrows += (Arrow(side, builder.turn.number, "shell", (order.first_hex, order.second_hex)),)
    builder.emit_public_event(ShellGamePlayed(side, order.first_hex, order.second_hex))
    builder.emit_private_event(side, ShellChosen(not order.is_fake))


def _swap_blocks(builder: AnyStateBuilder, first: Hex, second: Hex) -> None:
    builder.blocks[first], builder.blocks[second] = builder.blocks[second], builder.blocks[first]
    builder.handle_arrival(first)
    builder.handle_arrival(second)


def find_tracker_violation(view: AnyView) -> str | None:
    if not view.find_face_up_camper(Role.TRACKER):
        return "Sniff Out needs your Tracker face-up."
    return "You have already used Sniff Out this turn." if view.sniffed else None


def find_sniff_targets(view: AnyView, find_violation: Callable[[Hex], object]) -> dict[Hex, Marker | BasePiece]:
    return {
        location: target for location, target in (view.markers | view.pieces).items() if not find_violation(location)
    }


def apply_sniff(builder: AnyStateBuilder, location: Hex) -> None:
    side = builder.turn.side
    found: Literal["flag", "tent", "decoy", "camper"]
    if location in builder.blocks and not builder.blocks[location].up:
        found = "camper" if builder.blocks[location].role else "decoy"
        builder.update_block(location, sniffed=True)
    else:
        camp = builder.camps[side.enemy]
        found = "flag" if location == camp.flag else "tent"
        builder.update_camp(side.enemy, sniffed=tuple(sort_hexes({*camp.sniffed, location})))
    builder.update_turn(sniffed=True, last_mover=None)
    builder.emit_public_event(Sniffed(side, location))
    builder.emit_private_event(side, SniffResolved(location, builder.turn.number, found))
    builder.has_revealed = True
