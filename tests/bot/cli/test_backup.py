"""`flagpost backup`. tests/loopback covers resuming games from a backup."""

import sqlite3
import stat
import sys
from contextlib import closing

import pytest
from typer.testing import CliRunner

from bot.cli import app
from bot.store import writes
from bot.store.queries import Store


@pytest.fixture
async def store(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("FLAGPOST_DB", "live.db")
    store = await Store.open(tmp_path / "live.db")
    yield store
    await store.close()


def run_backup(file):
    return CliRunner().invoke(app, ["backup", file])


def create_foreign_database(path):
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript("PRAGMA journal_mode = WAL; PRAGMA user_version = 2; CREATE TABLE games (title)")


def corrupt_table(path):
    with closing(sqlite3.connect(path)) as connection:
        [(page_number,)] = connection.execute("SELECT rootpage FROM sqlite_schema WHERE name = 'people'")
        [(page_size,)] = connection.execute("PRAGMA page_size")
    with path.open("r+b") as file:
        file.seek((page_number - 1) * page_size)
        file.write(b"\xff" * page_size)


def replace_with_foreign_database(path):
    path.unlink()
    create_foreign_database(path)


@pytest.mark.parametrize(
    ("corrupt_database", "expected_error"),
    [
        (corrupt_table, "is damaged"),
        (lambda path: path.write_bytes(b""), "is empty or is not a Flagpost database"),
        (lambda path: path.write_bytes(path.read_bytes()[:10_000]), "malformed"),
        (replace_with_foreign_database, "is empty or is not a Flagpost database"),
    ],
)
async def test_invalid_database_never_replaces_backup(store, tmp_path, corrupt_database, expected_error):
    await store.close()
    assert run_backup("copy.db").exit_code == 0
    expected_content = (tmp_path / "copy.db").read_bytes()
    corrupt_database(tmp_path / "live.db")
    result = run_backup("copy.db")
    assert (result.exit_code, (tmp_path / "copy.db").read_bytes()) == (2, expected_content)
    assert expected_error in result.stderr
    assert not list(tmp_path.glob(".flagpost-*"))


async def test_backup_is_one_private_file_with_latest_commit(store, tmp_path):
    (tmp_path / "safe").mkdir()
    for channel in (8, 9):
        await store.commit_writes([writes.set_dm_channel(7, channel)])
        assert run_backup("safe/copy.db").exit_code == 0
    [backup_path] = (tmp_path / "safe").iterdir()
    assert sys.platform == "win32" or stat.S_IMODE(backup_path.stat().st_mode) == 0o600
    restored = await Store.open(backup_path)
    profile = await restored.get_profile(7)
    await restored.close()
    assert profile.dm_channel_id == 9


@pytest.mark.parametrize(
    ("file", "expected_error"),
    [
        ("live.db", "part of the live database"),
        ("folder/../live.db-wal", "part of the live database"),
        ("live.db.lock", "part of the live database"),
        ("alias.db", "part of the live database"),
        ("other.db", "in use"),
        ("folder", "is a folder"),
        ("notes.txt", "not an earlier backup"),
        ("recipes.db", "not an earlier backup"),
        ("nowhere/copy.db", "Cannot copy"),
    ],
)
async def test_only_existing_backup_is_overwritten(store, tmp_path, file, expected_error):
    (tmp_path / "folder").mkdir()
    (tmp_path / "notes.txt").write_text("Buy milk")
    create_foreign_database(tmp_path / "recipes.db")
    (tmp_path / "alias.db").hardlink_to(tmp_path / "live.db")
    other_store = await Store.open(tmp_path / "other.db")
    before = {path: path.stat().st_ino for path in tmp_path.iterdir()}
    result = run_backup(file)
    after = {path: path.stat().st_ino for path in tmp_path.iterdir()}
    await other_store.close()
    assert (result.exit_code, after) == (2, before)
    assert expected_error in result.stderr


@pytest.mark.parametrize(
    ("content", "expected_error"), [(None, "There is no database"), ("Buy milk" * 99, "not a database")]
)
def test_missing_or_invalid_database_leaves_no_file(tmp_path, monkeypatch, content, expected_error):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("FLAGPOST_DB", "live.db")
    if content:
        (tmp_path / "live.db").write_text(content)
    result = run_backup("copy.db")
    assert result.exit_code == 2
    assert expected_error in result.stderr
    assert [file.name for file in tmp_path.iterdir()] == ["live.db"] * bool(content)
