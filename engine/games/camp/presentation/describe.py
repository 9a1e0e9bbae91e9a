"""A text description of the board, for screen readers."""

from engine.games.camp.campers import SIGHT_RANGE
from engine.games.camp.terrain import Terrain
from engine.games.camp.view import Piece, View
from engine.summer.describe import describe_sides, describe_terrain, get_carrying_notes


def describe_view(view: View) -> str:
    terrain_text = describe_terrain(view.board, {terrain: terrain.label.title() for terrain in Terrain})
    return f"{describe_pieces(view)}\n{terrain_text}"


def describe_pieces(view: View) -> str:
    return describe_sides(view, _get_piece_notes)


def _get_piece_notes(piece: Piece) -> dict[str, object]:
    return {
        "face-up": piece.up,
        "hidden": piece.role and not piece.up,
        f"known to be the {(piece.remembered_role or '').title()}": piece.remembered_role,
        "a real camper": piece.decoy is False and not (piece.role or piece.remembered_role),
        f"sees {piece.sight}": piece.sight > SIGHT_RANGE,
        **get_carrying_notes(piece),
        "safe in bushes": piece.leaf,
        "moved": piece.moved,
    }
