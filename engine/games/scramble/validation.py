"""Order validation, based only on the submitting side's view."""

from msgspec.structs import replace

from engine.core.errors import IllegalOrderError, raise_if_violated
from engine.core.formatting import format_list
from engine.core.hexes import Hex
from engine.games.scramble import status
from engine.games.scramble.orders import Card, Decoys, Escort, Move, Order, Pickup, Runner, Tag, Whistle
from engine.games.scramble.rules import concealment, moving, spotting, tagging, turns
from engine.games.scramble.view import Piece, PromptTopic, View
from engine.games.scramble.vision.spotters import Visibility, get_visibility
from engine.summer.describe import SETUP_PENDING_TEXT
from engine.summer.orders import Hide, Place, SetupOrder, Shell, Sniff, Team
from engine.summer.rules import hiding, setup


def validate_order(view: View, order: Order) -> Order:
    _validate_prompt_topic(
        view, "setup" if isinstance(order, SetupOrder | Decoys) else "card" if isinstance(order, Card) else "turn"
    )
    if view.head_start and isinstance(order, Shell | Sniff | Whistle | Runner):
        raise IllegalOrderError("The head start is one activation, and nothing else.")
    if isinstance(order, Move | Tag):
        order = replace(order, path=view.resolve_path_origin(order.path))
    match order:
        case Team():
            return setup.validate_team(view, order)
        case Place():
            return setup.validate_placement(view, order)
        case Decoys():
            turns.validate_decoys(view, order)
        case Move():
            return moving.validate_move(view, order)
        case Pickup():
            return moving.validate_pickup(view, order)
        case Escort(location):
            raise_if_violated(moving.find_escort_violation(view, view.require_own_piece(location)))
        case Hide():
            concealment.validate_hide(view, order)
        case Tag():
            return tagging.validate_tag(view, order)
        case Card():
            tagging.validate_card(view, order)
        case Shell(first, second):
            raise_if_violated(
                concealment.find_shell_violation(view, view.require_own_piece(first), view.require_own_piece(second))
            )
            return hiding.validate_shell(view, order)
        case Sniff(location):
            raise_if_violated(spotting.find_sniff_violation(view, location))
        case Whistle(location):
            raise_if_violated(turns.find_whistle_violation(view, view.require_own_piece(location)))
        case Runner(location):
            raise_if_violated(concealment.find_runner_violation(view, location))
    return order


def _validate_prompt_topic(view: View, order_topic: PromptTopic) -> None:
    match view.question:
        case topic if topic == order_topic:
            return
        case "setup":
            raise IllegalOrderError(SETUP_PENDING_TEXT)
        case "turn":
            raise IllegalOrderError(
                "The setup is over." if order_topic == "setup" else "Cards are played only in a Scramble."
            )
        case "card":
            choices = [f"`card {card}`" for card in dict.fromkeys(view.hands[view.side].cards)]
            raise IllegalOrderError(f"First play a card in the Scramble: {format_list(choices, 'or')}.")
    raise IllegalOrderError(f"It is not your move. {status.describe_waiting(view)}")


def find_warning(view: View, order: Order) -> str | None:
    for location in _list_decoy_destinations(view, order):
        if get_visibility(view, Piece(view.side, location, decoy=True), location) is Visibility.YES:
            return f"{location} is in enemy sight: a decoy that ends up there goes back to your supply."
    return None


def _list_decoy_destinations(view: View, order: Order) -> list[Hex]:
    match order:
        case Move(path) if len(path) > 1 and view.pieces[path[0]].decoy:
            return [path[-1]]
        case Move(path, hide=Hide(str(second), swap)):
            return [path[-1] if swap else second]
        case Hide(str(second), swap):
            return [hiding.require_last_mover(view).at if swap else second]
        case Shell(first, other, is_fake=False):
            return [
                destination for location, destination in ((first, other), (other, first)) if view.pieces[location].decoy
            ]
        case Runner(location):
            return [location]
    return []
