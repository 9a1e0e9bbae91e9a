"""Finding which game a request is for, and which handler takes it. It never guesses between games."""

import re
from dataclasses import replace

from bot.app import pending_orders, typed_text
from bot.app.commands import GAME_COMMANDS, PREPARED_COMMANDS, SEAT_COMMANDS, USER_COMMANDS, find_command
from bot.app.dispatcher import dispatch_message
from bot.messaging.messages import Request, Response
from bot.services.game_service import GameService
from bot.services.seat_context import SeatContext
from bot.services.transaction import GameTransaction
from bot.store import writes
from bot.store.queries import PendingOrder
from engine.core.errors import RequestError
from engine.core.tokenizer import MAX_ORDER_LENGTH, tokenize_order

MAX_REQUEST_LENGTH = 2000
_GAME_PREFIX_PATTERN = re.compile(r"[\s`]*(?:game\s*#?|#|(?=\d+\W*$))\s*(\d{1,9})\b[\s:,.`-]*", re.IGNORECASE)


def prepare_request(request: Request) -> Request:
    """Return `request` with plain text, or raise `UserError` if it must not run."""
    if len(request.text) > MAX_REQUEST_LENGTH:
        raise RequestError(f"That is too long: I read up to {MAX_REQUEST_LENGTH:,} characters in a message.")
    return typed_text.normalize_request(request)


async def route_request(service: GameService, request: Request) -> None:
    request = prepare_request(request)
    game_id = request.component_context.game_id if request.component_context else request.game_id
    pending_entries: list[PendingOrder] = []
    if prefix_match := _GAME_PREFIX_PATTERN.match(request.text):
        game_id, request = int(prefix_match[1]), replace(request, text=request.text[prefix_match.end() :])
        if (tokens := tokenize_order(request.text[:MAX_ORDER_LENGTH]))[:1] in ([], ["kept"]):
            request, pending_entries = await pending_orders.resolve_answer(service.store, request, "".join(tokens[1:2]))
    open_games = [] if game_id else await service.store.list_open_user_games(request.user.id)
    running_games = [stored for stored in open_games if stored.game.stage == "running"]
    if command_match := find_command(USER_COMMANDS, request.text, request.component_context):
        has_one_game = game_id or (len(running_games) == 1 and not request.reply)
        if not has_one_game or not find_command(SEAT_COMMANDS, request.text):
            return await command_match[0].handler(service, request, command_match[1])
    if len(running_games) > 1:
        return await pending_orders.ask_for_game(service, request, running_games)
    game_id = game_id or (
        running_games[0].game.id if running_games else await service.store.find_latest_game_id(request.user.id)
    )
    if not game_id:
        raise RequestError("You are not in a game. `/game new` in a server starts one, and `help` says more.")
    prepared_match = find_command(PREPARED_COMMANDS, request.text)
    prepared_handler = await prepared_match[0].handler(service, request, game_id) if prepared_match else None

    async def handle_in_game(transaction: GameTransaction) -> Response:
        # A DM to a game, or an answer to the game question, supersedes the sender's pending orders.
        if pending_entries or not request.reply:
            transaction.pending_writes.append(writes.clear_pending_orders(request.user.id))
        if prepared_handler:
            return await prepared_handler(transaction)
        return await _route_in_game(service, transaction, request, pending_entries)

    return await service.run_handler(game_id, request, handle_in_game)


async def _route_in_game(
    service: GameService, transaction: GameTransaction, request: Request, pending_entries: list[PendingOrder]
) -> Response:
    seat, context = transaction.game.find_seat(request.user.id), request.component_context
    seat_command = find_command(SEAT_COMMANDS, request.text)
    if (command_match := find_command(GAME_COMMANDS, request.text, context)) and not (seat and seat_command):
        return await command_match[0].handler(service, transaction, request, command_match[1])
    if seat and context and context.seat not in ("", seat):
        transaction.notes[seat].append("That button is not yours, so nothing has changed.")
    elif seat and pending_entries:
        return await pending_orders.dispatch_entries(
            SeatContext(service.store, transaction, request, seat), pending_entries
        )
    elif seat:
        return await dispatch_message(SeatContext(service.store, transaction, request, seat))
    elif not context and not (seat_command and seat_command[0].keyword == "board"):
        raise RequestError(f"You have no seat in game #{transaction.game.id}.")
    return Response()
