"""Camper portraits and statuses for the roster panels."""

from collections.abc import Callable, Mapping

from PIL import Image

from engine.core.sides import Side
from engine.summer.campers import Role
from engine.summer.view import BaseView, P_co
from renders.components.colours import INK, PANEL, TEAM_COLOURS
from renders.components.header import IMAGE_WIDTH
from renders.core.pen import Pen, render_sprite
from renders.core.sprites import Sprite
from renders.summer import tokens

ROSTER_HEIGHT = 96
_PORTRAITS_BY_STATUS: Mapping[str, Callable[[Pen, Side, Role], None]] = frozendict(
    {"in jail": tokens.draw_jailed_camper, "escorted": tokens.draw_escorted_camper, "hidden": tokens.draw_hidden_block}
)


def list_camper_statuses(
    view: BaseView[P_co], side: Side, get_idle_status: Callable[[P_co], str]
) -> list[tuple[Role | None, str]]:
    """Return each camper's (role or None, status). `get_idle_status` describes an idle face-up camper."""
    side_summary = view.side_summaries[side]
    return [
        *((role, _get_camper_status(view, side, role, get_idle_status)) for role in side_summary.roster),
        *[(None, "not seen")] * side_summary.unknown,
    ]


def _get_camper_status(view: BaseView[P_co], side: Side, role: Role, get_idle_status: Callable[[P_co], str]) -> str:
    if role in view.side_summaries[side].jailed:
        return "in jail"
    if any(piece.prisoner is role for piece in view.list_pieces(side.enemy)):
        return "escorted"
    piece = next((piece for piece in view.list_pieces(side) if piece.up and piece.role is role), None)
    if not piece:
        return "hidden"
    statuses = {"has flag": piece.carrying, "walks flag": piece.walking, "escorting": piece.prisoner}
    return next((status for status, applies in statuses.items() if applies), get_idle_status(piece))


def render_portrait(size: int, side: Side, role: Role | None, status: str) -> Sprite:
    if not role:
        return render_sprite(size, tokens.draw_unknown_camper, side)
    return render_sprite(size, _PORTRAITS_BY_STATUS.get(status, tokens.draw_face_up_block), side, role)


def render_roster_background(side: Side, supply_width: int) -> Image.Image:
    """Return an empty RGB roster panel."""
    image = Image.new("RGB", (IMAGE_WIDTH, ROSTER_HEIGHT), TEAM_COLOURS[side].main)
    image.paste(INK, (0, 6, IMAGE_WIDTH, ROSTER_HEIGHT - 6))
    left = IMAGE_WIDTH - supply_width
    image.paste(PANEL, (left, 18, left + 3, ROSTER_HEIGHT - 18))
    return image
