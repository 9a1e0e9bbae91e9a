"""The activation lifecycle."""

from engine.core.hexes import Hex, Path
from engine.games.scramble.events import BrokeCover
from engine.games.scramble.rules import concealment, spotting
from engine.games.scramble.rules.paths import Pathfinder
from engine.games.scramble.state_builder import StateBuilder
from engine.games.scramble.view import Activation, Piece, View
from engine.games.scramble.vision.spotters import Visibility, get_visibility


def find_activation_violation(view: View, piece: Piece) -> str | None:
    if view.find_open_activation(piece):
        return None
    if view.head_start and view.begun:
        return "The head start is one activation. `end` hands over to the other side."
    if piece.moved:
        return f"Your {piece} has had its activation this turn. To move and tag in one, give only `tag`."
    return None


def find_move_violation(view: View, piece: Piece) -> str | None:
    if piece.prisoner or piece.walking:
        activity = "walking your flag home" if piece.walking else "escorting a prisoner"
        return f"Your {piece} is {activity}, and finds its own way: on `escort {piece.at}`, or as your turn ends."
    if must_pick_up(view, piece):
        return f"Your {piece} is standing on your dropped flag, and must take it home: `pickup {piece.at}`."
    return find_activation_violation(view, piece)


def must_pick_up(view: View, piece: Piece) -> bool:
    """Without this rule, two defenders could alternate on their dropped flag and block it indefinitely."""
    marker = view.markers.get(piece.at)
    return bool(marker and marker.dropped and marker.side is piece.side and not (piece.moved or piece.prisoner))


def begin_activation(builder: StateBuilder, pathfinder: Pathfinder) -> None:
    """Start an activation for `pathfinder.piece`, unless it has an open one, and break cover if needed."""
    side, location = builder.turn.side, pathfinder.piece.at
    if not pathfinder.open_activation:
        clear_activation(builder)
        builder.update_turn(activation=Activation(location, pathfinder.mp))
        builder.update_block(location, moved=True)
    if pathfinder.breaks_cover:
        builder.update_block(location, up=True, sniffed=False)
        builder.emit_public_event(BrokeCover(side, location))


def advance_piece(builder: StateBuilder, path: Path, cost: int = 0) -> None:
    builder.move_block(path, "move")
    builder.update_activation(
        at=path[-1], mp=builder.activation.mp - cost, hexes=builder.activation.hexes + len(path) - 1
    )


def finish_action(builder: StateBuilder, *, can_continue: bool = False) -> None:
    """Resolve On Watch, spotting and hide eligibility. With `can_continue`, stay open while MP remain."""
    location = builder.activation.at
    builder.update_activation(open=can_continue and builder.activation.mp > 0)
    if (
        not (builder.activation.open or builder.activation.hexes)
        and location in builder.blocks
        and builder.blocks[location].up
    ):
        builder.update_block(location, watch=True)
    builder.update_turn(last_mover=location if location in builder.blocks else None)
    spotting.resolve_spotting(builder)
    if location in builder.blocks and builder.blocks[location].up:
        _update_seen_flag(builder, location)


def _update_seen_flag(builder: StateBuilder, location: Hex) -> None:
    """Set `Activation.seen`. It leaks the enemy's Eyes, so it is computed only if no other rule forbids hiding."""
    view = builder.build_view(builder.turn.side)
    piece = view.pieces[location]
    can_otherwise_hide = not concealment.find_public_hide_violation(view, piece, builder.activation.hexes)
    builder.update_activation(seen=can_otherwise_hide and bool(spotting.list_spotters_of(builder, location)))
    builder.prevents_undo |= can_otherwise_hide and get_visibility(view, piece, location) is Visibility.MAYBE


def clear_activation(builder: StateBuilder) -> None:
    """Discard the latest activation, which ends its opportunity to hide."""
    builder.update_turn(activation=None, last_mover=None, begun=True)
