"""Orders submitted on a player's behalf: standing orders and default orders."""

from bot.models.records import OrderSource
from bot.services.transaction import GameTransaction
from engine.core.errors import OrderSyntaxError
from engine.core.events import Seat
from engine.core.formatting import format_list


def set_standing_order(transaction: GameTransaction, seat: Seat, tokens: list[str]) -> None:
    """Store `standing NAME ANSWER`, where `tokens` is [NAME, ANSWER]."""
    options = {option.name: option for option in transaction.rules.standing_order_options}
    if not options:
        raise OrderSyntaxError(f"{transaction.rules.title} has no standing orders.")
    if len(tokens) != 2 or tokens[0] not in options or tokens[1] not in options[tokens[0]].answers:
        usages = [f"`standing {name} {'/'.join(option.answers)}`" for name, option in options.items()]
        raise OrderSyntaxError(f"A standing order is {format_list(usages, 'or')}.")
    transaction.game.seats[seat].standing_orders[tokens[0]] = tokens[1]


def apply_standing_orders(transaction: GameTransaction) -> bool:
    """Submit standing orders until none applies. Return True if any revealed hidden information."""
    has_revealed = False
    while not transaction.game.paused and (next_order := _find_next_order(transaction)):
        has_revealed |= transaction.submit_order(*next_order, "standing").has_revealed
    return has_revealed


def _find_next_order(transaction: GameTransaction) -> tuple[Seat, str] | None:
    match = transaction.match
    for seat in match.awaited_seats:
        if order := transaction.rules.choose_standing_order(
            match.get_view(seat), transaction.game.seats[seat].standing_orders, match.create_seat_stream(seat)
        ):
            return seat, order
    return None


def play_default_orders(transaction: GameTransaction, seats: list[Seat], source: OrderSource) -> None:
    """Submit default orders for `seats` until they are no longer awaited or the turn changes."""
    match, turn = transaction.match, transaction.turn
    for seat in seats:
        while seat in match.awaited_seats and transaction.turn == turn:
            transaction.submit_order(
                seat,
                transaction.rules.choose_default_order(match.get_view(seat), match.create_seat_stream(seat)),
                source,
            )
            apply_standing_orders(transaction)
