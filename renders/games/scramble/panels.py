"""The rosters, cards and terrain legend, as cached tiles."""

from collections.abc import Iterator

from PIL import Image

from engine.core.sides import Side
from engine.games.scramble.campers import TEAM_SIZE
from engine.games.scramble.status import list_ready_pieces
from engine.games.scramble.terrain import Terrain
from engine.games.scramble.view import Hand, Piece, View
from engine.summer.campers import Role
from renders.components.colours import CREAM, GOLD, INK, MIST, ORANGE, PANEL, STONE, TEAM_COLOURS, WHITE
from renders.components.header import IMAGE_WIDTH, MARGIN
from renders.core.cache import cache_sprite
from renders.core.fonts import ANCHOR_LEFT, ANCHOR_RIGHT, fit_font_size, render_text
from renders.core.palette import Colour
from renders.core.pen import Pen, render_sprite
from renders.core.sprites import Tile
from renders.games.scramble import marks
from renders.games.scramble.terrain import draw_swatch, get_cover_colour
from renders.summer import notes, tokens
from renders.summer.colours import get_palette
from renders.summer.marks import EYE_OUTLINE
from renders.summer.panels import ROSTER_HEIGHT, list_camper_statuses, render_portrait, render_roster_background

CARDS_HEIGHT = 78
LEGEND_HEIGHT = 82
FOOTER_HEIGHT = ROSTER_HEIGHT + CARDS_HEIGHT + LEGEND_HEIGHT

_SUPPLY_WIDTH = 112
_HAND_WIDTH, _UNLABELLED_HAND_WIDTH = 290, 200


def format_subtitle(view: View) -> str:
    if not view.turn:
        return notes.format_setup_subtitle(view, view.question)
    if scramble := view.scramble:
        tagger = f"{scramble.tagger} (card +{scramble.tagger_base})"
        return f"Scramble! {tagger} tags {scramble.raider} (card +{scramble.raider_base})"
    if view.head_start:
        return "One activation, then Blue begins"
    limit = notes.format_limit_suffix(view)
    if view.question:
        return notes.format_remaining_subtitle("Blocks yet to act", len(list_ready_pieces(view)), view.question) + limit
    return notes.format_flag_subtitle(view) + limit


def render_roster(view: View, side: Side, top: int) -> Iterator[Tile]:
    side_summary = view.side_summaries[side]
    statuses = list_camper_statuses(view, side, _describe_piece_status)
    width = (IMAGE_WIDTH - _SUPPLY_WIDTH) // max(len(statuses), TEAM_SIZE)
    yield _render_roster_background(side, side_summary.supply if side_summary.jail else None), (0, top)
    for index, (role, state) in enumerate(statuses):
        # A camper listed as "hidden" may be one of the revealed but unidentified pieces.
        may_be_revealed = state == "hidden" and any(piece.up and not piece.role for piece in view.list_pieces(side))
        yield (
            _render_roster_entry(side, role, state, "at large" if may_be_revealed else state, width),
            (index * width, top + 6),
        )


def _describe_piece_status(piece: Piece) -> str:
    return "Winded" if piece.winded else "On Watch" if piece.watch else "identified" if piece.identified else "revealed"


@cache_sprite
def _render_roster_background(side: Side, supply: int | None) -> Image.Image:
    image = render_roster_background(side, _SUPPLY_WIDTH)
    left = IMAGE_WIDTH - _SUPPLY_WIDTH
    render_sprite(58, tokens.draw_decoy, side).blend_onto(image, (left + 34, 36))
    render_text("?" if supply is None else f"+{supply}", 31, CREAM).blend_onto(image, (left + 84, 50))
    render_text("decoys", 23, MIST).blend_onto(image, (left + 58, 80))
    return get_palette().quantize_image(image)


@cache_sprite
def _render_roster_entry(side: Side, role: Role | None, state: str, note: str, width: int) -> Image.Image:
    image = Image.new("RGB", (width, ROSTER_HEIGHT - 12), INK)
    render_portrait(72, side, role, state).blend_onto(image, (38, 40))
    max_width = width - 72
    note_colour = MIST if note in ("hidden", "at large", "revealed", "identified", "not seen") else GOLD
    render_text(
        role.title() if role else "Unknown", fit_font_size("Trickster", 26, max_width), CREAM, ANCHOR_LEFT
    ).blend_onto(image, (71, 37))
    render_text(note, fit_font_size(note, 22, max_width), note_colour, ANCHOR_LEFT).blend_onto(image, (71, 65))
    return get_palette().quantize_image(image)


