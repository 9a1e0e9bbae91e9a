"""Queries and writes for the intervals in which a user's clocks are stopped."""

from typing import NamedTuple

from bot.store.database import Database, Write


class Absence(NamedTuple):
    server_id: int
    starts_at: int
    ends_at: int


async def list_absences(database: Database, user_id: int) -> list[Absence]:
    sql = "SELECT server_id, starts_at, ends_at FROM absences WHERE user_id = ? ORDER BY starts_at"
    return [Absence(*row) for row in await database.fetch_rows(sql, user_id)]


def insert_absence(user_id: int, absence: Absence) -> Write:
    return Write("INSERT INTO absences VALUES (?, ?, ?, ?)", (user_id, *absence))


def end_absences(user_id: int, now: int) -> Write:
    return Write("UPDATE absences SET ends_at = ?2 WHERE user_id = ?1 AND ends_at > ?2", (user_id, now))
