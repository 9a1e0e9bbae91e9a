"""Terrain colours under each lighting, and the palette."""

from enum import Enum, auto
from functools import cache

from engine.core.sides import Side
from engine.games.mission.terrain import Terrain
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
    SAND,
    STONE,
    TEAM_COLOURS,
    WATER,
    WHITE,
    WOOD,
)
from renders.core.palette import Colour, Palette, build_gradient, mix_colours, parse_colour

FOG = parse_colour("#28385c")
FOG_OPACITY = 0.54
FOG_LABEL = parse_colour("#d0dce4")
FLOORS = frozendict(
    {
        Terrain.FOREST: parse_colour("#70b05c"),
        Terrain.ROCK: parse_colour("#d0c8a8"),
        Terrain.MOUNTAIN: parse_colour("#b8a488"),
        Terrain.JAIL: SAND,
        Terrain.BASE: SAND,
    }
)
TONE_COUNT = 3
GRASS = frozendict({Side.RED: parse_colour("#e0dc7c"), Side.BLUE: parse_colour("#a4dc98")})


class Lighting(Enum):
    FOG = auto()
    SIGHT = auto()
    REACH = auto()

    def get_floor_colour(self, colour: Colour, tone: int) -> Colour:
        """Shade `colour` by `tone`. Adjacent hexes differ in tone, which compresses better than borders."""
        if self is Lighting.REACH:
            return mix_colours(colour, GLOW, 0.45 if colour in FLOORS.values() else 1)
        return self.tint_colour(mix_colours(colour, LABEL, 0.08 * tone))

    def tint_colour(self, colour: Colour) -> Colour:
        return mix_colours(colour, FOG, FOG_OPACITY) if self is Lighting.FOG else colour


_FLOOR_COLOURS = (*FLOORS.values(), *GRASS.values())


@cache
def get_palette() -> Palette:
    colours = [NIGHT, PANEL, MIST, CREAM, GOLD, GLOW, ORANGE, WOOD, LABEL, FOG_LABEL]
    for lighting in Lighting:
        colours += [
            lighting.get_floor_colour(floor_colour, tone)
            for floor_colour in _FLOOR_COLOURS
            for tone in range(TONE_COUNT)
        ]
        colours += map(lighting.tint_colour, (INK, WHITE, BARK, SAND, *LEAF, *STONE, *WATER))
        colours += [
            mix_colours(
                lighting.get_floor_colour(floor_colour, 1), FOG_LABEL if lighting is Lighting.FOG else LABEL, 0.5
            )
            for floor_colour in _FLOOR_COLOURS
        ]
    colours += [
        *build_gradient(INK, CREAM, 2),
        *build_gradient(GOLD, INK, 1),
        *build_gradient(GOLD, CREAM, 1),
        *build_gradient(GLOW, ORANGE, 1),
    ]
    for dark, main, light, _ in TEAM_COLOURS.values():
        colours += [
            dark,
            main,
            light,
            *build_gradient(main, WHITE, 2),
            *build_gradient(dark, CREAM, 2),
            *build_gradient(main, INK, 1),
        ]
    return Palette(colours)
