"""Correcting a game's stored times after the system clock steps back. A step counts as negative downtime."""

from msgspec.structs import replace

from bot.models.records import GameRecord


def correct_times(game: GameRecord, now: float, total_downtime: float) -> None:
    """Keep each deadline's remaining duration, and leave no past event with a time after `now`.

    The second part also covers steps that were never measured, such as one just after a crash.
    """
    step = max(0, game.downtime - total_downtime)
    game.downtime = min(game.downtime, total_downtime)

    def shift_time(time: float | None) -> float | None:
        return time and time - step

    game.created_at = min(now, game.created_at - step)
    game.shared_deadline = shift_time(game.shared_deadline)
    game.shared_reminders = {seat: time - step for seat, time in game.shared_reminders.items()}
    if game.paused:
        game.paused = replace(game.paused, since=min(now, game.paused.since - step))
    for seat_record in game.seats.values():
        # Not clamped to `now`, which is later than the `sent_at` of the request being handled.
        if step or seat_record.prompted_at > now:
            seat_record.prompted_at = 0
        seat_record.chat_times = tuple(time - step for time in seat_record.chat_times if time - step <= now)
        seat_record.away_until = seat_record.away_until and seat_record.away_until - round(step)
        if seat_record.vacancy:
            seat_record.vacancy = replace(seat_record.vacancy, until=shift_time(seat_record.vacancy.until))
        if clock := seat_record.clock:
            clock.since = min(now, clock.since - step)
            clock.deadline, clock.remind_at = shift_time(clock.deadline), shift_time(clock.remind_at)
            clock.prepared_order_at = shift_time(clock.prepared_order_at)
