"""Chooses the team, then the camp layout."""

from engine.core.randomness import RandomStream
from engine.games.camp.view import View
from engine.summer.ai_setup import choose_setup_order
from engine.summer.campers import Role
from engine.summer.orders import SetupOrder, Team
from engine.summer.rules import setup

FAST_ROLES = (Role.SPRINTER, Role.RANGER)


def choose_order(view: View, stream: RandomStream) -> SetupOrder:
    if not set(FAST_ROLES) & set(view.side_summaries[view.side].roster):
        runner = stream.choose_item(FAST_ROLES)
        return Team((runner, stream.choose_item([role for role in setup.SELECTABLE_ROLES if role is not runner])))
    return choose_setup_order(view, stream)
