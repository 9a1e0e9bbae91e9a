"""A fixed set of at most 256 colours. One byte a pixel is what makes a picture small and quick to encode."""

from collections.abc import Iterable
from itertools import chain, product

from PIL import Image

Colour = tuple[int, ...]
"""Red, green, blue and perhaps opacity."""


def parse_colour(hex_code: str) -> Colour:
    return tuple(bytes.fromhex(hex_code.removeprefix("#")))


def mix_colours(start: Colour, end: Colour, ratio: float) -> Colour:
    return tuple(
        round(start_channel + (end_channel - start_channel) * ratio)
        for start_channel, end_channel in zip(start, end, strict=True)
    )


def with_opacity(colour: Colour, opacity: float) -> Colour:
    return (*colour, round(255 * opacity))


def build_gradient(start: Colour, end: Colour, step_count: int) -> list[Colour]:
    """Return `step_count` intermediate colours, for antialiased edges between `start` and `end`."""
    return [mix_colours(start, end, step / (step_count + 1)) for step in range(1, step_count + 1)]


def _truncate_channels(colour: Colour) -> Colour:
    """Pillow quantizes on six bits per channel. An untruncated colour would change in RGB and outline each patch."""
    return tuple(channel & ~3 for channel in colour)


class Palette:
    def __init__(self, colours: Iterable[Colour]) -> None:
        self.colours = list(dict.fromkeys(map(_truncate_channels, colours)))
        self._image = self.create_image((1, 1), self.colours[0])
        # Pillow fills its look-up table on demand, outside the GIL. Fill it before threads share it.
        samples = bytes(chain.from_iterable(product(range(0, 256, 16), repeat=3)))
        self.quantize_image(Image.frombytes("RGB", (len(samples) // 3, 1), samples))

    def get_index(self, colour: Colour) -> int:
        return self.colours.index(_truncate_channels(colour))

    def create_image(self, size: tuple[int, int], colour: Colour) -> Image.Image:
        image = Image.new("P", size, self.get_index(colour))
        image.putpalette(bytes(chain.from_iterable(self.colours)))
        return image

    def quantize_image(self, image: Image.Image) -> Image.Image:
        """Map an RGB `image` to the nearest palette colours."""
        return image.quantize(palette=self._image, dither=Image.Dither.NONE)
