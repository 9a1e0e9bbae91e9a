"""Badges on blocks, and the highlights that guide a choice."""

from engine.core.sides import Side
from engine.summer.campers import Role
from renders.components import team_symbols
from renders.components.arrows import ArrowStyle, draw_curved_arrow
from renders.components.colours import CREAM, GLOW, GOLD, INK, LEAF, ORANGE, PANEL, TEAM_COLOURS, WHITE
from renders.components.icons import draw_badge, draw_check_mark
from renders.core.hexgrid import build_hexagon
from renders.core.palette import Colour
from renders.core.pen import Pen, Point, build_arc, build_star
from renders.summer import tokens
from renders.summer.emblems import draw_hoodie

EYE_OUTLINE = "-27,0 ~0,-29 27,0 ~0,29 -27,0"
WARNING_COLOUR = TEAM_COLOURS[Side.RED].main


def draw_leaf_badge(pen: Pen) -> None:
    draw_badge(pen, CREAM)
    pen.draw_polygon("-8,8 ~-12,-10 9,-9 ~11,12 -8,8", LEAF[1], LEAF[0], 1)
    pen.draw_line("-9,9 3,-3", LEAF[2], 2)


def draw_moved_badge(pen: Pen) -> None:
    draw_check_mark(pen.with_transform(scale=0.85), PANEL, WHITE)


def draw_sniffed_badge(pen: Pen, is_decoy: bool) -> None:
    draw_badge(pen.with_transform(scale=1.15), PANEL if is_decoy else GOLD)
    if is_decoy:
        draw_hoodie(pen.with_transform(scale=0.52), WHITE, PANEL)
    else:
        pen.draw_disc(-6j, 5.5, INK)
        pen.draw_polygon("-10,10 ~-10,1 0,1 ~10,1 10,10", INK)


def draw_flag_walker_badge(pen: Pen, flag_side: Side) -> None:
    draw_badge(pen.with_transform(scale=1.5), CREAM)
    team_symbols.draw_flag(pen.with_transform(scale=0.68), flag_side)


def draw_prisoner_badge(pen: Pen, side: Side, role: Role) -> None:
    tokens.draw_escorted_camper(pen.with_transform(scale=0.56), side, role)


def draw_destination_highlight(pen: Pen) -> None:
    pen.draw_polygon(build_hexagon(83), GLOW, ORANGE, 3.6)


def draw_selection_highlight(pen: Pen, colour: Colour) -> None:
    pen.draw_polygon(build_hexagon(97), colour, INK, 3)
    pen.draw_closed_line(build_hexagon(93), WHITE, 3)


def draw_eye(pen: Pen) -> None:
    pen.draw_polygon(EYE_OUTLINE, WHITE, WARNING_COLOUR, 4.5)
    pen.draw_disc(0, 12, WARNING_COLOUR)
    pen.draw_disc(0, 5.5, INK)
    pen.draw_disc(4 - 5j, 2.6, WHITE)


def draw_tag_line(pen: Pen, span: Point) -> None:
    """Draw a line between a defender and a raider `span` apart. The origin is their midpoint."""
    pen.draw_line([-span / 3, span / 3], INK, 17)
    pen.draw_line([-span / 3, span / 3], ORANGE, 11)


def draw_tag_icon(pen: Pen, has_begun: bool) -> None:
    pen.draw_polygon(
        build_star(8, 23, 16) if has_begun else build_star(8, 18, 14), GOLD if has_begun else WHITE, INK, 2.4
    )
    pen.draw_text("VS" if has_begun else "!", 0, 19 if has_begun else 25, INK)


def draw_split_icon(pen: Pen, side: Side) -> None:
    draw_badge(pen, WHITE)
    pen.draw_line("0,9 0,1 -6,-5", TEAM_COLOURS[side].main, 4)
    pen.draw_line("0,1 6,-5", TEAM_COLOURS[side].main, 4)
    for x in (-1, 1):
        pen.draw_polygon([9 * x - 9j, 9.5 * x - 0.5j, 0.8 * x - 9j], TEAM_COLOURS[side].main)


def draw_shell_icon(pen: Pen, side: Side) -> None:
    draw_badge(pen, WHITE)
    for half_pen in (pen, pen.with_transform(rotation=180)):
        half_pen.draw_line(build_arc(8, 190, 290), TEAM_COLOURS[side].main, 3.6)
        half_pen.draw_polygon("10,-2 0,-3 7,-12", TEAM_COLOURS[side].main)


def draw_pair_outline(pen: Pen, span: Point, style: ArrowStyle) -> None:
    """Draw a loop around two adjacent blocks `span` apart. The origin is their midpoint."""
    end = abs(span) / 2
    outline = [point * span / abs(span) for point in (*build_arc(43, -90, 90, end), *build_arc(43, 90, 270, -end))]
    pen.draw_closed_line(outline, style.outline_colour, style.width + 5)
    pen.draw_closed_line(outline, style.colour, style.width)


def draw_swap_arrows(pen: Pen, span: Point, style: ArrowStyle) -> None:
    """Draw Shell Game arrows between two non-adjacent blocks `span` apart. The origin is their midpoint."""
    for direction in (span / abs(span), -span / abs(span)):
        end = complex(abs(span) / 2 - 30, -28)
        draw_curved_arrow(pen, -end.conjugate() * direction, -66j * direction, end * direction, style)
