"""The header at the top of every board image."""

from collections.abc import Mapping

from engine.core.events import EVERYTHING, PUBLIC, Viewer
from engine.core.formatting import capitalise_first
from engine.core.ruleset import Outcome
from engine.core.sides import Side
from renders.components.colours import CREAM, GOLD, INK, MIST, PANEL, TEAM_COLOURS, WHITE
from renders.core.canvas import Canvas
from renders.core.fonts import ANCHOR_RIGHT, paint_text
from renders.core.palette import Colour
from renders.core.pen import Pen, render_sprite

IMAGE_WIDTH = 1000
HEADER_HEIGHT = 100
MARGIN = 24

_MAX_TITLE_WIDTH = 720
_SPECTATOR_LABELS = {PUBLIC: "Public view", EVERYTHING: "Secrets shown"}


def format_viewer_label(viewer: Viewer) -> str:
    return _SPECTATOR_LABELS.get(viewer, f"{viewer.title()}’s view")


def describe_carried_flags(carriers: Mapping[Side, str | None]) -> list[str]:
    """`carriers` maps each side to the name of its flag carrier, or None."""
    return [f"{carrier.title()} has {side.enemy.title()}’s flag" for side, carrier in carriers.items() if carrier]


def get_outcome_banner(outcome: Outcome) -> tuple[Side | None, str, str]:
    """Return the (banner side, title, subtitle) of a finished game."""
    winner = Side(outcome.winner) if outcome.winner else None
    return winner, f"Game over · {outcome.headline}{'!' * bool(winner)}", capitalise_first(outcome.reason)


def paint_banner(
    canvas: Canvas, banner_side: Side | None, title: str, subtitle: str, max_width: int = _MAX_TITLE_WIDTH
) -> None:
    background = _get_banner_colour(banner_side)
    canvas.fill_box(background, (0, 0, IMAGE_WIDTH, HEADER_HEIGHT))
    paint_text(canvas, title, (MARGIN, 49), 44, WHITE, background, max_width)
    paint_text(canvas, subtitle, (MARGIN, 88), 28, CREAM, background, max_width)


def paint_header(
    canvas: Canvas,
    viewer: Viewer,
    outcome: Outcome | None,
    mover: Side | None,
    title: str,
    subtitle: str,
    move_indicators: tuple[bool, ...],
) -> None:
    """Paint the banner, viewer label and `move_indicators` (True if unused). `outcome` overrides the turn details."""
    # In an animation, a banner in the mover's colour would flash.
    banner_side = None if viewer == EVERYTHING else mover
    if outcome:
        (banner_side, title, subtitle), move_indicators = get_outcome_banner(outcome), ()
    paint_banner(canvas, banner_side, title, subtitle)
    right, max_width = IMAGE_WIDTH - MARGIN, IMAGE_WIDTH - _MAX_TITLE_WIDTH - 2 * MARGIN - 8
    paint_text(
        canvas,
        format_viewer_label(viewer),
        (right, 44 if move_indicators else 62),
        32,
        WHITE,
        _get_banner_colour(banner_side),
        max_width,
        ANCHOR_RIGHT,
    )
    pitch = min(38, max_width // max(len(move_indicators), 1))
    indicators = enumerate(reversed(move_indicators))
    canvas.blend_sprites(
        (render_sprite(100 * pitch // 38, _draw_move_indicator, is_available), (right - 15 - pitch * index, 76))
        for index, is_available in indicators
    )


def _get_banner_colour(banner_side: Side | None) -> Colour:
    return TEAM_COLOURS[banner_side].dark if banner_side else PANEL


def _draw_move_indicator(pen: Pen, is_available: bool) -> None:
    pen.draw_disc(0, 15, GOLD if is_available else MIST)
    pen.draw_disc(0, 12, GOLD if is_available else INK)
