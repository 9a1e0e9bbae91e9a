"""The colours and palette of camp and scramble boards."""

from functools import cache
from typing import NamedTuple

from engine.core.sides import Side
from renders.components.colours import (
    BARK,
    CREAM,
    GLOW,
    GOLD,
    INK,
    LABEL,
    LEAF,
    MIST,
    NIGHT,
    ORANGE,
    PANEL,
    PINE,
    SAND,
    STONE,
    TEAM_COLOURS,
    WATER,
    WHITE,
    WOOD,
)
from renders.core.palette import Colour, Palette, build_gradient, mix_colours, parse_colour, with_opacity

DUSK = parse_colour("#1c3858")
MUD = (parse_colour("#88603c"), parse_colour("#bc905c"), parse_colour("#dcbc88"))

SHADOW = with_opacity(INK, 0.25)
OVERLAY_OPACITY = 0.66
GRID_LINE_OPACITY = 0.2


class GrassColours(NamedTuple):
    shades: tuple[Colour, Colour, Colour]
    blades: Colour
    home_line: Colour


GRASS_COLOURS = {
    Side.BLUE: GrassColours(
        (parse_colour("#90c884"), parse_colour("#98cc88"), parse_colour("#a0d490")),
        parse_colour("#6cac6c"),
        parse_colour("#98ccc4"),
    ),
    Side.RED: GrassColours(
        (parse_colour("#bccc6c"), parse_colour("#c4d074"), parse_colour("#ccd87c")),
        parse_colour("#98ac50"),
        parse_colour("#e8bc8c"),
    ),
}


@cache
def get_palette() -> Palette:
    colours = [
        *(INK, NIGHT, PINE, PANEL, BARK, LABEL),
        *(CREAM, WHITE, GOLD, GLOW, ORANGE, WOOD, SAND, MIST, *MUD, *LEAF, *STONE, *WATER),
        *(mix_colours(colour, INK, 0.5) for colour in (GOLD, ORANGE, WOOD, *LEAF)),
        *(mix_colours(colour, DUSK, OVERLAY_OPACITY) for colour in (SAND, *MUD, *LEAF, *STONE, *WATER)),
        *build_gradient(INK, CREAM, 3),
        *build_gradient(PANEL, MIST, 2),
        *build_gradient(LABEL, GLOW, 2),
        *build_gradient(LABEL, WATER[1], 2),
        *build_gradient(GOLD, CREAM, 1),
        *build_gradient(GOLD, ORANGE, 1),
        *build_gradient(BARK, MUD[1], 2),
        *build_gradient(SAND, WATER[1], 1),
        *build_gradient(LEAF[0], LEAF[1], 1),
        *build_gradient(LEAF[1], LEAF[2], 1),
    ]
    for side, (dark, main, light, faded) in TEAM_COLOURS.items():
        grass, blades, home_line = GRASS_COLOURS[side]
        colours += [
            *(dark, main, light, faded, *grass, blades, home_line),
            *build_gradient(main, WHITE, 2),
            *build_gradient(dark, CREAM, 2),
            *build_gradient(dark, main, 1),
            *build_gradient(dark, INK, 1),
            *build_gradient(main, PANEL, 2),
            *build_gradient(main, grass[1], 1),
            *build_gradient(faded, dark, 1),
            *build_gradient(main, GOLD, 1),
            *build_gradient(grass[1], CREAM, 1),
            *build_gradient(grass[1], MUD[1], 1),
        ]
        for background in (grass[1], home_line):
            grid_line = mix_colours(background, LABEL, GRID_LINE_OPACITY)
            colours += [
                *build_gradient(background, LABEL, 2),
                grid_line,
                *(mix_colours(shade, DUSK, OVERLAY_OPACITY) for shade in (background, grid_line)),
            ]
    return Palette(colours)
