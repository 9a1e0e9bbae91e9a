"""Sprite and tile types."""

from collections.abc import Iterator
from typing import NamedTuple

from PIL import Image

Pixel = tuple[int, int]
Box = tuple[int, int, int, int]


class Sprite(NamedTuple):
    """An image and the offset of its top left corner from its anchor point."""

    image: Image.Image
    """Premultiplied (RGBa), which blends twice as fast as RGBA."""
    left: int
    top: int

    def get_top_left(self, pixel: Pixel) -> Pixel:
        return pixel[0] + self.left, pixel[1] + self.top

    def blend_onto(self, image: Image.Image, pixel: Pixel) -> None:
        """Blend into an RGB or RGBa image."""
        image.paste(self.image, self.get_top_left(pixel), self.image)


PlacedSprite = tuple[Sprite, Pixel]
PlacedSprites = Iterator[PlacedSprite]
Tile = tuple[Image.Image, Pixel]
"""An opaque palette image and the position of its top left corner."""
