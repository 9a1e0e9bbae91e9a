"""Compositing onto a palette image."""

from collections.abc import Iterable

from PIL import Image

from renders.core.palette import Colour, Palette
from renders.core.patches import group_into_patches
from renders.core.sprites import Box, Pixel, PlacedSprite, Tile


class Canvas:
    def __init__(self, image: Image.Image, palette: Palette) -> None:
        """`image` is modified in place."""
        self.image, self.palette = image, palette

    def fill_box(self, colour: Colour, box: Box) -> None:
        self.image.paste(self.palette.get_index(colour), box)

    def paste_tiles(self, *tiles: Tile) -> None:
        for tile in tiles:
            self.image.paste(*tile)

    def blend_sprites(self, sprites: Iterable[PlacedSprite]) -> None:
        """Blend `sprites` in order, bottom first. Only the patches that they cover are converted to RGB."""
        for box, layers in group_into_patches(sprites):
            patch = self.image.crop(box).convert("RGB")
            for image, corner in layers:
                patch.paste(image, corner, image)
            self.image.paste(self.palette.quantize_image(patch), box)

    def paste_through_masks(self, source: Image.Image, origin: Pixel, masks: Iterable[PlacedSprite]) -> None:
        """Copy `source` through one-bit `masks`. `origin` is the pixel of `source` at the canvas's top left."""
        x, y = origin
        for (left, top, right, bottom), layers in group_into_patches(masks):
            mask = Image.new("1", (right - left, bottom - top))
            for image, corner in layers:
                mask.paste(image, corner, image)
            self.image.paste(source.crop((left + x, top + y, right + x, bottom + y)), (left, top), mask)
