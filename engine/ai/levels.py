"""AI levels. An AI player receives only its seat's view and visible payloads."""

from collections.abc import Sequence
from itertools import combinations
from typing import Any

from engine.core.events import EventPayload
from engine.core.menus import MenuRow, Picker
from engine.core.randomness import RandomStream
from engine.core.ruleset import AnyRuleset

AI_LEVELS = ("easy", "hard", "random")


def choose_order(
    rules: AnyRuleset, level: str, view: Any, payloads: Sequence[EventPayload], stream: RandomStream
) -> str:
    """Return a legal order for a prompted seat. `stream` must be secret, and new for each call."""
    if level != "random":
        return rules.ai_players[level](view, payloads, stream)
    # The setup is already random, and random setup orders would not reliably terminate.
    return (
        choose_random_order(rules, view, stream)
        if rules.get_status(view).turn
        else rules.choose_default_order(view, stream)
    )


def choose_random_order(rules: AnyRuleset, view: Any, stream: RandomStream) -> str:
    text, opens_page = "", True
    while opens_page:
        choices = [row_input for row in rules.build_menu(view, text).rows for row_input in list_row_inputs(row)]
        if not choices and not text:
            raise ValueError("the first menu page of `view` has no choices")
        text, opens_page = stream.choose_item(choices or [("", True)])
    return text


def list_row_inputs(row: MenuRow) -> list[tuple[str, bool]]:
    """Return every (text, opens a page) pair that `row` can submit."""
    if isinstance(row, Picker) and row.picks > 1:
        selections = combinations(row.choices, row.picks)
        return [(" ".join([row.verb, *(choice.text for choice in selection)]), False) for selection in selections]
    return [(choice.text, choice.opens) for choice in row.choices]
