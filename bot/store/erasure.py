"""Queries and writes for data erasure and retention."""

from typing import NamedTuple

from msgspec.json import encode

from bot.models.records import User
from bot.models.time_control import ABSENCE_WINDOW_DAYS, DAY
from bot.store.database import Database, Write
from engine.core.events import EventPayload, Seat

_EXPIRED_SERVER_IDS = "(SELECT server_id FROM departures WHERE at < ?)"


class OrderRow(NamedTuple):
    id: int
    seat: Seat | None
    text: str
    source: str
    user_id: int | None


async def list_orders(database: Database, game_id: int) -> list[OrderRow]:
    sql = "SELECT id, seat, text, source, user_id FROM orders WHERE game_id = ?"
    return [OrderRow(*row) for row in await database.fetch_rows(sql, game_id)]


async def list_events(database: Database, game_id: int) -> list[tuple[int, str, str]]:
    return await database.fetch_rows("SELECT number, text, fact FROM events WHERE game_id = ?", game_id)


async def list_log_descriptions(database: Database, game_id: int) -> list[tuple[int, str]]:
    sql = (
        "SELECT id, json_extract(data, '$.deed') FROM moderation_log"
        " WHERE server_id = (SELECT server_id FROM games WHERE id = ?1) AND game_id = ?1"
    )
    return await database.fetch_rows(sql, game_id)


def update_order(order_id: int, text: str) -> Write:
    return Write("UPDATE orders SET text = ? WHERE id = ?", (text, order_id))


def update_event(game_id: int, number: int, text: str, payload: EventPayload) -> Write:
    sql = "UPDATE events SET text = ?, fact = ? WHERE game_id = ? AND number = ?"
    return Write(sql, (text, encode(payload).decode(), game_id, number))


def update_log_description(entry_id: int, description: str) -> Write:
    return Write("UPDATE moderation_log SET data = json_set(data, '$.deed', ?) WHERE id = ?", (description, entry_id))


def erase_from_game(game_id: int, user_id: int, mention: str, replacement: str) -> list[Write]:
    sql = (
        "UPDATE events SET text = replace(text, ?2, ?3), fact = replace(fact, ?2, ?3)"
        " WHERE game_id = ?1 AND instr(text, ?2)"
    )
    return [
        Write(sql, (game_id, mention, replacement)),
        # Any player's note may hold the name or chat of `user_id`.
        Write("DELETE FROM web_notes WHERE game_id = ?", (game_id,)),
        Write(
            "UPDATE orders SET request_id = NULL, user_id = NULL WHERE game_id = ? AND user_id = ?", (game_id, user_id)
        ),
    ]


def delete_user_data(user_id: int, mention: str, anonymous_user: User) -> list[Write]:
    """Delete the data of `user_id` outside game records. The user must no longer have a seat."""
    return [
        Write(
            "UPDATE moderation_log SET data = replace(data, ?1, ?2) WHERE instr(data, ?1)",
            (mention, anonymous_user.name),
        ),
        Write(
            "UPDATE moderation_log SET data = json_set(data, '$.by.id', ?, '$.by.name', ?, '$.reason', '')"
            " WHERE json_extract(data, '$.by.id') = ?",
            (anonymous_user.id, anonymous_user.name, user_id),
        ),
        Write("DELETE FROM outbox WHERE json_extract(letter, '$.to.id') = ?", (user_id,)),
        Write("DELETE FROM live_messages WHERE recipient = ?", (user_id,)),
        Write("DELETE FROM web_sessions WHERE user_id = ?", (user_id,)),
        Write("DELETE FROM web_notes WHERE user_id = ?", (user_id,)),
        Write("DELETE FROM notepad WHERE user_id = ?", (user_id,)),
        Write("DELETE FROM absences WHERE user_id = ?", (user_id,)),
        Write("DELETE FROM keepsakes WHERE user_id = ?", (user_id,)),
        # The bare ids stay until they expire, or a catch-up could run those DMs again in a new game.
        Write("UPDATE inbox SET user_id = 0, kept = NULL WHERE user_id = ?", (user_id,)),
        Write("DELETE FROM people WHERE id = ?", (user_id,)),
    ]


def delete_departed_servers(before: float) -> list[Write]:
    statements = (
        "DELETE FROM outbox WHERE json_extract(letter, '$.message.stamp.game')"
        f" IN (SELECT id FROM games WHERE server_id IN {_EXPIRED_SERVER_IDS})",
        f"DELETE FROM games WHERE server_id IN {_EXPIRED_SERVER_IDS}",
        f"DELETE FROM moderation_log WHERE server_id IN {_EXPIRED_SERVER_IDS}",
        f"DELETE FROM absences WHERE server_id IN {_EXPIRED_SERVER_IDS}",
        f"DELETE FROM servers WHERE id IN {_EXPIRED_SERVER_IDS}",
        "DELETE FROM departures WHERE at < ?",
    )
    return [Write(sql, (before,)) for sql in statements]


def delete_expired_rows(now: float, max_age: float) -> list[Write]:
    """Delete inbox rows that no catch-up can reach, other expired rows, and profiles with no preferences or seat."""
    unread_since = "(SELECT behind_since FROM people WHERE people.id = user_id)"
    return [
        Write(f"DELETE FROM inbox WHERE sent_at < coalesce({unread_since}, ?) - ?", (now, max_age)),
        Write("DELETE FROM web_sessions WHERE expires_at <= ?", (now,)),
        Write("DELETE FROM web_notes WHERE expires_at <= ?", (now,)),
        Write("DELETE FROM absences WHERE ends_at <= ?", (now - ABSENCE_WINDOW_DAYS * DAY,)),
        Write("DELETE FROM people WHERE preferences = '{}' AND id NOT IN (SELECT ifnull(user_id, 0) FROM seats)", ()),
    ]
