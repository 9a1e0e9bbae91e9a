"""Composition of a board image from a view, in z-order."""

from collections.abc import Iterable, Mapping
from functools import cached_property
from itertools import chain
from math import copysign

from engine.core.hexes import Hex, Path, get_distance, get_neighbours, sort_hexes
from engine.core.sides import Side
from engine.summer.menus import Highlight
from engine.summer.view import AnyView, Arrow, BasePiece, BaseView, Marker
from renders.components import arrows, team_symbols
from renders.components.colours import CREAM, GOLD, INK, LABEL, ORANGE, TEAM_COLOURS, WHITE
from renders.components.header import HEADER_HEIGHT, IMAGE_WIDTH, paint_header
from renders.components.team_symbols import PIECE_RADIUS
from renders.core import encoding
from renders.core.canvas import Canvas
from renders.core.hexgrid import Grid
from renders.core.pen import render_sprite
from renders.core.picture import HitRegion
from renders.core.sprites import Pixel, PlacedSprites, Sprite, Tile
from renders.summer import ground, landmarks, marks, notes, panels, tokens
from renders.summer.colours import get_palette
from renders.summer.ground import TerrainStyle
from renders.summer.tokens import BLOCK_OFFSET

_MAX_IMAGE_HEIGHT = IMAGE_WIDTH * 5 // 4
_MARGIN = 12
_BOTTOM_MARGIN = 20
_LARGE_MAP_HEX_COUNT, _LARGE_MAP_COMPRESSION_LEVEL = 200, 5
"""A map of more hexes than this needs a higher compression level."""
_LEFT_BADGE_OFFSETS = (-35 - 24j, -36 + 4j, -12 - 46j)
_RIGHT_BADGE_OFFSETS = (35 - 18j, 36 + 10j, 12 - 46j)
_FREE_ACTION_ICONS = {"split": marks.draw_split_icon, "shell": marks.draw_shell_icon}


def build_hit_regions(view: AnyView, footer_height: int) -> list[HitRegion]:
    """One region for each hex of the `Scene` that has the same `view` and `footer_height`."""
    grid = _fit_grid(view, footer_height)
    return [HitRegion(location, tuple(grid.get_corners(location))) for location in view.board.terrain]


def _fit_grid(view: AnyView, footer_height: int) -> Grid:
    board_box = (
        _MARGIN,
        HEADER_HEIGHT + panels.ROSTER_HEIGHT + _MARGIN,
        IMAGE_WIDTH - _MARGIN,
        _MAX_IMAGE_HEIGHT - footer_height - _BOTTOM_MARGIN,
    )
    return Grid.fit_to_box(
        view.board.width, view.board.height, board_box, is_rotated=view.side is Side.BLUE, is_mirrored=True
    )


