"""The static map background, cached for each layout and lighting."""

from typing import NamedTuple

from PIL import Image, ImageDraw

from engine.core.hexes import Hex, format_hex, get_centre, get_coordinates, get_neighbours
from engine.core.maps import MapRows
from engine.core.sides import Side
from engine.games.mission.terrain import Board, Terrain, get_board
from renders.components.colours import (
    BARK,
    CREAM,
    INK,
    LABEL,
    LEAF,
    MIST,
    NIGHT,
    SAND,
    STONE,
    TEAM_COLOURS,
    WATER,
    WHITE,
)
from renders.core.cache import cache_background, cache_sprite
from renders.core.fonts import render_text
from renders.core.hexgrid import blur_mask
from renders.core.palette import Colour, Palette
from renders.core.pen import render_sprite
from renders.core.sprites import Pixel, PlacedSprite, Sprite
from renders.games.mission import scenery
from renders.games.mission.colours import FLOORS, FOG, FOG_LABEL, FOG_OPACITY, GRASS, TONE_COUNT, Lighting, get_palette
from renders.games.mission.grid import FlatGrid

RULER_SIZE = 34
TOKEN_OFFSET = -14j
"""The offset of a token from the hex centre, which keeps it above the coordinate label."""
_ALPHA_THRESHOLD_TABLE = [0] * 128 + [255] * 128
TERRAIN_ICONS = frozendict(
    {
        Terrain.FOREST: scenery.draw_forest,
        Terrain.ROCK: scenery.draw_rock,
        Terrain.MOUNTAIN: scenery.draw_mountain,
        Terrain.RIVER: scenery.draw_river,
    }
)


class MapLayout(NamedTuple):
    """The geometry of a map at one scale."""

    rows: MapRows
    grid: FlatGrid
    size: Pixel
    is_overview: bool
    """An overview's hexes are too small to read on a phone, so it has rulers and fewer coordinate labels."""


def place_coordinate(grid: FlatGrid, location: Hex, colour: Colour, halo: Colour | None = None) -> PlacedSprite:
    return render_text(location, round(grid.hex_width * 0.34), colour, halo_colour=halo), grid.get_pixel(location, 41j)


@cache_background
def render_background(layout: MapLayout, lighting: Lighting) -> Image.Image:
    rows, grid, size, is_overview = layout
    board = get_board(rows)
    image = Image.new("RGB", size, NIGHT)
    for colour, offset in ((BARK, 10j), (LEAF[0], 0j)):
        rim = _threshold_alpha(render_sprite(grid.hex_width, scenery.draw_rim, colour))
        for location in board.terrain:
            rim.blend_onto(image, grid.get_pixel(location, offset))
    for location, terrain in board.terrain.items():
        side, (centre_y, _) = board.zones[location], get_centre(location)
        colour = FLOORS.get(terrain, GRASS[side] if side else SAND)
        ImageDraw.Draw(image).polygon(
            grid.get_corners(location), lighting.get_floor_colour(colour, centre_y % TONE_COUNT)
        )
    rivers = [location for location, terrain in board.terrain.items() if terrain is Terrain.RIVER]
    water = blur_mask(grid.create_mask(size, rivers), grid.hex_width / 5)
    image.paste(lighting.tint_colour(WATER[1]), mask=water.point(lambda depth: 255 * (depth >= 138)))
    if lighting is Lighting.REACH:
        outline = _threshold_alpha(render_sprite(grid.hex_width, scenery.draw_outline))
        for location in board.terrain:
            outline.blend_onto(image, grid.get_pixel(location))
    for location, terrain in board.terrain.items():
        if terrain in TERRAIN_ICONS:
            _render_terrain_icon(grid.hex_width, terrain, lighting, is_overview).blend_onto(
                image, grid.get_pixel(location)
            )
    _paint_zone_border(image, board, grid)
    for side in Side:
        for terrain, draw_landmark in ((Terrain.JAIL, scenery.draw_cell), (Terrain.BASE, scenery.draw_base)):
            for location in board.landmarks[terrain, side]:
                render_sprite(grid.hex_width * 9 // 10, draw_landmark, side).blend_onto(
                    image, grid.get_pixel(location, TOKEN_OFFSET)
                )
    for location in board.terrain:
        if not is_overview or _is_labelled_in_overview(location):
            label, pixel = place_coordinate(grid, location, FOG_LABEL if lighting is Lighting.FOG else LABEL)
            label.blend_onto(image, pixel)
    if is_overview:
        _paint_rulers(image, board, grid)
    return get_palette().quantize_image(image)


