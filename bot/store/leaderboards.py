"""Queries and writes for stored ratings. Triggers in migrations/0003_ratings.sql track changes to results."""

from collections.abc import Iterable
from typing import NamedTuple

from msgspec.json import decode, encode

from bot.models.records import GameResult
from bot.store.database import Database, Write

_PUBLISHED = (
    "(leaderboard_id, generation) = (SELECT id, published_generation FROM leaderboards"
    " WHERE server_id = ?1 AND rules = ?2)"
)
_RANKED = "rated_count > 0 AND user_id > 0"
_UNCHANGED = "leaderboards.id = ?1 AND leaderboards.generation = ?2 AND last_result_id = ?3"


class Leaderboard(NamedTuple):
    id: int
    generation: int
    last_result_id: int
    server_id: int
    rules: str


class RatingRow(NamedTuple):
    user_id: int
    rating: int
    rated_count: int
    data: str


class Standing(NamedTuple):
    data: str
    rank: int
    """Meaningful only for a player with a rated game."""


async def list_top_ratings(database: Database, server_id: int, rules: str, row_count: int) -> list[str]:
    sql = (
        f"SELECT data FROM ratings WHERE {_PUBLISHED} AND {_RANKED} ORDER BY rating DESC, rated_count DESC, id LIMIT ?3"
    )
    return [data for (data,) in await database.fetch_report_rows(sql, server_id, rules, row_count)]


async def get_standing(database: Database, server_id: int, rules: str, user_id: int) -> Standing | None:
    rank = (
        f"SELECT count(*) FROM ratings WHERE {_PUBLISHED} AND {_RANKED} AND rating >= own.rating"
        " AND (rating, rated_count, -id) >= (own.rating, own.rated_count, -own.id)"
    )
    sql = f"SELECT data, ({rank}) FROM ratings AS own WHERE {_PUBLISHED} AND user_id = ?3"
    return next((Standing(*row) for row in await database.fetch_report_rows(sql, server_id, rules, user_id)), None)


async def count_ranked(database: Database, server_id: int, rules: str) -> int:
    sql = f"SELECT count(*) FROM ratings WHERE {_PUBLISHED} AND {_RANKED}"
    [(ranked_count,)] = await database.fetch_report_rows(sql, server_id, rules)
    return int(ranked_count)


async def get_recalculating_rules(database: Database, server_id: int) -> set[str]:
    sql = "SELECT rules FROM leaderboards WHERE server_id = ? AND generation != published_generation"
    return {rules for (rules,) in await database.fetch_report_rows(sql, server_id)}


async def list_pending_leaderboards(database: Database) -> list[Leaderboard]:
    sql = "SELECT id, generation, last_result_id, server_id, rules FROM leaderboards WHERE is_pending"
    return [Leaderboard(*row) for row in await database.fetch_report_rows(sql)]


async def get_next_results(database: Database, leaderboard: Leaderboard, row_count: int) -> dict[int, GameResult]:
    """Keyed by result id, in the order in which the games ended."""
    sql = "SELECT id, data FROM results WHERE server_id = ? AND rules = ? AND id > ? ORDER BY id LIMIT ?"
    values = (leaderboard.server_id, leaderboard.rules, leaderboard.last_result_id, row_count)
    return {
        result_id: decode(data, type=GameResult) for result_id, data in await database.fetch_report_rows(sql, *values)
    }


async def get_ratings(database: Database, leaderboard: Leaderboard, user_ids: Iterable[int]) -> dict[int, str]:
    """Return the `data` of `user_ids` in the generation being written, keyed by user id."""
    sql = (
        "SELECT user_id, data FROM ratings WHERE leaderboard_id = ? AND generation = ?"
        " AND user_id IN (SELECT value FROM json_each(?))"
    )
    return dict(
        await database.fetch_report_rows(sql, leaderboard.id, leaderboard.generation, encode([*user_ids]).decode())
    )


def build_batch_writes(leaderboard: Leaderboard, rows: list[RatingRow], last_result_id: int) -> list[Write]:
    """Store `rows`, and publish the generation if it is complete.

    The batch is discarded if a result was changed or deleted after `leaderboard` was read.
    """
    version = (leaderboard.id, leaderboard.generation, leaderboard.last_result_id)
    columns = ", ".join(f"json_extract(value, '$[{index}]')" for index in range(len(RatingRow._fields)))
    return [
        Write(
            f"INSERT INTO ratings SELECT NULL, ?1, ?2, {columns} FROM leaderboards, json_each(?4) WHERE {_UNCHANGED}"
            " ON CONFLICT DO UPDATE SET rating = excluded.rating, rated_count = excluded.rated_count,"
            " data = excluded.data",
            (*version, encode(rows).decode()),
        ),
        Write(
            "UPDATE leaderboards SET last_result_id = ?4, is_pending = EXISTS (SELECT 1 FROM results"
            f" WHERE server_id = leaderboards.server_id AND rules = leaderboards.rules AND id > ?4) WHERE {_UNCHANGED}",
            (*version, last_result_id),
        ),
        Write("UPDATE leaderboards SET published_generation = generation WHERE id = ? AND NOT is_pending", version[:1]),
        Write(
            "DELETE FROM ratings WHERE leaderboard_id = ?1"
            " AND generation < (SELECT published_generation FROM leaderboards WHERE id = ?1)",
            version[:1],
        ),
    ]
