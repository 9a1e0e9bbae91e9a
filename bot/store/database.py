"""One SQLite file, locked by one process, with a read-write connection and a read-only one for reports."""

import asyncio
import sqlite3
from collections.abc import AsyncIterator, Iterable
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from importlib.resources import files
from itertools import groupby
from operator import attrgetter
from pathlib import Path
from typing import Any, NamedTuple, NoReturn, Self

import aiosqlite
from filelock import FileLock, Timeout

from bot.store import integrity
from bot.store.backups import SIDECAR_SUFFIXES, BackupError, create_backup, mark_unmarked_backup


class UnusableDatabaseError(Exception):
    pass


class CorruptDatabaseError(UnusableDatabaseError):
    def __init__(self, path: Path, damage: str) -> None:
        super().__init__(
            f"The database {path} is corrupt: {damage}. Move it and any -wal and -shm files beside it to another "
            "directory, copy your latest backup to that path, and start Flagpost again. "
            "With no backup, the sqlite3 shell's .recover command may salvage most of it."
        )


class TransientWriteError(Exception):
    """The disk is full or failing, or another process holds the write lock. A retry may succeed."""


_TRANSIENT_ERROR_NAMES = ("BUSY", "CANTOPEN", "FULL", "IOERR", "LOCKED", "READONLY")


class Write(NamedTuple):
    sql: str
    values: tuple[Any, ...]


def load_migrations() -> list[str]:
    scripts = sorted(
        (file for file in files("migrations").iterdir() if file.name.endswith(".sql")), key=lambda file: file.name
    )
    return [script.read_text("utf-8") for script in scripts]


class Database:
    """No unfinished cursor leaves its thread: freeing one elsewhere resets a statement that may be in use."""

    def __init__(
        self, path: Path, writer: aiosqlite.Connection, reader: aiosqlite.Connection, cleanup: AsyncExitStack
    ) -> None:
        self._path, self._writer, self._reader, self._cleanup = path, writer, reader, cleanup
        self._writer_lock, self._reader_lock, self._check_lock = asyncio.Lock(), asyncio.Lock(), asyncio.Lock()
        self._corruption_detected = asyncio.Event()
        self._damage = ""

    @classmethod
    async def open(cls, path: Path) -> Self:
        try:
            async with AsyncExitStack() as cleanup:
                cleanup.enter_context(_create_file_lock(path))
                writer = await cleanup.enter_async_context(aiosqlite.connect(path, isolation_level=None))
                await _initialize_database(writer, path)
                reader = await cleanup.enter_async_context(integrity.connect_read_only(path))
                return cls(path, writer, reader, cleanup.pop_all())
        except Timeout as error:
            raise UnusableDatabaseError(f"Another Flagpost is already using {path}. Stop that one first.") from error
        except BackupError as backup_error:
            raise UnusableDatabaseError(
                f"The database needs upgrading, and a backup comes first. {backup_error}"
            ) from backup_error
        except (OSError, sqlite3.Error) as error:
            if damage := integrity.describe_corruption(error):
                raise CorruptDatabaseError(path, damage) from error
            raise UnusableDatabaseError(
                f"Cannot use the database {path}: {error}. Set FLAGPOST_DB to a file that you can write."
            ) from error

    async def close(self) -> None:
        async with self._reader_lock, self._writer_lock:
            await self._cleanup.aclose()

    async def fetch_rows(self, sql: str, *values: Any) -> list[Any]:
        async with self._acquire_lock(self._writer_lock):
            return list(await self._writer.execute_fetchall(sql, values))

    async def fetch_value(self, sql: str, *values: Any) -> Any:
        """Return the first column of the first row, or None."""
        rows = await self.fetch_rows(sql, *values)
        return rows[0][0] if rows else None

    async def fetch_report_rows(self, sql: str, *values: Any) -> list[Any]:
        """Like `fetch_rows`, on the read-only connection, for a query whose cost grows with the database."""
        async with self._acquire_lock(self._reader_lock):
            return list(await self._reader.execute_fetchall(sql, values))

    async def commit_writes(self, writes: Iterable[Write]) -> None:
        """Commit `writes` atomically. Cancelling the caller does not cancel the transaction."""
        try:
            await asyncio.shield(self._run_transaction(list(writes)))
        except sqlite3.OperationalError as error:
            if error.sqlite_errorname.split("_")[1] in _TRANSIENT_ERROR_NAMES:
                raise TransientWriteError(error.sqlite_errorname) from error
            raise

    async def _run_transaction(self, writes: list[Write]) -> None:
        async with self._acquire_lock(self._writer_lock):
            try:
                await self._writer.execute_fetchall("BEGIN IMMEDIATE")
                # Each call is a round trip to the connection's thread, so consecutive writes with equal SQL share one.
                for sql, group in groupby(writes, attrgetter("sql")):
                    await self._writer.executemany(sql, [write.values for write in group])
                await self._writer.commit()
            except BaseException:
                await self._writer.rollback()
                raise

    async def truncate_wal(self) -> None:
        """Remove deleted data from the write-ahead log."""
        # A checkpoint that had to wait for a reader would block the writer meanwhile.
        async with self._check_lock, self._reader_lock:
            await self.fetch_rows("PRAGMA wal_checkpoint(TRUNCATE)")

    async def check_integrity(self) -> None:
        """Read every page on a temporary connection. Damage is reported through `wait_for_corruption`."""
        async with self._check_lock:
            if damage := await integrity.find_damage(self._path, load_migrations()):
                self._record_damage(damage)

    async def wait_for_corruption(self) -> None:
        await self._corruption_detected.wait()

    async def raise_if_corrupt(self) -> None:
        """SQLite's error for a failed statement names no table, so the integrity check runs to find it."""
        if self._damage == integrity.MALFORMED:
            await self.check_integrity()
        if self._damage:
            raise CorruptDatabaseError(self._path, self._damage)

    def _record_damage(self, damage: str) -> None:
        self._damage = damage
        self._corruption_detected.set()
        with suppress(OSError):
            _get_marker_path(self._path).touch()

    def _raise_corruption(self, damage: str) -> NoReturn:
        self._record_damage(damage)
        raise CorruptDatabaseError(self._path, damage)

    @asynccontextmanager
    async def _acquire_lock(self, lock: asyncio.Lock) -> AsyncIterator[None]:
        """Acquire `lock`, or raise `CorruptDatabaseError` once corruption has been detected."""
        async with lock:
            if self._damage:
                raise CorruptDatabaseError(self._path, self._damage)
            try:
                yield
            except sqlite3.DatabaseError as error:
                if damage := integrity.describe_corruption(error):
                    self._raise_corruption(damage)
                raise


