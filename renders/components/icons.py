"""Icons shared by several games."""

from renders.components.colours import BARK, INK, STONE
from renders.core.palette import Colour
from renders.core.pen import Pen, Point


def draw_boulder(pen: Pen, centre: Point, scale: float) -> None:
    pen = pen.with_transform(centre, scale)
    pen.draw_polygon("-27,18 -28,-2 -15,-26 6,-30 22,-14 28,10 22,19", STONE[1], INK, 2.4 / scale)
    pen.draw_polygon("6,-8 22,-14 28,10 22,19 -2,18", STONE[0])
    pen.draw_polygon("-28,-2 -15,-26 6,-30 22,-14 6,-8 -12,-10", STONE[2])


def draw_tuft(pen: Pen, colour: Colour) -> None:
    for blade in ("-4,5 ~-5,-1 -9,-4", "0,5 ~0,-3 1,-9", "4,5 ~5,0 9,-3"):
        pen.draw_line(blade, colour, 2.8)


def draw_tent(pen: Pen, front_colour: Colour, side_colour: Colour, *, is_open: bool = True) -> None:
    for pole in ("-11,-36 0,-20", "-1,-36 -12,-20"):
        pen.draw_line(pole, BARK, 3.5)
    pen.draw_polygon("-6,-28 14,-24 42,21 27,28 -39,28", side_colour, INK, 2.5)
    pen.draw_polygon("-6,-28 27,28 -39,28", front_colour)
    if is_open:
        pen.draw_polygon("-6,-8 ~-3,14 9,28 -21,28 ~-9,14 -6,-8", INK)


def draw_cage(pen: Pen) -> None:
    """Drawn over a piece, leaving its centre visible."""
    for bar in ("-35,-36 -35,36", "-21,-36 -21,36", "21,-36 21,36", "35,-36 35,36", "-37,-36 37,-36", "-37,36 37,36"):
        pen.draw_line(bar, INK, 6)
        pen.draw_line(bar, STONE[2], 3.2)


def draw_badge(pen: Pen, colour: Colour) -> None:
    pen.draw_disc(0, 16.5, INK)
    pen.draw_disc(0, 14.3, colour)


def draw_check_mark(pen: Pen, background: Colour, foreground: Colour) -> None:
    draw_badge(pen, background)
    pen.draw_line("-6,0 -2,5 6,-5", foreground, 4.4)
