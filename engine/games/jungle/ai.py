"""The AI players. Both use only the view, and lock their order immediately."""

from collections.abc import Sequence

from engine.core.events import EventPayload
from engine.core.randomness import RandomStream
from engine.games.jungle.orders import ATTACK_VERBS, Action, Verb
from engine.games.jungle.rules.modifiers import compute_odds
from engine.games.jungle.validation import list_legal_actions
from engine.games.jungle.view import View

_PRIORITY_VERBS = (Verb.GRAB, Verb.RETRIEVE, Verb.SPOT, Verb.MOVE, Verb.INTERCEPT, Verb.TACKLE, Verb.GUARD)


def choose_easy_order(view: View, payloads: Sequence[EventPayload], stream: RandomStream) -> str:
    """Choose the highest-priority useful action two times in three, and otherwise a random one."""
    if not view.round:
        return "ready"
    actions = list_legal_actions(view)
    useful_actions = [
        action for action in actions if action.verb in _PRIORITY_VERBS and _score_action(view, action) > 0
    ]
    if useful_actions and stream.draw_below(3):
        return f"{min(useful_actions, key=lambda action: _PRIORITY_VERBS.index(action.verb))} lock"
    return f"{stream.choose_item(actions)} lock"


def choose_hard_order(view: View, payloads: Sequence[EventPayload], stream: RandomStream) -> str:
    """Choose the action that maximises its score times its success chance."""
    if not view.round:
        is_first_to_act = not any(player.action for player in view.list_team(view.me.side))
        return f"hide {stream.choose_item(_list_hiding_zones(view))}" if is_first_to_act else "ready"

    def compute_expected_value(action: Action) -> float:
        score = _score_action(view, action)
        chance = compute_odds(view, action).chance if score else 0
        return score * (1 if chance is None else chance)

    return f"{max(stream.shuffle_items(list_legal_actions(view)), key=compute_expected_value)} lock"


def _list_hiding_zones(view: View) -> list[int]:
    """Return candidate flag zones, weighted 3:1 towards the base so that the choice is unpredictable."""
    return [view.arena.get_base_zone(view.me.side)] * 3 + [view.own_flag.zone]


def _score_action(view: View, action: Action) -> float:
    me, verb, enemy_flag = view.me, action.verb, view.enemy_flag
    if verb in ATTACK_VERBS:
        target = view.players[action.target]
        if view.is_carrier(target):
            return 4 if verb is Verb.CAST else 8
        is_at_own_flag = view.own_flag.zone == me.zone
        return {Verb.TACKLE: 1.5 + is_at_own_flag, Verb.CAST: 1.0, Verb.INTERCEPT: 0}[verb]
    match verb:
        case Verb.MOVE if action.zone == _choose_next_zone(view):
            return 20 if view.is_carrier(me) else 1.4
        case Verb.CONCEAL if view.is_carrier(me) and me.zone == view.arena.get_base_zone(me.side):
            return 20
        case Verb.GRAB:
            return 10
        case Verb.RETRIEVE:
            return 6 if action.flag is me.side else 9
        case Verb.SPOT if not enemy_flag.zone and me.zone in _list_unsearched_zones(view):
            return 3 / (
                1 + sum(bool(ally.action and ally.action.verb is verb) for ally in view.list_others_in_zone(me.side))
            )
        case Verb.ASSIST:
            return 4
        case Verb.GUARD if view.own_flag.zone == me.zone and view.list_others_in_zone(me.side.enemy):
            return 0.5
    return 0


def _choose_next_zone(view: View) -> int | None:
    origin, destination = view.me.zone, _choose_destination(view)
    return None if origin == destination else view.arena.compute_next_zone(origin, destination)


def _choose_destination(view: View) -> int:
    me, arena, own_flag = view.me, view.arena, view.own_flag
    if view.is_carrier(me):
        return arena.get_base_zone(me.side)
    if not own_flag.is_hidden:
        return own_flag.zone
    return view.enemy_flag.zone or min(_list_unsearched_zones(view), key=arena.compute_distances(me.zone).__getitem__)


def _list_unsearched_zones(view: View) -> list[int]:
    """Return the zones not yet ruled out, restricted to the enemy's half while any remain there."""
    arena, side = view.arena, view.me.side
    candidates = [zone for zone in arena.zone_numbers if zone not in view.enemy_flag.ruled_out]
    return [zone for zone in candidates if zone in arena.list_home_zones(side.enemy)] or candidates
