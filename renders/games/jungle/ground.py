"""The static background: a column of clearings, their nameplates, and the links between them."""

from math import copysign, cos, sin, tau
from typing import NamedTuple

from PIL import Image, ImageDraw

from engine.core.sides import Side
from engine.games.jungle.arena import Arena, Scenery
from engine.games.jungle.effects import format_signed
from renders.components.colours import CREAM, GOLD, INK, LEAF, NIGHT, PINE, TEAM_COLOURS, WOOD
from renders.components.header import HEADER_HEIGHT, IMAGE_WIDTH
from renders.core.cache import cache_background, cache_sprite
from renders.core.fonts import ANCHOR_LEFT, fit_font_size, measure_text, render_text
from renders.core.palette import Colour
from renders.core.pen import Pen, Point, render_sprite
from renders.games.jungle import scenery, tokens, ways
from renders.games.jungle.colours import FROND, get_palette

ZONE_HEIGHT = 280
CLEARING_CENTRE_Y = 158
"""Measured from the top of the zone."""

_BOTTOM_MARGIN = 14
_SUPERSAMPLING = 3
_MAX_NAMEPLATE_TEXT_WIDTH = 330
_MAX_ANTIALIASED_ZONES, _MAX_DETAILED_ZONES = 4, 5
"""To limit the PNG size, larger arenas omit antialiasing and ferns, and then floor details too."""


class ZoneAppearance(NamedTuple):
    """The properties of a zone that affect the background, used as its cache key."""

    name: str
    modifiers: str
    scenery: Scenery
    base: Side | None
    exits: tuple[int, ...]


def get_zone_top(zone: int) -> int:
    return HEADER_HEIGHT + ZONE_HEIGHT * (zone - 1)


def build_zone_appearances(arena: Arena) -> tuple[ZoneAppearance, ...]:
    bases = {arena.get_base_zone(side): side for side in Side}
    return tuple(
        ZoneAppearance(
            # The font covers only Latin-1.
            zone.name if all(" " <= letter <= "ÿ" or letter == "’" for letter in zone.name) else f"Zone {number}",
            "  ".join(
                f"{format_signed(amount)} {stat.title()[: 3 if len(zone.modifiers) > 2 else None]}"
                for stat, amount in zone.modifiers.items()
            ),
            zone.scenery,
            bases.get(number),
            tuple(arena.list_neighbours(number)),
        )
        for number, zone in enumerate(arena.zones, 1)
    )


@cache_background
def render_background(appearances: tuple[ZoneAppearance, ...]) -> Image.Image:
    image = Image.new("RGB", (IMAGE_WIDTH, get_zone_top(len(appearances) + 1) + _BOTTOM_MARGIN), NIGHT)
    for zone, appearance in enumerate(appearances, 1):
        image.paste(_render_clearing(appearance.scenery, appearance.base, len(appearances)), (0, get_zone_top(zone)))
    for zone, appearance in enumerate(appearances, 1):
        if zone - 1 in appearance.exits:
            render_sprite(100, ways.draw_bridge).blend_onto(image, (496 + zone % 2 * 40, get_zone_top(zone) + 18))
        if distant_exits := [str(other) for other in appearance.exits if abs(other - zone) > 1]:
            render_sprite(100, ways.draw_signpost, " ".join(distant_exits)).blend_onto(
                image, (660, get_zone_top(zone) + 32)
            )
        _paint_nameplate(image, zone, appearance)
    return get_palette().quantize_image(image)


def _build_clearing_outline(padding: float) -> list[Point]:
    """Return a rounded rectangle with an irregular edge, enlarged by `padding` pixels."""

    def compute_point(angle: float) -> Point:
        x, y = (copysign(abs(part) ** power, part) for part, power in ((cos(angle), 0.16), (sin(angle), 0.42)))
        noise = 3.5 * sin(19 * x + 2 * y) + 2 * sin(41 * x)
        return complex(IMAGE_WIDTH / 2 + (474 + padding + 4 * sin(7 * y)) * x, (108 + padding) * y + noise)

    return [compute_point(tau * step / 1440) for step in range(1440)]


@cache_sprite
def _render_clearing(scenery_name: Scenery, base: Side | None, zone_count: int) -> Image.Image:
    def create_layer(mode: str, colour: Colour) -> tuple[Image.Image, Pen]:
        image = Image.new(mode, (IMAGE_WIDTH * _SUPERSAMPLING, ZONE_HEIGHT * _SUPERSAMPLING), colour)
        return image, Pen(ImageDraw.Draw(image), CLEARING_CENTRE_Y * _SUPERSAMPLING * 1j, _SUPERSAMPLING)

    style, is_antialiased = scenery.SCENERY_STYLES[scenery_name], zone_count <= _MAX_ANTIALIASED_ZONES
    (image, pen), (floor, floor_pen), (mask, mask_pen) = (
        create_layer("RGB", NIGHT),
        create_layer("RGB", style.background),
        create_layer("L", (0,)),
    )
    for index in range(13 * is_antialiased):
        scenery.draw_fern(pen.with_transform(20 + 80 * index - 104j, 0.8), FROND if index % 2 else PINE, NIGHT)
    pen.draw_polygon(_build_clearing_outline(6), TEAM_COLOURS[base].main if base else LEAF[0])
    if zone_count <= _MAX_DETAILED_ZONES:
        style.draw_floor(floor_pen)
    mask_pen.draw_polygon(_build_clearing_outline(0), (255,))
    image.paste(floor, mask=mask)
    style.draw_landmark(pen)
    return (
        image.reduce(_SUPERSAMPLING)
        if is_antialiased
        else image.resize((IMAGE_WIDTH, ZONE_HEIGHT), Image.Resampling.NEAREST)
    )


def _paint_nameplate(image: Image.Image, zone: int, appearance: ZoneAppearance) -> None:
    y, draw = get_zone_top(zone), ImageDraw.Draw(image)
    lines = ((appearance.name, 36, CREAM, 42), (appearance.modifiers or "No modifiers", 26, GOLD, 72))
    fitted_lines = [
        (text, fit_font_size(text, size, _MAX_NAMEPLATE_TEXT_WIDTH), colour, baseline)
        for text, size, colour, baseline in lines
    ]
    right = 110 + max(measure_text(text, size) for text, size, _, _ in fitted_lines)
    border_colour = TEAM_COLOURS[appearance.base].main if appearance.base else WOOD
    draw.rounded_rectangle((40, y + 6, right, y + 84), 16, INK, border_colour, 4)
    for text, size, colour, baseline in fitted_lines:
        render_text(text, size, colour, ANCHOR_LEFT).blend_onto(image, (92, y + baseline))
    render_sprite(100, tokens.draw_zone_number, zone, appearance.base).blend_onto(image, (46, y + 45))
