"""The eight campers' emblems and the decoy's hoodie: bold silhouettes, about 50 units across."""

from collections.abc import Callable

from engine.summer.campers import Role
from renders.components.colours import BARK, GOLD
from renders.core.palette import Colour
from renders.core.pen import Pen, build_arc, build_star


def _draw_star(pen: Pen, foreground: Colour, background: Colour) -> None:
    pen.with_transform(1j).draw_polygon(build_star(5, 23, 10), foreground, foreground, 2)


def _draw_bolt(pen: Pen, foreground: Colour, background: Colour) -> None:
    pen.draw_polygon("7,-24 -15,4 -2,4 -7,24 15,-5 2,-5", foreground, foreground, 1.8)


def _draw_binoculars(pen: Pen, foreground: Colour, background: Colour) -> None:
    pen.draw_line("-8,-4 8,-4", foreground, 8)
    for x in (-1, 1):
        pen.draw_polygon([6 * x - 17j, 14 * x - 17j, 22 * x + 3j, 4 * x + 3j], foreground, foreground, 1.5)
        pen.draw_disc(13 * x + 7j, 11.5, foreground)
        pen.draw_disc(13 * x + 7j, 6.3, background)


def _draw_anchor(pen: Pen, foreground: Colour, background: Colour) -> None:
    for stroke in ("0,-12 0,21", "-10,-5 10,-5", build_arc(18, 10, 170, 3j)):
        pen.draw_line(stroke, foreground, 6)
    for x in (-1, 1):
        pen.draw_polygon([19 * x - 1j, 24 * x + 10j, 11 * x + 8j], foreground)
    pen.draw_disc(-18j, 7.5, foreground)
    pen.draw_disc(-18j, 3, background)


def _draw_paw(pen: Pen, foreground: Colour, background: Colour) -> None:
    pen.draw_polygon("0,-2 ~7,-2 13,9 ~19,21 7,20 ~0,18 -7,20 ~-19,21 -13,9 ~-7,-2 0,-2", foreground)
    for toe in (-19 - 3j, -7.5 - 15j, 7.5 - 15j, 19 - 3j):
        pen.draw_disc(toe, 6, foreground, 1.25)


def _draw_jester(pen: Pen, foreground: Colour, background: Colour) -> None:
    pen.draw_polygon(
        "-14,11 ~-14,-4 -22,-1 ~-18,-16 -6,-4 ~-5,-13 0,-19 ~5,-13 6,-4 ~18,-16 22,-1 ~14,-4 14,11",
        foreground,
        foreground,
        1,
    )
    pen.draw_line("-13,18 13,18", foreground, 6)
    for bell in (-22 + 4j, -21j, 22 + 4j):
        pen.draw_disc(bell, 4.6, foreground)


def _draw_moon(pen: Pen, foreground: Colour, background: Colour) -> None:
    pen.draw_polygon([*build_arc(23, 20, 265), *build_arc(20, 222, 63, 12.6 - 9.7j)], foreground)
    pen.with_transform(11 - 8j).draw_polygon(build_star(4, 9, 3.2), foreground)


def _draw_pine(pen: Pen, foreground: Colour, background: Colour) -> None:
    pen.draw_polygon("0,-24 11,-9 6,-9 15,3 9,3 19,15 -19,15 -9,3 -15,3 -6,-9 -11,-9", foreground, foreground, 1.2)
    pen.draw_line("0,15 0,22", foreground, 7)


EMBLEMS: dict[Role, Callable[[Pen, Colour, Colour], None]] = {
    Role.CAPTAIN: _draw_star,
    Role.SPRINTER: _draw_bolt,
    Role.LOOKOUT: _draw_binoculars,
    Role.ANCHOR: _draw_anchor,
    Role.TRACKER: _draw_paw,
    Role.TRICKSTER: _draw_jester,
    Role.SHADOW: _draw_moon,
    Role.RANGER: _draw_pine,
}


def draw_hoodie(pen: Pen, foreground: Colour, background: Colour) -> None:
    """The decoy emblem: a hoodie on a broomstick."""
    pen.draw_line("0,8 0,18", BARK, 5)
    pen.draw_polygon("-4,17 4,17 9,27 -9,27", GOLD, BARK, 1.2)
    pen.draw_polygon("-12,-8 12,-8 12,11 -12,11", foreground, foreground, 1.2)
    pen.draw_line("-21,8 ~-20,-6 -8,-6 8,-6 ~20,-6 21,8", foreground, 8)
    pen.draw_polygon("0,-28 ~12,-24 11,-11 0,-4 -11,-11 ~-12,-24 0,-28", foreground)
    pen.draw_disc(-15.5j, 5.5, background, 1.1)
    for string in ("-4,-5 -4,3", "4,-5 4,3"):
        pen.draw_line(string, background, 1.8)


def draw_unidentified_camper(pen: Pen, foreground: Colour, background: Colour) -> None:
    """The emblem of a face-up camper whose role is unknown."""
    pen.draw_polygon("-21,22 ~-21,4 0,4 ~21,4 21,22 ~0,30 -21,22", foreground)
    pen.draw_disc(-9j, 16.5, background)
    pen.draw_disc(-9j, 14.5, foreground)
    pen.draw_text("?", -9j, 24, background)
