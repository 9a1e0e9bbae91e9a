"""Text rendering.

The font has no kerning, so text is composed from cached glyphs, several times faster than FreeType draws it.
"""

from functools import lru_cache
from importlib.resources import files
from io import BytesIO
from itertools import accumulate

from PIL import Image, ImageDraw, ImageFont

from renders.core.cache import cache_sprite
from renders.core.canvas import Canvas
from renders.core.palette import Colour, Palette
from renders.core.sprites import Pixel, Sprite

ANCHOR_LEFT, ANCHOR_MIDDLE, ANCHOR_RIGHT = 0.0, 0.5, 1.0
"""The position of the anchor point along the baseline, as a fraction of the text width."""

_FONT_DATA = files("font_fredoka_one").joinpath("files/FredokaOne-Regular.ttf").read_bytes()
_ALPHA_LOOKUP_TABLE = [round(alpha / 85) * 85 for alpha in range(256)]
"""Four levels look as smooth as 256, and compress far better."""


@lru_cache(maxsize=64)
def load_font(size: int) -> ImageFont.FreeTypeFont:
    # The other layout engine depends on the host's libraries.
    return ImageFont.truetype(BytesIO(_FONT_DATA), max(size, 1), layout_engine=ImageFont.Layout.BASIC)


def measure_text(text: str, size: int) -> int:
    return sum(_get_glyph_advance(character, size) for character in text)


def fit_font_size(text: str, size: int, max_width: int) -> int:
    """Return the largest font size, up to `size`, at which `text` fits `max_width`."""
    return next((candidate for candidate in range(size, 1, -1) if measure_text(text, candidate) <= max_width), 1)


@cache_sprite
def render_text(
    text: str, size: int, colour: Colour, anchor: float = ANCHOR_MIDDLE, halo_colour: Colour | None = None
) -> Sprite:
    return _compose_glyphs(text, size, colour, anchor, halo_colour)


def paint_text(
    canvas: Canvas,
    text: str,
    pixel: Pixel,
    size: int,
    colour: Colour,
    background: Colour,
    max_width: int,
    anchor: float = ANCHOR_LEFT,
) -> None:
    """Paint `text` on a solid `background`, reducing `size` to fit `max_width`."""
    sprite = _render_opaque_text(text, size, colour, background, max_width, anchor, canvas.palette)
    canvas.paste_tiles((sprite.image, sprite.get_top_left(pixel)))


@cache_sprite
def _render_opaque_text(
    text: str, size: int, colour: Colour, background: Colour, max_width: int, anchor: float, palette: Palette
) -> Sprite:
    """A palette image takes a quarter of the memory of RGBa, and needs no blending."""
    sprite = _compose_glyphs(text, fit_font_size(text, size, max_width), colour, anchor, None)
    image = Image.new("RGB", sprite.image.size, background)
    sprite.blend_onto(image, (-sprite.left, -sprite.top))
    return sprite._replace(image=palette.quantize_image(image))


def _compose_glyphs(text: str, size: int, colour: Colour, anchor: float, halo_colour: Colour | None) -> Sprite:
    *offsets, text_width = accumulate((_get_glyph_advance(character, size) for character in text), initial=0)
    layers = [(halo_colour, round(size / 6)), (colour, 0)] if halo_colour else [(colour, 0)]
    glyphs = [
        (_render_glyph(character, size, *layer), x)
        for layer in layers
        for character, x in zip(text, offsets, strict=True)
    ]
    left = min(x + glyph.left for glyph, x in glyphs)
    top = min(glyph.top for glyph, _ in glyphs)
    right = max(x + glyph.left + glyph.image.width for glyph, x in glyphs)
    bottom = max(glyph.top + glyph.image.height for glyph, _ in glyphs)
    image = Image.new("RGBa", (right - left, bottom - top))
    for glyph, x in glyphs:
        glyph.blend_onto(image, (x - left, -top))
    return Sprite(image, left - round(text_width * anchor), top)


@lru_cache(maxsize=4096)
def _get_glyph_advance(character: str, size: int) -> int:
    return round(load_font(size).getlength(character))


@cache_sprite
def _render_glyph(character: str, size: int, colour: Colour, stroke_width: int) -> Sprite:
    left, top, right, bottom = map(int, load_font(size).getbbox(character, anchor="ls", stroke_width=stroke_width))
    alpha = Image.new("L", (max(right - left, 1), max(bottom - top, 1)))
    ImageDraw.Draw(alpha).text((-left, -top), character, 255, load_font(size), "ls", stroke_width=stroke_width)
    image = Image.new("RGB", alpha.size, colour)
    image.putalpha(alpha.point(_ALPHA_LOOKUP_TABLE))
    return Sprite(image.convert("RGBa"), left, top)
