"""Simulated users who submit random orders. Each acts only on a current board, so a lost prompt stalls its game."""

import asyncio
import random
import time
from collections import Counter, defaultdict
from contextlib import suppress
from dataclasses import dataclass, field

from bot.discord.components import parse_component_data
from bot.messaging.messages import ComponentContext
from bot.messaging.outbox_entries import compute_nonce
from engine.ai.levels import choose_order
from engine.core.randomness import RandomStream
from tests.loopback.payloads import Channel
from tests.loopback.server import INTERACTION_TIMEOUT, Interaction, MessageSnapshot

INPUT_METHODS = ("DM", "tap", "slash command")
DOUBLE_TAP = "two taps at once"


@dataclass(eq=False)
class PlayerGroup:
    """Users who play consecutive games in one channel."""

    channel: Channel
    users: list[int]
    options: dict
    game_id: int = 0


@dataclass(eq=False)
class UserRequest:
    """A request sent by a simulated user, and the responses to it."""

    id: int
    user: int
    text: str
    timestamp: float
    interaction: Interaction | None = None
    context: ComponentContext | None = None
    """For an order, the context of the board that it responds to."""
    responses: list[MessageSnapshot] = field(default_factory=list)

    @property
    def is_tap(self):
        return bool(self.interaction and self.interaction.source_post)

    @property
    def is_accepted(self):
        """Whether a response confirmed the order. A tap is confirmed only by a higher prompt number."""
        for response in self.responses:
            text, context = response.post.text, get_component_context(response.post)
            has_new_prompt = (
                self.is_tap and self.context and context and context.prompt > self.context.prompt and "❌" not in text
            )
            if has_new_prompt or "✅ `" in text or "✅ There is a lot" in text:
                return True
        return False

    @property
    def is_refused(self):
        return any(
            marker in response.post.text for response in self.responses for marker in ("❌", "nothing has changed")
        )


def get_component_context(post):
    tap = post.components and parse_component_data(post.components[0]["components"][0])
    return tap[0] if tap else None


def build_custom_id(context, text):
    """Return the custom id of a button that sends `text`, regardless of its menu page."""
    return f"fp:{context.game_id}:{context.seat}:{context.prompt}:0:{text}"


