"""Builders of `Write` values, which callers commit together in one transaction."""

from typing import Any

import msgspec

from bot.models.records import DeliveryFault, GameRecord, GameResult, LogEntry, OrderSource, Preferences, ServerSettings
from bot.store.database import Write
from engine.core.events import Event, EventPayload, Seat
from engine.core.match import OrderResult


def _encode_json(value: Any) -> str:
    return msgspec.json.encode(value).decode()


def save_game(game: GameRecord, match_json: bytes | None, due: float | None) -> list[Write]:
    return [
        Write(
            "INSERT INTO games VALUES (?1, ?2, ?3, ?4, ?5)"
            " ON CONFLICT DO UPDATE SET is_open = ?3, data = ?4, progress = ?5",
            (game.id, game.server_id, game.is_open, _encode_json(game), match_json and match_json.decode()),
        ),
        *(Write("INSERT OR IGNORE INTO people (id) VALUES (?)", (user.id,)) for user in game.players.values()),
        *(
            Write(
                "REPLACE INTO seats VALUES (?, ?, ?, ?)",
                (game.id, seat, record.user and record.user.id, game.is_waiting_for(seat)),
            )
            for seat, record in game.seats.items()
        ),
        Write("DELETE FROM timers WHERE game_id = ?", (game.id,))
        if due is None
        else Write("REPLACE INTO timers VALUES (?, ?)", (game.id, due)),
    ]


def insert_order(
    game_id: int,
    turn: int,
    seat: Seat | None,
    result: OrderResult,
    source: OrderSource,
    request_id: int | None,
    user_id: int | None,
    timestamp: float,
) -> Write:
    values = (game_id, turn, seat, result.order, source, " ".join(result.roll_log), request_id, user_id, timestamp)
    return Write("INSERT INTO orders VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?)", values)


def save_result(game: GameRecord, result: GameResult) -> Write:
    sql = "INSERT INTO results VALUES (NULL, ?1, ?2, ?3, ?4) ON CONFLICT DO UPDATE SET data = ?4"
    return Write(sql, (game.id, game.server_id, game.rules, _encode_json(result)))


def insert_event(game_id: int, number: int, event: Event[EventPayload], text: str) -> Write:
    values = (game_id, number, _encode_json(event.audience), text, _encode_json(event.payload))
    return Write("INSERT INTO events VALUES (?, ?, ?, ?, ?, 0)", values)


def save_turn_snapshot(game_id: int, turn: int, event_count: int, match_json: bytes) -> Write:
    return Write("REPLACE INTO turns VALUES (?, ?, ?, ?)", (game_id, turn, event_count, match_json.decode()))


def roll_back_game(game_id: int, turn: int, event_count: int) -> list[Write]:
    return [
        Write("DELETE FROM turns WHERE game_id = ? AND turn > ?", (game_id, turn)),
        Write("UPDATE events SET undone = 1 WHERE game_id = ? AND number > ?", (game_id, event_count)),
    ]


def mark_request_processed(request_id: int, user_id: int, sent_at: float, pending_text: str | None = None) -> Write:
    return Write(
        "INSERT INTO inbox VALUES (?1, ?2, ?3, ?4) ON CONFLICT DO UPDATE SET kept = coalesce(?4, kept)",
        (request_id, user_id, sent_at, pending_text),
    )


def clear_pending_orders(user_id: int) -> Write:
    return Write("UPDATE inbox SET kept = NULL WHERE user_id = ? AND kept IS NOT NULL", (user_id,))


def insert_outbox_entry(nonce: str, entry: Any) -> Write:
    return Write("INSERT OR IGNORE INTO outbox VALUES (NULL, ?, ?)", (nonce, _encode_json(entry)))


def delete_outbox_entry(nonce: str) -> Write:
    return Write("DELETE FROM outbox WHERE nonce = ?", (nonce,))


def set_live_message(game_id: int, recipient_id: int, message_id: int) -> Write:
    """Does nothing if the game was deleted while the message was being sent."""
    return Write(
        "REPLACE INTO live_messages SELECT id, ?2, ?3 FROM games WHERE id = ?1", (game_id, recipient_id, message_id)
    )


def save_reusable_setup_order(user_id: int, rules: str, order: str) -> Write:
    return Write("REPLACE INTO keepsakes VALUES (?, ?, ?)", (user_id, rules, order))


def _set_profile_column(user_id: int, column: str, value: Any) -> Write:
    sql = f"INSERT INTO people (id, {column}) VALUES (?1, ?2) ON CONFLICT DO UPDATE SET {column} = ?2"
    return Write(sql, (user_id, value))


def save_preferences(user_id: int, preferences: Preferences) -> Write:
    return _set_profile_column(user_id, "preferences", _encode_json(preferences))


def set_dm_channel(user_id: int, channel_id: int) -> Write:
    return _set_profile_column(user_id, "dm_channel", channel_id)


def set_dm_closed_at(user_id: int, timestamp: float | None) -> Write:
    return _set_profile_column(user_id, "dm_closed_at", timestamp)


def mark_history_read(user_id: int) -> Write:
    return _set_profile_column(user_id, "behind_since", None)


def mark_history_unread(user_id: int, since: float) -> Write:
    return Write("UPDATE people SET behind_since = coalesce(behind_since, ?) WHERE id = ?", (since, user_id))


def mark_player_histories_unread(since: float) -> Write:
    return Write(
        "UPDATE people SET behind_since = coalesce(behind_since, ?) WHERE dm_channel IS NOT NULL"
        " AND id IN (SELECT user_id FROM seats JOIN games ON games.id = game_id WHERE is_open)",
        (since,),
    )


def set_uptime(alive_at: float | None, downtime: float) -> Write:
    return Write("UPDATE uptime SET alive_at = ?, downtime = ?", (alive_at, downtime))


def set_downtime(total: float) -> Write:
    return Write("UPDATE uptime SET downtime = ?", (total,))


def save_server_settings(server_id: int, settings: ServerSettings) -> Write:
    return Write("REPLACE INTO servers VALUES (?, ?)", (server_id, _encode_json(settings)))


def set_delivery_fault(game_id: int, cause: str, error: DeliveryFault) -> Write:
    sql = (
        "INSERT INTO servers SELECT server_id, ?2 FROM games WHERE id = ?1"
        " ON CONFLICT DO UPDATE SET data = json_patch(servers.data, ?2)"
    )
    return Write(sql, (game_id, _encode_json({"delivery_faults": {cause: error}})))


def clear_delivery_fault(game_id: int, cause: str) -> Write:
    sql = (
        "UPDATE servers SET data = json_remove(data, ?2)"
        " WHERE id = (SELECT server_id FROM games WHERE id = ?1) AND json_type(data, ?2) IS NOT NULL"
    )
    return Write(sql, (game_id, f"$.delivery_faults.{cause}"))


def insert_departure(server_id: int, timestamp: float) -> Write:
    return Write("INSERT OR IGNORE INTO departures VALUES (?, ?)", (server_id, timestamp))


def delete_departure(server_id: int) -> Write:
    return Write("DELETE FROM departures WHERE server_id = ?", (server_id,))


def insert_log_entry(server_id: int, entry: LogEntry) -> Write:
    return Write("INSERT INTO moderation_log VALUES (NULL, ?, ?, ?)", (server_id, entry.game_id, _encode_json(entry)))
