"""The four scenery styles. Each fills a clearing 1,000 wide, with y running from about -110 to 110.

The landmark is on the left. The middle has little detail, because the player tokens are drawn there.
"""

from collections.abc import Callable
from typing import NamedTuple

from engine.games.jungle.arena import Scenery
from renders.components import icons
from renders.components.colours import BARK, CREAM, GOLD, INK, LEAF, ORANGE, SAND, STONE, WATER, WHITE, WOOD
from renders.core.palette import Colour
from renders.core.pen import Outline, Pen, Point, build_arc, from_polar
from renders.games.jungle.colours import BANK, CHASM, CLAY, MOSS, PINK, SHADE, TEAL


def draw_leaf(pen: Pen, colour: Colour, rib_colour: Colour) -> None:
    pen.draw_polygon("0,0 ~4,-24 28,-19 ~50,-15 64,4 ~42,20 22,17 ~4,16 0,0", colour, rib_colour, 2)
    pen.draw_line("2,0 ~28,-6 50,1", rib_colour, 2.5)


def draw_fern(pen: Pen, colour: Colour = LEAF[1], rib_colour: Colour = LEAF[0]) -> None:
    for rotation, scale in ((-158, 0.85), (-26, 0.9), (-96, 1)):
        draw_leaf(pen.with_transform(scale=scale, rotation=rotation), colour, rib_colour)


def _draw_toadstool(pen: Pen) -> None:
    pen.draw_line("0,0 0,12", CREAM, 8)
    pen.draw_polygon(build_arc(15, 180, 360), ORANGE, BARK, 2)
    for spot in (-7 - 5j, 4 - 9j, 9 - 3j):
        pen.draw_disc(spot, 2.4, CREAM)


def _draw_palm(pen: Pen) -> None:
    _draw_limb(pen, "-14,74 ~10,40 0,0", 9)
    for rotation in (150, 25, -170, -15, -125, -60):
        pen.with_transform(rotation=rotation).draw_polygon("0,0 ~26,-22 56,0 ~28,8 0,0", LEAF[2], LEAF[0], 2.5)
    for nut in (-6 + 6j, 6 + 7j):
        pen.draw_disc(nut, 6, BARK)


def _draw_limb(pen: Pen, outline: Outline, width: float, colour: Colour = WOOD) -> None:
    pen.draw_line(outline, BARK, width + 6)
    pen.draw_line(outline, colour, width)


def _draw_crown(pen: Pen, *clumps: tuple[Point, float]) -> None:
    for centre, radius in clumps:
        pen.draw_disc(centre, radius + 4, LEAF[0])
    for centre, radius in clumps:
        pen.draw_disc(centre, radius, LEAF[1])
        pen.draw_disc(centre - radius * (0.15 + 0.25j), radius * 0.6, LEAF[2])
        pen.draw_disc(centre + 0.05j * radius, radius * 0.62, LEAF[1])


def _draw_flower(pen: Pen, colour: Colour) -> None:
    for petal in range(5):
        pen.draw_disc(from_polar(7, 72 * petal), 5, colour)
    pen.draw_disc(0, 4, GOLD)


def _draw_tufts(pen: Pen, colour: Colour, *centres: Point) -> None:
    for centre in centres:
        icons.draw_tuft(pen.with_transform(centre, 1.4), colour)


def _draw_roots_floor(pen: Pen) -> None:
    for centre, radius in ((430 - 30j, 90), (690 + 40j, 120), (850 - 50j, 60)):
        pen.draw_disc(centre, radius, MOSS[2], 0.3)
    _draw_tufts(pen, MOSS[0], 360 + 40j, 520 + 62j, 590 - 58j, 770 - 30j, 880 + 20j)
    for x, height_scale in ((300, 1.0), (368, 0.7), (720, 0.6), (786, 0.95), (850, 0.7)):
        _draw_limb(
            pen.with_transform(x + 122j),
            [point.real + 1j * point.imag * height_scale * 1.5 for point in build_arc(42, 180, 360)],
            11,
        )
    _draw_limb(pen, "950,30 ~900,30 884,112", 13)
    pen.draw_polygon("936,-110 ~950,40 922,120 1000,120 1000,-110", WOOD, BARK, 3)
    pen.draw_line("958,-20 ~962,40 952,84", BARK, 3)
    _draw_crown(pen, (850 - 106j, 30), (900 - 92j, 36), (960 - 76j, 40))
    _draw_crown(pen, (420 - 116j, 26), (462 - 118j, 20))
    for centre, scale in ((430 + 84j, 1), (455 + 92j, 0.7), (690 - 76j, 0.8)):
        _draw_toadstool(pen.with_transform(centre, scale))


