"""Terrain rendering. Orange dots show a hex's extra MP cost, and green dots its cover."""

from cmath import phase
from functools import partial
from math import degrees

from PIL import Image, ImageDraw

from engine.core.hexes import Hex, get_neighbours
from engine.core.sides import Side
from engine.games.scramble.terrain import Terrain
from engine.summer.board import AnyBoard
from renders.components.colours import BARK, GOLD, LEAF, ORANGE, SAND, STONE, WATER, WHITE, WOOD
from renders.core.hexgrid import Grid, blur_mask, build_hexagon
from renders.core.palette import Colour
from renders.core.pen import Pen, Point, render_sprite
from renders.summer import scenery
from renders.summer.colours import GRASS_COLOURS, MUD
from renders.summer.ground import WATER_CONTOURS, TerrainStyle
from renders.summer.marks import WARNING_COLOUR

_BACKGROUND_COLOURS = {Terrain.FIELD: SAND, Terrain.FOREST: GRASS_COLOURS[Side.BLUE].blades, Terrain.BOULDERS: STONE[2]}
_WATER_TERRAINS = (Terrain.STREAM, Terrain.BRIDGE, Terrain.POND)
_BAND_OFFSET = -10j
"""The offset of trails and streams from a hex centre, which keeps them above the coordinate label."""
_EDGE_LOOKUP_TABLE = [0 if cover < 120 else 128 if cover < 136 else 255 for cover in range(256)]
"""Mask lookup table with one intermediate level, which antialiases edges and compresses well."""
_TRAIL_TERRAINS = (Terrain.TRAIL, Terrain.BRIDGE)


def _draw_wheat(pen: Pen, flip: int) -> None:
    for x, y in ((-13, -9), (13, -9), (-26, 5), (0, 6), (26, 5)):
        stalk = pen.with_transform(complex(x, y), rotation=7 * flip)
        stalk.draw_line("0,6 0,-16", WOOD, 2.8)
        for colour, width in ((WOOD, 7.5), (GOLD, 4.2)):
            for grain in ("0,-25 0,-31", "-5,-23 0,-17 5,-23", "-5,-14 0,-8 5,-14"):
                stalk.draw_line(grain, colour, width)


def _draw_pines(pen: Pen, flip: int) -> None:
    for foot, scale, needles in (
        (-19 * flip - 24j, 0.68, LEAF[0]),
        (21 * flip - 20j, 0.62, LEAF[0]),
        (-15j, 0.76, LEAF[1]),
    ):
        scenery.draw_pine(pen.with_transform(foot, scale), needles)


def _draw_pebbles(pen: Pen, flip: int) -> None:
    for stone, radius in ((-7 * flip - 9j, 3.4), (5 * flip - 2j, 2.6), (3 * flip - 14j, 2)):
        pen.draw_disc(stone, radius, MUD[1], 0.75)


def _draw_splashes(pen: Pen, flip: int) -> None:
    pen.with_transform(-6j).draw_line("-14,0 ~-7,6 0,0 ~7,6 14,0", WHITE, 3)
    for stone in (-15 * flip - 17j, 13 * flip - 19j):
        pen.draw_disc(stone, 7, STONE[0], 0.7)
        pen.draw_disc(stone - 1.5j, 5.5, STONE[2], 0.62)


def _draw_bridge(pen: Pen, heading: Point = 1) -> None:
    deck = pen.with_transform(-12j, 0.9, rotation=degrees(phase(heading)))
    deck.draw_polygon("-38,-17 38,-17 38,17 -38,17", MUD[2], BARK, 1.5)
    for x in range(-28, 29, 11):
        deck.draw_line([x - 17j, x + 17j], WOOD, 2.4, has_caps=False)
    for y in (-18j, 18j):
        deck.draw_line([y - 39, y + 39], BARK, 5.5)
        for x in (-39, 0, 39):
            deck.draw_disc(x + y, 5, BARK)


_ICONS = {
    Terrain.TRAIL: _draw_pebbles,
    Terrain.FIELD: _draw_wheat,
    Terrain.BRUSH: scenery.draw_bush,
    Terrain.FOREST: _draw_pines,
    Terrain.BOULDERS: scenery.draw_rocks,
    Terrain.STREAM: _draw_splashes,
    Terrain.POND: scenery.draw_ripples,
}


