"""The board image: the overview map above a close-up of the viewer's runner and the runner cards."""

from functools import lru_cache

from PIL import Image

from engine.core.hexes import Hex
from engine.core.maps import MapRows
from engine.core.sides import Side
from engine.games.mission.presentation import menus
from engine.games.mission.presentation.describe import describe_runners
from engine.games.mission.terrain import get_board
from engine.games.mission.view import View
from renders.components.colours import GOLD, INK
from renders.components.header import HEADER_HEIGHT, IMAGE_WIDTH
from renders.core import encoding
from renders.core.canvas import Canvas
from renders.core.picture import HitRegion, Picture, truncate_alt_text
from renders.core.sprites import Pixel
from renders.games.mission import panels
from renders.games.mission.colours import get_palette
from renders.games.mission.grid import FlatGrid
from renders.games.mission.ground import RULER_SIZE, MapLayout
from renders.games.mission.panels import CARD_HEIGHT
from renders.games.mission.scene import Scene

_MARGIN = 14
_MAX_OVERVIEW_HEIGHT = 860
_MAX_HEX_SIZE = 72
_CLOSE_UP_HEX_SIZE = 72
_CLOSE_UP_SIZE = (480, 6 * CARD_HEIGHT)
_FRAME_WIDTH = 6


def render_board(view: View, page: str) -> Picture:
    origin = menus.find_move_origin(view, page)
    overview, centre_hex = _render_overview(view, origin), _find_close_up_centre(view, origin)
    panel_top = HEADER_HEIGHT + overview.height + _FRAME_WIDTH
    canvas = Canvas(
        get_palette().create_image(
            (IMAGE_WIDTH, panel_top + (_CLOSE_UP_SIZE[1] if centre_hex else 2 * CARD_HEIGHT)), INK
        ),
        get_palette(),
    )
    panels.paint_game_header(canvas, view)
    canvas.paste_tiles((overview, (0, HEADER_HEIGHT)))
    if centre_hex:
        canvas.fill_box(GOLD, (0, panel_top - _FRAME_WIDTH, _CLOSE_UP_SIZE[0] + _FRAME_WIDTH, canvas.image.height))
        canvas.paste_tiles((_render_close_up(view, origin, centre_hex), (0, panel_top)))
        left = _CLOSE_UP_SIZE[0] + _FRAME_WIDTH + 8
        seats = [*view.get_team(view.side), *view.get_team(view.side.enemy)]
        if len(seats) * CARD_HEIGHT < _CLOSE_UP_SIZE[1]:
            canvas.paste_tiles((panels.render_legend(IMAGE_WIDTH - left), (left, panel_top + len(seats) * CARD_HEIGHT)))
        for index, seat in enumerate(seats):
            panels.paint_runner_card(canvas, view, seat, (left, panel_top + index * CARD_HEIGHT), IMAGE_WIDTH - left)
    else:
        for row, side in enumerate(Side):
            width = IMAGE_WIDTH // len(view.get_team(side))
            for index, seat in enumerate(view.get_team(side)):
                panels.paint_runner_card(canvas, view, seat, (index * width, panel_top + row * CARD_HEIGHT), width)
    return Picture(encoding.encode_png(canvas, compression_level=4), truncate_alt_text(describe_runners(view)))


def _find_close_up_centre(view: View, origin: Hex | None) -> Hex | None:
    """Return the hex to centre on: the viewer's, else a teammate's, else the base. None means no close-up."""
    if not view.is_seated or view.outcome:
        return None
    return origin or view.origin or next(iter(view.teammates), view.board.get_base_hex(view.side))


@lru_cache(maxsize=256)
def _compute_layout(rows: MapRows, size: int, min_size: Pixel, *, overview: bool) -> MapLayout:
    """Return the layout for hexes `size` pixels high, in an image of at least `min_size`."""
    board = get_board(rows)
    unpadded_grid = FlatGrid(board.height, board.width, size, 0, 0)
    heights = [unpadded_grid.get_pixel(location)[1] for location in board.terrain]
    width = max(min_size[0], unpadded_grid.bottom + 2 * (_MARGIN + RULER_SIZE * overview))
    top = (RULER_SIZE + 6 if overview else _MARGIN) + size // 2 - min(heights)
    height = max(min_size[1], top + max(heights) + size // 2 + _MARGIN + 4)
    return MapLayout(
        rows, unpadded_grid._replace(left=top, top=(width - unpadded_grid.bottom) // 2), (width, height), overview
    )


def _compute_overview_layout(rows: MapRows) -> MapLayout:
    layouts = (_compute_layout(rows, size, (IMAGE_WIDTH, 0), overview=True) for size in range(_MAX_HEX_SIZE, 0, -2))
    return next(
        layout for layout in layouts if layout.size[0] == IMAGE_WIDTH and layout.size[1] <= _MAX_OVERVIEW_HEIGHT
    )


def _render_overview(view: View, origin: Hex | None) -> Image.Image:
    layout = _compute_overview_layout(view.rows)
    return Scene(view, origin, layout).render_region((0, 0, *layout.size))


def _render_close_up(view: View, origin: Hex | None, centre_hex: Hex) -> Image.Image:
    layout = _compute_layout(view.rows, _CLOSE_UP_HEX_SIZE, _CLOSE_UP_SIZE, overview=False)
    left, top = (
        max(0, min(centre - crop_length // 2, image_length - crop_length))
        for centre, crop_length, image_length in zip(
            layout.grid.get_pixel(centre_hex), _CLOSE_UP_SIZE, layout.size, strict=True
        )
    )
    return Scene(view, origin, layout).render_region((left, top, left + _CLOSE_UP_SIZE[0], top + _CLOSE_UP_SIZE[1]))


def get_hit_regions(view: View) -> list[HitRegion]:
    """Return each hex of the overview. The close-up has no regions, because a location has one polygon."""
    return [
        HitRegion(location, tuple((x, y + HEADER_HEIGHT) for x, y in corners))
        for location, corners in Scene(view, None, _compute_overview_layout(view.rows)).iterate_outlines()
    ]
