"""Queries and writes for players' private notes."""

from typing import NamedTuple

from bot.store.database import Database, Write
from engine.core.events import Seat

_MATCHES_KEY = "game_id = ? AND seat = ? AND user_id = ?"


class NotepadKey(NamedTuple):
    """It includes `user_id`, so that a substitute cannot read the previous player's notes."""

    game_id: int
    seat: Seat
    user_id: int


async def list_notes(database: Database, key: NotepadKey) -> list[tuple[int, str]]:
    """Return the turn and text of each note, oldest first."""
    return await database.fetch_rows(f"SELECT turn, text FROM notepad WHERE {_MATCHES_KEY} ORDER BY id", *key)


async def list_user_notes(database: Database, user_id: int) -> list[tuple[int, int, str]]:
    """Return the game id, turn and text of each note."""
    sql = "SELECT game_id, turn, text FROM notepad WHERE user_id = ? ORDER BY id"
    return await database.fetch_report_rows(sql, user_id)


def insert_note(key: NotepadKey, turn: int, text: str) -> Write:
    return Write("INSERT INTO notepad VALUES (NULL, ?, ?, ?, ?, ?)", (*key, turn, text))


def delete_notes(key: NotepadKey) -> Write:
    return Write(f"DELETE FROM notepad WHERE {_MATCHES_KEY}", key)
