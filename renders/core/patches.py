"""Grouping of overlapping sprites into patches, because each patch has a fixed cost."""

from collections.abc import Iterable, Iterator
from operator import itemgetter

from PIL import Image

from renders.core.sprites import Box, Pixel, PlacedSprite

_Layer = tuple[int, int, int, int, int, Image.Image]
"""(left, top, right, bottom, z-index, image)."""


def group_into_patches(sprites: Iterable[PlacedSprite]) -> Iterator[tuple[Box, list[tuple[Image.Image, Pixel]]]]:
    """Yield disjoint boxes, each with its images and their offsets within the box."""
    layers = [
        (x + left, y + top, x + left + image.width, y + top + image.height, z_index, image)
        for z_index, ((image, left, top), (x, y)) in enumerate(sprites)
    ]
    for band in _split_at_gaps(layers, 1):
        for column in _split_at_gaps(band, 0):
            for group in _split_at_gaps(column, 1):
                lefts, tops, rights, bottoms, _, _ = zip(*group, strict=True)
                left, top = min(lefts), min(tops)
                placed = [(image, (x - left, y - top)) for x, y, _, _, _, image in sorted(group, key=itemgetter(4))]
                yield (left, top, max(rights), max(bottoms)), placed


def _split_at_gaps(layers: list[_Layer], axis: int) -> list[list[_Layer]]:
    """Split `layers` at each gap along `axis`: 0 is x and 1 is y."""
    get_start, get_end = itemgetter(axis), itemgetter(axis + 2)
    groups: list[list[_Layer]] = []
    max_end = float("-inf")
    for layer in sorted(layers, key=get_start):
        if get_start(layer) >= max_end:
            groups.append([])
        groups[-1].append(layer)
        max_end = max(max_end, get_end(layer))
    return groups
