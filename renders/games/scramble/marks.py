"""The badges and highlights that only this game needs."""

from engine.core.sides import Side
from renders.components.colours import CREAM, GLOW, GOLD, INK, ORANGE, TEAM_COLOURS, WATER, WHITE
from renders.components.icons import draw_badge
from renders.components.team_symbols import PIECE_RADIUS, build_piece_outline
from renders.core.hexgrid import build_hexagon
from renders.core.pen import Pen, build_star
from renders.summer.marks import EYE_OUTLINE, WARNING_COLOUR


def draw_ready_outline(pen: Pen, side: Side) -> None:
    """Draw the outline behind a block that can still act."""
    pen.with_transform(2j).draw_polygon(build_piece_outline(side, PIECE_RADIUS + 12), GOLD, INK, 2)
    pen.with_transform(2j).draw_polygon(build_piece_outline(side, PIECE_RADIUS + 6), WHITE)


def draw_seen_destination(pen: Pen) -> None:
    pen.draw_polygon(build_hexagon(83), TEAM_COLOURS[Side.RED].light, WARNING_COLOUR, 3.6)


def draw_possibly_seen_destination(pen: Pen) -> None:
    pen.draw_polygon(build_hexagon(83), GLOW)
    pen.draw_dashes(build_hexagon(83), WARNING_COLOUR, 5.5, 12)


def draw_sight_dot(pen: Pen, is_certain: bool) -> None:
    pen.draw_disc(0, 9, WHITE)
    pen.draw_disc(0, 6.5, WARNING_COLOUR if is_certain else ORANGE)


def draw_watch_badge(pen: Pen) -> None:
    draw_badge(pen, GOLD)
    pen.with_transform(scale=0.46).draw_polygon(EYE_OUTLINE, WHITE, INK, 3.5)
    pen.draw_disc(0, 5, INK)


def draw_winded_badge(pen: Pen) -> None:
    draw_badge(pen, WATER[2])
    pen.draw_text("-1", -0.5, 22, INK)


def draw_whistled_badge(pen: Pen) -> None:
    draw_badge(pen, ORANGE)
    pen.draw_text("+1", -0.5, 21, INK)


def draw_unidentified_badge(pen: Pen) -> None:
    """Draw the badge of the viewer's revealed but unidentified camper."""
    draw_badge(pen, WHITE)
    pen.draw_text("?", 0, 26, INK)


def draw_card(pen: Pen, side: Side, value: int | None, is_sealed: bool = False) -> None:
    """Draw a card, face down if `value` is None."""
    team_colours = TEAM_COLOURS[side]
    pen.draw_polygon("-27,-38 27,-38 27,38 -27,38", team_colours.main, GOLD if is_sealed else team_colours.main, 8)
    if value is None:
        pen.draw_polygon(build_star(4, 25, 9), team_colours.light)
    else:
        pen.draw_polygon("-24,-35 24,-35 24,35 -24,35", CREAM, CREAM, 4)
        pen.draw_text(str(value), 0, 72, team_colours.dark)
