"""`Ruleset` fields shared by camp and scramble."""

from typing import Any

from msgspec.structs import replace

from engine.core.maps import MapCatalog
from engine.core.ruleset import load_pages
from engine.core.sides import TEAM_EMOJIS, Side
from engine.summer.campers import Role
from engine.summer.view import AnyView

_OBJECTIVE = "Find the enemy's flag under one of their three tent-shaped markers, and carry it back to your half."


def _get_lineup(view: AnyView) -> list[str]:
    return [role.title() for role in view.side_summaries[view.side].roster if role is not Role.CAPTAIN]


def build_shared_ruleset_fields(catalog: MapCatalog, default_map: str) -> dict[str, Any]:
    """Return `Ruleset` keyword arguments for the game that owns `catalog`."""
    return {
        "objective": _OBJECTIVE,
        "rule_pages": load_pages(catalog.package),
        "map_names": catalog.list_map_names(default_map),
        "upload_types": {"map": catalog.upload_type},
        "team_emojis": TEAM_EMOJIS,
        "get_seats": lambda _: {side.value: side.value for side in Side},
        "end_game": lambda state, outcome: replace(state, outcome=outcome),
        "get_lineup": _get_lineup,
    }
