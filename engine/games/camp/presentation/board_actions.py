"""The orders that a player can give by tapping the picture."""

from collections.abc import Iterator
from functools import partial

from engine.core.board_actions import BoardAction
from engine.core.hexes import get_distance
from engine.games.camp.campers import SIGHT_RANGE, Card
from engine.games.camp.move_options import (
    Feature,
    MoveOption,
    Selection,
    can_break_cover,
    get_open_move_selection,
    is_in_tag_range,
    list_movable_pieces,
    list_move_options,
)
from engine.games.camp.rules import concealment, spotting, tagging
from engine.games.camp.rules.paths import Pathfinder
from engine.games.camp.terrain import Terrain
from engine.games.camp.view import View
from engine.summer.board_actions import (
    IRREVERSIBLE_WARNING,
    SEEN_WARNING,
    list_setup_actions,
    list_shell_actions,
    list_sniff_actions,
    list_split_actions,
)
from engine.summer.campers import Role
from engine.summer.rules import hiding


def list_board_actions(view: View) -> list[BoardAction]:
    match view.question:
        case "setup":
            return list_setup_actions(view)
        case "turn":
            return list(_generate_turn_actions(view))
        case "tag":
            return [
                BoardAction(offer.format_order(card), (offer.defender, offer.raider), card.label, cost="Tag")
                for offer in view.offers
                for card in Card
            ]
        case "dodge" if view.duel:
            return [
                BoardAction(f"dodge {location}", (location,), f"Dodge to {location}", (view.duel.raider, location))
                for location in tagging.list_escape_hexes(view)
            ]
    return []


def _generate_turn_actions(view: View) -> Iterator[BoardAction]:
    if selection := get_open_move_selection(view):
        yield from (_build_move_action(view, option, "Step") for option in list_move_options(view, selection))
        return
    for rally in (False, True):
        for piece in list_movable_pieces(view, rally=rally):
            for run in (False, True) if can_break_cover(piece) else (False,):
                yield from _generate_move_actions(view, Selection(piece, rally, run))
    if hideable_piece := concealment.find_hideable_piece(view):
        yield BoardAction("hide", (hideable_piece.at,), "Hide", warnings=("No powers while hidden",))
    yield from list_split_actions(view, concealment.list_split_hexes(view))
    yield from list_shell_actions(view, partial(hiding.find_shell_violation, view))
    yield from list_sniff_actions(view, partial(spotting.find_sniff_violation, view))


def _generate_move_actions(view: View, selection: Selection) -> Iterator[BoardAction]:
    piece = selection.piece
    pathfinder = Pathfinder(view, piece, run=selection.run)
    for option in list_move_options(view, selection):
        yield _build_move_action(view, option, "Move")
        # The only effect of a stepwise move is a tag before the move ends.
        if option.feature is Feature.TAG_RANGE and pathfinder.role and not pathfinder.is_move_exhausted(option.path):
            step_option = option._replace(selection=selection._replace(step=True))
            yield _build_move_action(view, step_option, "Tag on the way")
    if not pathfinder.find_destination_violation(piece.at):
        yield BoardAction(
            selection.format_order(piece.at),
            (piece.at,),
            _format_label(selection, "Stay here"),
            warnings=_list_selection_warnings(selection) or ("Uses a move",),
        )


def _build_move_action(view: View, option: MoveOption, verb: str) -> BoardAction:
    """During an open move the block is already selected, so the destination is the only target."""
    selection = option.selection
    return BoardAction(
        option.order,
        (option.destination,) if view.move else (selection.piece.at, option.destination),
        _format_label(selection, verb),
        option.path,
        f"{option.cost} MP",
        _list_selection_warnings(selection) + _list_destination_warnings(view, option),
    )


def _format_label(selection: Selection, verb: str) -> str:
    return ("Rally: " * selection.rally + (f"break cover, {verb}" if selection.run else verb)).capitalize()


def _list_selection_warnings(selection: Selection) -> tuple[str, ...]:
    return ("Uses Rally",) * selection.rally + ("Breaks cover",) * selection.run


def _list_destination_warnings(view: View, option: MoveOption) -> tuple[str, ...]:
    piece, location = option.selection.piece, option.destination
    if option.feature is Feature.WIN:
        return ()
    is_taggable = (
        not piece.decoy
        and view.board.terrain[location] is not Terrain.BUSHES
        and any(is_in_tag_range(view, enemy, enemy.at, location) for enemy in view.list_pieces(piece.side.enemy))
    )
    warnings = {
        SEEN_WARNING: option.is_spotted,
        "The decoy will be lost": option.is_spotted and piece.decoy,
        "Ends the move": option.has_forced_stop,
        "May be tagged": is_taggable,
        IRREVERSIBLE_WARNING: _is_revealing(view, option),
    }
    return tuple(warning for warning, applies in warnings.items() if applies)


def _is_revealing(view: View, option: MoveOption) -> bool:
    """Whether the move spots a hidden enemy, looks under a marker or frees prisoners."""
    piece, location = option.selection.piece, option.destination
    is_face_up = piece.up or option.selection.run or option.is_spotted
    sight = SIGHT_RANGE + (is_face_up and piece.role is Role.LOOKOUT)
    marker = view.markers.get(location)
    return bool(
        (marker and not marker.exposed)
        or (location in view.jails and view.side_summaries[piece.side].jailed)
        or any(
            not enemy.up and get_distance(enemy.at, location) <= sight for enemy in view.list_pieces(piece.side.enemy)
        )
    )