class Scene[P: BasePiece]:
    def __init__(
        self,
        view: BaseView[P],
        style: TerrainStyle,
        highlight: Highlight | None,
        tags: Mapping[tuple[Hex, Hex], bool],
        footer_height: int,
    ) -> None:
        """`tags` maps each (defender, raider) pair to whether the tag has begun."""
        self.grid = _fit_grid(view, footer_height)
        self.view, self.style, self.highlight, self.tags = view, style, highlight, tags
        self.hex_width, self.footer_top = self.grid.hex_width, self.grid.bottom + _BOTTOM_MARGIN
        self._image_size = (IMAGE_WIDTH, self.footer_top + footer_height)
        self.highlighted_hexes = highlight.hexes if highlight else ()
        flag_homes = (side_summary.flag_home for side_summary in view.side_summaries.values() if side_summary.flag_home)
        self.landmark_hexes = sort_hexes({*view.markers, *view.jails, *flag_homes})

    def render_png(self, subtitle: str, move_indicators: tuple[bool, ...], tiles: Iterable[Tile]) -> bytes:
        """After the setup, a highlight hint replaces `subtitle`. Only players see `move_indicators`."""
        view = self.view
        hidden_sides = tuple(side for side in Side if not view.side_summaries[side].jail)
        background_args = view.board, self.style, self.grid, self._image_size
        background = (
            ground.render_setup_background(*background_args, hidden_sides)
            if hidden_sides
            else ground.render_background(*background_args)
        )
        canvas = Canvas(background.copy(), get_palette())
        canvas.blend_sprites(self._place_sprites())
        canvas.paste_tiles(*tiles)
        paint_header(
            canvas,
            view.viewer,
            view.outcome,
            view.mover if view.turn else None,
            view.heading,
            (self.get_highlight_hint() or subtitle) if view.turn else subtitle,
            move_indicators if view.turn and notes.is_player_view(view) else (),
        )
        return encoding.encode_png(
            canvas,
            self.style.compression_level
            if len(view.board.terrain) <= _LARGE_MAP_HEX_COUNT
            else _LARGE_MAP_COMPRESSION_LEVEL,
        )

    def render_status_badges(self, location: Hex) -> list[Sprite]:
        """The game's own badges for the block on a hex."""
        raise NotImplementedError

    def render_warning_icon(self, location: Hex) -> Sprite | None:
        """Return the visibility warning for the highlighted hex `location`, or None."""
        return None

    def render_destination(self, location: Hex) -> Sprite:
        return render_sprite(self.hex_width, marks.draw_destination_highlight)

    @cached_property
    def _warning_icons(self) -> dict[Hex, Sprite]:
        return {location: icon for location in self.highlighted_hexes if (icon := self.render_warning_icon(location))}

    def get_highlight_hint(self) -> str | None:
        """Return a subtitle that explains the highlighted hexes, or None."""
        if not self.highlighted_hexes:
            return None
        if any(location in self.view.pieces for location in self.highlighted_hexes):
            return "The lit campers can see the gold hex"
        return "Lit hexes are in reach" + " · an eye means it may be seen" * bool(self._warning_icons)

    def _place_sprites(self) -> PlacedSprites:
        yield from self.place_highlights()
        for arrow in self.view.arrows:
            yield from self._place_arrow(arrow)
        for location in self.landmark_hexes:
            if location not in self.view.pieces:
                yield self._render_landmark(location, self.hex_width), self.grid.get_pixel(location, BLOCK_OFFSET)
        for piece in self.view.pieces.values():
            yield self.render_token(piece), self.grid.get_pixel(piece.at, BLOCK_OFFSET)
        for piece in self.view.pieces.values():
            yield from self._place_badges(piece)
        yield from self._place_icons()
        yield from self._place_coordinate_labels()

    def _get_midpoint(self, first: Hex, second: Hex) -> Pixel:
        return self.grid.get_pixel(first, BLOCK_OFFSET + self.grid.get_vector(first, second) / 2)

    def _get_icon_pixel(self, first: Hex, second: Hex) -> Pixel:
        """Return a position between two blocks that covers neither them nor a coordinate label."""
        if get_distance(first, second) > 1:
            return self._get_midpoint(first, second)
        upper, lower = sorted((first, second), key=lambda location: self.grid.get_pixel(location)[1])
        return self.grid.get_pixel(upper, complex(copysign(51, self.grid.get_vector(upper, lower).real), 12))

    def place_highlights(self) -> PlacedSprites:
        for location in self.highlighted_hexes:
            yield self.render_destination(location), self.grid.get_pixel(location)
            if icon := self.style.render_icon(self.grid, location, self.view.board.terrain[location]):
                yield icon, self.grid.get_pixel(location)
        for defender, raider in self.tags:
            span = self.grid.get_vector(defender, raider)
            yield render_sprite(self.hex_width, marks.draw_tag_line, span), self._get_midpoint(defender, raider)
            for location in (defender, raider):
                yield (
                    render_sprite(self.hex_width, marks.draw_selection_highlight, ORANGE),
                    self.grid.get_pixel(location),
                )
        if self.highlight:
            yield (
                render_sprite(self.hex_width, marks.draw_selection_highlight, GOLD),
                self.grid.get_pixel(self.highlight.origin),
            )

    def _place_arrow(self, arrow: Arrow) -> PlacedSprites:
        team_colours, start, end = TEAM_COLOURS[arrow.side], arrow.path[0], arrow.path[-1]
        colour, outline_colour = (GOLD, team_colours.dark) if arrow.kind == "dodge" else (team_colours.main, WHITE)
        style = arrows.ArrowStyle(
            colour, outline_colour, 12 if arrow.turn == self.view.turn else 9, arrow.kind == "escort"
        )
        if arrow.kind in _FREE_ACTION_ICONS:
            draw_link = marks.draw_pair_outline if get_distance(start, end) == 1 else marks.draw_swap_arrows
            span = self.grid.get_vector(start, end)
            yield (
                render_sprite(self.hex_width, draw_link, span, style._replace(width=6)),
                self._get_midpoint(start, end),
            )
        else:
            is_end_occupied = end in self.view.pieces or end in self.landmark_hexes
            yield from arrows.build_path_arrow(
                self.grid, arrow.path, style, BLOCK_OFFSET, (PIECE_RADIUS + 3) * is_end_occupied
            )

    def _render_landmark(self, location: Hex, size: int) -> Sprite:
        if marker := self.view.markers.get(location):
            return _render_marker(marker, size)
        if side := self.view.jails.get(location):
            return render_sprite(size, landmarks.draw_jail, side, self.view.side_summaries[side.enemy].jailed)
        return render_sprite(size, landmarks.draw_empty_flag_home, self.view.board.get_owner(location))

    def render_token(self, piece: P) -> Sprite:
        if piece.up:
            return render_sprite(self.hex_width, tokens.draw_face_up_block, piece.side, piece.role)
        if piece.decoy and not self._is_enemy(piece):
            return render_sprite(self.hex_width, tokens.draw_decoy, piece.side)
        return render_sprite(self.hex_width, tokens.draw_hidden_block, piece.side, piece.role)

    def _is_enemy(self, piece: BasePiece) -> bool:
        return self.view.viewer == piece.side.enemy

    def _place_badges(self, piece: BasePiece) -> PlacedSprites:
        size, left_badges, right_badges = self.hex_width, [], []
        if piece.at in self.landmark_hexes:
            left_badges.append(self._render_landmark(piece.at, size // 2))
        if piece.moved:
            left_badges.append(render_sprite(size, marks.draw_moved_badge))
        left_badges += self.render_status_badges(piece.at)
        if piece.carrying:
            right_badges.append(render_sprite(size, team_symbols.draw_carried_flag, piece.side.enemy))
        if piece.walking:
            right_badges.append(render_sprite(size, marks.draw_flag_walker_badge, piece.side))
        if piece.prisoner:
            right_badges.append(render_sprite(size, marks.draw_prisoner_badge, piece.side.enemy, piece.prisoner))
        if self._is_enemy(piece) and not piece.up and piece.decoy is not None:
            right_badges.append(render_sprite(size, marks.draw_sniffed_badge, piece.decoy))
        for badge, offset in chain(
            zip(left_badges, _LEFT_BADGE_OFFSETS, strict=False), zip(right_badges, _RIGHT_BADGE_OFFSETS, strict=False)
        ):
            yield badge, self.grid.get_pixel(piece.at, offset)

    def _place_icons(self) -> PlacedSprites:
        for arrow in self.view.arrows:
            if arrow.kind in _FREE_ACTION_ICONS and get_distance(*arrow.path) == 1:
                yield (
                    render_sprite(self.hex_width, _FREE_ACTION_ICONS[arrow.kind], arrow.side),
                    self._get_icon_pixel(*arrow.path),
                )
        for (defender, raider), has_begun in self.tags.items():
            yield render_sprite(self.hex_width, marks.draw_tag_icon, has_begun), self._get_icon_pixel(defender, raider)
        for location, icon in self._warning_icons.items():
            yield icon, self.grid.get_pixel(location, BLOCK_OFFSET)

    def _place_coordinate_labels(self) -> PlacedSprites:
        """Redraw the labels that other sprites cover, with a halo."""
        covered_hexes = dict.fromkeys(chain(self.landmark_hexes, *map(_list_covered_hexes, self.view.arrows)))
        for location in dict.fromkeys(chain(self.highlighted_hexes, covered_hexes)):
            if location in self.view.board.terrain and location not in self.view.pieces:
                yield ground.place_coordinate_label(
                    self.grid, location, LABEL, CREAM if location in covered_hexes else None
                )
        for location in self.view.pieces:
            yield ground.place_coordinate_label(self.grid, location, INK, WHITE)


def _list_covered_hexes(arrow: Arrow) -> Path:
    if arrow.kind not in _FREE_ACTION_ICONS:
        return arrow.path
    first, second = arrow.path
    return (first, second, *(location for location in get_neighbours(first) if location in get_neighbours(second)))


def _render_marker(marker: Marker, size: int) -> Sprite:
    if marker.dropped:
        draw_marker = team_symbols.draw_dropped_flag
    elif marker.holds == "flag":
        draw_marker = landmarks.draw_known_flag if marker.exposed else landmarks.draw_secret_flag
    else:
        draw_marker = landmarks.draw_empty_tent if marker.holds else landmarks.draw_unknown_marker
    return render_sprite(size, draw_marker, marker.side)
