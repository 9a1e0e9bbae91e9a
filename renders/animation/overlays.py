"""The caption, rings and arrows that an animation paints over any rule set's picture."""

import re
import textwrap
import unicodedata
from collections.abc import Sequence
from itertools import pairwise

from PIL import Image, ImageDraw

from renders.animation.frames import Frame
from renders.components.arrows import ArrowStyle, draw_curved_arrow
from renders.components.colours import GOLD, INK, ORANGE, WHITE
from renders.components.header import HEADER_HEIGHT, MARGIN
from renders.core.fonts import fit_font_size, load_font
from renders.core.pen import Pen, Point, build_arc, build_star
from renders.core.picture import HitRegion

_FONT_SIZE, _LINE_HEIGHT, _LINE_LENGTH = 38, 44, 48
_MAX_CAPTION_LENGTH = 140
_MARKDOWN_PATTERN = re.compile(r"\\(.)|[*_`]")
_MIN_MARK_RADIUS, _MAX_MARK_RADIUS = 40, 72


def convert_to_plain_text(markdown: str) -> str:
    """Remove the formatting, and the emoji and arrows that the font lacks."""
    text = _MARKDOWN_PATTERN.sub(r"\1", markdown).replace("→", "to").replace("\N{MINUS SIGN}", "-")
    characters = (
        character
        for character in text
        if unicodedata.category(character) != "So" and character != "\N{VARIATION SELECTOR-16}"
    )
    return " ".join("".join(characters).split())


def paint_caption(image: Image.Image, caption: str) -> None:
    """Replace the header with up to two lines. They keep its colour, or the animation would flash."""
    text = textwrap.shorten(convert_to_plain_text(caption), _MAX_CAPTION_LENGTH, placeholder="…")
    lines = textwrap.wrap(text, max(_LINE_LENGTH, len(text) // 2 + 8), max_lines=2, placeholder="…")
    font_size = min((fit_font_size(line, _FONT_SIZE, image.width - 2 * MARGIN) for line in lines), default=_FONT_SIZE)
    draw = ImageDraw.Draw(image)
    draw.rectangle((0, 0, image.width, HEADER_HEIGHT - 1), image.getpixel((0, 0)))
    for index, line in enumerate(lines):
        y = HEADER_HEIGHT / 2 + _LINE_HEIGHT * (index - (len(lines) - 1) / 2)
        draw.text((MARGIN, y), line, WHITE, load_font(font_size), "lm")


def paint_marks(image: Image.Image, frame: Frame, regions: Sequence[HitRegion]) -> None:
    """A location with several regions is marked in its first, and one with none is not marked."""
    circles = {region.target: _compute_circle(region) for region in reversed(regions)}
    pen, colour = Pen(ImageDraw.Draw(image), 0, 1), ORANGE if frame.is_attack else GOLD
    for centre, radius in (circles[location] for location in frame.marked_locations if location in circles):
        outline = build_star(12, radius * 1.35, radius) if frame.is_attack else build_arc(radius, 0, 360)
        pen.with_transform(centre).draw_closed_line(outline, INK, 15)
        pen.with_transform(centre).draw_closed_line(outline, colour, 9)
    path = (circles[location] for location in frame.arrow_path if location in circles)
    for (start, start_radius), (end, end_radius) in pairwise(path):
        if span := end - start:
            # The arrow curves upwards, so that it clears the pieces in between.
            control = start + span / 2 + span / abs(span) * (-1j if span.real > 0 else 1j) * (30 + abs(span) / 4)
            draw_curved_arrow(
                pen,
                _move_towards(start, control, start_radius / 2),
                control,
                _move_towards(end, control, end_radius / 2),
                ArrowStyle(colour, INK, 12),
            )


def _compute_circle(region: HitRegion) -> tuple[Point, float]:
    corners = [complex(*corner) for corner in region.polygon]
    centre = sum(corners) / len(corners)
    return centre, min(max(_MIN_MARK_RADIUS, *(abs(corner - centre) for corner in corners)), _MAX_MARK_RADIUS)


def _move_towards(start: Point, end: Point, distance: float) -> Point:
    return start + (end - start) / abs(end - start) * distance