def _draw_roots(pen: Pen) -> None:
    pen.draw_disc(145 + 92j, 115, MOSS[0], 0.2)
    for root in ("125,40 ~70,10 48,92", "165,40 ~225,0 250,92", "135,60 ~95,60 92,102", "155,60 ~200,55 203,103"):
        _draw_limb(pen, root, 15)
    pen.draw_polygon("112,-70 ~122,30 100,84 ~125,72 146,98 ~165,72 192,84 ~168,30 178,-70", WOOD, BARK, 3)
    for groove in ("131,0 ~134,30 127,58", "161,-10 ~158,30 166,60"):
        pen.draw_line(groove, BARK, 3)
    pen.draw_disc(146 + 38j, 9, BARK, 1.5)
    _draw_crown(pen, (60 - 48j, 36), (232 - 48j, 36), (104 - 42j, 38), (190 - 42j, 38), (146 - 48j, 38))
    for vine in ("70,-14 ~62,8 70,26", "226,-14 ~234,0 228,14"):
        pen.draw_line(vine, LEAF[0], 4)
    _draw_flower(pen.with_transform(68 + 98j), CREAM)
    _draw_flower(pen.with_transform(228 + 104j, 0.8), CREAM)


def _draw_falls_floor(pen: Pen) -> None:
    river = "200,60 ~400,-20 600,30 ~800,80 1010,0"
    for colour, width in ((SAND, 92), (WATER[2], 72), (WATER[1], 64)):
        pen.draw_line(river, colour, width)
        pen.draw_disc(180 + 58j, 105 + width / 2, colour, 0.42)
    for centre in (370 + 16j, 500 + 20j, 640 + 36j, 770 + 54j, 900 + 30j):
        pen.with_transform(centre, 1.4).draw_line("-18,0 ~-12,6 -6,0 ~0,6 6,0 ~12,6 18,0", WATER[2], 2.6)
    _draw_tufts(pen, BANK[0], 420 - 62j, 660 - 48j, 800 - 36j, 470 + 90j)
    for centre, scale in ((390 + 84j, 0.75), (428 + 96j, 0.4), (800 - 12j, 0.5)):
        icons.draw_boulder(pen, centre, scale)
    for x, y in ((326, -14), (340, -20), (690, 96), (704, 102), (718, 98)):
        pen.with_transform(complex(x, y)).draw_line("0,0 2,-30", LEAF[1], 3.5)
        pen.with_transform(complex(x, y)).draw_line("2,-26 3,-38", BARK, 7)
    _draw_palm(pen.with_transform(862 - 64j, 0.72))
    _draw_crown(pen, (928 + 116j, 30), (968 + 96j, 30))


def _draw_falls(pen: Pen) -> None:
    pen.draw_disc(160 + 60j, 110, WATER[0], 0.36)
    pen.draw_polygon("34,38 30,-30 52,-84 236,-84 262,-24 254,30 200,44 90,46", STONE[1], INK, 3)
    pen.draw_polygon("236,-84 262,-24 254,30 200,44 214,-14", STONE[0])
    pen.draw_polygon("30,-30 52,-84 100,-84 84,-20", STONE[2])
    pen.draw_line("40,10 66,0 88,14", STONE[0], 4)
    pen.draw_polygon("104,-86 ~96,-20 98,52 194,52 ~196,-20 188,-86", WATER[1], WATER[2], 4)
    for streak in ("118,-50 115,10", "138,-30 137,40", "157,-60 158,-6", "176,-26 178,34"):
        pen.draw_line(streak, WHITE, 5)
    for index in range(7):
        pen.draw_disc(92 + 18 * index + (54 + index % 2 * 7) * 1j, 16 - index % 3 * 2, WHITE)
    draw_fern(pen.with_transform(56 + 44j, 0.6))
    draw_fern(pen.with_transform(246 + 36j, 0.5))
    pen.draw_polygon([232 + 84j, *build_arc(15, 20, 335, 232 + 84j)], LEAF[2], LEAF[1], 2)
    _draw_flower(pen.with_transform(226 + 78j, 0.7), PINK)


def _draw_thicket_floor(pen: Pen) -> None:
    for centre, radius in ((450 + 30j, 110), (720 - 30j, 120), (150 + 80j, 120)):
        pen.draw_disc(centre, radius, SHADE[0], 0.3)
    pen.draw_line("300,100 ~380,60 470,98 ~560,125 650,92 ~740,66 860,104", LEAF[0], 5)
    for centre, rotation in ((352 + 83j, -70), (440 + 88j, -110), (655 + 90j, -80), (760 + 83j, -60)):
        draw_leaf(pen.with_transform(centre, 0.45, rotation), LEAF[2], LEAF[1])
    for centre, colour in ((395 + 80j, PINK), (710 + 80j, ORANGE), (655 - 92j, PINK), (785 - 94j, CREAM)):
        _draw_flower(pen.with_transform(centre, 0.85), colour)
    for trunk in ("960,110 ~900,60 940,10 ~970,-30 900,-90", "880,116 ~890,70 950,50"):
        _draw_limb(pen, trunk, 13)
    _draw_crown(pen, *((complex(x, -112 + x % 3 * 9), 32) for x in range(410, 1000, 49)))
    for x, scale in ((470, 0.8), (700, 1), (810, 0.7)):
        pen.with_transform(x - 78j, scale).draw_line("0,0 ~-10,20 0,34 ~8,46 2,58", LEAF[0], 4)
    draw_fern(pen.with_transform(872 + 118j, 0.8), LEAF[2])
    _draw_toadstool(pen.with_transform(790 + 62j, 0.8))


