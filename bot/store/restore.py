"""The state of a restore from a backup.

It is kept in the `inbox` row with request id 0, which stands for every DM sent before its `sent_at`. That is infinite
from the first start on a backup until all the games have been reset, so an interrupted restore is repeated.
"""

from math import inf

from bot.store.backups import MARKER_TABLE
from bot.store.database import Database, Write

PENDING = inf


async def detect_restore(database: Database, game_id_gap: int) -> None:
    """If the database is a backup, discard what may since have been handled, and mark the restore as pending."""
    if not await database.fetch_value("SELECT 1 FROM sqlite_schema WHERE name = ?", MARKER_TABLE):
        return
    writes = [Write(f"DROP TABLE {MARKER_TABLE}", ())]
    # A release that predates the marker leaves it in place, but changes `alive_at` once it has run on the copy.
    if await database.fetch_value(
        f"SELECT 1 FROM {MARKER_TABLE} AS marker JOIN uptime ON marker.alive_at IS uptime.alive_at"
    ):
        writes += [
            # A finished game's final report may never have been posted. Other messages are superseded by new boards.
            Write(
                "DELETE FROM outbox WHERE ifnull(json_extract(letter, '$.message.stamp.game'), 0)"
                " NOT IN (SELECT id FROM games WHERE NOT is_open)",
                (),
            ),
            Write("DELETE FROM live_messages WHERE game_id IN (SELECT id FROM games WHERE is_open)", ()),
            # Since the copy, any link may have been used and any session revoked.
            Write("DELETE FROM web_sessions", ()),
            Write("DELETE FROM web_notes", ()),
            Write("UPDATE inbox SET kept = NULL", ()),
            Write("UPDATE people SET behind_since = NULL, dm_closed_at = NULL", ()),
            Write("INSERT INTO sqlite_sequence SELECT 'games', 0 EXCEPT SELECT name, 0 FROM sqlite_sequence", ()),
            Write("UPDATE sqlite_sequence SET seq = seq + ? WHERE name = 'games'", (game_id_gap,)),
            set_history_cutoff(PENDING),
        ]
    await database.commit_writes(writes)


async def get_history_cutoff(database: Database) -> float:
    return await database.fetch_value("SELECT sent_at FROM inbox WHERE request_id = 0") or 0


def set_history_cutoff(cutoff: float) -> Write:
    return Write("REPLACE INTO inbox (request_id, user_id, sent_at) VALUES (0, 0, ?)", (cutoff,))


async def list_open_game_ids(database: Database) -> list[int]:
    return [game_id for (game_id,) in await database.fetch_rows("SELECT id FROM games WHERE is_open ORDER BY id")]
