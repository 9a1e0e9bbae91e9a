"""Icons for the links between zones."""

from renders.components.colours import BARK, SAND, WHITE, WOOD
from renders.core.fonts import fit_font_size
from renders.core.pen import Pen
from renders.games.jungle.colours import CLAY


def draw_bridge(pen: Pen) -> None:
    for index in range(-3, 4):
        pen.with_transform(13.5j * index, rotation=index * 5 % 7 - 3).draw_polygon(
            "-30,-4 30,-4 30,4 -30,4", CLAY[1] if index % 2 else WOOD, BARK, 2
        )
    for x in (-1, 1):
        rope = f"{31 * x},-46 ~{20 * x},0 {31 * x},46"
        pen.draw_line(rope, BARK, 8)
        pen.draw_line(rope, SAND, 4)
        for y in (-46j, 46j):
            pen.draw_disc(31 * x + y, 8, BARK)
            pen.draw_disc(31 * x + y, 5, WOOD)


def draw_signpost(pen: Pen, zones: str) -> None:
    """Mark links to non-adjacent zones."""
    pen.draw_polygon("-5,0 5,0 5,44 -5,44", WOOD, BARK, 2)
    pen.draw_polygon("-66,-21 54,-21 72,0 54,21 -66,21", WOOD, BARK, 3)
    pen.draw_text(f"TO {zones}", -2, fit_font_size(f"TO {zones}", 30, 116), WHITE)
