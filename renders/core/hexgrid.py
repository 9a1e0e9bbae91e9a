"""Pixel geometry of a grid of pointy-topped hexes."""

from collections.abc import Collection, Iterable
from math import sqrt
from typing import NamedTuple, Self

from PIL import Image, ImageDraw, ImageFilter

from engine.core.hexes import Hex, get_centre
from renders.core.palette import Colour
from renders.core.pen import Point, from_polar
from renders.core.sprites import Box, Pixel

_ROW_PITCH_RATIO = sqrt(3) / 2
_HEX_HEIGHT_RATIO = 1 / _ROW_PITCH_RATIO
_MAX_HEX_WIDTH = 132


def build_hexagon(width: float = 100) -> list[Point]:
    """Corners, clockwise from the top."""
    return [from_polar(width * _HEX_HEIGHT_RATIO / 2, 60 * corner - 90) for corner in range(6)]


def blur_mask(mask: Image.Image, radius: float) -> Image.Image:
    """Blur a downscaled copy of `mask`, which is faster and looks the same for a large `radius`."""
    reduction = max(1, int(radius / 3))
    reduced = mask.reduce(reduction).filter(ImageFilter.GaussianBlur(radius / reduction))
    return reduced.resize(mask.size, Image.Resampling.BILINEAR, (0, 0, mask.width / reduction, mask.height / reduction))


class Grid(NamedTuple):
    """Centres fall on whole pixels, so one sprite suits every hex and repeats compress well."""

    column_count: int
    row_count: int
    hex_width: int
    left: int
    top: int
    is_rotated: bool = False
    """By 180 degrees, which puts row 1 at the bottom."""
    is_mirrored: bool = False
    """Horizontally, so that column a is on the left of a rotated board."""

    @classmethod
    def fit_to_box(
        cls, column_count: int, row_count: int, box: Box, *, is_rotated: bool, is_mirrored: bool = False
    ) -> Self:
        """Return the largest grid that fits `box`, top-aligned and horizontally centred."""
        left, top, right, bottom = box
        max_hex_width = min(_MAX_HEX_WIDTH, int((right - left) / (column_count + 0.5))) // 2 * 2
        grids = (
            cls(
                column_count,
                row_count,
                size,
                (left + right - size * column_count - size // 2) // 2,
                top,
                is_rotated,
                is_mirrored,
            )
            for size in range(max_hex_width, 0, -2)
        )
        return next(grid for grid in grids if grid.bottom <= bottom)

    @property
    def row_pitch(self) -> int:
        """The vertical distance between rows, in pixels."""
        return round(self.hex_width * _ROW_PITCH_RATIO)

    @property
    def bottom(self) -> int:
        return self.top + (self.row_count - 1) * self.row_pitch + round(self.hex_width * _HEX_HEIGHT_RATIO)

    def get_pixel(self, location: Hex, offset: Point = 0) -> Pixel:
        """Return the centre of `location` plus `offset`, which is in hundredths of `hex_width`."""
        half_column, row = get_centre(location)
        if self.is_rotated:
            row = self.row_count + 1 - row
        if self.is_rotated != self.is_mirrored:
            half_column = 2 * self.column_count - 1 - half_column
        shift = (offset + 50j * _HEX_HEIGHT_RATIO) * self.hex_width / 100
        return (
            self.left + (half_column + 1) * self.hex_width // 2 + round(shift.real),
            self.top + (row - 1) * self.row_pitch + round(shift.imag),
        )

    def get_vector(self, start: Hex, end: Hex) -> Point:
        """From one centre to another, in hundredths of a hex."""
        return (complex(*self.get_pixel(end)) - complex(*self.get_pixel(start))) * 100 / self.hex_width

    def get_corners(self, location: Hex) -> list[Pixel]:
        """Adjacent hexes get identical pixels for their shared corners."""
        (x, y), half_width, tip_offset = (
            self.get_pixel(location),
            self.hex_width // 2,
            round(self.hex_width * _HEX_HEIGHT_RATIO / 2),
        )
        side_offset = self.row_pitch - tip_offset
        return [
            (x, y - tip_offset),
            (x + half_width, y - side_offset),
            (x + half_width, y + side_offset),
            (x, y + tip_offset),
            (x - half_width, y + side_offset),
            (x - half_width, y - side_offset),
        ]

    def paint_borders(self, image: Image.Image, hexes: Iterable[Hex], colour: Colour, opacity: float) -> None:
        """Borders are not antialiased, because that compresses badly."""
        mask = Image.new("L", image.size)
        draw = ImageDraw.Draw(mask)
        for location in hexes:
            corners = self.get_corners(location)
            for start, end in zip(corners, corners[1:] + corners[:1], strict=True):
                draw.line((min(start, end), max(start, end)), round(255 * opacity), 2)
        image.paste(colour, mask=mask)

    def create_mask(self, size: Pixel, hexes: Iterable[Hex]) -> Image.Image:
        mask = Image.new("L", size)
        draw = ImageDraw.Draw(mask)
        for location in hexes:
            draw.polygon(self.get_corners(location), 255)
        return mask

    def paint_regions(self, image: Image.Image, hexes: Collection[Hex], contours: dict[int, Colour]) -> None:
        """Paint `hexes` as merged, rounded regions. In `contours`, level 128 is the edge and higher is further in."""
        if not hexes:
            return
        blurred_mask = blur_mask(self.create_mask(image.size, hexes), self.hex_width / 5)
        softness = 400 / self.hex_width
        for level, colour in contours.items():
            alpha_table = [
                max(0, min(255, round(128 + 255 * (intensity - level) / softness))) for intensity in range(256)
            ]
            image.paste(colour, mask=blurred_mask.point(alpha_table))
