"""Orders from the web board. They are queued and committed like any request, but their response skips the outbox."""

import asyncio
import secrets
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from bot.app import router
from bot.app.application import Application
from bot.app.dispatcher import dispatch_message
from bot.messaging.messages import ComponentContext, Message, Request, Response
from bot.models.records import User
from bot.services.game_service import GameService
from bot.services.seat_context import SeatContext
from bot.services.transaction import GameTransaction
from engine.core.errors import RequestError
from engine.core.events import Seat
from renders.registry import Picture

_SNOWFLAKE_EPOCH_MS = 1_420_070_400_000
_DISCONNECTED_TEXT = "⏳ I am reconnecting to Discord, so nothing has changed. Please try again in a moment."


class WebOrder(NamedTuple):
    game_id: int
    seat: Seat
    user: User
    text: str
    prompt: int | None
    """The prompt number of the board that was tapped, or None for typed text."""


class WebResult(NamedTuple):
    notes: Sequence[str]
    message: Message | None = None
    """Shown over the board, such as the log."""


async def submit_web_order(application: Application, order: WebOrder) -> WebResult:
    """Return once `order` has been committed or refused."""
    # Earlier DMs cannot be read while disconnected, and `order` must not overtake them.
    if not application.is_connected:
        return WebResult([_DISCONNECTED_TEXT])
    results: asyncio.Queue[WebResult] = asyncio.Queue()

    async def report_error(message: Message, picture: Picture | None) -> None:
        results.put_nowait(WebResult([message.text]))

    async def handle_request(service: GameService, request: Request) -> None:
        request, result = router.prepare_request(request), WebResult(())

        async def dispatch_order(transaction: GameTransaction) -> Response:
            nonlocal result
            if transaction.game.find_seat(order.user.id) != order.seat:
                raise RequestError("That seat is not yours to play.")
            response = await dispatch_message(SeatContext(service.store, transaction, request, order.seat))
            result = WebResult(transaction.notes[order.seat], response.message)
            return response

        await service.run_handler(order.game_id, request, dispatch_order)
        results.put_nowait(result)

    now = application.service.now()
    request = Request(
        id=_generate_request_id(now), user=order.user, sent_at=now, text=order.text, reply=report_error, is_web=True
    )
    if order.prompt is not None:
        request = replace(request, component_context=ComponentContext(order.game_id, order.seat, order.prompt))
    await asyncio.shield(application.run_handler(request, handle_request))
    return await results.get()


def _generate_request_id(now: float) -> int:
    """Return a snowflake, because the inbox orders a web request among DMs and taps by id."""
    return (int(now * 1000) - _SNOWFLAKE_EPOCH_MS) << 22 | secrets.randbits(22)
