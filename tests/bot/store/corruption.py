"""Ways to corrupt a closed database."""

import sqlite3
from contextlib import closing

from bot.store.queries import Store


def corrupt_root_page(path, name):
    with closing(sqlite3.connect(path)) as connection:
        [(page_number,)] = connection.execute("SELECT rootpage FROM sqlite_schema WHERE name = ?", (name,))
        [(page_size,)] = connection.execute("PRAGMA page_size")
    with path.open("r+b") as file:
        file.seek((page_number - 1) * page_size)
        file.write(b"\xff" * page_size)


def skip_first_integrity_check():
    """Simulate a file so large that a statement reaches the damage before the background check does."""
    check_integrity = Store.check_integrity

    async def skip_once(_):
        Store.check_integrity = check_integrity

    Store.check_integrity = skip_once