def draw_swatch(pen: Pen, terrain: Terrain) -> None:
    """Draw a single hex for the legend."""
    grass = GRASS_COLOURS[Side.BLUE].shades[1]
    pen.draw_polygon(
        build_hexagon(),
        WATER[terrain is not Terrain.POND] if terrain in _WATER_TERRAINS else _BACKGROUND_COLOURS.get(terrain, grass),
    )
    pen = pen.with_transform(12j)
    if terrain is Terrain.TRAIL:
        pen.draw_line("-49,-10 49,-10", MUD[2], 40, has_caps=False)
    if terrain is Terrain.BRIDGE:
        _draw_bridge(pen)
    elif terrain is Terrain.MEADOW:
        scenery.draw_daisies(pen.with_transform(-12j, 1.8))
    else:
        _ICONS[terrain](pen, 1)


def get_cover_colour(terrain: Terrain) -> Colour:
    return LEAF[1] if terrain.cover < 0 else WARNING_COLOUR


def _draw_icon_with_indicators(terrain: Terrain, pen: Pen, flip: int) -> None:
    _ICONS[terrain](pen, flip)
    for x, count, colour in ((-40, terrain.cost - 1, ORANGE), (40, abs(terrain.cover), get_cover_colour(terrain))):
        for index in range(count):
            pen.draw_disc(complex(x, 20 - 13 * index), 7, WHITE)
            pen.draw_disc(complex(x, 20 - 13 * index), 5, colour)


def _paint_terrain(image: Image.Image, grid: Grid, board: AnyBoard) -> None:
    for terrain, colour in _BACKGROUND_COLOURS.items():
        grid.paint_regions(image, board.list_terrain_hexes(terrain), {150: colour})
    _paint_band(image, grid, board.list_terrain_hexes(*_TRAIL_TERRAINS), {0.38: MUD[1], 0.32: MUD[2]})
    waters = board.list_terrain_hexes(*_WATER_TERRAINS)
    _paint_band(image, grid, waters, {0.74: SAND, 0.64: WATER[2]})
    grid.paint_regions(image, board.list_terrain_hexes(Terrain.POND), WATER_CONTOURS)
    _paint_band(image, grid, waters, {0.56: WATER[1]})
    grid.paint_regions(image, board.list_terrain_hexes(Terrain.POND), {185: WATER[0]})
    for location in board.list_terrain_hexes(Terrain.BRIDGE):
        ends = [neighbour for neighbour in get_neighbours(location) if board.terrain.get(neighbour) in _TRAIL_TERRAINS]
        heading = grid.get_vector(ends[0], ends[-1] if len(ends) > 1 else location) if ends else 1
        render_sprite(grid.hex_width, _draw_bridge, heading).blend_onto(image, grid.get_pixel(location))


def _paint_band(image: Image.Image, grid: Grid, hexes: list[Hex], layers: dict[float, Colour]) -> None:
    """Connect adjacent `hexes` with a smoothed band. `layers` maps a width in hexes to a colour."""
    if not hexes:
        return
    for relative_width, colour in layers.items():
        mask, width = Image.new("L", image.size), round(relative_width * grid.hex_width)
        draw = ImageDraw.Draw(mask)
        for location in hexes:
            draw.circle(grid.get_pixel(location, _BAND_OFFSET), width / 2, 255)
            for neighbour in set(get_neighbours(location)).intersection(hexes):
                draw.line((grid.get_pixel(location, _BAND_OFFSET), grid.get_pixel(neighbour, _BAND_OFFSET)), 255, width)
        image.paste(colour, mask=blur_mask(mask, grid.hex_width / 12).point(_EDGE_LOOKUP_TABLE))


TERRAIN_STYLE = TerrainStyle(
    {kind: partial(_draw_icon_with_indicators, kind) for kind in _ICONS},
    _paint_terrain,
    dark_terrains=(Terrain.FOREST, Terrain.BRIDGE),
    grass_shade_indices=(1,),
    vegetation_density=4,
    compression_level=4,
)
