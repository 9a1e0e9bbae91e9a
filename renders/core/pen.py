"""Vector drawing, oversampled and reduced to antialiased sprites.

Coordinates are relative to the sprite's anchor, y downwards, in hundredths of the `size` given to `render_sprite`.
"""

from cmath import rect
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from math import ceil, radians
from typing import Concatenate

from PIL import Image, ImageDraw

from renders.core.cache import cache_sprite
from renders.core.fonts import load_font
from renders.core.palette import Colour
from renders.core.sprites import Sprite

Point = complex
Outline = str | Sequence[Point]
"""Points, or text such as `0,0 ~5,-9 10,0`, where a tilde marks the control point of a curve."""

_OVERSAMPLING = 4
_MAX_SPRITE_RADIUS = 104


def from_polar(radius: float, degrees: float) -> Point:
    return rect(radius, radians(degrees))


def build_arc(radius: float, start_degrees: float, end_degrees: float, centre: Point = 0) -> list[Point]:
    """Clockwise from the east, in degrees."""
    step_count = ceil(abs(end_degrees - start_degrees) / 10)
    return [
        centre + from_polar(radius, start_degrees + (end_degrees - start_degrees) * step / step_count)
        for step in range(step_count + 1)
    ]


def build_curve(start: Point, control: Point, end: Point, step_count: int = 12) -> list[Point]:
    fractions = (step / step_count for step in range(step_count + 1))
    return [(1 - t) ** 2 * start + 2 * t * (1 - t) * control + t**2 * end for t in fractions]


def build_star(tip_count: int, outer_radius: float, inner_radius: float) -> list[Point]:
    return [
        from_polar(inner_radius if index % 2 else outer_radius, 180 * index / tip_count - 90)
        for index in range(2 * tip_count)
    ]


def _parse_outline(outline: Outline) -> Sequence[Point]:
    if not isinstance(outline, str):
        return outline
    points: list[Point] = []
    control = None
    for token in outline.split():
        point = complex(*map(float, token.lstrip("~").split(",")))
        if token.startswith("~"):
            control = point
        else:
            points += [point] if control is None else build_curve(points.pop(), control, point)
            control = None
    return points


class Pen:
    """Drawing overwrites pixels, so a translucent colour shows the board and not the sprite's earlier strokes."""

    def __init__(self, draw: ImageDraw.ImageDraw, origin: Point, unit: complex) -> None:
        self._draw, self._origin, self._unit = draw, origin, unit

    def with_transform(self, offset: Point = 0, scale: float = 1, rotation: float = 0) -> Pen:
        return Pen(self._draw, self._origin + offset * self._unit, self._unit * from_polar(scale, rotation))

    def draw_disc(self, centre: Point, radius: float, colour: Colour, y_scale: float = 1) -> None:
        (x, y), pixel_radius = self._to_pixel(centre), radius * abs(self._unit)
        self._draw.ellipse(
            (x - pixel_radius, y - pixel_radius * y_scale, x + pixel_radius, y + pixel_radius * y_scale), colour
        )

    def draw_line(self, outline: Outline, colour: Colour, width: float, *, has_caps: bool = True) -> None:
        points = _parse_outline(outline)
        self._draw.line([*map(self._to_pixel, points)], colour, round(width * abs(self._unit)))
        for point in points if has_caps else points[1:-1]:
            self.draw_disc(point, width / 2, colour)

    def draw_closed_line(self, outline: Outline, colour: Colour, width: float) -> None:
        points = _parse_outline(outline)
        self.draw_line([*points, points[0]], colour, width)

    def draw_polygon(
        self, outline: Outline, colour: Colour, outline_colour: Colour | None = None, width: float = 3
    ) -> None:
        """Fill an outline. Its `outline_colour` lies outside it, and rounds its corners."""
        if outline_colour:
            self.draw_closed_line(outline, outline_colour, 2 * width)
        self._draw.polygon([*map(self._to_pixel, _parse_outline(outline))], colour)

    def draw_dashes(self, outline: Outline, colour: Colour, width: float, dash_length: float) -> None:
        """Draw a closed outline as a whole number of dashes, each of about `dash_length`."""
        points = _parse_outline(outline)
        samples = list(_resample_line([*points, points[0]]))
        dash_count = round(len(samples) / dash_length / 2)
        for index in range(dash_count):
            start_index = index * len(samples) // dash_count
            self.draw_line(samples[start_index : start_index + round(dash_length) : 2], colour, width)

    def draw_text(self, text: str, centre: Point, size: float, colour: Colour) -> None:
        """Capitals or digits, always upright."""
        baseline = self._to_pixel(centre + 0.36j * size)
        self._draw.text(baseline, text, colour, load_font(round(size * abs(self._unit))), "ms")

    def _to_pixel(self, point: Point) -> tuple[float, float]:
        pixel = self._origin + point * self._unit
        return pixel.real, pixel.imag


def _resample_line(points: Sequence[Point]) -> Iterator[Point]:
    """Points one unit apart along a line."""
    distance = 0.0
    for start, end in pairwise(points):
        length = abs(end - start)
        while distance < length:
            yield start + (end - start) * distance / length
            distance += 1
        distance -= length


@cache_sprite
def render_sprite[**Params](
    size: int, draw_sprite: Callable[Concatenate[Pen, Params], None], *args: Params.args, **kwargs: Params.kwargs
) -> Sprite:
    """Render `draw_sprite(pen, *args, **kwargs)` at `size` pixels per 100 units."""
    radius = ceil(_MAX_SPRITE_RADIUS * size / 100)
    centre = radius * _OVERSAMPLING
    oversampled = Image.new("RGBA", (2 * centre, 2 * centre))
    draw_sprite(Pen(ImageDraw.Draw(oversampled), complex(centre, centre), size * _OVERSAMPLING / 100), *args, **kwargs)
    box = oversampled.getbbox() or (0, 0, 1, 1)
    left, top = (edge // _OVERSAMPLING for edge in box[:2])
    right, bottom = (ceil(edge / _OVERSAMPLING) for edge in box[2:])
    cropped = oversampled.crop(
        (left * _OVERSAMPLING, top * _OVERSAMPLING, right * _OVERSAMPLING, bottom * _OVERSAMPLING)
    )
    return Sprite(cropped.convert("RGBa").reduce(_OVERSAMPLING), left - radius, top - radius)
