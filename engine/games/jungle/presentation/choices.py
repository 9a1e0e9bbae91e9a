"""The actions on offer in a round, shared by the menus and the board actions."""

from engine.games.jungle.notation import format_order
from engine.games.jungle.orders import Action, Declare, Verb
from engine.games.jungle.validation import list_legal_actions
from engine.games.jungle.view import View


def list_offered_actions(view: View) -> list[Action]:
    """Omit an Intercept unless its target carries the viewer's flag or could pick it up this round."""
    flag = view.own_flag
    return [
        action
        for action in list_legal_actions(view)
        if action.verb is not Verb.INTERCEPT or (flag.zone == view.me.zone and flag.carrier in (None, action.target))
    ]


def is_first_order(view: View) -> bool:
    """The first tap of a round also locks in. A tap that replaces an order leaves `locked` unchanged."""
    return not view.me.action and not view.me.locked


def format_declaration(action: Action, *, should_lock: bool) -> str:
    return format_order(Declare(action, should_lock))


def list_targets(view: View, action: Action) -> tuple[str, ...]:
    """Return the locations on the picture that each offer `action`. Hold has none, so it always has a button."""
    if action.verb is Verb.HOLD:
        return ()
    if action.zone:
        return (str(action.zone),)
    return action.targets[:1] or (str(view.me.zone), view.viewer)