def render_cards(view: View, top: int) -> Iterator[Tile]:
    """Yield the viewer's hand and both sides' played cards. Spectators get a symmetric layout."""
    if not view.turn:
        yield _render_undealt_notice(), (0, top)
    elif notes.is_player_view(view):
        yield (
            _render_hand(view.side, _get_card_faces(view.hands[view.side]), view.sealed, "Hand", _HAND_WIDTH),
            (0, top),
        )
        width = (IMAGE_WIDTH - _HAND_WIDTH) // 2
        for index, side in enumerate((view.side, view.side.enemy)):
            yield (
                _render_played_cards(side, view.hands[side].played, view.hands[side].size, width),
                (_HAND_WIDTH + index * width, top),
            )
    else:
        for index, side in enumerate(Side):
            hand = view.hands[side]
            yield (
                _render_hand(side, _get_card_faces(hand), None, "", _UNLABELLED_HAND_WIDTH),
                (index * IMAGE_WIDTH // 2, top),
            )
            yield (
                _render_played_cards(side, hand.played, None, IMAGE_WIDTH // 2 - _UNLABELLED_HAND_WIDTH),
                (index * IMAGE_WIDTH // 2 + _UNLABELLED_HAND_WIDTH, top),
            )


@cache_sprite
def _render_undealt_notice() -> Image.Image:
    image = Image.new("RGB", (IMAGE_WIDTH, CARDS_HEIGHT), PANEL)
    render_text("Cards are dealt when both camps are ready", 28, MIST).blend_onto(image, (IMAGE_WIDTH // 2, 49))
    return get_palette().quantize_image(image)


def _get_card_faces(hand: Hand) -> tuple[int | None, ...]:
    return hand.cards or (None,) * hand.size


@cache_sprite
def _render_hand(side: Side, faces: tuple[int | None, ...], sealed: int | None, label: str, width: int) -> Image.Image:
    image = Image.new("RGB", (width, CARDS_HEIGHT), PANEL)
    if label:
        render_text(label, 28, CREAM, ANCHOR_LEFT).blend_onto(image, (MARGIN - 6, 49))
    else:
        image.paste(TEAM_COLOURS[side].main, (0, 0, 7, CARDS_HEIGHT))
    for index, value in enumerate(faces):
        is_sealed = sealed is not None and index == faces.index(sealed)
        render_sprite(72, marks.draw_card, side, value, is_sealed).blend_onto(
            image, (width - 156 + 58 * index, CARDS_HEIGHT // 2)
        )
    return get_palette().quantize_image(image)


@cache_sprite
def _render_played_cards(side: Side, played: tuple[int, ...], hand_size: int | None, width: int) -> Image.Image:
    image = Image.new("RGB", (width, CARDS_HEIGHT), PANEL)
    render_text(f"{side.title()} has played", 22, TEAM_COLOURS[side].light, ANCHOR_LEFT).blend_onto(image, (16, 24))
    if hand_size is not None:
        image.paste(INK, (0, 10, 3, CARDS_HEIGHT - 10))
        render_text(f"holds {hand_size}", 22, MIST, ANCHOR_RIGHT).blend_onto(image, (width - 16, 24))
    if not played:
        render_text("none since the shuffle", 22, MIST, ANCHOR_LEFT).blend_onto(image, (16, 61))
    pitch = min(40, (width - 56) // max(len(played) - 1, 1))
    for index, value in enumerate(played):
        render_sprite(46, marks.draw_card, side, value).blend_onto(image, (33 + pitch * index, 53))
    return get_palette().quantize_image(image)


@cache_sprite
def render_legend() -> Image.Image:
    image = Image.new("RGB", (IMAGE_WIDTH, LEGEND_HEIGHT), INK)
    for index, terrain in enumerate(Terrain):
        left = 4 + index * (IMAGE_WIDTH - 8) // len(Terrain)
        render_sprite(44, draw_swatch, terrain).blend_onto(image, (left + 28, 31))
        render_text(terrain.label.title(), 21, CREAM).blend_onto(image, (left + 55, 76))
        render_sprite(100, _draw_cost_label, terrain).blend_onto(image, (left + 80, 19 if terrain.cover else 31))
        if terrain.cover:
            render_sprite(100, _draw_cover_label, terrain).blend_onto(image, (left + 80, 44))
    return get_palette().quantize_image(image)


def _draw_cost_label(pen: Pen, terrain: Terrain) -> None:
    _draw_label_background(pen, ORANGE if terrain.cost else STONE[2])
    pen.draw_text(f"{terrain.cost} MP" if terrain.cost else "SHUT", 0, 19, INK)


def _draw_cover_label(pen: Pen, terrain: Terrain) -> None:
    """Draw the sight range modifier of `terrain`."""
    _draw_label_background(pen, get_cover_colour(terrain))
    pen.with_transform(-12, 0.44).draw_polygon(EYE_OUTLINE, WHITE)
    pen.draw_disc(-12, 4, INK)
    pen.draw_text(f"{terrain.cover:+}", 13, 20, WHITE)


def _draw_label_background(pen: Pen, colour: Colour) -> None:
    pen.draw_polygon("-21,-5 21,-5 21,5 -21,5", colour, colour, 6)
