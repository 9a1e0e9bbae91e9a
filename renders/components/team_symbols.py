"""Shapes that identify a side without colour. Red: squares and a swallowtail. Blue: circles and a pennant."""

from engine.core.events import Seat
from engine.core.sides import Side, get_side
from renders.components.colours import BARK, GOLD, INK, MIST, PANEL, STONE, TEAM_COLOURS, WHITE, WOOD
from renders.core.pen import Pen, Point, build_arc, build_star, from_polar

PIECE_RADIUS = 35
_FLAG_OUTLINES = {
    Side.BLUE: "0,0 ~12,-6 22,-1 ~34,4 46,14 ~34,24 22,27 ~12,29 0,32",
    Side.RED: "0,0 ~12,-5 22,0 ~33,4 44,0 34,15 44,30 ~33,34 22,30 ~12,25 0,30",
}


def build_piece_outline(side: Side, radius: float) -> list[Point]:
    if side is Side.BLUE:
        return build_arc(radius, 0, 360)
    corner_radius = radius * 0.34
    inset = (radius * 0.93 - corner_radius) * 2**0.5
    return [
        point
        for angle in range(0, 360, 90)
        for point in build_arc(corner_radius, angle, angle + 90, from_polar(inset, angle + 45))
    ]


def draw_player_token(pen: Pen, seat: Seat, is_active: bool = True, label_offset: float = 0) -> None:
    """Draw a piece labelled with `seat`."""
    side = get_side(seat)
    pen.with_transform(4j).draw_polygon(
        build_piece_outline(side, PIECE_RADIUS), TEAM_COLOURS[side].dark if is_active else PANEL, INK, 3
    )
    pen.draw_polygon(build_piece_outline(side, PIECE_RADIUS), WHITE if is_active else MIST, INK, 3)
    pen.draw_polygon(build_piece_outline(side, PIECE_RADIUS - 3), TEAM_COLOURS[side].main if is_active else STONE[0])
    pen.draw_text(seat.upper(), -1j * label_offset, 41, WHITE)


def draw_flag(pen: Pen, side: Side) -> None:
    pen.draw_line("-17,-28 -17,32", INK, 9)
    cloth_pen = pen.with_transform(-15 - 26j)
    cloth_pen.draw_closed_line(_FLAG_OUTLINES[side], INK, 10)
    cloth_pen.draw_polygon(_FLAG_OUTLINES[side], TEAM_COLOURS[side].main, WHITE, 2.6)
    cloth_pen.with_transform(17 + 14j).draw_polygon(build_star(5, 9.5, 4.2), WHITE)
    pen.draw_line("-17,-28 -17,32", WOOD, 4.4)
    pen.draw_disc(-17 - 31j, 6.5, INK)
    pen.draw_disc(-17 - 31j, 4.4, GOLD)


def draw_carried_flag(pen: Pen, side: Side) -> None:
    pen.draw_polygon(build_star(10, 30, 22), GOLD, INK, 2)
    draw_flag(pen.with_transform(2, 0.74, rotation=12), side)


def draw_dropped_flag(pen: Pen, side: Side) -> None:
    pen.draw_polygon(build_star(10, 43, 32), GOLD, BARK, 2)
    draw_flag(pen.with_transform(2 + 2j, 0.88, rotation=42), side)


def draw_missing_flag(pen: Pen, side: Side) -> None:
    pen.draw_line("-14,-28 -14,26", TEAM_COLOURS[side].dark, 3.8)
    pen.with_transform(-14 - 27j, 0.95).draw_dashes(_FLAG_OUTLINES[side], TEAM_COLOURS[side].dark, 3.8, 6)
