"""The background: the parts of a board image that never change during a game."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from hashlib import blake2s

from PIL import Image, ImageDraw

from engine.core.hexes import Hex
from engine.core.sides import Side
from engine.summer.board import AnyBoard, Ground
from renders.components import icons
from renders.components.colours import BARK, CREAM, INK, LABEL, LEAF, NIGHT, SAND, WATER
from renders.core.cache import cache_background, cache_sprite
from renders.core.fonts import render_text
from renders.core.hexgrid import Grid
from renders.core.palette import Colour
from renders.core.pen import Pen, from_polar, render_sprite
from renders.core.sprites import Pixel, PlacedSprite, Sprite
from renders.summer import scenery
from renders.summer.colours import DUSK, GRASS_COLOURS, GRID_LINE_OPACITY, OVERLAY_OPACITY, get_palette

WATER_CONTOURS = {120: SAND, 152: WATER[2], 166: WATER[1], 232: WATER[0]}
"""Contours, from the shore inwards."""


@dataclass(frozen=True, eq=False)
class TerrainStyle:
    """How one game's terrain looks."""

    icons: Mapping[Ground, Callable[[Pen, int], None]]
    paint_terrain: Callable[[Image.Image, Grid, AnyBoard], None]
    """Paints terrain that spans several hexes over the grass."""
    dark_terrains: Collection[Ground]
    """Terrains whose coordinate labels need a darker colour."""
    grass_shade_indices: tuple[int, ...] = (0, 1, 1, 1, 2)
    """Indices into `GrassColours.shades`. Repeating an index increases its frequency."""
    vegetation_density: int = 9
    """The number of open hexes in 16 that have a tuft or daisies."""
    compression_level: int = 2
    """The compression level at which a map of the usual size fits."""

    def render_icon(self, grid: Grid, location: Hex, terrain: Ground) -> Sprite | None:
        draw_icon = self.icons.get(terrain)
        return (
            render_sprite(grid.hex_width, draw_icon, _choose_by_hash(location, "prop", (1, -1))) if draw_icon else None
        )


def place_coordinate_label(
    grid: Grid, location: Hex, colour: Colour, halo_colour: Colour | None = None
) -> PlacedSprite:
    font_size = max(13, round(grid.hex_width * 0.32))
    return render_text(location, font_size, colour, halo_colour=halo_colour), grid.get_pixel(location, 35j)


@cache_background
def render_background(board: AnyBoard, style: TerrainStyle, grid: Grid, size: Pixel) -> Image.Image:
    image = Image.new("RGB", size, NIGHT)
    _paint_border(image, grid, board)
    grass = _render_grass(size, grid, board, style)
    style.paint_terrain(grass, grid, board)
    image.paste(grass, mask=grid.create_mask(size, board.terrain))
    _paint_decorations(image, grid, board, style)
    _paint_markings(
        image,
        grid,
        board,
        {location: INK if terrain in style.dark_terrains else LABEL for location, terrain in board.terrain.items()},
    )
    return get_palette().quantize_image(image)


@cache_sprite
def render_setup_background(
    board: AnyBoard, style: TerrainStyle, grid: Grid, size: Pixel, hidden_sides: tuple[Side, ...]
) -> Image.Image:
    """The background with `hidden_sides` dimmed. It is often evicted, so it derives from `render_background`."""
    image = render_background(board, style, grid, size).convert("RGB")
    hidden_hexes = [location for side in hidden_sides for location in board.list_side_hexes(side)]
    image.paste(DUSK, mask=grid.create_mask(size, hidden_hexes).point(lambda alpha: alpha * OVERLAY_OPACITY))
    _paint_markings(image, grid, board, dict.fromkeys(hidden_hexes, CREAM))
    for side in hidden_sides:
        _paint_hidden_camp_notice(image, grid, board, side)
    return get_palette().quantize_image(image)


def _choose_by_hash[T](location: Hex, purpose: str, choices: Sequence[T]) -> T:
    """A deterministic pseudo-random choice, keyed by `location` and `purpose`."""
    return choices[blake2s(f"{location} {purpose}".encode()).digest()[0] % len(choices)]


def _paint_border(image: Image.Image, grid: Grid, board: AnyBoard) -> None:
    """Paint pines in the margins of a narrow map, and the edge of the board."""
    tree = render_sprite(78, scenery.draw_pine)
    for row, y in enumerate(range(grid.top + 34, grid.bottom - 20, 51)):
        for x in range(grid.left - 44 - row % 2 * 36, 20, -72):
            tree.blend_onto(image, (x, y))
            tree.blend_onto(image, (image.width - x, y))
    for colour, offset in ((BARK, 8j), (LEAF[0], 0j)):
        for location in board.terrain:
            render_sprite(grid.hex_width, scenery.draw_board_edge, colour).blend_onto(
                image, grid.get_pixel(location, offset)
            )


def _render_grass(size: Pixel, grid: Grid, board: AnyBoard, style: TerrainStyle) -> Image.Image:
    image = Image.new("RGB", size)
    for location in board.terrain:
        grass_colours = GRASS_COLOURS[board.get_owner(location)]
        colour = (
            grass_colours.home_line
            if board.is_on_home_line(location)
            else grass_colours.shades[_choose_by_hash(location, "tone", style.grass_shade_indices)]
        )
        ImageDraw.Draw(image).polygon(grid.get_corners(location), colour)
    grid.paint_borders(image, board.terrain, LABEL, GRID_LINE_OPACITY)
    return image


def _paint_decorations(image: Image.Image, grid: Grid, board: AnyBoard, style: TerrainStyle) -> None:
    for location, terrain in board.terrain.items():
        if sprite := style.render_icon(grid, location, terrain):
            sprite.blend_onto(image, grid.get_pixel(location))
        elif terrain.is_open and (variant := _choose_by_hash(location, "growth", range(16))) < style.vegetation_density:
            blades = GRASS_COLOURS[board.get_owner(location)].blades
            sprite = (
                render_sprite(grid.hex_width, icons.draw_tuft, blades)
                if variant
                else render_sprite(grid.hex_width, scenery.draw_daisies)
            )
            sprite.blend_onto(image, grid.get_pixel(location, from_polar(15, 140 * variant) - 18j))


def _paint_markings(image: Image.Image, grid: Grid, board: AnyBoard, label_colours: Mapping[Hex, Colour]) -> None:
    """The midline, and coordinates."""
    upper_side = Side.RED if grid.is_rotated else Side.BLUE
    for location in board.list_side_hexes(upper_side):
        if board.get_depth(location) == 1:
            render_sprite(grid.hex_width, scenery.draw_midline, upper_side).blend_onto(image, grid.get_pixel(location))
    for location, colour in label_colours.items():
        label, pixel = place_coordinate_label(grid, location, colour)
        label.blend_onto(image, pixel)


def _paint_hidden_camp_notice(image: Image.Image, grid: Grid, board: AnyBoard, side: Side) -> None:
    centre_hex = next(
        location for location in board.list_side_hexes(side) if board.get_depth(location) == board.height // 4 + 1
    )
    label = render_text(f"{side.title()}’s camp is secret", max(24, grid.hex_width // 2), CREAM, halo_colour=INK)
    label.blend_onto(image, (image.width // 2, grid.get_pixel(centre_hex, -4j)[1]))
