"""The header, the runner cards and the legend."""

from PIL import Image

from engine.core.events import EVERYTHING, Seat
from engine.core.formatting import capitalise_first, format_count
from engine.core.sides import Side, get_side
from engine.core.turn_limits import describe_standing
from engine.games.mission import status
from engine.games.mission.presentation.describe import describe_sighting_age
from engine.games.mission.runners import MOVES_PER_TURN, Condition
from engine.games.mission.terrain import Terrain
from engine.games.mission.view import View
from renders.components import team_symbols
from renders.components.colours import CREAM, GOLD, INK, MIST, PANEL, TEAM_COLOURS, WATER
from renders.components.header import describe_carried_flags, paint_header
from renders.core.cache import cache_sprite
from renders.core.canvas import Canvas
from renders.core.fonts import ANCHOR_LEFT, paint_text, render_text
from renders.core.pen import render_sprite
from renders.core.sprites import Pixel
from renders.games.mission import ground, scenery, tokens
from renders.games.mission.colours import FLOORS, GRASS, get_palette

CARD_HEIGHT = 84
_PORTRAIT_WIDTH = 116


def paint_game_header(canvas: Canvas, view: View) -> None:
    active_side = get_side(view.active_seat)
    moves_left = view.runners[view.active_seat].moves_left if view.is_seated and view.side is active_side else None
    notes = [
        *([] if moves_left is None else [f"Moves left: {moves_left}"]),
        *(describe_carried_flags({side: view.find_carrier(side) for side in Side}) or ["both flags are home"]),
        *([describe_standing(view.tie_break)] if view.tie_break and view.is_tie_break_near else []),
        *([f"last round: {view.round_limit}"] if view.round_limit and not view.tie_break else []),
    ]
    move_indicators = () if moves_left is None else tuple(index < moves_left for index in range(MOVES_PER_TURN))
    paint_header(
        canvas,
        view.viewer,
        view.outcome,
        active_side,
        status.get_status(view).heading,
        capitalise_first(" · ".join(notes)),
        move_indicators,
    )


def paint_runner_card(canvas: Canvas, view: View, seat: Seat, corner: Pixel, width: int) -> None:
    (left, top), runner = corner, view.runners[seat]
    is_active = seat == view.active_seat and not view.outcome
    background, (name, detail) = PANEL if is_active else INK, _describe_card(view, seat)
    detail_colour = GOLD if runner.carrying or runner.cuffed or not runner.is_free else MIST
    portrait = _render_portrait(seat, bool(runner.at), runner.condition, runner.carrying, runner.cuffed, is_active)
    canvas.fill_box(background, (left, top, left + width, top + CARD_HEIGHT))
    canvas.paste_tiles((portrait, corner))
    paint_text(canvas, name, (left + _PORTRAIT_WIDTH, top + 37), 33, CREAM, background, width - _PORTRAIT_WIDTH - 8)
    paint_text(
        canvas, detail, (left + _PORTRAIT_WIDTH, top + 70), 27, detail_colour, background, width - _PORTRAIT_WIDTH - 8
    )


def _describe_card(view: View, seat: Seat) -> tuple[str, str]:
    runner = view.runners[seat]
    if runner.condition is Condition.JAILED:
        return "In jail", "needs a rescue"
    if not runner.is_free:
        knows_handcuffs = get_side(seat) is view.side if view.is_seated else view.viewer == EVERYTHING
        detail = "then jail" if runner.cuffed else "then base" if knows_handcuffs else "off the board"
        return "Loses a turn" if runner.condition is Condition.OUT else "Lost a turn", detail
    if seat in view.last_seen:
        return f"Was on {view.last_seen[seat].at}", describe_sighting_age(view, seat)
    notes = ["has the flag"] * runner.carrying + ["cuffed"] * runner.cuffed
    if not runner.at:
        return "In the fog", ", ".join(notes) or "not seen"
    return f"{'You, on' if seat == view.viewer else 'On'} {runner.at}", ", ".join(notes) or view.board.describe_hex(
        runner.at
    )


@cache_sprite
def _render_portrait(
    seat: Seat, is_visible: bool, condition: Condition, carrying: bool, cuffed: bool, is_active: bool
) -> Image.Image:
    image = Image.new("RGB", (_PORTRAIT_WIDTH, CARD_HEIGHT), PANEL if is_active else INK)
    image.paste(GOLD if is_active else TEAM_COLOURS[get_side(seat)].main, (0, 0, 7, CARD_HEIGHT))
    is_jailed = condition is Condition.JAILED
    render_sprite(
        84,
        tokens.draw_prisoner
        if is_jailed
        else team_symbols.draw_player_token
        if is_visible
        else tokens.draw_unseen_runner,
        seat,
    ).blend_onto(image, (54, 41))
    if carrying:
        render_sprite(68, team_symbols.draw_carried_flag, get_side(seat).enemy).blend_onto(image, (86, 24))
    if condition in (Condition.OUT, Condition.SKULL):
        render_sprite(84, tokens.draw_skull).blend_onto(image, (84, 24))
    if cuffed and not is_jailed:
        render_sprite(68, tokens.draw_handcuffs).blend_onto(image, (80, 64))
    return get_palette().quantize_image(image)


@cache_sprite
def render_legend(width: int) -> Image.Image:
    """Render the maximum move distance for each terrain."""
    image = Image.new("RGB", (width, 2 * CARD_HEIGHT), INK)
    image.paste(PANEL, (18, 2, width - 18, 5))
    terrain_groups = ((Terrain.FIELD,), (Terrain.FOREST, Terrain.ROCK), (Terrain.MOUNTAIN, Terrain.RIVER))
    for row, terrains in enumerate(terrain_groups):
        y = 34 + 53 * row
        for index, terrain in enumerate(terrains):
            floor = WATER[1] if terrain is Terrain.RIVER else FLOORS.get(terrain, GRASS[Side.BLUE])
            render_sprite(44, scenery.draw_rim, floor).blend_onto(image, (48 + 62 * index, y))
            if terrain in ground.TERRAIN_ICONS:
                render_sprite(46, ground.TERRAIN_ICONS[terrain]).blend_onto(image, (48 + 62 * index, y + 7))
        text = f"{format_count(terrains[0].max_move_distance, 'hex', 'hexes')} a move"
        render_text(text, 26, MIST, ANCHOR_LEFT).blend_onto(image, (152, y + 9))
    return get_palette().quantize_image(image)
