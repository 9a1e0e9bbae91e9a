"""Projects the state onto a view. Fields are included explicitly, so a new secret is hidden by default."""

from collections.abc import Callable, Iterator
from typing import Any

from engine.core.events import EVERYTHING, Viewer
from engine.core.hexes import Hex, get_coordinates, sort_hexes
from engine.core.sides import Side
from engine.summer.campers import Role
from engine.summer.state import AnyState, BaseBlock, Camp
from engine.summer.view import BasePiece, Marker, SideSummary


def build_shared_view_fields(
    state: AnyState, viewer: Viewer, build_piece: Callable[[Hex], BasePiece], team_size: int
) -> dict[str, Any]:
    """The fields of a `BaseView`."""
    turn = state.turn
    own_sides = [side for side in Side if viewer in (side, EVERYTHING)]
    visible_sides = list(Side) if turn.number else own_sides
    markers = [marker for side in visible_sides for marker in _build_markers(side, state.camps[side], viewer)]
    return {
        "viewer": viewer,
        "rows": state.rows,
        "turn": turn.number,
        "mover": turn.side,
        "pieces": {
            location: build_piece(location)
            for location in sort_hexes(state.blocks)
            if state.blocks[location].side in visible_sides
        },
        "markers": {marker.at: marker for marker in sorted(markers, key=lambda marker: get_coordinates(marker.at))},
        "side_summaries": {
            side: _build_side_summary(side, state.camps[side], side in own_sides, side in visible_sides, team_size)
            for side in Side
        },
        "arrows": state.arrows,
        "shelled": turn.shelled,
        "sniffed": turn.sniffed,
        "last_mover": turn.last_mover if turn.side in own_sides else None,
        "turn_limit": state.turn_limit,
        "tie_break": state.tie_break,
        "outcome": state.outcome,
    }


def build_shared_piece_fields(block: BaseBlock, viewer: Viewer) -> dict[str, Any]:
    """The fields of a `BasePiece`, except `at` and `role`."""
    is_own = viewer in (block.side, EVERYTHING)
    return {
        "side": block.side,
        "up": block.up,
        "decoy": get_decoy_status(block, viewer),
        "carrying": block.carrying,
        "walking": block.walking,
        "prisoner": block.prisoner,
        "moved": is_own and block.moved,
    }


def get_decoy_status(block: BaseBlock, viewer: Viewer) -> bool | None:
    """Return whether `block` is a decoy, or None if `viewer` cannot tell."""
    is_known = block.up or viewer in (block.side, EVERYTHING) or (block.sniffed and viewer == block.side.enemy)
    return block.role is None if is_known else None


def _build_markers(side: Side, camp: Camp, viewer: Viewer) -> Iterator[Marker]:
    for location in (*camp.tents, *([camp.flag] if camp.flag else [])):
        if camp.flag_known or viewer in (side, EVERYTHING) or (viewer == side.enemy and location in camp.sniffed):
            is_flag = location == camp.flag
            is_dropped = is_flag and location != camp.flag_home
            yield Marker(side, location, "flag" if is_flag else "tent", camp.flag_known, is_dropped)
        else:
            yield Marker(side, location)


def _build_side_summary(side: Side, camp: Camp, is_own: bool, is_visible: bool, team_size: int) -> SideSummary:
    known_roles = camp.team if is_own else (Role.CAPTAIN, *camp.shown)
    roster = tuple(role for role in Role if role in known_roles)
    return SideSummary(
        side=side,
        roster=roster,
        unknown=0 if is_own else max(0, team_size - len(roster)),
        jail=camp.jail if is_visible else None,
        jailed=camp.jailed,
        supply=camp.supply,
        flag_home=camp.flag_home if is_own or camp.flag_known else None,
    )
