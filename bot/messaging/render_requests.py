"""Deferred renders. They are stored instead of images, and each holds one viewer's view."""

import msgspec
from msgspec import Raw, Struct

from engine.core.events import Viewer
from engine.core.match import Match
from engine.core.randomness import KeyedRandom
from engine.core.ruleset import AnyRuleset, Scenario
from engine.registry import RULESETS
from renders.registry import Picture, render_board


class RenderRequest(Struct, frozen=True):
    rules: str
    view: Raw
    page: str = ""

    def render_picture(self) -> Picture:
        """CPU-bound: call it off the event loop."""
        return render_board(self.rules, msgspec.json.decode(self.view, type=RULESETS[self.rules].view_type), self.page)


def build_render_request(match: Match, viewer: Viewer, page: str = "") -> RenderRequest:
    return RenderRequest(match.rules.name, Raw(msgspec.json.encode(match.get_view(viewer))), page)


def build_preview_request(rules: AnyRuleset, scenario: Scenario, viewer: Viewer) -> RenderRequest:
    """Request a sample opening position. The seed is fixed, so it reveals nothing about a real game."""
    return build_render_request(Match.start_game(rules, scenario, KeyedRandom("a preview"))[0], viewer)
