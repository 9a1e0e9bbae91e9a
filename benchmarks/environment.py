"""Runs the real bot on a pre-populated database, against a loopback Discord."""

import asyncio
import random
import re
import sqlite3
import tempfile
import time
from contextlib import asynccontextmanager, closing, nullcontext
from copy import deepcopy
from functools import cached_property
from itertools import count
from pathlib import Path

import psutil

from bot.models import time_control
from bot.models.records import GameRecord, Participant, SeatRecord, User
from bot.models.snapshot import StoredGame
from bot.services import clocks, standing_orders
from bot.services.transaction import GameTransaction
from bot.store import writes
from bot.store.queries import Store
from engine.ai.levels import choose_order
from engine.core.randomness import KeyedRandom, RandomStream
from engine.registry import RULESETS
from tests.loopback.database_reader import DatabaseReader
from tests.loopback.patches import disable_rate_limits
from tests.loopback.payloads import Channel
from tests.loopback.player_simulator import PlayerGroup, PlayerSimulator
from tests.loopback.process import Bot
from tests.loopback.server import NO_LIMITS, open_loopback

GAMES_PER_SERVER = 20


def build_game_at_turn(turn: int, rules: str, scenario: dict, rng: random.Random) -> GameTransaction:
    """Return a game played with random orders up to `turn`."""
    ruleset = RULESETS[rules]
    seats = {seat: SeatRecord(User(0, seat)) for seat in ruleset.get_seats(scenario)}
    creation_fields = (
        User(0, "creator"),
        time.time(),
        rules,
        ruleset.version,
        scenario,
        time_control.DEFAULT_TIME_CONTROL,
    )
    while True:
        game = GameRecord(0, 0, 0, *creation_fields, KeyedRandom(rng.randbytes(8).hex()), deepcopy(seats))
        transaction = GameTransaction(StoredGame(game, None), {}, time.time(), None, is_single_user=False)
        transaction.start_game()
        match = transaction.match
        while match.awaited_seats and transaction.turn < turn:
            seat = match.awaited_seats[0]
            transaction.submit_order(
                seat,
                choose_order(ruleset, "random", match.get_view(seat), [], RandomStream(rng.randbytes(16))),
                "player",
            )
            standing_orders.apply_standing_orders(transaction)
        if match.awaited_seats:
            clocks.update_clocks(transaction)
            game.recent_events = ()
            return transaction


class PersistentDatabaseReader(DatabaseReader):
    """Reuses one connection, because the simulated users share CPU cores with the bot."""

    @cached_property
    def connection(self):
        return super().open_connection().thing

    def open_connection(self):
        return nullcontext(self.connection)


class BenchmarkEnvironment:
    def __init__(self, discord, bot, seed):
        self.discord, self.bot, self.rng = discord, bot, random.Random(seed)
        self.database = PersistentDatabaseReader(bot.database)
        self.players = PlayerSimulator(discord, self.database, seed)
        self._game_ids, self._writes, self._dm_channels, self._server = count(1), [], [], None

    def add_game(self, transaction, *, with_history=True, modify_game=lambda game: None):
        """Queue writes for a copy of the game in `transaction`, with players and a channel of its own."""
        game, game_id = deepcopy(transaction.game), next(self._game_ids)
        channel = self.discord.create_channel(self._server if game_id % GAMES_PER_SERVER else None)
        game.id, game.channel_id, game.server_id = game_id, channel.id, channel.server
        self._server = channel.server
        for seat_record in game.seats.values():
            seat_record.user = User(self.discord.create_user(), "A player")
        modify_game(game)
        game.participants = {
            user.id: Participant(user, transaction.match.state.teams[seat]) for seat, user in game.players.items()
        }
        users = [user.id for user in game.players.values()]
        self._writes += writes.save_game(game, transaction.match.encode_state(), clocks.get_next_due_time(game))
        self._dm_channels += [writes.set_dm_channel(user, Channel.for_user(user).id) for user in users]
        if with_history:
            self._writes += [
                write._replace(values=(game_id, *write.values[1:]))
                for write in transaction.pending_writes
                if re.search("INTO (orders|events|turns)", write.sql)
            ]
        options = {"rules": game.rules, **game.scenario.get("options", {})}
        return PlayerGroup(channel, users, options, game_id)

    async def populate_database(self, *, dm_channels=True):
        store = await Store.open(self.bot.database)
        await store.commit_writes(self._writes + self._dm_channels * dm_channels)
        await store.close()

    async def start_bot(self):
        """Start the bot, then store the DM channel ids, so that it skips the catch-up on DM histories."""
        await self.populate_database(dm_channels=False)
        await self.bot.start_process()
        await self.players.wait_for_response(self.players.send_dm(self.discord.create_user(), "games"))
        with closing(sqlite3.connect(self.bot.database)) as connection, connection:
            for write in self._dm_channels:
                connection.execute(*write)

    async def request_boards(self, *groups):
        for group in groups:
            for user in group.users:
                await self.players.wait_for_response(self.players.send_dm(user, "board"))

    async def wait_for_delivery(self):
        while self.database.fetch_rows("SELECT 1 FROM outbox LIMIT 1"):  # noqa: ASYNC110
            await asyncio.sleep(0.005)

    async def submit_random_order(self, groups, input_method):
        """Submit one random order in one of `groups`, wait for the outbox to empty, and return the request."""
        for group in self.rng.sample(groups, len(groups)):
            game, match = self.database.load_game(group.game_id)
            if match.awaited_seats:
                user = game.players[self.rng.choice(match.awaited_seats)].id
                [request] = await self.players.submit_order(group, user, game, match, input_method)
                await self.wait_for_delivery()
                return request
        raise AssertionError("every game has ended")

    @property
    def process(self):
        return psutil.Process(self.bot.process.pid)

    @property
    def megabytes(self):
        return self.process.memory_info().rss / 1e6


@asynccontextmanager
async def open_environment(seed, rates=NO_LIMITS, patches=(disable_rate_limits,)):
    with tempfile.TemporaryDirectory() as directory:
        async with open_loopback(rates) as discord:
            environment = BenchmarkEnvironment(discord, Bot(discord, Path(directory), patches), seed)
            try:
                yield environment
            finally:
                await environment.players.stop_playing()
                await environment.bot.kill_process()
            assert "Traceback" not in environment.bot.log, environment.bot.log
            assert " ERROR " not in environment.bot.log, environment.bot.log
