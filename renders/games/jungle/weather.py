"""A medallion for each obstacle."""

from collections.abc import Callable

from engine.games.jungle.arena import ObstacleKind
from renders.components.colours import (
    BARK,
    CREAM,
    GOLD,
    INK,
    LEAF,
    MIST,
    ORANGE,
    PANEL,
    SAND,
    STONE,
    WATER,
    WHITE,
    WOOD,
)
from renders.core.pen import Pen, build_star
from renders.games.jungle.colours import PINK, TEAL


def draw_medallion(pen: Pen, kind: ObstacleKind | None) -> None:
    pen.draw_disc(0, 46, INK)
    pen.draw_disc(0, 43, ORANGE if kind else MIST)
    pen.draw_disc(0, 38, PANEL)
    _EMBLEMS[kind](pen)


def _draw_calm(pen: Pen) -> None:
    for x in (-1, 1):
        pen.draw_disc(11 * x + 12j, 10, PINK)
        pen.draw_disc(14 * x - 8j, 14, GOLD)
        pen.draw_disc(16 * x - 10j, 5, WHITE)
    pen.draw_line("0,-14 0,18", INK, 6)


def _draw_jaguar(pen: Pen) -> None:
    for x in (-1, 1):
        pen.draw_disc(20 * x - 19j, 9, GOLD)
        pen.draw_disc(20 * x - 19j, 4, BARK)
    pen.draw_disc(2j, 28, GOLD, 0.9)
    for x in (-1, 1):
        pen.draw_polygon([5 * x - 2j, 18 * x - 9j, 15 * x + 0j], INK, INK, 1)
        pen.draw_disc(6 * x + 15j, 8, CREAM)
        for spot in (6 * x - 16j, 22 * x + 6j, 17 * x + 15j):
            pen.draw_disc(spot, 2.6, BARK)
    pen.draw_polygon("-5,7 5,7 0,13", INK, INK, 1)


def _draw_iara(pen: Pen) -> None:
    pen.draw_polygon("-16,22 ~-18,0 0,-8 ~-16,-12 -16,-28 ~0,-26 6,-16 ~14,-26 27,-20 ~22,-6 10,-5 ~4,8 10,22", TEAL)
    pen.draw_line("-27,20 ~-20,28 -13,20 ~-6,28 0,20 ~7,28 13,20 ~20,28 27,20", WATER[2], 6)


def _draw_anaconda(pen: Pen) -> None:
    pen.draw_line("22,20 ~-30,34 -20,10 ~-14,2 8,4 ~26,2 16,-14 ~10,-20 -4,-18", LEAF[2], 11)
    pen.draw_line("-18,-17 -27,-14", PINK, 3)
    pen.draw_disc(-8 - 18j, 12, LEAF[2], 0.72)
    for spot in (-10 - 20j, 17 - 4j, 3j, -19 + 14j, 24j):
        pen.draw_disc(spot, 2.6, INK)


def _draw_heatwave(pen: Pen) -> None:
    pen.draw_polygon(build_star(10, 34, 21), ORANGE)
    pen.draw_disc(0, 18, GOLD)


def _draw_downpour(pen: Pen) -> None:
    for x in (-14, 1, 16):
        pen.draw_line([x + 12j, x - 6 + 27j], WATER[1], 5)
    for centre, radius in ((-17 - 6j, 11), (-2 - 14j, 16), (16 - 7j, 12)):
        pen.draw_disc(centre, radius, STONE[2])
    pen.draw_line("-17,-1 16,-1", STONE[2], 12)


def _draw_mist(pen: Pen) -> None:
    for index, x in enumerate((-2, 3, -3, 2)):
        width = 1.15 if index in (1, 2) else 0.85
        pen.with_transform(x + (13 * index - 20) * 1j, width).draw_line(
            "-22,0 ~-11,-7 0,0 ~11,7 22,0", WHITE if index % 2 else MIST, 6 / width
        )


def _draw_monkeys(pen: Pen) -> None:
    for x in (-1, 1):
        pen.draw_disc(26 * x, 9, SAND)
    pen.draw_disc(0, 26, WOOD)
    pen.draw_disc(11j, 16, CREAM, 0.8)
    for x in (-1, 1):
        pen.draw_disc(9 * x - 5j, 11, CREAM)
        pen.draw_disc(8 * x - 4j, 3.6, INK)
    pen.draw_line("-8,12 ~0,20 8,12", INK, 3)


_EMBLEMS: frozendict[ObstacleKind | None, Callable[[Pen], None]] = frozendict(
    {
        None: _draw_calm,
        "jaguar": _draw_jaguar,
        "iara": _draw_iara,
        "anaconda": _draw_anaconda,
        "heatwave": _draw_heatwave,
        "downpour": _draw_downpour,
        "mist": _draw_mist,
        "monkeys": _draw_monkeys,
    }
)
