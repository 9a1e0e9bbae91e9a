"""Copies the role-play line of a pending order to its replacement."""

import re

from msgspec.structs import replace

from engine.core.errors import OrderSyntaxError
from engine.core.tokenizer import QUOTE_PATTERN
from engine.games.jungle.notation import format_order, parse_order
from engine.games.jungle.orders import SECRET_VERBS, Declare, RolePlay, Verb
from engine.games.jungle.view import View


def expand_order(view: View, text: str) -> tuple[str, str | None]:
    """Add the pending action's line to `text`, unless `text` has quotes of its own or the line could leak."""
    pending = view.me.action
    if not pending or not pending.line or re.search(QUOTE_PATTERN, text):
        return text, None
    try:
        order = parse_order(text)
    except OrderSyntaxError:
        return text, None
    if not isinstance(order, Declare):
        return text, None
    if _rank_visibility(order.action.verb) > _rank_visibility(pending.verb):
        return text, (
            "💬 Your line was written for a secret action, so I left it off this one, where the enemy could read it. "
            f"To use it anyway, say `{format_order(RolePlay(pending.line))}`."
        )
    return format_order(replace(order, action=replace(order.action, line=pending.line))), None


def _rank_visibility(verb: Verb) -> int:
    """0 if the round's post never quotes this verb's line, 1 if that depends on the roll, and 2 otherwise."""
    return 0 if verb in SECRET_VERBS else 1 if verb is Verb.GRAB else 2
