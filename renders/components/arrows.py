"""Arrows along hex paths. Each hex gets one sprite, so any path is composed of cached segments."""

from itertools import pairwise
from math import copysign
from typing import NamedTuple

from engine.core.hexes import Path
from renders.core.hexgrid import Grid
from renders.core.palette import Colour
from renders.core.pen import Pen, Point, build_curve, render_sprite
from renders.core.sprites import PlacedSprites

_OUTLINE_WIDTH = 3


class ArrowStyle(NamedTuple):
    colour: Colour
    outline_colour: Colour
    width: float
    is_dotted: bool = False


def build_path_arrow(grid: Grid, path: Path, style: ArrowStyle, offset: Point, clearance: float) -> PlacedSprites:
    """An arrow through the points at `offset` in each hex, whose tip stops `clearance` short of the last."""
    steps = [grid.get_vector(origin, destination) for origin, destination in pairwise(path)]
    last_step = steps[-1]
    # Deflect the last segment, or the arrowhead would cover the coordinate label of the upper hex.
    last_deflection = complex(copysign(22, last_step.real * last_step.imag), -2) if clearance and last_step.imag else 0j
    for index, step in enumerate(steps):
        segment_start = -steps[index - 1] / 2 if index else 0j
        deflection = last_deflection if index == len(steps) - 1 else 0j
        yield (
            render_sprite(grid.hex_width, _draw_segment, segment_start, step / 2, deflection, style),
            grid.get_pixel(path[index], offset),
        )
    yield (
        render_sprite(grid.hex_width, _draw_last_segment, last_deflection - last_step / 2, clearance, style),
        grid.get_pixel(path[-1], offset),
    )


def draw_curved_arrow(pen: Pen, start: Point, control: Point, end: Point, style: ArrowStyle) -> None:
    points = build_curve(start, control, end, max(12, round(abs(end - start) / 11)))
    _draw_shaft(pen, points[:-2], style)
    _draw_head(pen, end, points[-4] - end, style)


def _draw_segment(pen: Pen, start: Point, end: Point, deflection: Point, style: ArrowStyle) -> None:
    if not start:
        pen.draw_disc(0, style.width * 0.8 + _OUTLINE_WIDTH, style.outline_colour)
    control = (0 if start else end / 2) + deflection * (0.8 if start else 1.1)
    _draw_shaft(pen, build_curve(start, control, end + deflection, 12 if start else 6), style)
    if not start:
        pen.draw_disc(0, style.width * 0.8, style.colour)


def _draw_last_segment(pen: Pen, start: Point, clearance: float, style: ArrowStyle) -> None:
    tip = start / abs(start) * clearance
    if abs(start - tip) > 2 * style.width:
        _draw_shaft(pen, [start + (tip - start) * step / 10 for step in range(7)], style)
    _draw_head(pen, tip, start, style)


def _draw_shaft(pen: Pen, points: list[Point], style: ArrowStyle) -> None:
    if style.is_dotted:
        for point in points[::3]:
            pen.draw_disc(point, style.width / 2 + _OUTLINE_WIDTH, style.outline_colour)
            pen.draw_disc(point, style.width / 2, style.colour)
    else:
        pen.draw_line(points, style.outline_colour, style.width + 2 * _OUTLINE_WIDTH, has_caps=False)
        pen.draw_line(points, style.colour, style.width)


def _draw_head(pen: Pen, tip: Point, tail_direction: Point, style: ArrowStyle) -> None:
    unit = tail_direction / abs(tail_direction) * (style.width + 12)
    pen.draw_polygon(
        [tip, tip + unit * (1.15 + 0.75j), tip + unit * (1.15 - 0.75j)],
        style.colour,
        style.outline_colour,
        _OUTLINE_WIDTH,
    )
