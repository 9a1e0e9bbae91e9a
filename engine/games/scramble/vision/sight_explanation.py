"""Explanation of a sight calculation, limited to what the viewer knows."""

from collections.abc import Callable, Sequence

from msgspec.structs import replace

from engine.core.formatting import format_list
from engine.core.hexes import Hex, get_distance, sort_hexes
from engine.games.scramble.campers import format_signed, get_exposure
from engine.games.scramble.terrain import Terrain
from engine.games.scramble.view import Piece, View
from engine.games.scramble.vision.sight import count_brush_between, get_hexes_between
from engine.games.scramble.vision.spotters import (
    Visibility,
    get_visibility_from,
    list_possible_roles,
    list_possible_spotters,
)
from engine.summer.campers import Role

_VERDICTS = {Visibility.YES: "Seen", Visibility.MAYBE: "Might be seen", Visibility.NO: "Not seen"}


def get_target_piece(view: View, location: Hex) -> Piece:
    """Return the piece on `location`, or a hypothetical decoy of the viewer's if it is empty."""
    return view.pieces.get(location) or Piece(view.side, location, decoy=True)


def explain_visibility(view: View, location: Hex, origin: Hex) -> str:
    """Describe which enemies would see the block on `origin` if it stood on `location`."""
    if violation := view.board.find_passability_violation(location):
        return violation
    if origin != location and (origin not in view.pieces or location in view.pieces):
        return f"{location} already holds a block." if origin in view.pieces else f"There is no block on {origin}."
    target, terrain = replace(get_target_piece(view, origin), at=location), view.board.terrain[location]
    exposures = [get_exposure(role) for role in list_possible_roles(view, target)]
    target_text = f"{target.side.title()}'s {target}" if origin in view.pieces else f"A {target.side.title()} {target}"
    total = _format_range([exposure + terrain.cover for exposure in exposures], format_signed)
    lines = [
        f"{target_text}: Exposure {total} "
        f"(its own {_format_range(exposures, format_signed)}, {terrain.label} {format_signed(terrain.cover)})."
    ]
    watchers = sorted(
        (piece for piece in view.list_pieces(target.side.enemy) if piece.up),
        key=lambda piece: get_distance(piece.at, location),
    )
    lines += [
        f"- **{_describe_verdict(view, watcher, target)}** by the {watcher}: "
        f"{_describe_calculation(view, watcher, target, total)}."
        for watcher in watchers
    ]
    return "\n".join(lines if watchers else [*lines, f"{target.side.enemy.title()} has no revealed camper to see it."])


def _describe_verdict(view: View, watcher: Piece, target: Piece) -> str:
    seen = get_visibility_from(view, watcher, target, target.at)
    # A block on the board that is still unidentified cannot have been spotted.
    is_resolved = seen is Visibility.MAYBE and target.at in view.pieces and not target.identified
    return "Not spotted" if is_resolved else _VERDICTS[seen]


def _describe_calculation(view: View, watcher: Piece, target: Piece, total: str) -> str:
    board, location = view.board, target.at
    distance, brush = get_distance(watcher.at, location), count_brush_between(board, watcher.at, location)
    if distance == 1:
        return "it is adjacent"
    if brush is None:
        crossed = sort_hexes(board.terrain.keys() & frozenset.union(*get_hexes_between(watcher.at, location)))
        obstacles = [
            f"{board.terrain[obstacle].label} on {obstacle}"
            for obstacle in crossed
            if board.terrain[obstacle].blocks_sight
        ]
        return f"the line is blocked by {format_list(obstacles[:2])}"
    spotters = list_possible_spotters(view, watcher)
    bonuses = ["+1 Boulders"] * (board.terrain[watcher.at] is Terrain.BOULDERS) + ["+1 On Watch"] * watcher.watch
    eyes = _format_range([spotter.get_eyes(board) for spotter in spotters]) + f" (with {format_list(bonuses)})" * bool(
        bonuses
    )
    lookouts = [spotter.role is Role.LOOKOUT for spotter in spotters]
    eagle_eye_note = " (ignored by Eagle Eye)" if all(lookouts) else " (unless it has Eagle Eye)" * any(lookouts)
    ranges = [
        spotter.get_range(board, location, role) or 0
        for spotter in spotters
        for role in list_possible_roles(view, target)
    ]
    brush_text = f" − {brush} Brush{eagle_eye_note}" * bool(brush)
    return f"Eyes {eyes} + Exposure {total}{brush_text} = Range {_format_range(ranges)}, at distance {distance}"


def _format_range(numbers: Sequence[int], format_number: Callable[[int], str] = str) -> str:
    return " to ".join(map(format_number, sorted({min(numbers), max(numbers)}))).replace("-", "−")
