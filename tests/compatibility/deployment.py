"""The simulated server on which the database fixture was generated, and the current bot started on a copy of it."""

import sqlite3
from contextlib import closing

from tests.compatibility.release import load_fixture, read_fixture

USER_NAMES = ("ann", "bob", "cat", "dan", "mod")


def create_server(harness):
    """Return the users by name. A simulated id encodes its creation time, so each object gets a fixed time."""
    backend, start_time = harness.env.backend, harness.now

    def set_elapsed_time(seconds):
        backend.advance_clock(start_time + seconds - harness.env.now().timestamp())

    set_elapsed_time(1)
    harness.guild = harness.env.create_guild()
    harness.channel = harness.guild.create_text_channel("games")
    users = {}
    for index, name in enumerate(USER_NAMES):
        set_elapsed_time(2 + 2 * index)
        users[name] = harness.create_user(name)
        set_elapsed_time(3 + 2 * index)
        backend.get_dm_channel(users[name].id)
    return users


def create_database(path):
    with closing(sqlite3.connect(":memory:")) as source, closing(sqlite3.connect(path)) as target:
        source.executescript(read_fixture("database.sql.xz"))
        source.backup(target)


async def restore_deployment(harness, downtime=1):
    """Restart the bot on the fixture `downtime` seconds after the release stopped. Return the users by name.

    `downtime` must be positive, or new ids collide with those in the fixture.
    """
    users, backend = create_server(harness), harness.env.backend
    discord_state = load_fixture("discord.json.xz")
    assert {name: user.id for name, user in users.items()} == discord_state["user ids"]
    for posted in discord_state["messages"]:
        message = backend.prepare_message(
            posted["channel_id"], backend.bot_user.id, posted["content"], components=posted["components"]
        )
        message.id = posted["id"]
        backend.commit_message(message, broadcast=False)
    seconds_until_restart = discord_state["stop time"] + downtime - harness.env.now().timestamp()
    await harness.restart_bot(seconds_until_restart, lambda: create_database(harness.database_path))
    return users
