"""The board image: the cached background, and each zone's weather, traps, flags and players."""

from collections.abc import Iterator
from itertools import chain
from typing import NamedTuple

from engine.core.sides import Side
from engine.games.jungle.pieces import Player
from engine.games.jungle.presentation.describe import describe_map
from engine.games.jungle.view import View
from renders.components import icons, team_symbols
from renders.components.colours import CREAM, GOLD, INK, MIST
from renders.components.header import IMAGE_WIDTH
from renders.core import encoding
from renders.core.canvas import Canvas
from renders.core.fonts import ANCHOR_RIGHT, render_text
from renders.core.pen import Point, render_sprite
from renders.core.picture import HitRegion, Picture, truncate_alt_text
from renders.core.sprites import PlacedSprites, Sprite
from renders.games.jungle import ground, panels, tokens, weather
from renders.games.jungle.colours import get_palette

_ROW_OFFSETS = frozendict({Side.BLUE: -42, Side.RED: 56})
_TRAPS_X, _PLAYERS_X, _FLAGS_X = 316, 612, 924
_MAX_ROW_WIDTH = 510
_MAX_SINGLE_ROW_PLAYERS = 4
_LARGE_TOKEN_SIZE, _SMALL_TOKEN_SIZE = 128, 100
_MAX_FAST_COMPRESSION_ZONES = 4
"""An arena with more zones needs a higher compression level to stay within the size limit."""
_HIT_REGION_SCALE = 0.88
"""The side of a token's hit region, relative to its size. At this value the regions of a row of six abut."""


class _TokenLayout(NamedTuple):
    player: Player
    centre: Point
    size: int


def render_board(view: View, page: str) -> Picture:
    canvas = Canvas(ground.render_background(ground.build_zone_appearances(view.arena)).copy(), get_palette())
    panels.paint_game_header(canvas, view)
    for zone in view.arena.zone_numbers:
        canvas.blend_sprites(
            chain(_place_weather(view, zone), _place_traps_and_flags(view, zone), _place_players(view, zone))
        )
    compression_level = 2 if len(view.arena.zones) <= _MAX_FAST_COMPRESSION_ZONES else 3
    return Picture(encoding.encode_png(canvas, compression_level), truncate_alt_text(describe_map(view)))


def _get_row_y(zone: int, side: Side) -> int:
    return ground.get_zone_top(zone) + ground.CLEARING_CENTRE_Y + _ROW_OFFSETS[side]


def _place_weather(view: View, zone: int) -> PlacedSprites:
    if view.obstacle_rolls:
        obstacle = view.arena.find_obstacle(view.obstacle_rolls[zone - 1])
        kind, y = obstacle.kind if obstacle else None, ground.get_zone_top(zone) + 46
        yield render_sprite(92, weather.draw_medallion, kind), (950, y)
        yield render_text((kind or "calm").title(), 27, CREAM, ANCHOR_RIGHT, INK), (902, y - 10)
        yield render_text("last round", 22, MIST, ANCHOR_RIGHT, INK), (902, y + 16)


def _place_traps_and_flags(view: View, zone: int) -> PlacedSprites:
    for trap in view.traps:
        if trap.zone == zone:
            yield render_sprite(100, tokens.draw_trap, trap.side), (_TRAPS_X, _get_row_y(zone, trap.side))
    for side, flag in view.flags.items():
        pixel = (_FLAGS_X, ground.get_zone_top(zone) + (136 if side is Side.BLUE else 222))
        if flag.zone == zone and not flag.carrier:
            yield (
                render_sprite(100, team_symbols.draw_dropped_flag if flag.dropped else tokens.draw_hidden_flag, side),
                pixel,
            )
        elif zone in flag.ruled_out:
            yield render_sprite(100, tokens.draw_ruled_out_flag, side), pixel


def _place_players(view: View, zone: int) -> PlacedSprites:
    for player, centre, size in _lay_out_tokens(view, zone):
        for sprite, offset in _render_player_sprites(view, player, size):
            pixel = centre + offset * size / 100
            yield sprite, (round(pixel.real), round(pixel.imag))


def _lay_out_tokens(view: View, zone: int) -> Iterator[_TokenLayout]:
    """Up to _MAX_SINGLE_ROW_PLAYERS players get one row of large tokens, and more get one row per team."""
    zone_players = [player for player in view.players.values() if player.zone == zone]
    if len(zone_players) <= _MAX_SINGLE_ROW_PLAYERS:
        yield from _lay_out_row(zone_players, ground.get_zone_top(zone) + ground.CLEARING_CENTRE_Y, _LARGE_TOKEN_SIZE)
    else:
        for side in Side:
            team = [player for player in zone_players if player.side is side]
            yield from _lay_out_row(team, _get_row_y(zone, side), _SMALL_TOKEN_SIZE)


def _lay_out_row(players: list[Player], y: int, size: int) -> Iterator[_TokenLayout]:
    spacing = min(size * 1.3, (_MAX_ROW_WIDTH - 0.7 * size) / max(len(players) - 1, 1))
    # Right to left, so that a carried flag is drawn over the next player.
    for index, player in reversed(list(enumerate(players))):
        yield _TokenLayout(player, complex(_PLAYERS_X + spacing * (index - (len(players) - 1) / 2), y), size)


def _render_player_sprites(view: View, player: Player, size: int) -> Iterator[tuple[Sprite, Point]]:
    yield render_sprite(size, tokens.draw_player, player.seat, bool(player.hp), player.seat == view.viewer), 0
    if player.get_immobilising_effects(view.round):
        yield render_sprite(size, tokens.draw_vines), 6j
    yield render_sprite(size, tokens.draw_health_bar, player.hp, 10 * player.hp // player.sheet.max_hp), 35j
    if player.previous_zone not in (0, player.zone):
        yield render_sprite(size, tokens.draw_arrival_badge, player.previous_zone < player.zone), -29 - 29j
    if player.locked and not view.outcome:
        yield render_sprite(size, icons.draw_check_mark, GOLD, INK), 36 + 14j
    if view.is_carrier(player):
        if size == _LARGE_TOKEN_SIZE:
            yield render_sprite(size, team_symbols.draw_flag, player.side.enemy), 48 - 34j
        else:
            # With two rows, a flag on its pole would cover the upper row.
            yield render_sprite(size * 3 // 4, team_symbols.draw_carried_flag, player.side.enemy), 38 - 29j


def get_hit_regions(view: View) -> list[HitRegion]:
    """Return a band for each zone, named by its number, then a square for each token, named by its seat."""
    zones = view.arena.zone_numbers
    regions = [
        _build_rectangle(str(zone), ground.get_zone_top(zone) * 1j, IMAGE_WIDTH + ground.get_zone_top(zone + 1) * 1j)
        for zone in zones
    ]
    for player, centre, size in chain.from_iterable(_lay_out_tokens(view, zone) for zone in zones):
        half_diagonal = (1 + 1j) * size * _HIT_REGION_SCALE / 2
        regions.append(_build_rectangle(player.seat, centre - half_diagonal, centre + half_diagonal))
    return regions


def _build_rectangle(target: str, top_left: Point, bottom_right: Point) -> HitRegion:
    (left, top), (right, bottom) = ((round(point.real), round(point.imag)) for point in (top_left, bottom_right))
    return HitRegion(target, ((left, top), (right, top), (right, bottom), (left, bottom)))