def _draw_thicket(pen: Pen) -> None:
    for trunk in ("225,98 ~260,40 190,14 ~130,-10 120,-60", "70,98 ~40,40 110,10 ~190,-14 214,-60"):
        _draw_limb(pen, trunk, 18)
    _draw_limb(pen, "150,102 ~120,70 148,40 ~170,10 60,-40", 12)
    _draw_limb(pen, "222,34 ~250,24 286,32", 7)
    _draw_crown(pen, (54 - 44j, 32), (238 - 56j, 32), (104 - 54j, 36), (192 - 56j, 34), (148 - 62j, 32))
    draw_fern(pen.with_transform(66 + 110j, 0.7), LEAF[2])
    draw_fern(pen.with_transform(196 + 114j, 0.6), LEAF[2])
    _draw_parrot(pen.with_transform(262 + 6j))


def _draw_parrot(pen: Pen) -> None:
    pen.draw_polygon("-8,14 -18,58 -8,54 2,16", TEAL, INK, 2)
    pen.draw_polygon("8,-24 ~24,-24 20,-8 8,-12", CREAM, INK, 2)
    pen.draw_polygon("-10,20 ~-18,-4 -8,-22 ~2,-34 11,-22 ~16,4 4,21", ORANGE, INK, 2.4)
    pen.draw_polygon("-9,-8 ~6,0 -8,24 ~-16,6 -9,-8", GOLD, INK, 1.5)
    pen.draw_disc(4 - 19j, 2.8, INK)


def _draw_trench_floor(pen: Pen) -> None:
    near_edge = "1010,30 900,44 800,30 700,48 590,34 480,50 380,40 290,76 190,92 90,84 -10,92"
    pen.draw_polygon(
        f"-10,-34 110,-44 220,-28 310,-30 400,-12 520,-22 630,-10 750,-24 860,-10 1010,-22 {near_edge}", BARK, INK, 3
    )
    pen.draw_polygon(f"-10,-6 110,-14 220,0 310,-4 400,8 520,0 630,10 750,-4 860,10 1010,-2 {near_edge}", CHASM[1])
    pen.draw_polygon(f"-10,22 110,14 220,28 310,18 400,24 520,18 630,24 750,14 860,26 1010,14 {near_edge}", CHASM[0])
    for x, y in ((60, -38), (170, -34), (330, -26), (450, -16), (570, -16), (800, -18), (910, -14)):
        pen.with_transform(complex(x, y)).draw_line("0,0 ~-8,14 0,24 ~6,32 2,42", LEAF[1], 4)
    _draw_tufts(pen, CLAY[0], 430 - 62j, 610 - 56j, 790 - 66j, 520 + 88j, 840 + 84j)
    _draw_log(pen.with_transform(860 + 12j, 0.62, 12))
    icons.draw_boulder(pen, 380 + 84j, 0.65)
    _draw_palm(pen.with_transform(740 - 72j, 0.6))
    draw_fern(pen.with_transform(650 + 114j, 0.6))
    _draw_crown(pen, (925 + 114j, 26), (964 + 96j, 28))


def _draw_trench(pen: Pen) -> None:
    _draw_log(pen.with_transform(110 + 24j, 1, 14))
    _draw_log(pen.with_transform(214 + 26j, 0.92, -12))
    draw_fern(pen.with_transform(52 - 40j, 0.55))


def _draw_log(pen: Pen) -> None:
    _draw_limb(pen, "8,-20 34,-40", 8)
    pen.draw_polygon("-17,-78 ~0,-88 17,-78 19,76 -19,76", WOOD, BARK, 3.5)
    for groove in ("-7,-60 -8,-10", "7,-24 8,44", "-8,16 -8,52"):
        pen.draw_line(groove, BARK, 3)
    pen.draw_disc(76j, 22, BARK, 0.62)
    pen.draw_disc(76j, 18, SAND, 0.58)
    pen.draw_disc(76j, 8, WOOD, 0.58)
    pen.draw_polygon("-17,-50 ~4,-46 -4,-30 ~-8,-20 -18,-22", LEAF[2])


class SceneryStyle(NamedTuple):
    background: Colour
    draw_floor: Callable[[Pen], None]
    """Clipped to the clearing's outline."""
    draw_landmark: Callable[[Pen], None]


SCENERY_STYLES: frozendict[Scenery, SceneryStyle] = frozendict(
    {
        "roots": SceneryStyle(MOSS[1], _draw_roots_floor, _draw_roots),
        "falls": SceneryStyle(BANK[1], _draw_falls_floor, _draw_falls),
        "thicket": SceneryStyle(SHADE[1], _draw_thicket_floor, _draw_thicket),
        "trench": SceneryStyle(CLAY[1], _draw_trench_floor, _draw_trench),
    }
)
