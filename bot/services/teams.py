"""Leaving a seat, and draw agreement in team games."""

from bot.services import substitutes
from bot.services.transaction import GameTransaction
from engine.core.errors import RequestError
from engine.core.events import Seat


def leave_seat(transaction: GameTransaction, seat: Seat, reason: str) -> None:
    """Transfer `seat` to an AI player until a substitute takes it."""
    substitutes.transfer_seat(transaction, seat, None)
    substitutes.offer_seat(transaction, seat, reason)


def require_human_opponent(transaction: GameTransaction, seat: Seat) -> None:
    if len(transaction.game.players) == len(transaction.get_teammates(seat)) + 1:
        raise RequestError("The computer never agrees to a draw. Play on, or `resign`.")


def accept_draw_for_ai_seats(transaction: GameTransaction) -> None:
    """Once every human player has accepted a draw, accept it for their AI teammates."""
    match = transaction.match
    if match.state.draw_offer and not any(map(match.is_draw_offered_to, transaction.game.players)):
        for seat in [
            seat for seat in match.seats if match.is_draw_offered_to(seat) and transaction.get_teammates(seat)
        ]:
            transaction.submit_order(seat, "draw", "computer")
