"""The visible effects of camp and scramble events."""

from collections.abc import Iterable, Mapping
from typing import Any

from msgspec.structs import replace

from engine.core.events import EventPayload
from engine.core.hexes import Hex, Path, sort_hexes
from engine.core.sides import Side
from engine.games.camp import events as camp
from engine.games.camp.view import View as CampView
from engine.games.scramble import events as scramble
from engine.games.scramble.view import View as ScrambleView
from engine.summer import events as shared
from engine.summer.view import AnyView, Arrow, BasePiece
from renders.animation.frames import Frame

type _PieceChanges = Mapping[Hex, BasePiece | None]
"""The new piece on each hex, or None for a removed one."""


def refine_frame(frame: Frame, payload: EventPayload) -> list[Frame]:
    view: AnyView = frame.view
    if journey := payload.get_journey():
        return _list_move_frames(frame, journey.path)
    match payload:
        case scramble.CardsDrawn() | scramble.DeckReshuffled():
            return []
        case camp.TagAttempted(at=location) | scramble.TagAttempted(at=location):
            return [replace(frame, marked_locations=(location,), is_attack=True)]
        case camp.Duelled(side, raider, card, guess):
            locations = tuple(piece.at for piece in view.list_pieces(side.enemy) if piece.role is raider)
            frame = replace(frame, marked_locations=locations)
            return [frame] if card in guess else _list_catch_frames(frame, dict.fromkeys(locations))
        case scramble.ScrambleResolved(scramble=tag):
            frame = replace(frame, marked_locations=(tag.raider,))
            has_entered = tag.enters and not view.get_landmark_owner(tag.raider)
            changes = {tag.tagger: None, tag.raider: view.pieces.get(tag.tagger)} if has_entered else {tag.raider: None}
            return _list_catch_frames(frame, changes) if payload.is_caught else [frame]
        case shared.ShellGamePlayed(_, first_hex, second_hex):
            return [replace(frame, marked_locations=(first_hex, second_hex))]
    pieces, locations = _get_changed_pieces(view, payload), (payload.at,) if hasattr(payload, "at") else ()
    return [replace(frame, view=_update_pieces(view, pieces), marked_locations=tuple(pieces) or locations)]


def _list_move_frames(frame: Frame, path: Path) -> list[Frame]:
    """Return a frame for each vacant hex of `path`, with the board's own arrow up to it."""
    view: AnyView = frame.view
    if len(path) == 1 or not (piece := view.pieces.get(path[0])):
        return [frame]
    is_head_start = isinstance(view, ScrambleView) and view.head_start and piece.side is view.mover
    frames = []
    for index, location in enumerate(path):
        is_last = index == len(path) - 1
        if is_last or not index or location not in view.pieces:
            arrows = (*view.arrows, Arrow(piece.side, view.turn, "move", path[: index + 1])) if index else view.arrows
            moved_view = replace(_update_pieces(view, {path[0]: None, location: piece}), arrows=arrows)
            frames.append(
                Frame(
                    moved_view,
                    frame.caption,
                    (location,),
                    is_key=is_head_start and is_last,
                    is_intermediate=not is_last,
                )
            )
    return frames


def _list_catch_frames(frame: Frame, changes: _PieceChanges) -> list[Frame]:
    frame = replace(frame, is_attack=True)
    return [replace(frame, is_key=True), replace(frame, view=_update_pieces(frame.view, changes), is_intermediate=True)]


def _get_changed_pieces(view: AnyView, payload: EventPayload) -> _PieceChanges:
    match payload:
        case shared.Spotted(_, None, location):
            return {location: None}
        case (
            shared.Spotted(_, role, location)
            | camp.BrokeCover(_, role, location)
            | scramble.Identified(_, role, location)
        ):
            return _change_piece(view, location, up=True, role=role, decoy=False)
        case scramble.BrokeCover(_, location):
            return _change_piece(view, location, up=True, decoy=False)
        case camp.Hid(side, _, location, split) | scramble.CamperHid(side, _, location, split):
            return _create_hidden_blocks(view, side, (location, split) if split else (location,))
        case scramble.RunnerArrived(side, location):
            return _create_hidden_blocks(view, side, (location,))
        case shared.Jailbreak(side, landed=locations):
            rescuer_hexes = (location for location, owner in view.jails.items() if owner is side.enemy)
            return {**dict.fromkeys(rescuer_hexes), **_create_hidden_blocks(view, side, locations)}
        case shared.FlagTaken(at=location, own=is_own_flag):
            return _change_piece(view, location, walking=is_own_flag, carrying=not is_own_flag)
    return {}


def _change_piece(view: AnyView, location: Hex, **changes: Any) -> _PieceChanges:
    return {location: replace(piece, **changes)} if (piece := view.pieces.get(location)) else {}


def _create_hidden_blocks(view: AnyView, side: Side, locations: Iterable[Hex]) -> _PieceChanges:
    piece_type = type(next(iter(view.pieces.values())))
    return {location: piece_type(side, location) for location in locations}


def _update_pieces(view: AnyView, changes: _PieceChanges) -> AnyView:
    """Also clear the prompt and other fields that name a piece's hex, which may become vacant."""
    pieces = {**view.pieces, **changes}
    cleared_fields: dict[str, Any] = {"offers": ()} if isinstance(view, CampView) else {}
    return replace(
        view,
        pieces={
            location: replace(piece, at=location) for location in sort_hexes(pieces) if (piece := pieces[location])
        },
        last_mover=None,
        question=None,
        **cleared_fields,
    )
