"""The header: the round, whose view it is, and the score."""

from engine.core.sides import Side
from engine.games.jungle.view import View, get_status
from renders.components.colours import INK, TEAM_COLOURS, WHITE
from renders.components.header import (
    HEADER_HEIGHT,
    describe_carried_flags,
    format_viewer_label,
    get_outcome_banner,
    paint_banner,
)
from renders.components.team_symbols import build_piece_outline
from renders.core.canvas import Canvas
from renders.core.fonts import fit_font_size
from renders.core.pen import Pen, render_sprite

_MAX_BANNER_WIDTH = 560


def paint_game_header(canvas: Canvas, view: View) -> None:
    if view.outcome:
        paint_banner(canvas, *get_outcome_banner(view.outcome), _MAX_BANNER_WIDTH)
    else:
        flag_notes = describe_carried_flags({side: view.flags[side.enemy].carrier for side in Side})
        subtitle = " · ".join(
            [format_viewer_label(view.viewer), *(flag_notes if len(flag_notes) < 2 else ["both flags are taken"])]
        )
        paint_banner(canvas, None, get_status(view).heading, subtitle, _MAX_BANNER_WIDTH)
    canvas.blend_sprites(
        (render_sprite(100, _draw_score, side, view.scores[side]), (x, HEADER_HEIGHT // 2))
        for side, x in zip(Side, (704, 892), strict=True)
    )


def _draw_score(pen: Pen, side: Side, points: int) -> None:
    outline = build_piece_outline(side, 38 if side is Side.BLUE else 41)
    pen.draw_polygon([point + (48 if point.real > 0 else -48) for point in outline], TEAM_COLOURS[side].main, INK, 3)
    pen.draw_text(side.upper(), -38, 27, WHITE)
    pen.draw_text(str(points), 38, fit_font_size(str(points), 58, 70), WHITE)
