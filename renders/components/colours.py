"""Colours shared by all games."""

from typing import NamedTuple

from engine.core.sides import Side
from renders.core.palette import Colour, parse_colour

INK = parse_colour("#18242c")
NIGHT = parse_colour("#1c3430")
PINE = parse_colour("#28483c")
PANEL = parse_colour("#2c4448")
MIST = parse_colour("#a8c0c4")
CREAM = parse_colour("#fcf4dc")
WHITE = parse_colour("#fcfcfc")
GOLD = parse_colour("#fccc38")
GLOW = parse_colour("#fcf8b8")
ORANGE = parse_colour("#fc8420")
WOOD = parse_colour("#b87c44")
BARK = parse_colour("#60402c")
SAND = parse_colour("#ecdca4")
LABEL = parse_colour("#284828")
LEAF = (parse_colour("#1c5834"), parse_colour("#348444"), parse_colour("#5cb050"))
STONE = (parse_colour("#687080"), parse_colour("#949cac"), parse_colour("#c8ccd4"))
WATER = (parse_colour("#50b0d8"), parse_colour("#74c8e4"), parse_colour("#c4ecf4"))


class TeamColours(NamedTuple):
    dark: Colour
    main: Colour
    light: Colour
    faded: Colour


TEAM_COLOURS = {
    Side.BLUE: TeamColours(
        parse_colour("#143c88"), parse_colour("#2470e0"), parse_colour("#a8d0fc"), parse_colour("#8cb0e4")
    ),
    Side.RED: TeamColours(
        parse_colour("#881c24"), parse_colour("#e03c34"), parse_colour("#fcbcac"), parse_colour("#e89c90")
    ),
}
