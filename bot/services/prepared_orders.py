"""Prepared orders. Each is delayed: an instant one would reveal that its team saw nothing that suspends it."""

from bot.models.time_control import HOUR
from bot.services.transaction import GameTransaction
from engine.core.events import Seat

DELAY_PERMILLE = range(20, 100)
"""In thousandths of the turn duration."""
UNTIMED_TURN_DURATION = HOUR


def choose_play_time(transaction: GameTransaction, seat: Seat, now: float) -> float | None:
    """Return when to play the prepared order of `seat`, or None if it has none."""
    if not transaction.rules.get_prepared_order(transaction.match.get_view(seat)):
        return None
    if not transaction.hides_timing:
        return now
    permille = transaction.match.rng.create_stream("prepared order delay", seat, transaction.turn).choose_item(
        DELAY_PERMILLE
    )
    return transaction.get_active_hours(seat).add_duration(
        now, (transaction.game.time_control.turn_duration or UNTIMED_TURN_DURATION) * permille / 1000
    )


def play_due_orders(transaction: GameTransaction) -> None:
    for seat, seat_record in transaction.game.seats.items():
        if (
            seat_record.clock
            and seat_record.clock.prepared_order_at
            and transaction.now >= seat_record.clock.prepared_order_at
        ):
            seat_record.clock.prepared_order_at = None
            if order := transaction.rules.get_prepared_order(transaction.match.get_view(seat)):
                transaction.submit_order(seat, order, "standing")
                if seat in transaction.match.awaited_seats:
                    transaction.notify_seat(seat, private=True)
