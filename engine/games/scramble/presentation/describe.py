"""Text description of a view, for screen readers."""

from engine.core.formatting import format_count
from engine.core.sides import Side
from engine.games.scramble.campers import format_signed
from engine.games.scramble.terrain import Terrain
from engine.games.scramble.view import Hand, Piece, View
from engine.summer.describe import describe_sides, describe_terrain, get_carrying_notes


def describe_view(view: View) -> str:
    terrain_text = describe_terrain(
        view.board, {kind: f"{kind.label.title()} ({describe_terrain_effects(kind)})" for kind in Terrain}
    )
    return f"{describe_pieces(view)}\n{terrain_text}"


def describe_terrain_effects(terrain: Terrain) -> str:
    if not terrain.cost:
        return "closed"
    notes = [f"cover {format_signed(terrain.cover)}"] * bool(terrain.cover) + ["blocks sight"] * terrain.blocks_sight
    return ", ".join([f"{terrain.cost} MP", *notes])


def describe_pieces(view: View) -> str:
    lines = [describe_sides(view, _get_piece_notes)]
    if view.turn:
        lines += [_describe_hand(side, view.hands[side]) for side in (view.side, view.side.enemy)]
    if scramble := view.scramble:
        lines.append(
            f"Scramble: {scramble.tagger} at +{scramble.tagger_base} tags {scramble.raider} at +{scramble.raider_base}."
        )
    return "\n".join(lines)


def _get_piece_notes(piece: Piece) -> dict[str, object]:
    return {
        "identified": piece.identified,
        "revealed": piece.up and not piece.identified,
        "hidden": piece.role and not piece.up,
        f"known to be the {(piece.remembered_role or '').title()}": piece.remembered_role,
        "a real camper": (piece.decoy is False or piece.is_remembered_camper)
        and not (piece.role or piece.remembered_role or piece.up),
        "On Watch": piece.watch,
        "Winded": piece.winded,
        "+1 MP": piece.whistled,
        **get_carrying_notes(piece),
        "acted": piece.moved,
    }


def _describe_hand(side: Side, hand: Hand) -> str:
    held = " ".join(map(str, hand.cards)) or format_count(hand.size, "card")
    return f"{side.title()} holds {held}; played {' '.join(map(str, hand.played)) or 'none'}."
