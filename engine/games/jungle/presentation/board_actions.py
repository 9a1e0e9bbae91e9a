"""The orders that a tap on a zone or a player's token offers."""

from engine.core.board_actions import BoardAction
from engine.games.jungle.orders import Action, Verb
from engine.games.jungle.presentation.choices import (
    format_declaration,
    is_first_order,
    list_offered_actions,
    list_targets,
)
from engine.games.jungle.rules.modifiers import compute_odds
from engine.games.jungle.view import View, get_status

_LOCK_WARNING = "Locks in"
"""The last lock resolves the round, so a stray tap must not send one."""


def list_board_actions(view: View) -> list[BoardAction]:
    if not get_status(view).prompt:
        return []
    if not view.round:
        return [BoardAction(f"hide {zone}", (str(zone),), "Hide the flag here") for zone in view.arena.zone_numbers]
    return [
        _build_board_action(view, action, target)
        for action in list_offered_actions(view)
        for target in list_targets(view, action)
    ]


def _build_board_action(view: View, action: Action, target: str) -> BoardAction:
    should_lock, chance = is_first_order(view), compute_odds(view, action).chance
    percentage, is_move = "" if chance is None else f"{chance:.0%}", action.verb is Verb.MOVE
    return BoardAction(
        format_declaration(action, should_lock=should_lock),
        (target,),
        _get_action_name(view, action) + f" ({percentage})" * bool(percentage),
        path=(str(view.me.zone), target) * is_move,
        cost=percentage * is_move,
        warnings=(_LOCK_WARNING,) * should_lock,
    )


def _get_action_name(view: View, action: Action) -> str:
    if action.spell:
        return f"Cast {view.arena.get_spell(action.spell).name}"
    if action.zone:
        return "Move here" if action.verb is Verb.MOVE else "Relocate the flag here"
    return f"Retrieve {action.flag.title()}'s flag" if action.flag else action.verb.label
