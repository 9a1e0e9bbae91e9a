"""Players, flags and traps. Blue's are round and Red's are square."""

from engine.core.events import Seat
from engine.core.sides import Side, get_side
from renders.components import team_symbols
from renders.components.colours import CREAM, GOLD, INK, LEAF, ORANGE, SAND, STONE, TEAM_COLOURS, WHITE, WOOD
from renders.components.icons import draw_badge
from renders.components.team_symbols import PIECE_RADIUS, build_piece_outline
from renders.core.fonts import fit_font_size
from renders.core.pen import Pen, build_arc, from_polar
from renders.games.jungle.colours import HEALTH


def draw_player(pen: Pen, seat: Seat, is_standing: bool, is_viewer: bool) -> None:
    if is_viewer:
        pen.with_transform(2j).draw_polygon(build_piece_outline(get_side(seat), PIECE_RADIUS + 10), GOLD, INK, 2)
    team_symbols.draw_player_token(pen, seat, is_standing, label_offset=3)


def draw_health_bar(pen: Pen, hp: int, tenths: int) -> None:
    pen.draw_line("-28,0 28,0", INK, 27)
    if not hp:
        pen.draw_text("OUT", 0, 23, WHITE)
        return
    pen.draw_line([-28, -28 + 5.6 * tenths], HEALTH if tenths > 3 else ORANGE, 21)
    pen.with_transform(-26).draw_polygon("0,8 ~-14,-2 -6,-7 ~-2,-8 0,-4 ~2,-8 6,-7 ~14,-2 0,8", WHITE)
    pen.draw_text(str(hp), 9, fit_font_size(str(hp), 23, 50), WHITE)


def draw_arrival_badge(pen: Pen, points_down: bool) -> None:
    draw_badge(pen, CREAM)
    pen.with_transform(rotation=180 * points_down).draw_polygon("0,-10 9,1 3.5,1 3.5,9 -3.5,9 -3.5,1 -9,1", INK)


def draw_vines(pen: Pen) -> None:
    """Mark a rooted player."""
    for coil in ("-38,10 ~0,26 38,6", "-36,22 ~0,10 36,24"):
        pen.draw_line(coil, INK, 11)
        pen.draw_line(coil, LEAF[2], 6)


def draw_hidden_flag(pen: Pen, side: Side) -> None:
    pen.draw_disc(0, 43, INK)
    pen.draw_disc(0, 40, GOLD)
    team_symbols.draw_flag(pen.with_transform(1 - 1j), side)
    for centre, radius in ((-26 + 28j, 13), (22 + 31j, 12), (-3 + 32j, 15)):
        pen.draw_disc(centre, radius + 2.5, LEAF[0])
        pen.draw_disc(centre, radius, LEAF[2])


def draw_ruled_out_flag(pen: Pen, side: Side) -> None:
    """Mark a zone that was searched without finding the flag of `side`."""
    pen.draw_disc(0, 35, INK)
    pen.draw_disc(0, 32, CREAM)
    team_symbols.draw_flag(pen.with_transform(-2, 0.68), side)
    pen.draw_line([from_polar(32, 135), from_polar(32, -45)], INK, 7)


def draw_trap(pen: Pen, side: Side) -> None:
    pen.draw_polygon(build_piece_outline(side, 31), TEAM_COLOURS[side].main, INK, 2.6)
    pen.draw_polygon(build_piece_outline(side, 25), INK)
    for rotation in (0, 180):
        jaw = pen.with_transform(rotation=rotation)
        jaw.draw_polygon(
            [*build_arc(23, 190, 350), 17 - 1j, 12 - 12j, 6 - 2j, -13j, -6 - 2j, -12 - 12j, -17 - 1j], STONE[2]
        )
    pen.draw_line("-20,33 20,33", INK, 24)
    pen.draw_text("TRAP", 33j, 20, WHITE)


def draw_zone_number(pen: Pen, zone: int, base: Side | None) -> None:
    if base:
        pen.draw_polygon(build_piece_outline(base, 35), TEAM_COLOURS[base].main, INK, 3)
        pen.draw_text(str(zone), -8j, 44, WHITE)
        pen.draw_text("BASE", 19j, 18, WHITE)
    else:
        pen.draw_polygon([from_polar(37, 60 * corner + 30) for corner in range(6)], WOOD, INK, 3)
        pen.draw_polygon([from_polar(31, 60 * corner + 30) for corner in range(6)], SAND)
        pen.draw_text(str(zone), 0, 46, INK)
