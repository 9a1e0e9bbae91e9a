"""The game status, and descriptions of the pending decision."""

from engine.core.formatting import format_list
from engine.core.ruleset import Prompt, Status
from engine.games.camp.rules import tagging
from engine.games.camp.view import View
from engine.summer.describe import SETUP_PENDING_TEXT, describe_wait


def get_status(view: View) -> Status:
    prompt = view.question and Prompt(
        view.question,
        is_optional=view.question == "guess" and not view.duel,
        is_timeout_exempt=view.question == "turn" and not view.moves_left,
    )
    return Status(
        view.turn,
        view.round,
        view.heading,
        prompt or None,
        view.outcome,
        is_simultaneous=not view.turn,
        limit_notice=view.limit_notice,
    )


def describe_pending_decision(view: View) -> str:
    """Return the text for a viewer who has no prompt."""
    if view.outcome:
        return describe_wait(view)
    if view.duel:
        task = "to step away" if view.escaped else "to name a card"
        return f"Waiting for {view.duel.side.enemy.title()} {task}."
    if view.offers:
        return f"Waiting for {view.offers[0].side.title()} to decide on a tag."
    return describe_wait(view)


def describe_required_order(view: View) -> str:
    """Return the error text for an order that does not answer `view.question`."""
    match view.question:
        case "setup":
            return SETUP_PENDING_TEXT
        case "tag":
            raider = view.offers[0].raider
            return f"First settle the tag: `tag {raider} jump` (or left, right, duck), or `pass`."
        case "guess" if view.duel:
            return "First name a card: `guess jump` (or left, right, duck)."
        case "guess":
            return f"{describe_pending_decision(view)} Meanwhile you may seal a guess: `guess jump`."
        case "dodge":
            order_texts = [f"`dodge {location}`" for location in tagging.list_escape_hexes(view)]
            return f"First take your escape step: {format_list(order_texts, 'or')}."
    return f"It is not your move. {describe_pending_decision(view)}"
