"""Blocks. Blue's are round and Red's are square; a cream face means face-up, and stitching means hidden."""

from engine.core.sides import Side
from engine.summer.campers import Role
from renders.components import icons
from renders.components.colours import CREAM, GOLD, INK, MIST, PANEL, TEAM_COLOURS, WHITE
from renders.components.team_symbols import PIECE_RADIUS, build_piece_outline
from renders.core.palette import Colour
from renders.core.pen import Pen
from renders.summer.colours import SHADOW
from renders.summer.emblems import EMBLEMS, draw_hoodie, draw_unidentified_camper

BLOCK_OFFSET = -17j
"""Where a block stands in its hex, above the coordinate."""


def draw_face_up_block(pen: Pen, side: Side, role: Role | None) -> None:
    team_colours = TEAM_COLOURS[side]
    _draw_block_base(pen, side, team_colours.main)
    pen.draw_polygon(build_piece_outline(side, PIECE_RADIUS - 7), CREAM)
    (EMBLEMS[role] if role else draw_unidentified_camper)(pen.with_transform(scale=0.94), team_colours.dark, CREAM)


def draw_hidden_block(pen: Pen, side: Side, role: Role | None) -> None:
    team_colours = TEAM_COLOURS[side]
    face = team_colours.dark if role else team_colours.main
    _draw_block_base(pen, side, face)
    pen.draw_dashes(build_piece_outline(side, PIECE_RADIUS - 4), team_colours.light, 2.6, 7)
    if role:
        EMBLEMS[role](pen.with_transform(scale=0.92), WHITE, face)
    else:
        pen.draw_text("?", 0, 56, WHITE)


def draw_decoy(pen: Pen, side: Side) -> None:
    team_colours = TEAM_COLOURS[side]
    _draw_block_base(pen, side, team_colours.faded)
    pen.draw_dashes(build_piece_outline(side, PIECE_RADIUS - 4), WHITE, 2.6, 7)
    draw_hoodie(pen.with_transform(scale=0.95), team_colours.dark, team_colours.light)


def draw_unknown_camper(pen: Pen, side: Side) -> None:
    """The roster placeholder for a camper that has not been seen."""
    pen.draw_polygon(build_piece_outline(side, PIECE_RADIUS), PANEL)
    pen.draw_dashes(build_piece_outline(side, PIECE_RADIUS - 1), MIST, 3, 8)
    pen.draw_text("?", 0, 48, MIST)


def draw_jailed_camper(pen: Pen, side: Side, role: Role) -> None:
    draw_face_up_block(pen, side, role)
    icons.draw_cage(pen)


def draw_escorted_camper(pen: Pen, side: Side, role: Role) -> None:
    draw_face_up_block(pen, side, role)
    for coil in ("-33,18 ~0,28 33,15", "-27,28 ~0,36 29,26"):
        pen.draw_line(coil, INK, 13)
        pen.draw_line(coil, GOLD, 7)


def _draw_block_base(pen: Pen, side: Side, face_colour: Colour) -> None:
    outline = build_piece_outline(side, PIECE_RADIUS)
    pen.with_transform(2 + 6j).draw_polygon(outline, SHADOW, SHADOW, 3)
    pen.with_transform(4j).draw_polygon(outline, TEAM_COLOURS[side].dark, INK, 2.4)
    pen.draw_polygon(outline, face_colour, INK, 2.4)
