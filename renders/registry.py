"""Each rule set's board renderer, by name."""

from collections.abc import Sequence
from typing import Any, Protocol

from renders.core.picture import HitRegion, Picture
from renders.games.camp import board as camp
from renders.games.jungle import board as jungle
from renders.games.mission import board as mission
from renders.games.scramble import board as scramble

__all__ = ["Picture", "get_hit_regions", "render_board"]


class _Renderer(Protocol):
    def render_board(self, view: Any, page: str) -> Picture: ...

    def get_hit_regions(self, view: Any) -> Sequence[HitRegion]: ...


_RENDERERS: frozendict[str, _Renderer] = frozendict(camp=camp, scramble=scramble, mission=mission, jungle=jungle)


def render_board(rules_name: str, view: Any, page: str = "") -> Picture:
    """The same view and menu page always give the same bytes. Safe to call from any thread."""
    return _RENDERERS[rules_name].render_board(view, page)


def get_hit_regions(rules_name: str, view: Any) -> Sequence[HitRegion]:
    return _RENDERERS[rules_name].get_hit_regions(view)
