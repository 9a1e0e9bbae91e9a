"""Terrain and landmark icons. Each stays in the upper part of its hex, above the coordinate label."""

from engine.core.sides import Side
from renders.components import icons, team_symbols
from renders.components.colours import BARK, CREAM, GOLD, INK, LEAF, ORANGE, STONE, TEAM_COLOURS, WATER, WHITE
from renders.core.palette import Colour
from renders.core.pen import Pen
from renders.games.mission.grid import build_flat_hexagon

_PINE_OUTLINE = "0,-26 11,-9 6,-9 15,4 9,4 18,17 -18,17 -9,4 -15,4 -6,-9 -11,-9"


def draw_rim(pen: Pen, colour: Colour) -> None:
    pen.draw_polygon(build_flat_hexagon(112), colour)


def draw_outline(pen: Pen) -> None:
    pen.draw_closed_line(build_flat_hexagon(), ORANGE, 6)


def draw_forest(pen: Pen) -> None:
    for centre, scale in ((-24 - 9j, 0.85), (24 - 9j, 0.85), (-19j, 1.08)):
        tree = pen.with_transform(centre, scale)
        tree.draw_polygon(_PINE_OUTLINE, LEAF[1], LEAF[0], 2.4)
        tree.draw_polygon("0,-26 11,-9 6,-9 15,4 9,4 18,17 2,17", LEAF[0])


def draw_rock(pen: Pen) -> None:
    icons.draw_boulder(pen, -10 - 13j, 0.82)
    icons.draw_boulder(pen, 21 - 4j, 0.5)


def draw_mountain(pen: Pen) -> None:
    pen.draw_polygon("-43,8 -8,-47 9,-22 19,-33 44,8", STONE[1], INK, 2.4)
    pen.draw_polygon("-8,-47 9,-22 18,8 -2,8 -9,-14", STONE[0])
    pen.draw_polygon("19,-33 44,8 28,8", STONE[0])
    pen.draw_polygon("-8,-47 6,-26 -2,-29 -8,-20 -14,-29 -22,-25", WHITE)


def draw_river(pen: Pen) -> None:
    for centre in (-8 - 8j, 8 - 24j):
        pen.with_transform(centre).draw_line("-12,0 ~-6,6 0,0 ~6,6 12,0", WATER[2], 3.6)


def draw_base(pen: Pen, side: Side) -> None:
    icons.draw_tent(pen, CREAM, TEAM_COLOURS[side].main)


def draw_cell(pen: Pen, side: Side) -> None:
    pen.draw_polygon("-32,-18 32,-18 32,27 -32,27", BARK, INK, 3)
    for x in (-24, -8, 8, 24):
        pen.draw_line([x - 17j, x + 25j], STONE[2], 4.5)
    pen.draw_polygon("-39,-17 -26,-31 26,-31 39,-17", TEAM_COLOURS[side].main, INK, 3)


def draw_flagpost(pen: Pen, side: Side, is_flag_home: bool) -> None:
    pen.draw_disc(0, 41, INK)
    pen.draw_disc(0, 38, GOLD if is_flag_home else CREAM)
    if is_flag_home:
        team_symbols.draw_flag(pen.with_transform(2 - 2j, 0.95), side)
    else:
        team_symbols.draw_missing_flag(pen.with_transform(scale=0.95), side)


def draw_edge(pen: Pen, direction: complex, distance: float, colour: Colour) -> None:
    """Draw the hex edge that faces `direction`, at `distance` from the centre."""
    middle = direction / abs(direction) * distance
    pen.draw_line([middle * (1 - 0.577j), middle * (1 + 0.577j)], colour, 7)
