"""Print a database with a game of each rule set in progress, to store in `released/` when a schema is released.

uv run python -m tests.bot.store.dump > tests/bot/store/released/schema-N.sql
"""

import asyncio
import sqlite3
import sys
import tempfile
from contextlib import closing
from pathlib import Path

from engine.ai.levels import choose_order
from engine.core.randomness import KeyedRandom
from engine.registry import RULESETS
from tests.support.discord_harness import open_harness

ORDER_COUNT = 16


async def populate_database(path):
    async with open_harness(path) as harness:
        moderator = harness.create_moderator()
        await moderator.run_command("mod settings", default_pace="20:00 Europe/Berlin")
        for game_id, rules in enumerate(RULESETS.values(), 1):
            team_size = rules.team_sizes[0]
            users = [harness.create_user(f"player{game_id}{index}") for index in range(2 * team_size)]
            await users[0].run_command("settings", timezone="Asia/Tokyo", quiet_hours="23:00-07:00")
            await harness.start_game(*users, rules=rules.name, team_size=team_size)
            users_by_seat = {(await harness.load_game(game_id)).find_seat(user.id): user for user in users}
            for step in range(ORDER_COUNT):
                match = await harness.load_match(game_id)
                seat = match.awaited_seats[0]
                await users_by_seat[seat].send_dm(
                    choose_order(rules, "easy", match.get_view(seat), [], KeyedRandom("dump").create_stream(step))
                )
        # Leave a post undelivered.
        harness.fail_channel(harness.channel, 403, 50013)
        await moderator.run_command("mod extend", game="1", by="1h")


with tempfile.TemporaryDirectory() as directory:
    asyncio.run(populate_database(Path(directory) / "flagpost.db"))
    with closing(sqlite3.connect(Path(directory) / "flagpost.db")) as database:
        [(version,)] = database.execute("PRAGMA user_version")
        sys.stdout.buffer.write("\n".join([*database.iterdump(), f"PRAGMA user_version = {version};\n"]).encode())
