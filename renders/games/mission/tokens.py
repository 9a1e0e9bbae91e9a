"""Runners and their badges. Blue's are round and Red's are square."""

from engine.core.events import Seat
from engine.core.sides import get_side
from renders.components import icons, team_symbols
from renders.components.colours import CREAM, GOLD, INK, MIST, PANEL, TEAM_COLOURS, WHITE
from renders.components.team_symbols import PIECE_RADIUS, build_piece_outline
from renders.core.pen import Pen, build_arc
from renders.games.mission.grid import build_flat_hexagon


def draw_unseen_runner(pen: Pen, seat: Seat) -> None:
    side = get_side(seat)
    pen.draw_polygon(build_piece_outline(side, PIECE_RADIUS), PANEL, INK, 3)
    pen.draw_dashes(build_piece_outline(side, PIECE_RADIUS - 2), TEAM_COLOURS[side].light, 4, 9)
    pen.draw_text(seat.upper(), 0, 39, TEAM_COLOURS[side].light)


def draw_prisoner(pen: Pen, seat: Seat) -> None:
    team_symbols.draw_player_token(pen.with_transform(scale=0.92), seat)
    icons.draw_cage(pen)


def draw_skull(pen: Pen) -> None:
    for colour, padding in ((INK, 3), (CREAM, 0)):
        pen.draw_disc(-4j, 17 + padding, colour)
        pen.draw_line("-5,13 5,13", colour, 12 + 2 * padding)
    for x in (-7, 7):
        pen.draw_disc(x - 3j, 5, INK)
        pen.draw_line([x / 2 + 13j, x / 2 + 19j], INK, 2)
    pen.draw_polygon("0,3 3,8 -3,8", INK)


def draw_handcuffs(pen: Pen) -> None:
    for colour, width in ((INK, 10), (WHITE, 4.6)):
        for half in (pen.with_transform(rotation=-28), pen.with_transform(rotation=152)):
            half.draw_closed_line(build_arc(10, 0, 360, 19), colour, width)
            half.draw_line("0,0 8,0", colour, width - 1.5)
            half.draw_line("8,-4 8,4", colour, width + 1)


def draw_sighting_age(pen: Pen, turn_count: int) -> None:
    pen.draw_disc(0, 21, INK)
    pen.draw_disc(0, 18, MIST)
    pen.draw_text(str(min(turn_count, 99)), 0, 30 if turn_count < 10 else 24, INK)


def draw_highlight(pen: Pen) -> None:
    pen.draw_polygon(build_flat_hexagon(104), GOLD, INK, 3)
    pen.draw_closed_line(build_flat_hexagon(99), WHITE, 3)


def draw_waypoint(pen: Pen, number: int) -> None:
    pen.draw_disc(0, 25, INK)
    pen.draw_disc(0, 22, GOLD)
    pen.draw_text(str(number), 0, 36, INK)
