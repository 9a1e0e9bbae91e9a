"""Composition of the board image."""

from functools import cached_property
from itertools import chain

from msgspec.structs import replace

from engine.core.hexes import Hex, get_distance
from engine.games.scramble.presentation import menus
from engine.games.scramble.presentation.describe import describe_pieces
from engine.games.scramble.status import list_ready_pieces
from engine.games.scramble.view import Piece, View
from engine.games.scramble.vision.sight_explanation import get_target_piece
from engine.games.scramble.vision.spotters import Visibility, get_visibility, get_visibility_from
from renders.components.colours import INK, WHITE
from renders.components.header import HEADER_HEIGHT
from renders.core.pen import render_sprite
from renders.core.picture import HitRegion, Picture, truncate_alt_text
from renders.core.sprites import PlacedSprites, Sprite
from renders.games.scramble import marks, panels
from renders.games.scramble.terrain import TERRAIN_STYLE
from renders.summer.ground import place_coordinate_label
from renders.summer.marks import draw_destination_highlight, draw_sniffed_badge
from renders.summer.panels import ROSTER_HEIGHT
from renders.summer.scene import Scene, build_hit_regions
from renders.summer.tokens import BLOCK_OFFSET

_DESTINATION_MARKS = {
    Visibility.YES: marks.draw_seen_destination,
    Visibility.MAYBE: marks.draw_possibly_seen_destination,
}


def render_board(view: View, page: str) -> Picture:
    tags = {(view.scramble.tagger, view.scramble.raider): True} if view.scramble else {}
    scene = _Scene(view, TERRAIN_STYLE, menus.get_highlight(view, page), tags, panels.FOOTER_HEIGHT)
    ready_count = len(list_ready_pieces(view))
    block_count = 1 if view.head_start else len(view.list_pieces(view.side))
    move_indicators = tuple(index < ready_count for index in range(block_count)) if view.question == "turn" else ()
    tiles = chain(
        panels.render_roster(view, view.side.enemy, HEADER_HEIGHT),
        panels.render_roster(view, view.side, scene.footer_top),
        panels.render_cards(view, scene.footer_top + ROSTER_HEIGHT),
        [(panels.render_legend(), (0, scene.footer_top + ROSTER_HEIGHT + panels.CARDS_HEIGHT))],
    )
    return Picture(
        scene.render_png(panels.format_subtitle(view), move_indicators, tiles), truncate_alt_text(describe_pieces(view))
    )


class _Scene(Scene[Piece]):
    view: View

    def place_highlights(self) -> PlacedSprites:
        yield from super().place_highlights()
        origin = self.highlight.origin if self.highlight else None
        for location in self.highlighted_hexes:
            if origin and location in self.view.pieces:
                yield from self._place_sight_line(self.view.pieces[location], origin)
        if origin and self.view.turn and origin not in self.view.pieces:
            if icon := self.style.render_icon(self.grid, origin, self.view.board.terrain[origin]):
                yield icon, self.grid.get_pixel(origin)
            yield place_coordinate_label(self.grid, origin, INK, WHITE)
        for piece in list_ready_pieces(self.view):
            if piece.at != origin:
                yield (
                    render_sprite(self.hex_width, marks.draw_ready_outline, piece.side),
                    self.grid.get_pixel(piece.at, BLOCK_OFFSET),
                )

    def _place_sight_line(self, watcher: Piece, location: Hex) -> PlacedSprites:
        is_certain = (
            get_visibility_from(self.view, watcher, get_target_piece(self.view, location), location) is Visibility.YES
        )
        vector, dot_count = self.grid.get_vector(watcher.at, location), 4 * get_distance(watcher.at, location)
        for index in range(1, dot_count + 1):
            yield (
                render_sprite(self.hex_width, marks.draw_sight_dot, is_certain),
                self.grid.get_pixel(watcher.at, BLOCK_OFFSET + vector * index / dot_count),
            )

    def render_status_badges(self, location: Hex) -> list[Sprite]:
        piece = self.view.pieces[location]
        badges = {
            marks.draw_watch_badge: piece.watch,
            marks.draw_winded_badge: piece.winded,
            marks.draw_whistled_badge: piece.whistled and not piece.moved,
            marks.draw_unidentified_badge: piece.up and (piece.role or piece.remembered_role) and not piece.identified,
        }
        sprites = [render_sprite(self.hex_width, draw_icon) for draw_icon, is_shown in badges.items() if is_shown]
        if piece.is_remembered_camper and not piece.remembered_role:
            sprites.append(render_sprite(self.hex_width, draw_sniffed_badge, False))
        return sprites

    def render_token(self, piece: Piece) -> Sprite:
        return super().render_token(replace(piece, role=piece.role or piece.remembered_role))

    def render_destination(self, location: Hex) -> Sprite:
        visibility = self._visibilities.get(location, Visibility.NO)
        return render_sprite(self.hex_width, _DESTINATION_MARKS.get(visibility, draw_destination_highlight))

    def get_highlight_hint(self) -> str | None:
        if any(self._visibilities.values()):
            return "In reach · pink will be seen, dashed might be"
        return super().get_highlight_hint()

    @cached_property
    def _visibilities(self) -> dict[Hex, Visibility]:
        if not self.highlight or not self.highlight.is_hidden:
            return {}
        piece = self.view.pieces[self.highlight.origin]
        return {location: get_visibility(self.view, piece, location) for location in self.highlighted_hexes}


def get_hit_regions(view: View) -> list[HitRegion]:
    return build_hit_regions(view, panels.FOOTER_HEIGHT)
