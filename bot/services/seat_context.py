"""The state shared by the commands and orders in one message from a seated player."""

from bot.messaging.messages import Request
from bot.models.records import UnconfirmedOrders
from bot.services.transaction import GameTransaction
from bot.store.queries import Store
from engine.core.errors import RequestError
from engine.core.events import Seat


class SeatContext:
    def __init__(self, store: Store, transaction: GameTransaction, request: Request, seat: Seat) -> None:
        self.store, self.transaction, self.request, self.seat = store, transaction, request, seat
        self.seat_record, self.notes = transaction.game.seats[seat], transaction.notes[seat]
        self.match = transaction.match
        self.initial_prompt = self.match.state.prompt_numbers[seat]
        self.text = ""
        """The part of the message that is being handled."""
        self.remaining_parts: list[str] = []
        self.executed_orders: list[str] = []
        self.confirmation: UnconfirmedOrders | None = None
        """The confirmation that was pending before `text`. Any answer other than `yes` discards it."""
        self.is_interrupted = False
        """An order revealed something, so `remaining_parts` must not run."""

    def require_current_prompt(self) -> None:
        if self.request.component_context and self.request.component_context.prompt != self.initial_prompt:
            raise RequestError("That button is from earlier, so nothing has changed. This is the game as it stands.")
