"""The orders that can be given by tapping the picture."""

from collections.abc import Iterator
from functools import partial

from engine.core.board_actions import BoardAction
from engine.games.scramble import legal_orders, status
from engine.games.scramble.legal_orders import LegalMove
from engine.games.scramble.rules import activations, concealment, moving, spotting
from engine.games.scramble.rules.paths import Pathfinder
from engine.games.scramble.view import Piece, View
from engine.games.scramble.vision.spotters import Visibility
from engine.summer.board_actions import (
    IRREVERSIBLE_WARNING,
    SEEN_WARNING,
    list_setup_actions,
    list_shell_actions,
    list_sniff_actions,
    list_split_actions,
)
from engine.summer.campers import Role

_VISIBILITY_WARNINGS = {Visibility.YES: SEEN_WARNING, Visibility.MAYBE: "Might be seen"}


def list_board_actions(view: View) -> list[BoardAction]:
    if view.question == "setup":
        return list_setup_actions(view)
    if view.question != "turn":
        return []
    actions = [action for piece in status.list_ready_pieces(view) for action in _generate_activations(view, piece)]
    actions += [
        BoardAction(f"pickup {piece.at}", (piece.at,), "Pick up the flag")
        for piece in legal_orders.list_pickup_pieces(view)
    ]
    if hider := concealment.find_hideable_piece(view):
        actions += [
            BoardAction("hide", (hider.at,), "Hide"),
            *list_split_actions(view, concealment.list_split_hexes(view)),
        ]
    return actions if view.head_start else [*actions, *_generate_free_actions(view)]


def _generate_activations(view: View, piece: Piece) -> Iterator[BoardAction]:
    if not moving.find_escort_violation(view, piece):
        label = "Walk the flag home" if piece.walking else "Walk to the jail"
        yield BoardAction(f"escort {piece.at}", (piece.at,), label, warnings=("Finds its own way",))
    if activations.find_move_violation(view, piece):
        return
    for run in (False, True) if piece.role and not piece.up else (False,):
        pathfinder = Pathfinder(view, piece, run=run)
        if stay := legal_orders.find_stay_order(pathfinder):
            label, order = stay
            yield BoardAction(order, (piece.at,), label, warnings=("Breaks cover",) * run)
        for move in legal_orders.list_moves(pathfinder):
            yield BoardAction(
                move.order,
                (piece.at, move.destination),
                f"{'Break cover' if run else 'Move'} to {move.destination}",
                move.path,
                f"{move.mp} MP" if move.mp else "",
                _list_move_warnings(pathfinder, move),
            )
    for tag in legal_orders.list_tags(view, piece):
        label = f"{tag.label} (card +{tag.bonus})"
        yield BoardAction(tag.order, (piece.at, tag.path[-1]), label, tag.path, f"{tag.mp} MP", (IRREVERSIBLE_WARNING,))


def _list_move_warnings(pathfinder: Pathfinder, move: LegalMove) -> tuple[str, ...]:
    view, piece = pathfinder.view, pathfinder.piece
    marker = view.markers.get(move.destination)
    frees_prisoners = view.jails.get(move.destination) is view.side.enemy and view.side_summaries[view.side].jailed
    warnings = (
        pathfinder.breaks_cover and "Breaks cover",
        move.ability and f"{move.ability} identifies it",
        not piece.identified and _VISIBILITY_WARNINGS.get(move.visibility),
        (frees_prisoners or (marker and not marker.exposed and marker.side is not view.side)) and IRREVERSIBLE_WARNING,
    )
    return tuple(warning for warning in warnings if isinstance(warning, str) and warning)


def _generate_free_actions(view: View) -> Iterator[BoardAction]:
    yield from list_shell_actions(view, partial(concealment.find_shell_violation, view))
    yield from list_sniff_actions(view, partial(spotting.find_sniff_violation, view))
    if captain := view.find_face_up_camper(Role.CAPTAIN):
        # The warning also stops a tap that was meant to select the teammate from sending the order.
        warning = "Once a turn" if captain.identified else "Identifies your Captain"
        for piece in legal_orders.list_whistle_targets(view):
            label = f"Whistle: +1 MP for {piece}"
            yield BoardAction(f"whistle {piece.at}", (captain.at, piece.at), label, cost="+1 MP", warnings=(warning,))
    for location in legal_orders.list_runner_hexes(view):
        label = f"Camp Runner on {location}"
        yield BoardAction(f"runner {location}", (location,), label, warnings=("Spends a spare decoy",))
