"""Renders the complete board image."""

from itertools import chain

from msgspec.structs import replace

from engine.core.hexes import Hex
from engine.games.camp.campers import MOVES_PER_TURN
from engine.games.camp.presentation import menus
from engine.games.camp.presentation.describe import describe_pieces
from engine.games.camp.view import Piece, View
from renders.components.header import HEADER_HEIGHT
from renders.core.pen import render_sprite
from renders.core.picture import HitRegion, Picture, truncate_alt_text
from renders.core.sprites import Sprite
from renders.games.camp import panels
from renders.games.camp.terrain import TERRAIN_STYLE
from renders.summer import marks
from renders.summer.panels import ROSTER_HEIGHT
from renders.summer.scene import Scene, build_hit_regions


def render_board(view: View, page: str) -> Picture:
    tags = {(tag.defender, tag.raider): bool(view.duel) for tag in ((view.duel,) if view.duel else view.offers)}
    scene = _Scene(view, TERRAIN_STYLE, menus.get_highlight(view, page), tags, ROSTER_HEIGHT)
    move_indicators = tuple(index < view.moves_left for index in range(MOVES_PER_TURN))
    rosters = chain(
        panels.render_roster(view, view.side.enemy, HEADER_HEIGHT),
        panels.render_roster(view, view.side, scene.footer_top),
    )
    return Picture(
        scene.render_png(panels.format_subtitle(view), move_indicators, rosters),
        truncate_alt_text(describe_pieces(view)),
    )


class _Scene(Scene[Piece]):
    view: View

    def render_token(self, piece: Piece) -> Sprite:
        return super().render_token(replace(piece, role=piece.role or piece.remembered_role))

    def render_status_badges(self, location: Hex) -> list[Sprite]:
        return [render_sprite(self.hex_width, marks.draw_leaf_badge)] * self.view.pieces[location].leaf

    def render_warning_icon(self, location: Hex) -> Sprite | None:
        return (
            render_sprite(self.hex_width, marks.draw_eye)
            if self.highlight and self.highlight.is_hidden and location in self.view.enemy_visible_hexes
            else None
        )


def get_hit_regions(view: View) -> list[HitRegion]:
    return build_hit_regions(view, ROSTER_HEIGHT)