def _threshold_alpha(sprite: Sprite) -> Sprite:
    """Return `sprite` without antialiasing: long antialiased edges compress badly, and downscaling smooths them."""
    image = sprite.image.convert("RGBA")
    image.putalpha(image.getchannel("A").point(_ALPHA_THRESHOLD_TABLE))
    return sprite._replace(image=image.convert("RGBa"))


def _is_labelled_in_overview(location: Hex) -> bool:
    """Select hexes so that every hex is labelled or adjacent to a labelled one."""
    row, column = get_coordinates(location)
    return column % 2 == 0 and (row + column // 2) % 2 == 1


def _paint_rulers(image: Image.Image, board: Board, grid: FlatGrid) -> None:
    """Paint the column numbers and row letters. Letters align with the even columns."""
    size = min(25, grid.hex_width * 4 // 7)
    for column in range(1, board.width + 1):
        x, _ = grid.get_pixel(format_hex(0, column))
        render_text(str(column), size, MIST if column % 2 else CREAM).blend_onto(image, (x, RULER_SIZE - 4))
    for row in range(board.height):
        _, y = grid.get_pixel(location := format_hex(row, 2))
        for x in (grid.top - 24, grid.bottom + 24):
            render_text(location[0], size + 5, CREAM).blend_onto(image, (x, y + 9))


@cache_sprite
def _render_terrain_icon(size: int, terrain: Terrain, lighting: Lighting, is_overview: bool) -> Sprite:
    """Under `Lighting.FOG` the icon is dimmed and not antialiased, to reduce the PNG size."""
    icon = render_sprite(size, TERRAIN_ICONS[terrain])
    if lighting is not Lighting.FOG:
        return icon
    rgba_image = icon.image.convert("RGBA")
    greens = LEAF[:1] if is_overview else LEAF[:2]
    tones = greens if terrain is Terrain.FOREST else (INK, WHITE, *STONE, WATER[2])
    image = Palette(tones).quantize_image(rgba_image.convert("RGB")).convert("RGB")
    dimmed = Image.blend(image, Image.new("RGB", image.size, FOG), FOG_OPACITY)
    dimmed.putalpha(rgba_image.getchannel("A"))
    return _threshold_alpha(icon._replace(image=dimmed))


def _paint_zone_border(image: Image.Image, board: Board, grid: FlatGrid) -> None:
    """Paint a white line between the zones, edged with each team's colour."""
    edges = [
        (location, grid.get_vector(location, neighbour), side)
        for location, side in board.zones.items()
        for neighbour in get_neighbours(location)
        if board.zones.get(neighbour, side) is not side
    ]
    lines = [
        *((location, direction, 43, TEAM_COLOURS[side].main) for location, direction, side in edges if side),
        *((location, direction, 50, WHITE) for location, direction, _ in edges),
    ]
    for location, direction, distance, colour in lines:
        sprite = render_sprite(grid.hex_width, scenery.draw_edge, direction, distance, colour)
        _threshold_alpha(sprite).blend_onto(image, grid.get_pixel(location))


@cache_sprite
def render_hex_mask(size: int) -> Sprite:
    grid = FlatGrid(1, 1, size, 0, 0)
    x, y = grid.get_pixel("a1")
    return Sprite(grid.create_mask((size * 6 // 5, size + 1), ["a1"]).convert("1"), -x, -y)
