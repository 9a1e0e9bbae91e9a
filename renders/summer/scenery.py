"""Terrain icons. They occupy the top of a hex, above its coordinate label.

`flip` (1 or -1) selects one of two variants. More variants would compress worse.
"""

from engine.core.sides import Side
from renders.components import icons
from renders.components.colours import CREAM, GOLD, LEAF, NIGHT, PINE, TEAM_COLOURS, WATER, WHITE
from renders.core.hexgrid import build_hexagon
from renders.core.palette import Colour
from renders.core.pen import Pen, build_arc, from_polar
from renders.summer.colours import SHADOW


def draw_board_edge(pen: Pen, colour: Colour) -> None:
    pen.draw_polygon(build_hexagon(106), colour)


def draw_daisies(pen: Pen) -> None:
    for centre in (-10 + 5j, 9 - 5j):
        for petal in range(5):
            pen.draw_disc(centre + from_polar(4, 72 * petal), 2.7, CREAM)
        pen.draw_disc(centre, 2.4, GOLD)


def draw_bush(pen: Pen, flip: int) -> None:
    clumps = [(-11 * flip - 29j, 17), (14 * flip - 24j, 16), (-26 - 7j, 15), (26 - 6j, 15), (-6j, 19)]
    pen = pen.with_transform(-6j, 0.95)
    pen.draw_disc(7j, 42, SHADOW, 0.24)
    for centre, radius in clumps:
        pen.draw_disc(centre, radius + 3, LEAF[0])
    for centre, radius in clumps:
        pen.draw_disc(centre, radius + 1, LEAF[0])
        pen.draw_disc(centre - 0.5j, radius - 0.5, LEAF[1])
        pen.draw_disc(centre - 3 - 5j, radius * 0.58, LEAF[2])
        pen.draw_disc(centre + 1j, radius * 0.6, LEAF[1])
    for berry in (-24 - 4j, 5 - 3j, 18 - 23j, -9 - 27j):
        pen.draw_disc(berry, 2.6, CREAM)


def draw_rocks(pen: Pen, flip: int) -> None:
    pen = pen.with_transform(-5j, 0.95)
    pen.draw_disc(8j, 43, SHADOW, 0.22)
    for centre, scale in ((-6 * flip - 12j, 1.08), (26 * flip + 0j, 0.55), (-30 * flip + 6j, 0.33)):
        icons.draw_boulder(pen, centre, scale)


def draw_ripples(pen: Pen, flip: int) -> None:
    pen.draw_line("-22,-8 ~-16,-2 -10,-8 ~-4,-2 2,-8", WATER[2], 3)
    if flip > 0:
        pen.draw_line("-2,-22 ~4,-16 10,-22 ~16,-16 22,-22", WATER[2], 3)
    else:
        pen.draw_polygon([10 - 20j, *build_arc(11, 20, 335, 10 - 20j)], LEAF[2], LEAF[1], 1.5)
        pen.draw_disc(5 - 24j, 4, WHITE)


def draw_pine(pen: Pen, colour: Colour = PINE) -> None:
    pen.draw_polygon("0,-42 15,-16 8,-16 22,8 13,8 28,32 -28,32 -13,8 -22,8 -8,-16 -15,-16", colour, NIGHT, 2)
    pen.draw_line("0,32 0,40", PINE, 7)


def draw_midline(pen: Pen, upper_side: Side) -> None:
    """Along the bottom of a hex: a chalk line, edged with the colour of the half on each side."""
    edge = build_hexagon()[2:5]
    for side, shift in ((upper_side, -4.5j), (upper_side.enemy, 4.5j)):
        pen.with_transform(shift).draw_line(edge, TEAM_COLOURS[side].main, 5, has_caps=False)
    pen.draw_line(edge, WHITE, 4.6)
