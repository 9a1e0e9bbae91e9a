"""Correcting the times stored outside games after the system clock steps back."""

from bot.store.database import Write


def shift_times(step: float, now: float) -> list[Write]:
    """Every open game also becomes due at `now`, so that it is loaded and its own times are corrected."""
    return [
        Write("UPDATE people SET behind_since = behind_since - ? WHERE behind_since IS NOT NULL", (step,)),
        Write("UPDATE web_sessions SET expires_at = expires_at - ?", (step,)),
        Write("UPDATE absences SET starts_at = starts_at - ?1, ends_at = ends_at - ?1", (round(step),)),
        Write("UPDATE timers SET due = ?", (now,)),
        Write("REPLACE INTO timers SELECT id, ? FROM games WHERE is_open", (now,)),
    ]


def clamp_times(now: float) -> list[Write]:
    columns = (("people", "dm_closed_at"), ("people", "behind_since"), ("departures", "at"), ("inbox", "sent_at"))
    return [Write(f"UPDATE {table} SET {column} = ?1 WHERE {column} > ?1", (now,)) for table, column in columns]
