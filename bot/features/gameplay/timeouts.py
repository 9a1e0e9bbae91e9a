"""Processing due deadlines: reminders, default orders, seat offers and forfeits."""

from math import inf

from bot.messaging import markup
from bot.models import deadlines
from bot.services import actions, clocks, prepared_orders, standing_orders, substitutes, teams
from bot.services.transaction import GameTransaction
from engine.core.events import PUBLIC, Seat
from engine.core.formatting import format_list

MISSES_TO_OFFER = 2
MISSES_TO_FORFEIT = 3
FINAL_REPORT_RETRY_DELAY = 300


def process_deadlines(transaction: GameTransaction) -> None:
    game, now = transaction.game, transaction.now
    if game.final_report_at:
        # The report is rendered with no lock held. If that is interrupted, the scheduler retries at this time.
        game.final_report_at = now + FINAL_REPORT_RETRY_DELAY
    elif game.paused:
        if (expires_at := deadlines.get_pause_expiry(game)) and now >= expires_at:
            actions.resume_game(transaction, "The pause has run its course, and the game is on again.")
    else:
        prepared_orders.play_due_orders(transaction)
        _check_clocks(transaction)


def _check_clocks(transaction: GameTransaction) -> None:
    game = transaction.game
    clocks.update_clocks(transaction)
    seat_clocks = {seat: game.seats[seat].clock for seat in game.players}
    if late_seats := [
        seat for seat, clock in seat_clocks.items() if clock and transaction.now >= (clock.deadline or inf)
    ]:
        _handle_timeout(transaction, late_seats)
    else:
        _send_reminders(transaction)


def _send_reminders(transaction: GameTransaction) -> None:
    game = transaction.game
    for seat in game.players:
        if transaction.now < (clocks.find_reminder_time(game, seat) or inf):
            continue
        clocks.clear_reminder(game, seat)
        deadline = clock.deadline if (clock := game.seats[seat].clock) else game.shared_deadline
        if deadline and transaction.get_profile(seat).preferences.reminders:
            transaction.remind_seat(seat, f"⏳ A reminder: your time runs out {markup.format_relative_time(deadline)}.")


def _handle_timeout(transaction: GameTransaction, late_seats: list[Seat]) -> None:
    game, match = transaction.game, transaction.match
    subject = (
        "the round" if match.get_status(PUBLIC).is_simultaneous else format_list([seat.title() for seat in late_seats])
    )
    transaction.announce_publicly(f"⏰ Time is up for {subject}.", min_verbosity="turns")
    transaction.record_note(f"timeout {' '.join(late_seats)}", "referee")
    penalized_seats = [
        seat for seat in late_seats if not ((prompt := match.get_status(seat).prompt) and prompt.is_timeout_exempt)
    ]
    for seat in late_seats:
        game.seats[seat].clock, game.seats[seat].time_bank = None, 0
    for seat in penalized_seats:
        game.seats[seat].miss_count += 1
        game.participants[game.players[seat].id].miss_count += 1
    for seat in penalized_seats:
        if not match.outcome:
            _penalize_miss(transaction, seat)
    standing_orders.play_default_orders(transaction, late_seats, "timeout")


def _penalize_miss(transaction: GameTransaction, seat: Seat) -> None:
    game, match, seat_record = transaction.game, transaction.match, transaction.game.seats[seat]
    opponents = game.players.keys() - {seat, *transaction.get_teammates(seat)}
    opponent_misses = min((game.seats[opponent].miss_count for opponent in opponents), default=0)
    if seat_record.miss_count >= MISSES_TO_FORFEIT:
        if transaction.get_teammates(seat):
            return teams.leave_seat(transaction, seat, f"{seat.title()} has missed too many deadlines.")
        if opponent_misses >= MISSES_TO_FORFEIT:
            return transaction.record_result(transaction.turn, None, match.abandon_game(), "referee")
        # Opponents who are absent too get one more deadline, so that the order of turns does not decide the game.
        if opponent_misses < MISSES_TO_OFFER:
            return transaction.record_result(transaction.turn, seat, match.concede_game(seat, "forfeit"), "timeout")
    transaction.notify_seat(seat, "⏰ You ran out of time, so I played a safe order for you.")
    if seat_record.miss_count >= MISSES_TO_OFFER:
        transaction.notify_seat(seat, "Your seat is on offer until you answer me, and one more miss loses it.")
        if not seat_record.vacancy or seat_record.vacancy.invited_user_id:
            substitutes.offer_seat(
                transaction, seat, f"{seat.title()} has missed {seat_record.miss_count} deadlines in a row."
            )
    return None
