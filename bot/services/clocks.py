"""Seat clocks. A clock runs while its seat is awaited, and its unused time goes to the time bank."""

from bot.messaging import markup
from bot.models import deadlines
from bot.models.records import Clock, GameRecord, PauseState
from bot.models.time_control import get_next_fixed_deadline
from bot.services import prepared_orders
from bot.services.transaction import GameTransaction
from engine.core.events import PUBLIC, Seat


def update_clocks(transaction: GameTransaction) -> None:
    """Apply the players' absences, then stop and start clocks to match `awaited_seats`."""
    if not transaction.started_match:
        return
    game, awaited = transaction.game, transaction.match.awaited_seats
    for seat in game.players if game.is_open else ():
        _apply_absence(transaction, seat)
    for seat, seat_record in game.seats.items():
        if seat_record.clock and seat_record.clock.turn != transaction.turn:
            _stop_clock(transaction, seat, seat_record.clock)
    if not game.time_control.turn_duration or not awaited or not transaction.match.get_status(PUBLIC).is_simultaneous:
        game.shared_deadline, game.shared_reminders = None, {}
    elif not game.shared_deadline:
        game.shared_deadline = max(
            (seat_record.clock and seat_record.clock.deadline)
            or _compute_deadline(transaction, seat, seat_record.time_bank)
            for seat, seat_record in game.seats.items()
        )
        _schedule_shared_reminders(transaction)
    for seat, seat_record in game.seats.items():
        if seat_record.clock and seat not in awaited:
            _stop_clock(transaction, seat, seat_record.clock)
        elif seat_record.clock:
            seat_record.clock.deadline = game.shared_deadline or seat_record.clock.deadline
        elif seat in awaited:
            seat_record.clock = _start_clock(transaction, seat)


def _apply_absence(transaction: GameTransaction, seat: Seat) -> None:
    """Shift deadlines by the change in the player's absence, so that each clock keeps its remaining duration.

    A shared deadline moves whether or not `seat` has chosen.
    """
    game, seat_record, now = transaction.game, transaction.game.seats[seat], transaction.now
    away_until = transaction.get_profile(seat).away_until.get(game.server_id, 0)
    if away_until == seat_record.away_until or max(away_until, seat_record.away_until) <= now:
        return
    old_clock_time = _get_clock_time(transaction, seat)
    seat_record.away_until = away_until
    offset = _get_clock_time(transaction, seat) - old_clock_time

    def shift_time(time: float) -> float:
        # A deadline that has already expired stays expired.
        return time + offset if time > old_clock_time else time

    if game.shared_deadline:
        game.shared_deadline = shift_time(game.shared_deadline)
        game.shared_reminders = {other: shift_time(time) for other, time in game.shared_reminders.items()}
    elif clock := seat_record.clock:
        clock.deadline = clock.deadline and shift_time(clock.deadline)
        clock.remind_at = clock.remind_at and shift_time(clock.remind_at)
    was_notified, mention = seat in transaction.notified_seats, markup.format_mention(game.players[seat])
    transaction.announce_publicly(
        f"🏖️ {mention} is away, with their clock stopped, until {markup.format_date_time(away_until)} at the latest."
        if away_until > now
        else f"👋 {mention} is back, and their clock runs again."
    )
    if not was_notified:
        transaction.notified_seats.discard(seat)


def _skip_absence(transaction: GameTransaction, seat: Seat, time: float) -> float:
    """Return `time`, or the end of a later absence. In a simultaneous phase, any seat's absence stops every clock."""
    seats = transaction.game.seats if transaction.match.get_status(PUBLIC).is_simultaneous else [seat]
    return max(time, *(transaction.game.seats[other].away_until for other in seats))


def _get_clock_time(transaction: GameTransaction, seat: Seat) -> float:
    """Return the time from which the clock of `seat` counts: now, the start of a pause or the end of an absence."""
    return _skip_absence(transaction, seat, _get_game_time(transaction))


def _get_game_time(transaction: GameTransaction) -> float:
    """Return the current time, or the start of the pause while the game is paused."""
    return transaction.game.paused.since if transaction.game.paused else transaction.now


def _compute_deadline(transaction: GameTransaction, seat: Seat, bank: float) -> float:
    time_control, now = transaction.game.time_control, _get_clock_time(transaction, seat)
    if time_control.time_of_day:
        return get_next_fixed_deadline(time_control.time_of_day, time_control.zone, now) + bank
    return transaction.get_active_hours(seat).add_duration(now, (time_control.turn_duration or 0) + bank)


def _start_clock(transaction: GameTransaction, seat: Seat) -> Clock:
    game, now = transaction.game, _get_game_time(transaction)
    clock = Clock(transaction.turn, now, game.shared_deadline)
    clock.prepared_order_at = prepared_orders.choose_play_time(transaction, seat, now)
    if game.time_control.turn_duration and not game.shared_deadline:
        clock.deadline = _compute_deadline(transaction, seat, game.seats[seat].time_bank)
        clock.remind_at = _get_reminder_time(transaction, seat, clock.deadline)
    return clock


