"""Orders chosen automatically, from standing orders or after a timeout."""

from collections.abc import Mapping

from engine.core.hexes import Hex, get_distance
from engine.core.randomness import RandomStream
from engine.core.ruleset import StandingOrderOption
from engine.games.camp.campers import Card
from engine.games.camp.rules import tagging
from engine.games.camp.rules.paths import Pathfinder
from engine.games.camp.view import View

_CARD_ANSWERS = {"random": "A random card"} | {card.value: card.label for card in Card}

STANDING_ORDER_OPTIONS = (
    StandingOrderOption(
        "tag", "When I can tag", {"ask": "Ask me", "always": "Always tag", "never": "Never tag"}, "tag"
    ),
    StandingOrderOption("card", "The card I tag with", _CARD_ANSWERS, "tag"),
    StandingOrderOption("guess", "When I am tagged", {"ask": "Ask me"} | _CARD_ANSWERS, "guess"),
    StandingOrderOption(
        "escape",
        "When I escape",
        {"ask": "Ask me", "home": "Towards home", "flag": "Towards their flag"},
        "dodge",
    ),
)


def choose_standing_order(view: View, standing_orders: Mapping[str, str], stream: RandomStream) -> str | None:
    answer = {option.name: option.get_answer(standing_orders) for option in STANDING_ORDER_OPTIONS}
    match view.question:
        case "tag" if answer["tag"] == "never":
            return "pass"
        case "tag" if answer["tag"] == "always":
            offer = max(view.offers, key=lambda offer: view.pieces[offer.raider].carrying)
            return f"tag {offer.raider} {_rank_cards(answer['card'], stream)[0]} by {offer.defender}"
        case "guess" if answer["guess"] != "ask" and view.duel:
            return "guess " + " ".join(_rank_cards(answer["guess"], stream)[: tagging.list_guess_sizes(view)[0]])
        case "dodge" if answer["escape"] != "ask":
            return f"dodge {_choose_escape_hex(view, answer['escape'])}"
    return None


def choose_default_order(view: View, stream: RandomStream) -> str:
    if view.question == "setup":
        return "ready"
    if order_text := choose_standing_order(view, {"tag": "always", "guess": "random", "escape": "home"}, stream):
        return order_text
    if view.move:
        pathfinder = Pathfinder(view, view.pieces[view.move.path[-1]])
        if pathfinder.find_destination_violation(pathfinder.piece.at):
            return f"move {pathfinder.piece.at} {next(iter(pathfinder.find_destinations()))}"
    return "end"


def _rank_cards(answer: str, stream: RandomStream) -> list[Card]:
    """Return all cards in random order, except that the card named by `answer` is first."""
    return sorted(stream.shuffle_items(Card), key=lambda card: card != answer)


def _choose_escape_hex(view: View, towards: str) -> Hex:
    assert view.duel
    markers = [marker for marker in view.markers.values() if marker.side is not view.side and marker.holds != "tent"]
    targets = [marker for marker in markers if marker.holds == "flag"] or markers
    if towards == "flag" and targets and not view.pieces[view.duel.raider].carrying:
        return min(
            tagging.list_escape_hexes(view),
            key=lambda location: min(get_distance(location, marker.at) for marker in targets),
        )
    return min(
        tagging.list_escape_hexes(view),
        key=lambda location: 0 if view.board.get_owner(location) is view.side else view.board.get_depth(location),
    )
