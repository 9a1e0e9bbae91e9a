"""The real bot on a simulated Discord. Every use of SimCord is in this file."""

import re
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, asynccontextmanager, contextmanager
from itertools import count
from unittest.mock import patch

import discord
import simcord
from simcord.backend.models import Overwrite
from simcord.builders import ChannelHandle
from simcord.results import ResponseMessage

from bot.app import application, inbox
from bot.app.backlog import Backlogs
from bot.discord import client, requests
from bot.discord.client import FlagpostClient
from bot.features.lobby import new_game as lobby_new_game
from bot.messaging import outbox
from bot.models.snapshot import load_match
from bot.runtime import scheduler, workers
from bot.runtime.rate_limits import NO_LIMITS
from bot.services import game_creation
from bot.store.queries import Store
from engine.ai.levels import choose_order
from engine.core.randomness import KeyedRandom
from tests.support.discord_limits import assert_valid_request
from tests.support.tap_paths import iterate_tap_paths

HOUR, DAY = 3600, 86400
SETTLE_TIMEOUT = 30
simcord.Env._settle_internal.__kwdefaults__["idle"] = 0.001


class MessageView:
    """A message as a user sees it."""

    def __init__(self, env, stored):
        self.handle, self.stored, self._env = ResponseMessage(env, stored), stored, env
        self.id = stored.id

    @property
    def text(self):
        return self.stored.content

    @property
    def controls(self):
        return [control for row in self.stored.components for control in row["components"]]

    @property
    def labels(self):
        return [control.get("label") or control["placeholder"] for control in self.controls]

    @property
    def files(self):
        return {file["filename"]: self._env.backend.cdn.get(file["url"]) for file in self.stored.attachments}

    @property
    def alt_text(self):
        return next(file["description"] for file in self.stored.attachments if file["filename"] == "board.png")

    @property
    def mention_ids(self):
        return self.stored.ping_user_ids

    @property
    def is_ephemeral(self):
        return self.stored.is_ephemeral

    @property
    def is_silent(self):
        return self.handle.flags.suppress_notifications

    def __contains__(self, text):
        return text in self.text

    def __repr__(self):
        return f"<{self.text!r} {self.labels}>"


class SimulatedUser:
    def __init__(self, harness, member):
        self.harness, self.member, self.user, self.id = harness, member, member.user, member.id
        self.tap_count = 0

    @property
    def dms(self):
        return self.harness.list_messages(self.user.dm_channel)

    @property
    def last_dm(self):
        return self.dms[-1]

    async def send_dm(self, text, reply_to=None):
        reference = {"channel_id": str(self.user.dm_channel.id), "message_id": str(reply_to.id)} if reply_to else None
        self.last_sent = await self.user.send_dm(text, reference=reference)
        return self.last_dm

    def send_offline_dm(self, text):
        self.harness.env.backend.create_message(self.user.dm_channel.id, self.id, text)

    async def edit_last_dm(self, text):
        await self.user.edit(self.last_sent, text)
        return self.last_dm

    async def run_command(self, command, channel=None, **options):
        return self._get_response(
            await self.member.slash(channel or self.harness.channel, command, **self._unwrap_options(options))
        )

    async def run_dm_command(self, command, **options):
        return self._get_response(await self.user.slash(command, **options))

    async def fetch_suggestions(self, command, option, query="", **options):
        return [
            choice["value"]
            for choice in await self.member.autocomplete(self.harness.channel, command, option, query, **options)
        ]

    async def tap_label(self, label, message=None):
        """Press the button with that label, or pick the option."""
        message = message or self.last_dm
        for control in message.controls:
            if control.get("label") == label:
                return await self._click_button(message, control)
            if values := [option["value"] for option in control.get("options", ()) if option["label"] == label]:
                return await self._select_values(message, control, values)
        raise AssertionError(f"no {label!r} on {message!r}")

    async def resign_game(self, game_id=1):
        await self.tap_label("Yes, do it", await self.send_dm(f"#{game_id} resign"))

    async def tap_text(self, text, message=None):
        """Activate the component that sends `text`."""
        message = message or self.last_dm
        for control in message.controls:
            verb = control["custom_id"].split(":", 5)[-1]
            if "options" not in control and verb == text:
                return await self._click_button(message, control)
            values = text.split()[1:] if verb else [text]
            if (
                text.startswith(verb)
                and {option["value"] for option in control.get("options", ())} >= set(values) > set()
            ):
                return await self._select_values(message, control, values)
        raise AssertionError(f"nothing sends {text!r} on {message!r}")

    async def tap_order(self, order, message=None, game_id=1):
        """Submit `order` through the shortest path of menu taps."""
        seat = (await self.harness.load_game(game_id)).find_seat(self.id)
        match = await self.harness.load_match(game_id)
        for path in iterate_tap_paths(match.rules, match.get_view(seat)):
            if path.text == order:
                return await self.tap_path(path, message)
        raise AssertionError(f"no taps lead to {order!r}")

    async def tap_path(self, path, message=None):
        for page in path.pages:
            message = await self.tap_text(f"show {page}", message)
        return await self.tap_text(path.text, message)

    async def submit_form(self, *values):
        """Submit the form that the last tap opened."""
        fields = re.findall(r"'custom_id': '(field\d)'", repr(self.last_result.modal))
        actor = self.user if self.last_result._interaction.channel_id == self.user.dm_channel.id else self.member
        return self._get_response(await actor.submit_modal(self.last_result, dict(zip(fields, values, strict=True))))

    async def _click_button(self, message, control):
        self.tap_count += 1
        return self._get_response(await self._get_actor(message).click(message.handle, custom_id=control["custom_id"]))

    async def _select_values(self, message, control, values):
        self.tap_count += 1 + len(values)
        return self._get_response(
            await self._get_actor(message).select(message.handle, values, custom_id=control["custom_id"])
        )

    def _get_actor(self, message):
        return self.user if message.stored.channel_id == self.user.dm_channel.id else self.member

    @staticmethod
    def _unwrap_options(options):
        return {key: value.member if isinstance(value, SimulatedUser) else value for key, value in options.items()}

    def _get_response(self, result):
        self.last_result = result
        assert result.acknowledged
        response = (result.followups or [result.response])[-1]
        return response and MessageView(self.harness.env, response._message)


