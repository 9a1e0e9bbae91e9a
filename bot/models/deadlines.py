"""Expiry times of lobbies and agreed pauses."""

from bot.models.records import GameRecord
from bot.models.time_control import DAY, HOUR, is_slow

MAX_AGREED_PAUSE = 14 * DAY
REMINDER_FRACTION = 0.25
"""The fraction of a turn's or a lobby's duration that remains when its reminder is sent."""


def get_lobby_expiry(game: GameRecord) -> float:
    return game.created_at + (3 * DAY if is_slow(game.time_control) else 2 * HOUR)


def get_lobby_due_time(game: GameRecord) -> float:
    """Return the time of the lobby's reminder or, once that is sent, of its expiry."""
    expires_at = get_lobby_expiry(game)
    return expires_at - (0 if game.is_lobby_reminder_sent else (expires_at - game.created_at) * REMINDER_FRACTION)


def get_pause_expiry(game: GameRecord) -> float | None:
    return game.paused.since + MAX_AGREED_PAUSE if game.paused and game.paused.by == "players" else None
