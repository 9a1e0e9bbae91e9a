"""Handlers of the commands that a seated player can give in any game."""

from bot.features.gameplay import orders
from bot.messaging.messages import Message, Request, Response
from bot.models.records import Concede, Pause
from bot.presenters import help_pages
from bot.services import actions, standing_orders
from bot.services.game_service import GameService
from bot.services.seat_context import SeatContext


async def show_board(context: SeatContext, arguments: list[str]) -> Response:
    return Response()


async def describe_board(context: SeatContext, arguments: list[str]) -> Response:
    return Response(Message(context.transaction.rules.describe_view(context.match.get_view(context.seat))))


async def show_legend(context: SeatContext, arguments: list[str]) -> Response:
    return Response(Message(context.transaction.rules.describe_legend(context.match.get_view(context.seat))))


async def show_more_choices(context: SeatContext, arguments: list[str]) -> Response:
    return Response(page="more")


async def show_page(context: SeatContext, arguments: list[str]) -> Response:
    context.require_current_prompt()
    return Response(page=" ".join(arguments))


async def show_help(section: str, context: SeatContext, arguments: list[str]) -> Response:
    return Response(help_pages.build_help_message(section, arguments, context.transaction.game.rules))


async def show_help_outside_game(section: str, service: GameService, request: Request, arguments: list[str]) -> None:
    running_rules = (
        game.rules for game, _ in await service.store.list_open_user_games(request.user.id) if game.stage == "running"
    )
    await service.send_response(request, help_pages.build_help_message(section, arguments, next(running_rules, None)))


async def set_standing_order(context: SeatContext, arguments: list[str]) -> Response:
    if arguments:
        standing_orders.set_standing_order(context.transaction, context.seat, arguments)
        standing_orders.apply_standing_orders(context.transaction)
    return Response(page="" if arguments and context.seat in context.transaction.seats_with_events else "standing")


async def request_pause(context: SeatContext, arguments: list[str]) -> None:
    await actions.request_consent(context.store, context.transaction, context.request.user, Pause())


async def request_resumption(context: SeatContext, arguments: list[str]) -> None:
    await actions.resume_by_player(context.store, context.transaction, context.request.user)


async def request_concession(context: SeatContext, arguments: list[str]) -> None:
    if context.transaction.get_teammates(context.seat):
        await actions.request_consent(context.store, context.transaction, context.request.user, Concede(context.seat))
    else:
        orders.submit_order(context, "resign")


async def answer_proposal(context: SeatContext, arguments: list[str], *, agreed: bool) -> None:
    await actions.answer_proposal(context.store, context.transaction, context.seat, arguments, agreed=agreed)
