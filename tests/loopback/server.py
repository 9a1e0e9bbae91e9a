"""A mock Discord server on loopback: the HTTP API, user actions and failure injection."""

import json
import re
import time
import zlib
from collections import Counter, defaultdict
from contextlib import asynccontextmanager
from dataclasses import dataclass, replace
from itertools import count

from aiohttp import web

from tests.loopback import payloads
from tests.loopback.gateway import Gateway
from tests.loopback.payloads import Channel, Post
from tests.support.discord_limits import assert_valid_request

TOKEN = "good.token"
EPOCH = 1420070400
INTERACTION_TIMEOUT = 3
FAILURES = ("429", "500", "503", "reset", "lost reply", "502 after processing")
CLOSED_DM, DELETED, LOCKED = (403, 50007), (404, 10003), (403, 160005)
_NEW_MESSAGE, _THINKING, _UPDATING, _UPDATE = 4, 5, 6, 7


@dataclass(frozen=True)
class RateLimits:
    """Requests allowed: to one channel's route in `seconds`, and overall in one second."""

    channel: int = 5
    seconds: float = 5
    overall: int = 50


NO_LIMITS = RateLimits(10**6, 1, 10**6)


@dataclass
class Interaction:
    id: int
    user: int
    channel: Channel
    source_post: Post | None
    timestamp: float
    acknowledged_at: float | None = None
    original: Post | None = None
    thinking: bool = False


@dataclass(frozen=True)
class MessageSnapshot:
    """A snapshot of a bot message, taken when it was sent or edited."""

    post: Post
    timestamp: float
    is_new: bool
    picture: int | None
    """The CRC-32 of the first attachment."""
    nonce: str | None
    interaction: int | None


class ApiError(Exception):
    def __init__(self, status, code=0, **details):
        self.status, self.body = status, {"message": "Request rejected", "code": code, **details}


