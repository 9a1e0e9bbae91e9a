"""Read queries."""

from collections.abc import Iterable
from typing import NamedTuple

from msgspec.json import decode, encode

from bot.models.records import GameRecord, LogEntry, Preferences, ServerSettings, UserProfile
from bot.models.snapshot import StoredGame
from bot.store.cooperative import map_cooperatively
from bot.store.database import Database
from engine.core.errors import RequestError
from engine.core.events import Seat, Viewer

_VISIBLE_TO_VIEWER = "game_id = ? AND EXISTS (SELECT 1 FROM json_each(audience) WHERE value = ?)"
_OPEN_GAMES_OF_USER = "is_open AND id IN (SELECT game_id FROM seats WHERE user_id = ?) ORDER BY id"
_SCAN_BATCH_SIZE = 1000


class PendingOrder(NamedTuple):
    request_id: int
    sent_at: float
    text: str


class LoggedOrder(NamedTuple):
    """`seat` is None for an action by a moderator or the bot."""

    seat: Seat | None
    text: str
    source: str
    rolls: str


def _decode_stored(row: tuple[str, str | None]) -> StoredGame:
    data, match_json = row
    return StoredGame(decode(data, type=GameRecord), match_json.encode() if match_json else None)


class Store(Database):
    async def _select_games(self, where: str, *values: object) -> list[StoredGame]:
        rows = await self.fetch_rows(f"SELECT data, progress FROM games WHERE {where}", *values)
        return [_decode_stored(row) for row in rows]

    async def _select_report_games(self, where: str, *values: object) -> list[StoredGame]:
        rows = await self.fetch_report_rows(f"SELECT data, progress FROM games WHERE {where}", *values)
        return await map_cooperatively(_decode_stored, rows)

    async def _select_report_records[T](self, record_type: type[T], sql: str, *values: object) -> list[T]:
        rows = await self.fetch_report_rows(sql, *values)
        return await map_cooperatively(lambda row: decode(row[0], type=record_type), rows)

    async def get_game(self, game_id: int) -> StoredGame | None:
        return next(iter(await self._select_games("id = ?", game_id)), None)

    async def list_open_server_games(self, server_id: int) -> list[StoredGame]:
        return await self._select_report_games("server_id = ? AND is_open = 1 ORDER BY id", server_id)

    async def list_open_user_games(self, user_id: int) -> list[StoredGame]:
        return await self._select_games(_OPEN_GAMES_OF_USER, user_id)

    async def report_open_user_games(self, user_id: int) -> list[StoredGame]:
        """Like `list_open_user_games`, on the read-only connection."""
        return await self._select_report_games(_OPEN_GAMES_OF_USER, user_id)

    async def list_recent_server_games(self, server_id: int, max_count: int) -> list[StoredGame]:
        return await self._select_report_games(
            "server_id = ? AND progress IS NOT NULL ORDER BY id DESC LIMIT ?", server_id, max_count
        )

    async def count_open_server_games(self, server_id: int) -> int:
        return int(await self.fetch_value("SELECT count(*) FROM games WHERE server_id = ? AND is_open = 1", server_id))

    async def list_games_naming_user(self, user_id: int) -> list[GameRecord]:
        """Return every game that may hold data about `user_id`. This scans the whole table."""
        [(logged_game_ids,)] = await self.fetch_report_rows(
            "SELECT json_group_array(game_id) FROM moderation_log WHERE instr(data, ?)", str(user_id)
        )
        sql = (
            "SELECT data FROM games WHERE id > ?1 AND id <= ?1 + ?2"
            " AND (instr(data, ?3) OR id IN (SELECT value FROM json_each(?4))) ORDER BY id"
        )
        games = []
        # In batches, so that other reports run in between.
        for after_id in range(0, await self.get_last_game_id(), _SCAN_BATCH_SIZE):
            games += await self._select_report_records(
                GameRecord, sql, after_id, _SCAN_BATCH_SIZE, str(user_id), logged_game_ids
            )
        return games

    async def list_player_ids(self, game_id: int) -> list[int]:
        sql = "SELECT user_id FROM seats WHERE game_id = ? AND user_id IS NOT NULL"
        return [user_id for (user_id,) in await self.fetch_rows(sql, game_id)]

    async def find_latest_game_id(self, user_id: int) -> int | None:
        game_id: int | None = await self.fetch_value("SELECT max(game_id) FROM seats WHERE user_id = ?", user_id)
        return game_id

    async def get_last_game_id(self) -> int:
        return await self.fetch_value("SELECT seq FROM sqlite_sequence WHERE name = 'games'") or 0

    async def list_server_ids(self) -> list[int]:
        """Return the ids of servers with stored games or settings."""
        rows = await self.fetch_report_rows("SELECT server_id FROM games UNION SELECT id FROM servers")
        return [server_id for (server_id,) in rows]

    async def list_departed_server_ids(self) -> list[int]:
        return [server_id for (server_id,) in await self.fetch_rows("SELECT server_id FROM departures")]

    async def list_orders(self, game_id: int) -> list[LoggedOrder]:
        """The first row records the start of the game."""
        sql = "SELECT seat, text, source, rolls FROM orders WHERE game_id = ? ORDER BY id"
        return [LoggedOrder(*row) for row in await self.fetch_rows(sql, game_id)]

    async def list_user_orders(self, game_id: int, user_id: int) -> list[str]:
        sql = "SELECT text FROM orders WHERE game_id = ? AND user_id = ? AND source = 'player' ORDER BY id"
        return [text for (text,) in await self.fetch_report_rows(sql, game_id, user_id)]

    async def get_result(self, game_id: int) -> str:
        result: str = await self.fetch_value(
            "SELECT json_extract(data, '$.result') FROM results WHERE game_id = ?", game_id
        )
        return result

    async def list_event_texts(self, game_id: int, viewer: Viewer) -> list[tuple[str, str]]:
        """The text and payload JSON of each event that `viewer` received, including those undone by a rollback."""
        return await self.fetch_rows(
            f"SELECT text, fact FROM events WHERE {_VISIBLE_TO_VIEWER} ORDER BY number", game_id, viewer
        )

    async def list_event_texts_between(
        self, game_id: int, viewer: Viewer, after: int, until: int
    ) -> list[tuple[str, str]]:
        where = f"{_VISIBLE_TO_VIEWER} AND number > ? AND number <= ? AND NOT undone"
        return await self.fetch_rows(
            f"SELECT text, fact FROM events WHERE {where} ORDER BY number", game_id, viewer, after, until
        )

    async def get_payloads_json(self, game_id: int, viewer: Viewer) -> bytes:
        """Return a JSON array of the event payloads visible to `viewer`, excluding undone ones."""
        sql = f"SELECT fact FROM events WHERE {_VISIBLE_TO_VIEWER} AND NOT undone ORDER BY number"
        return f"[{','.join(payload for (payload,) in await self.fetch_rows(sql, game_id, viewer))}]".encode()

    async def list_numbered_payloads(
        self, game_id: int, viewer: Viewer, after: int, until: int
    ) -> list[tuple[int, str]]:
        """Return the number and payload JSON of each event visible to `viewer`, excluding undone ones."""
        where = f"{_VISIBLE_TO_VIEWER} AND number > ? AND number <= ? AND NOT undone"
        return await self.fetch_rows(
            f"SELECT number, fact FROM events WHERE {where} ORDER BY number", game_id, viewer, after, until
        )

    async def get_turn_snapshot(self, game_id: int, turn: int) -> tuple[int, str]:
        """Return the event count and the match JSON at the start of `turn`."""
        rows = await self.fetch_rows("SELECT events, progress FROM turns WHERE game_id = ? AND turn = ?", game_id, turn)
        if not rows:
            raise RequestError(f"Game #{game_id} had no choice to make on turn {turn}. Name a turn on which it did.")
        return rows[0][0], rows[0][1]

    async def get_turn_event_counts(self, game_id: int) -> dict[int, int]:
        """Return the event count at the start of each turn that has a snapshot."""
        return dict(await self.fetch_rows("SELECT turn, events FROM turns WHERE game_id = ? ORDER BY turn", game_id))

    async def get_turn_states(self, game_id: int, first_turn: int = 1) -> dict[int, str]:
        """Return the match JSON at the start of each turn from `first_turn` on."""
        sql = "SELECT turn, progress FROM turns WHERE game_id = ? AND turn >= ? ORDER BY turn"
        return dict(await self.fetch_report_rows(sql, game_id, first_turn))

    async def list_due_game_ids(self, now: float) -> list[int]:
        return [
            game_id
            for (game_id,) in await self.fetch_rows("SELECT game_id FROM timers WHERE due <= ? ORDER BY due", now)
        ]

    async def get_next_due_time(self, now: float) -> float | None:
        due_at: float | None = await self.fetch_value("SELECT min(due) FROM timers WHERE due > ?", now)
        return due_at

    async def get_uptime(self) -> tuple[float | None, float]:
        rows = await self.fetch_rows("SELECT alive_at, downtime FROM uptime")
        if len(rows) != 1:
            self._raise_corruption(f"table uptime has {len(rows)} rows instead of 1")
        return rows[0][0], rows[0][1]

    async def get_profiles(self, user_ids: Iterable[int]) -> dict[int, UserProfile]:
        profiles = dict.fromkeys(user_ids, UserProfile())
        sql = (
            "SELECT id, preferences, dm_channel, dm_closed_at,"
            " (SELECT json_group_object(server_id, ends_at) FROM"
            " (SELECT server_id, max(ends_at) AS ends_at FROM absences WHERE user_id = people.id GROUP BY server_id)),"
            " (SELECT json_group_array(game_id) FROM seats WHERE user_id = people.id AND awaited)"
            " FROM people WHERE id IN (SELECT value FROM json_each(?))"
        )
        rows = await self.fetch_rows(sql, encode(list(profiles)).decode())
        for user_id, preferences, channel_id, closed_at, away_until, game_ids in rows:
            profiles[user_id] = UserProfile(
                decode(preferences, type=Preferences),
                channel_id,
                closed_at,
                decode(away_until, type=dict[int, int]),
                decode(game_ids, type=tuple[int, ...]),
            )
        return profiles

    async def get_profile(self, user_id: int) -> UserProfile:
        return (await self.get_profiles([user_id]))[user_id]

    async def get_unread_times(self) -> dict[int, float]:
        """Return, by user id, the time since which DMs may be unread. Awaited players come first."""
        return dict(
            await self.fetch_rows(
                "SELECT id, behind_since FROM people WHERE behind_since IS NOT NULL"
                " ORDER BY EXISTS (SELECT 1 FROM seats WHERE user_id = people.id AND awaited) DESC"
            )
        )

    async def is_request_processed(self, request_id: int) -> bool:
        return bool(await self.fetch_value("SELECT 1 FROM inbox WHERE request_id = ?", request_id))

    async def has_request_between(self, user_id: int, after_id: int, before_id: int) -> bool:
        sql = "SELECT 1 FROM inbox WHERE request_id > ? AND request_id < ? AND user_id = ? LIMIT 1"
        return bool(await self.fetch_value(sql, after_id, before_id, user_id))

    async def list_pending_orders(self, user_id: int) -> list[PendingOrder]:
        sql = "SELECT request_id, sent_at, kept FROM inbox WHERE user_id = ? AND kept IS NOT NULL ORDER BY request_id"
        return [PendingOrder(*row) for row in await self.fetch_rows(sql, user_id)]

    async def list_outbox_entries(self) -> list[str]:
        return [entry for (entry,) in await self.fetch_rows("SELECT letter FROM outbox ORDER BY id")]

    async def get_live_message_id(self, game_id: int, recipient_id: int) -> int | None:
        sql = "SELECT message_id FROM live_messages WHERE game_id = ? AND recipient = ?"
        message_id: int | None = await self.fetch_value(sql, game_id, recipient_id)
        return message_id

    async def get_reusable_setup_orders(self, user_id: int) -> dict[str, str]:
        """Keyed by rule set name."""
        return dict(await self.fetch_rows("SELECT rules, text FROM keepsakes WHERE user_id = ?", user_id))

    async def get_server_settings(self, server_id: int) -> ServerSettings:
        return decode(
            await self.fetch_value("SELECT data FROM servers WHERE id = ?", server_id) or "{}", type=ServerSettings
        )

    async def list_log_entries(self, server_id: int, game_id: int | None) -> list[LogEntry]:
        sql = "SELECT data FROM moderation_log WHERE server_id = ?1 AND (?2 IS NULL OR game_id = ?2) ORDER BY id"
        return await self._select_report_records(LogEntry, sql, server_id, game_id)

    async def list_user_log_entries(self, user_id: int) -> list[LogEntry]:
        sql = "SELECT data FROM moderation_log WHERE json_extract(data, '$.by.id') = ? ORDER BY id"
        return await self._select_report_records(LogEntry, sql, user_id)
