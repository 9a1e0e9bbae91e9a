"""Queries and writes for the web board's game list, news and notes."""

from msgspec.json import decode

from bot.models.records import GameRecord
from bot.store.database import Database, Write
from engine.core.events import Seat

MAX_NOTES = 8


async def list_started_games(database: Database, user_id: int | None, max_finished_count: int) -> list[GameRecord]:
    """Return the running games, then the latest finished ones. A `user_id` of None selects those of all users."""
    seat_filter = "" if user_id is None else "AND id IN (SELECT game_id FROM seats WHERE user_id = ?3)"
    sql = f"SELECT data FROM games WHERE progress IS NOT NULL AND is_open = ?1 {seat_filter} ORDER BY id DESC LIMIT ?2"
    user_values = () if user_id is None else (user_id,)
    return [
        decode(data, type=GameRecord)
        for is_open, max_count in ((True, -1), (False, max_finished_count))
        for (data,) in await database.fetch_rows(sql, is_open, max_count, *user_values)
    ]


async def get_news_start(database: Database, game_id: int, seat: Seat, turn: int) -> int:
    """Return the event count at the start of `turn` - 1 or, if earlier, of the turn after `seat` last ordered."""
    sql = (
        "SELECT max(events) FROM turns WHERE game_id = ?1 AND turn > 0 AND turn < ?3 AND turn <= 1 +"
        " (SELECT ifnull(max(turn), 0) FROM orders WHERE game_id = ?1 AND seat = ?2 AND turn < ?3)"
    )
    return await database.fetch_value(sql, game_id, seat, turn) or 0


async def list_turn_snapshots(database: Database, game_id: int) -> list[tuple[int, int, str]]:
    """Return the turn, event count and match JSON of each snapshot."""
    sql = "SELECT turn, events, progress FROM turns WHERE game_id = ? ORDER BY turn"
    return await database.fetch_report_rows(sql, game_id)


async def list_notes(database: Database, game_id: int, user_id: int) -> list[str]:
    sql = "SELECT text FROM web_notes WHERE game_id = ? AND user_id = ? ORDER BY id DESC LIMIT ?"
    return [text for (text,) in reversed(await database.fetch_rows(sql, game_id, user_id, MAX_NOTES))]


async def list_user_notes(database: Database, user_id: int) -> list[str]:
    sql = "SELECT text FROM web_notes WHERE user_id = ? ORDER BY id"
    return [text for (text,) in await database.fetch_report_rows(sql, user_id)]


def insert_note(game_id: int, user_id: int, text: str, expires_at: float) -> Write:
    return Write("INSERT INTO web_notes VALUES (NULL, ?, ?, ?, ?)", (game_id, user_id, text, expires_at))


def delete_notes(game_id: int, user_id: int) -> Write:
    return Write("DELETE FROM web_notes WHERE game_id = ? AND user_id = ?", (game_id, user_id))


def delete_game(game_id: int) -> Write:
    return Write("DELETE FROM games WHERE id = ?", (game_id,))
