"""Handlers of the buttons that take or free a seat."""

from collections.abc import Awaitable, Callable

from bot.messaging import markup
from bot.messaging.messages import ComponentContext, Message, Request, Response
from bot.models.records import GameRecord
from bot.presenters import channel_messages, event_history, spectator_messages
from bot.services import permissions, seats, substitutes
from bot.services.game_service import GameService
from bot.services.transaction import GameTransaction
from bot.store.queries import Store
from engine.ai.levels import AI_LEVELS
from engine.core.errors import RequestError


def _require_open_lobby(
    handler: Callable[[Store, GameTransaction, Request, list[str]], Awaitable[None]],
) -> Callable[[GameService, GameTransaction, Request, list[str]], Awaitable[Response]]:
    """Run `handler` only while the lobby is open, then start the game if it is full and respond with the lobby."""

    async def run_handler(
        service: GameService, transaction: GameTransaction, request: Request, arguments: list[str]
    ) -> Response:
        game, user = transaction.game, request.user
        if transaction.started_match:
            return Response()
        if game.stage == "lobby":
            was_seated = game.find_seat(user.id)
            await handler(service.store, transaction, request, arguments)
            await seats.start_if_full(
                service.store, transaction, *[user] if game.find_seat(user.id) and not was_seated else []
            )
        return Response(spectator_messages.build_status_card(transaction))

    return run_handler


@_require_open_lobby
async def join_game(store: Store, transaction: GameTransaction, request: Request, arguments: list[str]) -> None:
    if transaction.game.find_seat(request.user.id) and not arguments:
        raise RequestError(f"You already have a seat in game #{transaction.game.id}. It starts when the lobby is full.")
    await seats.seat_player(store, transaction, request.user, request.id, *arguments[:1])


@_require_open_lobby
async def leave_game(store: Store, transaction: GameTransaction, request: Request, arguments: list[str]) -> None:
    game, user = transaction.game, request.user
    if not game.find_seat(user.id) and not seats.find_reserved_seat(game, user):
        raise RequestError(f"You are not in game #{game.id}.")
    seats.leave_lobby(game, user)


@_require_open_lobby
async def cancel_game(store: Store, transaction: GameTransaction, request: Request, arguments: list[str]) -> None:
    game = transaction.game
    if not seats.find_reserved_seat(game, request.user) or len(game.seats) > 2:
        await _require_creator_or_moderator(store, game, request)
    game.stage = "cancelled"


@_require_open_lobby
async def add_ai_players(store: Store, transaction: GameTransaction, request: Request, arguments: list[str]) -> None:
    game, level = transaction.game, " ".join(arguments)
    if not game.find_seat(request.user.id):
        raise RequestError("Join the game first.")
    if game.reserved_seats:
        await _require_creator_or_moderator(store, game, request)
    if level in AI_LEVELS:
        seats.seat_ai_players(game, level)


async def _require_creator_or_moderator(store: Store, game: GameRecord, request: Request) -> None:
    if request.user.id != game.creator.id and not await permissions.is_moderator(store, request):
        raise RequestError(f"Only {markup.format_name(game.creator)}, who made this lobby, or a moderator can do that.")


async def take_vacant_seat(
    service: GameService, transaction: GameTransaction, request: Request, arguments: list[str]
) -> Response:
    game, user, seat, is_ai = transaction.game, request.user, "".join(arguments[:1]), len(arguments) > 1
    vacancy = game.seats[seat].vacancy if seat in game.seats and game.is_open else None
    if not vacancy or (vacancy.until and transaction.now > vacancy.until):
        raise RequestError("That seat is no longer on offer.")
    if vacancy.invited_user_id and (is_ai or vacancy.invited_user_id != user.id):
        raise RequestError(f"That seat is on offer to <@{vacancy.invited_user_id}>.")
    if not is_ai:
        await seats.require_below_game_limit(service.store, user)
    elif not game.find_seat(user.id) and not await permissions.is_moderator(service.store, request):
        raise RequestError("Only the game's players or a moderator can bring in the computer.")
    substitutes.transfer_seat(transaction, seat, None if is_ai else user)
    if not is_ai:
        title = markup.join_lines(
            f"### Game #{game.id} · All that {seat.title()} knows", channel_messages.format_objective(game)
        )
        texts = event_history.format_events(transaction.rules, await service.store.list_event_texts(game.id, seat))
        transaction.direct_messages.append((user.id, markup.build_list_message(title, texts, newest_last=True)))
    text = f"🪑 {seat.title()}'s seat in game #{game.id} has gone to {channel_messages.format_occupant(game, seat)}."
    return Response(Message(text, channel_messages.MY_BOARD_ROWS, ComponentContext(game.id), public=True))
