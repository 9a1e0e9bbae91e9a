"""Read-only access to the bot's database from another process."""

import sqlite3
from contextlib import closing
from typing import NamedTuple

import msgspec

from bot.models.records import GameRecord
from bot.models.snapshot import StoredGame, load_match


class Order(NamedTuple):
    game_id: int
    seat: str
    text: str
    source: str
    request_id: int | None


class DatabaseReader:
    def __init__(self, path):
        self._path = path

    def open_connection(self):
        """Connections are short-lived, so that the bot performs WAL recovery itself after a SIGKILL."""
        return closing(sqlite3.connect(f"{self._path.as_uri()}?mode=ro", uri=True, timeout=30))

    def fetch_rows(self, sql, *values):
        with self.open_connection() as connection:
            return connection.execute(sql, values).fetchall()

    def load_game(self, game_id):
        """Return the game record and its match, which is None for a lobby."""
        [(data, state_json)] = self.fetch_rows("SELECT data, progress FROM games WHERE id = ?", game_id)
        game = msgspec.json.decode(data, type=GameRecord)
        return game, load_match(StoredGame(game, state_json and state_json.encode()))

    def list_started_games(self):
        return [
            self.load_game(game_id) for (game_id,) in self.fetch_rows("SELECT id FROM games WHERE progress IS NOT NULL")
        ]

    def find_open_game_id(self, user):
        sql = "SELECT max(id) FROM games JOIN seats ON game_id = id WHERE is_open AND user_id = ?"
        return self.fetch_rows(sql, user)[0][0]

    def list_orders(self):
        return [
            Order(*row)
            for row in self.fetch_rows(
                "SELECT game_id, ifnull(seat, source), text, source, request_id FROM orders"
                " WHERE seat NOT NULL OR text LIKE 'reseed %'"
            )
        ]

    def list_event_texts(self, game):
        return [text for (text,) in self.fetch_rows("SELECT text FROM events WHERE game_id = ? ORDER BY number", game)]

    def is_idle(self):
        """Return whether there is no queued message, unread DM history or pending AI turn."""
        pending = (
            "SELECT 1 FROM outbox UNION SELECT 1 FROM people WHERE behind_since IS NOT NULL"
            " UNION SELECT 1 FROM seats JOIN games ON id = game_id WHERE is_open AND awaited AND user_id IS NULL"
        )
        return not self.fetch_rows(pending)
