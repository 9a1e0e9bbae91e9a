"""Runs the parts of a seated player's message in order, until one is rejected or reveals hidden information."""

from collections.abc import Sequence
from dataclasses import replace

from bot.app import commands, typed_text
from bot.features.gameplay import orders
from bot.messaging.messages import Response
from bot.models.formatting import format_code
from bot.presenters import player_messages
from bot.services.seat_context import SeatContext
from engine.core.errors import RequestError, UserError
from engine.core.formatting import format_list
from engine.core.menus import parse_form_order
from engine.core.tokenizer import MAX_ORDER_LENGTH

MAX_ORDERS = 20


async def dispatch_message(context: SeatContext, pending_parts: Sequence[str] = ()) -> Response:
    """Run `pending_parts` if there are any, or else the text of the request."""
    request, notes, response, part = context.request, context.notes, Response(), ""
    if context.seat_record.vacancy and not context.seat_record.vacancy.invited_user_id:
        context.seat_record.vacancy = None
        notes.append("Welcome back. Your seat is no longer on offer.")
    try:
        parts = [*pending_parts] or typed_text.split_message(request.text) or [request.text.strip() or "board"]
        if len(parts) > MAX_ORDERS:
            raise RequestError(f"Send at most {MAX_ORDERS} orders in a message.")
        context.remaining_parts = parts
        while context.remaining_parts and not context.is_interrupted:
            part = context.remaining_parts.pop(0)
            response = await _dispatch_part(context, part) or response
        if context.remaining_parts:
            notes.append("✋ I stopped there, because something new has come to light.")
    except UserError as error:
        response = Response(page=_store_refused_form(context) or response.page, hides_events=not request.reply)
        notes.append(f"❌ {format_code(part) + ': ' if part and not request.component_context else ''}{error}")
    if context.executed_orders and not request.component_context:
        notes.insert(
            0, f"✅ {format_list([format_code(order, MAX_ORDER_LENGTH) for order in context.executed_orders])}"
        )
    if context.remaining_parts:
        notes.append(f"Not run: {format_list([format_code(order, 30) for order in context.remaining_parts])}.")
    # Notes and new events take precedence over `response.message`.
    if not response.message or notes or context.transaction.seats_with_events:
        return replace(response, message=None)
    return Response(player_messages.build_info_message(context.transaction, context.seat, response.message))


async def _dispatch_part(context: SeatContext, text: str) -> Response | None:
    if not (command_match := commands.find_command(commands.SEAT_COMMANDS, text)):
        commands.reject_mistyped_command(text)
    context.text, context.confirmation, context.seat_record.unconfirmed = text, context.seat_record.unconfirmed, None
    if not command_match:
        return await orders.handle_order_text(context)
    command, arguments = command_match
    context.text = text if arguments else command.keyword
    return await command.handler(context, arguments)


def _store_refused_form(context: SeatContext) -> str | None:
    """If the refused request submitted a form, store its values and return that form's page."""
    if not context.request.component_context or not (form_submission := parse_form_order(context.request.text)):
        return None
    verb, context.seat_record.refused_forms[form_submission[0]] = form_submission
    return verb