def _get_marker_path(path: Path) -> Path:
    """While this file exists, the integrity check precedes the login: too many logins reset the bot's token."""
    return Path(f"{path.resolve()}.check")


def _create_file_lock(path: Path) -> FileLock:
    path.parent.mkdir(parents=True, exist_ok=True)
    if not path.exists():
        path.touch(mode=0o600)
    # A restored copy may have come with any mode. SQLite gives new sidecar files the mode of the database.
    for file in (Path(f"{path.resolve()}{suffix}") for suffix in ("", *SIDECAR_SUFFIXES)):
        if file.is_file() and file.stat().st_mode & 0o077:
            file.chmod(file.stat().st_mode & 0o700)
    return FileLock(f"{path.resolve()}.lock", timeout=0, thread_local=False)


async def _initialize_database(connection: aiosqlite.Connection, path: Path) -> None:
    scripts = load_migrations()
    [(version,)] = await connection.execute_fetchall("PRAGMA user_version")
    if version > len(scripts):
        raise UnusableDatabaseError(
            f"{path} comes from a newer Flagpost (schema {version}; this one knows {len(scripts)}). Upgrade to open it."
        )
    needs_migration, marker_path = 0 < version < len(scripts), _get_marker_path(path)
    if needs_migration or marker_path.exists():
        if damage := await integrity.find_damage(path, scripts[:version]):
            raise CorruptDatabaseError(path, damage)
        marker_path.unlink(missing_ok=True)
    mark_unmarked_backup(path)
    if needs_migration:
        create_backup(path, path.with_name(f"{path.stem}-schema-{version}{path.suffix}"))
    for pragma in ("journal_mode = WAL", "synchronous = FULL", "foreign_keys = ON", "secure_delete = ON"):
        await connection.execute_fetchall(f"PRAGMA {pragma}")
    # Writing the version even when it is unchanged finds a read-only file now, not at the first order.
    pending_sql = "\n".join(scripts[version:])
    await connection.executescript(f"BEGIN IMMEDIATE; {pending_sql}\nPRAGMA user_version = {len(scripts)}; COMMIT")
