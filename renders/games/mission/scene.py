"""Renders a view's fog, runners and routes over the background, at any scale."""

from collections.abc import Iterable, Iterator
from itertools import pairwise

from PIL import Image

from engine.core.events import Seat
from engine.core.hexes import Hex, Path
from engine.core.sides import Side, get_side
from engine.games.mission.view import View
from renders.components import arrows, team_symbols
from renders.components.colours import GOLD, INK, TEAM_COLOURS, WHITE
from renders.core.canvas import Canvas
from renders.core.pen import Pen, Point, render_sprite
from renders.core.sprites import Box, Pixel, PlacedSprite, PlacedSprites, Sprite
from renders.games.mission import ground, scenery, tokens
from renders.games.mission.colours import Lighting, get_palette
from renders.games.mission.ground import TOKEN_OFFSET

_ARROW_SPRITE_SCALE = 1.5
"""An arrow three hexes long needs a larger canvas than other sprites."""


class Scene:
    def __init__(self, view: View, origin: Hex | None, layout: ground.MapLayout) -> None:
        self.view, self.origin, self.layout, self.grid = view, origin, layout, layout.grid
        # A spectator has no close-up, so the overview's tokens are larger.
        self.token_size = layout.grid.hex_width * (3 if not layout.is_overview else 4 if view.is_seated else 5) // 3

    def render_region(self, box: Box) -> Image.Image:
        view, grid = self.view, self.grid
        has_fog = view.is_seated and not view.outcome
        reach = view.list_destinations(self.origin) if self.origin else []
        canvas = Canvas(
            ground.render_background(self.layout, Lighting.FOG if has_fog else Lighting.SIGHT).crop(box), get_palette()
        )
        hex_mask = ground.render_hex_mask(grid.hex_width)
        for lighting, hexes in (
            (Lighting.SIGHT, view.visible_hexes - {*reach} if has_fog else ()),
            (Lighting.REACH, reach),
        ):
            if hexes:
                masks = self._clip_sprites(box, ((hex_mask, grid.get_pixel(location)) for location in hexes))
                canvas.paste_through_masks(ground.render_background(self.layout, lighting), box[:2], masks)
        canvas.blend_sprites(self._clip_sprites(box, self._place_sprites()))
        return canvas.image

    def iterate_outlines(self) -> Iterator[tuple[Hex, list[Pixel]]]:
        """Yield each hex's corners. Occupied hexes come last, and extend upwards to cover their raised tokens."""
        occupied_hexes = {runner.at for runner in self.view.runners.values()}
        for location in sorted(self.view.board.terrain, key=occupied_hexes.__contains__):
            corners = self.grid.get_corners(location)
            if location in occupied_hexes:
                hex_top = min(y for _, y in corners)
                token_top = self._get_token_pixel(location, -1j * team_symbols.PIECE_RADIUS)[1]
                corners = [(x, min(y, token_top) if y == hex_top else y) for x, y in corners]
            yield location, corners

    def _clip_sprites(self, box: Box, sprites: Iterable[PlacedSprite]) -> PlacedSprites:
        """Yield the `sprites` that may overlap `box`, positioned relative to its top-left corner."""
        (left, top, right, bottom), margin = box, self.grid.hex_width
        for sprite, (x, y) in sprites:
            if left - margin < x < right + margin and top - margin < y < bottom + margin:
                yield sprite, (x - left, y - top)

    def _place_sprites(self) -> PlacedSprites:
        view, grid, size = self.view, self.grid, self.token_size
        occupants = {runner.at: seat for seat, runner in view.runners.items() if runner.at}
        last_seen_seats = {
            sighting.at: seat for seat, sighting in view.last_seen.items() if sighting.at not in occupants
        }
        plan = view.own_runner.plan.route if view.is_seated and view.own_runner.plan else ()
        if view.is_seated and view.own_runner.is_free and view.own_runner.at:
            yield render_sprite(grid.hex_width, tokens.draw_highlight), grid.get_pixel(view.own_runner.at)
        # In the close-up, arrows would obscure the coordinate labels.
        if self.layout.is_overview:
            for seat, runner in view.runners.items():
                yield from self._place_arrows(
                    runner.trail, arrows.ArrowStyle(TEAM_COLOURS[get_side(seat)].main, WHITE, 14)
                )
            if view.origin:
                yield from self._place_arrows((view.origin, *plan), arrows.ArrowStyle(GOLD, INK, 14))
        flags = {view.board.get_flag_hex(side): side for side in Side}
        for location, side in flags.items():
            is_flag_home = not view.find_carrier(side.enemy)
            if location not in occupants and location not in last_seen_seats:
                yield render_sprite(size, scenery.draw_flagpost, side, is_flag_home), self._get_token_pixel(location)
            elif is_flag_home:
                yield (
                    render_sprite(size * 2 // 3, scenery.draw_flagpost, side, is_flag_home),
                    self._get_token_pixel(location, -44 - 36j),
                )
        for number, location in enumerate(plan, 1):
            yield render_sprite(size, tokens.draw_waypoint, number), self._get_token_pixel(location)
        for location, seat in last_seen_seats.items():
            yield render_sprite(size, tokens.draw_unseen_runner, seat), self._get_token_pixel(location)
            yield (
                render_sprite(size, tokens.draw_sighting_age, view.turn - view.last_seen[seat].turn),
                self._get_token_pixel(location, -40 - 8j),
            )
        for location, seat in occupants.items():
            yield (
                render_sprite(
                    size,
                    team_symbols.draw_player_token if view.runners[seat].is_free else tokens.draw_prisoner,
                    seat,
                ),
                self._get_token_pixel(location),
            )
        for location, seat in (last_seen_seats | occupants).items():
            for sprite, offset in _render_badges(view, seat, size):
                yield sprite, self._get_token_pixel(location, offset)
        for location in (*flags, *plan, *last_seen_seats, *occupants):
            yield ground.place_coordinate(grid, location, INK, WHITE)

    def _get_token_pixel(self, location: Hex, offset: Point = 0) -> Pixel:
        """Return a token's position. Enlarged tokens are raised, to keep the coordinate label visible."""
        scale = self.token_size / self.grid.hex_width
        return self.grid.get_pixel(location, TOKEN_OFFSET + (offset - 35j) * scale + 29j)

    def _place_arrows(self, path: Path, style: arrows.ArrowStyle) -> PlacedSprites:
        for origin, destination in pairwise(path):
            span = self.grid.get_vector(origin, destination)
            yield (
                render_sprite(round(self.grid.hex_width * _ARROW_SPRITE_SCALE), _draw_move_arrow, span, style),
                self.grid.get_pixel(origin, TOKEN_OFFSET + span / 2),
            )


def _draw_move_arrow(pen: Pen, span: Point, style: arrows.ArrowStyle) -> None:
    """Draw an arrow along the vector `span`, centred on the pen's origin."""
    heading = span / abs(span)
    control_point = span * (-0.2j if span.real > 0 else 0.2j)
    arrows.draw_curved_arrow(
        pen.with_transform(scale=1 / _ARROW_SPRITE_SCALE),
        heading * 12 - span / 2,
        control_point,
        span / 2 - heading * 24,
        style,
    )


def _render_badges(view: View, seat: Seat, size: int) -> Iterator[tuple[Sprite, Point]]:
    runner = view.runners[seat]
    if runner.carrying:
        yield render_sprite(size, team_symbols.draw_carried_flag, get_side(seat).enemy), 42 - 26j
    if runner.cuffed and seat not in view.list_prisoners(get_side(seat)):
        yield render_sprite(size * 8 // 10, tokens.draw_handcuffs), -46 + 4j
