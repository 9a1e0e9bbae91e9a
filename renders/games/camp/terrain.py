"""The terrain style."""

from PIL import Image

from engine.games.camp.terrain import Terrain
from engine.summer.board import AnyBoard
from renders.core.hexgrid import Grid
from renders.core.pen import Pen, from_polar
from renders.summer import scenery
from renders.summer.colours import MUD
from renders.summer.ground import WATER_CONTOURS, TerrainStyle


def draw_mud(pen: Pen, flip: int) -> None:
    pen.draw_disc(0, 37, MUD[1])
    for splash, radius in enumerate((12, 8, 13, 9, 11, 7)):
        pen.draw_disc(from_polar(46 - radius, 61 * splash + 20 * flip), radius, MUD[1])
    puddle = pen.with_transform(-8 * flip - 19j, rotation=90 + 90 * flip)
    puddle.draw_polygon("-20,0 ~-20,-10 -6,-8 ~2,-13 12,-8 ~23,-5 18,3 ~15,10 2,7 ~-18,12 -20,0", MUD[0])
    pen.with_transform(-8 * flip - 19j).draw_line("-11,-2 -1,-3", MUD[2], 2.8)
    pen.draw_disc(-24 * flip + 1j, 7, MUD[0], 0.5)
    for step in (8 * flip - 1j, 25 * flip - 8j):
        boot = pen.with_transform(step, 0.9, rotation=55 * flip)
        boot.draw_line("0,-7 0,-2", MUD[0], 8)
        boot.draw_disc(7j, 3.4, MUD[0])


def _paint_regions(image: Image.Image, grid: Grid, board: AnyBoard) -> None:
    grid.paint_regions(image, board.list_terrain_hexes(Terrain.MUD), {168: MUD[1]})
    grid.paint_regions(image, board.list_terrain_hexes(Terrain.WATER), WATER_CONTOURS)


TERRAIN_STYLE = TerrainStyle(
    {
        Terrain.MUD: draw_mud,
        Terrain.BUSHES: scenery.draw_bush,
        Terrain.ROCKS: scenery.draw_rocks,
        Terrain.WATER: scenery.draw_ripples,
    },
    _paint_regions,
    dark_terrains=(Terrain.MUD,),
)
