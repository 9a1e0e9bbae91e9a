"""Detecting and describing database corruption."""

import sqlite3
from pathlib import Path

import aiosqlite

MALFORMED = "SQLite cannot read part of it"

_SCHEMA_OBJECTS = (
    "SELECT type || ' ' || name FROM sqlite_schema WHERE sql IS NOT NULL UNION ALL"
    " SELECT 'column ' || tbl_name || '.' || columns.name"
    " FROM sqlite_schema, pragma_table_info(tbl_name) AS columns WHERE sqlite_schema.type = 'table'"
)


def connect_read_only(path: Path) -> aiosqlite.Connection:
    return aiosqlite.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True, isolation_level=None)


def describe_corruption(error: Exception) -> str | None:
    """Return None if `error` is not caused by corruption."""
    error_name = getattr(error, "sqlite_errorname", "")
    if error_name == "SQLITE_NOTADB":
        return "the file has no valid SQLite header"
    if error_name.startswith("SQLITE_CORRUPT") or str(error).startswith("no such table"):
        return MALFORMED
    # This error's message quotes the value, which may be a game's secret.
    if str(error).startswith("Could not decode to UTF-8"):
        return "a stored text value is not valid UTF-8"
    return None


async def find_damage(path: Path, applied_migrations: list[str]) -> str | None:
    """Describe the first damage found, in time proportional to the size of the file."""
    async with aiosqlite.connect(":memory:") as reference:
        await reference.executescript("\n".join(applied_migrations))
        expected_objects = [name for (name,) in await reference.execute_fetchall(_SCHEMA_OBJECTS)]
    async with connect_read_only(path) as connection:
        table = "sqlite_schema"
        try:
            actual_objects = {name for (name,) in await connection.execute_fetchall(_SCHEMA_OBJECTS)}
            if missing := [name for name in expected_objects if name not in actual_objects]:
                return f"{missing[0]} is missing"
            tables = [name.removeprefix("table ") for name in expected_objects if name.startswith("table ")]
            # Checking sqlite_schema also checks the list of free pages.
            for table in ("sqlite_schema", *tables):
                [(report,), *_] = await connection.execute_fetchall(f"PRAGMA integrity_check({table})")
                if report != "ok":
                    detail = report.removeprefix("*** in database main ***\n").splitlines()[0]
                    return f"table {table} fails the integrity check ({detail})"
        except sqlite3.DatabaseError as error:
            if not describe_corruption(error):
                raise
            return f"table {table} cannot be read"
        finally:
            # After a cancellation, closing would otherwise wait for the running statement.
            await connection.interrupt()
    return None
