"""Game status, standing orders and default orders."""

from collections.abc import Callable, Mapping, Sequence

from engine.core.randomness import RandomStream
from engine.core.ruleset import Prompt, StandingOrderOption, Status
from engine.games.scramble.rules import activations
from engine.games.scramble.view import Piece, View
from engine.summer.describe import describe_wait

STANDING_ORDER_OPTIONS = (
    StandingOrderOption(
        "card",
        "In a Scramble",
        {
            "ask": "Ask me",
            "highest": "Play my highest card",
            "lowest": "Play my lowest card",
            "random": "Play a random card",
        },
        "card",
    ),
)


def list_ready_pieces(view: View) -> list[Piece]:
    """Return the viewer's blocks that can still act, which is none unless its prompt is "turn"."""
    pieces = view.list_pieces(view.side) if view.question == "turn" else []
    return [piece for piece in pieces if not activations.find_activation_violation(view, piece)]


def get_status(view: View) -> Status:
    prompt = (
        Prompt(view.question, is_timeout_exempt=view.question == "turn" and not list_ready_pieces(view))
        if view.question
        else None
    )
    return Status(
        view.turn,
        view.round,
        view.heading,
        prompt,
        view.outcome,
        is_simultaneous=not view.turn or bool(view.scramble),
        limit_notice=view.limit_notice,
    )


def describe_waiting(view: View) -> str:
    """Return the status text for a viewer with no prompt."""
    if view.scramble and not view.outcome:
        own_card_text = "" if view.sealed is None else f" Yours is the {view.sealed}."
        return f"Waiting for the cards of the Scramble on {view.scramble.raider}.{own_card_text}"
    return describe_wait(view)


def choose_standing_order(view: View, standing_orders: Mapping[str, str], stream: RandomStream) -> str | None:
    selectors: dict[str, Callable[[Sequence[int]], int]] = {"highest": max, "lowest": min, "random": stream.choose_item}
    selector = selectors.get(standing_orders.get("card", "ask"))
    return f"card {selector(view.hands[view.side].cards)}" if selector and view.question == "card" else None


def choose_default_order(view: View, stream: RandomStream) -> str:
    return "ready" if view.question == "setup" else choose_standing_order(view, {"card": "random"}, stream) or "end"
