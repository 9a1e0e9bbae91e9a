"""The jungle's colours, and the palette of those colours and their gradients."""

from functools import cache

from renders.components.colours import (
    BARK,
    CREAM,
    GOLD,
    INK,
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
from renders.core.palette import Palette, build_gradient, parse_colour

MOSS = (parse_colour("#78b464"), parse_colour("#94cc7c"), parse_colour("#b8e094"))
BANK = (parse_colour("#74b894"), parse_colour("#98d0a4"))
SHADE = (parse_colour("#4c8c54"), parse_colour("#64a460"))
CLAY = (parse_colour("#a8844c"), parse_colour("#d0b070"))
CHASM = (parse_colour("#141c30"), parse_colour("#38384c"))
FROND = parse_colour("#2c6844")
PINK = parse_colour("#f06ca8")
TEAL = parse_colour("#24b4a4")
HEALTH = parse_colour("#2c9048")


@cache
def get_palette() -> Palette:
    grounds = (*MOSS, *BANK, *SHADE, *CLAY, *WATER)
    brights = (CREAM, WHITE, GOLD, ORANGE, WOOD, SAND, MIST, PINK, TEAL, HEALTH, *LEAF, *STONE)
    main_pairs = ((INK, CREAM), (INK, GOLD), (PANEL, WHITE), (HEALTH, WHITE), (BARK, CREAM))
    minor_pairs = ((BARK, WOOD), LEAF[:2], LEAF[1:], (GOLD, CREAM), (SAND, WOOD), (BARK, CLAY[1]), (BARK, MOSS[1]))
    colours = [
        *(INK, NIGHT, PINE, PANEL, BARK, FROND, *CHASM, *grounds, *brights),
        *(*build_gradient(colour, INK, 1) for colour in (*grounds, GOLD, ORANGE, WOOD, SAND, LEAF[2])),
        *(*build_gradient(*pair, 2) for pair in main_pairs),
        *(*build_gradient(*pair, 1) for pair in minor_pairs),
    ]
    for dark, main, _, _ in TEAM_COLOURS.values():
        colours += [
            dark,
            main,
            *build_gradient(main, WHITE, 2),
            *build_gradient(dark, WHITE, 2),
            *build_gradient(main, INK, 1),
        ]
    return Palette(colours)