def _get_reminder_time(transaction: GameTransaction, seat: Seat, deadline: float) -> float:
    active_hours, now = transaction.get_active_hours(seat), _get_clock_time(transaction, seat)
    allowed_time = active_hours.measure_duration(now, deadline)
    notice = min(transaction.game.time_control.turn_duration or 0, allowed_time) * deadlines.REMINDER_FRACTION
    return active_hours.add_duration(now, allowed_time - notice)


def find_reminder_time(game: GameRecord, seat: Seat) -> float | None:
    clock = game.seats[seat].clock
    return game.shared_reminders.get(seat) or (clock.remind_at if clock else None)


def clear_reminder(game: GameRecord, seat: Seat) -> None:
    game.shared_reminders.pop(seat, None)
    if clock := game.seats[seat].clock:
        clock.remind_at = None


def _schedule_shared_reminders(transaction: GameTransaction) -> None:
    game = transaction.game
    assert game.shared_deadline
    game.shared_reminders = {seat: _get_reminder_time(transaction, seat, game.shared_deadline) for seat in game.players}
    for seat_record in game.seats.values():
        if seat_record.clock:
            seat_record.clock.remind_at = None


def _stop_clock(transaction: GameTransaction, seat: Seat, clock: Clock) -> None:
    time_control, seat_record = transaction.game.time_control, transaction.game.seats[seat]
    seat_record.clock, seat_record.time_bank = None, 0
    if time_control.turn_duration and clock.deadline and not time_control.time_of_day:
        seat_record.time_bank = min(
            time_control.turn_duration,
            transaction.get_active_hours(seat).measure_duration(_get_clock_time(transaction, seat), clock.deadline),
        )


def extend_deadlines(transaction: GameTransaction, seconds: float, only_seat: Seat | None) -> None:
    seats = [only_seat] if only_seat and not transaction.game.shared_deadline else list(transaction.game.seats)
    for seat in seats:
        transaction.game.seats[seat].time_bank += seconds
    _postpone_deadlines(transaction, seats, seconds)


def credit_downtime(transaction: GameTransaction, total_downtime: float) -> None:
    """Called when a game is loaded, so that start-up time does not depend on the number of games."""
    game = transaction.game
    uncredited_downtime, game.downtime = total_downtime - game.downtime, total_downtime
    if game.stage == "lobby":
        game.created_at += uncredited_downtime
    elif uncredited_downtime > 0 and not game.paused:
        _postpone_deadlines(transaction, list(game.seats), uncredited_downtime)
        for seat_record in game.seats.values():
            if seat_record.clock and seat_record.clock.prepared_order_at:
                seat_record.clock.prepared_order_at += uncredited_downtime


def _postpone_deadlines(transaction: GameTransaction, seats: list[Seat], seconds: float) -> None:
    game = transaction.game
    if shared_deadline := game.shared_deadline:
        game.shared_deadline = max(
            transaction.get_active_hours(seat).add_duration(shared_deadline, seconds) for seat in seats
        )
        game.shared_reminders = {
            seat: transaction.get_active_hours(seat).add_duration(remind_at, seconds)
            for seat, remind_at in game.shared_reminders.items()
        }
    for seat in seats:
        clock, active_hours = game.seats[seat].clock, transaction.get_active_hours(seat)
        if clock and clock.deadline:
            clock.deadline = game.shared_deadline or active_hours.add_duration(clock.deadline, seconds)
            clock.remind_at = clock.remind_at and active_hours.add_duration(clock.remind_at, seconds)


def extend_for_substitute(transaction: GameTransaction, seat: Seat) -> None:
    """Extend the shared deadline, if any, so that the substitute in `seat` has a full turn duration."""
    if shared_deadline := transaction.game.shared_deadline:
        transaction.game.shared_deadline = max(shared_deadline, _compute_deadline(transaction, seat, 0))
        _schedule_shared_reminders(transaction)


def resume_clocks(transaction: GameTransaction, paused: PauseState) -> None:
    """End the pause. Every awaited seat gets at least a full turn duration."""
    game = transaction.game

    def get_surplus_time(seat: Seat, deadline: float | None) -> float:
        since = _skip_absence(transaction, seat, paused.since)
        remaining_time = transaction.get_active_hours(seat).measure_duration(since, deadline or 0)
        return 0 if game.time_control.time_of_day else max(0, remaining_time - (game.time_control.turn_duration or 0))

    game.paused = None
    if shared_deadline := game.shared_deadline:
        game.shared_deadline = max(
            _compute_deadline(transaction, seat, get_surplus_time(seat, shared_deadline)) for seat in game.seats
        )
        _schedule_shared_reminders(transaction)
    for seat, seat_record in game.seats.items():
        if seat_record.clock:
            seat_record.time_bank, seat_record.clock = get_surplus_time(seat, seat_record.clock.deadline), None


def get_next_due_time(game: GameRecord) -> float | None:
    if game.stage == "lobby":
        return deadlines.get_lobby_due_time(game)
    if game.stage == "finished":
        return game.final_report_at
    if game.paused:
        return deadlines.get_pause_expiry(game)
    times: list[float | None] = [*game.shared_reminders.values()]
    for seat_record in game.seats.values():
        if clock := seat_record.clock:
            times += (
                [clock.since] if seat_record.ai_level else [clock.deadline, clock.remind_at, clock.prepared_order_at]
            )
    return min(filter(None, times), default=None)
