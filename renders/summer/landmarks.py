"""Camp markers, flags and jails."""

from engine.core.sides import Side
from engine.summer.campers import Role
from renders.components import icons, team_symbols
from renders.components.colours import BARK, CREAM, GOLD, INK, SAND, STONE, TEAM_COLOURS, WHITE, WOOD
from renders.core.pen import Pen
from renders.summer import tokens
from renders.summer.colours import SHADOW


def draw_unknown_marker(pen: Pen, side: Side) -> None:
    _draw_shadow(pen)
    icons.draw_tent(pen, TEAM_COLOURS[side].main, TEAM_COLOURS[side].dark, is_open=False)
    pen.draw_text("?", -6 + 9j, 42, WHITE)


def draw_empty_tent(pen: Pen, side: Side) -> None:
    _draw_shadow(pen)
    icons.draw_tent(pen, CREAM, TEAM_COLOURS[side].main)


def draw_secret_flag(pen: Pen, side: Side) -> None:
    """A flag beside a small tent, because the enemy still sees an unknown marker."""
    pen.draw_disc(-1j, 38, GOLD)
    icons.draw_tent(pen.with_transform(18 + 18j, 0.46), CREAM, TEAM_COLOURS[side].main)
    team_symbols.draw_flag(pen.with_transform(-3 - 3j), side)


def draw_known_flag(pen: Pen, side: Side) -> None:
    pen.draw_disc(-1j, 38, GOLD)
    _draw_mound(pen)
    team_symbols.draw_flag(pen.with_transform(3 - 3j), side)


def draw_empty_flag_home(pen: Pen, side: Side) -> None:
    _draw_mound(pen)
    team_symbols.draw_missing_flag(pen, side)


def draw_jail(pen: Pen, side: Side, prisoners: tuple[Role, ...]) -> None:
    pen = pen.with_transform(1j, 0.95)
    pen.draw_disc(30j, 45, SHADOW, 0.2)
    pen.draw_polygon("-36,-16 36,-16 36,29 -36,29", BARK, INK, 2.5)
    visible_prisoners = prisoners[:3]
    if not visible_prisoners:
        for x in (-22, -7.5, 7.5, 22):
            pen.draw_line([x - 16j, x + 28j], STONE[2], 4)
    for index, role in enumerate(visible_prisoners):
        offset = (index - (len(visible_prisoners) - 1) / 2) * (32 if len(visible_prisoners) == 2 else 21)
        tokens.draw_face_up_block(
            pen.with_transform(offset + 5j, 0.66 - 0.09 * len(visible_prisoners)), side.enemy, role
        )
    if visible_prisoners:
        for x in (-27, 27) if len(visible_prisoners) > 1 else (-24, -15, 15, 24):
            pen.draw_line([x - 16j, x + 28j], STONE[2], 2.6)
    pen.draw_line("-35,-16 -35,28 35,28 35,-16", WOOD, 5)
    pen.draw_polygon("-42,-16 -28,-35 28,-35 42,-16", TEAM_COLOURS[side].main, INK, 2.5)
    pen.draw_text(f"JAIL {len(prisoners) or ''}".strip(), -25.5j, 19, WHITE)


def _draw_shadow(pen: Pen) -> None:
    pen.draw_disc(28j, 46, SHADOW, 0.2)


def _draw_mound(pen: Pen) -> None:
    pen.draw_disc(-14 + 27j, 21, BARK, 0.42)
    pen.draw_disc(-14 + 26j, 18.5, SAND, 0.36)
