"""Order validation, which reads only the submitting player's view."""

from msgspec.structs import replace

from engine.core.errors import IllegalOrderError, raise_if_violated
from engine.games.camp import status
from engine.games.camp.orders import Dodge, Guess, Move, Order, Pass, Stop, Tag
from engine.games.camp.rules import moving, spotting, tagging
from engine.games.camp.view import Question, View
from engine.summer.orders import End, Hide, Place, Ready, Reroll, Shell, Sniff, Team
from engine.summer.rules import hiding, setup

_QUESTION_BY_ORDER_TYPE: dict[type, Question] = {
    Team: "setup", Place: "setup", Reroll: "setup", Ready: "setup",
    Tag: "tag", Pass: "tag", Guess: "guess", Dodge: "dodge",
}  # fmt: skip

_NOT_PROMPTED_TEXTS: dict[Question, str] = {
    "setup": "The setup is over.",
    "tag": (
        "No tag is on offer. A defender gets one try a turn, after a move leaves it next to a raider "
        "on its own half, and bushes can protect the raider."
    ),
    "guess": "None of your raiders is being tagged.",
    "dodge": "None of your raiders has just escaped.",
}


def validate_order(view: View, order: Order) -> Order:
    question = _QUESTION_BY_ORDER_TYPE.get(type(order), "turn")
    is_already_stopped = isinstance(order, Stop) and view.turn and view.mover is view.side and not view.move
    if view.question != question and not is_already_stopped:
        raise IllegalOrderError(
            _NOT_PROMPTED_TEXTS[question] if view.question == "turn" else status.describe_required_order(view)
        )
    if view.move and isinstance(order, Shell | Sniff):
        raise IllegalOrderError(moving.format_open_move_violation(view.move))
    match order:
        case Team():
            return setup.validate_team(view, order)
        case Place():
            return setup.validate_placement(view, order)
        case Move():
            return moving.validate_move(view, replace(order, path=view.resolve_path_origin(order.path)))
        case Stop():
            moving.validate_stop(view)
        case Hide():
            moving.validate_stop(view, order)
        case Shell():
            return hiding.validate_shell(view, order)
        case Sniff():
            raise_if_violated(spotting.find_sniff_violation(view, order.at))
        case Tag():
            return tagging.validate_tag(view, order)
        case Guess():
            tagging.validate_guess(view, order)
        case Dodge():
            tagging.validate_dodge(view, order)
        case End() if view.move:
            moving.validate_stop(view)
    return order


def find_warning(view: View, order: Order) -> str | None:
    if isinstance(order, Move) and view.pieces[order.path[0]].decoy and order.path[-1] in view.enemy_visible_hexes:
        return f"{order.path[-1]} is in enemy sight: a decoy that ends its move there is gone for good."
    return None