class DiscordTestHarness:
    """A server with one channel."""

    def __init__(self, env, path):
        self.env, self.database_path = env, path
        self.guild = env.create_guild()
        self.channel = self.guild.create_text_channel("games")

    def create_user(self, name, guild=None, roles=(), **details):
        return SimulatedUser(self, (guild or self.guild).add_member(self.env.create_user(name, **details), roles=roles))

    def add_to_guild(self, user, guild):
        return SimulatedUser(self, guild.add_member(user.user))

    def create_moderator(self, name="mod", guild=None):
        role = (guild or self.guild).create_role("staff", permissions=discord.Permissions(manage_guild=True))
        return self.create_user(name, guild, roles=[role])

    def create_thread(self, name, parent=None):
        thread = self.env.backend.create_thread((parent or self.channel).id, name, self.guild.owner.id)
        return ChannelHandle(self.env, self.guild, thread)

    def create_channel(self, channel_type):
        """`channel_type` is "news", "voice", "stage" or "forum"."""
        return getattr(self.guild, f"create_{channel_type}_channel")(channel_type)

    def get_thread_member_ids(self, thread_id):
        return self.env.backend.get_thread(thread_id).thread_members.keys() - {self.env.backend.bot_user.id}

    def list_messages(self, channel):
        """Return the bot's non-ephemeral messages in `channel`."""
        stored_messages = self.env.backend.messages.get(channel.id, {}).values()
        return [
            MessageView(self.env, message)
            for message in stored_messages
            if message.author_id == self.env.backend.bot_user.id and not message.is_ephemeral
        ]

    def list_upload_sizes(self, channel=None):
        """Return the size in bytes of each file uploaded so far, to `channel` or to any channel."""
        url_part = f"/attachments/{channel.id}/" if channel else "/attachments/"
        return [len(content) for url, content in self.env.backend.cdn._blobs.items() if url_part in url]

    @property
    def posts(self):
        return self.list_messages(self.channel)

    @property
    def requests(self):
        return self.env.http_requests

    @property
    def now(self):
        return round(self.env.now().timestamp())

    async def load_game(self, game_id=1):
        return (await self.env.bot.store.get_game(game_id)).game

    async def load_match(self, game_id=1):
        return load_match(await self.env.bot.store.get_game(game_id))

    async def start_game(self, first, *others, scenario=None, channel=None, **options):
        """Create and fill a game. No command accepts a position, so `scenario` is patched in."""
        create_lobby = lobby_new_game.create_lobby

        def create_lobby_with_scenario(service, request, rules, base_scenario, **kwargs):
            return create_lobby(service, request, rules, {**base_scenario, **(scenario or {})}, **kwargs)

        with patch.object(lobby_new_game, "create_lobby", create_lobby_with_scenario):
            lobby_message = await first.run_command("game new", channel, **options)
        for user in others:
            await user.tap_label("Join", lobby_message)
        return lobby_message

    async def start_team_game(self, size, **options):
        """Return the users by seat."""
        users = [self.create_user(f"player{number}") for number in range(2 * size)]
        await self.start_game(*users, team_size=size, **options)
        game = await self.load_game()
        return {game.find_seat(user.id): user for user in users}

    async def play_until(self, predicate, users, game_id=1, level="easy"):
        """Send AI-chosen orders as `users` until `predicate` accepts the public status."""
        for step in count():
            match, players = await self.load_match(game_id), (await self.load_game(game_id)).players
            if predicate(match.get_status("public")):
                return
            seat = match.awaited_seats[0]
            [user] = [user for user in users if user.id == players[seat].id]
            order = choose_order(match.rules, level, match.get_view(seat), [], KeyedRandom("").create_stream(step))
            response = await user.send_dm(f"#{game_id} {order}")
            assert "❌" not in response, response
            if "Are you sure?" in response:
                await user.tap_label("Yes, do it")

    def fail_channel(self, channel, status, code=0, times=None, method="*"):
        self.env.inject_error(method, f"/channels/{channel.id}/messages*", status=status, code=code, times=times)

    def fail_route(self, method, path, status, code=0, times=None):
        self.env.inject_error(method, path, status=status, code=code, times=times)

    def clear_failures(self):
        self.env.backend.faults.clear()

    def delete_channel(self, channel):
        self.env.backend.delete_channel(channel.id)

    def deny_bot_permissions(self, channel=None, **permissions):
        denied = discord.Permissions(**permissions).value
        self.env.backend.set_overwrite((channel or self.channel).id, Overwrite(self.guild.id, 0, 0, denied))

    async def remove_bot(self):
        self.env.backend.emit("GUILD_DELETE", {"id": str(self.guild.id)})
        await self.env.settle(idle=0.001)

    async def dump_database(self):
        """Return the repr of every row of every table."""
        store = self.env.bot.store
        tables = await store.fetch_rows("SELECT name FROM sqlite_schema WHERE type = 'table'")
        return repr([await store.fetch_rows(f"SELECT * FROM {table}") for (table,) in tables])

    async def dispatch_gateway_event(self, event):
        with self.env._bot_scope():
            self.env.bot.dispatch(event)
        await self.env.settle(idle=0.001)

    @contextmanager
    def use_virtual_retry_delays(self):
        """Make retry delays long enough to run in virtual time. SimCord waits out short ones in real time."""
        wait_until = Backlogs.wait_until

        def declare_wait(backlogs, predicate):
            return self.env.external_wait(wait_until(backlogs, predicate), reason="a DM history is unreadable")

        with ExitStack() as patches:
            patches.enter_context(patch.object(Backlogs, "wait_until", declare_wait))
            for module in (scheduler, inbox, outbox, application):
                patches.enter_context(patch.object(module, "get_retry_delay", lambda _: 2 * SETTLE_TIMEOUT))
            yield

    async def advance_time(self, seconds):
        # The simulated clock counts in microseconds, and may round a deadline up.
        await self.env.advance_time(seconds + 0.001)

    async def restart_bot(self, downtime=0, during_outage=lambda: None):
        """Stop the bot, and start another on the same database."""
        await self.stop_bot()
        await self.env._detach_bot()
        self.env.backend.advance_clock(downtime / 2)
        during_outage()
        self.env.backend.advance_clock(downtime / 2)
        await self.env.restart_bot(FlagpostClient(await Store.open(self.database_path)))

    def suspend_host(self, seconds, during_outage):
        """Advance the clock by `seconds` while the bot receives no events."""
        backend = self.env.backend
        with patch.object(backend, "subscribers", []):
            backend.advance_clock(seconds / 2)
            during_outage()
            backend.advance_clock(seconds / 2)

    async def stop_bot(self):
        bot = self.env.bot
        with self.env.time_context():
            await bot.app.close()
        await bot.store.close()


@asynccontextmanager
async def open_harness(path, seed="club"):
    # Whether a response is deferred must not depend on machine load.
    with (
        patch.object(game_creation, "generate_seed", lambda: seed),
        patch.object(requests, "DEFER_DELAY", DAY),
        # Tests play whole games with no virtual time passing.
        patch.object(client, "RATE_LIMITS", NO_LIMITS),
        # Starting a process takes longer than most tests. The practice and loopback tests use real ones.
        patch.object(workers, "create_pool", ThreadPoolExecutor),
    ):
        env = simcord.Env(FlagpostClient(await Store.open(path)), settle_timeout=SETTLE_TIMEOUT)
        await env.start()
        harness = DiscordTestHarness(env, path)
        try:
            yield harness
        finally:
            await harness.stop_bot()
            await env.shutdown()
        env.raise_errors()
        for request in env.http_requests:
            assert_valid_request(request.method, request.path, request.json)
