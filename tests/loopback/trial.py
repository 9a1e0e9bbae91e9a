"""Runs the real bot against a loopback Discord, with simulated users playing every rule set."""

import asyncio
import random
import time
from collections import Counter
from contextlib import asynccontextmanager, suppress

from tests.loopback.database_reader import DatabaseReader
from tests.loopback.invariants import check_invariants
from tests.loopback.patches import install_full_disk_signals, shorten_delays
from tests.loopback.player_simulator import PlayerGroup, PlayerSimulator
from tests.loopback.process import TIMEOUT_SECONDS, Bot
from tests.loopback.server import open_loopback


class StalledError(Exception):
    pass


class Trial:
    def __init__(self, discord, bot, seed, timeout_seconds):
        self.discord, self.bot, self.rng, self._timeout_seconds = discord, bot, random.Random(seed), timeout_seconds
        self.database = DatabaseReader(bot.database)
        self.players = PlayerSimulator(discord, self.database, seed)
        self.violations, self.counts = [], Counter()
        shared = discord.create_channel()
        self.groups = [
            self._create_group(shared, 2, rules="camp"),
            self._create_group(discord.create_channel(shared.server, parent=shared.id), 2, rules="scramble"),
            self._create_group(shared, 4, rules="mission", team_size=2),
            self._create_group(discord.create_channel(), 4, rules="jungle", team_size=2),
            self._create_group(discord.create_channel(), 1, rules="camp", level="easy"),
        ]

    def _create_group(self, channel, user_count, **options):
        return PlayerGroup(channel, [self.discord.create_user() for _ in range(user_count)], options)

    @property
    def game_count(self):
        return self.database.fetch_rows("SELECT count(*) FROM games")[0][0]

    def check_condition(self, condition, violation):
        if not condition:
            self.violations.append(violation)

    async def wait_until(self, condition, violation):
        deadline = time.monotonic() + self._timeout_seconds
        while not condition():
            if time.monotonic() > deadline:
                self.violations.append(violation)
                raise StalledError
            await asyncio.sleep(0.01)

    async def wait_for_orders(self, order_count, groups=None, during=""):
        """Wait until each of `groups` (default: all) has had `order_count` more orders accepted."""
        accepted = self.players.accepted_counts
        for group, start in {group: accepted[group] for group in groups or self.groups}.items():
            for target_count in range(start, start + order_count):
                violation = f"stalled: a game of {group.options['rules']} {during}"
                await self.wait_until(
                    lambda group=group, target_count=target_count: accepted[group] > target_count, violation
                )

    async def wait_for_total_orders(self, order_count):
        target_count = self.players.accepted_counts.total() + order_count
        await self.wait_until(lambda: self.players.accepted_counts.total() >= target_count, "stalled: every game")

    def find_post_ids(self, text, channel=None):
        """Return the ids of the posts that have contained `text`."""
        posts = (snapshot.post for snapshot in self.discord.snapshots)
        return {post.id for post in posts if text in post.text and channel in (None, post.channel)}

    def clear_history(self):
        """Discard recorded requests and messages, and expire all nonces."""
        self.players.requests.clear()
        self.discord.snapshots.clear()
        self.discord.nonces.clear()

    async def finish_and_verify(self):
        """Wait until the bot is idle, stop it, and check the invariants."""
        await self.players.stop_playing()
        with suppress(StalledError):
            await self.wait_until(self.players.are_dms_answered, "stalled: a DM has no response")
            await self.wait_until(self.database.is_idle, "stalled: the bot did not become idle")
        self.check_condition(await self.bot.stop_process() == 0, "the bot did not stop cleanly")
        self.violations += check_invariants(self)


@asynccontextmanager
async def open_trial(directory, seed=0, patches=(), timeout_seconds=TIMEOUT_SECONDS):
    """Yield a trial whose bot is connected and whose users have not started playing."""
    async with open_loopback() as discord:
        bot = Bot(discord, directory, [shorten_delays, install_full_disk_signals, *patches])
        trial = Trial(discord, bot, seed, timeout_seconds)
        try:
            await bot.start_process()
            yield trial
        finally:
            try:
                await bot.kill_process()
            finally:
                await trial.players.stop_playing()


async def run_trial(directory, faults, seed=0, patches=(), timeout_seconds=TIMEOUT_SECONDS, max_think_time=0.05):
    """Inject `faults` (injector -> round count) into one bot process, and return the trial with its violations."""
    async with open_trial(directory, seed, patches, timeout_seconds) as trial:
        trial.players.max_think_time = max_think_time
        trial.players.start_playing(*trial.groups)
        with suppress(StalledError):
            await trial.wait_for_orders(1, during="before any fault")
            for fault, round_count in faults.items():
                await fault(trial, round_count)
        await trial.finish_and_verify()
    return trial
