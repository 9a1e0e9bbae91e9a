"""Queries about the followers stored in each game's record."""

from bot.store.database import Database


async def list_followed_game_ids(database: Database, user_id: int) -> list[int]:
    sql = (
        "SELECT id FROM games WHERE is_open"
        " AND EXISTS (SELECT 1 FROM json_each(data, '$.follower_ids') WHERE value = ?) ORDER BY id"
    )
    return [game_id for (game_id,) in await database.fetch_report_rows(sql, user_id)]