class PlayerSimulator:
    def __init__(self, discord, database, seed):
        self._discord, self._database, self._rng = discord, database, random.Random(seed)
        self.input_methods, self.max_think_time = INPUT_METHODS, 0.05
        self.requests, self.boards, self.mentions = [], {}, {}
        """By user id: the latest board received, and any channel mention not yet acted on."""
        self.accepted_counts = Counter()
        """The number of accepted orders for each group."""
        self._requests_by_key, self._update_events = {}, defaultdict(asyncio.Event)
        self._group_tasks = {}
        discord.on_message = self._handle_message

    def _handle_message(self, snapshot):
        post, context = snapshot.post, get_component_context(snapshot.post)
        recipient = post.ephemeral_user_id or post.channel.owner
        if request := self._requests_by_key.get(snapshot.interaction or snapshot.nonce):
            request.responses.append(snapshot)
            self._update_events[request.user].set()
        if recipient and context and context.seat:
            # A finished game's last board is edited to link to its reveal, possibly after the next game has begun.
            current = recipient in self.boards and get_component_context(self.boards[recipient])
            if snapshot.is_new or not current or context.game_id >= current.game_id:
                self.boards[recipient] = post
            self._update_events[recipient].set()
        elif recipient in self.boards and self.boards[recipient].id == post.id:
            del self.boards[recipient]
        elif "have a look" in post.text:
            mentioned_user = int(post.text[2 : post.text.index(">")])
            self.mentions[mentioned_user] = post
            self._update_events[mentioned_user].set()

    def are_dms_answered(self):
        return all(request.responses or request.interaction for request in self.requests)

    def send_dm(self, user, text, context=None):
        timestamp = time.perf_counter()
        return self._record_request(
            UserRequest(self._discord.send_dm(user, text).id, user, text, timestamp, context=context)
        )

    def send_tap(self, user, post, text):
        context = get_component_context(post)
        interaction = self._discord.send_tap(user, post, build_custom_id(context, text))
        is_order = context.seat and not text.startswith("board")
        return self._record_request(
            UserRequest(interaction.id, user, text, interaction.timestamp, interaction, context if is_order else None)
        )

    def send_slash_command(self, user, channel, command, context=None, **options):
        interaction = self._discord.send_slash_command(user, channel, command, **options)
        return self._record_request(
            UserRequest(interaction.id, user, options.get("text", command), interaction.timestamp, interaction, context)
        )

    def _record_request(self, request):
        self.requests.append(request)
        self._requests_by_key[request.id] = self._requests_by_key[compute_nonce("answer", request.id)] = request
        return request

    async def wait_for_response(self, request):
        """Return the first response. A DM has no timeout; a failed interaction returns None."""
        session = self._discord.gateway.session
        while not request.responses:
            if interaction := request.interaction:
                expired = (
                    not interaction.acknowledged_at
                    and time.perf_counter() > interaction.timestamp + INTERACTION_TIMEOUT
                )
                if expired or self._discord.gateway.session != session:
                    return None
            await self._wait_for_update(request.user, 0.25)
        return request.responses[0].post

    async def _wait_for_update(self, user, timeout_seconds=None):
        self._update_events[user].clear()
        with suppress(TimeoutError):
            async with asyncio.timeout(timeout_seconds):
                await self._update_events[user].wait()

    async def start_game(self, group):
        """Create a game and fill its seats, retrying failed requests."""
        creator, *others = group.users
        lobby = None
        while not (game_id := self._database.find_open_game_id(creator)):
            lobby = await self.wait_for_response(
                self.send_slash_command(creator, group.channel, "game new", **group.options)
            )
        for user in others:
            while not self._database.find_open_game_id(user):
                if lobby and "Join" in str(lobby.components):
                    await self.wait_for_response(self.send_tap(user, lobby, "join"))
                else:
                    lobby = await self.wait_for_response(
                        self.send_slash_command(creator, group.channel, "game status", game=str(game_id))
                    )
        group.game_id = game_id

    def start_playing(self, *groups):
        self._group_tasks |= {
            group: asyncio.create_task(self._play_games(group)) for group in groups if group not in self._group_tasks
        }

    async def stop_playing(self, *groups):
        tasks = [self._group_tasks.pop(group) for group in groups or list(self._group_tasks)]
        for task in tasks:
            task.cancel()
        for outcome in await asyncio.gather(*tasks, return_exceptions=True):
            if isinstance(outcome, Exception):
                raise outcome

    async def _play_games(self, group):
        while True:
            if not group.game_id:
                await self.start_game(group)
            async with asyncio.TaskGroup() as task_group:
                for user in group.users:
                    task_group.create_task(self._play_seat(group, user))
            group.game_id = 0

    async def _play_seat(self, group, user):
        while True:
            game, match = self._database.load_game(group.game_id)
            seat = game.find_seat(user)
            if not seat or match.outcome:
                return
            if mention := self.mentions.get(user):
                await self._discord.gateway.connected.wait()
                if (
                    await self.wait_for_response(self.send_tap(user, mention, "board"))
                    and self.mentions[user] is mention
                ):
                    del self.mentions[user]
            elif seat in match.awaited_seats and self.has_current_prompt(user, game, match):
                await asyncio.sleep(self._rng.uniform(0, self.max_think_time))
                requests = await self.submit_order(group, user, game, match, self._rng.choice(self.input_methods))
                self.accepted_counts[group] += any(request.is_accepted for request in requests)
            else:
                await self._wait_for_update(user, 2)

    def has_current_prompt(self, user, game, match):
        seat = game.find_seat(user)
        context = get_component_context(self.boards[user]) if user in self.boards else None
        return context == ComponentContext(game.id, seat, match.state.prompt_numbers[seat])

    def select_order(self, game, match, seat):
        unconfirmed = game.seats[seat].unconfirmed
        if unconfirmed and unconfirmed.prompt == match.state.prompt_numbers[seat]:
            return "yes"
        return choose_order(match.rules, "random", match.get_view(seat), [], RandomStream(self._rng.randbytes(16)))

    async def submit_order(self, group, user, game, match, input_method):
        """Submit a random order through `input_method`, and return the requests once they have completed."""
        if not self.has_current_prompt(user, game, match):
            return []
        seat, board = game.find_seat(user), self.boards[user]
        text, context = self.select_order(game, match, seat), get_component_context(board)
        if input_method == "DM":
            requests = [self.send_dm(user, text, context)]
        elif not self._discord.gateway.connected.is_set():
            await self._discord.gateway.connected.wait()
            return []
        elif input_method == "slash command":
            channel = self._rng.choice([board.channel, group.channel])
            requests = [self.send_slash_command(user, channel, "order", context, text=text)]
        else:
            texts = [text, self.select_order(game, match, seat)] if input_method == DOUBLE_TAP else [text]
            requests = [self.send_tap(user, board, order_text) for order_text in texts]
        for request in requests:
            await self.wait_for_response(request)
        return requests
