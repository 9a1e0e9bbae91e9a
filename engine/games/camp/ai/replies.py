"""Decisions shared by all AI levels. A uniformly random card is optimal in a duel."""

from engine.core.randomness import RandomStream
from engine.games.camp import standing_orders
from engine.games.camp.campers import Card
from engine.games.camp.rules import tagging
from engine.games.camp.view import Offer, View


def choose_tag(offer: Offer, stream: RandomStream) -> str:
    return f"tag {offer.raider} {stream.choose_item(list(Card))} by {offer.defender}"


def choose_guess(view: View, stream: RandomStream) -> str:
    return "guess " + " ".join(stream.shuffle_items(Card)[: tagging.list_guess_sizes(view)[0]])


def finish_move(view: View, stream: RandomStream) -> str:
    """Return an order that closes a move left open by the seat's previous player."""
    order_text = standing_orders.choose_default_order(view, stream)
    return "stop" if order_text == "end" else order_text
