import asyncio
import sqlite3
import stat
import sys
from contextlib import closing

import pytest

from bot.store import database, writes
from bot.store.backups import MARKER_TABLE
from bot.store.database import CorruptDatabaseError, UnusableDatabaseError, Write
from bot.store.queries import Store
from tests.bot.store.corruption import corrupt_root_page

SCRIPTS = database.load_migrations()


@pytest.fixture
async def path(tmp_path):
    store = await Store.open(tmp_path / "flagpost.db")
    await store.commit_writes([writes.set_dm_channel(7, 8)])
    await store.close()
    return tmp_path / "flagpost.db"


def read_contents(path):
    with closing(sqlite3.connect(path)) as connection:
        return connection.execute("PRAGMA user_version").fetchone(), [
            statement for statement in connection.iterdump() if MARKER_TABLE not in statement
        ]


def add_migrations(monkeypatch, *scripts):
    monkeypatch.setattr(database, "load_migrations", lambda: [*SCRIPTS, *scripts])


async def test_database_uses_durable_pragmas(tmp_path):
    store = await Store.open(tmp_path / "new" / "flagpost.db")
    settings = [await store.fetch_value(f"PRAGMA {name}") for name in ("journal_mode", "synchronous", "foreign_keys")]
    await store.close()
    assert settings == ["wal", 2, 1]


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such modes")
@pytest.mark.parametrize("restored", [False, True])
async def test_database_files_are_readable_only_by_owner(path, restored):
    path.chmod(0o644) if restored else path.unlink()
    store = await Store.open(path)
    modes = [stat.S_IMODE(path.with_name(path.name + ending).stat().st_mode) for ending in ("", "-wal", "-shm")]
    await store.close()
    assert modes == [0o600] * 3


async def test_migration_creates_backup_first(path, monkeypatch):
    before = read_contents(path)
    await (await Store.open(path)).close()
    assert not list(path.parent.glob("*schema*"))
    add_migrations(monkeypatch, "DELETE FROM people;")
    await (await Store.open(path)).close()
    assert read_contents(path.with_name(f"flagpost-schema-{len(SCRIPTS)}.db")) == before != read_contents(path)


async def test_failed_migration_leaves_database_unchanged(path, monkeypatch):
    before = read_contents(path)
    add_migrations(monkeypatch, "DELETE FROM people; CREATE TABLE half (a);", "NONSENSE;")
    with pytest.raises(UnusableDatabaseError):
        await Store.open(path)
    assert read_contents(path) == before


async def test_migration_is_refused_if_backup_fails(path, monkeypatch):
    before = read_contents(path)
    path.with_name(f"flagpost-schema-{len(SCRIPTS)}.db").mkdir()
    add_migrations(monkeypatch, "DELETE FROM people;")
    with pytest.raises(UnusableDatabaseError, match="a backup comes first"):
        await Store.open(path)
    assert read_contents(path) == before


@pytest.fixture
async def store(path):
    store = await Store.open(path)
    yield store
    await store.close()


async def test_a_failed_transaction_is_rolled_back_and_never_visible(store):
    failing = store.commit_writes([writes.set_dm_channel(7, 9), Write("INSERT INTO timers VALUES (404, 0)", ())])
    commit = asyncio.create_task(failing)
    channels = set()
    while not commit.done():
        channels.add((await store.get_profile(7)).dm_channel_id)
    assert isinstance(commit.exception(), sqlite3.IntegrityError)
    await store.commit_writes([writes.set_dm_channel(1, 2)])
    assert channels == {(await store.get_profile(7)).dm_channel_id} == {8}


async def test_cancelling_the_caller_does_not_cancel_the_transaction(store):
    commit = asyncio.create_task(store.commit_writes(writes.set_dm_channel(user, 1) for user in range(100, 200)))
    while not store._writer.in_transaction:  # noqa: ASYNC110
        await asyncio.sleep(0)
    commit.cancel()
    assert await store.fetch_value("SELECT count(*) FROM people WHERE dm_channel = 1") == 100
    assert commit.cancelled()


async def test_the_report_connection_cannot_write(store):
    with pytest.raises(sqlite3.OperationalError, match="readonly"):
        await store.fetch_report_rows("DELETE FROM people")


async def test_an_intact_database_passes_the_integrity_check(store):
    await store.check_integrity()
    await store.raise_if_corrupt()
    assert (await store.get_profile(7)).dm_channel_id == 8


def execute_script(path, sql):
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(sql)


UNINDEXED_ROW = """
DROP INDEX seats_by_user; CREATE INDEX seats_by_user ON seats (user_id) WHERE 0;
INSERT INTO seats VALUES (1, 'a', 7, 0);
PRAGMA writable_schema = ON;
UPDATE sqlite_schema SET sql = 'CREATE INDEX seats_by_user ON seats (user_id)' WHERE name = 'seats_by_user';
"""


@pytest.mark.parametrize(
    ("corrupt", "expected_damage"),
    [
        (lambda path: corrupt_root_page(path, "events"), "table events "),
        (lambda path: corrupt_root_page(path, "timers_by_due"), "table timers "),
        (lambda path: execute_script(path, UNINDEXED_ROW), "table seats .*seats_by_user"),
        (lambda path: execute_script(path, "DROP TABLE turns"), "table turns is missing"),
        (lambda path: execute_script(path, "ALTER TABLE turns DROP progress"), "column turns.progress is missing"),
    ],
)
async def test_the_integrity_check_names_the_damage_and_stops_writes(path, corrupt, expected_damage):
    intact_bytes = path.read_bytes()
    corrupt(path)
    store = await Store.open(path)
    try:
        await store.check_integrity()
        with pytest.raises(CorruptDatabaseError, match=expected_damage):
            await store.commit_writes([writes.set_dm_channel(7, 9)])
    finally:
        await store.close()
    with pytest.raises(CorruptDatabaseError, match=expected_damage):
        await Store.open(path)
    path.write_bytes(intact_bytes)
    await (await Store.open(path)).close()
    assert not list(path.parent.glob("*.check"))


@pytest.mark.parametrize("corrupt", [lambda content: b"x" * 16 + content[16:], lambda content: content[:5000]])
async def test_a_bad_header_or_a_truncated_file_is_reported_as_corrupt(path, corrupt):
    path.write_bytes(corrupt(path.read_bytes()))
    with pytest.raises(CorruptDatabaseError, match="copy your latest backup"):
        await Store.open(path)


async def test_invalid_text_is_reported_without_its_content(store):
    await store.commit_writes([Write("INSERT INTO outbox VALUES (1, 'n', 'flag at b2' || CAST(x'ff' AS TEXT))", ())])
    with pytest.raises(CorruptDatabaseError, match="not valid UTF-8") as raised:
        await store.list_outbox_entries()
    assert "flag at b2" not in str(raised.value)


async def test_a_missing_uptime_row_is_reported_as_corrupt(store):
    await store.commit_writes([Write("DELETE FROM uptime", ())])
    with pytest.raises(CorruptDatabaseError, match="table uptime has 0 rows"):
        await store.get_uptime()


async def test_a_corrupt_database_is_not_migrated(path, monkeypatch):
    corrupt_root_page(path, "events")
    corrupt_bytes = path.read_bytes()
    add_migrations(monkeypatch, "DELETE FROM people;")
    with pytest.raises(CorruptDatabaseError, match="table events "):
        await Store.open(path)
    assert path.read_bytes() == corrupt_bytes
