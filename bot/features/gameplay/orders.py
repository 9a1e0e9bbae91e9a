"""Submitting a player's order to the match."""

from bot.messaging.messages import Response
from bot.models.records import UnconfirmedOrders
from bot.presenters import player_messages
from bot.services import standing_orders, teams
from bot.services.seat_context import SeatContext
from engine.core.errors import IllegalOrderError, OrderSyntaxError
from engine.core.menus import CONFIRM_LABEL
from engine.core.tokenizer import tokenize_order

_UNPROMPTED_VERBS = ("draw", "resign")
_GREETING_TOKENS = {"hi", "hello", "hey", "huh", "what", "whats", "how", "where", "who", "whose", "which", "i", "im"}


async def handle_order_text(context: SeatContext) -> Response | None:
    """Handle text that is no command: a rule set's lookup or order, a choice's label, a greeting or a page's name."""
    tokens = tokenize_order(context.text)
    if tokens and tokens[0] in context.transaction.rules.query_keywords:
        return Response(page=" ".join(tokens))
    try:
        submit_order(context, context.text)
    except OrderSyntaxError:
        if response := _select_choice(context, tokens) or (not context.remaining_parts and _find_page(context, tokens)):
            return response
        raise
    return None


async def submit_command_as_order(context: SeatContext, arguments: list[str]) -> None:
    submit_order(context, context.text)


async def confirm_order(context: SeatContext, arguments: list[str]) -> Response | None:
    confirmation = context.confirmation
    if not confirmation and not arguments and (response := _select_choice(context, tokenize_order(CONFIRM_LABEL))):
        return response
    context.require_current_prompt()
    if (
        not confirmation
        or confirmation.prompt != context.initial_prompt
        or arguments not in ([], player_messages.get_confirmation_tokens(confirmation))
    ):
        context.seat_record.unconfirmed = confirmation
        raise IllegalOrderError("There is nothing like that to say yes to.")
    context.remaining_parts[:0] = confirmation.orders[1:]
    submit_order(context, confirmation.orders[0], is_confirmed=True)
    return None


def submit_order(context: SeatContext, order: str, *, is_confirmed: bool = False) -> None:
    transaction, seat, seat_record, match = context.transaction, context.seat, context.seat_record, context.match
    tokens = tokenize_order(order)
    context.require_current_prompt()
    if not tokens or tokens[0] not in _UNPROMPTED_VERBS:
        if transaction.game.paused:
            raise IllegalOrderError("The game is paused, so I have not run that.")
        if context.request.sent_at < seat_record.prompted_at:
            raise IllegalOrderError("You sent that before this question was asked. If it still fits, send it again.")
    is_leaving = tokens == ["resign"] and transaction.get_teammates(seat)
    if (warning := match.find_warning(seat, order)) and not is_confirmed:
        warning = "Resigning gives up your seat, and your team plays on without you." if is_leaving else warning
        seat_record.unconfirmed = UnconfirmedOrders(
            (order, *context.remaining_parts), warning, match.state.prompt_numbers[seat]
        )
        context.remaining_parts = []
    elif is_leaving:
        teams.leave_seat(transaction, seat, f"{seat.title()} has given up their seat.")
        context.is_interrupted = True
    else:
        if tokens[0] == "draw":
            teams.require_human_opponent(transaction, seat)
        _play_order(context, order)


def _play_order(context: SeatContext, order: str) -> None:
    transaction, seat, turn = context.transaction, context.seat, context.transaction.turn
    order, note = transaction.rules.expand_order(context.match.get_view(seat), order)
    result = transaction.submit_order(seat, order, "player")
    context.notes += [note] if note else []
    context.executed_orders.append(result.order)
    context.seat_record.refused_forms.pop(result.order.partition(" ")[0], None)
    context.seat_record.miss_count = 0
    teams.accept_draw_for_ai_seats(transaction)
    # A standing order would at once repeat an answer that the player has just undone.
    has_revealed = (
        result.order != "undo" and standing_orders.apply_standing_orders(transaction)
    ) or result.has_revealed
    context.is_interrupted = has_revealed or (transaction.turn != turn and seat in context.match.awaited_seats)


def _select_choice(context: SeatContext, tokens: list[str]) -> Response | None:
    """Treat the label of a choice on the player's current page as a tap on it."""
    choice = context.transaction.rules.build_menu(
        context.match.get_view(context.seat), context.seat_record.page
    ).find_choice_by_label(tokens)
    if not choice:
        return None
    if choice.opens:
        context.seat_record.page = choice.text
        return Response(page=choice.text)
    submit_order(context, choice.text)
    return Response()


def _find_page(context: SeatContext, tokens: list[str]) -> Response | None:
    """Answer a greeting with directions, and an incomplete order, such as a piece's hex, with its page."""
    if not tokens or tokens[0] in _GREETING_TOKENS:
        context.notes.append(player_messages.NOT_AN_ORDER_NOTE)
        return Response()
    view, page = context.match.get_view(context.seat), " ".join(tokens)
    return Response(page=page) if context.transaction.rules.build_menu(view, page).is_subpage else None
