"""The header subtitle and the two rosters."""

from collections.abc import Iterator

from PIL import Image

from engine.core.sides import Side
from engine.games.camp.campers import SIGHT_RANGE
from engine.games.camp.view import Piece, View
from engine.summer.campers import Role
from renders.components.colours import CREAM, GOLD, INK, MIST
from renders.components.header import IMAGE_WIDTH
from renders.core.cache import cache_sprite
from renders.core.fonts import ANCHOR_LEFT, fit_font_size, render_text
from renders.core.palette import Colour
from renders.core.pen import render_sprite
from renders.core.sprites import Pixel, Sprite, Tile
from renders.summer import notes, tokens
from renders.summer.colours import get_palette
from renders.summer.panels import ROSTER_HEIGHT, list_camper_statuses, render_portrait, render_roster_background

_SUPPLY_WIDTH = 226
_MIN_CAPTIONED_WIDTH = 250


def format_subtitle(view: View) -> str:
    if not view.turn:
        return notes.format_setup_subtitle(view, view.question)
    if view.duel:
        return f"The raider on {view.duel.raider} {'got away' if view.escaped else 'is being tagged'}!"
    if view.offers:
        return f"{view.offers[0].side.title()} may try a tag"
    limit = notes.format_limit_suffix(view)
    if notes.is_player_view(view):
        return notes.format_remaining_subtitle("Moves left", view.moves_left, view.question) + limit
    return notes.format_flag_subtitle(view) + limit


def render_roster(view: View, side: Side, top: int) -> Iterator[Tile]:
    side_summary = view.side_summaries[side]
    cards = list_camper_statuses(view, side, _format_face_up_status)
    width = (IMAGE_WIDTH - _SUPPLY_WIDTH) // max(len(cards), 3)
    yield _render_supply_panel(side, side_summary.supply), (0, top)
    for index, (role, state) in enumerate(cards):
        yield _render_camper_card(side, role, state, width), (index * width, top + 6)


def _format_face_up_status(piece: Piece) -> str:
    return f"sees {piece.sight} hexes" if piece.sight > SIGHT_RANGE else "face-up"


@cache_sprite
def _render_supply_panel(side: Side, supply: int) -> Image.Image:
    image = render_roster_background(side, _SUPPLY_WIDTH)
    _paint_captioned_icon(
        image,
        (IMAGE_WIDTH - _SUPPLY_WIDTH, 6),
        render_sprite(84, tokens.draw_decoy, side),
        "Decoys",
        f"{supply} spare",
        MIST,
    )
    return get_palette().quantize_image(image)


@cache_sprite
def _render_camper_card(side: Side, role: Role | None, state: str, width: int) -> Image.Image:
    image = Image.new("RGB", (width, ROSTER_HEIGHT - 12), INK)
    name = role.title() if role else "Unknown"
    if width >= _MIN_CAPTIONED_WIDTH:
        colour = MIST if state in ("hidden", "face-up") or not role else GOLD
        _paint_captioned_icon(image, (0, 0), render_portrait(84, side, role, state), name, state, colour)
    else:
        render_portrait(64, side, role, state).blend_onto(image, (width // 2, 30))
        render_text(name, fit_font_size("Trickster", 26, width - 10), CREAM).blend_onto(image, (width // 2, 77))
    return get_palette().quantize_image(image)


def _paint_captioned_icon(
    image: Image.Image, corner: Pixel, icon: Sprite, name: str, caption: str, colour: Colour
) -> None:
    left, top = corner
    icon.blend_onto(image, (left + 52, top + 40))
    render_text(name, 31, CREAM, ANCHOR_LEFT).blend_onto(image, (left + 96, top + 37))
    render_text(caption, fit_font_size(caption, 26, image.width - left - 98), colour, ANCHOR_LEFT).blend_onto(
        image, (left + 96, top + 68)
    )
