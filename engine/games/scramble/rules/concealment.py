"""Hide, Split, the Shell Game and the Camp Runner."""

from engine.core.errors import IllegalOrderError, raise_if_violated
from engine.core.hexes import Hex, get_neighbours
from engine.core.sides import Side
from engine.games.scramble.campers import HEARING_RANGE, MIN_RUNNING_HEXES
from engine.games.scramble.events import CamperHid, RunnerArrived
from engine.games.scramble.rules import spotting
from engine.games.scramble.state_builder import StateBuilder
from engine.games.scramble.view import Piece, View
from engine.games.scramble.vision.sight import has_clear_line
from engine.games.scramble.vision.spotters import Visibility, get_visibility
from engine.summer.campers import Role
from engine.summer.events import HideFailed
from engine.summer.orders import Hide, Shell
from engine.summer.rules import hiding


def find_hide_violation(view: View, piece: Piece) -> str | None:
    """Return the rule violated by hiding `piece` after its activation and spotting, or None."""
    assert view.activation
    if violation := find_public_hide_violation(view, piece, view.activation.hexes):
        return violation
    if view.activation.seen:
        return f"A revealed enemy can see {piece.at}, so your camper cannot hide. `why {piece.at}` has the sums."
    return None


def find_public_hide_violation(view: View, piece: Piece, hex_count: int) -> str | None:
    """Return a violation that is independent of the enemy's Eyes, which may be secret, or None."""
    return hiding.find_shared_hide_violation(view, piece, piece.at) or _find_running_violation(
        piece, hex_count, _list_enemies_in_hearing_range(view, piece.side, piece.at)
    )


def _list_enemies_in_hearing_range(view: View, side: Side, location: Hex) -> list[Piece]:
    return [
        enemy for enemy in view.list_pieces(side.enemy) if has_clear_line(view.board, enemy.at, location, HEARING_RANGE)
    ]


def _find_running_violation(piece: Piece, hex_count: int, listeners: list[Piece]) -> str | None:
    if listeners and hex_count >= MIN_RUNNING_HEXES + (piece.role is Role.SHADOW):
        return f"After running, a camper cannot hide within {HEARING_RANGE} clear hexes of the enemy {listeners[0]}."
    return None


def find_split_violation(view: View, piece: Piece, origin: Hex, target: Hex) -> str | None:
    if view.board.terrain[origin].cover >= 0 and piece.role is not Role.TRICKSTER:
        return f"Split needs Field, Brush, Forest or Boulders, and {origin} is {view.board.terrain[origin].label}."
    return hiding.find_split_space_violation(view, piece, origin, target)


def find_hideable_piece(view: View) -> Piece | None:
    piece = view.pieces[view.last_mover] if view.last_mover else None
    return piece if piece and not find_hide_violation(view, piece) else None


def list_split_hexes(view: View) -> list[Hex]:
    piece = find_hideable_piece(view)
    return (
        [location for location in get_neighbours(piece.at) if not find_split_violation(view, piece, piece.at, location)]
        if piece
        else []
    )


def validate_hide(view: View, order: Hide) -> None:
    piece = hiding.require_last_mover(view)
    raise_if_violated(find_hide_violation(view, piece))
    if order.split:
        raise_if_violated(find_split_violation(view, piece, piece.at, order.split))


def validate_planned_hide(view: View, order: Hide, piece: Piece, location: Hex, hex_count: int) -> None:
    """Reject a move-and-hide only for violations known from `view`, so that the error leaks no secret."""
    raise_if_violated(hiding.find_shared_hide_violation(view, piece, location))
    if get_visibility(view, piece, location) is Visibility.YES:
        query = " ".join(dict.fromkeys(("why", piece.at, location)))
        raise IllegalOrderError(
            f"Your camper would be seen on {location}, so it could not hide. `{query}` shows who is looking."
        )
    raise_if_violated(
        _find_running_violation(
            piece,
            hex_count,
            [enemy for enemy in _list_enemies_in_hearing_range(view, piece.side, location) if enemy.up],
        )
    )
    if order.split:
        raise_if_violated(find_split_violation(view, piece, location, order.split))


def apply_hide_if_legal(builder: StateBuilder, order: Hide) -> None:
    try:
        validate_hide(builder.build_view(builder.turn.side), order)
    except IllegalOrderError as error:
        builder.emit_private_event(builder.turn.side, HideFailed(str(error)))
        builder.has_revealed = True
    else:
        apply_hide(builder, order)


def apply_hide(builder: StateBuilder, order: Hide) -> None:
    side, location = builder.turn.side, builder.activation.at
    uses_quiet_feet = builder.activation.hexes >= MIN_RUNNING_HEXES and _list_enemies_in_hearing_range(
        builder.build_view(side), side, location
    )
    uses_hoodie = order.split and builder.board.terrain[location].cover >= 0
    if uses_quiet_feet or uses_hoodie:
        builder.identify_camper(location, by_ability=True)
    builder.emit_public_event(CamperHid(side, builder.get_public_role(location), location, order.split))
    known_role = builder.get_public_role(location) or builder.blocks[location].remembered_role
    builder.update_block(
        location,
        identified=False,
        watch=False,
        is_remembered_camper=not order.split,
        remembered_role=None if order.split else known_role,
    )
    builder.update_turn(activation=None)
    hiding.apply_hide(builder, location, order)
    spotting.resolve_spotting(builder)


def find_shell_violation(view: View, first: Piece, second: Piece) -> str | None:
    if violation := hiding.find_shell_violation(view, first, second):
        return violation
    visible_hexes = [piece.at for piece in (first, second) if get_visibility(view, piece, piece.at) is Visibility.YES]
    return (
        f"The Shell Game needs hidden blocks that no enemy can see, and {visible_hexes[0]} is in sight."
        if visible_hexes
        else None
    )


def apply_shell(builder: StateBuilder, order: Shell) -> None:
    """Both blocks keep only what was remembered of both, so that nothing discloses a swap."""
    hexes = (order.first_hex, order.second_hex)
    are_both_campers = all(builder.blocks[location].is_remembered_camper for location in hexes)
    for location in hexes:
        builder.update_block(location, is_remembered_camper=are_both_campers, remembered_role=None)
    hiding.apply_shell(builder, order)


def find_runner_violation(view: View, location: Hex) -> str | None:
    if not view.camp_runner:
        return "This game is being played without the Camp Runner option."
    if view.begun:
        return "The Camp Runner comes once, before anything else in your turn."
    if not view.side_summaries[view.side].supply:
        return "The Camp Runner needs a spare decoy, and your supply is empty."
    if not (
        view.is_vacant(location)
        and view.board.get_owner(location) is view.side
        and view.board.is_on_home_line(location)
    ):
        return f"The Camp Runner needs room on your home line, and {location} is taken or not on it."
    return None


def apply_runner(builder: StateBuilder, location: Hex) -> None:
    side = builder.turn.side
    builder.blocks[location] = builder.create_block(side)
    builder.update_camp(side, supply=builder.camps[side].supply - 1)
    builder.emit_public_event(RunnerArrived(side, location))
