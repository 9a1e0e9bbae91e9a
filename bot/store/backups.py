"""Online backups of the database."""

import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

SIDECAR_SUFFIXES = ("-wal", "-shm")
"""SQLite keeps part of an open database in files with these suffixes."""

MARKER_TABLE = "backup_marker"
"""Exists only in a backup. It belongs to no migration, so that a copy of any schema version can have it."""

_SIGNATURE_TABLES = {"games", "seats", "orders", "events", "timers", "inbox", "outbox", "uptime"}
"""Every schema version has these."""


class BackupError(Exception):
    pass


def create_backup(database: Path, copy: Path) -> None:
    """Write a consistent snapshot of `database` to `copy` with mode 0600. Replace `copy` only once verified."""
    try:
        if not database.is_file():
            raise BackupError(f"There is no database at {database}. Set FLAGPOST_DB as you do for the bot.")
        _require_replaceable(copy, database.resolve())
        with tempfile.TemporaryDirectory(dir=copy.parent, prefix=".flagpost-") as temporary_directory:
            temporary_path = Path(temporary_directory) / "copy"
            temporary_path.touch(mode=0o600)
            with closing(sqlite3.connect(database)) as source, closing(sqlite3.connect(temporary_path)) as target:
                source.backup(target)
                # In WAL mode, reading the copy would create sidecar files.
                target.execute("PRAGMA journal_mode = DELETE")
                _verify_copy(target, database)
                _mark_backup(target)
            temporary_path.replace(copy)
    except (OSError, sqlite3.Error) as error:
        reason = error.strerror if isinstance(error, OSError) else error
        raise BackupError(f"Cannot copy {database} to {copy}: {reason}.") from error


def mark_unmarked_backup(database: Path) -> None:
    """Recognise a backup from a release that wrote no marker. Call this before switching `database` to WAL mode.

    A database that the bot has opened is in WAL mode, and SQLite's backup API gives a new file `schema_version` 1.
    """
    with closing(sqlite3.connect(database)) as connection:
        [header] = connection.execute("SELECT * FROM pragma_journal_mode, pragma_schema_version")
        if header == ("delete", 1) and _has_flagpost_schema(connection):
            _mark_backup(connection)


def _mark_backup(connection: sqlite3.Connection) -> None:
    connection.executescript(
        f"BEGIN; DROP TABLE IF EXISTS {MARKER_TABLE};"
        f" CREATE TABLE {MARKER_TABLE} AS SELECT alive_at FROM uptime; COMMIT"
    )


def _has_flagpost_schema(connection: sqlite3.Connection) -> bool:
    return {name for (name,) in connection.execute("SELECT name FROM sqlite_schema")} >= _SIGNATURE_TABLES


def _verify_copy(connection: sqlite3.Connection, database: Path) -> None:
    if not _has_flagpost_schema(connection):
        raise BackupError(f"{database} is empty or is not a Flagpost database. Set FLAGPOST_DB as you do for the bot.")
    try:
        [(result,)] = connection.execute("PRAGMA integrity_check(1)")
    except sqlite3.DatabaseError as error:
        result = str(error)
    if result != "ok":
        damage = result.splitlines()[-1]
        raise BackupError(f"{database} is damaged ({damage}), so no backup was written. Restore an earlier backup.")


def _require_replaceable(copy: Path, database: Path) -> None:
    database_files = [Path(f"{database}{suffix}") for suffix in ("", *SIDECAR_SUFFIXES, ".lock")]
    if any(
        copy.resolve() == file or (copy.exists() and file.exists() and copy.samefile(file)) for file in database_files
    ):
        raise BackupError(f"{copy} is part of the live database. Name another file.")
    if copy.is_dir():
        raise BackupError(f"{copy} is a folder. Name a file, such as {copy / 'flagpost-backup.db'}.")
    if Path(f"{copy}-wal").exists():
        raise BackupError(f"{copy} is a database that is in use, or was not closed. Name another file.")
    if copy.exists() and not (copy.is_file() and _is_backup_or_empty(copy)):
        raise BackupError(f"{copy} exists and is not an earlier backup. Name another file.")


def _is_backup_or_empty(file: Path) -> bool:
    """An empty file, such as one from `mktemp`, is safe to overwrite."""
    try:
        # With `immutable`, SQLite neither locks nor recovers the file, and creates none beside it.
        with closing(sqlite3.connect(f"{file.resolve().as_uri()}?immutable=1", uri=True)) as connection:
            return not file.stat().st_size or _has_flagpost_schema(connection)
    except sqlite3.DatabaseError:
        return False
