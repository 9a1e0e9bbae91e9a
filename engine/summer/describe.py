"""Text descriptions of the board, for screen readers."""

from collections.abc import Callable, Iterator, Mapping

from engine.core.formatting import format_count, format_list
from engine.core.hexes import format_hex
from engine.core.sides import Side
from engine.summer.board import AnyBoard, Ground
from engine.summer.view import AnyView, BasePiece, BaseView, P_co

SETUP_PENDING_TEXT = "The game has not begun. Keep this camp or change it, then say `ready`."


def describe_sides(view: BaseView[P_co], get_notes: Callable[[P_co], Mapping[str, object]]) -> str:
    """`get_notes` maps a piece to game-specific notes, each included if its value is truthy."""
    sides = (line for side in (view.side, view.side.enemy) for line in _describe_side(view, side, get_notes))
    return "\n".join((f"{view.heading}.", *sides, *filter(None, [view.limit_text])))


def _describe_side(
    view: BaseView[P_co], side: Side, get_notes: Callable[[P_co], Mapping[str, object]]
) -> Iterator[str]:
    name, side_summary = side.title(), view.side_summaries[side]
    if not side_summary.jail:
        yield f"{name}'s camp is secret until both are ready."
        return
    pieces = "; ".join(_describe_piece(piece, get_notes(piece)) for piece in view.list_pieces(side))
    yield f"{name} blocks: {pieces or 'none'}."
    landmarks = [f"{marker.label} {marker.at}" for marker in view.markers.values() if marker.side is side]
    if side_summary.flag_home and side_summary.flag_home not in view.markers:
        landmarks.append(f"the flag belongs on {side_summary.flag_home}")
    yield f"{name} camp: {', '.join([*landmarks, f'jail {side_summary.jail}'])}."
    team = [role.title() + " (in jail)" * (role in side_summary.jailed) for role in side_summary.roster]
    team += [f"{side_summary.unknown} unknown"] * bool(side_summary.unknown)
    yield f"{name} team: {format_list(team)}; {format_count(side_summary.supply, 'spare decoy')}."


def _describe_piece(piece: BasePiece, notes: Mapping[str, object]) -> str:
    return ", ".join([f"{piece.label} {piece.at}", *(note for note, applies in notes.items() if applies)])


def get_carrying_notes(piece: BasePiece) -> dict[str, object]:
    return {
        "carrying the flag": piece.carrying,
        "walking the flag home": piece.walking,
        f"escorting the {(piece.prisoner or '').title()}": piece.prisoner,
    }


def describe_terrain(board: AnyBoard, headings: Mapping[Ground, str]) -> str:
    """`headings` gives the heading of each terrain's list of hexes."""
    introduction = (
        f"The board runs from a1 to {format_hex(board.width - 1, board.height)}. Blue owns rows 1 to "
        f"{board.height // 2}. Even rows sit half a hex towards the later letters, so c3 touches "
        "b3, d3, b2, c2, b4 and c4."
    )
    terrain_lines = (
        f"{heading}: {', '.join(hexes)}."
        for terrain, heading in headings.items()
        if not terrain.is_open and (hexes := board.list_terrain_hexes(terrain))
    )
    return "\n".join((introduction, *terrain_lines))


def describe_wait(view: AnyView) -> str:
    if view.outcome:
        return str(view.outcome)
    return f"Waiting for {view.mover.title()} to play." if view.turn else "The game begins when both camps are ready."