class Loopback:
    def __init__(self, rates, nonce_window):
        self.rates, self.nonce_window = rates, nonce_window
        self.servers, self._channels = defaultdict(list), {}
        self.gateway = Gateway(self.servers)
        self.port = 0

        self.select_failure = lambda request: None
        """Returns one of `FAILURES`, or None."""
        self.channel_errors, self.blocked_channels = {}, {}
        """By channel: the status and code that it answers with, or an event that its requests wait for."""
        self.select_error = lambda request: None
        """Returns the status and code with which to refuse a request, or None."""
        self.commands = []
        self.on_message = lambda snapshot: None

        self.snapshots, self.requests, self.response_counts = [], [], Counter()
        self._history, self._posts, self._interactions, self.nonces = defaultdict(list), {}, {}, {}
        self._windows = {}
        self._entity_ids, self._last_id = count(1000, 2), 0

    def create_user(self):
        return next(self._entity_ids)

    def create_channel(self, server=None, parent=None):
        """Without `server`, a new server is created. The bot receives the server list only on IDENTIFY."""
        channel = Channel(next(self._entity_ids), server or next(self._entity_ids), parent)
        self.servers[channel.server].append(channel)
        self._channels[channel.id] = channel
        return channel

    def send_dm(self, user, text):
        post = self._add_post(Post(self._generate_id(), Channel.for_user(user), user, text))
        self.gateway.dispatch_event("MESSAGE_CREATE", payloads.build_message(post))
        return post

    def add_public_post(self, channel):
        """Add a bot message that everyone in `channel` can read."""
        return self._add_post(Post(self._generate_id(), channel, text="An earlier answer"))

    def send_tap(self, user, post, custom_id):
        return self._dispatch_interaction(
            user, post.channel, self._posts[post.id], {"custom_id": custom_id, "component_type": 2}
        )

    def send_slash_command(self, user, channel, command, **options):
        return self._dispatch_interaction(user, channel, None, payloads.build_command(command, options))

    def _dispatch_interaction(self, user, channel, source_post, data):
        interaction = Interaction(self._generate_id(), user, channel, source_post, time.perf_counter())
        self._interactions[interaction.id] = interaction
        is_user_installation = not channel.owner and channel.server not in self.servers
        payload = payloads.build_interaction(interaction, data, is_user_installation=is_user_installation)
        self.gateway.dispatch_event("INTERACTION_CREATE", payload)
        return interaction

    def _generate_id(self):
        self._last_id = max(self._last_id + 1, int((time.time() - EPOCH) * 1000) << 22)
        return self._last_id

    def _add_post(self, post):
        self._posts[post.id] = post
        if not post.ephemeral_user_id:
            self._history[post.channel.id].append(post)
        return post

    async def handle_request(self, request):
        headers = {"Content-Type": "application/json", "Via": "1.1 loopback"}
        body, files = payloads.read_body(request.headers.get("Content-Type", ""), await request.read())
        self.requests.append((request.method, request.path, body))
        failure = self.select_failure(request)
        try:
            if failure in ("429", "500", "503", "reset"):
                raise ApiError(int(failure) if failure.isdigit() else 500, retry_after=0.05)
            if status_and_code := self.select_error(request):
                raise ApiError(*status_and_code)
            status, response = 200, await self._route_request(request, body, files, headers)
        except ApiError as error:
            status, response = error.status, error.body
        self.response_counts[failure or status] += 1
        if failure in ("reset", "lost reply") and request.transport:
            request.transport.abort()
        status = 502 if failure == "502 after processing" else status
        return web.Response(status=status, body=json.dumps(response).encode(), headers=headers)

    async def _route_request(self, request, body, files, headers):
        route = f"{request.method} {re.sub(r'[0-9]+', 'N', request.path)}"
        ids = [int(interaction_id) for interaction_id in re.findall(r"\d+", request.path)]
        match route:
            case "POST /interactions/N/tokenN/callback":
                return self._handle_callback(self._interactions[ids[0]], body, files)
            case "PATCH /webhooks/N/tokenN/messages/@original":
                interaction = self._require_acknowledged(ids[1])
                interaction.thinking = False
                return self._record_message(interaction.original, body, files, interaction)
            case "POST /webhooks/N/tokenN":
                interaction = self._require_acknowledged(ids[1])
                post = interaction.original if interaction.thinking else self._create_response_post(interaction, body)
                interaction.thinking = False
                return self._record_message(post, body, files, interaction)
        if request.headers.get("Authorization") != f"Bot {TOKEN}":
            raise ApiError(401)
        self._consume_rate_limit("overall", self.rates.overall, 1)
        if "/channels/N" in route:
            headers |= self._consume_rate_limit((route, ids[0]), self.rates.channel, self.rates.seconds)
            if ids[0] in self.blocked_channels:
                await self.blocked_channels[ids[0]].wait()
            if ids[0] in self.channel_errors and request.method != "GET":
                raise ApiError(*self.channel_errors[ids[0]])
        match route:
            case "GET /users/@me":
                return payloads.build_user(payloads.BOT)
            case "GET /oauthN/applications/@me":
                return payloads.build_application()
            case "GET /applications/N/commands":
                return self.commands
            case "PUT /applications/N/commands":
                return self._overwrite_commands(body)
            case "POST /users/@me/channels":
                return payloads.build_channel(Channel.for_user(int(body["recipient_id"])))
            case "GET /guilds/N/members/N":
                return payloads.build_member(ids[1])
            case "GET /channels/N/messages":
                newer_posts = [post for post in self._history.get(ids[0], ()) if post.id > int(request.query["after"])]
                return [payloads.build_message(post) for post in reversed(newer_posts[: int(request.query["limit"])])]
            case "POST /channels/N/messages":
                return self._create_message(self._channels.get(ids[0]) or Channel(ids[0]), body, files)
            case "PATCH /channels/N/messages/N" if ids[1] in self._posts:
                return self._record_message(self._posts[ids[1]], body, files)
        raise ApiError(404, 10008)

    def _overwrite_commands(self, commands):
        names = {command["name"] for command in commands}
        if any(command["type"] == payloads.ENTRY_POINT and command["name"] not in names for command in self.commands):
            raise ApiError(400, 50240)
        self.commands = commands
        return commands

    def _consume_rate_limit(self, bucket, max_requests, seconds):
        now = time.perf_counter()
        reset_time, request_count = self._windows.get(bucket, (0, 0))
        reset_time, request_count = (reset_time, request_count + 1) if now < reset_time else (now + seconds, 1)
        self._windows[bucket] = reset_time, request_count
        if request_count > max_requests:
            raise ApiError(429, retry_after=reset_time - now, **{"global": bucket == "overall"})
        limits = {"Limit": max_requests, "Remaining": max_requests - request_count, "Reset-After": reset_time - now}
        return {f"X-RateLimit-{name}": str(value) for name, value in limits.items()}

    def _create_message(self, channel, body, files):
        now, nonce = time.perf_counter(), body.get("nonce")
        post, sent_at = self.nonces.get(nonce, (None, 0))
        if post and body.get("enforce_nonce") and now < sent_at + self.nonce_window:
            self.response_counts["nonce met again"] += 1
            return payloads.build_message(post)
        post = self._add_post(Post(self._generate_id(), channel))
        self.nonces[nonce] = post, now
        return self._record_message(post, body, files)

    def _handle_callback(self, interaction, body, files):
        if interaction.acknowledged_at:
            raise ApiError(400, 40060)
        if time.perf_counter() > interaction.timestamp + INTERACTION_TIMEOUT:
            raise ApiError(404, 10062)
        interaction.acknowledged_at = time.perf_counter()
        kind, data = body["type"], body.get("data") or {}
        interaction.thinking = kind == _THINKING
        is_new = kind in (_NEW_MESSAGE, _THINKING)
        interaction.original = self._create_response_post(interaction, data) if is_new else interaction.source_post
        response = {"interaction": {"id": str(interaction.id), "response_message_id": str(interaction.original.id)}}
        if kind in (_NEW_MESSAGE, _UPDATE):
            response["resource"] = {
                "type": kind,
                "message": self._record_message(interaction.original, data, files, interaction),
            }
        return response

    def _require_acknowledged(self, interaction_id):
        if not self._interactions[interaction_id].acknowledged_at:
            raise ApiError(404, 10015)
        return self._interactions[interaction_id]

    def _create_response_post(self, interaction, body):
        ephemeral_user_id = interaction.user if body.get("flags", 0) & payloads.EPHEMERAL else None
        return self._add_post(Post(self._generate_id(), interaction.channel, ephemeral_user_id=ephemeral_user_id))

    def _record_message(self, post, body, files, interaction=None):
        is_new, interaction_id = not post.text, interaction and interaction.id
        post.text, post.components = body["content"], body.get("components", [])
        picture = zlib.crc32(files[0]) if files else None
        snapshot = MessageSnapshot(
            replace(post), time.perf_counter(), is_new, picture, body.get("nonce"), interaction_id
        )
        self.snapshots.append(snapshot)
        self.on_message(snapshot)
        message = payloads.build_message(post)
        if post.channel.owner and not post.ephemeral_user_id:
            self.gateway.dispatch_event("MESSAGE_CREATE" if is_new else "MESSAGE_UPDATE", message)
        return message


@asynccontextmanager
async def open_loopback(rates=NO_LIMITS, nonce_window=120):
    """Requests are validated on exit, so that validation adds no response latency."""
    discord = Loopback(rates, nonce_window)
    app = web.Application(client_max_size=10 * 2**20)
    app.add_routes(
        [web.get("/gateway", discord.gateway.handle_connection), web.route("*", "/{path:.*}", discord.handle_request)]
    )
    runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1, handler_cancellation=True)
    await runner.setup()
    try:
        await web.TCPSite(runner, "127.0.0.1", 0).start()
        discord.port = runner.addresses[0][1]
        yield discord
    finally:
        await runner.cleanup()
    for request in discord.requests:
        assert_valid_request(*request)
